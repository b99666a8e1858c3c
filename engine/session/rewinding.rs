//! Moving through time, and changing the world by hand.

use super::{Direction, Effect, Session, Stale, State};
use crate::math::Vec2;
use crate::replay::Timeline;

/// How long a key is held before time runs on by itself.
const SCRUB_DELAY: f64 = 0.25;
/// As a multiple of the game's own speed.
const FASTEST_SCRUB: f64 = 8.0;
/// The work that may come between two frames, while moving or searching through time.
pub(super) const WORK_A_TICK: f64 = 0.012;
const TRAIL_SECONDS: usize = 10;
/// The work that may go into a trail.
const LONGEST_TRACE: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub struct Scrub {
    direction: Direction,
    seconds_held: f64,
    steps_owed: f64,
    has_moved: bool,
}

impl Scrub {
    /// It starts at the game's own speed, and gets faster the longer it goes on.
    pub fn pass(&mut self, seconds: f64, dt: f64) {
        // After a stall, time must not leap.
        let seconds = seconds.min(0.25);
        self.seconds_held += seconds;
        if self.seconds_held > SCRUB_DELAY {
            self.steps_owed += seconds / dt * (1.0 + self.seconds_held).min(FASTEST_SCRUB);
        }
    }
}

impl Session {
    /// The first step is owed at once.
    pub(super) fn start_scrubbing(&mut self, direction: Direction) {
        self.set_state(State::Scrubbing(Scrub {
            direction,
            seconds_held: 0.0,
            steps_owed: 1.0,
            has_moved: false,
        }));
        self.scrub();
    }

    pub(super) fn stop_scrubbing(&mut self) {
        if let State::Scrubbing(scrub) = &self.state {
            // A tap is one step, however slow the game.
            let is_tap_owed = !scrub.has_moved && scrub.direction == Direction::Back;
            self.set_state(State::Paused);
            if is_tap_owed {
                self.move_to(self.present_step().saturating_sub(1));
            }
        }
        self.trace_trail();
    }

    fn present_step(&self) -> u64 {
        self.timeline.as_ref().map_or(0, Timeline::step)
    }

    pub(super) fn scrub(&mut self) {
        let State::Scrubbing(Scrub { direction, steps_owed, .. }) = self.state else { return };
        let Some(timeline) = &self.timeline else { return };
        let steps = steps_owed as u64;
        let from = timeline.step();
        let mut unpaid = 0;
        match direction {
            Direction::Back => {
                let wanted = from.saturating_sub(steps).max(*timeline.reachable_steps().start());
                self.go_back_toward(wanted);
                unpaid = self.present_step().saturating_sub(wanted);
            }
            Direction::Forward if steps == 0 => {}
            Direction::Forward if timeline.is_in_the_past() => {
                let wanted = (from + steps).min(*timeline.reachable_steps().end());
                self.go_toward(wanted);
                unpaid = wanted.saturating_sub(self.present_step());
            }
            // At the present, going forward makes a new step with whatever is held.
            Direction::Forward => self.step_with_live_input(),
        }
        let has_moved = self.present_step() != from;
        if let State::Scrubbing(scrub) = &mut self.state {
            scrub.steps_owed = steps_owed.fract() + unpaid as f64;
            scrub.has_moved |= has_moved;
        }
    }

    /// As far as can be shown now. Spare time goes into what lies further back.
    fn go_back_toward(&mut self, wanted: u64) {
        let Some(timeline) = &mut self.timeline else { return };
        let stopwatch = &*self.config.stopwatch;
        let deadline = stopwatch() + WORK_A_TICK;
        while timeline.prepare_to_go_back(wanted, stopwatch) && stopwatch() < deadline {}
        let ready = timeline.earliest_ready(wanted);
        if ready < timeline.step() {
            self.move_to(ready);
        }
    }

    /// Jumps to the nearest copy of the world, and plays on from there for as long as one frame allows.
    fn go_toward(&mut self, wanted: u64) {
        let Some(timeline) = &self.timeline else { return };
        let deadline = (self.config.stopwatch)() + WORK_A_TICK;
        let mut next = timeline.starting_point(wanted);
        next += u64::from(next == timeline.step() && next < wanted);
        loop {
            self.move_to(next);
            if self.present_step() != next || next >= wanted || (self.config.stopwatch)() >= deadline {
                return;
            }
            next += 1;
        }
    }

    pub(super) fn seek(&mut self, step: u64) {
        let Some(reachable) = self.timeline.as_ref().map(Timeline::reachable_steps) else { return };
        self.set_state(State::Seeking(step.clamp(*reachable.start(), *reachable.end())));
        self.continue_seeking();
    }

    pub(super) fn continue_seeking(&mut self) {
        let State::Seeking(wanted) = self.state else { return };
        let from = self.present_step();
        self.go_toward(wanted);
        let step = self.present_step();
        if self.state == State::Seeking(wanted) && (step == wanted || step == from) {
            self.set_state(State::Paused);
        }
        let is_far = self.game().is_some_and(|game| wanted > step + u64::from(game.manifest.fps));
        if is_far && self.state == State::Seeking(wanted) {
            self.show_progress(format!("playing on to step {wanted}: {} to go", wanted - step));
        } else {
            self.inspector.notice.take_if(|line| line.starts_with("playing on to step"));
        }
    }

    pub(super) fn move_to(&mut self, step: u64) {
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
        self.follow_with_plot();
        self.controls.is_game_up_to_date = false;
        self.set_state(State::Playing);
    }

    pub(super) fn evaluate(&mut self, code: &str) {
        let Some(timeline) = &mut self.timeline else { return };
        let outcome = timeline.evaluate(self.inspector.selected.map_or(0, |id| id.serial()), code);
        self.inspector.log(code, &outcome);
        let has_run = outcome.is_ok();
        if let Err(mut fault) = outcome {
            self.effects.extend(fault.printed.drain(..).map(Effect::Print));
        }
        self.send_out();
        self.show_change();
        if has_run {
            self.try_step_again();
        }
    }

    /// Shows the world after an edit, with the selected entity's new trail beside its old one.
    pub(super) fn show_change(&mut self) {
        let before = std::mem::take(&mut self.inspector.trails[1]);
        self.inspector.trails = [before, self.trail()];
        self.drop_inspector_search();
        self.follow_with_plot();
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
