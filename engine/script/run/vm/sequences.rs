//! What a `for` loop steps through. Its three registers hold one of these:
//!
//! | Cursor | Sequence | Step |
//! |---|---|---|
//! | The next index, or byte | An array, or a string | |
//! | The next number | The end | An integer or a float |
//! | | One of Rhai's own iterators | |

use std::rc::Rc;

use rhai::EvalAltResult;

use super::places::source;
use super::{Outcome, Running, Window};
use crate::script::code::{Register, Source};
use crate::script::run::interpreter::RangeCursor;
use crate::script::standard::{Operator, to_dynamic};
use crate::value::Value::{self, Float, Foreign, Int, Str, Unit};

/// For an array or a string.
#[inline(never)]
pub fn begin(registers: &mut Window, constants: &[Value], state: Register, from: Source) -> Option<()> {
    let sequence = match source(registers, constants, from) {
        Value::Array(list) => Value::Array(list.clone()),
        Str(text) => Str(text.clone()),
        _ => return None,
    };
    registers[usize::from(state + 1)].set(sequence);
    registers[usize::from(state)].set(Int(0));
    Some(())
}

/// Returns false if there are no more items.
#[inline(never)]
pub fn advance(registers: &mut Window, state: Register, to: Register) -> bool {
    let item = match &mut registers[state.into()..][..3] {
        [Int(index), Value::Array(list), _] => list.0.get(*index as usize).inspect(|_| *index += 1).cloned(),
        [Int(offset), Str(text), _] => {
            let c = match text.as_bytes().get(*offset as usize) {
                Some(&byte @ ..0x80) => Some(byte.into()),
                Some(_) => text[*offset as usize..].chars().next(),
                None => None,
            };
            c.inspect(|c| *offset += c.len_utf8() as i64).map(Value::Char)
        }
        [Int(next), Int(end), Int(step)] => (if *step > 0 { next < end } else { next > end })
            .then(|| Int(std::mem::replace(next, *next + *step))),
        [Float(next), Float(end), Float(step)] => (if *step > 0.0 { next < end } else { next > end })
            .then(|| Float(std::mem::replace(next, *next + *step))),
        [_, Foreign(own), _] => own.downcast_ref().and_then(RangeCursor::advance),
        _ => None,
    };
    item.map(|item| registers[usize::from(to)].set(item)).is_some()
}

/// Where the cursor could overflow or stand still, Rhai says what happens.
fn counted(first: &Value, end: &Value, step: &Value) -> Option<[Value; 3]> {
    let is_sound = match (first, end, step) {
        (Int(_), Int(end), &Int(step)) => step != 0 && end.checked_add(step).is_some(),
        (Float(first), Float(end), Float(step)) => first + step != *first && (first + end + step).is_finite(),
        _ => false,
    };
    is_sound.then(|| [first, end, step].map(Value::clone))
}

impl Running<'_> {
    /// Returns whether the range has any numbers.
    pub(super) fn begin_range(
        &mut self,
        cursor: Register,
        operator: Operator,
        from: Source,
        to: Source,
    ) -> Outcome<bool> {
        let (first, last) =
            match self.binary(operator, self.source(from).clone(), &self.source(to).clone())? {
                Value::Range(first, end) if first < end => (first, end - 1),
                Value::InclusiveRange(first, last) if first <= last => (first, last),
                _ => return Ok(false),
            };
        self.register(cursor).set(Int(first));
        self.register(cursor + 1).set(Int(last));
        Ok(true)
    }

    pub(super) fn begin(&mut self, state: Register, sources: &[Source]) -> Outcome {
        let mut values =
            super::functions::Values::from_iter(sources.iter().map(|&source| self.source(source).clone()));
        let registers = match &mut values[..] {
            [first, end, step] if let Some(registers) = counted(first, end, step) => registers,
            arguments @ [_, _, _] => {
                self.ask_rhai("range", arguments).and_then(|range| self.stepping_through(range))?
            }
            // The second is the name of a method that only a string has, and that gives its characters.
            [text @ Str(_), _] | [text] => self.stepping_through(text.clone())?,
            [other, _] => {
                self.ask_rhai("chars", &mut [other.clone()]).and_then(|chars| self.stepping_through(chars))?
            }
            _ => unreachable!("a loop has one, two or three sources"),
        };
        registers.into_iter().zip(state..).for_each(|(value, register)| self.register(register).set(value));
        Ok(())
    }

    fn stepping_through(&self, sequence: Value) -> Outcome<[Value; 3]> {
        let numbers = match sequence {
            Value::Array(_) | Str(_) => return Ok([Int(0), sequence, Unit]),
            Value::Range(first, end) => counted(&Int(first), &Int(end), &Int(1)),
            Value::InclusiveRange(first, last) => counted(&Int(first), &Int(last.saturating_add(1)), &Int(1)),
            _ => None,
        };
        let rhais = || match sequence {
            Value::Map(_) => None,
            _ => Some([Unit, Foreign(Rc::new(RangeCursor::over(&to_dynamic(&sequence).ok()?)?)), Unit]),
        };
        numbers.or_else(rhais).ok_or_else(|| EvalAltResult::ErrorFor(self.site().position).into())
    }
}
