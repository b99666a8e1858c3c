// Shows the score and the news, keeps the best score, and handles pausing and playing again.
import "ink" as ink;
import "lettering" as lettering;
import "scoring" as scoring;

const MIDDLE = 160;
const NEWS_TIME = 1.5;
const NEWS_ROOM = 100; // far enough past an edge to be out of sight
const MOURNING_TIME = 1.0; // so that a last frantic shot does not skip the result
let news = "";
let news_x = 0.0;
let best = 0;
let is_record = false;
let time_over = 0.0;

fn init() {
    this.best = load("best", 0);
}

fn announce(news) {
    this.cancel("show_news");
    this.send("show_news", news);
}

fn show_news(news) {
    this.news = news;
    this.news_x = -NEWS_ROOM;
    this.tween(#{ news_x: MIDDLE }, 0.3, #{ ease: "out" });
    wait(NEWS_TIME);
    this.tween(#{ news_x: screen_width() + NEWS_ROOM }, 0.3, #{ ease: "in" });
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
    if this.time_over > MOURNING_TIME && triggered("start") {
        change_scene("play", #{ transition: "dither", seconds: 0.4, color: ink::BLACK });
    }
}

fn draw() {
    lettering::large(game.score, 6, 4, ink::WHITE, "left");
    draw_streak();
    lettering::small(`WAVE ${game.wave}   BEST ${this.best}`, MIDDLE, 6, ink::SILVER, "center");
    for life in 0..game.lives { draw_sprite("life.png", 310 - 10 * life, 9); }
    if paused() {
        lettering::band(100, 40);
        draw_sprite("paused.png", MIDDLE, 120);
    } else if game.lives == 0 {
        if this.time_over > MOURNING_TIME { draw_result(); }
    } else {
        draw_news();
    }
}

// It has no band, which would hide rocks.
fn draw_news() {
    for (color, row) in [ink::ICE, ink::SKY, ink::BLUE] {
        let reach = 60 - 16 * row;
        for y in [48 - 2 * row, 64 + 2 * row] { fill_rect(this.news_x - reach, y, 2 * reach, 1, color); }
    }
    lettering::large(this.news, this.news_x, 52, ink::WHITE, "center");
}

// One lamp for each hit on the way to the next multiplier.
fn draw_streak() {
    let multiplier = scoring::multiplier();
    let is_full = multiplier == scoring::TOP_MULTIPLIER;
    for lamp in 0..scoring::HITS_A_LEVEL {
        let is_lit = is_full || lamp < game.streak % scoring::HITS_A_LEVEL;
        fill_rect(5 + 7 * lamp, 16, 8, 6, ink::BLACK);
        fill_rect(6 + 7 * lamp, 17, 6, 4, if is_lit { ink::GOLD } else { ink::SLATE });
    }
    lettering::large(`x${multiplier}`, 37, 14, if multiplier > 1 { ink::GOLD } else { ink::GREY }, "left");
}

fn draw_result() {
    lettering::band(76, 88);
    draw_sprite("game_over.png", MIDDLE, 98);
    lettering::large(`${game.score} POINTS`, MIDDLE, 118, ink::WHITE, "center");
    let remark = if this.is_record { "YOUR BEST YET!" } else { `${this.best - game.score} SHORT OF YOUR BEST` };
    lettering::small(remark, MIDDLE, 132, ink::GOLD, "center");
    lettering::prompt("FIRE TO FLY AGAIN", 146);
}
