// The moon starts at (220, 168) and the key at (450, 168). Each is 192 pixels a side.

fn verdicts_with_key_at(x, y) {
    let key = find("key");
    key.x = x;
    key.y = y;
    step();
    find("bench").verdicts
}

fn test_boxes_and_circles_are_38_pixels_apart_at_first() {
    let verdicts = verdicts_with_key_at(450, 168);
    assert_eq([verdicts.box.gap, verdicts.circle.gap], [38, 38]);
    assert(verdicts.values().all(|verdict| !verdict.meets));
}

fn test_an_overlap_has_its_depth_and_normal() {
    let verdicts = verdicts_with_key_at(400, 168);
    for hit in [verdicts.box.hit, verdicts.circle.hit] { assert_eq([hit.depth, hit.normal_x, hit.normal_y], [12, 1, 0]); }
}

fn test_corners_meet_as_boxes_but_not_as_circles() {
    let verdicts = verdicts_with_key_at(400, 300);
    assert_eq([verdicts.box.meets, verdicts.circle.meets], [true, false]);
    step(60);
    assert_eq(game.solved, 1);
}

fn test_tiles_say_same_next_or_apart() {
    for trial in [[230, "same cell"], [300, "next cell"], [400, "apart"]] {
        assert_eq(verdicts_with_key_at(trial[0], 168).tile.remark, trial[1]);
    }
}

fn test_dragging_moves_a_shape_and_the_wheel_keys_turn_it() {
    let key = find("key");
    move_mouse(450, 168);
    press("mouse_left");
    step();
    move_mouse(420, 150);
    step();
    release("mouse_left");
    press("q");
    step(20);
    assert_eq([key.x, key.y, key.angle], [420, 150, 30]);
}

fn test_the_second_page_has_thousands_of_movers_that_stay_in_their_room() {
    tap("tab");
    step(2);
    tap("space");
    step(60);
    assert_eq([scene_name(), count("mover"), find("crowd").method], ["crowd", 2000, "grid"]);
    for mover in find_all("mover") { assert(mover.x > 0 && mover.x < 640 && mover.y > 24 && mover.y < 400); }
}
