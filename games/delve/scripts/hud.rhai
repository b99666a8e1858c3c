// Hearts, coins and keys; a line of news or the next errand; bubbles over talkers; and the queen's health.
import "ink" as ink;
import "loot" as loot;
import "queen" as queen;
import "quest" as quest;

const NEWS_TIME = 2.6;
const BUBBLE = 7; // frames among the items
const URGENT_BUBBLE = 8;
const BAR_HEIGHT = 14; // of a cutscene's letterbox
const LETTERING = #{ font: "chunky", outline: ink::BLACK };

let news = "";
let errand = ""; // the last that was announced
let letterbox = 0.0;
let bubbles = []; // each #{ at, frame }

fn announce(news) {
    this.news = news;
    this.cancel("forget_news");
    this.after(NEWS_TIME, "forget_news");
}

fn forget_news() { this.news = ""; }

fn set_letterbox(is_on) { this.tween(#{ letterbox: if is_on { BAR_HEIGHT } else { 0 } }, 0.4); }

fn late_update(dt) {
    place_bubbles();
    let is_quiet = this.news == "" && !paused() && !find("hero").is_held;
    if is_quiet && this.errand != quest::errand() {
        this.errand = quest::errand();
        announce(this.errand);
    }
}

fn place_bubbles() {
    let listener = find("hero").send("talker");
    let callers = find_all("villager").filter(|villager| villager != listener && villager.send("has_news") == true);
    this.bubbles = callers.map(|caller| #{ at: vec2(caller.x, caller.y), frame: URGENT_BUBBLE });
    if listener != () { this.bubbles.push(#{ at: vec2(listener.x, listener.y), frame: BUBBLE }); }
}

fn draw() {
    if this.letterbox > 0 {
        fill_rect(0, 0, 320, this.letterbox, ink::BLACK);
        fill_rect(0, 180 - this.letterbox, 320, BAR_HEIGHT, ink::BLACK);
        return;
    }
    if !paused() { draw_bubbles(); }
    draw_hearts();
    draw_pockets();
    draw_queens_health();
    if !paused() { draw_text(this.news, 160, 167, ink::WHITE, LETTERING + #{ align: "center" }); }
}

fn draw_bubbles() {
    for bubble in this.bubbles {
        let at = camera.to_screen(bubble.at) - vec2(0, 23 + step_number() / 20 % 2);
        draw_sprite("items.png", at.x, at.y, #{ frame: bubble.frame });
    }
}

fn draw_hearts() {
    let throb = if game.quest.health <= 2 { step_number() / 10 % 2 } else { 0 };
    for heart in 0..game.quest.most_health / 2 {
        let missing = clamp(2 * heart + 2 - game.quest.health, 0, 2);
        draw_sprite("hearts.png", 4 + 9 * heart, 4 - throb, #{ frame: missing, pivot: [0, 0] });
    }
}

fn draw_pockets() {
    let x = 12 + 9 * game.quest.most_health / 2;
    draw_sprite("items.png", x, 8, #{ frame: loot::PRIZES.purse.frame });
    draw_text(game.quest.coins, x + 7, 3, ink::WHITE, LETTERING);
    x += 14 + text_width(game.quest.coins, LETTERING);

    let items = [];
    items.pad(game.quest.keys, "key");
    if game.quest.tonics > 0 { items.push("tonic"); }
    if quest::is_done("iron") && !quest::is_done("star_blade") { items.push("iron"); }
    if quest::is_done("royal_key") { items.push("royal_key"); }
    for (item, index) in items {
        draw_sprite("items.png", x + 2 + 12 * index, 8, #{ frame: loot::PRIZES[item].frame });
    }
}

fn draw_queens_health() {
    let boss = find("queen");
    if boss == () { return; }
    draw_text("GLOAM", 208, 5, ink::PINK, LETTERING + #{ font: "tiny", align: "right" });
    fill_rect(212, 4, 104, 7, ink::BLACK);
    fill_rect(214, 6, 100, 3, ink::WINE);
    fill_rect(214, 6, 100 * boss.hp / queen::MOST_HP, 3, ink::PINK);
    draw_rect(212, 4, 104, 7, ink::SAND);
}
