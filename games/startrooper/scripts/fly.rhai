// Flies by arrow keys or gamepad, or after the pointer if that moved last, and banks into turns.
const SPEED = 300; // pixels a second
const POINTER_PULL = 12; // speed for each pixel between the trooper and the pointer

let pointer = (); // where it was in the last step
let follows_pointer = false;

fn update(dt) {
    let push = vec2(
        axis("left", "right") + axis("pad_left", "pad_right"),
        axis("up", "down") + axis("pad_up", "pad_down")
    );
    watch_pointer();
    if push.length() > 0 { this.follows_pointer = false; }
    if this.follows_pointer { push = (this.pointer - vec2(this.x, this.y)) * POINTER_PULL / SPEED; }
    if push.length() > 1 { push = push.normalized(); }

    this.vx = push.x * SPEED;
    this.vy = push.y * SPEED;
    this.animation = if push.x < -0.3 { "bank_left" } else if push.x > 0.3 { "bank_right" } else { "default" };
    emit("exhaust", this.x, this.y + 20, 1);
}

fn watch_pointer() {
    let now = vec2(mouse_x(), mouse_y());
    let is_inside = now.x >= 0 && now.x < screen_width() && now.y >= 0 && now.y < screen_height();
    if is_inside && this.pointer != () && now != this.pointer { this.follows_pointer = true; }
    this.pointer = now;
}
