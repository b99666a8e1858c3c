// Falls, and bounces off the edges. Its speeds are in pixels a step.
let dx = 0.0;
let dy = 0.0;

fn update(dt) {
    this.dy += 0.25;
    this.x += this.dx;
    this.y += this.dy;
    if this.x < 0 {
        this.x = 0;
        this.dx = -this.dx;
    } else if this.x > 784 {
        this.x = 784;
        this.dx = -this.dx;
    }
    if this.y < 0 {
        this.y = 0;
        this.dy = -this.dy;
    } else if this.y > 464 {
        this.y = 464;
        this.dy = -this.dy;
    }
}
