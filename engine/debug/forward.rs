//! Goes on through one step, until a trap or the goal of a "step over", "into" or "out" stops it.

use std::ops::ControlFlow;

use super::stop::prints;
use super::traps::Sprung;
use super::{Reason, Traps};
use crate::script::{Moment, MomentKind, Observer, WaitKey};
use crate::world::{EntityId, Symbol};

#[derive(Clone, Debug)]
pub enum Goal {
    /// The next of any hook.
    Statement(Reason),
    /// The next statement with at most so many calls under way. It follows a wait of the hook at that level.
    Within { depth: usize, hook_level: Option<u16> },
    /// The same, once a wait has gone on. The depth counts from that of the wait, since its hook may have been a
    /// message, and goes on with no sender beneath it.
    AfterWait { wait: WaitKey, deeper_by: isize },
    /// In this very step: a breakpoint, or else the first statement of that function and entity, or else of any.
    Again { function: Option<Symbol>, entity: Option<EntityId> },
}

pub struct Forward {
    pub traps: Traps,
    pub goal: Option<Goal>,
    pub step: Option<u64>,
    /// The moments up to this one have been passed already.
    pub after: Option<u64>,
    /// How many of the step's prints have been shown.
    pub prints_shown: usize,
    /// Log messages, each after the prints that come before it.
    pub lines: Vec<String>,
    pub found: Option<(u64, Reason)>,
    /// For [`Goal::Again`], the best so far, with whether it is in the right function.
    pub fallback: Option<(u64, bool)>,
}

impl Observer for Forward {
    fn has_been_beyond(&self, count: u64) -> bool {
        Some(count) <= self.after
    }

    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        if moment.count == 0 {
            self.traps.begin_step(moment.host, self.step, true);
        }
        let mut logs = Vec::new();
        self.traps.see(moment, |sprung| match sprung {
            Sprung::Stop(count, reason) if Some(count) > self.after => {
                self.found.get_or_insert((count, reason));
            }
            Sprung::Stop(..) => {}
            Sprung::Log(line) => logs.push(line),
        });
        if Some(moment.count) > self.after
            && self.found.as_ref().is_none_or(|(count, _)| *count == moment.count)
        {
            if !logs.is_empty() {
                let unshown = Vec::from_iter(prints(moment.host).skip(self.prints_shown).cloned());
                self.prints_shown += unshown.len();
                self.lines.extend(unshown.into_iter().chain(logs));
            }
            self.approach_goal(moment);
        }
        // A slow condition has an allowance of its own each time, so no limit would end the step for a save.
        let is_interrupted =
            moment.count % 1024 == 1023 && moment.host.game.settings.watchdog.is_interrupting();
        if self.found.is_some() || is_interrupted {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Forward {
    fn approach_goal(&mut self, moment: &Moment) {
        let Some(goal) = &mut self.goal else { return };
        let mut arrive = |reason| {
            self.found.get_or_insert((moment.count, reason));
        };
        match (&*goal, &moment.kind) {
            (Goal::Statement(reason), MomentKind::Statement { .. }) => arrive(reason.clone()),
            (&Goal::Within { depth, .. }, MomentKind::Statement { .. }) if moment.depth <= depth => {
                arrive(Reason::Step)
            }
            (Goal::Within { .. }, MomentKind::Leave) if moment.depth == 1 => {
                *goal = Goal::Statement(Reason::Step)
            }
            (Goal::Within { .. }, MomentKind::Phase(_)) => *goal = Goal::Statement(Reason::Step),
            (&Goal::Within { depth, hook_level }, MomentKind::Wait(wait))
                if hook_level == Some(moment.hook_level()) =>
            {
                *goal =
                    Goal::AfterWait { wait: wait.clone(), deeper_by: depth as isize - moment.depth as isize }
            }
            (Goal::AfterWait { wait, deeper_by }, MomentKind::Resume(resumed, calls)) if wait == resumed => {
                let hook_level = Some(moment.hook_level() + 1);
                *goal = Goal::Within { depth: calls.saturating_add_signed(*deeper_by), hook_level }
            }
            (&Goal::Again { function: wanted, entity }, &MomentKind::Statement { function, .. }) => {
                let is_right =
                    wanted == Some(moment.host.game.functions[function].name) && entity == moment.entity();
                if self.fallback.is_none_or(|(_, was_right)| is_right && !was_right) {
                    self.fallback = Some((moment.count, is_right));
                }
            }
            _ => {}
        }
    }
}
