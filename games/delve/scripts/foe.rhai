// What all foes share: they sleep until the hero comes, hurt her by touch, and reel from her sword.
// Each kind has a `hunt`, which runs while it is awake and is started afresh after a blow.
import "ink" as ink;
import "loot" as loot;

const KNOCKBACK = 170; // pixels a second
const STUN_TIME = 0.3;

let home = vec2(0, 0);
let shove = vec2(0, 0);
let halves = 1; // the harm of its touch

fn init() {
    let placed = this.object_info() ?? this;
    this.home = vec2(placed.x, placed.y);
    on_leave();
}

fn on_enter() {
    emit("puff", this.x, this.y, 4);
    this.visible = true;
    this.active = true;
    this.after(rand(0.5, 1), "hunt");
}

fn on_leave() {
    stop_hunting();
    this.visible = false;
    this.active = false;
    this.x = this.home.x;
    this.y = this.home.y;
}

// A trial that has been passed stays passed.
fn on_solved() { this.destroy(); }

fn stop_hunting() {
    this.cancel("hunt");
    this.halt();
    this.speed = 0;
    this.shove = vec2(0, 0);
    this.animation = "default";
}

fn update(dt) {
    if this.shove.length() == 0 { return; }
    this.vx = this.shove.x;
    this.vy = this.shove.y;
}

fn on_collision_stay(other) {
    if other.has_tag("hero") && this.shove.length() == 0 { other.send("hurt", #{ from: this, halves: this.halves }); }
}

fn strike(damage) {
    stop_hunting();
    this.shove = find("hero").way_to(this).normalized() * KNOCKBACK;
    this.tween(#{ shove: vec2(0, 0) }, STUN_TIME, #{ done: "recover" });
    this.flash(ink::WHITE, 0.1);
    emit("sparks", this.x, this.y - 4, 8);
    freeze(0.05);
    this.send("hurt", damage);
    if this.alive { play_sound("hit"); } else { perish(); }
}

fn recover() {
    stop_hunting();
    this.send("hunt");
}

fn perish() {
    play_sound("slain");
    camera.shake(2, 0.15);
    emit("puff", this.x, this.y - 3, 7);
    loot::drop(this.x, this.y, 1);
}
