// A map in the corner, one pixel to a cell. It is a canvas, on which each room is painted as it is found.
import "ink" as ink;
import "quest" as quest;

const CELL = 16;
// The first of these layers that has a tile in a cell gives it its colour.
const VILLAGE = [["water", ink::BLUE], ["walls", ink::PINE], ["blocks", ink::PINE], ["road", ink::SAND],
    ["paving", ink::SAND], ["ground", ink::GRASS]];
const DUNGEON = [["water", ink::BLUE], ["walls", ink::DUSK], ["ground", ink::STONE]];
const LANDMARKS = [["chest", ink::GOLD], ["shrine", ink::ICE], ["passage", ink::WHITE], ["door", ink::PINK]];

let cells = vec2(0, 0);

fn init() {
    let level = find("level");
    this.cells = vec2(level.width, level.height) / CELL;
    make_canvas("minimap", this.cells.x.to_int(), this.cells.y.to_int());
    if count("room") == 0 { paint(level.bounds(), VILLAGE); }
    for room in find_all("room") {
        if quest::is_done(`seen ${room.name}`) { chart(room); }
    }
}

fn chart(room) {
    let size = room.object_info();
    let left = room.x - size.width / 2;
    let top = room.y - size.height / 2;
    paint(#{ left: left, top: top, right: left + size.width, bottom: top + size.height }, DUNGEON);
}

fn paint(area, inks) {
    let level = find("level");
    draw_to("minimap");
    for row in to_int(area.top / CELL)..to_int(area.bottom / CELL) {
        for column in to_int(area.left / CELL)..to_int(area.right / CELL) {
            draw_pixel(column, row, inks.find(|pair| level.tile_at(pair[0], column, row) != 0)[1]);
        }
    }
}

fn draw() {
    if this.letterbox > 0 || count("room") == 1 { return; }
    let corner = vec2(screen_width() - this.cells.x - 3, 3);
    let hero = find("hero");
    if is_under(hero, corner) || find_all("foe").some(|foe| foe.visible && is_under(foe, corner)) { set_dither(0.25); }

    fill_rect(corner.x - 2, corner.y - 2, this.cells.x + 4, this.cells.y + 4, ink::BLACK);
    draw_rect(corner.x - 1, corner.y - 1, this.cells.x + 2, this.cells.y + 2, ink::SAND);
    for room in find_all("room") {
        fill_rect(corner.x + room.x / CELL - 9, corner.y + room.y / CELL - 4.5, 18, 9, ink::NIGHT);
    }
    draw_sprite("minimap", corner.x, corner.y, #{ pivot: [0, 0] });
    for landmark in LANDMARKS {
        for thing in find_all(landmark[0]) {
            if is_shown(thing) { dot(corner, thing, landmark[1]); }
        }
    }
    dot(corner, hero, if step_number() % 30 < 20 { ink::RED } else { ink::WHITE });
}

// The map thins out while it would hide someone.
fn is_under(someone, corner) {
    let seen = camera.to_screen(vec2(someone.x, someone.y));
    seen.x > corner.x - 4 && seen.y < this.cells.y + 12
}

// Chests show only in rooms that have been found, and only until they are opened.
fn is_shown(thing) {
    if thing.has_tag("chest") && (!thing.has_tag("talker") || count("room") == 0) { return false; }
    thing.visible && get_pixel("minimap", to_int(thing.x / CELL), to_int(thing.y / CELL)) != ()
}

fn dot(corner, thing, color) {
    fill_rect(corner.x + round(thing.x / CELL) - 1, corner.y + round(thing.y / CELL) - 1, 2, 2, color);
}
