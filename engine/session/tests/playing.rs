//! Time, input, sound and the end of a run.

use super::*;

#[test]
fn time_brings_steps_only_while_it_plays() {
    let mut trial = Trial::of(WALKER);
    trial.wait(30);
    trial.tap("f6");
    trial.wait(30);
    assert_eq!(
        (trial.step(), &trial.session.state, trial.session.seconds_to_next_tick()),
        (30, &State::Paused, None)
    );

    // The hour was spent paused, so none of it is owed.
    trial.session.pass_time(3600.0);
    trial.tap("f6");
    trial.session.tick();
    assert_eq!(trial.step(), 30);
    trial.wait(5);
    assert_eq!(trial.step(), 35);
}

#[test]
fn slow_steps_give_way_to_a_frame() {
    let now = Rc::new(Cell::new(0.0));
    let stopwatch = Rc::new(move || now.replace(now.get() + 0.012));
    let mut trial =
        Trial::with(Config { stopwatch, ..Config::new(SessionKind::Development) }, MANIFEST, WALKER);
    trial.session.pass_time(0.1);
    trial.session.tick();
    // Six are owed. The stopwatch reads 12, 24 and then 36 ms.
    assert_eq!((trial.step(), trial.session.seconds_to_next_tick()), (2, Some(0.0)));
}

#[test]
fn sound_stops_with_a_pause_and_comes_back_from_where_the_world_is() {
    let mut trial = Trial::of(WALKER);
    trial.wait(60);
    trial.effects();
    trial.session.run_command(Command::Seek(30));
    trial.wait(1);
    assert_eq!(trial.effects(), ["hush"]);
    trial.tap("f6");
    trial.wait(1);
    assert_eq!(trial.effects(), ["hush", "volumes", "music at 0.50"]);
    trial.session.run_command(Command::RestartSound);
    trial.session.tick();
    assert_eq!(trial.effects(), ["hush", "volumes", "music at 0.52"]);
}

#[test]
fn after_a_pause_the_game_learns_how_the_keys_now_stand() {
    let mut trial =
        Trial::of(r#"fn update(dt) { print(`${pressed("a")} ${pressed("b")} ${pressed("c")}`); }"#);
    trial.press("a");
    trial.wait(1);
    trial.tap("f6");
    trial.release("a");
    trial.press("b");
    trial.tap("c");
    trial.tap("f6");
    trial.wait(1);
    assert_eq!(trial.effects_but_sound(), ["true false false", "false true false"]);
}

#[test]
fn only_a_game_that_asks_waits_for_focus() {
    for (line, steps) in [("", 10), ("pause_unfocused = true", 5)] {
        let mut trial =
            Trial::with(Config::new(SessionKind::Minimal), &format!("{line}\n{MANIFEST}"), WALKER);
        trial.send(Event::Blur);
        trial.wait(5);
        trial.session.receive(UserInput::Focused);
        trial.wait(5);
        assert_eq!(trial.step(), steps);
    }
}

#[test]
fn f11_and_a_script_ask_for_fullscreen_and_the_game_hears_how_it_stands_after_a_rewind() {
    let script = r#"fn update(dt) { if triggered("f") { set_fullscreen(true); } this.x = if fullscreen() { 1 } else { 0 }; }"#;
    let mut trial = Trial::of(script);
    trial.wait(5);
    trial.tap("f");
    trial.wait(1);
    trial.send(Event::Fullscreen(true));
    trial.wait(1);
    trial.tap("f11");
    assert_eq!(trial.effects_but_sound(), ["fullscreen", "window"]);
    assert!(trial.session.replay().unwrap().to_string().contains("\n6 fullscreen on"));
    trial.session.run_command(Command::Seek(2));
    assert_eq!(trial.x(), 0.0);
    trial.session.run_command(Command::TakeOver);
    trial.wait(1);
    assert_eq!(trial.x(), 1.0);
}

#[test]
fn each_kind_of_session_keeps_its_own_keys_and_leaves_the_rest_to_the_game() {
    let script = r#"fn update(dt) { for key in ["f2", "f11", "f12"] { if triggered(key) { print(key); } } }"#;
    for (kind, expected) in [
        (SessionKind::Development, &["fullscreen", "capture Screenshot"][..]),
        (SessionKind::Exported, &["fullscreen", "capture Screenshot", "f2"]),
        (SessionKind::Minimal, &["f2", "f11", "f12"]),
    ] {
        let mut trial = Trial::with(Config::new(kind), MANIFEST, script);
        ["f2", "f11", "f12"].into_iter().for_each(|key| trial.tap(key));
        trial.wait(1);
        assert_eq!(trial.effects_but_sound(), expected);
    }
}

#[test]
fn the_pointer_reaches_the_game_in_its_own_pixels() {
    let mut trial = Trial::of("fn update(dt) { print(`${mouse_x().to_int()} ${mouse_y().to_int()}`); }");
    // 8×4 at ten times leaves a bar of 5 on each side.
    trial.session.receive(UserInput::Resized([90, 40]));
    trial.send(Event::Mouse(35, 39));
    trial.wait(1);
    assert_eq!(trial.effects_but_sound(), ["3 3"]);
}

#[test]
fn it_ends_at_its_last_step_with_a_picture_of_each() {
    let script =
        r#"fn init() { print("init"); } fn draw() { fill_rect(0, 0, 8, 4, rgb(step_number(), 0, 0)); }"#;
    for (last_step, expected) in [(0, &["init"][..]), (2, &["init", "picture #010000", "picture #020000"])] {
        let config = Config {
            last_step: Some(last_step),
            records_pictures: true,
            ..Config::new(SessionKind::Minimal)
        };
        let mut trial = Trial::with(config, MANIFEST, script);
        trial.session.pass_time(0.1);
        trial.session.tick();
        assert_eq!(trial.effects_but_sound(), expected);
        assert_eq!((trial.step(), &trial.session.state), (last_step, &State::Ended(None)));
    }
}

#[test]
fn no_order_of_keys_and_time_leaves_a_run_that_does_not_replay() {
    for seed in 0..30 {
        let mut rng = crate::math::Rng::new(seed);
        let mut trial =
            Trial::of(r#"fn update(dt) { this.x += rand(); if pressed("a") { this.y += this.x; } }"#);
        for _ in 0..150 {
            let key = *rng.pick(&["a", "b", "enter", "f1", "f3", "f6", "f6", "f7", "f8"]);
            match rng.int(0, 9) {
                0..3 => trial.press(key),
                3..6 => trial.release(key),
                6 => trial.session.run_command(Command::Evaluate("1 + 1".into())),
                _ => trial.wait(rng.int(1, 25) as u32),
            }
            trial.session.frame(&mut DrawList::default());
        }
        let timeline = trial.session.timeline().unwrap();
        let replayed = trial.session.replay().unwrap().play(&timeline.latest).unwrap();
        assert_eq!(step::dump(&replayed), step::dump(&timeline.host), "seed {seed}");
    }
}
