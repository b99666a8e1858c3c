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

fn has_footing(x, y, depth) {
    let is_hazard = raycast(x, y, 0, depth, "hazards") != ();
    let ground = raycast(x, y, 0, depth, "ground") ?? raycast(x, y, 0, depth, "lift");
    ground != () && (!is_hazard || ground.distance < raycast(x, y, 0, depth, "hazards").distance)
}

// Plays by the keys alone: runs right, jumps at any trouble, and waits while there is nowhere to land.
fn run_to_the_flag(hopper) {
    for turn in 0..3000 {
        if !hopper.active { return; }
        let is_blocked = raycast(hopper.x, hopper.y, 22, 0, "ground") != () || raycast(hopper.x, hopper.y + 3, 36, 0, "beetle") != ();
        let is_at_edge = !has_footing(hopper.x + 9, hopper.y, 60);
        let can_land = has_footing(hopper.x + 56, hopper.y - 30, 200) && has_footing(hopper.x + 72, hopper.y - 30, 200);
        if hopper.on_floor {
            if is_at_edge && !can_land { release("right"); } else { press("right"); }
            if !pressed("space") && (is_blocked || (is_at_edge && can_land)) { press("space"); } else { release("space"); }
        }
        step();
    }
    assert(false, `stuck at ${hopper.x}, ${hopper.y}`);
}

fn test_both_levels_can_be_played_to_their_flags_and_the_time_is_kept() {
    tap("space");
    step(2);
    for next in ["lake", "title"] {
        run_to_the_flag(find("hopper"));
        release("space");
        step(121);
        assert_eq(scene_name(), next);
    }
    assert(game.coins > 0);
    assert_eq(load("best", 0), game.steps);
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
    assert(!beetles[0].active && hopper.vy < 0);
    put(hopper, beetles[1].x + 8, beetles[1].y - 2);
    step();
    assert_eq([beetles[1].active, vec2(hopper.x, hopper.y)], [true, hopper.home]);
}

fn test_water_sends_it_back_to_the_last_sign() {
    let hopper = enter("lake");
    let sign = find("sign");
    put(hopper, sign.x, sign.y);
    step();
    put(hopper, 200, 190);
    step(30);
    assert_eq(hopper.x, sign.x);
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
