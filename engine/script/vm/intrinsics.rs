//! The commonest of Rhai's own functions, done without leaving the VM. `None` leaves a case to Rhai.

use std::rc::Rc;

use super::as_float as float;
use super::operators::{Operator, bulk, extend, operate};
use super::paths::{index_into, unshare};
use crate::limits;
use crate::script::interpreter::MATHS;
use crate::script::meter::Meter;
use crate::world::Value::{self, Array, Bool, Float, Int, Map, Str, Unit};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Intrinsic {
    /// Indexes [`MATHS`].
    Maths(u8),
    Len,
    IsEmpty,
    Abs,
    Sign,
    Floor,
    Ceiling,
    Round,
    ToInt,
    ToFloat,
    ToString,
    Min,
    Max,
    Atan2,
    Contains,
    IndexOf,
    Keys,
    Values,
    // The rest change their receiver.
    Push,
    Pop,
    Shift,
    Insert,
    Remove,
    Clear,
    Reverse,
    Sort,
    Pad,
    Append,
}

use Intrinsic::*;

/// Each with the number of its arguments after the first.
#[rustfmt::skip]
const NAMED: [(&str, usize, Intrinsic); 27] = [
    ("len", 0, Len), ("is_empty", 0, IsEmpty), ("abs", 0, Abs), ("sign", 0, Sign), ("floor", 0, Floor),
    ("ceiling", 0, Ceiling), ("round", 0, Round), ("to_int", 0, ToInt), ("to_float", 0, ToFloat),
    ("to_string", 0, ToString), ("min", 1, Min), ("max", 1, Max), ("atan", 1, Atan2), ("contains", 1, Contains),
    ("index_of", 1, IndexOf), ("keys", 0, Keys), ("values", 0, Values), ("push", 1, Push), ("pop", 0, Pop),
    ("shift", 0, Shift), ("insert", 2, Insert), ("remove", 1, Remove), ("clear", 0, Clear),
    ("reverse", 0, Reverse), ("sort", 0, Sort), ("pad", 2, Pad), ("append", 1, Append),
];

fn is_named(name: &str, changes: bool) -> bool {
    NAMED.iter().any(|&(known, _, intrinsic)| known == name && intrinsic.changes() == changes)
}

pub fn changes_receiver(name: &str) -> bool {
    is_named(name, true)
}

pub fn only_reads(name: &str) -> bool {
    is_named(name, false) || MATHS.iter().any(|&(known, _)| known == name)
}

impl Intrinsic {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        let maths = MATHS
            .iter()
            .position(|&(known, _)| known == name && arguments == 0)
            .map(|index| Maths(index as u8));
        maths.or(NAMED
            .iter()
            .find(|&&(known, count, _)| known == name && count == arguments)
            .map(|&(.., intrinsic)| intrinsic))
    }

    #[inline]
    pub fn changes(self) -> bool {
        matches!(self, Push | Pop | Shift | Insert | Remove | Clear | Reverse | Sort | Pad | Append)
    }

    pub fn takes_two(self) -> bool {
        matches!(self, Insert | Pad)
    }

    #[inline(always)]
    pub fn read(self, receiver: &Value, argument: &Value, meter: &Meter) -> Option<Value> {
        Some(match (self, receiver) {
            (Len, Array(list)) => list.0.len().into(),
            (IsEmpty, Array(list)) => list.0.is_empty().into(),
            (Maths(index), _) => Float(MATHS[usize::from(index)].1(float(receiver)?)),
            (Atan2, _) => Float(libm::atan2(float(receiver)?, float(argument)?)),
            (Abs, Int(number)) => Int(number.checked_abs()?),
            (Abs, Float(number)) => Float(number.abs()),
            (Sign, Int(number)) => Int(number.signum()),
            (Sign, Float(number)) => Int(number.partial_cmp(&0.0)? as i64),
            (Floor | Ceiling | Round | ToInt, Int(number)) => Int(*number),
            (Floor, Float(number)) => Float(number.floor()),
            (Ceiling, Float(number)) => Float(number.ceil()),
            (Round, Float(number)) => Float(number.round()),
            (ToInt, Float(number)) if number.abs() < 9e18 => Int(*number as i64),
            (ToFloat, _) => Float(float(receiver)?),
            (Min | Max, Int(a)) if let Int(b) = argument => {
                Int(if self == Min { *a.min(b) } else { *a.max(b) })
            }
            (Min | Max, _) => {
                let (a, b) = (float(receiver)?, float(argument)?);
                Float(if (self == Min && a <= b) || (self == Max && a >= b) { a } else { b })
            }
            _ => return self.read_whole(receiver, argument, meter),
        })
    }

    /// The ones whose work grows with their receiver.
    fn read_whole(self, receiver: &Value, argument: &Value, meter: &Meter) -> Option<Value> {
        meter.charge(bulk(receiver));
        Some(match (self, receiver, argument) {
            (Len, Str(text), _) => text.chars().count().into(),
            (Len, Map(dict), _) => dict.0.len().into(),
            (IsEmpty, Str(text), _) => text.is_empty().into(),
            (IsEmpty, Map(dict), _) => dict.0.is_empty().into(),
            (ToString, Int(_) | Float(_) | Str(_), _) => {
                Some("".into()).and_then(|mut text| extend(&mut text, receiver).map(|_| text))?
            }
            (Contains, Map(dict), Str(key)) => dict.0.contains_key(key).into(),
            (Contains, Str(text), Str(part)) => text.contains(&**part).into(),
            // With a string, `index_of` may take it for the name of a function.
            (Contains, Array(list), _) | (IndexOf, Array(list), Int(_) | Float(_) | Value::Entity(_)) => {
                let mut outcomes =
                    list.0.iter().map(|item| operate(Operator::Equal, item, argument)).enumerate();
                match (outcomes.find(|(_, outcome)| *outcome != Some(Bool(false))), self) {
                    (Some((_, None)), _) => return None,
                    (found, Contains) => found.is_some().into(),
                    (found, _) => Int(found.map_or(-1, |(index, _)| index as i64)),
                }
            }
            (Keys | Values, Map(dict), _) => {
                meter.charge(dict.0.len());
                if self == Keys {
                    Value::array(dict.0.keys().cloned())
                } else {
                    Value::array(dict.0.values().cloned())
                }
            }
            _ => return None,
        })
    }

    /// The argument that ends up inside the receiver, if one does.
    pub fn stored(self, arguments: &[Value; 2]) -> Option<&Value> {
        match self {
            Push | Append => Some(&arguments[0]),
            Insert | Pad => Some(&arguments[1]),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn change(self, receiver: &mut Value, [first, second]: &[Value; 2], meter: &Meter) -> Option<Value> {
        let items = match (self, receiver, first) {
            (Append, whole @ Array(_), Array(_)) => {
                return extend(whole, first).map(|work| meter.charge(work)).map(|()| Unit);
            }
            (Remove, Map(dict), Str(key)) => {
                return Some(Rc::make_mut(dict).0.remove(key).unwrap_or_default());
            }
            (_, Array(list), _) if list.0.len() < limits::VALUE_ITEMS => unshare(list, meter),
            _ => return None,
        };
        if !matches!(self, Push | Pop) {
            meter.charge(items.len() / 16);
        }
        match (self, first) {
            (Push, _) => items.push(first.clone()),
            (Pop, _) => return Some(items.pop().unwrap_or_default()),
            (Shift, _) => return Some(if items.is_empty() { Unit } else { items.remove(0) }),
            (Remove, Int(index)) => {
                return Some(index_into(items.len(), *index).map_or(Unit, |index| items.remove(index)));
            }
            (Insert, Int(index @ 0..)) => {
                items.insert(usize::try_from(*index).ok()?.min(items.len()), second.clone())
            }
            (Clear, _) => items.clear(),
            (Reverse, _) => items.reverse(),
            (Pad, Int(length))
                if (second.is_plain() || matches!(second, Str(_)))
                    && *length <= limits::VALUE_ITEMS as i64 =>
            {
                meter.charge((*length).max(0) as usize / 4);
                items.resize(items.len().max((*length).max(0) as usize), second.clone());
            }
            (Sort, _) if items.iter().all(|item| matches!(item, Int(_))) => {
                items.sort_unstable_by_key(|item| if let Int(number) = item { *number } else { 0 })
            }
            (Sort, _) if items.iter().all(|item| matches!(item, Float(number) if !number.is_nan())) => {
                items.sort_by(|a, b| float(a).partial_cmp(&float(b)).unwrap_or(std::cmp::Ordering::Equal));
            }
            _ => return None,
        }
        Some(Unit)
    }
}
