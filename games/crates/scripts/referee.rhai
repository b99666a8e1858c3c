// Lays out a level, sees when it is solved, and keeps the fewest moves for each.
const NAMES = ["The shed", "Round the corner", "Two rooms", "The pillars", "Loading bay", "The warehouse"];

fn init() {
    if game.level == 0 { game.level = clamp(load("level", 1), 1, NAMES.len()); }
    game.moves = 0;
    game.solved = false;
    create("level", 0, 0, #{ map: `level${game.level}.tmx` });
}

fn update(dt) {
    if triggered("restart") { go_on(0); }
    if triggered("next") { go_on(1); }
    if triggered("previous") { go_on(-1); }
}

fn late_update(dt) {
    if game.solved { return; }
    for crate in find_all("crate") {
        if !crate.is_placed { return; }
    }
    game.solved = true;
    save(`best ${game.level}`, min(game.moves, best() ?? game.moves));
    for crate in find_all("crate") { emit("confetti", crate.x, crate.y, 40); }
    play_sound("solved.wav");
    this.after(2, "go_on", 1);
}

fn best() {
    load(`best ${game.level}`, ())
}

fn go_on(levels) {
    game.level = (game.level - 1 + levels + NAMES.len()) % NAMES.len() + 1;
    save("level", game.level);
    change_scene("play");
}

fn draw() {
    fill_rect(0, 540, 800, 60, "#141428e0");
    draw_text(`${game.level}/${NAMES.len()}  ${NAMES[game.level - 1]}`, 20, 548, "gold", #{ size: 20 });
    let record = if best() == () { "" } else { `   Best ${best()}` };
    draw_text(`Moves ${game.moves}${record}`, 780, 548, "white", #{ size: 20, align: "right" });
    let help = "Push every crate onto a ring.   Z undo   R restart   N next   P previous";
    draw_text(help, 400, 578, "#a0a8c8", #{ size: 15, align: "center" });
    if !game.solved { return; }
    fill_rect(280, 116, 240, 52, "#141428e0");
    draw_text("SOLVED!", 400, 122, "lime", #{ size: 40, style: "bold", align: "center" });
}
