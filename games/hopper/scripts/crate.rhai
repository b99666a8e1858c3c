// Slides while the hopper pushes it, and flattens foes in its way. One that is lost comes back, as a level needs it.
const PUSH_SPEED = 45;
const FRICTION = 600;
const SCRAPE_STEPS = 10;
let home = ();
let push = 0; // -1 is to the left, and 1 to the right
let is_falling = false;

fn init() {
    this.home = vec2(this.x, this.y);
}

fn update(dt) {
    this.vx -= clamp(this.vx, -FRICTION * dt, FRICTION * dt);
    if this.push != 0 { this.vx = PUSH_SPEED * this.push; }
    this.push = 0;
    if this.on_floor && this.is_falling { land(); }
    this.is_falling = this.vy > 100;
    if this.y > find("level").height { go_home(); }
    if this.vx != 0 && this.on_floor && !this.on_wall && step_number() % SCRAPE_STEPS == 0 {
        emit("dust", this.x, this.y + 8, 2);
        play_sound("scrape");
    }
}

fn on_collision_stay(other, hit) {
    let is_from_the_side = abs(hit.normal_x) > 0.5;
    if other.has_tag("hopper") && other.on_floor && is_from_the_side { this.push = sign(hit.normal_x); }
    if other.has_tag("foe") && (this.vx * hit.normal_x < 0 || this.is_falling) { other.send("squash"); }
    if other.has_tag("lava") || hit?.layer == "hazards" { go_home(); }
}

fn land() {
    emit("dust", this.x, this.y + 8, 10);
    play_sound("thud");
    camera.shake(2, 0.15);
}

fn go_home() {
    emit("sparkle", this.x, this.y, 16);
    this.halt();
    this.x = this.home.x;
    this.y = this.home.y;
    this.flash("white", 0.3);
    emit("sparkle", this.x, this.y, 16);
}
