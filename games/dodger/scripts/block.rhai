// Kicks up dust as its point goes into the ground.
const GROUND = 456;
let has_landed = false;

fn late_update(dt) {
    if this.has_landed || this.y + this.height / 2 < GROUND { return; }
    this.has_landed = true;
    emit("dust", this.x, GROUND, 10);
}
