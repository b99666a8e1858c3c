// Fetches the best score of earlier runs, and shows it.
let shown = 0;

fn init() {
    game.best = load("best", 0);
}

fn late_update(dt) {
    if this.shown == game.best { return; }
    this.shown = game.best;
    this.text = `Best: ${game.best}`;
}
