import "notes" as notes;
const TUNES = ["tone.wav", "tone.ogg", "tone.mp3", "tune.mid"];
let turns = 0;
let tune = 0;
let board = [[0, 0], [0, 0]];
let glide = vec2(0, 0);

fn init() {
    notes::note(load("kept", "nothing"));
    save("runs", load("runs", 0) + 1);
    this.after(0.2, "geometry");
    this.after(0.3, "tiles", "floor");
    this.every(0.5, "jukebox");
    this.sequence([[0.1, "maths"], [2.2, "finish", "done"]]);
    this.tween(#{ glide: [10, 20], color: "red" }, 1, #{ ease: "bounce", done: "leave" });
    camera.bounds = [-4, -4, 170, 130];
    camera.follow(this, #{ lag: 0.2 });
    set_background(rgb(20, 30, 60));
    set_music_volume(0.7);
    set_sound_volume(0.6);
}

fn update(dt) {
    game.typed += typed_text();
    if triggered("p") { set_paused(!paused()); }
    if triggered("q") { quit(); }
    if repeated("down") { notes::tally("repeated"); }
    if pressed("mouse_left") { notes::tally("pressed"); }
    if released("fire") { notes::note([mouse_x(), mouse_y(), mouse_world(), axis("pad_left", "pad_right"), pad_count()]); }
    this.board[1][0] += mouse_wheel();
}

fn late_update(dt) { this.turns += 1; }
fn leave() { this.move_toward(70, 40, 50); }

fn on_arrive() {
    this.halt();
    camera.shake(2, 5);
    emit("sparks", this.x, this.y, 6, #{ angle: 10 });
    set_broad_phase("grid");
}

fn jukebox() {
    play_music(TUNES[this.tune % 4], #{ once: true, volume: 0.9, fade: 0.1 });
    this.tune += 1;
    play_sound("zap", #{ volume: 0.5, pitch: 1.5, pan: -0.5 });
    notes::note([music_playing(), time(), scene_name()]);
}

fn geometry() {
    let a = create("faller", 100, 10, #{ vy: 0, animation: "walk" });
    let b = create("marker", 103, 12);
    notes::note([a.overlaps(b), a.contact(b), a.gap(b), a.overlap_rect(b), a.bounds(), b.has_tag("thing")]);
    notes::note([entities_at(102, 12), raycast(100, 40, 0, -50, "faller"), count("thing"), find_all("marker")]);
    notes::note(a.send("ping", 1));
    broadcast("ping", 2);
    b.destroy();
}

fn tiles(tag) {
    let floor = find(tag);
    floor.set_tile("tiles", 9, 0, 1);
    notes::note([floor.tile_at("tiles", 9, 0), floor.cell_at(9, 105), floor.cell_of(this), floor.cell_center(1, 1)]);
    notes::note([floor.in_cell(4, 0), floor.next_to(5, 0), find("cave").tile_info(1)]);
}

fn maths() {
    let v = vec2(3, 4).rotated(30) * 2 + direction(45);
    notes::note([v.length(), v.normalized(), v.dot(v), v.angle(), lerp(1, 3, 0.25), clamp(9, 0, 5), 1.0 < INF]);
    notes::note([rand(), rand(1, 2), rand_int(1, 6), sin(1), 2 ** 0.5 * notes::PLACES, TUNES.len() / 3, [3, 1].map(|x| x * 2)]);
    notes::note([screen_width(), screen_height(), text_width("星a"), text_height("a b", #{ wrap: 8 })]);
}

fn finish(word) {
    this.cancel("jukebox");
    stop_music(#{ fade: 0.1 });
    print(`${word} after ${this.turns} turns`);
}

fn draw() {
    draw_sprite("moving.gif", 140, 10, #{ frame: 1, angle: 20, scale: 2, flip_x: true, color: "yellow", alpha: 0.8 });
    draw_text(`${game.typed} ${broad_phase_report().pairs}`, 80, 14, "cyan", #{ align: "center", style: "bold" });
    draw_rect(4, 20, 10, 8, "white");
    fill_rect(16, 20, 10, 8, "#ff000080");
    draw_circle(34, 24, 4, "lime");
    fill_circle(46, 24, 4, "blue");
    draw_line(4, 32, 50, 38, "orange");
    draw_pixel(rand(0, 20), 42, "white");
    draw_polygon([[100, 30], [110, 32], [104, 40]], "white");
    fill_polygon([vec2(112, 30), vec2(122, 32), vec2(116, 40)], "green");
}
