// An egg bursts harmlessly in a bomb's blast, or when it is told to.
fn on_collision(other) {
    if other.has_tag("blast") { burst(); }
}

fn burst() {
    emit("glitter", this.x, this.y, 3);
    this.destroy();
}
