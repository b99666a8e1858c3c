// Moves with the arrow keys or a gamepad, no faster on a diagonal.
let speed = 120.0; // pixels a second

fn update(dt) {
    let push = vec2(
        axis("left", "right") + axis("pad_left", "pad_right"),
        axis("up", "down") + axis("pad_up", "pad_down")
    );
    if push.length() > 1 { push = push.normalized(); }
    this.vx = push.x * this.speed;
    this.vy = push.y * this.speed;
}
