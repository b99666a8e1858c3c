//! Arithmetic and assignment for `quick`, on the values that own no memory.

use crate::math::Vec2;
use crate::script::code::Update;
use crate::script::standard::{Operator, integer_arithmetic};
use crate::value::Value;

#[inline(always)]
pub fn assign(slot: &mut Value, update: Update, value: Simple) -> bool {
    let outcome = match (&mut *slot, value) {
        (Value::Float(old), Simple::Float(number)) => update.floats(*old, number).map(|new| *old = new),
        (Value::Int(old), Simple::Int(number)) => update.integers(*old, number).map(|new| *old = new),
        (Value::Float(old), Simple::Int(number)) if update != Update::SET => {
            update.floats(*old, number as f64).map(|new| *old = new)
        }
        (old, _) if update != Update::SET || !old.is_plain() => None,
        _ => {
            Value::overwrite(slot, value.into());
            Some(())
        }
    };
    outcome.is_some()
}

#[derive(Clone, Copy)]
pub enum Simple {
    Int(i64),
    Float(f64),
    Bool(bool),
}

impl Simple {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(number) => Some(Self::Int(number)),
            Value::Float(number) => Some(Self::Float(number)),
            Value::Bool(flag) => Some(Self::Bool(flag)),
            _ => None,
        }
    }
}

impl From<Simple> for Value {
    #[inline(always)]
    fn from(simple: Simple) -> Value {
        match simple {
            Simple::Int(number) => Value::Int(number),
            Simple::Float(number) => Value::Float(number),
            Simple::Bool(flag) => Value::Bool(flag),
        }
    }
}

/// Those that the processor does itself.
#[inline(always)]
pub fn on_floats(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(a + b),
        Operator::Subtract => Some(a - b),
        Operator::Multiply => Some(a * b),
        Operator::Divide => Some(a / b),
        _ => None,
    }
}

#[inline(always)]
pub fn on_vectors(operator: Operator, a: &Value, b: &Value) -> Option<Vec2> {
    match (a, operator, b) {
        (&Value::Vec2(a), Operator::Add, &Value::Vec2(b)) => Some(a + b),
        (&Value::Vec2(a), Operator::Subtract, &Value::Vec2(b)) => Some(a - b),
        (&Value::Vec2(a), Operator::Multiply, b) => Some(a * b.as_float()?),
        (&Value::Vec2(a), Operator::Divide, b) => Some(a / b.as_float()?),
        _ => None,
    }
}

/// Dividing is slow, and many divisors are a power of two. `b` is positive for those two.
#[inline(always)]
pub fn by_constant(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Remainder if a >= 0 && b & (b - 1) == 0 => Some(a & (b - 1)),
        Operator::Divide if a >= 0 && b & (b - 1) == 0 => Some(a >> b.trailing_zeros()),
        _ => integer_arithmetic(operator, a, b),
    }
}
