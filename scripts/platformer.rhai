// Runs, falls and jumps. The entity needs a collider, `response = "slide"` and solid things in its `hits`.
// It walks on slopes, and a jump with Down held drops it through a one-way tile.
let speed = 100.0; // pixels a second
let grip = 900.0; // how fast it gains and loses speed
let gravity = 800.0;
let jump_speed = 270.0;
let fall_speed = 320.0; // at most
let jump_keys = ["space", "up", "pad_a"];

// A jump is forgiven for coming this many seconds after a ledge, or before a landing.
const GRACE = 0.1;
let since_floor = INF;
let since_press = INF;
let is_rising = false;

fn init() {
    if this.max_slope() == () { this.set_max_slope(50); }
}

fn update(dt) {
    let push = clamp(axis("left", "right") + axis("pad_left", "pad_right"), -1, 1);
    this.vx += clamp(push * this.speed - this.vx, -this.grip * dt, this.grip * dt);
    if push != 0 { this.flip_x = push < 0; }

    let is_held = false;
    this.since_press += dt;
    for key in this.jump_keys {
        is_held = is_held || pressed(key);
        if triggered(key) { this.since_press = 0.0; }
    }
    this.since_floor = if this.on_floor { 0.0 } else { this.since_floor + dt };
    if this.since_press < GRACE && this.since_floor < GRACE {
        let is_down = axis("up", "down") + axis("pad_up", "pad_down") > 0.5;
        if is_down && this.drop_through() {
            this.since_press = INF;
            this.since_floor = INF;
        } else {
            jump();
        }
    }

    // Letting go cuts a jump short.
    if this.is_rising && !is_held { this.vy /= 2; }
    this.vy = min(this.vy + this.gravity * dt, this.fall_speed);
    this.is_rising = this.is_rising && is_held && this.vy < 0;
}

fn jump() {
    launch(this.jump_speed);
    this.since_press = INF;
    this.is_rising = true;
    this.send("on_jump");
}

// Throws it upwards, as a spring would.
fn launch(speed) {
    this.vy = -speed;
    this.since_floor = INF;
    this.is_rising = false;
}

// The entity's other behaviours may have this too.
fn on_jump() {}
