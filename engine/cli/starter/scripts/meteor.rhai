// Falls and tumbles.
let spin = 0; // degrees a second

fn init() {
    this.vy = rand(30, 70);
    this.spin = rand(-120, 120);
}

fn update(dt) {
    this.angle += this.spin * dt;
}
