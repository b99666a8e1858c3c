// What all bosses share: an entrance, a sway, a health bar, and three phases that each take a third of it.
// A boss's own script has `phase_1` to `phase_3`.
import "field" as field;
import "pickup" as pickup;

const PHASES = 3;
const BAR_WIDTH = 360;

let name = "";
let phase = 0;
let full_hp = 0;
let post = vec2(320, 140); // the place that it sways about
let sway = 0.0; // pixels to each side
let age = 0.0;

fn init() {
    this.hp += this.hp * (count("trooper") - 1) / 2;
    this.full_hp = this.hp;
    this.is_safe = true;
    wait(2.5);
    this.send("next_phase");
}

fn update(dt) {
    this.age += dt;
    this.vx = 1.5 * (this.post.x + this.sway * sin(0.7 * this.age) - this.x);
    this.vy = 1.5 * (this.post.y + 20 * sin(1.9 * this.age) - this.y);
}

fn on_hurt(amount) {
    if this.hp <= 0 || this.hp * PHASES > this.full_hp * (PHASES - this.phase) { return; }
    this.cancel(`phase_${this.phase}`);
    shed(0.15);
    create("pickup", this.x, this.y, #{ gift: choose(pickup::WEAPONS) });
    this.send("next_phase");
}

fn next_phase() {
    this.phase += 1;
    this.is_safe = true;
    this.post = vec2(320, 140);
    wait(1);
    this.is_safe = false;
    this.send(`phase_${this.phase}`);
}

fn shed(hit_stop) {
    for egg in find_all("egg") { egg.send("burst"); }
    for blast in 0..4 { create("explosion", this.x + rand(-80, 80), this.y + rand(-40, 40)); }
    emit("feathers", this.x, this.y, 60, #{ color: this.plumage });
    play_sound("die.wav", #{ pitch: 0.6 });
    camera.shake(8, 0.5);
    freeze(hit_stop);
}

fn on_destroy() {
    shed(0.3);
    for condor in find_all("condor") { condor.send("explode"); }
    create("wreck", this.x, this.y, #{ sprite: this.sprite, plumage: this.plumage });
}

fn draw() {
    if this.phase == 0 { return; }
    let left = (screen_width() - BAR_WIDTH) / 2;
    let top = field::TOP + 6;
    fill_rect(left - 2, top - 2, BAR_WIDTH + 4, 10, "#181226");
    fill_rect(left, top, BAR_WIDTH * this.hp / this.full_hp, 6, ["#5cbb4e", "#ffd04f", "#f2605c"][this.phase - 1]);
    for notch in 1..PHASES { fill_rect(left + BAR_WIDTH * notch / PHASES - 1, top, 2, 6, "#181226"); }
}
