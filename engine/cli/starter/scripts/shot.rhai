// Breaks the meteor that it hits, and scores.
fn on_collision(meteor) {
    game.score += 10;
    emit("dust", meteor.x, meteor.y, 24);
    play_sound("hit.wav");
    meteor.destroy();
    this.destroy();
}
