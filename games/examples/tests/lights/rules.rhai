// A lamp lights what it can see, in its own colour.
fn part(x, y, index) { parse_int(pixel(x, y).sub_string(1 + 2 * index, 2), 16) }
fn red(x, y) { part(x, y, 0) }
fn green(x, y) { part(x, y, 1) }
fn blue(x, y) { part(x, y, 2) }

fn test_each_side_takes_the_colour_of_its_lamp() {
    step();
    assert(red(20, 100) > blue(20, 100), "the left is pink");
    assert(blue(300, 100) > 2 * red(300, 100), "the right is blue");
}

fn test_a_pillar_shades_what_is_behind_it() {
    // The lantern is carried round the pillar at 128, 56, and stays 40 from a point just above that.
    press("mouse_left");
    move_mouse(168, 36);
    step();
    let lit = green(128, 36);
    move_mouse(128, 76);
    step();
    assert(2 * green(128, 36) < lit, "the pillar is in the way");
}
