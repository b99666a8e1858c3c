// A shot: it goes when it hits something, unless it `pierces`, or once it is well above the screen.
const LAST_Y = -100;

let damage = 1;
let pierces = false;

fn late_update(dt) {
    if this.y < LAST_Y { this.destroy(); }
}

fn on_collision(foe) {
    emit("sparks", this.x, this.y - 10, 6);
    if !this.pierces || foe.has_tag("boss") { this.destroy(); }
}
