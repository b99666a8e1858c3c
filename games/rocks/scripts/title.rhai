// The title, over drifting rocks.
fn init() {
    for rock in 0..9 {
        let place = vec2(320, 240) + direction(40 * rock) * 220;
        create("rock", place.x, place.y, #{ size: rock % 3, vx: rand(-40, 40), vy: rand(-40, 40) });
    }
}

fn update(dt) {
    if triggered("start") { change_scene("play"); }
}

fn draw() {
    centred("ROCKS", 106, "#4d4252", 96);
    centred("ROCKS", 100, "#f0d8b0", 96);
    fill_rect(110, 226, 420, 150, "#00000090");
    centred("Left, Right  turn     Up  thrust", 240, "white", 16);
    centred("Space  fire     P  pause", 264, "white", 16);
    centred("Hits in a row multiply the score", 296, "gold", 16);
    if step_number() % 60 < 40 { centred("Space to start", 344, "#80e0ff", 16); }
    centred(`BEST ${load("best", 0)}`, 12, "#8090b0", 16);
}

fn centred(text, y, color, size) {
    draw_text(text, screen_width() / 2, y, color, #{ size: size, align: "center" });
}
