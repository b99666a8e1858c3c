//! Rhai's operators, on the types that games use them on. `None` leaves a case to Rhai.

use std::fmt::Write;
use std::rc::Rc;

use super::as_float;
use crate::limits;
use crate::world::Value::{self, Array, Bool, Char, Entity, Float, Int, Str, Unit, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

use Operator::*;

impl Operator {
    pub fn named(name: &str) -> Option<Self> {
        #[rustfmt::skip]
        let names = [
            ("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("%", Remainder), ("**", Power),
            ("&", And), ("|", Or), ("^", Xor), ("<<", ShiftLeft), (">>", ShiftRight),
            ("==", Equal), ("!=", Unequal), ("<", Less), ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual),
        ];
        names.into_iter().find(|&(known, _)| known == name).map(|(_, operator)| operator)
    }

    pub fn compares(self) -> bool {
        self >= Equal
    }
}

/// How far `b` is above `a`, for its size. Rhai counts floats within an epsilon of this as equal.
#[inline(always)]
fn lead(a: f64, b: f64) -> f64 {
    (b - a) / if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) }
}

#[inline(always)]
pub fn is_less(a: f64, b: f64) -> bool {
    // Only numbers that are nearly equal need the division.
    a < b && (b - a > (a.abs() + b.abs() + 1.0) * 1e-15 || lead(a, b) > f64::EPSILON)
}

#[inline(always)]
pub fn float_arithmetic(operator: Operator, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        Remainder => a % b,
        Power => libm::pow(a, b),
        _ => return None,
    })
}

#[inline(always)]
fn on_floats(operator: Operator, a: f64, b: f64) -> Option<Value> {
    const EPSILON: f64 = f64::EPSILON;
    Some(match operator {
        Equal => Bool(lead(a, b).abs() <= EPSILON),
        Unequal => Bool(lead(a, b).abs() > EPSILON),
        Less => Bool(is_less(a, b)),
        Greater => Bool(is_less(b, a)),
        LessOrEqual => Bool(lead(a, b) > -EPSILON),
        GreaterOrEqual => Bool(lead(b, a) > -EPSILON),
        _ => Float(float_arithmetic(operator, a, b)?),
    })
}

#[inline(always)]
pub fn integer_arithmetic(operator: Operator, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Add => a.checked_add(b)?,
        Subtract => a.checked_sub(b)?,
        Multiply => a.checked_mul(b)?,
        Divide => a.checked_div(b)?,
        Remainder => a.checked_rem(b)?,
        Power => a.checked_pow(b.try_into().ok()?)?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => a.checked_shl(b.try_into().ok()?)?,
        ShiftRight => a.checked_shr(b.try_into().ok()?)?,
        _ => return None,
    })
}

#[inline(always)]
fn ordered<T: PartialOrd + ?Sized>(operator: Operator, a: &T, b: &T) -> Option<Value> {
    Some(Bool(match operator {
        Equal => a == b,
        Unequal => a != b,
        Less => a < b,
        LessOrEqual => a <= b,
        Greater => a > b,
        GreaterOrEqual => a >= b,
        _ => return None,
    }))
}

/// With a constant `operator` this folds down to a few instructions.
#[inline(always)]
fn on_numbers(operator: Operator, a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (Float(a), Float(b)) => on_floats(operator, *a, *b),
        (Int(a), Int(b)) if operator.compares() => ordered(operator, a, b),
        (Int(a), Int(b)) => integer_arithmetic(operator, *a, *b).map(Int),
        (Float(a), Int(b)) => on_floats(operator, *a, *b as f64),
        (Int(a), Float(b)) => on_floats(operator, *a as f64, *b),
        _ => None,
    }
}

#[inline(always)]
pub fn compare_numbers(operator: Operator, a: &Value, b: &Value) -> Option<bool> {
    if let (Int(a), Int(b)) = (a, b) {
        let outcome = std::mem::ManuallyDrop::new(ordered(operator, a, b)?);
        return Some(matches!(*outcome, Bool(true)));
    }
    let outcome = std::mem::ManuallyDrop::new(on_numbers(operator, a, b)?);
    if let Bool(outcome) = *outcome { Some(outcome) } else { None }
}

pub fn operate(operator: Operator, a: &Value, b: &Value) -> Option<Value> {
    let equality =
        |same: bool| matches!(operator, Equal | Unequal).then_some(Bool(same == (operator == Equal)));
    match (a, operator, b) {
        (Int(_) | Float(_), _, Int(_) | Float(_)) => on_numbers(operator, a, b),
        (Vec2(a), Add, Vec2(b)) => Some(Vec2(*a + *b)),
        (Vec2(a), Subtract, Vec2(b)) => Some(Vec2(*a - *b)),
        (Vec2(vector), Multiply, factor @ (Int(_) | Float(_)))
        | (factor @ (Int(_) | Float(_)), Multiply, Vec2(vector)) => Some(Vec2(*vector * as_float(factor)?)),
        (Vec2(vector), Divide, Int(_) | Float(_)) => Some(Vec2(*vector / as_float(b)?)),
        (Vec2(a), _, Vec2(b)) => equality(a == b),
        (Entity(a), _, Entity(b)) => equality(a == b),
        (Bool(a), And, Bool(b)) => Some(Bool(a & b)),
        (Bool(a), Or, Bool(b)) => Some(Bool(a | b)),
        (Bool(a), _, Bool(b)) => equality(a == b),
        (Unit, _, Unit) => equality(true),
        (Unit, Equal | Unequal, other) | (other, Equal | Unequal, Unit)
            if !matches!(other, Value::Foreign(_)) =>
        {
            equality(false)
        }
        (Str(_) | Array(_), Add, _) => Some(a.clone()).and_then(|mut sum| extend(&mut sum, b).map(|_| sum)),
        (Int(_) | Float(_), Add, Str(_)) => Some("".into())
            .and_then(|mut sum| extend(&mut sum, a).and_then(|_| extend(&mut sum, b)).map(|_| sum)),
        (Array(a), Equal | Unequal, Array(b)) if a.0.len() != b.0.len() => equality(false),
        (Array(a), Equal | Unequal, Array(b)) => {
            let is_same = |(a, b): (&Value, &Value)| match a {
                Array(_) => None,
                _ => operate(Equal, a, b).map(|outcome| outcome == Bool(true)),
            };
            equality(
                a.0.iter().zip(&b.0).map(is_same).find(|&same| same != Some(true)).unwrap_or(Some(true))?,
            )
        }
        (Str(a), _, Str(b)) => ordered(operator, &**a, &**b),
        (Char(a), _, Char(b)) => ordered(operator, a, b),
        _ => None,
    }
}

/// Adds to the end of a string or an array, in place. Returns the work that it took.
pub fn extend(whole: &mut Value, more: &Value) -> Option<usize> {
    match (whole, more) {
        (Str(text), Str(_) | Int(_) | Float(_) | Char(_) | Bool(_)) => {
            let added = if let Str(more) = more { more.len() } else { 32 };
            let copied = if Rc::strong_count(&text.0) > 1 { text.len() } else { 0 };
            let text = (text.len() + added <= limits::STRING_BYTES).then(|| Rc::make_mut(&mut text.0))?;
            match more {
                Str(more) => text.write_str(more),
                Int(number) => write!(text, "{number}"),
                Float(number) => write!(text, "{}", rhai::Dynamic::from(*number)),
                Char(c) => text.write_char(*c),
                _ => write!(text, "{}", *more == Bool(true)),
            }
            .ok()?;
            Some((copied + added) / 64)
        }
        (Array(list), Array(more)) if list.0.len() + more.0.len() <= limits::VALUE_ITEMS => {
            let copied = if Rc::strong_count(list) > 1 { list.0.len() } else { 0 };
            Rc::make_mut(list).0.extend_from_slice(&more.0);
            Some((copied + more.0.len()) / 4)
        }
        _ => None,
    }
}

/// Roughly the operations that it takes to make or compare `value`.
pub fn bulk(value: &Value) -> usize {
    match value {
        Str(text) => text.len() / 64,
        Array(list) => list.0.len() / 4,
        _ => 0,
    }
}
