// The trooper, its shots and the condors.

// A round with no waves, so that a test meets only the condors that it makes.
fn start_quiet_round() {
    change_scene("play");
    step();
    find("stage").cancel("run_stage");
    find("trooper")
}

fn text_of(words) {
    find_all("words").find(|entity| entity.text == words)
}

fn test_the_screen_is_640_by_480_at_60_steps_a_second() {
    assert_eq([screen_width(), screen_height()], [640, 480]);
    step(60);
    assert_eq(time(), 1);
}

fn test_the_starfield_scrolls_and_wraps() {
    start_quiet_round();
    let stars = find("stars");
    let nebula = find("sky");
    stars.stars = [#{ x: 320, y: 300, pace: 1, color: "#123456" }];
    step(60);
    assert_eq([pixel(320, 300 + 80), nebula.y], ["#123456", 240 + 12]);
    step(40 * 60);
    assert_eq(pixel(320, (300 + 41 * 80) % 480), "#123456");
    assert_near(nebula.y, 240 + 12, 0.001);
}

fn test_arrows_and_gamepad_move_the_trooper_only_while_pressed() {
    let trooper = start_quiet_round();
    for way in [["left", -1, 0], ["up", 0, -1], ["right", 1, 0], ["down", 0, 1]] {
        for key in [way[0], "pad_" + way[0]] {
            let expected = [trooper.x + 50 * way[1], trooper.y + 50 * way[2]];
            press(key);
            step(10);
            release(key);
            step(10);
            assert_eq([trooper.x, trooper.y], expected);
        }
    }
}

fn test_the_trooper_stays_on_screen_and_below_the_status_bar() {
    let trooper = start_quiet_round();
    assert_eq(find("bar").height, 40 + 4); // it has a shadow
    for corner in [["left", "up", 24, 40 + 24], ["right", "down", 616, 456]] {
        press(corner[0]);
        press(corner[1]);
        step(200);
        assert_eq([trooper.x, trooper.y], [corner[2], corner[3]]);
        release(corner[0]);
        release(corner[1]);
    }
}

fn test_the_trooper_banks_into_a_turn() {
    let trooper = start_quiet_round();
    tap("left");
    step();
    assert_eq(trooper.animation, "bank_left");
    step();
    assert_eq(trooper.animation, "default");
}

fn test_the_mouse_flies_the_trooper_until_a_key_takes_over() {
    let trooper = start_quiet_round();
    step();
    move_mouse(100, 300);
    step(120);
    assert_near(trooper.x, 100, 0.01);
    assert_near(trooper.y, 300, 0.01);
    tap("right");
    step(30);
    assert_near(trooper.x, 105, 0.01);
}

fn test_holding_space_fires_one_shot() {
    start_quiet_round();
    press("space");
    step(60);
    assert_eq([count("fire"), game.shots], [1, 1]);
}

fn test_each_press_fires_sounds_and_is_counted() {
    start_quiet_round();
    let counter = text_of("Shots: 0");
    for key in ["space", "pad_a", "mouse_left"] {
        tap(key);
        step(2);
    }
    assert_eq(count("fire"), 3);
    assert_eq(counter.text, "Shots: 3");
    assert_eq(sounds_played().filter(|name| name == "shoot.wav").len(), 3);
}

fn test_a_shot_starts_35_px_above_where_the_trooper_fired_and_climbs_4_px_a_step() {
    start_quiet_round();
    press("right");
    tap("space");
    step();
    let shot = find("fire");
    assert_eq([shot.x, shot.y], [320, 385]);
    step();
    assert_eq([shot.x, shot.y], [320, 381]);
    step(10);
    assert_eq([shot.x, shot.y], [320, 341]);
}

fn test_a_shot_is_removed_when_it_passes_minus_100() {
    start_quiet_round();
    tap("space");
    step(1 + 121);
    assert_eq(find("fire").y, -99);
    step();
    assert_eq(count("fire"), 0);
}

fn test_a_condor_steers_at_the_trooper_at_its_speed() {
    let trooper = start_quiet_round();
    let condor = create("condor", trooper.x - 300, trooper.y - 400, #{ speed: 100 });
    step();
    assert_eq([condor.vx, condor.vy], [60, 80]);
    trooper.x = condor.x;
    step();
    assert_eq([condor.vx, condor.vy], [0, 100]);
}

fn test_a_condor_flaps() {
    start_quiet_round();
    let condor = create("condor", 100, 100);
    step(12);
    assert_eq(condor.frame, 2);
}

fn test_a_shot_kills_a_condor_with_an_explosion_and_scores() {
    let trooper = start_quiet_round();
    let score = text_of("Score: 0");
    create("condor", trooper.x, trooper.y - 100);
    tap("space");
    step(12);
    assert_eq([count("condor"), count("fire"), count("explosion")], [0, 0, 1]);
    assert("die.wav" in sounds_played());
    assert_eq(score.text, "Score: 100");
    step(30);
    assert_eq(count("explosion"), 0);
}

fn test_one_shot_overlaps_two_condors_one_dies() {
    start_quiet_round();
    create("condor", 90, 100);
    create("condor", 110, 100);
    create("fire", 100, 100);
    step();
    assert_eq([count("condor"), count("fire"), game.score], [1, 0, 100]);
}

fn test_boxes_that_merely_touch_count_as_a_hit() {
    start_quiet_round();
    // Half a condor's box is 24 px across, and half a shot is 4.
    let touched = create("condor", 100, 100, #{ speed: 0 });
    let missed = create("condor", 100, 200, #{ speed: 0 });
    assert_eq(create("fire", 128, 100).gap(touched), 0);
    create("fire", 128.5, 200);
    step();
    assert_eq([touched.alive, missed.alive], [false, true]);
}

fn test_a_condor_that_hits_the_trooper_dies_and_costs_score_and_a_life() {
    let trooper = start_quiet_round();
    create("condor", trooper.x, trooper.y - 60);
    step(40);
    assert_eq([count("condor"), game.score, trooper.lives], [0, -50, 2]);
}

fn test_shots_and_the_trooper_are_never_paired() {
    let trooper = start_quiet_round();
    let shot = create("fire", trooper.x, trooper.y);
    assert("fire" !in trooper.hits && "trooper" !in shot.hits);
    step(5);
    assert_eq([shot.alive, trooper.lives], [true, 3]);
}

fn test_the_score_stands_in_red_at_150_0() {
    start_quiet_round();
    let score = text_of("Score: 0");
    assert_eq([score.x, score.y, score.color], [150, 0, "red"]);
    assert([150, 152, 154].some(|x| [4, 6, 8].some(|y| pixel(x, y) == "#ff0000")), "the S is hidden");
}
