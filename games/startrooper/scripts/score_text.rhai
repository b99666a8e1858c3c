// Shows the score.
let shown = 0;

fn late_update(dt) {
    if this.shown == game.score { return; }
    this.shown = game.score;
    this.text = `Score: ${game.score}`;
}
