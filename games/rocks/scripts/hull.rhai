// A hazard wrecks the ship, unless the shield is up: then the ship is a circle, and rams it.
const SHIELD_RADIUS = 22;
const SHIELD_TIME = 8.0;
const REBOUND = 90; // pixels a second
let shield_left = 3.0;
let bare_collider = ();

fn init() {
    this.bare_collider = this.collider;
    this.collider = #{ circle: SHIELD_RADIUS };
}

fn update(dt) {
    if this.shield_left <= 0 { return; }
    this.shield_left -= dt;
    if this.shield_left <= 0 { this.collider = this.bare_collider; }
}

fn give_shield() {
    this.shield_left = SHIELD_TIME;
    this.collider = #{ circle: SHIELD_RADIUS };
}

fn on_collision(other, hit) {
    if !other.has_tag("hazard") { return; }
    other.send("shatter", vec2(-hit.normal_x, -hit.normal_y));
    if this.shield_left > 0 {
        this.vx = hit.normal_x * REBOUND;
        this.vy = hit.normal_y * REBOUND;
        return;
    }
    emit("blast", this.x, this.y, 120);
    play_sound("crash.wav");
    camera.shake(9, 0.6);
    this.destroy();
    broadcast("ship_lost");
}

fn draw() {
    let is_flickering = this.shield_left < 1 && step_number() % 8 < 4;
    if this.shield_left <= 0 || is_flickering { return; }
    fill_circle(this.x, this.y, SHIELD_RADIUS, "#50d0ff28");
    draw_circle(this.x, this.y, SHIELD_RADIUS, "#80e0ff");
}
