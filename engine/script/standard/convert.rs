//! Between our values and Rhai's. Arrays and maps are copied all the way down.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, Map};

use crate::fault::{Fault, Result};
use crate::math::Vec2;
use crate::world::{EntityId, Value};

#[derive(Clone)]
pub struct GameHandle;

#[derive(Clone)]
pub struct CameraHandle;

pub fn to_dynamic(value: &Value) -> Result<Dynamic> {
    dynamic_within_limits(value, 0, &mut 0)
}

pub fn to_value(dynamic: &Dynamic) -> Result<Value> {
    value_within_limits(dynamic, 0, &mut 0)
}

fn count(depth: usize, items: &mut usize, more: usize) -> Result<()> {
    // A nested array or map takes as much memory as several items.
    *items += more + if depth > 0 { 3 } else { 0 };
    Value::check_size(depth, *items)
}

fn dynamic_within_limits(value: &Value, depth: usize, items: &mut usize) -> Result<Dynamic> {
    Ok(match value {
        Value::Unit => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Char(c) => (*c).into(),
        Value::Vec2(point) => Dynamic::from(*point),
        Value::Entity(id) => Dynamic::from(*id),
        Value::Game => Dynamic::from(GameHandle),
        Value::Camera => Dynamic::from(CameraHandle),
        Value::Str(text) => {
            // A string that was shared is about to be copied, so its size must count.
            count(0, items, if depth > 0 { text.len() / 32 } else { 0 })?;
            (**text).into()
        }
        Value::Array(list) => {
            count(depth, items, list.0.len())?;
            list.0
                .iter()
                .map(|item| dynamic_within_limits(item, depth + 1, items))
                .collect::<Result<Array>>()?
                .into()
        }
        Value::Map(dict) => {
            count(depth, items, dict.len())?;
            dict.iter()
                .map(|(key, item)| Ok(((**key).into(), dynamic_within_limits(item, depth + 1, items)?)))
                .collect::<Result<Map>>()?
                .into()
        }
        Value::Range(start, end) => (*start..*end).into(),
        Value::InclusiveRange(start, end) => (*start..=*end).into(),
        Value::Function(_) => stand_in_for_function(),
        Value::Variable(shared) => dynamic_within_limits(&shared.borrow(), depth, items)?,
        Value::Foreign(own) => own.downcast_ref::<Dynamic>().cloned().unwrap_or_default(),
    })
}

/// Rhai cannot run compiled code. That shows it a pointer only to have an error worded, where the type is all that
/// counts, but a console can go on to call one.
fn stand_in_for_function() -> Dynamic {
    #[expect(deprecated, reason = "Rhai marks it so only because it may change, and its version is pinned")]
    let pointer = FnPtr::from_fn("closure", |context, _| {
        let fault = Fault::new("a closure that the game made cannot be called from a console")
            .help("call a function of the script that calls it");
        Err(EvalAltResult::ErrorRuntime(Dynamic::from(fault), context.call_position()).into())
    });
    pointer.map_or(Dynamic::UNIT, Dynamic::from)
}

fn value_within_limits(dynamic: &Dynamic, depth: usize, items: &mut usize) -> Result<Value> {
    Ok(match dynamic {
        _ if let Ok(number) = dynamic.as_float() => number.into(),
        _ if let Ok(number) = dynamic.as_int() => number.into(),
        _ if let Ok(flag) = dynamic.as_bool() => flag.into(),
        _ if let Ok(c) = dynamic.as_char() => Value::Char(c),
        _ if dynamic.is_unit() => Value::Unit,
        _ if let Ok(text) = dynamic.as_immutable_string_ref() => {
            super::check_length(text.len())?;
            count(0, items, if depth > 0 { text.len() / 32 } else { 0 })?;
            text.as_str().into()
        }
        _ if let Ok(array) = dynamic.as_array_ref() => {
            count(depth, items, array.len())?;
            let mut list = Vec::with_capacity(array.len());
            for item in array.iter() {
                list.push(value_within_limits(item, depth + 1, items)?);
            }
            Value::array(list)
        }
        _ if let Ok(map) = dynamic.as_map_ref() => {
            count(depth, items, map.len())?;
            Value::map(
                map.iter()
                    .map(|(key, item)| Ok((key.as_str(), value_within_limits(item, depth + 1, items)?)))
                    .collect::<Result<Vec<_>>>()?,
            )
        }
        _ if let Some(id) = dynamic.read_lock::<EntityId>() => (*id).into(),
        _ if let Some(point) = dynamic.read_lock::<Vec2>() => (*point).into(),
        _ if let Some(range) = dynamic.read_lock::<Range<i64>>() => Value::Range(range.start, range.end),
        _ if let Some(range) = dynamic.read_lock::<RangeInclusive<i64>>() => {
            Value::InclusiveRange(*range.start(), *range.end())
        }
        _ if dynamic.is::<GameHandle>() => Value::Game,
        _ if dynamic.is::<CameraHandle>() => Value::Camera,
        _ => Value::Foreign(Rc::new(dynamic.flatten_clone())),
    })
}
