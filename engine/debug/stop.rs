//! A run as it stands at one place.

use std::ops::ControlFlow;

use super::{Change, Place, Reruns};
use crate::fault::{Fault, Location};
use crate::replay::Timeline;
use crate::script::{Host, Moment, MomentKind, Observer, Output, Phase, StackFrame};

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Entry,
    Pause,
    Step,
    /// With the fault of its condition, if that is why.
    Breakpoint(u64, Option<Fault>),
    Change(Change),
    Error(Fault),
    /// Going back has found nothing sooner.
    StartOfHistory,
    /// The wait that was being stepped over was cancelled, or its entity has gone.
    WaitEnded,
}

pub struct Stop {
    pub place: Place,
    pub reason: Reason,
    /// Innermost first. With none, the engine is at its own work.
    pub frames: Vec<StackFrame>,
    pub phase: Phase,
    /// Has a copy of the world, halfway through the step.
    pub host: Host,
    /// The step's so far.
    pub(super) prints: Vec<String>,
    pub(super) hook_level: u16,
}

pub(super) fn prints(host: &Host) -> impl Iterator<Item = &String> {
    host.outbox.iter().filter_map(Output::printed)
}

/// Copies the first moment that it wants, and ends the step there.
struct Capture<F> {
    wants: F,
    /// Whether the step has got there before.
    is_known: bool,
    step: Option<u64>,
    stop: Option<Stop>,
}

impl<F: FnMut(&Moment) -> bool + 'static> Observer for Capture<F> {
    fn has_been_beyond(&self, _count: u64) -> bool {
        self.is_known
    }

    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        if !moment.kind.is_counted() || !(self.wants)(moment) {
            return ControlFlow::Continue(());
        }
        self.stop = Some(Stop {
            place: Place { step: self.step, count: moment.count },
            reason: Reason::Step,
            frames: moment.frames().collect(),
            phase: moment.phase,
            host: Host::new(moment.host.game.clone(), moment.host.world.clone()),
            prints: prints(moment.host).cloned().collect(),
            hook_level: moment.hook_level(),
        });
        ControlFlow::Break(())
    }
}

/// Finds where a step was, for a fault that no script raised: one of the engine's own, or a limit that traced code
/// does not meet.
struct LastSign {
    location: Option<Location>,
    on_its_line: Option<u64>,
    last: u64,
}

impl Observer for LastSign {
    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        let game = &moment.host.game;
        match (&moment.kind, &self.location) {
            (kind, _) if !kind.is_counted() => return ControlFlow::Continue(()),
            (&MomentKind::Statement { function, line, .. }, Some(location))
                if line == location.line
                    && game.scripts[game.functions[function].script].label == *location.file =>
            {
                self.on_its_line = Some(moment.count)
            }
            _ => {}
        }
        self.last = moment.count;
        ControlFlow::Continue(())
    }
}

impl Reruns {
    pub(super) fn stop_where(
        &mut self,
        timeline: Option<&Timeline>,
        step: Option<u64>,
        reason: Reason,
        is_known: bool,
        wants: impl FnMut(&Moment) -> bool + 'static,
    ) -> Option<Stop> {
        let traced = self.trace(timeline, step, Capture { wants, is_known, step, stop: None })?;
        let mut stop = Stop { reason, ..traced.observer.stop? };
        stop.frames.extend(traced.outer_frames);
        Some(stop)
    }

    pub fn stop_at(&mut self, timeline: Option<&Timeline>, place: Place, reason: Reason) -> Option<Stop> {
        self.stop_where(timeline, place.step, reason, true, move |moment| moment.count == place.count)
    }

    /// At its first statement, if it has one.
    pub(super) fn stop_early(
        &mut self,
        timeline: Option<&Timeline>,
        step: Option<u64>,
        reason: Reason,
    ) -> Option<Stop> {
        let is_statement = |moment: &Moment| matches!(moment.kind, MomentKind::Statement { .. });
        let first = self.stop_where(timeline, step, reason.clone(), false, is_statement);
        first.or_else(|| self.stop_at(timeline, Place { step, count: 0 }, reason))
    }

    /// For a step that has failed with `fault`.
    pub(super) fn stop_on_error(
        &mut self,
        timeline: Option<&Timeline>,
        step: Option<u64>,
        fault: &Fault,
    ) -> Option<Stop> {
        let reason = || Reason::Error(fault.clone());
        self.stop_where(timeline, step, reason(), false, |moment| moment.kind == MomentKind::Error).or_else(
            || {
                let sign = LastSign { location: fault.location.clone(), on_its_line: None, last: 0 };
                let sign = self.trace(timeline, step, sign)?.observer;
                self.stop_at(timeline, Place { step, count: sign.on_its_line.unwrap_or(sign.last) }, reason())
            },
        )
    }
}

impl Stop {
    pub fn location(&self) -> Option<Location> {
        let frame = self.frames.first()?;
        let game = &self.host.game;
        let script = &game.scripts[game.functions[frame.function].script];
        Some(Location::new(&script.label, &script.text, frame.line, frame.column))
    }

    /// Such as "ship.rhai:12", or "the engine's `move` phase".
    pub fn whereabouts(&self) -> String {
        match (&self.reason, self.location()) {
            (Reason::Change(Change { is_between_steps: true, .. }), _) => "a reload or the console".into(),
            (_, Some(location)) => {
                format!("{}:{}", location.file.rsplit(['/', '\\']).next().unwrap_or(""), location.line)
            }
            (_, None) => format!("the engine's `{}` phase", self.phase.name()),
        }
    }

    /// Such as "step 12".
    pub fn when(&self) -> String {
        self.place.step.map_or("the start".into(), |step| format!("step {step}"))
    }

    /// What the user must be told beside where it is.
    pub fn explanation(&self) -> Option<String> {
        Some(match &self.reason {
            Reason::Entry | Reason::Pause | Reason::Step | Reason::Breakpoint(_, None) => return None,
            Reason::Breakpoint(_, Some(fault)) | Reason::Error(fault) => fault.message.clone(),
            Reason::Change(change) => {
                let is_by_engine = self.frames.is_empty() && !change.is_between_steps;
                let work = if is_by_engine { format!(" ({})", self.phase.work()) } else { String::new() };
                format!("{}, in {}, by {}{work}", change.text, self.when(), self.whereabouts())
            }
            Reason::StartOfHistory => format!("history goes back no further than {}", self.when()),
            Reason::WaitEnded => {
                "the function never went on: its wait was cancelled, or its entity has gone".into()
            }
        })
    }
}
