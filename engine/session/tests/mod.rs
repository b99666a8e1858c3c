//! The session's policy, with no window, clock or file.

mod display;
mod faults;
mod playing;
mod rewinding;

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
