// Paces to and fro, and turns at a wall or a ledge.
const SPEED = 24;
let way = -1;

fn update(dt) {
    let is_at_ledge = this.on_floor && raycast(this.x + 7 * this.way, this.y, 0, 10, "ground") == ();
    if this.on_wall || is_at_ledge { this.way = -this.way; }
    this.vx = SPEED * this.way;
    this.vy = 100;
    this.flip_x = this.way < 0;
}

fn squash() {
    this.frame = 2;
    this.active = false;
    emit("dust", this.x, this.y, 12);
    play_sound("stomp.wav");
}
