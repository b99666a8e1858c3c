// Bobs gently, out of step with its neighbours.
fn update(dt) {
    this.vy = 12 * cos(2 * time() + this.x + this.width);
}
