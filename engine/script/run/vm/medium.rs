//! The ops that need a call: those that allocate, search, or run a function of Rhai's or the engine's.
//! Like `quick`, it raises no error of the language. It leaves those cases to `actions`.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use super::places::{self, follow, source};
use super::{CallKind, Machine, Window, calls, sequences};
use crate::fault::Fault;
use crate::limits;
use crate::script::code::{Action, Call, Callee, Code, Op, Register, Routine, Site, Source, Target};
use crate::script::run::{Game, Host};
use crate::script::standard::{self, Meter, Operator, add_to, compare, copying_work, operate};
use crate::value::{Dict, List, Pointer, Value};

pub enum Stop {
    /// The first routine has ended, with its result there.
    Returned(Source),
    /// The op in hand is to be done in full.
    Action,
    /// The meter must be looked at before this jump.
    OutOfFuel(Target),
    Failed(Fault),
}

/// Moves it out if this is its last use.
#[inline(always)]
fn fetch(registers: &mut Window, code: &Code, site: &Site, from: Source) -> Value {
    match from.register() {
        Some(from) if !registers[usize::from(from)].is_plain() && site.movable.has(from) => {
            take(&mut registers[usize::from(from)])
        }
        _ => source(registers, &code.constants, from).copied(),
    }
}

/// `a + b` and its like. A string or an array that is not needed again grows in place.
fn binary(registers: &mut Window, code: &Code, site: &Site, meter: &Meter) -> Option<(Register, Value)> {
    let constants = &code.constants[..];
    match site.action {
        Action::Binary { to, operator, a, b } => {
            if let Some(a) = a.register().filter(|&a| operator == Operator::Add && site.movable.has(a))
                && matches!(registers[usize::from(a)], Value::Str(_))
            {
                grow(registers, constants, a, b, meter)?;
                return Some((to, take(&mut registers[usize::from(a)])));
            }
            let a = source(registers, constants, a);
            // `actions` would add to it in place.
            (a.is_plain() || matches!(a, Value::Str(_)) || operator != Operator::Add).then_some(())?;
            Some((to, operate(operator, a, source(registers, constants, b), meter)?))
        }
        Action::Write { ref path, operator: Some(operator), from } => {
            let to = path.root.register()?;
            if registers[usize::from(to)].is_plain() {
                return Some((
                    to,
                    operate(operator, &registers[usize::from(to)], source(registers, constants, from), meter)
                        .filter(Value::is_plain)?,
                ));
            }
            (operator == Operator::Add && matches!(registers[usize::from(to)], Value::Str(_)))
                .then_some(())?;
            grow(registers, constants, to, from, meter)?;
            Some((to, take(&mut registers[usize::from(to)])))
        }
        _ => None,
    }
}

fn grow(
    registers: &mut Window,
    constants: &[Value],
    text: Register,
    more: Source,
    meter: &Meter,
) -> Option<()> {
    let (below, rest) = registers.split_at_mut(text.into());
    let (text, above) = rest.split_first_mut().filter(|(text, _)| copying_work(text) < 4)?;
    add_to(text, places::beside(below, above, constants, more)?, meter)
}

#[inline(never)]
fn call_method(
    machine: &mut Machine,
    host: &mut Host,
    code: &Code,
    to: Register,
    call: &Call,
    routine: &Routine,
) -> Option<()> {
    let path = call.receiver.as_ref()?;
    let registers = places::window(&mut machine.stack, machine.base);
    let mut is_lent = false;
    let receiver =
        places::look(&host.world, registers, &code.constants, path.root, &path.steps, |receiver| {
            is_lent = routine.changes_this && !receiver.is_owner();
            (!places::has_own_method(receiver, call))
                .then(|| if is_lent { Value::Unit } else { receiver.clone() })
        })?;
    let receiver =
        if is_lent { machine.lend_directly(host, code, path, call.window, routine)? } else { receiver };
    machine.stack[machine.base + usize::from(call.window)].set(receiver);
    machine.call(
        routine,
        machine.at,
        call.window,
        to,
        if is_lent { CallKind::Loan } else { CallKind::Plain },
    );
    Some(())
}

/// Does the op in hand, and those after it that `quick` never does. `None` goes back there.
#[inline(always)]
pub fn run(machine: &mut Machine, host: &mut Host, game: &Game, code: &Code) -> Option<Stop> {
    if let Some(target) = machine.jump_to_pay_for.take() {
        return Some(Stop::OutOfFuel(target));
    }
    loop {
        if let Err(stop) = step(machine, host, game, code) {
            return Some(stop);
        }
        if !code.ops[machine.at].always_calls() {
            return None;
        }
    }
}

/// In line in a loop, every arm's set-up would be hoisted out of it, and paid for by each op.
#[inline(never)]
fn step(machine: &mut Machine, host: &mut Host, game: &Game, code: &Code) -> Result<(), Stop> {
    let at = machine.at;
    let site = &code.sites[at];
    let meter = &*game.meter;
    let constants = &code.constants[..];
    let registers = places::window(&mut machine.stack, machine.base);

    macro_rules! register {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! go_on {
        () => {{
            machine.at = at + 1;
            return Ok(());
        }};
    }
    macro_rules! branch {
        ($is_taken:expr, $target:expr, $cost:expr) => {{
            if !$is_taken {
                go_on!()
            }
            if meter.runs_out($cost.into()) {
                return Err(Stop::OutOfFuel($target));
            }
            machine.at = $target as usize;
            return Ok(());
        }};
    }
    macro_rules! give {
        ($to:expr, $value:expr) => {{
            let value = $value;
            register!($to).set_by_parts(value);
            go_on!()
        }};
    }
    macro_rules! or_in_full {
        ($option:expr) => {
            match $option {
                Some(value) => value,
                None => return Err(Stop::Action),
            }
        };
    }
    let may_call = |routine: &Routine| {
        host.depth + machine.frames.len() < limits::CALL_DEPTH && !meter.runs_out(routine.cost.into())
    };

    match code.ops[at] {
        Op::Action => return Err(Stop::Action),
        Op::Maths { to, from, function } => {
            give!(to, Value::Float(function(or_in_full!(register!(from).as_float()))))
        }
        Op::Switch { value, ref cases } => {
            machine.at = cases.target(&register!(value)).map_or(at + 1, |target| target as usize);
            return Ok(());
        }
        Op::Begin { state, from, target } => {
            if let sequence @ (Value::Array(_) | Value::Str(_)) = source(registers, constants, from) {
                let sequence = sequence.clone();
                register!(state + 1).set(sequence);
                register!(state).set(Value::Int(0));
                branch!(true, target, 0_u8)
            }
        }
        Op::Next { state, to, cost, target } => {
            branch!(sequences::advance(registers, state, to), target, cost)
        }
        Op::NextItem { first, cost, target } => {
            let underway = or_in_full!(machine.iterations.last_mut());
            let own = or_in_full!(registers[first.into()..].first_chunk_mut());
            branch!(underway.iteration.advance(own).map_err(Stop::Failed)?, target, cost)
        }
        Op::GetShared { to, variable } => {
            if let Value::Variable(shared) = &register!(variable) {
                give!(to, shared.borrow().copied())
            }
        }
        Op::SetShared { variable, operator, from } => {
            if let Value::Variable(shared) = &register!(variable) {
                or_in_full!(places::assign(
                    &mut shared.borrow_mut(),
                    operator,
                    source(registers, constants, from).copied(),
                    meter
                ));
                go_on!()
            }
        }

        Op::Array => {
            if let Action::Array { to, ref items } = site.action {
                let mut list = List::with_capacity(items.len());
                List::unshared(&mut list)
                    .extend(items.iter().map(|&item| fetch(registers, code, site, item)));
                give!(to, Value::Array(list))
            }
        }
        Op::Map => {
            if let Action::Map { to, ref layout, ref values } = site.action {
                let mut dict = Dict::laid_out(layout);
                Dict::unshared(&mut dict)
                    .values_mut()
                    .extend(values.iter().map(|&value| fetch(registers, code, site, value)));
                give!(to, Value::Map(dict))
            }
        }
        Op::Text => {
            if let Action::Text { to, ref parts } = site.action {
                let parts = parts.iter().map(|&part| source(registers, constants, part));
                give!(to, Value::Str(or_in_full!(standard::joined(parts, meter))))
            }
        }

        Op::Closure => match site.action {
            Action::Closure { to, routine, ref name, ref captures } => {
                let bound = captures.iter().map(|&capture| fetch(registers, code, site, capture)).collect();
                give!(
                    to,
                    Value::Function(Rc::new(Pointer { name: name.clone(), routine: Some(routine), bound }))
                )
            }
            Action::Share { variable } => {
                give!(variable, Value::Variable(Rc::new(RefCell::new(take(&mut register!(variable))))))
            }
            _ => {}
        },

        Op::Push { from, ref call } => {
            or_in_full!(places::push(host, registers, constants, call, from, meter));
            go_on!()
        }

        Op::Native { to, window, count, native } => {
            let arguments = &registers[usize::from(window) + 1..][..count.into()];
            give!(to, game.natives[native as usize].call(host, arguments).map_err(Stop::Failed)?)
        }
        Op::NativeMethod { to, native, ref call } => {
            // On any other, it may be a map's own method, or be meant for the entity.
            if let Some(path) = &call.receiver
                && let Some(receiver @ (Value::Entity(_) | Value::Vec2(_) | Value::Camera)) = follow(
                    &host.world,
                    registers,
                    constants,
                    source(registers, constants, path.root),
                    &path.steps,
                )
                && (path.this.is_none() || !path.steps.is_empty() || receiver.is_owner())
            {
                let receiver = receiver.copied();
                register!(call.window).set_by_parts(receiver);
                let arguments = &registers[call.window.into()..][..=call.arguments.len()];
                give!(to, game.natives[native as usize].call(host, arguments).map_err(Stop::Failed)?)
            }
        }

        Op::Call { to, routine, .. } | Op::Method { to, routine } => {
            let routine = &code.routines[routine as usize];
            if let Action::Call { call, .. } = &site.action
                && may_call(routine)
            {
                return call_method(machine, host, code, to, call, routine).ok_or(Stop::Action);
            }
        }
        Op::CallPointer { to, window, count, pointer } => {
            if let Some(pointer) =
                places::look(&host.world, registers, constants, pointer, &[], |value| match value {
                    Value::Function(pointer) => Some(pointer.clone()),
                    _ => None,
                })
                && let Some(routine) = calls::ready_routine(code, &pointer, count.into())
                && may_call(routine)
            {
                machine.call(routine, at, window, to, CallKind::Plain);
                calls::bind(&mut machine.stack[machine.base..], &pointer, routine, Some(host.running.0));
                return Ok(());
            }
        }
        Op::CallBack { window } => {
            if let Some(underway) = machine.iterations.last()
                && let Some(pointer) = &underway.pointer
                && let Some(routine) = calls::ready_routine(code, pointer, underway.arguments)
                && may_call(routine)
            {
                let pointer = pointer.clone();
                let is_bound = underway.iteration.passing.is_bound;
                machine.call(
                    routine,
                    at,
                    window,
                    window - 2,
                    if is_bound { CallKind::Callback } else { CallKind::Plain },
                );
                calls::bind(
                    &mut machine.stack[machine.base..],
                    &pointer,
                    routine,
                    (!is_bound).then_some(host.running.0),
                );
                return Ok(());
            }
        }
        Op::Return { from } => {
            if let Some(frame) =
                machine.frames.pop_if(|frame| matches!(frame.kind, CallKind::Plain | CallKind::Callback))
            {
                let result = fetch(registers, code, site, from);
                machine.go_back(frame, result);
                return Ok(());
            }
            if let Some(&frame) = machine.frames.last().filter(|frame| frame.kind == CallKind::Loan) {
                let result = source(registers, constants, from).copied();
                or_in_full!(machine.repay_directly(host, code, frame.base as usize));
                machine.frames.pop();
                machine.go_back(frame, result);
                return Ok(());
            }
        }

        _ => match site.action {
            Action::Move { to, from } => give!(to, fetch(registers, code, site, from)),
            Action::Call { to, ref call } if let Callee::Builtin(builtin) = call.callee => {
                give!(to, or_in_full!(places::call_builtin(host, registers, code, at, call, builtin, meter)))
            }
            Action::Read { to, ref path } => {
                give!(to, or_in_full!(places::read(host, registers, constants, path)))
            }
            Action::Write { ref path, operator, from } if !path.steps.is_empty() => {
                or_in_full!(places::write(host, registers, constants, path, operator, from, meter));
                go_on!()
            }
            Action::Compare { operator, a, b, when, target } => {
                let [a, b] = [a, b].map(|side| source(registers, constants, side));
                branch!(
                    or_in_full!(compare(operator, a, b, meter)) == when,
                    target,
                    at.saturating_sub(target as usize).min(255)
                )
            }
            _ => {
                let (to, value) = or_in_full!(binary(registers, code, site, meter));
                give!(to, value)
            }
        },
    }
    Err(Stop::Action)
}
