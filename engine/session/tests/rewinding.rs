//! Going back, and playing on from there.

use super::*;

#[test]
fn playing_on_from_the_past_replays_its_input_through_the_newest_code() {
    let mut trial = Trial::rewound();
    trial.save(&WALKER.replace("+= 1", "+= 2"));
    trial.tap("f6");
    trial.tap("left_alt");
    trial.wait(30);
    assert_eq!(trial.effects_but_sound(), ["notice: reloaded main.rhai", "a 20"]);
    assert_eq!(trial.x(), 10.0 + 2.0 * 30.0);
}

#[test]
fn enter_or_any_key_during_a_replay_drops_the_input_that_lay_ahead() {
    for keys in [&["enter"][..], &["f6", "b"]] {
        let mut trial = Trial::rewound();
        keys.iter().for_each(|key| trial.tap(key));
        trial.wait(30);
        assert_eq!((trial.step(), trial.effects_but_sound().len()), (40, 0), "{keys:?}");
    }
}

#[test]
fn a_tap_moves_one_step_and_a_held_key_runs_on_ever_faster() {
    let mut trial = Trial::of(WALKER);
    trial.wait(600);
    trial.tap("f7");
    assert_eq!((trial.step(), &trial.session.state), (599, &State::Paused));
    trial.press("f7");
    trial.wait(14);
    assert_eq!(trial.step(), 598);
    // From a quarter of a second to two, at 1 + t times the game's speed: 60 × 3.72 steps.
    trial.wait(106);
    assert!((598 - trial.step()).abs_diff(223) <= 2, "{}", trial.step());

    trial.send(Event::Blur);
    let stopped_at = trial.step();
    trial.wait(10);
    trial.tap("f8");
    assert_eq!(trial.step(), stopped_at + 1);
}

#[test]
fn rewinding_takes_no_save_back_and_a_restart_has_them_all_with_the_next_seed() {
    let mut trial = Trial::of(
        r#"fn init() { print(load("a", 0) + load("b", 0)); }
        fn update(dt) { if triggered("a") { save("a", 1); } if triggered("b") { save("b", 2); } }"#,
    );
    trial.wait(5);
    trial.tap("a");
    trial.wait(5);
    trial.session.run_command(Command::Seek(2));
    trial.tap("enter");
    trial.tap("b");
    trial.wait(5);
    trial.tap("f5");
    trial.wait(1);
    assert_eq!(
        trial.effects_but_sound(),
        ["0", r#"store {"a":1}"#, r#"store {"b":2}"#, "notice: restarted", "3"]
    );
    assert_eq!((trial.step(), trial.session.timeline().unwrap().beginning().seed), (1, 1));
}

/// A game whose every step takes 8 ms of a clock that only steps and the test move.
fn slow_trial() -> (Trial, Rc<Cell<f64>>) {
    struct SlowSteps(Rc<Cell<f64>>);
    impl Watchdog for SlowSteps {
        fn begin(&self) {
            self.0.set(self.0.get() + 0.008);
        }
    }
    let clock = Rc::new(Cell::new(0.0));
    let stopwatch = clock.clone();
    let config =
        Config { stopwatch: Rc::new(move || stopwatch.get()), ..Config::new(SessionKind::Development) };
    let mut trial = Trial::with(config, MANIFEST, WALKER);
    trial.settings.watchdog = Rc::new(SlowSteps(clock.clone()));
    trial.start(WALKER);
    trial.wait(659);
    (trial, clock)
}

/// Runs a shell's loop for so many seconds of the clock. Gives the steps that were shown, and the longest tick.
fn run_shell(trial: &mut Trial, clock: &Cell<f64>, seconds: f64) -> (Vec<u64>, f64) {
    let end = clock.get() + seconds;
    let mut shown = vec![trial.step()];
    let mut longest: f64 = 0.0;
    while clock.get() < end {
        let started = clock.get();
        trial.session.tick();
        longest = longest.max(clock.get() - started);
        clock.set(clock.get().max(started + 0.008));
        trial.session.pass_time(clock.get() - started);
        assert_eq!(trial.x(), trial.step() as f64);
        shown.push(trial.step());
    }
    shown.dedup();
    (shown, longest)
}

#[test]
fn holding_f7_goes_back_faster_than_play_and_never_stalls_when_a_step_takes_8_ms() {
    let (mut trial, clock) = slow_trial();
    trial.press("f7");
    let (shown, longest) = run_shell(&mut trial, &clock, 2.0);
    assert!(659 - trial.step() >= 120 && shown.len() > 20 && longest < 0.035, "{longest} {shown:?}");
    run_shell(&mut trial, &clock, 3.0);
    assert_eq!(trial.step(), 0);

    let (mut trial, _) = slow_trial();
    trial.tap("f7");
    assert_eq!(trial.step(), 658);
}

#[test]
fn a_far_seek_through_new_code_goes_a_little_each_frame_and_shows_progress() {
    let (mut trial, clock) = slow_trial();
    trial.session.run_command(Command::Seek(0));
    trial.save(&format!("{WALKER} "));
    trial.session.run_command(Command::Seek(600));
    assert!(trial.session.inspector.notice.as_ref().unwrap().ends_with("to go"));
    let (_, longest) = run_shell(&mut trial, &clock, 6.0);
    assert!(longest < 0.035 && trial.session.inspector.notice.is_none(), "{longest}");
    assert_eq!((trial.step(), &trial.session.state), (600, &State::Paused));
}
