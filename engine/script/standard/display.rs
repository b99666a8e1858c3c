//! Values as text, the way that Rhai writes them.

use std::fmt::Write;

use rhai::FloatWrapper;

use super::Meter;
use crate::fault::{Result, fail};
use crate::limits;
use crate::value::{Text, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As `print` writes it.
    Plain,
    /// As `debug` writes it, and as it looks inside an array.
    Quoted,
    Json,
}

pub fn check_length(bytes: usize) -> Result<()> {
    if bytes > limits::STRING_BYTES {
        fail!("the string is longer than the limit of {}", limits::shown::STRING_BYTES);
    }
    Ok(())
}

/// What `type_of` gives, for any but one of Rhai's own values.
pub fn type_name(value: &Value) -> Option<&'static str> {
    Some(match value {
        Value::Unit => "()",
        Value::Bool(_) => "bool",
        Value::Int(_) => "i64",
        Value::Float(_) => "f64",
        Value::Char(_) => "char",
        Value::Vec2(_) => "vec2",
        Value::Entity(_) => "entity",
        Value::Game => "game",
        Value::Camera => "camera",
        Value::Str(_) => "string",
        Value::Array(_) => "array",
        Value::Map(_) => "map",
        Value::Range(..) => "range",
        Value::InclusiveRange(..) => "range=",
        Value::Function(_) => "Fn",
        Value::Variable(_) | Value::Foreign(_) => return None,
    })
}

/// Adds a string, a number or their like to `text`.
#[inline]
pub fn append_simple(text: &mut Text, value: &Value, meter: &Meter) -> Option<()> {
    let added = if let Value::Str(more) = value { more.len() } else { 0 };
    (text.len() + added <= limits::STRING_BYTES).then_some(())?;
    meter.charge((added + if text.is_shared() { text.len() } else { 0 }) / 64);
    match value {
        Value::Str(more) => text.push_text(more),
        Value::Int(number) => text.push_str(itoa::Buffer::new().format(*number)),
        Value::Char(c) => text.push_str(c.encode_utf8(&mut [0; 4])),
        Value::Float(number) => write!(text, "{}", FloatWrapper::new(*number)).ok()?,
        Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
        Value::Unit => {}
        _ => return None,
    }
    Some(())
}

/// The parts of an interpolated string, if all are simple.
#[inline(never)]
pub fn joined<'a>(parts: impl Iterator<Item = &'a Value>, meter: &Meter) -> Option<Text> {
    let mut text = Text::default();
    for part in parts {
        append_simple(&mut text, part, meter)?;
    }
    Some(text)
}

pub struct Display<'a> {
    pub meter: &'a Meter,
    /// Writes an entity, or one of Rhai's own values.
    pub other: &'a dyn Fn(&Value) -> String,
}

impl Display<'_> {
    pub fn append(&self, text: &mut Text, value: &Value, style: Style) -> Result<()> {
        self.append_nested(text, value, style, 0)
    }

    fn append_nested(&self, text: &mut Text, value: &Value, style: Style, depth: usize) -> Result<()> {
        let is_json = style == Style::Json;
        let inner = if is_json { style } else { Style::Quoted };
        let comma = |index| match index {
            0 => "",
            _ if is_json => ",",
            _ => ", ",
        };
        // Writing to a string cannot fail.
        let _ = match (value, style) {
            (Value::Unit, Style::Quoted) => text.write_str("()"),
            (Value::Unit, Style::Json) => text.write_str("null"),
            (Value::Float(number), Style::Quoted | Style::Json) => write!(text, "{number:?}"),
            (Value::Str(string), Style::Quoted | Style::Json) => write!(text, "{string:?}"),
            (Value::Char(c), Style::Json) => write!(text, "{c:?}"),
            (Value::Function(pointer), Style::Json) => write!(text, "{:?}", pointer.name),
            (Value::Function(pointer), _) => write!(text, "Fn({})", pointer.name),
            (Value::Str(string), _) => {
                check_length(text.len() + string.len())?;
                append_simple(text, value, self.meter);
                Ok(())
            }
            _ if append_simple(text, value, self.meter).is_some() => Ok(()),
            (Value::Vec2(vector), _) => write!(text, "vec2({:?}, {:?})", vector.x, vector.y),
            (Value::Range(start, end), _) => write!(text, "{start}..{end}"),
            (Value::InclusiveRange(start, end), _) => write!(text, "{start}..={end}"),
            (Value::Game | Value::Camera, _) => text.write_str(type_name(value).unwrap_or("")),
            (Value::Array(list), _) => {
                Value::check_size(depth, 0)?;
                self.meter.spend(list.0.len())?;
                text.push_str("[");
                for (index, item) in list.0.iter().enumerate() {
                    text.push_str(comma(index));
                    self.append_nested(text, item, inner, depth + 1)?;
                }
                text.write_str("]")
            }
            (Value::Map(dict), _) => {
                Value::check_size(depth, 0)?;
                self.meter.spend(dict.len())?;
                text.push_str(if is_json { "{" } else { "#{" });
                for (index, (key, item)) in dict.iter().enumerate() {
                    let _ = write!(text, "{}{key:?}:{}", comma(index), if is_json { "" } else { " " });
                    self.append_nested(text, item, inner, depth + 1)?;
                }
                text.write_str("}")
            }
            _ => text.write_str(&(self.other)(value)),
        };
        check_length(text.len())
    }
}
