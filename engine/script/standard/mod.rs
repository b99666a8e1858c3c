//! Rhai's operators and standard functions, over our own values and with no copying.
//!
//! Where one of these gives `None`, it has changed nothing, and Rhai is asked: it words the error, or
//! handles a rare type such as a blob.

mod arrays;
mod convert;
mod display;
mod iteration;
mod maps;
mod meter;
mod numbers;
mod operators;
mod sorting;
mod strings;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

pub use convert::{CameraHandle, GameHandle, to_dynamic, to_value};
pub use display::{Display, Style, append_simple, check_length, joined, type_name};
pub use iteration::{Iteration, Method, Passing, Registers};
pub use meter::Meter;
pub use numbers::{MATHS, MATHS_OF_TWO, extreme, to_int};
pub use operators::*;
pub use sorting::{Sorter, is_before, sort};
pub use strings::parse_json;

use crate::value::{Dict, List, Text, Value};

type Reads<T> = fn(&T, &[Value], &Meter) -> Option<Value>;
type Changes<T> = fn(&mut T, &mut [Value], &Meter) -> Option<Value>;

/// What a function does to a receiver of type `T`.
enum Body<T> {
    Read(Reads<T>),
    Change(Changes<T>),
    /// A change that puts the last argument inside the receiver.
    Store(Changes<T>),
}

/// A name, how many arguments follow the receiver, and the function.
type Entry<T> = (&'static str, RangeInclusive<usize>, Body<T>);

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Changes,
    Stores,
}

impl<T> Body<T> {
    fn effect(&self) -> Effect {
        match self {
            Self::Read(_) => Effect::Reads,
            Self::Change(_) => Effect::Changes,
            Self::Store(_) => Effect::Stores,
        }
    }

    #[inline]
    fn read(&self, receiver: &T, arguments: &[Value], meter: &Meter) -> Option<Value> {
        if let Self::Read(run) = self { run(receiver, arguments, meter) } else { None }
    }

    #[inline]
    fn change(&self, receiver: &mut T, arguments: &mut [Value], meter: &Meter) -> Option<Value> {
        if let Self::Change(run) | Self::Store(run) = self { run(receiver, arguments, meter) } else { None }
    }
}

/// All the functions of one name and number of arguments, by the type of their first.
#[derive(Default)]
pub struct Builtin {
    array: Option<&'static Body<Vec<Value>>>,
    map: Option<&'static Body<Dict>>,
    string: Option<&'static Body<Text>>,
    other: Option<&'static Body<Value>>,
}

type Builtins = BTreeMap<&'static str, [Builtin; 4]>;

static BUILTINS: LazyLock<Builtins> = LazyLock::new(|| {
    fn add<T>(all: &mut Builtins, entries: &'static [Entry<T>], place: fn(&mut Builtin, &'static Body<T>)) {
        for (name, counts, body) in entries {
            all.entry(name).or_default()[counts.clone()].iter_mut().for_each(|builtin| place(builtin, body));
        }
    }
    let mut all = Builtins::new();
    add(&mut all, arrays::FUNCTIONS, |builtin, body| builtin.array = Some(body));
    add(&mut all, maps::FUNCTIONS, |builtin, body| builtin.map = Some(body));
    add(&mut all, strings::FUNCTIONS, |builtin, body| builtin.string = Some(body));
    add(&mut all, numbers::FUNCTIONS, |builtin, body| builtin.other = Some(body));
    all
});

impl Builtin {
    /// `count` leaves out the receiver.
    pub fn named(name: &str, count: usize) -> Option<&'static Self> {
        BUILTINS.get(name)?.get(count).filter(|builtin| builtin.effects().next().is_some())
    }

    fn effects(&self) -> impl Iterator<Item = Effect> {
        let effects = [
            self.array.map(Body::effect),
            self.map.map(Body::effect),
            self.string.map(Body::effect),
            self.other.map(Body::effect),
        ];
        effects.into_iter().flatten()
    }

    pub fn takes_maps(&self) -> bool {
        self.map.is_some()
    }

    pub fn may_change(&self) -> bool {
        self.effects().any(|effect| effect != Effect::Reads)
    }

    #[inline]
    pub fn effect(&self, receiver: &Value) -> Option<Effect> {
        match receiver {
            Value::Array(_) => self.array.map(Body::effect),
            Value::Map(_) => self.map.map(Body::effect),
            Value::Str(_) => self.string.map(Body::effect),
            _ => self.other.map(Body::effect),
        }
    }

    #[inline]
    pub fn read(&self, receiver: &Value, arguments: &[Value], meter: &Meter) -> Option<Value> {
        match receiver {
            Value::Array(list) => self.array?.read(&list.0, arguments, meter),
            Value::Map(dict) => self.map?.read(dict, arguments, meter),
            Value::Str(text) => self.string?.read(text, arguments, meter),
            _ => self.other?.read(receiver, arguments, meter),
        }
    }

    #[inline]
    pub fn change(&self, receiver: &mut Value, arguments: &mut [Value], meter: &Meter) -> Option<Value> {
        match receiver {
            Value::Array(list) => self.array?.change(List::unshared(list), arguments, meter),
            Value::Map(dict) => self.map?.change(Dict::unshared(dict), arguments, meter),
            Value::Str(text) => self.string?.change(text, arguments, meter),
            _ => self.other?.change(receiver, arguments, meter),
        }
    }
}

/// Whether a function of Rhai's may change its first argument, leaving aside what a callback does.
pub fn changes_receiver(name: &str, count: usize) -> bool {
    const OF_RARE_TYPES: [&str; 8] =
        ["take", "set_bit", "set_bits", "write_le", "write_be", "write_utf8", "write_ascii", "set_tag"];
    Builtin::named(name, count).is_some_and(Builtin::may_change)
        || Method::named(name, count).is_some_and(Method::changes_receiver)
        || OF_RARE_TYPES.contains(&name)
}

/// `value.name`, for the functions that may go without brackets.
pub fn property(value: &Value, name: &[u8], meter: &Meter) -> Option<Value> {
    Some(match (value, name) {
        (Value::Vec2(vector), b"x") => vector.x.into(),
        (Value::Vec2(vector), b"y") => vector.y.into(),
        (Value::Vec2(vector), b"length") => vector.length().into(),
        (Value::Vec2(vector), b"angle") => vector.angle().into(),
        (Value::Vec2(vector), b"normalized") => vector.normalized().into(),
        (Value::Array(list), b"len") => list.0.len().into(),
        (Value::Str(text), b"len") => text.characters().into(),
        (Value::Array(_) | Value::Str(_), b"is_empty" | b"bytes")
        | (Value::Int(_), b"is_zero" | b"is_odd" | b"is_even")
        | (Value::Float(_), b"floor" | b"ceiling" | b"round" | b"int" | b"fraction")
        | (Value::Float(_), b"is_zero" | b"is_nan" | b"is_finite" | b"is_infinite")
        | (Value::Range(..) | Value::InclusiveRange(..), b"start" | b"end" | b"is_empty")
        | (Value::Range(..) | Value::InclusiveRange(..), b"is_inclusive" | b"is_exclusive")
        | (Value::Function(_), b"name" | b"is_anonymous") => {
            Builtin::named(str::from_utf8(name).ok()?, 0)?.read(value, &[], meter)?
        }
        _ => return None,
    })
}

/// A negative index counts from the end.
#[inline(always)]
pub fn index_into(length: usize, index: i64) -> Option<usize> {
    let index = if index < 0 { index + length as i64 } else { index };
    usize::try_from(index).ok().filter(|&index| index < length)
}

fn int(value: &Value) -> Option<i64> {
    if let Value::Int(number) = *value { Some(number) } else { None }
}

/// A count that a script gives, of which a negative one is none.
fn count(value: &Value) -> Option<usize> {
    Some(usize::try_from(int(value)?.max(0)).unwrap_or(usize::MAX))
}

/// As [`index_into`], but one that is outside stops at the nearer end.
fn clamped(length: usize, index: i64) -> usize {
    let length = length as i64;
    (if index < 0 { index + length } else { index }).clamp(0, length) as usize
}

/// The part that a start, a start and a count, or a range picks out of `length` items.
fn span(length: usize, arguments: &[Value]) -> Option<Range<usize>> {
    let (start, count) = match *arguments {
        [Value::Int(start)] => (start, i64::MAX),
        [Value::Int(start), Value::Int(count)] => (start, count),
        [Value::Range(start, end)] => (start.max(0), end.saturating_sub(start.max(0))),
        // In Rhai an inclusive range that runs backwards still has its start.
        [Value::InclusiveRange(start, last)] => {
            (start.max(0), last.saturating_sub(start.max(0)).max(0).saturating_add(1))
        }
        _ => return None,
    };
    let start = clamped(length, start);
    Some(start..start + count.clamp(0, (length - start) as i64) as usize)
}

fn done() -> Option<Value> {
    Some(Value::Unit)
}
