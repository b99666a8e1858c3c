//! The functions of arrays that take no callback.

use std::mem::take;
use std::ops::Range;

use super::Body::{Change, Read, Store};
use super::{Entry, Meter, clamped, count, done, equals, index_into, int, sort, span};
use crate::limits;
use crate::value::Value;

pub const FUNCTIONS: &[Entry<Vec<Value>>] = &[
    ("len", 0..=0, Read(|items, _, _| Some(items.len().into()))),
    ("is_empty", 0..=0, Read(|items, _, _| Some(items.is_empty().into()))),
    (
        "get",
        1..=1,
        Read(|items, given, _| Some(items.get(clamped(items.len(), int(&given[0])?)).cloned().into())),
    ),
    (
        "contains",
        1..=1,
        Read(|items, given, meter| Some(position(items, &given[0], meter)?.is_some().into())),
    ),
    ("index_of", 1..=2, Read(index_of)),
    ("extract", 1..=2, Read(|items, given, meter| Some(copy(&items[span(items.len(), given)?], meter)))),
    ("order", 0..=0, Read(|items, _, meter| ordered(items, false, meter))),
    ("order_desc", 0..=0, Read(|items, _, meter| ordered(items, true, meter))),
    ("set", 2..=2, Store(set)),
    ("push", 1..=1, Store(|items, given, _| insert(items, i64::MAX, &mut given[0]))),
    (
        "insert",
        2..=2,
        Store(|items, given, meter| insert(moving(items, meter), int(&given[0])?, &mut given[1])),
    ),
    ("append", 1..=1, Store(|items, given, meter| splice(items, items.len()..items.len(), &given[0], meter))),
    (
        "splice",
        2..=3,
        Store(|items, given, meter| {
            let (more, place) = given.split_last()?;
            let place = bounded_span(items, place)?;
            splice(moving(items, meter), place, more, meter)
        }),
    ),
    ("pad", 2..=2, Store(pad)),
    ("pop", 0..=0, Change(|items, _, _| Some(items.pop().into()))),
    ("shift", 0..=0, Change(|items, _, meter| Some(remove(items, 0, meter)))),
    ("remove", 1..=1, Change(|items, given, meter| Some(remove(items, int(&given[0])?, meter)))),
    (
        "clear",
        0..=0,
        Change(|items, _, _| {
            items.clear();
            done()
        }),
    ),
    (
        "truncate",
        1..=1,
        Change(|items, given, _| {
            items.truncate(count(&given[0])?);
            done()
        }),
    ),
    (
        "chop",
        1..=1,
        Change(|items, given, meter| {
            let end = items.len().saturating_sub(count(&given[0])?);
            moving(items, meter).drain(..end);
            done()
        }),
    ),
    (
        "reverse",
        0..=0,
        Change(|items, _, meter| {
            moving(items, meter).reverse();
            done()
        }),
    ),
    (
        "split",
        1..=1,
        Change(|items, given, _| Some(Value::array(items.drain(clamped(items.len(), int(&given[0])?)..)))),
    ),
    (
        "drain",
        1..=2,
        Change(|items, given, meter| {
            let place = bounded_span(items, given)?;
            Some(Value::array(moving(items, meter).drain(place)))
        }),
    ),
    ("retain", 1..=2, Change(retain)),
    (
        "dedup",
        0..=0,
        Change(|items, _, meter| {
            items.dedup_by(|later, earlier| equals(earlier, later, meter) == Some(true));
            done()
        }),
    ),
    ("sort", 0..=0, Change(|items, _, meter| sort(items, false, meter).ok().map(Value::from))),
    ("sort_desc", 0..=0, Change(|items, _, meter| sort(items, true, meter).ok().map(Value::from))),
];

/// Pays for moving all of them.
fn moving<'a>(items: &'a mut Vec<Value>, meter: &Meter) -> &'a mut Vec<Value> {
    meter.charge(items.len() / 16);
    items
}

fn copy(items: &[Value], meter: &Meter) -> Value {
    meter.charge(items.len() / 4);
    Value::array(items.iter().map(Value::copied))
}

/// For the functions that do not take a start alone.
fn bounded_span(items: &[Value], given: &[Value]) -> Option<Range<usize>> {
    if let [Value::Int(_)] = given { None } else { span(items.len(), given) }
}

fn position(items: &[Value], wanted: &Value, meter: &Meter) -> Option<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if equals(item, wanted, meter)? {
            meter.charge(index / 4);
            return Some(Some(index));
        }
    }
    meter.charge(items.len() / 4);
    Some(None)
}

#[expect(clippy::ptr_arg, reason = "the table gives its type")]
fn index_of(items: &Vec<Value>, given: &[Value], meter: &Meter) -> Option<Value> {
    let start = clamped(items.len(), given.get(1).map_or(Some(0), int)?);
    Some(position(&items[start..], &given[0], meter)?.map_or(Value::Int(-1), |index| (start + index).into()))
}

fn ordered(items: &[Value], is_descending: bool, meter: &Meter) -> Option<Value> {
    let mut items = items.to_vec();
    sort(&mut items, is_descending, meter).ok().map(|()| Value::array(items))
}

#[expect(clippy::ptr_arg, reason = "the table gives its type")]
fn set(items: &mut Vec<Value>, given: &mut [Value], _: &Meter) -> Option<Value> {
    let index = clamped(items.len(), int(&given[0])?);
    if let Some(item) = items.get_mut(index) {
        item.set(take(&mut given[1]));
    }
    done()
}

fn insert(items: &mut Vec<Value>, index: i64, item: &mut Value) -> Option<Value> {
    if items.len() >= limits::VALUE_ITEMS {
        return None;
    }
    items.insert(clamped(items.len(), index), take(item));
    done()
}

fn remove(items: &mut Vec<Value>, index: i64, meter: &Meter) -> Value {
    index_into(items.len(), index).map(|index| moving(items, meter).remove(index)).into()
}

fn splice(items: &mut Vec<Value>, place: Range<usize>, more: &Value, meter: &Meter) -> Option<Value> {
    let Value::Array(more) = more else { return None };
    (items.len() - place.len() + more.0.len() <= limits::VALUE_ITEMS).then_some(())?;
    meter.charge(more.0.len() / 4);
    items.splice(place, more.0.iter().map(Value::copied));
    done()
}

fn retain(items: &mut Vec<Value>, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let kept = bounded_span(items, given)?;
    // Rhai takes an empty span to mean that nothing is to be done.
    if kept.is_empty() {
        return Some(Value::array([(); 0]));
    }
    let after = moving(items, meter).split_off(kept.end);
    Some(Value::array(items.drain(..kept.start).chain(after)))
}

/// How many items one copy of `value` counts for in `pad`. Rhai would really make them all.
fn padding_size(value: &Value) -> usize {
    let nested = || value.check_storable(0).unwrap_or(0);
    match value {
        Value::Array(_) => 4 + nested(),
        Value::Map(_) => 17 + nested(),
        _ => 1,
    }
}

fn pad(items: &mut Vec<Value>, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let wanted = count(&given[0])?.max(items.len());
    let added = wanted - items.len();
    (added.saturating_mul(padding_size(&given[1])).max(wanted) <= limits::VALUE_ITEMS).then_some(())?;
    meter.charge(added / 4);
    items.resize_with(wanted, || given[1].copied());
    done()
}
