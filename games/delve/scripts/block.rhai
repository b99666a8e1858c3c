// A stone that slides one cell when the hero leans on it. It goes home if she leaves the puzzle unsolved.
import "ink" as ink;

const CELL = 16;
const LEAN_STEPS = 12;
const SLIDE_TIME = 0.25;
const ROOM_SPAN = 320;
const ROAMING = vec2(128, 60); // how far from its room's middle it may go, which keeps it out of doorways

let home = vec2(0, 0);
let leaned = 0;
let is_on_plate = false;
let is_fixed = false;

fn init() { this.home = vec2(this.x, this.y); }

fn on_collision_stay(hero) {
    let way = hero.facing;
    let is_leaning = hero.push.dot(way) > 0.8 && hero.way_to(this).normalized().dot(way) > 0.8;
    this.leaned = if is_leaning { this.leaned + 1 } else { 0 };
    if this.leaned < LEAN_STEPS || this.is_fixed || this.is_waiting("slide") { return; }
    let goal = vec2(this.x, this.y) + way * CELL;
    if is_free(goal) { this.send("slide", goal); }
}

fn is_free(point) {
    let level = find("level");
    let room = nearest("room", this.x, this.y);
    let cell = level.cell_at(point.x, point.y);
    let is_in_reach = abs(point.x - room.x) < ROAMING.x && abs(point.y - room.y) < ROAMING.y;
    is_in_reach && ["walls", "water", "blocks"].all(|layer| level.tile_at(layer, cell[0], cell[1]) == 0)
}

fn slide(goal) {
    let start = vec2(this.x, this.y);
    play_sound("grind");
    emit("dust", this.x, this.y + 6, 6);
    // Its cell changes at once, and its picture follows.
    place(goal);
    this.x = start.x;
    this.y = start.y;
    this.tween(#{ x: goal.x, y: goal.y }, SLIDE_TIME);
    wait(SLIDE_TIME + 0.02);
    this.leaned = 0;
    note_plate();
    if this.is_on_plate { play_sound("chime"); }
}

fn place(point) {
    this.send("set_solid", false);
    this.x = point.x;
    this.y = point.y;
    this.send("set_solid", true);
}

fn note_plate() {
    this.is_on_plate = !within("plate", this.x, this.y, 1).is_empty();
    this.set_recolor(if this.is_on_plate { [[ink::GRASS, ink::GOLD]] } else { [] });
}

// On a later visit, each takes the nearest plate that is free.
fn on_solved() {
    this.is_fixed = true;
    if this.is_on_plate { return; }
    place(within("plate", this.x, this.y, ROOM_SPAN).find(|plate| is_free(plate)));
    note_plate();
}

fn on_leave() {
    if this.is_fixed { return; }
    // All lift before any lands, since one may stand on another's home.
    this.send("set_solid", false);
    wait(0.5);
    this.x = this.home.x;
    this.y = this.home.y;
    this.send("set_solid", true);
    note_plate();
}
