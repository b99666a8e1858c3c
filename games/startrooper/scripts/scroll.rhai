// A screen-sized picture that slides down for ever, with a copy above it to fill the gap.
fn late_update(dt) {
    if this.y >= 1.5 * screen_height() { this.y -= screen_height(); }
}

fn draw() {
    draw_sprite(this.sprite, this.x, this.y - screen_height(), #{ scale: this.scale_x, color: this.color });
}
