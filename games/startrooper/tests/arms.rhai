// What helps and harms a trooper: weapons, bombs, shields, lives and the chain.
fn start_quiet_round() {
    change_scene("play");
    step();
    find("stage").cancel("run_stage");
    find("trooper")
}

fn sitting(kind, x, y) {
    create(kind, x, y, #{ speed: 0, gun: "" })
}

fn shoot_down_a_condor() {
    sitting("condor", 100, 100);
    create("fire", 100, 100);
    step();
}

// A blow stops the game for 0.15 seconds.
fn crash(trooper) {
    sitting("condor", trooper.x, trooper.y);
    step(1 + 9);
}

fn give(trooper, gift) {
    create("pickup", trooper.x, trooper.y, #{ gift: gift });
    step();
}

fn fire() {
    for shot in find_all("fire") { shot.destroy(); }
    tap("space");
    step(2);
    find_all("fire").map(|shot| shot.prototype)
}

fn test_a_courier_drops_its_gift() {
    start_quiet_round();
    create("courier", 100, 100, #{ gift: "lance" });
    create("fire", 100, 100);
    step();
    assert_eq(find("pickup").gift, "lance");
}

fn test_each_weapon_adds_a_pair_of_shots_up_to_two_pairs() {
    let trooper = start_quiet_round();
    give(trooper, "spread");
    assert_eq(fire(), ["fire", "spark", "spark"]);
    give(trooper, "lance");
    assert_eq(fire(), ["fire", "lance", "lance", "lance", "lance"]);
    give(trooper, "seeker");
    assert_eq(fire(), ["fire", "seeker", "seeker", "seeker", "seeker"]);
}

fn test_a_lost_life_takes_a_pair_away() {
    let trooper = start_quiet_round();
    give(trooper, "spread");
    crash(trooper);
    assert_eq(fire(), ["fire"]);
}

fn test_a_lance_goes_through_a_whole_file() {
    start_quiet_round();
    for y in [100, 160, 220] { sitting("condor", 100, y); }
    create("lance", 100, 300, #{ vy: -600 });
    step(25);
    assert_eq(count("condor"), 0);
}

fn test_a_seeker_finds_a_condor_that_is_off_its_line() {
    start_quiet_round();
    let condor = sitting("condor", 500, 100);
    create("seeker", 320, 380, #{ vy: -288 });
    step(100);
    assert(!condor.alive);
}

fn test_an_armoured_condor_flashes_when_hit_and_takes_five_shots() {
    start_quiet_round();
    let condor = sitting("armoured", 100, 100);
    for shot in 1..=5 {
        create("fire", 100, 100);
        step();
        if shot == 1 { assert_eq(pixel(100, 90), "#ffffff"); }
        assert_eq(condor.alive, shot < 5);
    }
    assert_eq(game.score, 500);
}

fn test_a_bomb_clears_the_field_to_its_corners_and_there_are_two() {
    let trooper = start_quiet_round();
    for bomb in 1..=3 {
        sitting("armoured", 30, 60);
        create("egg", 620, 60);
        tap("b");
        step(80);
        assert_eq(count("danger"), if bomb <= 2 { 0 } else { 2 });
    }
    assert_eq([trooper.bombs, trooper.lives], [0, 3]);
}

fn test_every_five_kills_in_a_chain_raise_the_multiplier() {
    start_quiet_round();
    for kill in 0..11 { shoot_down_a_condor(); }
    assert_eq(game.score, 5 * 100 + 5 * 200 + 300);
}

fn test_a_chain_lapses_after_two_seconds_or_a_lost_life() {
    let trooper = start_quiet_round();
    for kill in 0..5 { shoot_down_a_condor(); }
    step(121);
    for kill in 0..5 { shoot_down_a_condor(); }
    assert_eq(game.score, 1000);
    crash(trooper);
    shoot_down_a_condor();
    assert_eq(game.score, 1000 - 50 + 100);
}

fn test_a_hit_that_does_not_kill_keeps_a_chain_going() {
    start_quiet_round();
    for kill in 0..5 { shoot_down_a_condor(); }
    step(100);
    sitting("armoured", 400, 100);
    create("fire", 400, 100);
    step(100);
    shoot_down_a_condor();
    assert_eq(game.score, 500 + 200);
}

fn test_a_condor_cannot_be_shot_before_it_comes_out_from_under_the_status_bar() {
    start_quiet_round();
    let condor = sitting("condor", 100, 39);
    create("fire", 100, 39);
    step(2);
    assert(condor.alive);
    condor.y = 40;
    step();
    assert(!condor.alive);
}

fn test_an_egg_costs_a_life_and_stops_the_game_for_a_moment() {
    let trooper = start_quiet_round();
    create("egg", trooper.x, trooper.y);
    step();
    assert_eq([count("egg"), trooper.lives], [0, 2]);
    let stopped_at = time();
    step(9);
    assert_eq(time(), stopped_at);
    step();
    assert(time() > stopped_at);
}

fn test_a_blow_leaves_the_trooper_safe_for_two_seconds() {
    let trooper = start_quiet_round();
    crash(trooper);
    step(115);
    crash(trooper);
    assert_eq(trooper.lives, 2);
    crash(trooper);
    assert_eq(trooper.lives, 1);
}

fn test_a_shield_is_lost_in_place_of_a_life() {
    let trooper = start_quiet_round();
    give(trooper, "shield");
    assert_eq(count("shield"), 1);
    crash(trooper);
    assert_eq([count("shield"), trooper.lives], [0, 3]);
}

fn test_hearts_add_lives_up_to_five() {
    let trooper = start_quiet_round();
    for expected in [4, 5, 5] {
        give(trooper, "life");
        assert_eq(trooper.lives, expected);
    }
}
