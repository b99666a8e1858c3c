// Keeps the whole entity on screen, `margin` pixels from the edges.
let margin = 0.0;

fn late_update(dt) {
    let width = screen_width() / camera.zoom;
    let height = screen_height() / camera.zoom;
    let reach_x = min(this.width / 2 + this.margin, width / 2);
    let reach_y = min(this.height / 2 + this.margin, height / 2);
    this.x = clamp(this.x, camera.x + reach_x, camera.x + width - reach_x);
    this.y = clamp(this.y, camera.y + reach_y, camera.y + height - reach_y);
}
