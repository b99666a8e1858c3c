// Shows the score and the news, keeps the best score, and handles pausing and playing again.
import "scoring" as scoring;

const NEWS_TIME = 1.5;
const MOURNING_TIME = 1.0; // so that a last frantic shot does not skip the result
let news = "";
let best = 0;
let is_record = false;
let time_over = 0.0;

fn init() {
    this.best = load("best", 0);
}

fn announce(news) {
    this.news = news;
    this.cancel("end_news");
    this.after(NEWS_TIME, "end_news");
}

fn end_news() {
    this.news = "";
}

fn late_update(dt) {
    if game.score > this.best {
        this.best = game.score;
        this.is_record = true;
        save("best", game.score);
    }
    if game.lives > 0 {
        if triggered("pause") { set_paused(!paused()); }
        return;
    }
    this.time_over += dt;
    if this.time_over > MOURNING_TIME && triggered("start") { change_scene("play"); }
}

fn draw() {
    draw_text(game.score, 12, 10, "white", #{ size: 24 });
    if scoring::multiplier() > 1 { draw_text(`x${scoring::multiplier()}`, 12, 38, "gold", #{ size: 16 }); }
    centred(`BEST ${this.best}`, 12, "#8090b0", 16);
    for life in 0..game.lives { draw_sprite("ship.png", 616 - 30 * life, 24, #{ angle: 90 }); }
    if paused() {
        centred("PAUSED", 140, "white", 32);
    } else if game.lives > 0 {
        centred(this.news, 140, "#80e0ff", 32);
    } else {
        fill_rect(0, 160, screen_width(), 150, "#000000b0");
        centred("GAME OVER", 180, "tomato", 48);
        centred(if this.is_record { "A new best score!" } else { `Wave ${game.wave}` }, 244, "gold", 16);
        if this.time_over > MOURNING_TIME { centred("Space to fly again", 274, "white", 16); }
    }
}

fn centred(text, y, color, size) {
    draw_text(text, screen_width() / 2, y, color, #{ size: size, align: "center" });
}
