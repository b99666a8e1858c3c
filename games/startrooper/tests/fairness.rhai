// Whole stages, played by keys alone.
import "autopilot" as autopilot;
import "field" as field;

const STEPS_A_GLANCE = 6;

fn start_round() {
    change_scene("play");
    step();
    find("trooper")
}

fn hold(less, more, way) {
    if way < 0 { press(less); } else { release(less); }
    if way > 0 { press(more); } else { release(more); }
}

// A fifth of a second of dodging, with one shot and no bomb. Gives the number of condors on screen.
fn dodge_and_shoot(trooper) {
    tap("space");
    for glance in 0..2 {
        if !trooper.alive { break; }
        let way = autopilot::best_way(trooper);
        hold("left", "right", way.x);
        hold("up", "down", way.y);
        step(STEPS_A_GLANCE);
    }
    find_all("condor").filter(|condor| field::holds(condor)).len()
}

fn test_a_player_who_only_dodges_and_shoots_finishes_stage_one_even_with_no_gifts() {
    let trooper = start_round();
    while trooper.alive && time() < 200 {
        for gift in find_all("pickup") { gift.destroy(); }
        dodge_and_shoot(trooper);
    }
    assert_eq(scene_name(), "shipyard");
}

fn test_a_player_who_stands_still_loses_before_the_boss() {
    let trooper = start_round();
    while trooper.alive && time() < 200 { step(30); }
    assert_eq([count("trooper"), count("boss"), music_name()], [0, 0, "game_over.ogg"]);
}

fn test_a_player_who_stands_still_and_fires_loses_too() {
    let trooper = start_round();
    while trooper.alive && time() < 200 {
        tap("space");
        step(2 * STEPS_A_GLANCE);
    }
    assert_eq([scene_name(), count("trooper")], ["play", 0]);
}

fn test_five_condors_are_on_screen_on_average_from_the_start_even_as_they_are_shot() {
    let trooper = start_round();
    let counts = [];
    while count("boss") == 0 {
        counts.push(dodge_and_shoot(trooper));
        // The first ten seconds, the first twenty, and so on.
        let mean = counts.reduce(|sum, seen| sum + seen, 0.0) / counts.len();
        if counts.len() % 50 == 0 { assert(mean >= 5, `${mean} by ${time()} seconds`); }
    }
    assert(counts.len() > 200);
}
