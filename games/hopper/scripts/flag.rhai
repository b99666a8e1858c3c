// Ends the level. After the last, the best time is kept.
fn on_collision(hopper) {
    hopper.active = false;
    hopper.animation = "jump";
    emit("sparkle", this.x, this.y - 8, 60);
    play_sound("win.wav");
    if find("level").next == "title" { save("best", min(game.steps, load("best", game.steps))); }
    this.after(2, "go_on");
}

fn go_on() {
    change_scene(find("level").next);
}
