// Falls, faster and faster.
const GRAVITY = 800;
const FALL_SPEED = 320; // at most

fn update(dt) {
    this.vy = min(this.vy + GRAVITY * dt, FALL_SPEED);
}
