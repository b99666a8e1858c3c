// Heat rises, cools and follows the wind, and shows only in the colours of flame.
import "fire" as fire;

fn heat(x, y) { parse_int(get_pixel("heat", x, y).sub_string(1, 2), 16) }

// The heat of a strip of a row.
fn warmth(left, right, y) {
    let sum = 0;
    for x in left..right { sum += heat(x, y); }
    sum / (right - left)
}

fn test_it_is_alight_from_the_start_and_cooler_higher_up() {
    step();
    assert(warmth(0, 320, 165) > 128, "the bottom is hot");
    assert(warmth(0, 320, 2) < 64, "the top is cool");
    for x in range(0, 320, 16) { assert(pixel(x, 150) in fire::FLAME, "no grey shows"); }
}

fn test_the_heat_of_a_torch_rises_and_cools() {
    move_mouse(24, 50);
    tap("mouse_left");
    step();
    assert_eq(pixel(24, 50), fire::FLAME[-1]);
    step(8);
    // It climbs one or two pixels a step.
    assert(warmth(14, 34, 37) > warmth(14, 34, 52) + 20, "the heat has left for higher up");
    assert(heat(24, 37) < 255, "it has cooled");
}

fn test_the_wind_leans_the_flames() {
    press("right");
    step(30);
    // The title spans the middle, so its flames stand to either side of it only in a wind.
    assert(warmth(260, 300, 60) > warmth(20, 60, 60) + 20, "the flames lean right");
}
