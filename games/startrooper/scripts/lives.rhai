// Shows a small ship for each life, from right to left.
fn draw() {
    for life in 0..game.lives { draw_sprite("life.png", this.x - 24 * life, this.y); }
}
