// A shot: it goes when it hits something, or once it is well above the screen.
const LAST_Y = -100;

fn late_update(dt) {
    if this.y < LAST_Y { this.destroy(); }
}

fn on_collision(foe) {
    emit("sparks", this.x, this.y - 10, 8);
    this.destroy();
}
