// The course of a game: title, waves, pick-ups, boss, game over and the next round.
fn start_round() {
    change_scene("play");
    step();
    find("trooper")
}

// A round with no waves, so that a test meets only the condors that it makes.
fn start_quiet_round() {
    let trooper = start_round();
    find("round").cancel("go_on");
    trooper
}

fn crash(trooper) {
    create("condor", trooper.x, trooper.y);
    step();
}

fn shoot_down(foe) {
    foe.hp = 1;
    create("fire", foe.x, foe.y);
    step();
}

fn give(trooper, gift) {
    create("pickup", trooper.x, trooper.y, #{ gift: gift });
    step();
}

fn start_wave(number) {
    find("round").cancel("go_on");
    game.wave = number - 1;
    find("round").send("next_wave");
}

// Notes each condor that arrives in so many steps, and takes it away before it can do harm.
fn arrivals(steps) {
    let seen = [];
    for n in 0..steps {
        step();
        for condor in find_all("condor") {
            seen.push(#{ kind: condor.prototype, speed: condor.speed, bottom: condor.bounds().bottom });
            condor.destroy();
        }
    }
    seen
}

fn test_the_title_leads_to_a_round_with_other_music() {
    step();
    assert_eq([scene_name(), music_name()], ["title", "title.ogg"]);
    tap("space");
    step(2);
    assert_eq([scene_name(), music_name(), game.shots], ["play", "waves.ogg", 0]);
}

fn test_escape_leaves() {
    tap("escape");
    step();
    assert(has_quit());
}

fn test_the_back_button_leaves() {
    tap("pad_back");
    step();
    assert(has_quit());
}

fn test_the_music_loops() {
    start_quiet_round();
    step(33 * 60); // the piece lasts 32 seconds
    assert_eq(music_name(), "waves.ogg");
}

fn test_condors_keep_arriving_from_above_the_screen_wave_after_wave() {
    start_round();
    let seen = arrivals(20 * 60);
    assert_eq(game.wave, 2);
    assert(seen.len() > 10, "the first wave has 10");
    assert(seen.all(|condor| condor.bottom < 0));
}

fn test_later_waves_are_faster_thicker_and_of_three_kinds() {
    start_round();
    let early = arrivals(600);
    start_wave(9);
    let late = arrivals(900);
    assert(late.len() / 900.0 > 1.5 * early.len() / 600.0);
    assert(late.filter(|condor| condor.kind == "condor")[0].speed > early[0].speed);
    assert(early.all(|condor| condor.kind == "condor"));
    assert(late.some(|condor| condor.kind == "swift_condor"));
    assert(late.some(|condor| condor.kind == "armoured_condor"));
}

fn test_an_armoured_condor_takes_three_shots() {
    start_quiet_round();
    let condor = create("armoured_condor", 100, 100);
    for shot in 1..=3 {
        create("fire", 100, 100);
        step();
        assert_eq(condor.alive, shot < 3);
    }
    assert_eq(game.score, 300);
}

fn test_the_fourth_wave_is_a_boss_with_her_own_music_until_she_falls() {
    start_round();
    start_wave(4);
    step(155);
    assert_eq([count("boss"), count("egg"), music_name()], [1, 3, "boss.ogg"]);
    shoot_down(find("boss"));
    assert_eq([count("boss"), count("egg"), music_name(), game.score], [0, 0, "waves.ogg", 5000]);
    assert_eq(find("pickup").gift, "life");
    arrivals(185);
    assert_eq(game.wave, 5);
}

fn test_an_egg_costs_a_life() {
    let trooper = start_quiet_round();
    create("egg", trooper.x, trooper.y);
    step();
    assert_eq([count("egg"), game.lives], [0, 2]);
}

fn test_a_blow_leaves_the_trooper_safe_for_two_seconds() {
    let trooper = start_quiet_round();
    crash(trooper);
    step(115);
    crash(trooper);
    assert_eq(game.lives, 2);
    step(5);
    crash(trooper);
    assert_eq(game.lives, 1);
}

fn test_the_ninth_kill_drops_a_pickup() {
    start_quiet_round();
    for kill in 1..=9 {
        assert_eq(count("pickup"), 0);
        shoot_down(create("condor", 100, 100));
    }
    assert_eq(count("pickup"), 1);
}

fn test_the_spread_fires_three_shots_for_ten_seconds() {
    give(start_quiet_round(), "spread");
    tap("space");
    step(601);
    assert_eq(game.shots, 3);
    tap("space");
    step();
    assert_eq(game.shots, 4);
}

fn test_a_shield_is_lost_in_place_of_a_life() {
    let trooper = start_quiet_round();
    give(trooper, "shield");
    assert_eq(count("shield"), 1);
    crash(trooper);
    assert_eq([count("shield"), game.lives], [0, 3]);
}

fn test_hearts_add_lives_up_to_five() {
    let trooper = start_quiet_round();
    for expected in [4, 5, 5] {
        give(trooper, "life");
        assert_eq(game.lives, expected);
    }
}

fn test_p_pauses_and_resumes() {
    start_quiet_round();
    let shot = create("fire", 100, 300, #{ vy: -240 });
    tap("p");
    step(2);
    let held_at = shot.y;
    step(30);
    assert_eq(shot.y, held_at);
    tap("p");
    step(2);
    assert(shot.y < held_at);
}

fn test_the_last_life_ends_the_game_and_its_music_plays_once() {
    let trooper = start_round();
    game.lives = 1;
    crash(trooper);
    assert_eq([count("trooper"), music_name()], [0, "game_over.ogg"]);
    assert_eq(arrivals(6 * 60), []); // the piece lasts 5.6 seconds
    assert(!music_playing());
}

fn test_a_new_round_waits_a_moment_and_keeps_only_the_best_score() {
    let trooper = start_quiet_round();
    shoot_down(create("condor", 100, 100));
    game.lives = 1;
    crash(trooper);
    tap("space");
    step(100);
    assert_eq(count("trooper"), 0);
    tap("space");
    step(2);
    assert_eq([count("trooper"), game.score, game.shots, game.lives, game.wave], [1, 0, 0, 3, 1]);
    assert_eq([game.best, load("best", 0), music_name()], [100, 100, "waves.ogg"]);
}

fn test_a_lower_score_leaves_the_saved_best_alone() {
    save("best", 900);
    start_quiet_round();
    shoot_down(create("condor", 100, 100));
    assert_eq([game.best, load("best", 0)], [900, 900]);
}
