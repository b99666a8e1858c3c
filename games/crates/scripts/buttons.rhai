// The bar below the level: buttons that name their keys, and one for each level with the stars won there.
import "levels" as levels;
import "look" as look;

const TOP = 184;
const HEIGHT = 14;
const GAP = 2;
let buttons = []; // each broadcasts its `message` with its `level`
let right = 3;    // where the next one goes

fn init() {
    add("Z UNDO", 32, "undo", game.level);
    add("R RESTART", 44, "go_to", game.level);
    this.right += 8;
    add("P", 11, "go_to", game.level - 1);
    for level in 1..=levels::LEVELS.len() { add(level, 16, "go_to", level); }
    add("N", 11, "go_to", game.level + 1);
}

fn add(label, width, message, level) {
    this.buttons.push(#{ label: label, x: this.right, width: width, message: message, level: level });
    this.right += width + GAP;
}

fn is_under_pointer(button) {
    let at = look::pointer();
    at.x >= button.x && at.x < button.x + button.width && at.y >= TOP && at.y < look::HEIGHT
}

fn update(dt) {
    if !triggered("mouse_left") { return; }
    for button in this.buttons {
        if is_under_pointer(button) { broadcast(button.message, button.level); }
    }
}

fn draw() {
    look::band(look::HEIGHT - look::BAR, look::BAR + 2);
    for button in this.buttons {
        let is_level = type_of(button.label) != "string";
        let face = if is_level && button.level == game.level { look::BLUE } else { look::SLATE };
        let ink = if is_under_pointer(button) { look::GOLD } else { look::WHITE };
        look::fill(button.x, TOP + 1, button.width, HEIGHT - 1, look::BLACK);
        look::fill(button.x, TOP, button.width, HEIGHT - 1, face);
        look::small(button.label, button.x + button.width / 2, TOP + if is_level { 2 } else { 4 }, ink, "center");
        if is_level { draw_stars(button); }
    }
}

fn draw_stars(button) {
    let won = levels::stars(button.level, levels::best(button.level));
    for star in 0..levels::MOST_STARS {
        look::fill(button.x + 3 + 4 * star, TOP + 9, 2, 2, if star < won { look::GOLD } else { look::BLACK });
    }
}
