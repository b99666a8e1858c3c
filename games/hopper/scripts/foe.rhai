// Harms the hopper, unless the hopper comes down on it while it has no spines out.
const HEAD = 6; // how far above its middle the hopper's must be
const BOUNCE = 200;
let is_spiny = false;

fn on_collision(other) {
    if !other.has_tag("hopper") { return; }
    let is_stomp = other.vy > 0 && other.y < this.y - HEAD;
    if this.is_spiny || !is_stomp { return other.send("come_to_harm"); }
    other.send("launch", BOUNCE);
    squash();
}

fn squash() {
    let body = create("fallen", this.x, this.y, #{ sprite: this.sprite, frame: this.frame, flip_x: this.flip_x });
    body.flash("white", 0.05);
    emit("dust", this.x, this.y, 12);
    play_sound("stomp.wav");
    freeze(0.05);
    camera.shake(1, 0.1);
    this.destroy();
}
