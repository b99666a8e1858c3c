//! Moving through time, and changing the world by hand.

use super::{Direction, Effect, Session, Stale, State};
use crate::math::Vec2;

/// How long a key is held before time runs on by itself.
const SCRUB_DELAY: f64 = 0.25;
/// As a multiple of the game's own speed.
const FASTEST_SCRUB: f64 = 8.0;
const TRAIL_SECONDS: usize = 10;
/// The work that may go into a trail.
const LONGEST_TRACE: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub struct Scrub {
    direction: Direction,
    seconds_held: f64,
    steps_owed: f64,
}

impl Scrub {
    /// It starts at the game's own speed, and gets faster the longer it goes on.
    pub fn pass(&mut self, seconds: f64, dt: f64) {
        // A slow seek must not make the next one longer still.
        let seconds = seconds.min(0.1);
        self.seconds_held += seconds;
        if self.seconds_held > SCRUB_DELAY {
            self.steps_owed += seconds / dt * (1.0 + self.seconds_held).min(FASTEST_SCRUB);
        }
    }
}

impl Session {
    /// The first step comes at once.
    pub(super) fn start_scrubbing(&mut self, direction: Direction) {
        self.set_state(State::Scrubbing(Scrub { direction, seconds_held: 0.0, steps_owed: 1.0 }));
        self.scrub();
    }

    pub(super) fn stop_scrubbing(&mut self) {
        if matches!(self.state, State::Scrubbing(_)) {
            self.set_state(State::Paused);
        }
        self.trace_trail();
    }

    pub(super) fn scrub(&mut self) {
        let State::Scrubbing(scrub) = &mut self.state else { return };
        let Some(timeline) = self.timeline.as_ref().filter(|_| scrub.steps_owed >= 1.0) else { return };
        let steps = scrub.steps_owed as u64;
        scrub.steps_owed = scrub.steps_owed.fract();
        match scrub.direction {
            Direction::Back => self.move_to(timeline.step().saturating_sub(steps)),
            Direction::Forward if timeline.is_in_the_past() => self.move_to(timeline.step() + steps),
            // At the present, going forward makes a new step with whatever is held.
            Direction::Forward => self.step_with_live_input(),
        }
    }

    pub(super) fn seek(&mut self, step: u64) {
        self.set_state(State::Paused);
        self.move_to(step);
    }

    fn move_to(&mut self, step: u64) {
        let Some(timeline) = &mut self.timeline else { return };
        self.controls.is_game_up_to_date = false;
        self.pacer.pending.clear();
        self.display.invalidate(Stale::DrawList);
        if let Err(fault) = timeline.seek(step) {
            self.fail_in_seeking(fault);
        }
    }

    pub(super) fn take_over(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        timeline.take_over();
        self.controls.is_game_up_to_date = false;
        self.set_state(State::Playing);
    }

    pub(super) fn evaluate(&mut self, code: &str) {
        let Some(timeline) = &mut self.timeline else { return };
        match timeline.evaluate(self.inspector.selected.map_or(0, |id| id.serial()), code) {
            Ok(result) if result == "()" => self.inspector.log(code.into(), false),
            Ok(result) => self.inspector.log(format!("{code}  ->  {result}"), false),
            Err(mut fault) => {
                self.effects.extend(fault.printed.drain(..).map(Effect::Print));
                self.inspector
                    .log(format!("{}  {}", fault.message, fault.help.as_deref().unwrap_or("")), true);
            }
        }
        self.send_out();
        self.show_change();
    }

    /// Shows the world after an edit, with the selected entity's new trail beside its old one.
    pub(super) fn show_change(&mut self) {
        let before = std::mem::take(&mut self.inspector.trails[1]);
        self.inspector.trails = [before, self.trail()];
        self.display.invalidate(Stale::DrawList);
    }

    pub(super) fn trace_trail(&mut self) {
        self.inspector.trails = [Vec::new(), self.trail()];
        self.display.invalidate(Stale::Overlay);
    }

    /// Where the selected entity will go.
    fn trail(&self) -> Vec<Vec2> {
        let started = (self.config.stopwatch)();
        let mut trail = Vec::new();
        if self.is_halted()
            && let Some(timeline) = &self.timeline
            && let Some(id) = self.inspector.selected
            && let Ok(mut future) = timeline.future()
        {
            let longest = TRAIL_SECONDS * timeline.latest.manifest.fps as usize;
            while let Some(entity) = future.host.world.entities.get(id) {
                trail.push(entity.position);
                let is_out_of_time = (self.config.stopwatch)() - started > LONGEST_TRACE;
                if trail.len() > longest || is_out_of_time || !future.advance() {
                    break;
                }
            }
        }
        trail
    }
}
