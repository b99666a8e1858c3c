//! A game being played, as a plain value: all the policy of pausing, faults, rewinding and reloading, and
//! no clock, thread, file or window. [`Command`]s, input and elapsed time go in. A frame and [`Effect`]s come
//! out. The window, a headless run, the web page and the Rust library are thin shells round it.
//!
//! A shell that runs in real time repeats: [`pass_time`](Session::pass_time), any input and commands,
//! [`tick`](Session::tick), then [`take_effects`](Session::take_effects) and a frame. One that does not sends
//! [`Command::Step`].

mod controls;
mod debugging;
mod display;
mod inspecting;
mod messages;
mod pacer;
mod pads;
mod playing;
mod reloading;
mod rewinding;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use messages::{Capture, Command, DebugCommand, Direction, Effect, UserInput};
pub use pads::PadChange;

use self::controls::Controls;
use self::debugging::Debugging;
use self::display::{Display, Stale};
use self::inspecting::Inspecting;
use self::pacer::Pacer;
use self::reloading::Problems;
use self::rewinding::Scrub;
use crate::fault::Fault;
use crate::inspector::Inspector;
use crate::replay::{Recording, Timeline};
use crate::script::Game;
use crate::world::Saves;

/// Who it is for, which settles its keys and whether it keeps history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SessionKind {
    /// All of the engine's keys, the inspector and `check`.
    Development,
    /// Only the keys that a player would want.
    Exported,
    /// History, so that a failed step is undone at once, and no keys.
    Embedded,
    /// No history and no keys.
    Minimal,
}

pub struct Config {
    pub kind: SessionKind,
    /// The session ends when it has done so many steps.
    pub last_step: Option<u64>,
    /// For every restart, in place of the next seed.
    pub fixed_seed: Option<u64>,
    /// Whether the timeline keeps a soundtrack.
    pub records_sound: bool,
    /// Whether each step sends out [`Effect::Stepped`].
    pub records_pictures: bool,
    pub painting_threads: usize,
    /// In seconds. It only bounds and measures work; play goes by [`Session::pass_time`].
    pub stopwatch: Rc<dyn Fn() -> f64>,
}

impl Config {
    pub fn new(kind: SessionKind) -> Self {
        Self {
            kind,
            last_step: None,
            fixed_seed: None,
            records_sound: false,
            records_pictures: false,
            painting_threads: 1,
            stopwatch: Rc::new(|| 0.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// No game has started yet. Only here, and in an end that follows from it, is there no timeline.
    Unstarted,
    Playing,
    Paused,
    /// Paused, and moving through time for as long as a key is held.
    Scrubbing(Scrub),
    /// Paused, and on its way to a step that is too far to reach between two frames.
    Seeking(u64),
    /// A step failed. A fix tries it again, at once unless the game `was_paused`.
    Failed {
        fault: Fault,
        was_paused: bool,
    },
    /// With the fault that it stood on, if any.
    Ended(Option<Fault>),
}

pub struct Session {
    config: Config,
    state: State,
    timeline: Option<Timeline>,
    /// The last fault of a step that came with prints, which have been shown.
    last_failure: Option<Fault>,
    problems: Problems,
    pacer: Pacer,
    controls: Controls,
    inspector: Inspector,
    inspecting: Inspecting,
    debugging: Option<Box<Debugging>>,
    display: Display,
    /// Whether the speaker is following the world.
    is_audible: bool,
    /// As they stand in storage. They change one name at a time, so that a rewound world cannot take other
    /// names back with it.
    saves: Saves,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(config: Config) -> Self {
        Self {
            display: Display::new(config.painting_threads),
            config,
            state: State::Unstarted,
            timeline: None,
            last_failure: None,
            problems: Problems::default(),
            pacer: Pacer::default(),
            controls: Controls::default(),
            inspector: Inspector::default(),
            inspecting: Inspecting::default(),
            debugging: None,
            is_audible: false,
            saves: Saves::default(),
            effects: Vec::new(),
        }
    }

    /// For a [`Config::last_step`] that is known only once the game has loaded.
    pub fn end_after(&mut self, last_step: Option<u64>) {
        self.config.last_step = last_step;
    }

    /// Once it has ended, a session takes only what helps to write out its end.
    pub fn run_command(&mut self, command: Command) {
        match command {
            Command::Announce(outcome) => self.announce(outcome),
            Command::NoteFault(note) => self.note_fault(note),
            Command::UndoFailedStep => self.undo_failed_step(),
            _ if self.has_ended() || self.yield_to_window(&command) => {}
            Command::Reload(game) => self.reload(&game),
            Command::LoadFailed(fault) => self.set_load_fault(Some(fault)),
            Command::ShowProgress(line) => self.show_progress(line),
            Command::ShowTrouble(line) => self.show_trouble(line),
            Command::Restart => self.restart(),
            Command::Pause => self.set_state(State::Paused),
            Command::Resume => self.set_state(State::Playing),
            Command::TakeOver => self.take_over(),
            Command::Step(events) => self.step_with(events),
            Command::Seek(step) => self.seek(step),
            Command::StartScrubbing(direction) => self.start_scrubbing(direction),
            Command::StopScrubbing => self.stop_scrubbing(),
            Command::Evaluate(code) => self.evaluate(&code),
            Command::FindLastChange => self.find_last_change(),
            Command::Debug(command) => self.debug(command),
            Command::RestartSound => self.is_audible = false,
            Command::Quit => self.end(),
        }
    }

    /// Tells it how long it has stood as it is. Nothing runs until [`tick`](Self::tick).
    pub fn pass_time(&mut self, seconds: f64) {
        self.age_notice(seconds);
        let Some(dt) = self.game().map(|game| game.manifest.dt()) else { return };
        if self.is_running() {
            self.pacer.pass(seconds, dt);
        } else if let State::Scrubbing(scrub) = &mut self.state {
            scrub.pass(seconds, dt);
        }
    }

    /// Does whatever has come due.
    pub fn tick(&mut self) {
        self.play_due_steps();
        self.scrub();
        self.continue_seeking();
        self.continue_inspecting();
        self.continue_debugging();
        self.follow_with_sound();
        self.check_if_due();
    }

    /// The seconds until the next [`tick`](Self::tick) is needed, if one is without any input.
    pub fn seconds_to_next_tick(&self) -> Option<f64> {
        const SCRUB_INTERVAL: f64 = 0.008;
        match self.game() {
            Some(game) if self.is_running() => Some(self.pacer.wait(game.manifest.dt())),
            _ if matches!(self.state, State::Scrubbing(_)) => Some(SCRUB_INTERVAL),
            _ if matches!(self.state, State::Seeking(_)) => Some(0.0),
            _ if self.has_inspector_work() || self.is_debugger_searching() => Some(0.0),
            _ => self.notice_seconds_left(),
        }
    }

    /// In the order that they came about.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    #[cfg(test)]
    pub fn inspector(&self) -> &Inspector {
        &self.inspector
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    /// The newest version that has started or been reloaded.
    pub fn game(&self) -> Option<&Rc<Game>> {
        self.timeline.as_ref().map(|timeline| &timeline.latest)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended(_))
    }

    /// What stopped the game, or kept it from ever starting.
    pub fn fault(&self) -> Option<&Fault> {
        match &self.state {
            State::Failed { fault, .. } | State::Ended(Some(fault)) => Some(fault),
            State::Unstarted => self.problems.load_fault.as_ref(),
            _ => None,
        }
    }

    /// The run so far, with the step that failed if one has.
    pub fn replay(&self) -> Option<Recording> {
        let timeline = self.timeline.as_ref()?;
        Some(timeline.replay(timeline.step() + u64::from(self.fault().is_some())))
    }

    /// Whether passing time brings steps.
    pub fn is_running(&self) -> bool {
        self.state == State::Playing && !self.is_waiting_for_focus()
    }

    pub fn is_waiting_for_focus(&self) -> bool {
        let waits =
            |timeline: &Timeline| timeline.latest.manifest.pause_unfocused && !timeline.is_in_the_past();
        // Whoever waits for a breakpoint is looking at their editor.
        self.controls.is_unfocused
            && !self.is_debugger_watching()
            && self.timeline.as_ref().is_some_and(waits)
    }

    /// Whether the user or a fault has stopped time.
    fn is_halted(&self) -> bool {
        matches!(self.state, State::Paused | State::Scrubbing(_) | State::Seeking(_) | State::Failed { .. })
    }

    /// Moves between the states of a game that has started, and not ended.
    fn set_state(&mut self, state: State) {
        if !matches!(self.state, State::Unstarted | State::Ended(_)) {
            self.state = state;
            self.drop_inspector_search();
            self.display.invalidate(Stale::Overlay);
        }
    }

    fn end(&mut self) {
        self.state = State::Ended(self.fault().cloned());
    }
}
