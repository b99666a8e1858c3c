// Comes back on the far side of the screen once it has wholly left the near one.
fn late_update(dt) {
    this.x = wrapped(this.x - camera.x, screen_width() / camera.zoom, this.width) + camera.x;
    this.y = wrapped(this.y - camera.y, screen_height() / camera.zoom, this.height) + camera.y;
}

fn wrapped(position, screen, size) {
    let lap = screen + size;
    position - lap * floor((position + size / 2) / lap)
}
