//! Calls and returns: finds what a call means for its receiver, and starts or ends a frame.

use std::mem::take;

use rhai::EvalAltResult;
use smallvec::SmallVec;

use super::functions::Values;
use super::loans::Borrower;
use super::paths::{Anchor, Edit, Spot};
use super::{CallKind, Outcome, Running};
use crate::limits;
use crate::script::code::{Access, Call, Callee, Code, Core, Path, Register, Routine, Source};
use crate::script::run::access::{StandIn, Wanted};
use crate::script::run::host::too_deep;
use crate::script::standard::{Effect, changes_receiver};
use crate::value::{EntityId, Pointer, Value};

/// The routine of a pointer that can be called with `count` arguments and no further thought.
#[inline(always)]
pub fn ready_routine<'c>(code: &'c Code, pointer: &Pointer, count: usize) -> Option<&'c Routine> {
    let routine = code.routines.get(pointer.routine? as usize)?;
    let is_plain = routine.parameters == count && routine.captures == pointer.bound.len();
    (is_plain && !changes_own_copy(routine, pointer)).then_some(routine)
}

/// Whether a closure may change a `this` that it has only a copy of.
#[inline(always)]
fn changes_own_copy(routine: &Routine, pointer: &Pointer) -> bool {
    routine.captures_this && routine.changes_this && !pointer.bound[1].is_owner()
}

/// Puts a pointer's captures in a new frame. With `running`, the call has no `this` of its own.
#[inline(always)]
pub fn bind(
    registers: &mut [Value],
    pointer: &Pointer,
    routine: &Routine,
    running: Option<Option<EntityId>>,
) {
    if let Some(running) = running {
        match running {
            _ if routine.captures_this => registers[0].set_to(&pointer.bound[1]),
            Some(id) => registers[0].set(Value::Entity(id)),
            None => registers[0].set(Value::Unit),
        }
    }
    for (index, captured) in pointer.bound.iter().take(routine.captures).enumerate() {
        registers[1 + routine.parameters + index].set_to(captured);
    }
}

impl<'a> Running<'a> {
    pub(super) fn call(&mut self, to: Register, call: &Call) -> Outcome {
        let receiver = call.receiver.as_ref().map(|path| self.read(path)).transpose()?;
        for (&source, register) in call.arguments.iter().zip(call.window + 1..) {
            if source != register.into() {
                let value = self.source(source).copied();
                self.register(register).set(value);
            }
        }
        let count = call.arguments.len();
        let (Some(path), Some(receiver)) = (&call.receiver, receiver) else {
            if let Callee::Routine(routine) = call.callee {
                *self.register(call.window) = self.host.running.entity.into();
                return self.enter(routine, call.window, to, CallKind::Plain);
            }
            let mut values = self.take_arguments(call.window, count);
            return self.call_function(to, call, &mut values);
        };

        let own = match (&receiver, call.callee) {
            (Value::Function(pointer), Callee::Core(Core::Call)) => {
                return self.call_pointer(pointer, call.window, count, to, false, CallKind::Plain);
            }
            (_, Callee::Core(Core::Call)) => Some(self.take_pointer(call, &receiver)?),
            (Value::Map(dict), _)
                if call.is_method
                    && let Some(Value::Function(pointer)) = dict.get(&call.name) =>
            {
                Some(pointer.clone())
            }
            _ => None,
        };
        if let Some(pointer) = own {
            let count = count - usize::from(matches!(call.callee, Callee::Core(Core::Call)));
            let routine = self.resolve(&pointer, count).map(|routine| &self.code.routines[routine as usize]);
            let kind = self.pass_receiver(call, path, receiver, routine, true)?;
            return self.call_pointer(&pointer, call.window, count, to, true, kind);
        }
        let typed = call.typed.iter().find(|(name, _)| *name == self.type_name(&receiver));
        match typed.map_or(call.callee, |&(_, routine)| Callee::Routine(routine)) {
            Callee::Routine(routine) => {
                let kind = self.pass_receiver(
                    call,
                    path,
                    receiver,
                    Some(&self.code.routines[routine as usize]),
                    false,
                )?;
                self.enter(routine, call.window, to, kind).inspect_err(|_| self.cancel(kind))
            }
            _ => self.call_on_receiver(to, call, path, receiver),
        }
    }

    /// For `value.call(pointer, ...)`: takes the pointer out from before the arguments.
    fn take_pointer(&mut self, call: &Call, receiver: &Value) -> Outcome<std::rc::Rc<Pointer>> {
        let mismatch = |found: &Value, position| {
            EvalAltResult::ErrorMismatchDataType("Fn".into(), self.type_name(found), position).into()
        };
        let first = self.machine.base + usize::from(call.window) + 1;
        let pointer = match &self.machine.stack[first] {
            _ if !call.is_method => return Err(mismatch(receiver, call.first_argument)),
            _ if call.arguments.is_empty() => return Err(mismatch(receiver, self.site().position)),
            Value::Function(pointer) => pointer.clone(),
            other => return Err(mismatch(other, call.first_argument)),
        };
        self.machine.stack[first..first + call.arguments.len()].rotate_left(1);
        Ok(pointer)
    }

    /// Puts the receiver where the callee's `this` goes. With no `routine`, the callee is not a script's.
    fn pass_receiver(
        &mut self,
        call: &Call,
        path: &Path,
        mut receiver: Value,
        routine: Option<&Routine>,
        is_pointer: bool,
    ) -> Outcome<CallKind> {
        let register = self.machine.base + usize::from(call.window);
        let is_lent = !receiver.is_owner() && routine.is_none_or(|routine| routine.changes_this);
        if is_lent {
            let reach = routine.map_or(&crate::script::analysis::Reach::UNBOUNDED, |routine| &routine.reach);
            let borrower = Borrower {
                reach,
                sees_root: is_pointer && path.access == Access::Shared,
                lends_items: false,
            };
            receiver = self.lend(path, receiver, register, &borrower)?;
        }
        self.machine.stack[register].set(receiver);
        Ok(if is_lent { CallKind::Loan } else { CallKind::Plain })
    }

    /// Undoes what was readied for a call that has failed.
    pub(super) fn cancel(&mut self, kind: CallKind) {
        // The error in hand is the one to report.
        let _ = self.settle(kind);
    }

    fn settle(&mut self, kind: CallKind) -> Outcome {
        match kind {
            CallKind::Loan => return self.repay(),
            CallKind::Message => drop(self.end_deliveries()),
            CallKind::Plain | CallKind::Callback => {}
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, routine: u32, window: Register, to: Register, kind: CallKind) -> Outcome {
        let routine = &self.code.routines[routine as usize];
        if self.host.depth + self.machine.frames.len() >= limits::CALL_DEPTH {
            return Err(self.halt(too_deep()));
        }
        self.spend(routine.cost.into())?;
        self.machine.call(routine, self.machine.at, window, to, kind);
        Ok(())
    }

    pub(super) fn return_from(&mut self, from: Source) -> Outcome {
        let result = self.source(from).clone();
        let Some(frame) = self.machine.frames.pop() else { unreachable!("the op ends the first routine") };
        self.machine.at = frame.site as usize;
        self.machine.base = frame.base as usize;
        if frame.kind == CallKind::Message {
            return self.take_answer(result, frame.to);
        }
        self.settle(frame.kind)?;
        self.give(frame.to, result)
    }

    /// The routine that a pointer means when it is given `count` arguments.
    pub(super) fn resolve(&self, pointer: &Pointer, count: usize) -> Option<u32> {
        let script = match pointer.routine {
            Some(index) => {
                let routine = &self.code.routines[index as usize];
                let function = &self.game.functions[routine.function];
                if routine.parameters + routine.captures == count + pointer.bound.len() {
                    return Some(index);
                }
                Some(function.script).filter(|_| !function.is_closure())?
            }
            None => self.site().script,
        };
        Some(self.game.function(script, &pointer.name, count + pointer.bound.len())? as u32)
    }

    /// The arguments follow `window`, which holds `this` if `is_bound`.
    pub(super) fn call_pointer(
        &mut self,
        pointer: &Pointer,
        window: Register,
        count: usize,
        to: Register,
        is_bound: bool,
        kind: CallKind,
    ) -> Outcome {
        let Some(index) = self.resolve(pointer, count) else {
            let outcome = self.call_by_name(pointer, window, count, is_bound);
            let result = outcome.inspect_err(|_| self.cancel(kind))?;
            self.settle(kind)?;
            return self.give(to, result);
        };
        let routine = &self.code.routines[index as usize];
        let site = self.machine.at;
        let has_copy = !is_bound && changes_own_copy(routine, pointer);
        self.enter(index, window, to, if has_copy { CallKind::Loan } else { kind })
            .inspect_err(|_| self.cancel(kind))?;
        let registers = &mut self.machine.stack[self.machine.base..];
        let curried = &pointer.bound[routine.captures..];
        registers[1..=routine.parameters].rotate_right(curried.len());
        registers[1..=curried.len()].clone_from_slice(curried);
        bind(registers, pointer, routine, (!is_bound).then_some(self.host.running.entity));
        if has_copy {
            self.forbid_change(site, self.machine.base);
        }
        Ok(())
    }

    /// For a pointer to a function of the engine or of Rhai.
    fn call_by_name(
        &mut self,
        pointer: &Pointer,
        window: Register,
        count: usize,
        is_bound: bool,
    ) -> Outcome<Value> {
        let captures = pointer.routine.map_or(0, |routine| self.code.routines[routine as usize].captures);
        let mut values = Values::from_iter(pointer.bound[captures..].iter().cloned());
        // In a callback, Rhai puts the item after what is curried.
        let is_callback = matches!(self.site().action, crate::script::code::Action::CallBack { .. });
        let place = if is_callback { values.len() } else { 0 };
        if is_bound {
            values.insert(place, take(self.register(window)));
        }
        values.extend(self.take_arguments(window, count));
        let outcome = self.apply(self.callee_named(&pointer.name, values.len()), &pointer.name, &mut values);
        if is_bound {
            *self.register(window) = take(&mut values[place]);
        }
        outcome
    }

    fn take_arguments(&mut self, window: Register, count: usize) -> Values {
        let first = self.machine.base + usize::from(window) + 1;
        self.machine.stack[first..first + count].iter_mut().map(take).collect::<SmallVec<_>>()
    }

    fn call_function(&mut self, to: Register, call: &Call, values: &mut [Value]) -> Outcome {
        if let Callee::Native(native) = call.callee
            && let Some(deliveries) = self.game.natives[native as usize].begin(self.host, values)
        {
            let deliveries = deliveries.map_err(|fault| self.raise(fault))?;
            return self.deliver(deliveries, call.window, to);
        }
        let result = self.apply(call.callee, &call.name, values)?;
        self.give(to, result)
    }

    pub(super) fn check_may_change(&self, call: &Call, path: &Path) -> Outcome {
        if path.access == Access::Fixed && matches!(self.anchor(path), Anchor::Fixed) {
            return Err(EvalAltResult::ErrorNonPureMethodCallOnConstant(
                call.name.to_string(),
                self.site().position,
            )
            .into());
        }
        Ok(())
    }

    /// Calls a function of the engine or of Rhai, in place if it changes its receiver.
    fn call_on_receiver(&mut self, to: Register, call: &Call, path: &Path, mut receiver: Value) -> Outcome {
        let effect = match call.callee {
            Callee::Native(native)
                if path.steps.is_empty() && self.game.natives[native as usize].is_of_entities() =>
            {
                match self.stand_in(path, Wanted::Entity) {
                    Some((StandIn::Home, Some(home))) => receiver = self.source(home).clone(),
                    Some(_) => receiver = self.host.running.entity.into(),
                    None => {}
                }
                Effect::Reads
            }
            Callee::Native(_) => Effect::Reads,
            Callee::Builtin(builtin) if let Some(effect) = builtin.effect(&receiver) => effect,
            Callee::Core(Core::Take)
                if !path.steps.is_empty() || !receiver.is_owner() || path.this.is_none() =>
            {
                Effect::Changes
            }
            _ if matches!(receiver, Value::Foreign(_) | Value::Int(_))
                && changes_receiver(&call.name, call.arguments.len()) =>
            {
                Effect::Changes
            }
            _ => Effect::Reads,
        };
        let mut values = self.take_arguments(call.window, call.arguments.len());
        values.insert(0, receiver);
        if effect == Effect::Reads {
            return self.call_function(to, call, &mut values);
        }
        self.check_may_change(call, path)?;
        values[0] = Value::Unit;
        let anchor = self.anchor(path);
        let mut result = Value::Unit;
        let mut change = |this: &mut Self, slot: &mut Value, spot: Spot| {
            if let (Effect::Stores, Some(stored)) = (effect, values.last()) {
                let is_spread = matches!(&*call.name, "append" | "splice" | "mixin" | "fill_with");
                this.check_stored(
                    stored,
                    Spot { depth: spot.depth.map(|depth| depth + usize::from(!is_spread)), ..spot },
                )?;
            }
            this.avoid_copying(slot);
            std::mem::swap(slot, &mut values[0]);
            let outcome = this.apply(call.callee, &call.name, &mut values);
            std::mem::swap(slot, &mut values[0]);
            outcome.map(|value| result = value)
        };
        self.edit(path, &anchor, &mut Edit { is_assignment: false, reads: true, change: &mut change })?;
        self.give(to, result)
    }
}
