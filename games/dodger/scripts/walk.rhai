// Walks by the arrow keys, or towards the half of the screen that the pointer is held on.
const STRIDE = 5; // pixels a step
const MARGIN = 0.05; // of the screen, on each side

fn update(dt) {
    let way = sign(axis("left", "right"));
    if way == 0 && pressed("mouse_left") { way = if mouse_x() < screen_width() / 2 { -1 } else { 1 }; }

    let edge = screen_width() * MARGIN + this.width / 2;
    this.x = clamp(this.x + way * STRIDE, edge, screen_width() - edge);
    this.animation = if way == 0 { "default" } else { "run" };
    if way != 0 { this.flip_x = way < 0; }
}
