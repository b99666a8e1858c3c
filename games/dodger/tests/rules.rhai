const BLUE = "#6495ed";
const RED = "#ff0000";

// With no rain, a test meets only the blocks that it makes.
fn dry_day() {
    find("rain").destroy();
    find("person")
}

fn test_the_screen_is_800_by_480_at_30_steps_a_second() {
    step(30);
    assert_eq([screen_width(), screen_height(), time()], [800, 480, 1]);
}

fn test_the_person_starts_at_the_bottom_centre_of_the_safe_area() {
    assert_eq(dry_day().bounds(), #{ left: 380, top: 400, right: 420, bottom: 456 });
}

fn test_arrows_move_5_px_a_step_within_the_safe_area() {
    let person = dry_day();
    press("left");
    step(3);
    assert_eq(person.x, 385);
    step(200);
    assert_eq(person.bounds().left, 40);
    release("left");
    press("right");
    step(200);
    assert_eq(person.bounds().right, 760);
}

fn test_the_pointer_moves_it_only_while_held() {
    let person = dry_day();
    move_mouse(399, 100);
    step(2);
    press("mouse_left");
    step(2);
    assert_eq(person.x, 390);
    move_mouse(400, 100);
    step(5);
    release("mouse_left");
    step(5);
    assert_eq(person.x, 415);
}

fn test_a_block_appears_in_one_step_of_ten_and_is_whole_on_screen() {
    let seen = 0;
    for turn in 0..5000 {
        step();
        for block in find_all("block") {
            assert(block.bounds().left >= 0 && block.bounds().right <= 800 && block.bounds().bottom == 0);
            block.destroy();
            seen += 1;
        }
    }
    assert_near(seen, 500, 64); // three standard deviations
}

fn test_blocks_fall_10_px_a_step_and_go_once_below_the_screen() {
    dry_day();
    let block = create("block", 100, 0);
    step(50);
    assert_eq(block.bounds().top, 480);
    step();
    assert(!block.alive);
}

fn test_the_sky_is_red_in_exactly_the_steps_that_end_in_overlap() {
    dry_day();
    // Its bottom touches the person's top after 2 steps, and its top is past the feet after 12.
    create("block", 400, 360);
    for done in 1..=13 {
        step();
        assert_eq(pixel(0, 0), if done in 3..=11 { RED } else { BLUE });
    }
    assert_eq(sounds_played(), ["hit.wav"]);
}

fn test_boxes_that_merely_touch_do_not_count() {
    dry_day();
    create("block", 440, 410);
    step();
    assert_eq(pixel(0, 0), BLUE);
}

fn test_p_lets_the_empty_corner_of_a_block_pass() {
    dry_day();
    create("block", 430, 395, #{ vy: 0 });
    step();
    assert_eq(pixel(0, 0), RED);
    tap("p");
    step();
    assert_eq(pixel(0, 0), BLUE);
}

fn test_a_touch_ends_the_time_and_the_best_is_kept() {
    dry_day();
    step(45);
    create("block", 400, 420);
    step();
    assert_eq([game.untouched, game.best, load("best", 0)], [0, 45, 45]);
}

fn test_escape_leaves() {
    tap("escape");
    step();
    assert(has_quit());
}
