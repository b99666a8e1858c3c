// A hazard wrecks the ship, unless the shield is up: then the ship is a circle, and rams it.
import "ink" as ink;

const HEADINGS = 48; // frames of the picture, in one turn
const SHIELD_RADIUS = 13;
const SHIELD_TIME = 8.0;
const REBOUND = 45; // pixels a second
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
    emit("fire", this.x, this.y, 24);
    emit("sparks", this.x, this.y, 60);
    create("shock_wave", this.x, this.y, #{ reach: 90 });
    play_sound("crash.wav");
    camera.shake(5, 0.6);
    freeze(0.15);
    this.destroy();
    broadcast("ship_lost");
}

fn draw() {
    let heading = to_int(round(this.angle * HEADINGS / 360));
    draw_sprite("ship.png", this.x, this.y, #{ frame: (heading % HEADINGS + HEADINGS) % HEADINGS });
    let is_flickering = this.shield_left < 1 && step_number() % 8 < 4;
    if this.shield_left <= 0 || is_flickering { return; }
    set_dither(0.5);
    draw_circle(this.x, this.y, SHIELD_RADIUS, ink::BLUE, #{ width: 3 });
    set_dither(1);
    draw_circle(this.x, this.y, SHIELD_RADIUS, ink::SKY);
    draw_arc(this.x, this.y, SHIELD_RADIUS, 400 * time(), 400 * time() + 70, ink::WHITE);
}
