// Keeps the best time and the best score. Each is saved at once, because the player may leave at any time.
let has_cheered = false;

fn init() {
    game.best = load("best", 0);
    game.best_score = load("best score", 0);
}

fn late_update(dt) {
    if game.score > game.best_score {
        game.best_score = game.score;
        save("best score", game.score);
    }
    if game.untouched > game.best {
        if !this.has_cheered && game.best > 0 { cheer(); }
        this.has_cheered = true;
        game.best = game.untouched;
        save("best", game.best);
    }
}

fn cheer() {
    play_sound("best.wav");
    broadcast("announce", "YOUR BEST TIME!");
}

fn touched() {
    this.has_cheered = false;
}
