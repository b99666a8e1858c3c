// Curves towards the boss, or else the nearest condor.
const TURN_RATE = 110; // degrees a second

fn update(dt) {
    emit("trail", this.x, this.y, 1);
    let target = find("boss") ?? nearest("condor", this.x, this.y);
    if target == () { return; }
    let velocity = vec2(this.vx, this.vy);
    let off_course = this.way_to(target).rotated(-velocity.angle()).angle();
    velocity = velocity.rotated(clamp(off_course, -TURN_RATE * dt, TURN_RATE * dt));
    this.vx = velocity.x;
    this.vy = velocity.y;
}
