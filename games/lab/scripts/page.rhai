// The title bar, and the way to the other page.
let next_page = "";

fn update(dt) {
    let is_clicked = triggered("mouse_left") && mouse_y() < 24 && mouse_x() > 400;
    if triggered("page") || is_clicked { change_scene(this.next_page); }
}

fn draw() {
    fill_rect(0, 0, screen_width(), 24, "#283350");
    draw_text("COLLISION LAB", 8, 4, "white", #{ size: 16 });
    let label = if this.next_page == "crowd" { "Tab: broad phase" } else { "Tab: two shapes" };
    draw_text(label, 632, 4, "#90a0c8", #{ size: 16, align: "right" });
}
