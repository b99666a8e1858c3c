//! Where the user has stopped, and what they have asked for next. The session moves the timeline.

use std::rc::Rc;

use super::forward::{Forward, Goal};
use super::{Breakpoint, Found, Place, Reason, Reruns, Search, Stop, Traps, Watch};
use crate::fault::Fault;
use crate::replay::Timeline;
use crate::script::Game;
use crate::step::Start;

/// How far to go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Continue,
    Over,
    Into,
    Out,
}

#[derive(Default)]
pub struct Debugger {
    pub stops_on_errors: bool,
    pub stop: Option<Stop>,
    traps: Traps,
    reruns: Reruns,
    goal: Option<Goal>,
    /// The last stop, for as long as the run has not left its step.
    passed: Option<Place>,
    /// How many of that step's prints have been shown.
    prints_shown: usize,
    /// Where each stride since the last "continue" began, so that stepping back undoes it exactly.
    trail: Vec<Place>,
}

impl Debugger {
    /// In place of those that it had. A breakpoint that is as it was keeps its count of hits.
    pub fn set_traps(&mut self, mut breakpoints: Vec<Breakpoint>, watches: Vec<Watch>) {
        for new in &mut breakpoints {
            if let Some(old) =
                self.traps.breakpoints.iter_mut().find(|old| old.file == new.file && old.spec == new.spec)
            {
                new.keep_hits_of(old);
            }
        }
        self.traps = Traps { breakpoints, watches };
    }

    /// Whether it must see each step before that is run.
    pub fn is_watching(&self) -> bool {
        self.goal.is_some() || !self.traps.is_empty()
    }

    pub fn begin_run(&mut self, game: &Rc<Game>, start: Start) {
        self.reruns = Reruns::new(game, start);
        self.traps.breakpoints.iter_mut().for_each(Breakpoint::forget_hits);
        self.forget_place();
    }

    /// For when the run has been moved or changed by other means. Gives the stop that it was at.
    pub fn forget_place(&mut self) -> Option<Stop> {
        self.finish_step();
        self.trail.clear();
        self.goal.take_if(|goal| matches!(goal, Goal::Within { .. } | Goal::AfterWait { .. }));
        self.stop.take()
    }

    pub fn stop_at_entry(&mut self) {
        self.goal = Some(Goal::Statement(Reason::Entry));
    }

    /// It is to stop in the next step that it sees: as near as it can to `earlier`, if that has been changed.
    pub fn stop_soon(&mut self, earlier: Option<&Stop>) {
        let frame = earlier.and_then(|stop| Some((stop.frames.first()?, &stop.host.game)));
        self.goal = Some(Goal::Again {
            function: frame.map(|(frame, game)| game.functions[frame.function].name),
            entity: frame.and_then(|(frame, _)| frame.entity),
        });
    }

    /// Leaves the stop, if there is one, and gives its place.
    pub fn go_on(&mut self, stride: Stride) -> Option<Place> {
        let stop = self.stop.take()?;
        let depth = stop.frames.len();
        let is_message = depth > 1 && stop.frames[0].is_hook;
        let hook_level = Some(stop.hook_level);
        self.goal = match stride {
            Stride::Continue => None,
            _ if depth == 0 => Some(Goal::Statement(Reason::Step)),
            Stride::Over => Some(Goal::Within { depth, hook_level }),
            Stride::Into => Some(Goal::Within { depth: isize::MAX as usize / 2, hook_level }),
            // A message that waits returns to its sender there.
            Stride::Out => {
                Some(Goal::Within { depth: depth - 1, hook_level: hook_level.filter(|_| !is_message) })
            }
        };
        if stride == Stride::Continue {
            self.trail.clear()
        } else {
            self.trail.push(stop.place)
        }
        Some(stop.place)
    }

    /// Takes a copy of the run through the rest of `step`, which is the start or the timeline's coming one, and stops
    /// in it if it should. Gives what the user is to be shown on the way, and any trouble in following it.
    pub fn go_through(
        &mut self,
        timeline: Option<&Timeline>,
        step: Option<u64>,
    ) -> (Vec<String>, Option<Fault>) {
        if !self.is_watching() || step < self.reruns.first_step(timeline) {
            return (Vec::new(), None);
        }
        let after = self.passed.filter(|passed| passed.step == step).map(|passed| passed.count);
        if let (Some(Goal::AfterWait { wait, .. }), Some(timeline)) = (&self.goal, timeline)
            && !wait.is_pending(&timeline.host)
        {
            self.goal = Some(Goal::Again { function: None, entity: None });
            let shown = self.go_through(Some(timeline), step);
            self.stop
                .iter_mut()
                .filter(|stop| stop.reason == Reason::Pause)
                .for_each(|stop| stop.reason = Reason::WaitEnded);
            return shown;
        }
        let forward = Forward {
            traps: std::mem::take(&mut self.traps),
            goal: self.goal.take(),
            step,
            after,
            prints_shown: self.prints_shown,
            lines: Vec::new(),
            found: None,
            fallback: None,
        };
        let Some(traced) = self.reruns.trace(timeline, step, forward) else { return (Vec::new(), None) };
        let Forward { traps, goal, prints_shown, mut lines, mut found, fallback, .. } = traced.observer;
        self.traps = traps;
        self.traps.end_step();
        self.prints_shown = prints_shown;
        if matches!(goal, Some(Goal::Again { .. })) {
            found.get_or_insert((fallback.map_or(0, |(count, _)| count), Reason::Pause));
        }
        self.goal = goal;
        let Some((count, reason)) = found else {
            let next = Some(step.map_or(0, |step| step + 1));
            self.traps.breakpoints.iter_mut().for_each(|breakpoint| breakpoint.note_hits_before(next));
            return (lines, traced.outcome.err());
        };
        let stop = self.reruns.stop_at(timeline, Place { step, count }, reason);
        lines.extend(stop.iter().flat_map(|stop| stop.prints.iter().skip(prints_shown).cloned()));
        self.arrive(stop);
        (lines, None)
    }

    /// How many of the prints of the step that is being run have been shown already.
    pub fn prints_shown(&self) -> usize {
        self.prints_shown
    }

    /// The run has left the step, or the start.
    pub fn finish_step(&mut self) {
        self.passed = None;
        self.prints_shown = 0;
    }

    /// The coming step will go differently, so no place in it means anything.
    pub fn note_change(&mut self) {
        self.finish_step();
        self.trail.clear();
        self.reruns.free_caches();
    }

    /// Whether it is on its way from one statement of a step to another.
    pub fn is_striding_in(&self, step: u64) -> bool {
        self.goal.is_some() && self.passed.is_some_and(|passed| passed.step == Some(step))
    }

    pub fn stop_on_error(&mut self, timeline: Option<&Timeline>, step: Option<u64>, fault: &Fault) {
        if self.stops_on_errors {
            let stop = self.reruns.stop_on_error(timeline, step, fault);
            self.arrive(stop);
        }
    }

    /// Leaves the stop. Either the way back is known, or it must be searched for.
    pub fn step_back(&mut self) -> Option<Result<Found, Search>> {
        let stop = self.stop.take()?;
        let undone = self.trail.pop().map(|place| Found::At(place, Reason::Step));
        Some(undone.ok_or_else(|| Search::for_statement(stop.place, stop.frames.len().max(1))))
    }

    /// Leaves the stop.
    pub fn run_back(&mut self) -> Option<Search> {
        let stop = self.stop.take()?;
        self.trail.clear();
        Some(Search::for_traps(self.traps.clone(), stop.place))
    }

    pub fn reruns(&mut self) -> &mut Reruns {
        &mut self.reruns
    }

    /// The step that the timeline must be at, for [`go_back_to`](Self::go_back_to).
    pub fn step_of(&self, timeline: Option<&Timeline>, found: &Found) -> Option<u64> {
        let first = self.reruns.first_step(timeline);
        if let Found::At(place, _) = found { place.step.max(first) } else { first }
    }

    pub fn go_back_to(&mut self, timeline: Option<&Timeline>, found: Found) {
        let stop = match found {
            Found::At(place, reason) => self.reruns.stop_at(timeline, place, reason),
            Found::Nothing => None,
        };
        let first = self.reruns.first_step(timeline);
        let stop = stop.or_else(|| self.reruns.stop_early(timeline, first, Reason::StartOfHistory));
        self.arrive(stop);
    }

    fn arrive(&mut self, stop: Option<Stop>) {
        let Some(stop) = stop else { return };
        self.goal = None;
        self.passed = Some(stop.place);
        self.prints_shown = stop.prints.len();
        self.stop = Some(stop);
    }
}
