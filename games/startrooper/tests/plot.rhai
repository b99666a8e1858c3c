// The course of a game: title, demo, stages, bosses, game over and the next round.
const STAGES = [["play", "waves.ogg", "queen"], ["shipyard", "shipyard", "roc"], ["nest", "nest", "phoenix"]];

fn start_quiet_round() {
    change_scene("play");
    step();
    find("stage").cancel("run_stage");
    find("trooper")
}

fn taps(keys) {
    for key in keys {
        tap(key);
        step(3);
    }
}

fn step_until(is_done, seconds) {
    for tenth in 0..10 * seconds {
        if is_done.call() { return; }
        step(6);
    }
    assert(false, `not done in ${seconds} seconds`);
}

fn choose_in_title(place) {
    step(3);
    for row in 0..place { taps(["down"]); }
    taps(["space"]);
}

fn start_two_players() {
    choose_in_title(1);
    step_until(|| scene_name() == "play", 2);
    find("stage").cancel("run_stage");
    step(30);
    find_all("trooper")
}

fn lose(trooper) {
    trooper.lives = 1;
    create("egg", trooper.x, trooper.y);
    step();
}

// Skips the waves, and takes the boss apart a phase at a time.
fn beat_the_boss() {
    for trooper in find_all("trooper") { trooper.safe_until = INF; }
    step(60);
    find("stage").cancel("waves");
    step(2);
    let boss = find("boss");
    let kind = boss.prototype;
    for phase in 1..=3 {
        step_until(|| !boss.is_safe && count("egg") >= 5, 8);
        assert_eq([[1, 2, 3].filter(|any| boss.is_waiting(`phase_${any}`)), music_name()], [[phase], "boss.ogg"]);
        create("fire", boss.x, boss.y, #{ damage: boss.full_hp / 3 });
        step();
        assert_eq([boss.alive, count("egg")], [phase < 3, 0]);
    }
    kind
}

fn test_the_title_leads_to_a_round_with_other_music() {
    step();
    assert_eq([scene_name(), music_name()], ["title", "title.ogg"]);
    choose_in_title(0);
    step(60);
    assert_eq([scene_name(), music_name(), game.shots, count("trooper")], ["play", "waves.ogg", 0, 1]);
}

fn test_escape_leaves() {
    taps(["escape"]);
    assert(has_quit());
}

fn test_the_back_button_leaves() {
    taps(["pad_back"]);
    assert(has_quit());
}

fn test_the_music_loops() {
    start_quiet_round();
    step(33 * 60); // the piece lasts 32 seconds
    assert_eq(music_name(), "waves.ogg");
}

fn test_the_options_are_saved() {
    choose_in_title(3);
    taps(["left"]);
    let chosen = music_volume();
    assert(chosen < 0.6);
    set_music_volume(1);
    change_scene("title");
    step(2);
    assert_eq(music_volume(), chosen);
}

fn test_left_alone_the_title_plays_a_demo_that_keeps_no_score_and_a_key_ends() {
    step_until(|| scene_name() == "demo", 14);
    step(10 * 60);
    assert(game.shots > 40 && game.score > 0 && count("trooper") == 1);
    taps(["space"]);
    step(60);
    assert_eq([scene_name(), game.best, load("best", 0)], ["title", 0, 0]);
}

fn test_the_demo_waits_while_the_pointer_moves() {
    for second in 0..14 {
        move_mouse(second, 9);
        step(60);
    }
    assert_eq(scene_name(), "title");
}

fn test_the_hints_name_the_keys_as_they_are_bound() {
    save("options", #{ keys: #{ fire: ["pad_a", "mouse_left", "z"] } });
    change_scene("title");
    step();
    assert(find_all("caption").some(|caption| "Z: FIRE" in caption.text));
}

fn test_a_best_score_with_no_table_heads_the_table_once() {
    save("best", 12300);
    for visit in 0..2 {
        change_scene("title");
        step(2);
    }
    assert_eq(find_all("caption")[0].text, "Best: 12300");
    assert_eq(load("high_scores", []), [#{ name: "???", score: 12300 }]);
}

fn test_a_lower_score_leaves_the_saved_best_alone() {
    save("best", 900);
    start_quiet_round();
    game.score = 100;
    step();
    assert_eq([game.best, load("best", 0)], [900, 900]);
}

fn test_a_second_player_has_keys_of_their_own() {
    let crew = start_two_players();
    let before = crew.map(|trooper| trooper.x);
    press("a");
    taps(["f", "q"]);
    step(30);
    assert(crew[0].x == before[0] && crew[1].x < before[1]);
    assert_eq([game.shots, crew[0].bombs, crew[1].bombs], [1, 2, 1]);
}

fn test_the_second_player_takes_the_only_pad() {
    let crew = start_two_players();
    press("pad_up");
    step(10);
    assert_eq(crew.map(|trooper| trooper.y), [420, 370]);
}

fn test_the_game_goes_on_until_both_players_have_fallen() {
    let crew = start_two_players();
    lose(crew[0]);
    step(20);
    assert_eq([count("trooper"), music_name()], [1, "waves.ogg"]);
    lose(crew[1]);
    assert_eq(music_name(), "game_over.ogg");
}

fn test_three_stages_each_have_their_own_sky_music_and_boss_and_then_come_again_faster() {
    change_scene("play");
    step();
    find("trooper").send("gain_bomb");
    let skies = [];
    let pace = 0;
    for stage in STAGES {
        step_until(|| scene_name() == stage[0], 12);
        assert(game.pace > pace && find("sky").sprite !in skies);
        pace = game.pace;
        skies.push(find("sky").sprite);
        assert_eq([music_name(), find("trooper").bombs], [stage[1], 3]);
        assert_eq(beat_the_boss(), stage[2]);
    }
    step_until(|| count("ui_box") > 0, 12);
    taps(["space"]);
    step_until(|| scene_name() == "play", 3);
    assert(game.pace > pace && game.score > 35000);
}

fn test_the_waves_of_every_stage_arrive_unseen_from_above_and_end_in_the_boss() {
    for stage in STAGES {
        change_scene(stage[0]);
        step();
        let arrivals = 0;
        while count("boss") == 0 && arrivals < 1000 {
            step();
            for condor in find_all("condor") {
                assert(condor.y + condor.height / 2 <= 40, "it came out of thin air");
                arrivals += 1;
                condor.destroy();
            }
        }
        assert(arrivals in 100..1000);
    }
}

fn test_p_pauses_and_resumes() {
    start_quiet_round();
    let shot = create("fire", 100, 300, #{ vy: -240 });
    press("p");
    step(2);
    let held_at = shot.y;
    step(60);
    assert_eq(shot.y, held_at);
    release("p");
    step();
    taps(["p"]);
    step(2);
    assert(shot.y < held_at);
}

fn test_the_last_life_ends_the_game_and_its_music_plays_once() {
    change_scene("play");
    step();
    lose(find("trooper"));
    assert_eq([count("trooper"), music_name()], [0, "game_over.ogg"]);
    step(6 * 60); // the piece lasts 5.6 seconds
    assert_eq([music_playing(), count("condor")], [false, 0]);
}

fn test_the_peak_score_is_entered_with_initials_and_a_new_round_keeps_only_the_best() {
    let trooper = start_quiet_round();
    game.score = 700;
    step();
    game.score = 650;
    lose(trooper);
    // Neither firing on nor pausing answers anything.
    for third in 0..12 {
        taps(["space", "p"]);
        step(14);
    }
    assert_eq([count("ui_box"), load("high_scores", [])], [0, []]);
    step_until(|| count("ui_box") > 0, 3);
    taps(["a", "c", "e", "enter"]);
    assert_eq(load("high_scores", []), [#{ name: "ACE", score: 700 }]);
    taps(["enter", "enter"]);
    step(60);
    assert_eq([find("trooper")?.lives, game.score, game.shots], [3, 0, 0]);
    assert_eq([game.best, load("best", 0), music_name()], [700, 700, "waves.ogg"]);
}
