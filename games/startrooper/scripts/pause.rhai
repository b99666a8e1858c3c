// Pauses and resumes, and dims the screen meanwhile.
fn update(dt) {
    if triggered("pause") { set_paused(!paused()); }
}

fn draw() {
    if !paused() { return; }
    fill_rect(0, 0, screen_width(), screen_height(), "#080418c0");
    draw_text("PAUSED", 320, 210, "white", #{ size: 40, style: "bold", align: "center" });
    draw_text("P plays on", 320, 260, "lightsteelblue", #{ size: 20, align: "center" });
}
