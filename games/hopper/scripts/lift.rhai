// Glides `reach` pixels to the right and back, resting at each end. Each map object sets its own reach.
const SPEED = 45;
const REST = 0.6;
let reach = 64;

fn init() {
    on_arrive();
}

fn on_arrive() {
    this.after(REST, "set_off");
}

fn set_off() {
    this.move_toward(this.x + this.reach, this.y, SPEED);
    this.reach = -this.reach;
}
