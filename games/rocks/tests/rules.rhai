// The ship starts at (160, 120), pointing up.

// Starts a round with one still rock in a corner, which holds the next wave off.
fn empty_space() {
    change_scene("play");
    step();
    for rock in find_all("rock") { rock.destroy(); }
    create("rock", 15, 225, #{ size: 0 });
    find("ship")
}

fn drop_shield(ship) {
    ship.shield_left = 0.001;
    step();
}

// A still square, 40 pixels a side before scaling.
fn square_rock(x, y, size) {
    let rock = create("rock", x, y, #{ size: size });
    rock.collider = #{ polygon: [[-20, -20], [20, -20], [20, 20], [-20, 20]] };
    rock.spin = 0;
    rock
}

fn test_space_starts_a_round_with_three_rocks_clear_of_the_ship() {
    tap("space");
    step(15);
    assert_eq([scene_name(), count("rock"), game.lives], ["play", 3, 3]);
    for rock in find_all("rock") { assert(rock.gap(find("ship")) > 50); }
}

fn test_left_turns_counter_clockwise_and_thrust_follows_the_nose() {
    let ship = empty_space();
    press("left");
    step(6);
    release("left");
    press("up");
    step(10);
    assert_eq(ship.angle, 90 + 23);
    assert_eq(vec2(ship.vx, ship.vy).angle(), 113);
}

fn test_the_ship_wraps_around() {
    let ship = empty_space();
    ship.x = 335;
    ship.vx = 120;
    step();
    assert(ship.x < 0);
}

fn test_a_shot_hits_a_rock_that_lies_wholly_between_two_of_its_steps() {
    empty_space();
    // The shot stands at y 98 and then 83, with radius 1.5; the rock spans 85.5 to 95.5.
    let rock = square_rock(160, 90.5, 0);
    tap("space");
    step(4);
    assert(!rock.alive);
    assert_eq([game.score, count("shot"), count("rock")], [100, 0, 1]);
}

fn test_a_shot_breaks_only_the_nearer_of_two_rocks() {
    empty_space();
    let far = square_rock(160, 50, 0);
    let near = square_rock(160, 62, 0);
    create("shot", 160, 100, #{ vy: -6000 });
    step();
    assert_eq([near.alive, far.alive], [false, true]);
}

fn test_a_rock_splits_to_either_side_of_the_contact_normal() {
    empty_space();
    let rock = square_rock(160, 50, 2);
    rock.angle = 45;
    // Straight up onto the lower right face, whose inward normal points up and to the left.
    create("shot", 170, 85, #{ vy: -900 });
    step();
    let halves = find_all("rock").extract(1);
    assert_eq(halves.len(), 2);
    for half in halves {
        assert_eq([half.size, half.scale_x], [1, 0.55]);
        assert_eq(vec2(half.vx, half.vy).dot(direction(135)), 12);
    }
    assert_eq(vec2(halves[0].vx - halves[1].vx, halves[0].vy - halves[1].vy), direction(225) * 44);
}

fn test_equal_rocks_swap_velocity_along_the_normal_and_keep_the_rest() {
    empty_space();
    let mover = square_rock(50, 50, 2);
    let still = square_rock(92.5, 50, 2);
    mover.vx = 30;
    mover.vy = 6;
    step(20);
    assert_eq([mover.vx, mover.vy, still.vx, still.vy], [0, 6, 30, 0]);
}

fn test_a_small_rock_rebounds_from_a_large_one() {
    empty_space();
    let small = square_rock(50, 50, 0);
    let large = square_rock(80, 50, 2);
    small.vx = 85;
    step(20);
    // The masses are as 1 to 16.
    assert_eq([small.vx, large.vx], [-75, 10]);
}

fn test_turning_a_rock_turns_its_collider() {
    let ship = empty_space();
    drop_shield(ship);
    // The nose is at y 113. The flat side reaches 107, and a corner 115.
    let rock = square_rock(160, 87, 2);
    step();
    assert(ship.alive);
    rock.angle = 45;
    step();
    assert(!ship.alive);
}

fn test_a_crash_costs_a_life_and_a_shielded_ship_follows() {
    drop_shield(empty_space());
    create("mine", 160, 120);
    step();
    assert_eq([game.lives, count("ship")], [2, 0]);
    step(9 + 90); // the freeze, and then the wait
    assert(find("ship").shield_left > 2);
}

fn test_the_shield_rams_a_rock_and_rebounds() {
    let ship = empty_space();
    let rock = square_rock(176, 120, 0);
    step();
    assert_eq([ship.alive, rock.alive, ship.vx, ship.vy], [true, false, -45, 0]);
}

fn test_four_hits_double_the_points_and_a_miss_ends_the_streak() {
    empty_space();
    for hit in 0..5 {
        square_rock(160, 75, 0);
        tap("space");
        step(6);
    }
    assert_eq(game.score, 4 * 100 + 200);
    tap("space");
    step(20);
    assert_eq(game.streak, 0);
}

fn test_a_pickup_gives_a_fan_of_three_shots() {
    empty_space();
    create("pickup", 160, 120);
    step();
    tap("space");
    step();
    assert_eq([count("pickup"), count("shot")], [0, 3]);
}

fn test_a_mine_comes_for_a_ship_that_sits_still() {
    empty_space();
    step(14 * 60 + 2);
    assert(find("mine").vx < 0);
}

fn test_clearing_the_rocks_brings_a_larger_wave() {
    empty_space();
    find("rock").destroy();
    step(122);
    assert_eq([game.wave, count("rock")], [2, 4]);
}

fn test_the_last_crash_keeps_the_best_score_and_space_starts_afresh() {
    drop_shield(empty_space());
    game.lives = 1;
    create("mine", 160, 120);
    step(120);
    assert_eq([count("ship"), load("best", 0)], [0, 200]);
    tap("space");
    step(15);
    assert_eq([count("ship"), game.lives, game.score, game.wave], [1, 3, 0, 1]);
}

fn test_a_saucer_comes_from_the_second_wave_and_aims_at_the_ship() {
    let ship = empty_space();
    find("waves").send("next_wave");
    for rock in find_all("rock").extract(1) { rock.destroy(); }
    step(11 * 60 + 1);
    let saucer = find("saucer");
    saucer.send("shoot");
    let bolt = find("bolt");
    assert_near(vec2(bolt.vx, bolt.vy).angle(), saucer.way_to(ship).angle(), 0.001);
}

fn test_a_saucer_is_worth_500_and_leaves_a_pickup() {
    empty_space();
    create("saucer", 160, 70);
    tap("space");
    step(6);
    assert_eq([game.score, count("saucer"), count("pickup")], [500, 0, 1]);
}

fn assert_only_palette_colours(rows) {
    let palette = palette_colors();
    for y in rows {
        for x in range(0, screen_width(), 3) { assert(pixel(x, y) in palette, `at ${x}, ${y}`); }
    }
}

fn test_the_title_and_a_busy_fight_show_only_the_palette() {
    step(20);
    assert_only_palette_colours([66, 122, 139]);
    empty_space();
    for (prototype, index) in ["mine", "saucer", "pickup", "bolt", "rock"] { create(prototype, 40 + 60 * index, 190); }
    for prototype in ["rock", "mine"] { create(prototype, 60, 100).send("shatter", vec2(1, 0)); }
    press("thrust");
    press("fire");
    step(12);
    assert_only_palette_colours([8, 100, 128, 190]);
}

fn test_p_pauses_and_escape_leaves() {
    empty_space();
    tap("p");
    step();
    assert(paused());
    tap("escape");
    step();
    assert(has_quit());
}
