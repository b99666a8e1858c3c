// A stroke is mirrored and turned about the middle, in the chosen ink.
import "paint" as paint;

fn click(button, x, y) {
    move_mouse(x, y);
    tap(button);
    step(2);
}

fn ink_at(point) { get_pixel("picture", point.x, point.y) }

fn test_it_paints_by_itself_until_the_first_click() {
    assert(ink_at(paint::MIDDLE) != (), "there is a picture from the start");
    click("mouse_left", 10, 10);
    step(5);
    assert_eq(ink_at(paint::MIDDLE), ());
}

fn test_a_dab_of_the_third_ink_lands_twelve_times() {
    click("mouse_left", 10, 52);
    click("mouse_left", paint::MIDDLE.x + 60, paint::MIDDLE.y + 15);
    for turn in range(0, 360, 60) {
        assert_eq(ink_at(paint::MIDDLE + vec2(60, 15).rotated(turn)), paint::INKS[2]);
        assert_eq(ink_at(paint::MIDDLE + vec2(60, -15).rotated(turn)), paint::INKS[2]);
        assert_eq(ink_at(paint::MIDDLE + vec2(60, 0).rotated(turn)), ());
    }
}

fn test_a_fill_stays_inside_a_ring_and_space_wipes_it() {
    // A twelfth of a ring is mirrored into all of it.
    click("mouse_left", 10, 10);
    move_mouse(paint::MIDDLE.x + 40, paint::MIDDLE.y);
    press("mouse_left");
    step();
    move_mouse(paint::MIDDLE.x + 35, paint::MIDDLE.y - 20);
    step();
    release("mouse_left");
    click("mouse_right", paint::MIDDLE.x, paint::MIDDLE.y);
    assert_eq(ink_at(paint::MIDDLE + vec2(0, 30)), paint::INKS[0]);
    assert_eq(ink_at(paint::MIDDLE + vec2(0, 50)), ());
    tap("space");
    step();
    assert_eq(ink_at(paint::MIDDLE + vec2(0, 30)), ());
}
