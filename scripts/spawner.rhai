// Creates the prototype `spawns` every `interval` seconds, up to `spread_x` and `spread_y` from itself.
let spawns = "";
let interval = 1.0;
let spread_x = 0.0;
let spread_y = 0.0;

fn init() {
    this.after(this.interval, "spawn");
}

fn spawn() {
    create(this.spawns, this.x + rand(-this.spread_x, this.spread_x), this.y + rand(-this.spread_y, this.spread_y));
    // Set afresh each time, so that a change to `interval` takes hold.
    this.after(this.interval, "spawn");
}
