// Sinks for as long as the hopper stands on it, and then rises to where it was.
const RISE_SPEED = 28;
let sink_speed = 24;
let top = 0;
let is_loaded = false;

fn init() {
    this.top = this.y;
}

fn update(dt) {
    // The last step of the rise is cut short, so that it stops at the very top.
    this.vy = if this.is_loaded { this.sink_speed } else { max(-RISE_SPEED, (this.top - this.y) / dt) };
    this.is_loaded = false;
}

fn on_collision(hopper, hit) {
    if hit.normal_y < 0.5 { return; }
    emit("dust", this.x, this.y + 6, 8, #{ angle: 180 });
    play_sound("creak");
}

fn on_collision_stay(hopper, hit) {
    this.is_loaded = hit.normal_y > 0.5;
}
