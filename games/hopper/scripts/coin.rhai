// Counts itself in, and is taken by a touch.
fn init() {
    game.all_coins += 1;
}

fn on_collision(hopper) {
    game.coins += 1;
    emit("sparkle", this.x, this.y, 8);
    play_sound("coin.wav");
    this.destroy();
}
