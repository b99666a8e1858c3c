//! All that can end a run through a step, in either direction: breakpoints, and watches on values.

use super::breakpoints::{Reaction, holds};
use super::{Breakpoint, Reason, Target, summary};
use crate::fault::Fault;
use crate::script::{Host, Moment, MomentKind, StackFrame};
use crate::world::Value;

/// A data breakpoint.
#[derive(Clone)]
pub struct Watch {
    pub id: u64,
    pub target: Target,
    /// Asked just after a change, with the target's owner as `this`.
    pub condition: Option<String>,
    /// As of the last moment.
    value: Option<Value>,
}

impl Watch {
    pub fn new(id: u64, target: Target, condition: Option<String>) -> Self {
        Self { id, target, condition, value: None }
    }

    /// How its value differs from that of the last moment, which it then forgets.
    fn take_change(&mut self, host: &Host) -> Option<Change> {
        let old = std::mem::replace(&mut self.value, self.target.read(host));
        (old != self.value).then(|| Change::new(self, host, old.as_ref(), self.value.as_ref()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub watch: u64,
    /// Such as "ship#3.hp: 3 -> 2".
    pub text: String,
    /// It came between two steps, by a reload or from the console.
    pub is_between_steps: bool,
}

impl Change {
    pub(super) fn new(watch: &Watch, host: &Host, old: Option<&Value>, new: Option<&Value>) -> Self {
        let name = watch.target.name(host);
        let text = match [old, new].map(|value| value.map(|value| summary(host, value))) {
            [Some(old), Some(new)] => format!("{name}: {old} -> {new}"),
            [None, new] => format!("{name} begins as {}", new.unwrap_or_default()),
            [Some(_), None] => format!("{name} is removed"),
        };
        Self { watch: watch.id, text, is_between_steps: false }
    }
}

/// What a moment has sprung.
pub enum Sprung {
    /// With the count of the moment to stop at.
    Stop(u64, Reason),
    Log(String),
}

#[derive(Clone, Default)]
pub struct Traps {
    pub breakpoints: Vec<Breakpoint>,
    pub watches: Vec<Watch>,
}

impl Traps {
    pub fn is_empty(&self) -> bool {
        self.breakpoints.is_empty() && self.watches.is_empty()
    }

    pub(super) fn begin_step(&mut self, host: &Host, step: Option<u64>, is_forward: bool) {
        self.breakpoints
            .iter_mut()
            .for_each(|breakpoint| breakpoint.begin_step(&host.game, step, is_forward));
        self.watches.iter_mut().for_each(|watch| watch.value = watch.target.read(host));
    }

    /// Held values would make the run's next change to them a copy.
    pub(super) fn end_step(&mut self) {
        self.watches.iter_mut().for_each(|watch| watch.value = None);
    }

    /// In the order of their counts. A change is seen a moment after what made it, and stops on that.
    pub(super) fn see(&mut self, moment: &mut Moment, mut spring: impl FnMut(Sprung)) {
        if !moment.kind.is_counted() {
            return;
        }
        for watch in &mut self.watches {
            let Some(mut change) = watch.take_change(moment.host) else { continue };
            match watch
                .condition
                .as_deref()
                .map(|condition| holds_of(moment.host, condition, &watch.target.owner))
            {
                Some(Ok(false)) => continue,
                Some(Err(fault)) => change.text += &format!(" ({})", fault.message),
                _ => {}
            }
            spring(Sprung::Stop(moment.count.saturating_sub(1), Reason::Change(change)));
        }
        let MomentKind::Statement { function, line, column } = moment.kind else { return };
        let script = moment.host.game.functions[function].script;
        for breakpoint in
            self.breakpoints.iter_mut().filter(|breakpoint| breakpoint.is_at(script, line, column))
        {
            match breakpoint.reach(moment) {
                Some(Reaction::Stop(fault)) => {
                    spring(Sprung::Stop(moment.count, Reason::Breakpoint(breakpoint.id, fault)))
                }
                Some(Reaction::Log(line)) => spring(Sprung::Log(line)),
                None => {}
            }
        }
    }
}

fn holds_of(host: &mut Host, condition: &str, owner: &Value) -> Result<bool, Fault> {
    let frame = StackFrame::outside_scripts(owner.clone());
    holds(host, condition, Some(&frame))
}
