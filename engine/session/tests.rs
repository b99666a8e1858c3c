//! The session's policy, with no window, clock or file.

use std::cell::Cell;
use std::rc::Rc;

use super::*;
use crate::audio::MixerCommand;
use crate::fault::{Result, fail};
use crate::limits::Watchdog;
use crate::raster::{DrawList, Frame, Painter};
use crate::script::Settings;
use crate::step::tests::scripted;
use crate::step::{self, Start};
use crate::world::{Button, Event, Value};

const MANIFEST: &str = r#"size = [8, 4]
    scene.play = { music = "theme.ogg", entities = [{ behaviours = ["main"] }] }"#;

/// Moves one pixel a step, and reports presses of A.
const WALKER: &str = r#"fn update(dt) { this.x += 1; if triggered("a") { print(`a ${step_number()}`); } }"#;

/// Fails in the step that A is pressed in, after it has printed, saved and made a sound.
const FAULTY: &str = r#"fn update(dt) {
    this.x += 1;
    if triggered("a") { print("doomed"); save("n", 1); play_sound("blip.wav"); this.missing.len(); }
}"#;

/// A session, and the few lines of a shell.
struct Trial {
    session: Session,
    manifest: String,
    settings: Settings,
}

impl Trial {
    fn of(script: &str) -> Self {
        Self::with(Config::new(SessionKind::Development), MANIFEST, script)
    }

    fn with(config: Config, manifest: &str, script: &str) -> Self {
        let mut trial =
            Self { session: Session::new(config), manifest: manifest.into(), settings: Settings::default() };
        trial.start(script);
        trial
    }

    fn load(&self, script: &str) -> Result<Rc<Game>> {
        Game::load(
            &scripted(&self.manifest, &[("main", script)]),
            &self.settings,
            self.session.game().map(|game| &**game),
        )
    }

    fn start(&mut self, script: &str) {
        let game = self.load(script).unwrap();
        self.session.start(&game, Recording::new(&Start::default())).unwrap();
    }

    fn save(&mut self, script: &str) {
        let command = self.load(script).map_or_else(Command::LoadFailed, Command::Reload);
        self.session.run_command(command);
    }

    /// Lets so many sixtieths of a second go by.
    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.session.pass_time(1.0 / 60.0);
            self.session.tick();
        }
    }

    fn send(&mut self, event: Event) {
        self.session.receive(UserInput::Event(event));
    }

    fn press(&mut self, key: &str) {
        self.send(Event::Down(Button::key(key).unwrap()));
    }

    fn release(&mut self, key: &str) {
        self.send(Event::Up(Button::key(key).unwrap()));
    }

    fn tap(&mut self, key: &str) {
        self.press(key);
        self.release(key);
    }

    fn step(&self) -> u64 {
        self.session.timeline().unwrap().step()
    }

    fn x(&self) -> f64 {
        self.session.timeline().unwrap().host.world.entities[0].position.x
    }

    /// A few words for each effect since the last call.
    fn effects(&mut self) -> Vec<String> {
        let describe = |effect| match effect {
            Effect::Print(line) => line,
            Effect::Sound(MixerCommand::Hush) => "hush".into(),
            Effect::Sound(MixerCommand::Music { elapsed, .. }) => format!("music at {elapsed:.2}"),
            Effect::Sound(MixerCommand::Volumes { .. }) => "volumes".into(),
            Effect::Sound(_) => "sound".into(),
            Effect::Store(saves) => format!("store {}", crate::world::to_json(&Value::map(saves))),
            Effect::Stepped(picture) => format!("picture {}", picture.get(0, 0).unwrap()),
            Effect::Failed => "failed".into(),
            Effect::Stopped => "stopped".into(),
            Effect::Continued => "continued".into(),
            Effect::Report(fault) => format!("report: {}", fault.message),
            Effect::Notice(line) => format!("notice: {line}"),
            Effect::LoadAgain => "load again".into(),
            Effect::Capture(capture) => format!("capture {capture:?}"),
            Effect::Fullscreen(is_on) => if is_on { "fullscreen" } else { "window" }.into(),
        };
        self.session.take_effects().into_iter().map(describe).collect()
    }

    fn effects_but_sound(&mut self) -> Vec<String> {
        self.session.effects.retain(|effect| !matches!(effect, Effect::Sound(_)));
        self.effects()
    }

    /// Plays 40 steps with A pressed in step 20, and pauses at step 10.
    fn rewound() -> Self {
        let mut trial = Self::of(WALKER);
        trial.wait(20);
        trial.tap("a");
        trial.wait(20);
        assert_eq!(trial.effects_but_sound(), ["a 20"]);
        trial.session.run_command(Command::Seek(10));
        trial
    }
}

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
fn what_a_reload_cuts_loose_is_reported_and_stays_on_screen() {
    let mut trial = Trial::of(r#"fn init() { this.every(1, "tick"); } fn tick() { this.x += 1; }"#);
    trial.save("");
    let notice = "a timer no longer calls `tick`, as scripts/main.rhai no longer has it";
    assert_eq!(trial.effects_but_sound(), ["notice: reloaded main.rhai", &format!("report: {notice}")]);
    trial.wait(300);
    assert_eq!(trial.session.inspector.notice.as_deref(), Some(notice));
}

#[test]
fn a_busy_frame_names_its_work_and_the_next_frame_takes_that_away() {
    let painted = |overlay: &DrawList| {
        let mut frame = Frame::default();
        Painter::default().paint(overlay, &mut frame);
        frame
    };
    let mut trial = Trial::of(WALKER);
    trial.session.receive(UserInput::Resized([320, 160]));
    trial.session.run_command(Command::Announce(Ok("earlier news".into())));
    let mut overlay = DrawList::default();
    trial.session.frame(&mut overlay);
    let before = painted(&overlay);
    assert!(trial.session.is_check_due() && !trial.session.has_new_frame());

    trial.session.busy_frame("loading", &mut overlay).unwrap();
    let busy = painted(&overlay);
    assert!(trial.session.has_new_frame());
    trial.session.frame(&mut overlay);
    assert!(painted(&overlay) == before && busy != before);

    trial.session.run_command(Command::ShowProgress("loading".into()));
    trial.session.frame(&mut overlay);
    assert!(painted(&overlay) == busy);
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
fn a_notice_shows_for_its_time_and_a_still_game_needs_no_new_frame() {
    let mut trial = Trial::of(WALKER);
    let mut overlay = DrawList::default();
    trial.session.receive(UserInput::Resized([640, 320]));
    trial.tap("f6");
    trial.session.run_command(Command::Announce(Ok("saved".into())));
    trial.session.frame(&mut overlay);
    let with_notice = overlay.covered_pixels();
    trial.wait(120);
    assert!(!trial.session.has_new_frame());
    assert!((trial.session.seconds_to_next_tick().unwrap() - 0.5).abs() < 1e-9);
    trial.wait(31);
    assert!(trial.session.has_new_frame());
    trial.session.frame(&mut overlay);
    assert!(overlay.covered_pixels() < with_notice);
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
