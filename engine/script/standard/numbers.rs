//! The functions of numbers, characters, ranges and function pointers.

use super::Body::{Change, Read};
use super::{Entry, Meter, done, index_into, int};
use crate::script::syntax::CLOSURE;
use crate::value::Value::{self, Char, Float, InclusiveRange, Int, Range};

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

/// Lists the functions that take an integer as they do a float, and go through `libm`, before the rest.
macro_rules! functions {
    ([$($one:literal $of_one:expr,)*], [$($two:literal $of_two:expr,)*], $($entry:expr,)*) => {
        pub const MATHS: &[(&str, OfOne)] = &[$(($one, $of_one)),*];
        pub const MATHS_OF_TWO: &[(&str, OfTwo)] = &[$(($two, $of_two)),*];
        pub const FUNCTIONS: &[Entry<Value>] = &[
            $(($one, 0..=0, Read(|x, _, _| Some(Float($of_one(x.as_float()?))))),)*
            $(($two, 1..=1, Read(|x, given, _| Some(Float($of_two(x.as_float()?, given[0].as_float()?))))),)*
            $($entry),*
        ];
    };
}

functions! {
    [
        "sin" libm::sin, "cos" libm::cos, "tan" libm::tan, "asin" libm::asin, "acos" libm::acos, "atan" libm::atan,
        "sinh" libm::sinh, "cosh" libm::cosh, "tanh" libm::tanh, "asinh" libm::asinh, "acosh" libm::acosh,
        "atanh" libm::atanh, "exp" libm::exp, "ln" libm::log, "log" libm::log10, "sqrt" f64::sqrt,
        "to_radians" f64::to_radians, "to_degrees" f64::to_degrees,
    ],
    ["atan" libm::atan2, "hypot" libm::hypot, "log" logarithm,],
    ("floor", 0..=0, Read(|x, _, _| rounded(x, f64::floor))),
    ("ceiling", 0..=0, Read(|x, _, _| rounded(x, f64::ceil))),
    ("round", 0..=0, Read(|x, _, _| rounded(x, f64::round))),
    ("int", 0..=0, Read(|x, _, _| rounded(x, f64::trunc))),
    ("fraction", 0..=0, Read(|x, _, _| Some(float(x)?.fract().into()))),
    ("to_float", 0..=0, Read(|x, _, _| Some(x.as_float()?.into()))),
    ("to_int", 0..=0, Read(|x, _, _| Some(to_int(x)?.into()))),
    ("abs", 0..=0, Read(|x, _, _| float(x).map(|x| x.abs().into()).or_else(|| Some(int(x)?.checked_abs()?.into())))),
    ("sign", 0..=0, Read(|x, _, _| Some(Int(x.as_float()?.partial_cmp(&0.0)? as i64)))),
    ("min", 1..=1, Read(|x, given, _| extreme_value(x, &given[0], true))),
    ("max", 1..=1, Read(|x, given, _| extreme_value(x, &given[0], false))),
    ("is_zero", 0..=0, Read(|x, _, _| Some((x.as_float()? == 0.0).into()))),
    ("is_odd", 0..=0, Read(|x, _, _| Some((int(x)? % 2 != 0).into()))),
    ("is_even", 0..=0, Read(|x, _, _| Some((int(x)? % 2 == 0).into()))),
    ("is_nan", 0..=0, Read(|x, _, _| Some(float(x)?.is_nan().into()))),
    ("is_finite", 0..=0, Read(|x, _, _| Some(float(x)?.is_finite().into()))),
    ("is_infinite", 0..=0, Read(|x, _, _| Some(float(x)?.is_infinite().into()))),
    ("to_hex", 0..=0, Read(|x, _, _| Some(format!("{:x}", int(x)?).into()))),
    ("to_octal", 0..=0, Read(|x, _, _| Some(format!("{:o}", int(x)?).into()))),
    ("to_binary", 0..=0, Read(|x, _, _| Some(format!("{:b}", int(x)?).into()))),
    ("get_bit", 1..=1, Read(|x, given, _| Some((int(x)? >> index_into(64, int(&given[0])?)? & 1 == 1).into()))),
    ("set_bit", 2..=2, Change(set_bit)),
    ("to_upper", 0..=0, Read(|x, _, _| with_case(x, true))),
    ("to_lower", 0..=0, Read(|x, _, _| with_case(x, false))),
    ("make_upper", 0..=0, Change(|x, _, _| { x.set(with_case(x, true)?); done() })),
    ("make_lower", 0..=0, Change(|x, _, _| { x.set(with_case(x, false)?); done() })),
    ("range", 1..=1, Read(|x, given, _| Some(Range(int(x)?, int(&given[0])?)))),
    ("start", 0..=0, Read(|x, _, _| Some(ends(x)?.0.into()))),
    ("end", 0..=0, Read(|x, _, _| Some(ends(x)?.1.into()))),
    ("is_inclusive", 0..=0, Read(|x, _, _| Some(ends(x)?.2.into()))),
    ("is_exclusive", 0..=0, Read(|x, _, _| Some((!ends(x)?.2).into()))),
    ("is_empty", 0..=0, Read(|x, _, _| Some((!is_within(x, ends(x)?.0)?).into()))),
    ("contains", 1..=1, Read(|x, given, _| Some(is_within(x, int(&given[0])?)?.into()))),
    ("name", 0..=0, Read(|x, _, _| Some(function_name(x)?.into()))),
    ("is_anonymous", 0..=0, Read(|x, _, _| Some(function_name(x)?.starts_with(CLOSURE).into()))),
}

fn logarithm(x: f64, base: f64) -> f64 {
    libm::log(x) / libm::log(base)
}

fn float(value: &Value) -> Option<f64> {
    if let Float(number) = *value { Some(number) } else { None }
}

fn rounded(value: &Value, round: OfOne) -> Option<Value> {
    int(value).map(Int).or_else(|| Some(Float(round(float(value)?))))
}

#[inline(always)]
pub fn to_int(value: &Value) -> Option<i64> {
    match *value {
        Float(number) if number.abs() < 9e18 => Some(number as i64),
        Int(number) => Some(number),
        Char(c) => Some(u32::from(c).into()),
        _ => None,
    }
}

#[inline(always)]
pub fn extreme<T: PartialOrd>(a: T, b: T, is_least: bool) -> T {
    if (is_least && a <= b) || (!is_least && a >= b) { a } else { b }
}

fn extreme_value(a: &Value, b: &Value, is_least: bool) -> Option<Value> {
    Some(match (a, b) {
        (Int(a), Int(b)) => Int(extreme(*a, *b, is_least)),
        (Char(a), Char(b)) => Char(extreme(*a, *b, is_least)),
        _ => Float(extreme(a.as_float()?, b.as_float()?, is_least)),
    })
}

fn set_bit(value: &mut Value, given: &mut [Value], _: &Meter) -> Option<Value> {
    let (Int(number), &[Int(index), Value::Bool(is_set)]) = (value, &*given) else { return None };
    let bit = 1 << index_into(64, index)?;
    *number = if is_set { *number | bit } else { *number & !bit };
    done()
}

/// A character whose other case takes several stays as it is.
fn with_case(value: &Value, is_upper: bool) -> Option<Value> {
    fn only(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
        if chars.len() == 1 { chars.next() } else { None }
    }
    let Char(c) = *value else { return None };
    Some(Char(if is_upper { only(c.to_uppercase()) } else { only(c.to_lowercase()) }.unwrap_or(c)))
}

/// Its start, its end, and whether the end is in it.
fn ends(range: &Value) -> Option<(i64, i64, bool)> {
    match *range {
        Range(start, end) => Some((start, end, false)),
        InclusiveRange(start, end) => Some((start, end, true)),
        _ => None,
    }
}

fn is_within(range: &Value, number: i64) -> Option<bool> {
    let (start, end, is_inclusive) = ends(range)?;
    Some(start <= number && (number < end || (is_inclusive && number == end)))
}

fn function_name(value: &Value) -> Option<&str> {
    if let Value::Function(pointer) = value { Some(&pointer.name) } else { None }
}
