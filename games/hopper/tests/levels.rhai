// Plays the whole game by the keys alone. Nothing here moves an entity or sets a field.
const TILE = 16;
const PATIENCE = 7200; // steps, for the whole game

// Holds the key that leads to `x`, and lets go in time to stop there.
fn steer(hopper, x) {
    let way = x - hopper.x - hopper.vx * abs(hopper.vx) / 1800;
    if way > 2 { press("right"); } else { release("right"); }
    if way < -2 { press("left"); } else { release("left"); }
}

fn play_on(hopper) {
    assert(step_number() < PATIENCE && game.tumbles == 0, `failed in ${scene_name()} at ${hopper.x}, ${hopper.y}`);
    step();
}

// Runs to the middle of a column, and jumps any foe that is on the ground ahead with no crate between.
fn run(column) {
    let hopper = find("hopper");
    let x = (column + 0.5) * TILE;
    while hopper.active && (abs(x - hopper.x) > 4 || !hopper.on_floor) {
        steer(hopper, x);
        let is_shielded = raycast(hopper.x, hopper.y, 16, 0, "crate") != ();
        let is_threatened = !is_shielded && raycast(hopper.x, hopper.y + 3, 32, 0, "foe") != ();
        if hopper.on_floor && is_threatened && !pressed("space") { press("space"); }
        if hopper.vy > 0 { release("space"); }
        play_on(hopper);
    }
}

fn jump(column) {
    release("space");
    step();
    press("space");
    step();
    run(column);
    release("space");
}

// Runs to the first column of each pair, and jumps to the second.
fn leap(pairs) {
    for pair in pairs {
        run(pair[0]);
        jump(pair[1]);
    }
}

// Boards the lift ahead when it is near, and rides it until it is past a column.
fn ride(column) {
    let hopper = find("hopper");
    let lift = nearest("lift", hopper.x, hopper.y);
    release("right");
    while lift.x - hopper.x < 60 { play_on(hopper); }
    while lift.x - hopper.x > 48 { play_on(hopper); }
    run(lift.x / TILE - 0.5);
    release("right");
    while hopper.x < column * TILE { play_on(hopper); }
}

fn play_the_meadow() {
    leap([[38, 42], [67, 70]]);
    run(95);
}

fn play_the_lake() {
    leap([[10, 14], [22, 26]]);
    run(30);
    ride(35.5);
    jump(39);
    run(65);
    ride(74.5);
    jump(78);
    leap([[93, 96.5], [97, 101], [101.5, 105]]);
    run(114);
}

fn play_the_cavern() {
    leap([[12, 16], [27, 28], [28, 30], [42, 45.5], [46, 49.5], [50, 53.5], [54, 57], [66, 69], [75, 79], [80, 82.5]]);
    // Over the end of the shelf with the crate, and round behind it.
    run(88);
    run(86);
    leap([[93, 94], [94, 96], [99, 102.5], [103.3, 107.5], [108.3, 112]]);
    run(120);
}

fn play_the_peak() {
    leap([[31, 34.5], [35.3, 39], [39.8, 43], [51, 54], [70, 74], [83, 84], [84, 86]]);
    leap([[104, 107.5], [108, 111.5], [112, 115.5], [116, 119]]);
    run(127);
}

// Two seconds of dancing, and 0.9 of the iris.
fn go_on_to(scene) {
    release("right");
    release("space");
    step(180);
    assert_eq(scene_name(), scene);
}

fn test_all_four_levels_can_be_finished_unharmed_and_the_times_are_kept() {
    tap("space");
    step(40);
    play_the_meadow();
    go_on_to("lake");
    play_the_lake();
    let to_the_lake = game.steps;
    go_on_to("cavern");
    assert_eq(music_name(), "cavern");
    play_the_cavern();
    go_on_to("peak");
    assert_eq(music_name(), "peak");
    play_the_peak();
    go_on_to("ending");
    assert_eq([load("best", 0), load("best_to_peak", 0), game.tumbles], [to_the_lake, game.steps, 0]);

    step(60);
    tap("space");
    step(40);
    assert_eq(scene_name(), "title");
}
