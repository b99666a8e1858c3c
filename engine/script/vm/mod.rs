//! Runs compiled code in three tiers: `quick` for numbers and plain reads, `general` for calls and
//! paths, and `fallback` for the rest.

mod fallback;
mod general;
mod intrinsics;
mod operators;
mod paths;
mod quick;

pub use intrinsics::{Intrinsic, changes_receiver, only_reads};
pub use operators::{Operator, operate};

use super::compile::code::{Code, FIRST_TEMPORARY, Frame, Register, is_temporary};
use super::{Function, Game, Host};
use crate::fault::{Fault, Result};
use crate::world::Value;

/// `fill` writes `this` and the arguments.
#[inline(always)]
pub fn call(
    host: &mut Host,
    game: &Game,
    function: &Function,
    code: &Code,
    fill: impl FnOnce(&mut [Value]),
    result: Option<&mut Value>,
) -> Result<()> {
    let mut frame = code.take_frame();
    fill(&mut frame[..=function.parameters.len()]);
    // A call is paid for as if every operation ran once. Loops pay for going round.
    game.meter.charge(code.ops.len());
    let outcome = Running { game, function, code }.execute(host, &mut frame);
    if let (&Ok(from), Some(result)) = (&outcome, result) {
        copy_into(result, &frame[usize::from(from)]);
    }
    // A reference left behind would make the next change to an array copy it.
    let [locals, temporaries] = code.used.map(usize::from);
    release(&mut frame[..locals]);
    release(&mut frame[FIRST_TEMPORARY.into()..temporaries]);
    code.return_frame(frame);
    outcome.map(drop)
}

#[inline(always)]
fn release(registers: &mut [Value]) {
    for register in registers {
        if !register.is_plain() {
            *register = Value::Unit;
        }
    }
}

/// A copy that makes no call for a number.
#[inline(always)]
fn copy(value: &Value) -> Value {
    match *value {
        Value::Int(number) => Value::Int(number),
        Value::Float(number) => Value::Float(number),
        Value::Unit => Value::Unit,
        _ => value.clone(),
    }
}

/// Copying a whole value that was just written in parts would stall the processor, so this goes by parts too.
#[inline(always)]
pub fn copy_into(slot: &mut Value, value: &Value) {
    match (slot, value) {
        (Value::Float(old), Value::Float(new)) => *old = *new,
        (Value::Entity(old), Value::Entity(new)) => *old = *new,
        (Value::Int(old), Value::Int(new)) => *old = *new,
        (slot, &Value::Float(number)) => slot.set(Value::Float(number)),
        (slot, &Value::Int(number)) => slot.set(Value::Int(number)),
        (slot, Value::Unit) => slot.set(Value::Unit),
        (slot, _) => slot.set(value.clone()),
    }
}

/// Moves out of a temporary, and copies from any other register.
#[inline(always)]
fn fetch(frame: &mut Frame, register: Register) -> Value {
    let value = &mut frame[usize::from(register)];
    if !value.is_plain() && is_temporary(register) { std::mem::take(value) } else { copy(value) }
}

#[inline(always)]
fn as_float(value: &Value) -> Option<f64> {
    match *value {
        Value::Float(number) => Some(number),
        Value::Int(number) => Some(number as f64),
        _ => None,
    }
}

/// Where a function is in its run.
struct Running<'a> {
    game: &'a Game,
    function: &'a Function,
    code: &'a Code,
}

impl Running<'_> {
    #[cold]
    fn blame(&self, at: usize, fault: Fault) -> Fault {
        fault.passing(self.game.scripts[self.function.script].location(self.code.sites[at].position))
    }
}
