// Paces to and fro, and turns at a wall, a ledge or the end of its beat.
const LEDGE = 20; // pixels down from its middle: more than to a slope below it, and less than to a step
let speed = 24;
let reach = 64; // to either side of where it starts, which keeps it away from the signs
let way = -1;
let post = 0;

fn init() {
    this.post = this.x;
}

fn update(dt) {
    let is_at_ledge = this.on_floor && raycast(this.x + 7 * this.way, this.y, 0, LEDGE, "ground") == ();
    let is_too_far = (this.x - this.post) * this.way > this.reach;
    if this.speed > 0 && (this.on_wall || is_at_ledge || is_too_far) { this.way = -this.way; }
    this.vx = this.speed * this.way;
    this.vy = 100;
    this.flip_x = this.way < 0;
}
