//! Rhai's operators.

use super::{Meter, append_simple, maps, strings};
use crate::limits;
use crate::value::Value::{self, Array, Bool, Char, Entity, Float, Int, Map, Str, Unit, Vec2};
use crate::value::{Dict, List, Text};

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
    Range,
    InclusiveRange,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

use Operator::*;

#[rustfmt::skip]
const SIGNS: [(&str, Operator); 19] = [
    ("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("%", Remainder), ("**", Power),
    ("&", And), ("|", Or), ("^", Xor), ("<<", ShiftLeft), (">>", ShiftRight), ("..", Range), ("..=", InclusiveRange),
    ("==", Equal), ("!=", Unequal), ("<", Less), ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual),
];

impl Operator {
    pub fn named(sign: &str) -> Option<Self> {
        SIGNS.into_iter().find(|&(known, _)| known == sign).map(|(_, operator)| operator)
    }

    pub fn sign(self) -> &'static str {
        SIGNS[self as usize].0
    }

    pub fn compares(self) -> bool {
        self >= Equal
    }

    /// The comparison that gives the same answer with its two sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            other => other,
        }
    }
}

/// Rhai counts floats within an epsilon of each other, for their size, as equal.
#[inline(always)]
pub fn compare_floats(operator: Operator, a: f64, b: f64) -> bool {
    #[inline(always)]
    fn nearly_equal(operator: Operator, a: f64, b: f64) -> bool {
        let size = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        // Only NaN and zero have no size, and Rhai counts them as equal.
        let lead = if size == 0.0 { 0.0 } else { (b - a) / size };
        match operator {
            Equal => lead.abs() <= f64::EPSILON,
            Unequal => lead.abs() > f64::EPSILON,
            Less => lead > f64::EPSILON,
            Greater => -lead > f64::EPSILON,
            LessOrEqual => lead > -f64::EPSILON,
            _ => -lead > -f64::EPSILON,
        }
    }
    // Two of the four need the tolerance only on one side.
    if (operator == Less && a >= b) || (operator == Greater && a <= b) {
        return false;
    }
    if (b - a).abs() > (a.abs() + b.abs() + 1.0) * 1e-15 {
        compare_exactly(operator, &a, &b)
    } else {
        std::hint::cold_path();
        nearly_equal(operator, a, b)
    }
}

#[inline(always)]
pub fn compare_exactly<T: PartialOrd + ?Sized>(operator: Operator, a: &T, b: &T) -> bool {
    match operator {
        Equal => a == b,
        Unequal => a != b,
        Less => a < b,
        LessOrEqual => a <= b,
        Greater => a > b,
        _ => a >= b,
    }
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

#[inline]
pub fn equals(a: &Value, b: &Value, meter: &Meter) -> Option<bool> {
    match (a, b) {
        (Int(a), Int(b)) => Some(a == b),
        (Str(a), Str(b)) => Some(a == b),
        _ => equals_nested(a, b, meter, 0),
    }
}

fn equals_nested(a: &Value, b: &Value, meter: &Meter, depth: usize) -> Option<bool> {
    let all = |count: usize, pairs: &mut dyn Iterator<Item = (&Value, Option<&Value>)>| {
        (depth < limits::NESTING && meter.spend(count / 4 + 1).is_ok()).then_some(())?;
        for (a, b) in pairs {
            if !b.map_or(Some(false), |b| equals_nested(a, b, meter, depth + 1))? {
                return Some(false);
            }
        }
        Some(true)
    };
    Some(match (a, b) {
        (Int(a), Int(b)) => a == b,
        (Int(_) | Float(_), Int(_) | Float(_)) => compare_floats(Equal, a.as_float()?, b.as_float()?),
        (Vec2(a), Vec2(b)) => a == b,
        (Char(c), Str(text)) | (Str(text), Char(c)) => {
            text.characters() == 1 && text.character(0) == Some(*c)
        }
        (Array(a), Array(b)) => {
            a.0.len() == b.0.len() && all(a.0.len(), &mut a.0.iter().zip(b.0.iter().map(Some)))?
        }
        (Map(a), Map(b)) => {
            a.len() == b.len() && all(a.len(), &mut a.iter().map(|(key, item)| (item, b.get(key))))?
        }
        (Value::Range(..), Value::InclusiveRange(..)) | (Value::InclusiveRange(..), Value::Range(..)) => {
            return None;
        }
        _ if std::mem::discriminant(a) != std::mem::discriminant(b) => false,
        (Unit | Bool(_) | Char(_) | Str(_) | Entity(_) | Value::Range(..) | Value::InclusiveRange(..), _) => {
            a == b
        }
        _ => return None,
    })
}

pub fn compare(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Option<bool> {
    Some(match (a, b) {
        (Int(a), Int(b)) => compare_exactly(operator, a, b),
        (Int(_) | Float(_), Int(_) | Float(_)) => compare_floats(operator, a.as_float()?, b.as_float()?),
        (Str(a), Str(b)) => {
            meter.charge(a.len().min(b.len()) / 64);
            compare_exactly(operator, a, b)
        }
        _ if matches!(operator, Equal | Unequal) => equals_nested(a, b, meter, 0)? == (operator == Equal),
        (Char(a), Char(b)) => compare_exactly(operator, a, b),
        (Bool(a), Bool(b)) => compare_exactly(operator, a, b),
        (Char(a), Str(b)) => compare_exactly(operator, a.encode_utf8(&mut [0; 4]).as_bytes(), b.as_bytes()),
        (Str(_), Char(_)) => compare(operator.mirrored(), b, a, meter)?,
        (Unit, _) | (_, Unit) => false,
        _ => return None,
    })
}

pub fn operate(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Option<Value> {
    Some(match (a, operator, b) {
        _ if operator.compares() => Bool(compare(operator, a, b, meter)?),
        (Int(_), Range | InclusiveRange, Unit) => operate(operator, a, &Int(i64::MAX), meter)?,
        (Unit, Range | InclusiveRange, Int(_)) => operate(operator, &Int(0), b, meter)?,
        (Int(start), Range, Int(end)) => Value::Range(*start, *end),
        (Int(start), InclusiveRange, Int(end)) => Value::InclusiveRange(*start, *end),
        (Int(a), _, Int(b)) => Int(integer_arithmetic(operator, *a, *b)?),
        (Int(_) | Float(_), _, Int(_) | Float(_)) => {
            Float(float_arithmetic(operator, a.as_float()?, b.as_float()?)?)
        }
        (Vec2(a), Add, Vec2(b)) => Vec2(*a + *b),
        (Vec2(a), Subtract, Vec2(b)) => Vec2(*a - *b),
        (Vec2(vector), Multiply, factor) | (factor, Multiply, Vec2(vector)) => {
            Vec2(*vector * factor.as_float()?)
        }
        (Vec2(vector), Divide, _) => Vec2(*vector / b.as_float()?),
        (Bool(a), And, Bool(b)) => Bool(a & b),
        (Bool(a), Or, Bool(b)) => Bool(a | b),
        (Bool(a), Xor, Bool(b)) => Bool(a ^ b),
        // Rhai's own quirk.
        (Str(text), Subtract, Str(_)) if text.is_empty() => b.clone(),
        (Str(text), Subtract, _) => Str(strings::without(text, b, meter)?),
        (Str(_), Add, _) | (Array(_), Add, Array(_)) | (Map(_), Add, Map(_)) => {
            let mut sum = a.clone();
            add_to(&mut sum, b, meter)?;
            sum
        }
        (_, Add, Str(_)) | (Char(_), Add, Char(_)) => {
            let mut text = Text::default();
            append_simple(&mut text, a, meter)?;
            append_simple(&mut text, b, meter)?;
            Str(text)
        }
        _ => return None,
    })
}

/// `whole += more` for a string, an array or a map, in place.
pub fn add_to(whole: &mut Value, more: &Value, meter: &Meter) -> Option<()> {
    meter.charge(copying_work(whole));
    match whole {
        Str(text) => append_simple(text, more, meter),
        Map(dict) => maps::mix_in(Dict::unshared(dict), more, meter),
        Array(list) => {
            let more = if let Array(more) = more { &more.0 } else { std::slice::from_ref(more) };
            (list.0.len() + more.len() <= limits::VALUE_ITEMS).then_some(())?;
            meter.charge(more.len() / 4);
            List::unshared(list).extend(more.iter().map(Value::copied));
            Some(())
        }
        _ => None,
    }
}

/// The operations that it would take to give a value a copy of its own, before a change.
#[inline]
pub fn copying_work(value: &Value) -> usize {
    match value {
        Array(list) if std::rc::Rc::strong_count(list) > 1 => list.0.len() / 4,
        Map(dict) if std::rc::Rc::strong_count(dict) > 1 => dict.len() / 4,
        Str(text) if text.is_shared() => text.len() / 64,
        _ => 0,
    }
}
