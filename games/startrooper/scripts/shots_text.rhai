// Shows how many shots have been fired.
let shown = 0;

fn late_update(dt) {
    if this.shown == game.shots { return; }
    this.shown = game.shots;
    this.text = `Shots: ${game.shots}`;
    if game.shots > 9999 { this.font_size = 10; } // or it would run into the score
}
