//! The usual calls and returns, for `quick`. `None` leaves a case to `calls`, with nothing changed.

use super::near::Near;
use super::places::{self, fetch, source};
use super::{CallKind, Machine, Window, calls};
use crate::limits;
use crate::script::code::{Action, Call, Code, Register, Routine, Source};
use crate::script::run::Host;
use crate::script::standard::Meter;
use crate::value::Value;

/// What a method gets as `this`, or `Some(None)` if that must be lent.
#[inline(always)]
fn copy_unless_lent(receiver: &Value, call: &Call, routine: &Routine) -> Option<Option<Value>> {
    match receiver {
        _ if places::has_own_method(receiver, call) => None,
        Value::Map(_) | Value::Array(_) if routine.changes_this => Some(None),
        _ => (!routine.changes_this || receiver.is_owner()).then(|| Some(receiver.copied())),
    }
}

#[inline(never)]
fn search_for_receiver(
    host: &Host,
    registers: &Window,
    code: &Code,
    call: &Call,
    routine: &Routine,
) -> Option<Option<Value>> {
    let path = call.receiver.as_ref()?;
    places::look(&host.world, registers, &code.constants, path.root, &path.steps, |receiver| {
        copy_unless_lent(receiver, call, routine)
    })
}

impl Machine {
    #[inline(always)]
    fn may_call(&self, host: &Host, routine: &Routine, meter: &Meter) -> bool {
        host.depth + self.frames.len() < limits::CALL_DEPTH && !meter.runs_out(routine.cost.into())
    }

    #[inline(never)]
    pub(super) fn call_method(
        &mut self,
        host: &mut Host,
        code: &Code,
        routine: u32,
        reaches_field: bool,
        meter: &Meter,
    ) -> Option<()> {
        let Action::Call { to, ref call } = code.sites[self.at].action else { return None };
        let path = call.receiver.as_ref()?;
        let routine = &code.routines[routine as usize];
        self.may_call(host, routine, meter).then_some(())?;
        let registers = places::window(&mut self.stack, self.base);
        let near = Near { host, own: self.own };
        let copy = match near.follow(registers, &code.constants, path) {
            Some(receiver) => copy_unless_lent(receiver, call, routine),
            None => search_for_receiver(host, registers, code, call, routine),
        }?;
        let (receiver, kind) = match copy {
            Some(copy) => (copy, CallKind::Plain),
            None => (self.lend_directly(host, code, path, call.window, reaches_field)?, CallKind::Loan),
        };
        self.stack[self.base + usize::from(call.window)].set(receiver);
        self.call(routine, self.at, call.window, to, kind);
        Some(())
    }

    #[inline(never)]
    pub(super) fn call_pointer(
        &mut self,
        host: &Host,
        code: &Code,
        [to, window, count]: [u8; 3],
        pointer: Source,
        meter: &Meter,
    ) -> Option<()> {
        let pointer = match source(places::window(&mut self.stack, self.base), &code.constants, pointer) {
            Value::Function(pointer) => pointer.clone(),
            Value::Variable(shared) if let Value::Function(pointer) = &*shared.try_borrow().ok()? => {
                pointer.clone()
            }
            _ => return None,
        };
        let routine = calls::ready_routine(code, &pointer, count.into())?;
        self.may_call(host, routine, meter).then_some(())?;
        self.call(routine, self.at, window, to, CallKind::Plain);
        calls::bind(&mut self.stack[self.base..], &pointer, routine, Some(host.running.entity));
        Some(())
    }

    #[inline(never)]
    pub(super) fn call_back(
        &mut self,
        host: &Host,
        code: &Code,
        window: Register,
        meter: &Meter,
    ) -> Option<()> {
        let underway = self.iterations.last()?;
        let pointer = underway.pointer.clone()?;
        let routine = calls::ready_routine(code, &pointer, underway.arguments)?;
        self.may_call(host, routine, meter).then_some(())?;
        let is_bound = underway.iteration.passing.is_bound;
        let kind = if is_bound { CallKind::Callback } else { CallKind::Plain };
        self.call(routine, self.at, window, window - 2, kind);
        calls::bind(
            &mut self.stack[self.base..],
            &pointer,
            routine,
            (!is_bound).then_some(host.running.entity),
        );
        Some(())
    }

    #[inline(never)]
    pub(super) fn return_from(&mut self, host: &mut Host, code: &Code, from: Source) -> Option<()> {
        let &frame = self.frames.last()?;
        let registers = places::window(&mut self.stack, self.base);
        let result = match frame.kind {
            CallKind::Plain | CallKind::Callback => fetch(registers, code, &code.sites[self.at], from),
            CallKind::Loan => {
                let result = source(registers, &code.constants, from).copied();
                self.repay_directly(host, code, frame.base as usize)?;
                result
            }
            CallKind::Message => return None,
        };
        self.frames.pop();
        self.base = frame.base as usize;
        self.at = frame.site as usize + 1;
        self.stack[self.base + usize::from(frame.to)].set_by_parts(result);
        Some(())
    }
}
