// Marks where the ball is going, and turns it as it goes.
let last_x = 0.0;

fn init() {
    this.last_x = this.x;
}

// The library's `move_to` sends this.
fn on_depart(place) {
    let target = find("target");
    target.x = place.x;
    target.y = place.y;
    target.visible = true;
    find("hint").tween(#{ alpha: 0 }, 0.4);
    play_sound("go.wav");
}

fn late_update(dt) {
    this.angle -= to_degrees((this.x - this.last_x) / (this.width / 2));
    this.last_x = this.x;
}

fn on_arrive() {
    let target = find("target");
    if !target.visible { return; }
    target.visible = false;
    emit("ripple", this.x, this.y, 24);
    play_sound("arrive.wav");
}
