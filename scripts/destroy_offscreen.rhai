// Destroys the entity once it is `margin` pixels past an edge. One that is heading for the screen is spared.
let margin = 0.0;

fn late_update(dt) {
    let gone_across = is_gone(this.x - camera.x, this.vx, screen_width() / camera.zoom, this.width);
    let gone_down = is_gone(this.y - camera.y, this.vy, screen_height() / camera.zoom, this.height);
    if gone_across || gone_down { this.destroy(); }
}

fn is_gone(position, velocity, screen, size) {
    let reach = size / 2 + this.margin;
    (position < -reach && velocity <= 0) || (position > screen + reach && velocity >= 0)
}
