//! The functions of maps that take no callback.

use super::Body::{Change, Read, Store};
use super::{Entry, Meter, done};
use crate::value::{Dict, Text, Value};

pub const FUNCTIONS: &[Entry<Dict>] = &[
    ("len", 0..=0, Read(|dict, _, _| Some(dict.len().into()))),
    ("is_empty", 0..=0, Read(|dict, _, _| Some(dict.is_empty().into()))),
    ("contains", 1..=1, Read(|dict, given, _| Some(dict.get(key(&given[0])?).is_some().into()))),
    ("get", 1..=1, Read(|dict, given, _| Some(dict.get(key(&given[0])?).cloned().into()))),
    ("keys", 0..=0, Read(keys)),
    ("values", 0..=0, Read(values)),
    ("set", 2..=2, Store(set)),
    ("mixin", 1..=1, Store(|dict, given, meter| mix_in(dict, &given[0], meter).map(Value::from))),
    ("fill_with", 1..=1, Store(fill_with)),
    (
        "clear",
        0..=0,
        Change(|dict, _, _| {
            *dict = Dict::default();
            done()
        }),
    ),
    ("remove", 1..=1, Change(|dict, given, _| Some(dict.remove(key(&given[0])?).into()))),
];

fn key(value: &Value) -> Option<&Text> {
    if let Value::Str(text) = value { Some(text) } else { None }
}

fn keys(dict: &Dict, _: &[Value], meter: &Meter) -> Option<Value> {
    meter.charge(dict.len());
    Some(dict.key_array())
}

fn values(dict: &Dict, _: &[Value], meter: &Meter) -> Option<Value> {
    meter.charge(dict.len());
    Some(Value::array(dict.values().cloned()))
}

fn set(dict: &mut Dict, given: &mut [Value], _: &Meter) -> Option<Value> {
    dict.entry(key(&given[0])?).set(std::mem::take(&mut given[1]));
    done()
}

pub fn mix_in(dict: &mut Dict, other: &Value, meter: &Meter) -> Option<()> {
    let Value::Map(other) = other else { return None };
    meter.charge(other.len());
    other.iter().for_each(|(key, value)| dict.entry(key).set(value.clone()));
    Some(())
}

fn fill_with(dict: &mut Dict, given: &mut [Value], meter: &Meter) -> Option<Value> {
    let Value::Map(other) = &given[0] else { return None };
    meter.charge(other.len());
    for (key, value) in other.iter() {
        if dict.get(key).is_none() {
            dict.entry(key).set(value.clone());
        }
    }
    done()
}
