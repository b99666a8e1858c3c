//! The functions of strings. Every index and length is in characters.

use std::ops::Range;

use super::Body::{Change, Read};
use super::{Entry, Meter, append_simple, clamped, count, done, index_into, int, span};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::value::{Text, Value};
use crate::world::from_json;

pub const FUNCTIONS: &[Entry<Text>] = &[
    ("len", 0..=0, Read(|text, _, _| Some(text.characters().into()))),
    ("bytes", 0..=0, Read(|text, _, _| Some(text.len().into()))),
    ("is_empty", 0..=0, Read(|text, _, _| Some(text.is_empty().into()))),
    (
        "get",
        1..=1,
        Read(|text, given, meter| {
            let index = index_into(text.characters(), int(&given[0])?);
            Some(index.and_then(|index| indexed(text, meter).character(index)).into())
        }),
    ),
    (
        "contains",
        1..=1,
        Read(|text, given, meter| Some(find(whole(text, meter), &part(&given[0])?).is_some().into())),
    ),
    (
        "starts_with",
        1..=1,
        Read(|text, given, _| Some(text.as_bytes().starts_with(part(&given[0])?.as_bytes()).into())),
    ),
    (
        "ends_with",
        1..=1,
        Read(|text, given, _| Some(text.as_bytes().ends_with(part(&given[0])?.as_bytes()).into())),
    ),
    ("index_of", 1..=2, Read(index_of)),
    (
        "sub_string",
        1..=2,
        Read(|text, given, meter| Some(slice(text, span(text.characters(), given)?, meter).into())),
    ),
    ("to_upper", 0..=0, Read(|text, _, meter| Some(with_case(text, true, meter).into()))),
    ("to_lower", 0..=0, Read(|text, _, meter| Some(with_case(text, false, meter).into()))),
    (
        "to_chars",
        0..=0,
        Read(|text, _, meter| {
            meter.charge(text.len() / 4);
            (text.characters() <= limits::VALUE_ITEMS).then(|| Value::array(text.chars()))
        }),
    ),
    ("split", 0..=2, Read(split)),
    (
        "split_rev",
        1..=2,
        Read(|text, given, meter| pieces(text.rsplitn(most_pieces(text, given)?, &*part(&given[0])?), meter)),
    ),
    ("min", 1..=1, Read(|text, given, _| Some(text.min(given[0].text().ok()?).clone().into()))),
    ("max", 1..=1, Read(|text, given, _| Some(text.max(given[0].text().ok()?).clone().into()))),
    (
        "parse_int",
        0..=1,
        Read(|text, given, _| {
            let radix = given.first().map_or(Some(10), int).filter(|radix| (2..=36).contains(radix))?;
            Some(i64::from_str_radix(text.trim(), radix as u32).ok()?.into())
        }),
    ),
    ("parse_float", 0..=0, Read(|text, _, _| Some(text.trim().parse::<f64>().ok()?.into()))),
    ("parse_json", 0..=0, Read(|text, _, meter| parse_json(whole(text, meter)).ok())),
    ("append", 1..=1, Change(|text, given, meter| append_simple(text, &given[0], meter).map(Value::from))),
    ("clear", 0..=0, Change(|text, _, _| replace_with(text, |_| Some(Text::default())))),
    (
        "trim",
        0..=0,
        Change(|text, _, meter| replace_with(text, |text| Some(whole(text, meter).trim().into()))),
    ),
    (
        "make_upper",
        0..=0,
        Change(|text, _, meter| replace_with(text, |text| Some(with_case(text, true, meter)))),
    ),
    (
        "make_lower",
        0..=0,
        Change(|text, _, meter| replace_with(text, |text| Some(with_case(text, false, meter)))),
    ),
    (
        "truncate",
        1..=1,
        Change(|text, given, meter| {
            replace_with(text, |text| Some(slice(text, 0..count(&given[0])?, meter)))
        }),
    ),
    (
        "crop",
        1..=2,
        Change(|text, given, meter| {
            replace_with(text, |text| Some(slice(text, span(text.characters(), given)?, meter)))
        }),
    ),
    (
        "remove",
        1..=1,
        Change(|text, given, meter| replace_with(text, |text| without(text, &given[0], meter))),
    ),
    ("replace", 2..=2, Change(|text, given, meter| replace_with(text, |text| replaced(text, given, meter)))),
    ("set", 2..=2, Change(set)),
    ("pop", 0..=1, Change(pop)),
    ("pad", 2..=2, Change(pad)),
];

/// Pays for a pass over it.
fn whole<'a>(text: &'a Text, meter: &Meter) -> &'a Text {
    meter.charge(text.len() / 64);
    text
}

/// Pays for finding a character in it.
fn indexed<'a>(text: &'a Text, meter: &Meter) -> &'a Text {
    if text.is_ascii() { text } else { whole(text, meter) }
}

/// A string or a character.
fn part(value: &Value) -> Option<Text> {
    match value {
        Value::Str(text) => Some(text.clone()),
        Value::Char(c) => Some(Text::from(&*c.encode_utf8(&mut [0; 4]))),
        _ => None,
    }
}

/// Rhai's own runs the text as a script, with no limits.
pub fn parse_json(text: &str) -> Result<Value> {
    if text.len() > limits::JSON_BYTES {
        fail!("the JSON is longer than the limit of {}", limits::shown::JSON_BYTES);
    }
    let json =
        serde_json::from_str(text).map_err(|error| Fault::new(format!("this is not JSON: {error}")))?;
    Ok(from_json(&json))
}

fn replace_with(text: &mut Text, make: impl FnOnce(&Text) -> Option<Text>) -> Option<Value> {
    *text = make(text)?;
    done()
}

fn slice(text: &Text, characters: Range<usize>, meter: &Meter) -> Text {
    let start = indexed(text, meter).offset_of(characters.start);
    let end = text.offset_of(characters.end);
    meter.charge((end - start) / 64);
    text[start..end].into()
}

/// A search for a string takes longer to set up than one for a character takes to finish.
fn find(text: &str, wanted: &Text) -> Option<usize> {
    if let [byte] = *wanted.as_bytes() { text.find(char::from(byte)) } else { text.find(&**wanted) }
}

fn index_of(text: &Text, given: &[Value], meter: &Meter) -> Option<Value> {
    let wanted = part(&given[0])?;
    let start = clamped(text.characters(), given.get(1).map_or(Some(0), int)?);
    let rest = &text[indexed(text, meter).offset_of(start)..];
    let found = find(rest, &wanted).filter(|_| !rest.is_empty());
    meter.charge(found.unwrap_or(rest.len()) / 64);
    Some(found.map_or(Value::Int(-1), |offset| (start + rest[..offset].chars().count()).into()))
}

fn with_case(text: &Text, is_upper: bool, meter: &Meter) -> Text {
    if let Some(converted) = text.with_ascii_case(is_upper) {
        return converted;
    }
    let text = whole(text, meter);
    if is_upper { text.to_uppercase() } else { text.to_lowercase() }.into()
}

fn pieces<'a>(pieces: impl Iterator<Item = &'a str>, meter: &Meter) -> Option<Value> {
    let pieces = Value::array(pieces.take(limits::HEAVY_ITEMS + 1));
    let count = pieces.items().ok()?.len();
    meter.charge(count);
    (count <= limits::HEAVY_ITEMS).then_some(pieces)
}

fn most_pieces(text: &Text, given: &[Value]) -> Option<usize> {
    let most = given.get(1).map_or(Some(usize::MAX), count)?;
    Some(if text.is_empty() { 1 } else { most.max(1) })
}

fn split(text: &Text, given: &[Value], meter: &Meter) -> Option<Value> {
    let text = whole(text, meter);
    match *given {
        [] if text.is_empty() => pieces([""].into_iter(), meter),
        [] => pieces(text.split_whitespace(), meter),
        [Value::Int(index)] => {
            // Rhai counts 0 from the end.
            let index = if index == 0 { text.characters() } else { clamped(text.characters(), index) };
            let (before, after) = text.split_at(text.offset_of(index));
            pieces([before, after].into_iter(), meter)
        }
        _ => {
            let mark = part(&given[0])?;
            let most = most_pieces(text, given)?;
            match *mark.as_bytes() {
                [byte] => pieces(text.splitn(most, char::from(byte)), meter),
                _ => pieces(text.splitn(most, &*mark), meter),
            }
        }
    }
}

pub fn without(text: &Text, unwanted: &Value, meter: &Meter) -> Option<Text> {
    Some(whole(text, meter).replace(&*part(unwanted)?, "").into())
}

fn replaced(text: &Text, given: &[Value], meter: &Meter) -> Option<Text> {
    let old = part(&given[0])?;
    let new = part(&given[1])?;
    if text.is_empty() {
        return Some(Text::default());
    }
    let growth = new.len().saturating_sub(old.len());
    let places = if growth > 0 { text.matches(&*old).count() } else { 0 };
    let length = places.saturating_mul(growth).saturating_add(text.len());
    meter.charge(length.min(limits::STRING_BYTES) / 64);
    (length <= limits::STRING_BYTES).then(|| text.replace(&*old, &new).into())
}

fn set(text: &mut Text, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let [Value::Int(index), Value::Char(c)] = *given else { return None };
    if let Some(index) = index_into(text.characters(), index) {
        let place = whole(text, meter).offset_of(index)..text.offset_of(index + 1);
        let mut string = text.to_string();
        string.replace_range(place, c.encode_utf8(&mut [0; 4]));
        *text = string.into();
    }
    done()
}

fn pop(text: &mut Text, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let length = text.characters();
    let kept = length.saturating_sub(given.first().map_or(Some(1), count)?);
    let popped = slice(text, kept..length, meter);
    *text = slice(text, 0..kept, meter);
    Some(if given.is_empty() { popped.character(0).into() } else { popped.into() })
}

fn pad(text: &mut Text, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let missing = count(&given[0])?.saturating_sub(text.characters());
    let padding = part(&given[1])?;
    (missing <= limits::STRING_BYTES).then_some(())?;
    let added = String::from_iter(padding.chars().cycle().take(missing));
    append_simple(text, &added.into(), meter).map(Value::from)
}
