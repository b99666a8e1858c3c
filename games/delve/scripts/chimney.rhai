// Gives off smoke.
fn init() { this.every(rand(0.3, 0.45), "smoke"); }

fn smoke() { emit("smoke", this.x, this.y, 1); }
