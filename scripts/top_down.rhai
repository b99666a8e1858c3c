// Walks in any direction, as seen from above. With a collider and `response = "slide"` it slides along walls.
let speed = 100.0; // pixels a second
let grip = 900.0; // how fast it gains and loses speed
let facing = vec2(0, 1); // the way it last went, for aiming and for choosing an animation

fn update(dt) {
    let push = vec2(
        axis("left", "right") + axis("pad_left", "pad_right"),
        axis("up", "down") + axis("pad_up", "pad_down")
    );
    if push.length() > 1 { push = push.normalized(); }
    if push.length() > 0 { this.facing = push.normalized(); }
    if push.x != 0 { this.flip_x = push.x < 0; }

    let change = push * this.speed - vec2(this.vx, this.vy);
    if change.length() > this.grip * dt { change = change.normalized() * this.grip * dt; }
    this.vx += change.x;
    this.vy += change.y;
}
