// Makes a star glint somewhere, every so often.
fn init() {
    this.every(0.25, "glint");
}

fn glint() {
    // The planet is in the lower right.
    emit("twinkle", rand_int(0, screen_width()), rand_int(0, 150), 1);
}
