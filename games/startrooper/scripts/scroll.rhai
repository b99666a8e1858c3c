// A screen-sized picture that slides down for ever, with a copy above it to fill the gap.
fn late_update(dt) {
    if this.y >= 1.5 * this.height { this.y -= this.height; }
}

fn draw() {
    draw_sprite(this.sprite, this.x, this.y - this.height);
}
