// Lays out a level, sees when it is solved, and keeps the fewest moves for each.
import "levels" as levels;
import "look" as look;

const CONFETTI = ["#ffd04f", "#f2605c", "#b4e667", "#45b4ee"];
const CHEERING_TIME = 3;

fn init() {
    if game.level == 0 { game.level = clamp(load("level", 1), 1, levels::LEVELS.len()); }
    game.moves = 0;
    game.solved = false;
    create("level", 0, 0, #{ map: `level${game.level}.tmx` });
}

fn update(dt) {
    if triggered("restart") { go_to(game.level); }
    if triggered("next") { go_to(game.level + 1); }
    if triggered("previous") { go_to(game.level - 1); }
}

fn late_update(dt) {
    if game.solved || find_all("crate").some(|crate| !crate.is_placed) { return; }
    game.solved = true;
    save(`best ${game.level}`, min(game.moves, levels::best(game.level) ?? game.moves));
    for crate in find_all("crate") {
        crate.flash("white", 0.15);
        for color in CONFETTI { emit("confetti", crate.x, crate.y, 14, #{ color: color }); }
    }
    play_sound("solved.wav");
    this.send("show_result");
    this.after(CHEERING_TIME, "go_to", game.level + 1);
}

// Past either end, the levels go round.
fn go_to(level) {
    let transition = if level == game.level { "dither" } else { "wipe" };
    let total = levels::LEVELS.len();
    game.level = (level - 1 + total) % total + 1;
    save("level", game.level);
    change_scene("play", #{ transition: transition, seconds: 0.4, color: look::BLACK });
}
