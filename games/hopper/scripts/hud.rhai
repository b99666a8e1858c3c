// Counts the time until the flag, and shows it with the coins, the way still to go and a banner.
import "lettering" as lettering;
const HIDDEN = -12.0; // the banner's y, off the screen and on it
const SHOWN = 40.0;
const TRACK_LEFT = 120;
const TRACK_WIDTH = 80;
let banner = "";
let banner_y = HIDDEN;
let coin_hop = 0.0;

fn init() {
    announce(find("level").title);
}

fn announce(text) {
    this.banner = text;
    this.tween(#{ banner_y: SHOWN }, 0.5, #{ ease: "back" });
    wait(2);
    this.tween(#{ banner_y: HIDDEN }, 0.3, #{ ease: "in" });
}

fn count_coin() {
    game.coins += 1;
    this.coin_hop = 3.0;
    this.tween(#{ coin_hop: 0.0 }, 0.25);
}

fn update(dt) {
    if find("hopper").active { game.steps += 1; }
}

fn draw() {
    let color = if this.coin_hop > 0 { lettering::GOLD } else { lettering::PAPER };
    draw_sprite("coin.png", 10, 10 - this.coin_hop);
    lettering::outlined(`${game.coins}/${game.all_coins}`, 19, 6, color, "left");
    draw_sprite("clock.png", 310, 10);
    lettering::outlined(lettering::seconds(game.steps), 301, 6, lettering::PAPER, "right");
    draw_track();
    if this.banner_y > HIDDEN { lettering::banner(this.banner, this.banner_y); }
}

fn draw_track() {
    let done = TRACK_WIDTH * min(find("hopper").x / find("flag").x, 1.0);
    fill_rect(TRACK_LEFT - 1, 8, TRACK_WIDTH + 2, 4, lettering::INK);
    fill_rect(TRACK_LEFT, 9, TRACK_WIDTH, 2, "#8590ae");
    fill_rect(TRACK_LEFT, 9, done, 2, "#b4e667");
    draw_sprite("flag.png", TRACK_LEFT + TRACK_WIDTH + 6, 10, #{ source: [0, 0, 16, 17] });
    draw_sprite("hopper.png", TRACK_LEFT + done, 9, #{ source: [2, 1, 13, 9] });
}
