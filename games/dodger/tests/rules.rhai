import "hint" as hint;
import "look" as look;

const BLUE = "#6495ed";
const RED = "#ff0000";

fn start_round() {
    change_scene("play");
    step();
}

// With no rain, a test meets only the blocks that it makes.
fn dry_day() {
    start_round();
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
    start_round();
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
    assert_eq(sounds_played().filter(|sound| sound != "thud"), ["hit.wav"]);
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

fn test_the_title_waits_and_shows_the_switch_and_a_touch_starts_the_round() {
    tap("p");
    step(60);
    assert_eq([scene_name(), count("block"), game.untouched], ["title", 0, 0]);
    tap("mouse_left");
    step(10);
    assert_eq([scene_name(), find("person").collider], ["play", "pixels"]);
}

fn test_a_saved_best_time_stands_until_it_is_beaten() {
    save("best", 20);
    dry_day();
    step(20);
    assert_eq([game.best, sounds_played()], [20, []]);
    step();
    assert_eq([load("best", 0), sounds_played()], [21, ["best.wav"]]);
}

// Drops a block right past the person, with so many pixels between their boxes, and gives what it scored.
fn drop_past(gap) {
    let before = game.score;
    create("block", 440 + gap, 370);
    step(11);
    game.score - before
}

fn test_a_miss_scores_by_how_near_it_is() {
    dry_day();
    for case in [[25, 0], [24, 10], [9, 10], [8, 20], [0, 20], [-1, 0]] {
        game.chain = 0;
        game.score = 0;
        assert_eq([case[0], drop_past(case[0])], case);
    }
}

fn test_by_pixels_a_corner_that_passes_through_the_box_is_a_graze() {
    dry_day();
    tap("p");
    assert_eq(drop_past(-2), 50);
}

fn test_a_chain_multiplies_up_to_eight_times_and_lapses_after_four_seconds() {
    dry_day();
    for times in [1, 2, 3, 4, 5, 6, 7, 8, 8] { assert_eq(drop_past(20), 10 * times); }
    step(119);
    assert_eq(game.chain, 8);
    step();
    assert_eq(drop_past(20), 10);
}

fn test_a_touch_loses_the_score_and_the_best_score_is_kept() {
    dry_day();
    drop_past(20);
    drop_past(20);
    create("block", 350, 370); // it would be near, but passes during the touch
    drop_past(-40);
    assert_eq([game.score, game.chain, load("best score", 0)], [0, 0, 30]);
}

fn test_the_pose_on_the_cards_is_a_hit_by_boxes_and_a_miss_by_pixels() {
    let person = dry_day();
    let offset = vec2(hint::BLOCK[0] - hint::PERSON[0], hint::BLOCK[1] - hint::PERSON[1]);
    create("block", person.x + offset.x, person.y + offset.y, #{ vy: 0 });
    step();
    assert_eq(pixel(0, 0), RED);
    tap("p");
    step();
    assert_eq(pixel(0, 0), BLUE);
}

fn test_the_card_and_the_frames_show_which_way_is_on() {
    dry_day();
    // The corners of the two cards' edges, and of the person's box.
    let look_at = || [pixel(546, 42) == look::WHITE, pixel(650, 42) == look::WHITE, pixel(380, 400) == look::GOLD];
    assert_eq(look_at.call(), [true, false, true]);
    tap("p");
    step();
    assert_eq(look_at.call(), [false, true, false]);
}

fn test_escape_leaves() {
    tap("escape");
    step();
    assert(has_quit());
}
