// The hero: animates, leads the camera, and after any harm comes back to its `home`.
const TILE = 16;
const HAZARD_GAP = 7; // of air, at the top of a hazard's tile
let home = ();
let was_on_floor = true;

fn init() {
    this.home = vec2(this.x, this.y);
    camera.bounds = find("level");
    camera.follow(this, #{ lag: 0.12 });
}

fn late_update(dt) {
    this.x = clamp(this.x, 5, find("level").width - 5);
    if this.on_floor && !this.was_on_floor {
        emit("dust", this.x, this.y + 7, 6);
        play_sound("land");
    }
    this.was_on_floor = this.on_floor;
    if this.on_floor {
        let is_running = abs(this.vx) > 10;
        this.animation = if is_running { "run" } else { "default" };
        if is_running && step_number() % 10 == 0 { emit("dust", this.x, this.y + 7, 1); }
    } else {
        this.animation = if this.vy < 0 { "jump" } else { "fall" };
    }
    if this.y > find("level").height + TILE { this.send("come_to_harm"); }
}

fn on_jump() {
    emit("dust", this.x, this.y + 7, 3);
    play_sound("jump.wav");
}

fn on_collision(other) {
    if other.has_tag("lava") { fall_in("sizzle", "gold"); }
}

fn on_collision_stay(other, hit) {
    if hit.layer != "hazards" || this.bounds().bottom <= hit.row * TILE + HAZARD_GAP { return; }
    if other.tile_info(hit.tile, "hazards").class == "water" { return fall_in("splash", "#a6f0f5"); }
    this.send("come_to_harm");
}

fn on_crush(other) {
    this.send("come_to_harm");
}

fn fall_in(sound, color) {
    emit("splash", this.x, this.y + 4, 20, #{ color: color });
    play_sound(sound);
    this.send("come_to_harm");
}

// The game stands still for a moment first, so that the player sees what went wrong.
fn come_to_harm() {
    if this.is_waiting("come_to_harm") { return; }
    game.tumbles += 1;
    play_sound("hurt.wav");
    this.flash("white", 0.05);
    camera.shake(3, 0.25);
    freeze(0.2);
    wait();
    emit("sparkle", this.x, this.y, 20);
    this.halt();
    this.x = this.home.x;
    this.y = this.home.y;
    this.send("blink", 0.8);
}
