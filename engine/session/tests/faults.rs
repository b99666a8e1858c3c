//! Steps that fail, files that do not load, and their fixes.

use super::*;

#[test]
fn a_failed_step_is_undone_and_sends_only_its_prints_and_a_fix_meets_the_same_press() {
    let mut trial = Trial::of(FAULTY);
    trial.wait(10);
    trial.effects();
    trial.tap("a");
    trial.wait(10);
    assert_eq!((trial.step(), trial.x()), (10, 10.0));
    assert_eq!(trial.effects(), ["doomed", "failed", "hush"]);
    assert!(trial.session.fault().unwrap().message.contains("`missing`"));
    assert_eq!(trial.session.replay().unwrap().length(), 11);

    trial.save(WALKER);
    trial.wait(1);
    assert_eq!(trial.effects_but_sound(), ["notice: reloaded main.rhai", "a 10"]);
}

#[test]
fn moving_through_time_into_a_failed_step_does_not_repeat_its_prints() {
    let mut trial = Trial::of(FAULTY);
    trial.wait(10);
    trial.tap("a");
    trial.wait(1);
    assert_eq!(trial.effects_but_sound(), ["doomed", "failed"]);
    for _ in 0..2 {
        trial.session.run_command(Command::Seek(5));
        trial.session.run_command(Command::Seek(11));
        assert_eq!(trial.effects_but_sound(), ["failed"]);
    }
}

#[test]
fn a_fault_in_drawing_sends_the_prints_of_its_whole_step_and_does_not_quit() {
    let mut trial = Trial::of("fn update(dt) { print(1); quit(); } fn draw() { print(2); throw 3; }");
    trial.wait(3);
    assert_eq!(trial.effects_but_sound(), ["1", "2", "failed"]);
    assert!(!trial.session.has_ended());
}

#[test]
fn a_reload_that_fails_has_its_prints_in_its_fault() {
    let mut trial = Trial::of(WALKER);
    trial.save("fn on_reload() { print(1); throw 2; }");
    let effects = trial.session.take_effects();
    assert!(matches!(&effects[..], [Effect::Report(fault)] if fault.printed == ["1"]));
}

#[test]
fn a_fix_to_a_step_that_failed_while_paused_leaves_it_paused() {
    let mut trial = Trial::of(FAULTY);
    trial.tap("f6");
    trial.press("a");
    trial.tap("f8");
    assert!(matches!(trial.session.state, State::Failed { was_paused: true, .. }));
    trial.save(WALKER);
    trial.wait(5);
    assert_eq!((trial.step(), &trial.session.state), (0, &State::Paused));
}

#[test]
fn after_a_fault_f6_meets_it_again_and_enter_drops_the_press_that_led_to_it() {
    let mut trial = Trial::of(FAULTY);
    trial.tap("a");
    trial.wait(1);
    trial.tap("f6");
    trial.wait(1);
    assert_eq!(trial.effects_but_sound(), ["doomed", "failed", "doomed", "failed"]);
    trial.tap("enter");
    trial.wait(3);
    assert_eq!((trial.step(), trial.session.fault()), (3, None));
}

#[test]
fn closing_on_a_fault_keeps_it_and_an_ended_session_stays_ended() {
    let mut trial = Trial::of(FAULTY);
    trial.tap("a");
    trial.wait(1);
    trial.tap("escape");
    for command in [Command::Resume, Command::Restart, Command::Step(Vec::new())] {
        trial.session.run_command(command);
    }
    assert!(matches!(trial.session.state, State::Ended(Some(_))));
}

#[test]
fn a_step_that_the_user_interrupted_is_no_fault() {
    struct Saved(Cell<bool>);
    impl Watchdog for Saved {
        fn is_interrupting(&self) -> bool {
            self.0.get()
        }
        fn check(&self) -> Result<()> {
            if self.0.get() { fail!("interrupted") } else { Ok(()) }
        }
    }
    let saved = Rc::new(Saved(Cell::new(false)));
    let settings = Settings { watchdog: saved.clone(), ..Settings::default() };
    let session = Session::new(Config::new(SessionKind::Development));
    let mut trial = Trial { session, manifest: MANIFEST.into(), settings };
    trial.start("fn update(dt) { loop {} }");
    saved.0.set(true);
    trial.wait(1);
    assert_eq!(
        (trial.step(), trial.effects_but_sound().len(), &trial.session.state),
        (0, 0, &State::Playing)
    );
}

#[test]
fn files_that_do_not_load_are_reported_once_while_the_last_good_version_runs() {
    let mut trial = Trial::of(WALKER);
    trial.save("fn update(dt) {");
    trial.save("fn update(dt) {");
    trial.wait(4);
    assert!(matches!(&trial.effects_but_sound()[..], [only] if only.starts_with("report: ")));
    assert_eq!((trial.x(), trial.session.fault()), (4.0, None));

    // Back as they were, there is nothing to reload.
    trial.save(WALKER);
    assert_eq!((trial.effects().len(), &trial.session.problems.load_fault), (0, &None));
    assert!(!trial.session.timeline().unwrap().is_mixed());
}

#[test]
fn a_game_that_never_started_waits_and_ends_on_its_fault() {
    let session = Session::new(Config::new(SessionKind::Development));
    let mut trial = Trial { session, manifest: MANIFEST.into(), settings: Settings::default() };
    trial.session.run_command(Command::LoadFailed(Fault::new("broken")));
    for key in ["f6", "f7", "f8", "f3", "enter", "f5"] {
        trial.tap(key);
        trial.wait(1);
    }
    assert_eq!(trial.effects(), ["report: broken", "load again"]);
    assert_eq!(trial.session.state, State::Unstarted);
    trial.tap("escape");
    assert_eq!(trial.session.state, State::Ended(Some(Fault::new("broken"))));
}

#[test]
fn findings_come_after_a_frame_and_each_only_once() {
    let script = r#"fn never() { play_sound("none.wav"); }"#;
    let mut trial = Trial::of(script);
    trial.wait(2);
    assert_eq!(trial.effects_but_sound().len(), 0);
    for (saved, expected) in [
        (script.into(), "report: there is no asset named `none.wav`"),
        (format!("{script}\n"), "notice: reloaded main.rhai"),
    ] {
        trial.save(&saved);
        trial.session.frame(&mut DrawList::default());
        trial.wait(1);
        assert_eq!(trial.effects_but_sound(), [expected]);
    }
}

#[test]
fn with_no_history_a_failed_step_is_undone_by_playing_again() {
    for hook in ["fn late_update(dt)", "fn draw()"] {
        let script = format!(
            r#"fn update(dt) {{ this.x += 1; if triggered("a") {{ this.y += 1; }} }}
            {hook} {{ if this.x == 201 {{ this.missing.len(); }} }}"#
        );
        let mut trial = Trial::with(Config::new(SessionKind::Minimal), MANIFEST, &script);
        trial.tap("a");
        trial.wait(200);
        let before = step::dump(&trial.session.timeline().unwrap().host);
        trial.wait(1);
        assert_eq!((trial.step(), trial.x()), (200, 201.0));
        trial.session.run_command(Command::UndoFailedStep);
        assert_eq!(step::dump(&trial.session.timeline().unwrap().host), before);
        assert_eq!(before["entities"][0]["y"], 1.0);
    }
}
