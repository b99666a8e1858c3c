// Loses health to each shot, and is worth `points` when one brings it down.
let points = 100;

fn on_collision(other) {
    if !other.has_tag("fire") { return; }
    this.send("hurt", 1);
    if this.alive { return flinch(); }

    game.score += this.points;
    create("points", this.x, this.y - 30, #{ text: this.points });
    explode();
    find("round").send("count_kill", this);
}

fn flinch() {
    this.color = "#ff5050";
    this.tween(#{ color: "white" }, 0.2);
    play_sound("hit.wav");
}

fn explode() {
    create("explosion", this.x, this.y);
    emit("embers", this.x, this.y, 22);
    camera.shake(2, 0.12);
    play_sound("die.wav", #{ pitch: rand(0.9, 1.15), pan: clamp(this.x / screen_width() - 0.5, -1, 1) });
    this.destroy();
}
