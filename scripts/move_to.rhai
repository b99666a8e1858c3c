// Heads for the point where the left button is released, or for one sent to `move_to`.
let speed = 200.0; // pixels a second

fn update(dt) {
    let on_screen = mouse_x() >= 0 && mouse_x() < screen_width() && mouse_y() >= 0 && mouse_y() < screen_height();
    if released("mouse_left") && on_screen { move_to(mouse_world()); }
}

fn move_to(target) {
    this.move_toward(target.x, target.y, this.speed);
    if target != vec2(this.x, this.y) { this.send("on_depart", target); }
}

// The entity's other behaviours may have this too.
fn on_depart(target) {}
