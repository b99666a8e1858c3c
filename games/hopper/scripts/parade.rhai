// The title's backdrop: the hopper runs through an endless meadow, with its foes behind it.
const SPEED = 70;
const GROUND = 148;
const TURF = 1; // frames of the sheet of tiles
const EARTH = 0;

fn draw() {
    for (picture, depth) in ["sky.png", "hills_far.png", "hills_near.png"] {
        for x in copies(0.05 + 0.2 * depth, 320) { draw_sprite(picture, x, 0, #{ pivot: [0, 0] }); }
    }
    for x in copies(1, 208) {
        draw_sprite("tiles.png", x, GROUND, #{ source: [0, 80, 64, 48], pivot: [0, 48] });
        draw_sprite("tiles.png", x + 120, GROUND, #{ source: [96, 64, 32, 16], pivot: [0, 16] });
    }
    for x in copies(1, 16) {
        draw_sprite("tiles.png", x, GROUND, #{ frame: TURF, pivot: [0, 0] });
        draw_sprite("tiles.png", x, GROUND + 16, #{ frame: EARTH, pivot: [0, 0] });
    }
    draw_runners();
}

// Where to draw something that repeats every `width` pixels, and scrolls at a share of the full speed.
fn copies(share, width) {
    range(-(to_int(time() * SPEED * share) % width), screen_width(), width)
}

fn draw_runners() {
    let beat = to_int(time() * 12);
    let leap = max(0.0, 40 * sin(time() * 4) - 16);
    draw_sprite("hopper.png", 200, GROUND - 8 - leap, #{ frame: if leap > 0 { 6 } else { 2 + beat % 4 } });
    draw_sprite("hedgehog.png", 146 + 8 * sin(time()), GROUND - 8, #{ frame: 3 + beat % 3 });
    draw_sprite("bat.png", 124, GROUND - 26 + 5 * sin(time() * 3), #{ frame: beat % 3 });
    draw_sprite("beetle.png", 100, GROUND - 8, #{ frame: beat % 2 });
}
