// Counts itself in, and is taken by a touch.
fn init() {
    game.all_coins += 1;
}

fn on_collision(hopper) {
    find("hud").send("count_coin");
    emit("sparkle", this.x, this.y, 8);
    play_sound("coin.wav");
    this.destroy();
}
