//! Looks back through history for a place. It does a step's work at a time, so that a window stays alive.

use std::ops::ControlFlow;

use super::traps::Sprung;
use super::{Change, Place, Reason, Reruns, Traps};
use crate::replay::{Playback, Timeline};
use crate::script::{Host, Moment, MomentKind, Observer, WaitKey};
use crate::step;
use crate::world::Value;

pub enum Found {
    At(Place, Reason),
    Nothing,
}

pub struct Search(Kind);

enum Kind {
    Trap(Box<TrapSearch>),
    Statement { step: Option<u64>, until: Until },
}

impl Search {
    /// For the last place before `from` at which one of `traps` springs. `from` is in the timeline's coming step.
    pub fn for_traps(traps: Traps, from: Place) -> Self {
        let finder =
            LastTrap { traps, step: from.step, before: from.count, last: None, first_values: Vec::new() };
        Self(Kind::Trap(Box::new(TrapSearch {
            finder: Some(finder),
            searched_from: None,
            stretch: None,
            later_values: Vec::new(),
        })))
    }

    /// For the last statement before `from` with at most `depth` calls under way, following waits backwards.
    pub(super) fn for_statement(from: Place, depth: usize) -> Self {
        Self(Kind::Statement { step: from.step, until: Until::Count(from.count, depth) })
    }

    /// The step that it has got back to.
    pub fn reached(&self) -> u64 {
        match &self.0 {
            Kind::Trap(search) => search.searched_from.flatten().unwrap_or(0),
            Kind::Statement { step, .. } => step.unwrap_or(0),
        }
    }

    /// There is no result while there is more to do. The timeline must stay as it is meanwhile.
    pub fn advance(&mut self, reruns: &mut Reruns, timeline: Option<&Timeline>) -> Option<Found> {
        let (step, until) = match &mut self.0 {
            Kind::Trap(search) => return search.advance(reruns, timeline),
            Kind::Statement { step, until } => (step, until),
        };
        let finder = LastStatement {
            until: until.clone(),
            in_hook: Vec::new(),
            resumed: None,
            earlier_hook: None,
            depth: None,
        };
        let Some(traced) = reruns.trace(timeline, *step, finder) else { return Some(Found::Nothing) };
        let finder = traced.observer;
        let depth = finder.depth.unwrap_or(1);
        let in_hook =
            finder.in_hook.iter().rfind(|statement| statement.0 <= depth).map(|statement| statement.1);
        match (in_hook, finder.resumed, finder.earlier_hook) {
            // What the start sets going counts as set in step 0.
            _ if matches!(until, Until::Wait(..)) && finder.depth.is_none() && *step == Some(0) => {
                *step = None
            }
            (Some(count), ..) | (None, None, Some(count)) => {
                return Some(Found::At(Place { step: *step, count }, Reason::Step));
            }
            (None, Some((wait, calls)), _) => {
                *step = Some(wait.set_in_step);
                *until = Until::Wait(wait, depth as isize - calls as isize);
            }
            (None, None, None) => {
                let Some(number) = *step else { return Some(Found::Nothing) };
                *step = number.checked_sub(1);
                *until = Until::End;
            }
        }
        None
    }
}

/// How far through a step to look, and how deep a statement may be.
#[derive(Clone)]
enum Until {
    Count(u64, usize),
    /// The depth counts from that of the wait.
    Wait(WaitKey, isize),
    End,
}

struct LastStatement {
    until: Until,
    /// The depth and the count of the running hook's last statement, and of the last in each call that led to it.
    in_hook: Vec<(usize, u64)>,
    /// The wait that the running hook went on from, and how many calls that was in.
    resumed: Option<(WaitKey, usize)>,
    /// The last outermost statement of the hooks that have ended.
    earlier_hook: Option<u64>,
    /// Known once it has got as far as it is to look.
    depth: Option<usize>,
}

impl Observer for LastStatement {
    fn has_been_beyond(&self, _count: u64) -> bool {
        true
    }

    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        self.depth = match (&self.until, &moment.kind) {
            (Until::Wait(wanted, deeper_by), MomentKind::Wait(wait)) if wait == wanted => {
                Some(moment.depth.saturating_add_signed(*deeper_by))
            }
            (_, kind) if !kind.is_counted() => None,
            (&Until::Count(count, depth), _) if count == moment.count => Some(depth),
            _ => None,
        };
        match &moment.kind {
            _ if self.depth.is_some() => return ControlFlow::Break(()),
            MomentKind::Statement { .. } => {
                self.in_hook.truncate(self.in_hook.partition_point(|statement| statement.0 < moment.depth));
                self.in_hook.push((moment.depth, moment.count));
            }
            MomentKind::Leave if moment.depth == 1 => {
                self.earlier_hook =
                    self.in_hook.drain(..).next().map(|statement| statement.1).or(self.earlier_hook);
                self.resumed = None;
            }
            MomentKind::Resume(wait, calls) => self.resumed = Some((wait.clone(), *calls)),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

struct LastTrap {
    traps: Traps,
    step: Option<u64>,
    before: u64,
    last: Option<(Place, Reason)>,
    /// What the watches saw as each step began, of which the search takes the first.
    first_values: Vec<Option<Value>>,
}

impl Observer for LastTrap {
    fn has_been_beyond(&self, _count: u64) -> bool {
        true
    }

    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        if moment.count == 0 {
            self.traps.begin_step(moment.host, self.step, false);
            if self.first_values.is_empty() {
                self.first_values = watched_values(&self.traps, moment.host);
            }
        }
        self.traps.see(moment, |sprung| {
            if let Sprung::Stop(count, reason) = sprung
                && count < self.before
            {
                self.last = Some((Place { step: self.step, count }, reason));
            }
        });
        let is_far_enough = moment.count >= self.before && moment.kind.is_counted();
        if is_far_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn watched_values(traps: &Traps, host: &Host) -> Vec<Option<Value>> {
    traps.watches.iter().map(|watch| watch.target.read(host)).collect()
}

/// Steps can only be run forwards, so it goes back a keyframe at a time, and plays on from each.
struct TrapSearch {
    /// It is away only while a step is being traced.
    finder: Option<LastTrap>,
    /// The earliest step that has been searched, or that the stretch in hand starts with.
    searched_from: Option<Option<u64>>,
    stretch: Option<Playback>,
    /// What the watches saw just after the stretch in hand.
    later_values: Vec<Option<Value>>,
}

impl TrapSearch {
    fn advance(&mut self, reruns: &mut Reruns, timeline: Option<&Timeline>) -> Option<Found> {
        let mut finder = self.finder.take()?;
        if let Some(stretch) = &mut self.stretch {
            if let Some((host, events)) = stretch.next_step() {
                finder.step = Some(host.world.step);
                let traced = host.trace(finder, |host| step::advance_and_draw(host, events));
                self.finder = Some(traced.observer);
                // Only a fault in drawing leaves the world whole.
                let has_stepped = Some(host.world.step) > self.finder.as_ref()?.step;
                return (!has_stepped).then_some(Found::Nothing);
            }
            finder.last =
                change_between_steps(&finder.traps, &stretch.host, &self.later_values).or(finder.last);
            self.stretch = None;
        } else {
            // The step that it starts in, or else the start of the run.
            self.searched_from = Some(finder.step);
            let Some(traced) = reruns.trace(timeline, finder.step, finder) else {
                return Some(Found::Nothing);
            };
            finder = traced.observer;
        }
        if let Some((place, reason)) = finder.last {
            return Some(Found::At(place, reason));
        }
        let Some((timeline, earliest)) = timeline.zip(self.searched_from.flatten()) else {
            return Some(Found::Nothing);
        };
        self.later_values = std::mem::take(&mut finder.first_values);
        self.stretch = timeline.stretch_before(earliest);
        self.searched_from = Some(self.stretch.as_ref().map(|stretch| stretch.host.world.step));
        self.finder = Some(LastTrap { step: None, before: u64::MAX, ..finder });
        None
    }
}

/// `host` has played up to a keyframe, where the watches saw `later_values`.
fn change_between_steps(
    traps: &Traps,
    host: &Host,
    later_values: &[Option<Value>],
) -> Option<(Place, Reason)> {
    let earlier_values = watched_values(traps, host);
    let mut pairs = traps.watches.iter().zip(earlier_values.iter().zip(later_values));
    let (watch, (old, new)) = pairs.find(|(_, (old, new))| old != new)?;
    let change = Change { is_between_steps: true, ..Change::new(watch, host, old.as_ref(), new.as_ref()) };
    Some((Place { step: Some(host.world.step), count: 0 }, Reason::Change(change)))
}
