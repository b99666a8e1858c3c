// Flies by keys or gamepad, or after the pointer if that moved last, and banks into turns.
import "field" as field;

const SPEED = 300; // pixels a second
const POINTER_PULL = 12; // speed for each pixel between the trooper and the pointer

let steering_keys = ["left", "right", "up", "down"];
let may_follow_pointer = true;
let follows_pointer = false;
let pointer = (); // where it was in the last step

fn update(dt) {
    let keys = this.steering_keys;
    let push = vec2(axis(keys[0], keys[1]), axis(keys[2], keys[3]));
    if this.may_follow_pointer { watch_pointer(); }
    if push.length() > 0 { this.follows_pointer = false; }
    if this.follows_pointer { push = (this.pointer - vec2(this.x, this.y)) * POINTER_PULL / SPEED; }
    steer(push);
    emit("exhaust", this.x, this.y + 20, 1);
}

fn steer(push) {
    if push.length() > 1 { push = push.normalized(); }
    this.vx = push.x * SPEED;
    this.vy = push.y * SPEED;
    this.animation = if push.x < -0.3 { "bank_left" } else if push.x > 0.3 { "bank_right" } else { "default" };
}

fn late_update(dt) {
    this.x = clamp(this.x, this.width / 2, screen_width() - this.width / 2);
    this.y = clamp(this.y, field::TOP + this.height / 2, screen_height() - this.height / 2);
}

fn watch_pointer() {
    let now = vec2(mouse_x(), mouse_y());
    let is_inside = now.x >= 0 && now.x < screen_width() && now.y >= 0 && now.y < screen_height();
    if is_inside && this.pointer != () && now != this.pointer { this.follows_pointer = true; }
    this.pointer = now;
}
