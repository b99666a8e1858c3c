// Shows the score.
fn late_update(dt) {
    this.text = `Score: ${game.score}`;
}
