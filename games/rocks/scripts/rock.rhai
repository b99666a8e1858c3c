// A spinning, dented polygon. It bounces off its kind, and splits in two when shattered.
import "ink" as ink;
import "scoring" as scoring;

const RADIUS = 26; // before scaling
const CORNERS = 11;
const SCALES = [0.25, 0.55, 1.0]; // by size
const LARGEST = 2;
const POINTS = [100, 50, 20];
const SPLIT_SPEED = 22;
const KICK_SPEED = 12;
const PICKUP_CHANCE = 0.05;
const HIT_STOP = 0.05;
let size = LARGEST;
let spin = 0.0;
let outline = [];

fn init() {
    for corner in 0..CORNERS {
        this.outline.push(direction((corner + rand(-0.25, 0.25)) * 360 / CORNERS) * RADIUS * rand(0.76, 1));
    }
    this.collider = #{ polygon: this.outline };
    this.scale_x = SCALES[this.size];
    this.scale_y = SCALES[this.size];
    this.spin = rand(-25, 25) / SCALES[this.size];
}

fn update(dt) {
    this.angle += this.spin * dt;
}

// An elastic bounce. The first of the pair to hear settles it for both; the second finds them parting.
fn on_collision_stay(other, hit) {
    if !other.has_tag("rock") { return; }
    let normal = vec2(hit.normal_x, hit.normal_y);
    let share = other.mass() / (this.mass() + other.mass());
    // Spinning can turn a corner into a neighbour, so overlap is eased out as well.
    this.x += normal.x * min(hit.depth, 0.5) * share;
    this.y += normal.y * min(hit.depth, 0.5) * share;
    let closing = vec2(other.vx - this.vx, other.vy - this.vy).dot(normal);
    if closing <= 0 { return; }
    this.nudge(normal * 2 * closing * share);
    other.nudge(normal * -2 * closing * (1 - share));
    if closing > 15 { play_sound("bump.wav", #{ volume: 0.25, pitch: 1.4 - 0.3 * this.size }); }
}

fn mass() {
    this.scale_x * this.scale_y
}

fn nudge(change) {
    this.vx += change.x;
    this.vy += change.y;
}

// It cracks along `push`, the contact normal, and the halves part to either side.
fn shatter(push) {
    scoring::award(POINTS[this.size], this.x, this.y);
    emit("dust", this.x, this.y, 6 + 8 * this.size);
    emit("sparks", this.x, this.y, 8);
    emit("fire", this.x, this.y, 1 + 2 * this.size);
    create("shock_wave", this.x, this.y, #{ reach: 1.6 * RADIUS * this.scale_x });
    play_sound("split.wav", #{ pitch: 1.4 - 0.3 * this.size, pan: this.x / screen_width() - 0.5 });
    camera.shake(1 + this.size, 0.15);
    if this.size == LARGEST { freeze(HIT_STOP); }
    this.destroy();
    if rand() < PICKUP_CHANCE { create("pickup", this.x, this.y, #{ is_shield: rand() < 0.5 }); }
    if this.size == 0 { return; }
    for side in [push.rotated(90), push.rotated(-90)] {
        let place = vec2(this.x, this.y) + side * RADIUS * SCALES[this.size - 1];
        let velocity = vec2(this.vx, this.vy) + push * KICK_SPEED + side * SPLIT_SPEED;
        let half = #{ size: this.size - 1, stone: this.stone, vx: velocity.x, vy: velocity.y };
        create("rock", place.x, place.y, half).flash(ink::WHITE, HIT_STOP);
    }
}
