// One round, from three lives to none: rewards kills, keeps the best score and offers another go.
const LIVES = 3;
const KILLS_FOR_A_GIFT = 9;

let best_before = 0;

fn init() {
    game.score = 0;
    game.shots = 0;
    game.kills = 0;
    game.lives = LIVES;
    this.best_before = load("best", 0);
}

fn count_kill(foe) {
    game.kills += 1;
    if game.kills % KILLS_FOR_A_GIFT == 0 {
        let wants_shield = game.kills % (2 * KILLS_FOR_A_GIFT) == 0 && count("shield") == 0;
        create("pickup", foe.x, foe.y, #{ gift: if wants_shield { "shield" } else { "spread" } });
    }
    // Saved at once, because the player may leave in mid-round.
    if game.score > game.best {
        game.best = game.score;
        save("best", game.best);
    }
}

fn game_over() {
    create("banner", 320, 170, #{ text: "GAME OVER", color: "tomato", stays: true });
    if game.best > this.best_before {
        create("caption", 320, 230, #{ text: `New best: ${game.best}`, color: "gold" });
    }
    play_music("game_over.ogg", #{ once: true });
    // The wait keeps a finger that is still firing from starting the next round.
    this.after(1.5, "offer_restart");
}

fn offer_restart() {
    create("prompt", 320, 290);
}
