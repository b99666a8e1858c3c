// The bar above the level: its name, what to do, and the moves.
import "levels" as levels;
import "look" as look;

const RIGHT = 262;
// Noted at the start, because `game.level` moves on while this level is still being wiped away.
let level = 1;

fn init() {
    this.level = game.level;
}

fn draw() {
    let level = levels::LEVELS[this.level - 1];
    look::band(-2, look::BAR + 2);
    look::large(`${this.level}. ${level.name}`, 4, 1, look::GOLD, "left");
    if find_all("crate").some(|crate| crate.is_stuck) {
        look::small("A CRATE IS STUCK IN A CORNER. UNDO!", 4, 11, look::PINK, "left");
    } else {
        look::small("PUSH EVERY CRATE ONTO A RING", 4, 11, look::GREY, "left");
    }
    let moves_color = if game.moves > level.par { look::PINK } else { look::WHITE };
    look::large(`Moves ${game.moves}`, RIGHT, 1, moves_color, "right");
    look::small(`PAR ${level.par}   BEST ${levels::best(this.level) ?? "-"}`, RIGHT, 11, look::GREY, "right");
}
