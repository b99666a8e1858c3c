// A saucer's shot, which a shot of the ship's can stop.
fn shatter() {
    emit("sparks", this.x, this.y, 6);
    this.destroy();
}
