// The rules, one at a time. A tile is 16 pixels, and the hopper is 10 wide and 14 high.
const HARM_STEPS = 15; // a freeze of 0.2 seconds, and the way home

fn enter(scene) {
    change_scene(scene);
    step(10);
    find("hopper")
}

fn put(hopper, x, y) {
    hopper.halt();
    hopper.x = x;
    hopper.y = y;
}

fn test_it_stands_on_solid_tiles_and_slides_along_them() {
    let hopper = enter("play");
    press("right");
    step(30);
    assert_eq([hopper.on_floor, hopper.bounds().bottom, hopper.vx, hopper.animation], [true, 192, 100, "run"]);
}

fn test_a_plank_lets_it_through_from_below_and_holds_it_from_above() {
    let hopper = enter("play");
    put(hopper, 200, 185);
    step();
    press("space");
    step(60);
    assert_eq([hopper.on_floor, hopper.bounds().bottom], [true, 160]);
}

fn test_the_camera_follows_within_the_level() {
    let hopper = enter("play");
    assert_eq(camera.x, 0);
    put(hopper, 400, 100);
    step(120);
    assert_near(camera.x, 240, 1);
}

fn test_a_stomp_squashes_a_beetle_and_a_bump_sends_the_hopper_home() {
    let hopper = enter("play");
    let beetles = find_all("beetle");
    put(hopper, beetles[0].x, beetles[0].y - 20);
    step(15);
    assert(!beetles[0].alive && hopper.vy < 0);
    put(hopper, beetles[1].x + 8, beetles[1].y - 2);
    step(HARM_STEPS);
    assert_eq([beetles[1].alive, hopper.x, game.tumbles], [true, hopper.home.x, 1]);
}

fn test_water_sends_it_back_to_the_last_sign() {
    let hopper = enter("lake");
    let sign = find("sign");
    put(hopper, sign.x, sign.y);
    step();
    put(hopper, 200, 190);
    step(30);
    assert_eq([hopper.x, game.tumbles], [sign.x, 1]);
    assert("splash" in sounds_played());
}

fn test_a_lift_carries_it() {
    let hopper = enter("lake");
    let lift = find("lift");
    put(hopper, lift.x + 3, lift.y - 12);
    let from = lift.x;
    step(90);
    assert(lift.x > from + 30);
    assert_near(hopper.x, lift.x + 3, 0.001);
}

fn test_a_spring_throws_it_higher_than_a_jump() {
    let hopper = enter("play");
    let spring = find("spring");
    put(hopper, spring.x, spring.y - 12);
    step(36);
    assert(hopper.y < spring.y - 100);
}

fn test_a_spring_reaches_the_planks_over_it() {
    for scene in ["play", "lake"] {
        let hopper = enter(scene);
        let spring = find("spring");
        put(hopper, spring.x, spring.y - 12);
        step(60);
        assert_eq([hopper.on_floor, hopper.bounds().bottom], [true, 64]);
    }
}

fn test_lava_and_spikes_and_the_abyss_send_it_home() {
    for place in [["cavern", 232, 200], ["cavern", 1088, 178], ["peak", 850, 274], ["peak", 1160, 390]] {
        let hopper = enter(place[0]);
        let tumbles = game.tumbles;
        put(hopper, place[1], place[2]);
        step(20 + HARM_STEPS);
        assert_eq([hopper.x, game.tumbles], [hopper.home.x, tumbles + 1]);
    }
}

// The meadow's first slope rises one in two from (272, 192), under the hopper's leading corner.
fn test_it_runs_up_a_slope_at_full_speed_and_stands_still_on_it() {
    let hopper = enter("play");
    put(hopper, 260, 185);
    press("right");
    step(30);
    assert_eq([hopper.on_floor, hopper.vx], [true, 100]);
    release("right");
    step(10);
    let x = hopper.x;
    step(20);
    assert_eq(hopper.x, x);
    assert_near(hopper.bounds().bottom, 192 - (x + 5 - 272) / 2, 0.01);
}

// The hill's top, at y = 160, is at the end of a steep slope from (1296, 192).
fn test_it_keeps_its_feet_down_a_steep_slope() {
    let hopper = enter("play");
    put(hopper, 1335, 153);
    step(2);
    press("left");
    for count in 0..36 {
        step();
        assert(hopper.on_floor);
    }
    assert_eq(hopper.bounds().bottom, 192);
}

fn test_each_kind_of_sinking_lift_sinks_under_it_and_rises_again() {
    for kind in [["lake", "raft", 16], ["cavern", "slab", 24], ["peak", "cloud", 30]] {
        let hopper = enter(kind[0]);
        let lift = find(kind[1]);
        let top = lift.y;
        put(hopper, lift.x, lift.bounds().top - 7);
        step(31);
        assert_near(lift.y, top + kind[2] / 2, 0.6);
        assert(hopper.on_floor);
        put(hopper, hopper.home.x, hopper.home.y);
        step(10);
        assert(lift.y > top);
        step(30);
        assert_eq(lift.y, top);
    }
}

fn test_a_slab_takes_a_dawdler_into_the_lava() {
    let hopper = enter("cavern");
    let slab = find("slab");
    put(hopper, slab.x, slab.bounds().top - 7);
    // 32 pixels at 24 a second is 80 steps.
    step(75);
    assert_eq(game.tumbles, 0);
    step(10);
    assert_eq(game.tumbles, 1);
}

fn test_a_crate_is_pushed_either_way_and_stops_when_it_is_let_go() {
    for push in [["right", 1], ["left", -1]] {
        let hopper = enter("cavern");
        let crate = find("crate");
        let from = crate.x;
        put(hopper, from - 14 * push[1], 185);
        press(push[0]);
        step(40);
        release(push[0]);
        step(15);
        assert_near((crate.x - from) * push[1], 30, 5);
        assert_eq([crate.vx, crate.bounds().bottom], [0, 192]);
    }
}

fn test_a_crate_can_be_stood_on() {
    let hopper = enter("cavern");
    let crate = find("crate");
    let from = crate.x;
    put(hopper, from + 6, 160);
    step(30);
    assert_eq([hopper.on_floor, hopper.bounds().bottom, crate.x], [true, 176, from]);
}

// A jump rises 270 * 270 / (2 * 800), under 46 pixels, and each of these walls is 48 high.
fn test_three_walls_cannot_be_climbed_without_their_crates() {
    for wall in [["cavern", 464, 192], ["cavern", 1520, 192], ["peak", 1360, 224]] {
        let hopper = enter(wall[0]);
        broadcast("squash");
        put(hopper, wall[1] - 30, wall[2] - 7);
        step(5);
        press("right");
        press("space");
        step(45);
        assert_eq([hopper.bounds().right, hopper.bounds().bottom], [wall[1], wall[2]]);
        release("right");
        release("space");
    }
}

fn test_a_crate_that_is_pushed_into_lava_or_the_abyss_comes_back() {
    for brink in [["cavern", 256], ["peak", 1184]] {
        enter(brink[0]);
        let crate = find("crate");
        let from = vec2(crate.x, crate.y);
        crate.x = brink[1] - 9;
        step(60);
        assert_eq(vec2(crate.x, crate.y), from);
    }
}

fn test_a_crate_that_is_left_at_a_sign_does_not_trap_the_hopper() {
    let hopper = enter("cavern");
    let sign = find("sign");
    let crate = find("crate");
    put(hopper, sign.x, 150);
    step();
    crate.x = sign.x;
    put(hopper, 232, 200);
    step(60);
    assert_eq([game.tumbles, hopper.on_floor, hopper.overlaps(crate)], [1, true, false]);
}

fn test_a_falling_crate_flattens_even_a_hedgehog() {
    enter("cavern");
    let hedgehog = find("hedgehog");
    let crate = find("crate");
    crate.x = hedgehog.x - 4;
    crate.y = hedgehog.y - 40;
    step(25);
    assert(!hedgehog.alive);
}

fn test_a_bat_sleeps_until_the_hopper_is_near_then_strikes_and_flies_home() {
    let hopper = enter("cavern");
    let bat = find("bat");
    let roost = vec2(bat.x, bat.y);
    put(hopper, bat.x - 70, 137);
    step(30);
    assert_eq([bat.animation, vec2(bat.x, bat.y)], ["default", roost]);
    put(hopper, bat.x - 60, 137);
    // A warning of 0.35 seconds, a swoop of 0.8 and a climb of 1.1.
    step(20);
    assert_eq([bat.animation, game.tumbles], ["wake", 0]);
    step(50);
    assert_eq(game.tumbles, 1);
    step(66 + HARM_STEPS);
    assert_eq([bat.animation, vec2(bat.x, bat.y)], ["default", roost]);
}

fn test_a_bat_can_be_dodged_and_stomped() {
    let hopper = enter("cavern");
    let bat = find("bat");
    put(hopper, bat.x - 40, 137);
    step(30);
    press("left");
    step(38);
    release("left");
    assert_eq(game.tumbles, 0);
    put(hopper, bat.x, bat.y - 16);
    step(12);
    assert_eq([bat.alive, game.tumbles], [false, 0]);
}

fn test_a_hedgehog_cannot_be_stomped_while_its_spines_are_out() {
    let hopper = enter("peak");
    let hedgehog = find("hedgehog");
    put(hopper, hedgehog.x, hedgehog.y - 20);
    step(15);
    assert_eq([hedgehog.alive, game.tumbles], [true, 1]);
}

fn test_a_hedgehog_rolls_at_what_it_sees_ahead_and_can_be_stomped_once_dizzy() {
    let hopper = enter("peak");
    let hedgehog = find("hedgehog");
    put(hopper, hedgehog.x + 40, hedgehog.y - 2);
    step(5);
    assert_eq(hedgehog.animation, "default");
    put(hopper, hedgehog.x - 60, hedgehog.y - 2);
    // A warning of 0.4 seconds, and a roll of 1.
    step(20);
    assert_eq([hedgehog.animation, hedgehog.vx], ["bristle", 0]);
    step(10);
    assert_eq([hedgehog.animation, hedgehog.vx], ["roll", -110]);
    put(hopper, hopper.home.x, hopper.home.y);
    step(60);
    assert_eq(hedgehog.animation, "dizzy");
    put(hopper, hedgehog.x, hedgehog.y - 20);
    step(20);
    assert_eq([hedgehog.alive, game.tumbles], [false, 0]);
}

fn test_a_best_time_to_the_lake_gives_way_only_to_a_better_one() {
    for trial in [[1500, 2000, 1500], [2500, 2000, 2001]] {
        save("best", trial[0]);
        let hopper = enter("lake");
        let flag = find("flag");
        game.steps = trial[1];
        put(hopper, flag.x, flag.y - 50);
        step();
        assert_eq(load("best", 0), trial[2]);
    }
}
