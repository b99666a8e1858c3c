//! Where a debugger's stops and searches meet the session's states.
//!
//! At a stop the timeline stands before the stop's step, paused, and that step's input has been recorded.

use std::rc::Rc;

use super::rewinding::WORK_A_TICK;
use super::{Command, DebugCommand, Effect, Session, Stale, State};
use crate::debug::{Debugger, Found, Reason, Search, Stop, Stride};
use crate::fault::Fault;
use crate::script::{Game, Output};
use crate::step::Start;
use crate::world::Event;

/// What a session has beside its debugger's own state.
#[derive(Default)]
pub struct Debugging {
    pub debugger: Debugger,
    search: Option<Search>,
    /// The window has taken the run from a stop. When it comes to rest, the debugger stops there.
    follows_window: bool,
    /// Why there is no timeline, and the version that nothing else then holds.
    failed_start: Option<(Fault, Rc<Game>)>,
    /// Why the copy of the coming step ended early. It matters only if the step itself does not fail.
    trouble: Option<Fault>,
}

impl Session {
    /// The first call attaches one, which should come before the start.
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.debugging.get_or_insert_default().debugger
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.debugging.as_ref()?.debugger.stop.as_ref()
    }

    pub fn stop_mut(&mut self) -> Option<&mut Stop> {
        self.debugging.as_mut()?.debugger.stop.as_mut()
    }

    pub(super) fn is_debugger_watching(&self) -> bool {
        self.debugging.as_ref().is_some_and(|debugging| debugging.debugger.is_watching())
    }

    /// For a run with no window. Nobody scrubs that, so while it has nowhere to stop it keeps fewer keyframes.
    pub fn step_at_full_speed(&mut self) {
        let seconds = if self.is_debugger_watching() { 1 } else { 4 };
        self.timeline.iter_mut().for_each(|timeline| timeline.keyframe_seconds = seconds);
        self.run_command(Command::Step(Vec::new()));
    }

    pub fn is_debugger_searching(&self) -> bool {
        self.debugging.as_ref().is_some_and(|debugging| debugging.search.is_some())
    }

    pub(super) fn debug(&mut self, command: DebugCommand) {
        let Some(debugging) = &mut self.debugging else { return };
        let way_back = match command {
            DebugCommand::GoOn(stride) => return self.go_on(stride),
            DebugCommand::Pause if debugging.debugger.stop.is_some() => return,
            DebugCommand::Pause => return self.stop_now(None),
            DebugCommand::StepBack => debugging.debugger.step_back(),
            DebugCommand::RunBack => debugging.debugger.run_back().map(Err),
        };
        match way_back {
            Some(Ok(found)) => self.go_back_to(found),
            Some(Err(search)) => {
                debugging.search = Some(search);
                self.set_state(State::Paused);
                self.continue_debugging();
            }
            None => {}
        }
    }

    fn go_on(&mut self, stride: Stride) {
        let Some(place) = self.debugger().go_on(stride) else { return self.set_state(State::Playing) };
        self.set_state(State::Playing);
        if place.step.is_none() {
            self.go_through_start();
            self.end_if_done();
        }
        if self.stop().is_none() && self.state == State::Playing {
            self.step_with_live_input();
        }
    }

    /// In the coming step, and as near as it can to `earlier`.
    fn stop_now(&mut self, earlier: Option<&Stop>) {
        let Some(debugging) = &mut self.debugging else { return };
        debugging.search = None;
        debugging.debugger.stop_soon(earlier);
        if self.timeline.is_some() { self.step_with_live_input() } else { self.go_through_start() }
    }

    /// For a run that has just begun, or has failed to with `fault`.
    pub(super) fn debug_start(&mut self, game: &Rc<Game>, start: Start, fault: Option<&Fault>) {
        let earlier = self.leave_stop().filter(|stop| !matches!(stop.reason, Reason::Error(_)));
        let Some(debugging) = &mut self.debugging else { return };
        debugging.debugger.begin_run(game, start);
        if earlier.is_some() {
            debugging.debugger.stop_soon(earlier.as_ref());
        }
        debugging.failed_start = fault.map(|fault| (fault.clone(), game.clone()));
        self.go_through_start();
    }

    fn go_through_start(&mut self) {
        if self.stops_in(None) {
            return;
        }
        match self.debugging.as_ref().and_then(|debugging| debugging.failed_start.clone()) {
            Some((fault, _)) => self.stop_on_error(&fault),
            None => self.finish_debugged_step(),
        }
    }

    /// Goes before each step. `live` is recorded as that step's input, unless it has some.
    pub(super) fn stops_in_coming_step(&mut self, live: &[Event]) -> bool {
        let (Some(debugging), Some(timeline)) = (&mut self.debugging, &mut self.timeline) else {
            return false;
        };
        if !debugging.debugger.is_watching() {
            return false;
        }
        timeline.record(live);
        let step = timeline.step();
        // A step of the past can be looked through as it was. The step itself meets any fault in reloading again.
        let is_outdated = !Rc::ptr_eq(&timeline.host.game, &timeline.latest);
        if is_outdated && !debugging.debugger.is_striding_in(step) && timeline.use_latest().is_ok() {
            debugging.debugger.note_change();
        }
        self.stops_in(Some(step))
    }

    fn stops_in(&mut self, step: Option<u64>) -> bool {
        let Some(debugging) = &mut self.debugging else { return false };
        let (lines, trouble) = debugging.debugger.go_through(self.timeline.as_ref(), step);
        debugging.trouble = trouble;
        self.effects.extend(lines.into_iter().map(Effect::Print));
        self.announce_stop()
    }

    /// For a step, or the start, that has succeeded and has yet to send anything out.
    pub(super) fn finish_debugged_step(&mut self) {
        let (Some(debugging), Some(timeline)) = (&mut self.debugging, &mut self.timeline) else { return };
        let shown = debugging.debugger.prints_shown();
        timeline
            .host
            .outbox
            .extract_if(.., |output| matches!(output, Output::Print(_)))
            .take(shown)
            .for_each(drop);
        debugging.debugger.finish_step();
        if let Some(trouble) =
            debugging.trouble.take().filter(|_| !timeline.latest.settings.watchdog.is_interrupting())
        {
            self.effects
                .push(Effect::Report(trouble.prefixed("the debugger missed the rest of a step").warning()));
        }
    }

    /// Takes from a failed step's prints those that have been shown on the way through it.
    pub(super) fn drop_shown_prints(&self, fault: &mut Fault) {
        let shown = self.debugging.as_ref().map_or(0, |debugging| debugging.debugger.prints_shown());
        let count = shown.min(fault.printed.len());
        fault.printed.drain(..count);
    }

    pub(super) fn stop_on_error(&mut self, fault: &Fault) {
        let Some(debugging) = &mut self.debugging else { return };
        let timeline = self.timeline.as_ref();
        debugging.debugger.stop_on_error(timeline, timeline.map(|timeline| timeline.step()), fault);
        self.announce_stop();
    }

    /// Returns whether there is one.
    fn announce_stop(&mut self) -> bool {
        let Some(debugging) = &mut self.debugging else { return false };
        let Some(stop) = &debugging.debugger.stop else { return false };
        debugging.follows_window = false;
        if !matches!(stop.reason, Reason::Error(_)) {
            self.set_state(State::Paused);
        }
        self.effects.push(Effect::Stopped);
        true
    }

    pub(super) fn continue_debugging(&mut self) {
        let Some(debugging) = &mut self.debugging else { return };
        let Some(search) = &mut debugging.search else {
            debugging.follows_window &= self.state != State::Playing;
            if debugging.follows_window && self.state == State::Paused && !self.is_inspector_searching() {
                self.stop_now(None);
            }
            return;
        };
        let deadline = (self.config.stopwatch)() + WORK_A_TICK;
        loop {
            if let Some(found) = search.advance(debugging.debugger.reruns(), self.timeline.as_ref()) {
                debugging.search = None;
                return self.go_back_to(found);
            }
            if (self.config.stopwatch)() >= deadline {
                let line = looking_back(search);
                return self.show_progress(line);
            }
        }
    }

    fn go_back_to(&mut self, found: Found) {
        let Some(debugging) = &self.debugging else { return };
        let step = debugging.debugger.step_of(self.timeline.as_ref(), &found).unwrap_or(0);
        self.end_looking_back();
        self.set_state(State::Paused);
        if self.timeline.as_ref().is_some_and(|timeline| timeline.step() != step) {
            self.move_to(step);
        }
        let Some(debugging) = &mut self.debugging else { return };
        debugging.debugger.go_back_to(self.timeline.as_ref(), found);
        self.announce_stop();
    }

    pub(super) fn end_looking_back(&mut self) {
        self.inspector.notice.take_if(|line| line.starts_with(LOOKING_BACK));
        self.display.invalidate(Stale::Overlay);
    }

    /// Goes before a command from the window. Returns true if that needs no more doing.
    pub(super) fn yield_to_window(&mut self, command: &Command) -> bool {
        let is_in_hand = self.stop().is_some() || self.is_debugger_searching();
        match command {
            Command::Resume if self.stop().is_some() => {
                self.effects.push(Effect::Continued);
                self.go_on(Stride::Continue);
                return true;
            }
            Command::Resume if self.is_debugger_searching() => {}
            Command::Restart
            | Command::TakeOver
            | Command::Seek(_)
            | Command::StartScrubbing(_)
            | Command::FindLastChange => {}
            _ => return false,
        }
        self.leave_stop();
        if let Some(debugging) = &mut self.debugging {
            debugging.follows_window |= is_in_hand;
        }
        false
    }

    /// Gives the stop that it was at.
    pub(super) fn leave_stop(&mut self) -> Option<Stop> {
        let debugging = self.debugging.as_mut()?;
        debugging.search = None;
        let stop = debugging.debugger.forget_place()?;
        self.effects.push(Effect::Continued);
        Some(stop)
    }

    /// After a reload or a line from the console. From an error it plays on, and from any other stop it stops again.
    pub(super) fn try_step_again(&mut self) {
        let was_searching = self.is_debugger_searching();
        let Some(debugging) = &mut self.debugging else { return };
        if debugging.debugger.stop.is_none() && !was_searching {
            return debugging.debugger.note_change();
        }
        let earlier = self.leave_stop();
        if !matches!(earlier, Some(Stop { reason: Reason::Error(_), .. })) || self.state != State::Playing {
            self.stop_now(earlier.as_ref());
        }
    }
}

const LOOKING_BACK: &str = "looking back";

pub(super) fn looking_back(search: &Search) -> String {
    format!("{LOOKING_BACK}: at step {}", search.reached())
}
