// The signboards: the times, the score with its chain, and the two ways of colliding.
import "hint" as hint;
import "look" as look;
import "score" as score;

const TOP = 32;
const NEWS_TIME = 2.5;
let news = "";
let hop = 0.0; // how far the score has jumped up

fn init() {
    announce("STAND CLOSE TO SCORE!");
}

fn announce(news) {
    this.news = news;
    this.cancel("end_news");
    this.after(NEWS_TIME, "end_news");
}

fn end_news() {
    this.news = "";
}

fn near_miss() {
    this.hop = 10.0;
    this.tween(#{ hop: 0 }, 0.4, #{ ease: "bounce" });
}

fn draw() {
    draw_times(40);
    draw_score(300);
    draw_ways(536);
    if this.news == "" { return; }
    let width = text_width(this.news, #{ font: "chunky", size: 20 }) + 40;
    look::board(400 - width / 2, 200, width, 44);
    look::large(this.news, 400, 214, look::WHITE, "center");
}

fn draw_times(x) {
    look::hanging_board(x, TOP, 224, 88);
    let time_color = if game.untouched == game.best { look::GOLD } else { look::WHITE };
    let rows = [
        ["UNTOUCHED", look::seconds(game.untouched), time_color],
        ["BEST TIME", look::seconds(game.best), look::GOLD],
        ["BEST SCORE", game.best_score, look::GOLD],
    ];
    for (row, index) in rows {
        look::small(row[0], x + 16, TOP + 18 + 22 * index, look::GREY, "left");
        look::large(row[1], x + 208, TOP + 14 + 22 * index, row[2], "right");
    }
}

fn draw_score(x) {
    look::hanging_board(x, TOP, 200, 88);
    draw_text(game.score, x + 100, TOP + 14 - this.hop, "white", #{ font: "digits.png", align: "center" });
    let chain_color = if game.chain > 1 { look::LIME } else { look::GREY };
    look::large(`x${max(game.chain, 1)}`, x + 16, TOP + 58, chain_color, "left");
    fill_rect(x + 56, TOP + 62, 128, 10, look::OUTLINE);
    fill_rect(x + 58, TOP + 64, 2 * (62 * this.chain_left / score::CHAIN_STEPS), 6, look::LIME);
}

fn draw_ways(x) {
    look::hanging_board(x, TOP, 224, 136);
    for (collider, index) in ["box", "pixels"] {
        let left = x + 12 + 104 * index;
        hint::card(collider, left, TOP + 12);
        look::large(hint::WAYS[collider].name, left + hint::WIDTH / 2, TOP + 94, hint::color_of(collider), "center");
    }
    look::small("P SWITCHES", x + 112, TOP + 116, look::WHITE, "center");
}
