// The hero: stomps beetles, and after any harm comes back at the last sign.
const BOUNCE = 200;
const TILE = 16;
const SPIKE_GAP = 7; // of air, at the top of a hazard's tile
let home = ();
let was_on_floor = true;

fn init() {
    this.home = vec2(this.x, this.y);
    camera.bounds = find("level");
    camera.follow(this, #{ lag: 0.12 });
}

fn late_update(dt) {
    this.x = clamp(this.x, 5, find("level").width - 5);
    if this.on_floor && !this.was_on_floor { emit("dust", this.x, this.y + 7, 6); }
    this.was_on_floor = this.on_floor;
    if this.on_floor {
        this.animation = if abs(this.vx) > 10 { "run" } else { "default" };
    } else {
        this.animation = if this.vy < 0 { "jump" } else { "fall" };
    }
    if this.y > find("level").height + TILE { come_to_harm(); }
}

fn on_jump() {
    play_sound("jump.wav");
}

fn on_collision(other, hit) {
    if other.has_tag("sign") { this.home = vec2(other.x, other.bounds().bottom - TILE); }
    if !other.has_tag("beetle") { return; }
    if this.vy <= 0 || hit.normal_y >= 0 { return come_to_harm(); }
    other.send("squash");
    this.send("launch", BOUNCE);
}

fn on_collision_stay(other, hit) {
    if hit.layer == "hazards" && this.bounds().bottom > hit.row * TILE + SPIKE_GAP { come_to_harm(); }
}

fn come_to_harm() {
    emit("sparkle", this.x, this.y, 20);
    play_sound("hurt.wav");
    camera.shake(3, 0.25);
    this.halt();
    this.x = this.home.x;
    this.y = this.home.y;
    this.send("blink", 0.8);
}
