//! Shows traced code to its observer: the calls under way, their variables, and a world with no holes in it.

use std::mem::swap;

use rhai::EvalAltResult;

use super::paths::{Anchor, leniency_of};
use super::{CallKind, Machine, Outcome, Running, places};
use crate::script::analysis::Leniency;
use crate::script::code::{Action, Code, Source, TracePoint, Way};
use crate::script::run::{MomentKind, StackFrame};
use crate::script::syntax::line_and_column;
use crate::value::{Dict, EntityId, List, Value};

/// The calls under way in one machine.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    machine: &'a Machine,
    code: &'a Code,
}

impl<'a> Stack<'a> {
    /// How many calls its first routine has led to.
    pub fn depth(self) -> usize {
        let sites = self.machine.frames.iter().map(|frame| frame.site as usize).chain([self.machine.at]);
        sites.map(|site| self.code.views[site].outwards().count()).sum::<usize>() - 1
    }

    /// Innermost first. `entity` is the one whose hook is running.
    pub fn frames(self, mut entity: Option<EntityId>) -> impl Iterator<Item = StackFrame> + 'a {
        let Self { machine, code } = self;
        let mut senders = machine.senders.iter().rev();
        let callers = machine.frames.iter().rev();
        let routines = [(machine.at, machine.base)]
            .into_iter()
            .chain(callers.clone().map(|frame| (frame.site as usize, frame.base as usize)));
        routines.zip(callers.map(|frame| Some(frame.kind)).chain([None])).enumerate().flat_map(
            move |(outwards, ((site, base), kind))| {
                let beneath = &machine.frames[..machine.frames.len() - outwards];
                let own_entity = entity;
                if kind == Some(CallKind::Message) {
                    entity = senders.next().and_then(|sender| sender.running.entity);
                }
                let mut position = code.sites[site].position;
                code.views[site].outwards().map(move |view| {
                    let (line, column) = line_and_column(position).unwrap_or_default();
                    position = view.caller.as_ref().map_or(position, |&(_, call)| call);
                    let is_hidden = |index: usize| {
                        view.locals[index + 1..].iter().any(|later| later.0 == view.locals[index].0)
                    };
                    let locals = view.locals.iter().enumerate().filter(|&(index, _)| !is_hidden(index));
                    StackFrame {
                        function: view.function,
                        line,
                        column,
                        this: view.this.map_or(own_entity.into(), |this| self.value(base, this)),
                        entity: own_entity,
                        leniency: view
                            .fallback
                            .map_or(Leniency::Never, |own| leniency_of(own, code, beneath)),
                        home: view
                            .fallback
                            .and_then(|fallback| fallback.home)
                            .map(|home| self.value(base, home)),
                        locals: locals
                            .map(|(_, (name, source))| (name.clone(), self.value(base, *source)))
                            .collect(),
                        is_hook: view.caller.is_none() && kind.is_none_or(|kind| kind == CallKind::Message),
                    }
                })
            },
        )
    }

    fn value(self, base: usize, source: Source) -> Value {
        let value = match source.register() {
            Some(register) => &self.machine.stack[base + usize::from(register)],
            None => &self.code.constants[source.constant_index()],
        };
        if let Value::Variable(shared) = value { shared.borrow().clone() } else { value.clone() }
    }
}

/// What a value that is on loan has left empty.
#[derive(Clone, Copy)]
enum Hole {
    /// Of an iteration's item.
    Item(usize),
    Loan(usize),
}

impl Running<'_> {
    #[cold]
    pub(super) fn trace(&mut self, point: TracePoint) -> Outcome {
        let (line, column) = line_and_column(self.site().position).unwrap_or_default();
        let function = self.code.views[self.machine.at].function;
        self.observe(match point {
            TracePoint::Statement => MomentKind::Statement { function, line, column },
            TracePoint::Leave => MomentKind::Leave,
        })?;
        self.machine.at += 1;
        Ok(())
    }

    /// Before the error unwinds anything.
    #[cold]
    pub(super) fn trace_error(&mut self, error: &EvalAltResult) {
        let Some(tracer) = self.host.tracer.as_mut().filter(|_| !self.code.views.is_empty()) else { return };
        match tracer.halted_at {
            Some(depth) if self.host.depth < depth => {
                tracer.halted_at = Some(self.host.depth);
                let stack = Stack { machine: self.machine, code: self.code };
                tracer.outer_frames.extend(stack.frames(self.host.running.entity));
            }
            None if !tracer.is_unwinding => {
                let mut sites =
                    self.machine.frames.iter().map(|frame| frame.site as usize).chain([self.machine.at]);
                let is_caught = error.unwrap_inner().is_catchable()
                    && sites.any(|site| self.code.sites[site].handler.is_some());
                if !is_caught {
                    // The error in hand ends the step anyway.
                    let _ = self.observe(MomentKind::Error);
                }
            }
            _ => {}
        }
    }

    /// While the observer looks, each value that is on loan is also back where it came from.
    fn observe(&mut self, kind: MomentKind) -> Outcome {
        let mut filled = Vec::new();
        for loan in (0..self.machine.loans.len()).rev() {
            let register = self.machine.loans[loan].register;
            let iteration =
                self.machine.iterations.iter().rposition(|underway| underway.first + 1 == register);
            let item = iteration.map(|iteration| (Hole::Item(iteration), register + 1));
            for (hole, lent) in item.into_iter().chain([(Hole::Loan(loan), register)]) {
                let mut value = self.machine.stack[lent].clone();
                if self.swap_with_hole(hole, &mut value).is_some() {
                    filled.push((hole, value));
                }
            }
        }
        let outcome = self.host.observe(kind, Some(Stack { machine: self.machine, code: self.code }));
        for (hole, mut value) in filled.into_iter().rev() {
            self.swap_with_hole(hole, &mut value);
        }
        outcome.map_err(|fault| self.halt(fault))
    }

    fn swap_with_hole(&mut self, hole: Hole, value: &mut Value) -> Option<()> {
        match hole {
            Hole::Item(iteration) => {
                let Machine { iterations, stack, .. } = &mut *self.machine;
                let underway = &iterations[iteration];
                underway.iteration.lent_slot(&mut stack[underway.first + 1]).map(|slot| swap(slot, value))
            }
            Hole::Loan(loan) => self.swap_with_lender(loan, value),
        }
    }

    fn swap_with_lender(&mut self, loan: usize, value: &mut Value) -> Option<()> {
        // One that is shared has left its old value in place.
        let loan = Some(&self.machine.loans[loan]).filter(|loan| loan.before.is_none())?;
        let path = self.lent_path(loan.site)?;
        let (Action::Call { call, .. } | Action::Iterate { call, .. }) = &self.code.sites[loan.site].action
        else {
            return None;
        };
        let base = loan.register - usize::from(call.window);
        let keys = Vec::from_iter(path.steps.iter().map(|step| match &step.way {
            Way::Key(key) => key.entry.text.clone().into(),
            Way::Index(index) => Stack { machine: self.machine, code: self.code }.value(base, *index),
        }));
        match loan.anchor {
            Anchor::Field(ref owner, at) => {
                let Way::Key(key) = &path.steps[at].way else { return None };
                let field = places::fields_mut(self.host, owner)?.find_mut(key.name, &key.field)?;
                swap(slot_in(field, &keys[at + 1..])?, value)
            }
            Anchor::Register(root) => swap(slot_in(&mut self.machine.stack[root], &keys)?, value),
            Anchor::Shared(ref variable) => swap(slot_in(&mut variable.borrow_mut(), &keys)?, value),
            Anchor::Copy(_) | Anchor::Fixed => return None,
        }
        Some(())
    }
}

fn slot_in<'v>(root: &'v mut Value, keys: &[Value]) -> Option<&'v mut Value> {
    keys.iter().try_fold(root, |value, key| match (value, key) {
        (Value::Array(list), &Value::Int(index)) => {
            let from_start = if index < 0 { index + list.0.len() as i64 } else { index };
            List::unshared(list).get_mut(usize::try_from(from_start).ok()?)
        }
        (Value::Map(dict), Value::Str(name)) => Dict::unshared(dict).get_mut(name),
        _ => None,
    })
}
