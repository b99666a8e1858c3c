// Weaves across the screen and fires at the ship. Shot down, it leaves a pickup.
const WEAVE_SPEED = 30;
const RELOAD_TIME = 1.6;
const BOLT_SPEED = 70;

fn init() {
    play_sound("saucer");
    this.every(RELOAD_TIME, "shoot");
}

fn update(dt) {
    this.vy = WEAVE_SPEED * cos(this.x / 20);
}

fn shoot() {
    let ship = find("ship");
    if ship == () { return; }
    let velocity = this.way_to(ship).normalized() * BOLT_SPEED;
    create("bolt", this.x, this.y, #{ vx: velocity.x, vy: velocity.y });
    play_sound("bolt");
}

fn shatter() {
    create("pickup", this.x, this.y, #{ is_shield: rand() < 0.5 });
}
