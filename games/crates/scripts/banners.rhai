// The banners that drop over the level: the title, which any press sends away, and the result.
import "levels" as levels;
import "look" as look;

const HIDDEN = -90.0;
const SHOWN = 60;
const TITLE_TIME = 4;
let banner_y = HIDDEN;
let stars_shown = 0;
let verdict = "";

fn init() {
    if game.has_seen_title { return; }
    game.has_seen_title = true;
    this.banner_y = SHOWN;
    let until_then = time() + TITLE_TIME;
    while time() < until_then && last_key() == () { wait(); }
    this.tween(#{ banner_y: HIDDEN }, 0.25, #{ ease: "in" });
}

fn show_result() {
    let par = levels::current().par;
    let stars = levels::stars(game.level, game.moves);
    this.verdict = if game.moves > par { `${game.moves} moves: ${game.moves - par} over par` } else { "Within par!" };
    wait(0.5);
    this.tween(#{ banner_y: SHOWN }, 0.4, #{ ease: "back" });
    wait(0.4);
    for star in 0..stars {
        wait(0.25);
        this.stars_shown += 1;
        play_sound("star", #{ pitch: 1 + star / 4.0 });
    }
}

fn has_banner() {
    this.banner_y > HIDDEN
}

fn draw() {
    if !has_banner() { return; }
    let top = to_int(this.banner_y);
    look::band(top, 80);
    if game.solved { draw_result(top); } else { draw_title(top); }
}

fn draw_title(top) {
    look::picture("logo.png", look::MIDDLE, top + 28, 0);
    for x in [34, 232] { look::picture("crate.png", x, top + 26, 0); }
    look::large("Push every crate onto a ring", look::MIDDLE, top + 52, look::WHITE, "center");
    look::small("WALK WITH THE ARROWS, OR CLICK WHERE TO GO", look::MIDDLE, top + 67, look::GREY, "center");
}

fn draw_result(top) {
    look::picture("solved.png", look::MIDDLE, top + 22, 0);
    for star in 0..levels::MOST_STARS {
        let frame = if star < this.stars_shown { 1 } else { 0 };
        look::picture("star.png", look::MIDDLE + 26 * (star - 1), top + 50, frame);
    }
    look::large(this.verdict, look::MIDDLE, top + 65, look::WHITE, "center");
}
