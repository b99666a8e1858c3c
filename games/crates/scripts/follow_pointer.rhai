// Walks to a cell that is clicked, round walls and crates. A click on a crate goes up to it, and another pushes it.
import "look" as look;

const STEP_TIME = 0.09;
const WALL = 4; // any tile would do: all in the "walls" layer are solid
let has_pointed = false;

fn update(dt) {
    if last_key() != () { this.cancel("follow"); }
    if !triggered("mouse_left") || !is_over_level() { return; }
    this.has_pointed = true;
    let way = way_to_cell(pointed_cell());
    if way == () { return play_sound("bump"); }
    this.send("follow", way);
}

fn is_over_level() {
    if game.solved || find("referee").send("has_banner") { return false; }
    let at = look::pointer();
    at.x >= 0 && at.x < look::WIDTH && at.y >= look::BAR && at.y < look::HEIGHT - look::BAR
}

fn pointed_cell() {
    find("level").cell_at(mouse_world().x, mouse_world().y)
}

// The middles of the cells to step into, or ().
fn way_to_cell(target) {
    let level = find("level");
    let crates = find_all("crate").map(|crate| level.cell_of(crate));
    // `path` goes round tiles alone, so the crates stand in as walls while it looks.
    for cell in crates.filter(|cell| cell != target) { level.set_tile("walls", cell[0], cell[1], WALL); }
    let way = level.path(this, level.cell_center(target[0], target[1]))?.extract(1);
    for cell in crates { level.set_tile("walls", cell[0], cell[1], 0); }
    if way != () && way.len() > 1 && target in crates { way.pop(); }
    way
}

fn follow(way) {
    for place in way {
        this.send("walk", (place - vec2(this.x, this.y)).normalized());
        wait(STEP_TIME);
    }
}

fn draw() {
    if !this.has_pointed || !is_over_level() { return; }
    let cell = pointed_cell();
    let middle = find("level").cell_center(cell[0], cell[1]);
    draw_rect(middle.x - this.width / 2, middle.y - this.height / 2, this.width, this.height, look::WHITE);
}
