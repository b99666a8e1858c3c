//! Values as trees, for the debugger and the inspector alike.

use std::fmt;

use crate::fault::{is_plain_name, quoted, shortened};
use crate::script::{CAMERA_PROPERTIES, Host};
use crate::world::{Entity, Fields, Property, Text, Value};

/// What leads from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Name(Text),
    Index(usize),
}

impl Key {
    pub fn label(&self) -> String {
        match self {
            Self::Name(name) => name.to_string(),
            Self::Index(index) => format!("[{index}]"),
        }
    }
}

/// As it follows a value in Rhai.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) if is_plain_name(name) => write!(f, ".{}", &**name),
            Self::Name(name) => write!(f, "[{}]", quoted(name)),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}

/// A field or a property, or a part of one, which can be found again at any step.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// An entity, `game` or `camera`.
    pub owner: Value,
    pub keys: Vec<Key>,
}

impl Target {
    /// Of a part of `parent`. An entity starts afresh, wherever it was found.
    pub fn within(parent: &Value, target: Option<&Self>, key: &Key) -> Option<Self> {
        let mut target = if parent.is_owner() {
            Self { owner: parent.clone(), keys: Vec::new() }
        } else {
            target?.clone()
        };
        target.keys.push(key.clone());
        Some(target)
    }

    /// There is none before it is made, or after it has gone.
    pub fn read(&self, host: &Host) -> Option<Value> {
        self.keys.iter().try_fold(self.owner.clone(), |value, key| match (&value, key) {
            (Value::Entity(id), _) if host.world.entities.get(*id).is_none() => None,
            (owner, Key::Name(name)) if owner.is_owner() => {
                let symbol = host.game.catalogue.symbols.intern(name);
                let is_property = matches!(owner, Value::Entity(_)) && symbol.property().is_some();
                match host.fields(owner) {
                    Some(fields) if !is_property => fields.get(symbol).cloned(),
                    _ => host.read(owner, symbol).ok(),
                }
            }
            (Value::Array(list), Key::Index(index)) => list.0.get(*index).cloned(),
            (Value::Map(dict), Key::Name(name)) => dict.get(name).cloned(),
            (Value::Vec2(vector), Key::Name(axis)) => {
                Some(if &**axis == "x" { vector.x } else { vector.y }.into())
            }
            _ => None,
        })
    }

    /// What follows its owner in Rhai.
    pub fn path(&self) -> String {
        self.keys.iter().map(Key::to_string).collect()
    }

    pub fn name(&self, host: &Host) -> String {
        format!("{}{}", summary(host, &self.owner), self.path())
    }
}

/// By its prototype, or else its first behaviour.
pub fn entity_name(host: &Host, entity: &Entity) -> String {
    let game = &host.game;
    let behaviour = || {
        game.templates.all[entity.template as usize]
            .behaviours
            .first()
            .map(|&script| game.scripts[script].name)
    };
    let name = entity.shared.prototype.or_else(behaviour).map(|name| game.catalogue.symbols.name(name));
    format!("{}#{}", name.as_deref().unwrap_or("entity"), entity.id.serial())
}

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Int(_) => "integer",
        Value::Float(_) => "float",
        other => crate::script::type_name(other).unwrap_or("value"),
    }
}

/// One line, with only the start of a long array or map.
pub fn summary(host: &Host, value: &Value) -> String {
    const ROOM: usize = 80;
    let mut text = String::new();
    write(host, value, ROOM, &mut text);
    text
}

/// All of it, unless that is more than anyone would read.
pub fn literal(host: &Host, value: &Value) -> String {
    const ROOM: usize = 1 << 20;
    let mut text = String::new();
    write(host, value, ROOM, &mut text);
    text
}

/// Adds no more items once `text` has `room` bytes.
fn write(host: &Host, value: &Value, room: usize, text: &mut String) {
    let mut list = |ends: [&str; 2], items: &mut dyn Iterator<Item = (Option<&Text>, &Value)>| {
        text.push_str(ends[0]);
        for (index, (key, item)) in items.enumerate() {
            text.push_str(if index > 0 { ", " } else { "" });
            if text.len() >= room {
                text.push_str("...");
                break;
            }
            if let Some(key) = key {
                text.push_str(&if is_plain_name(key) { key.to_string() } else { quoted(key) });
                text.push_str(": ");
            }
            write(host, item, room, text);
        }
        text.push_str(ends[1]);
    };
    let simple = match value {
        Value::Array(items) => return list(["[", "]"], &mut items.0.iter().map(|item| (None, item))),
        Value::Map(dict) if dict.is_empty() => "#{}".into(),
        Value::Map(dict) => {
            return list(["#{ ", " }"], &mut dict.iter().map(|(key, item)| (Some(key), item)));
        }
        Value::Unit => "()".into(),
        Value::Float(number) => format!("{number:?}"),
        Value::Str(string) if string.len() > room => quoted(&shortened(string)),
        Value::Str(string) => quoted(string),
        Value::Entity(id) => {
            let gone = || format!("entity#{} (gone)", id.serial());
            host.world.entities.get(*id).map_or_else(gone, |entity| entity_name(host, entity))
        }
        Value::Game => "game".into(),
        Value::Camera => "camera".into(),
        Value::Function(pointer) if pointer.name.contains('$') => "closure".into(),
        other => host.game.aside(|| host.show(other)),
    };
    text.push_str(&simple);
}

pub fn child_count(host: &Host, value: &Value) -> usize {
    match value {
        Value::Array(list) => list.0.len(),
        Value::Map(dict) => dict.len(),
        Value::Entity(id) => host
            .world
            .entities
            .get(*id)
            .map_or(0, |entity| entity.fields.iter().count() + Property::ALL.len()),
        other => children(host, other).count(),
    }
}

/// An entity's fields come before its properties, and those that say something about it before those left as they were.
pub fn children<'a>(host: &'a Host, value: &'a Value) -> Box<dyn Iterator<Item = (Key, Value)> + 'a> {
    const ALWAYS_FIRST: [Property; 5] =
        [Property::X, Property::Y, Property::Vx, Property::Vy, Property::Angle];
    let symbols = &host.game.catalogue.symbols;
    let named = |name: &str| Key::Name(name.into());
    let fields = |fields: &'a Fields| {
        fields.iter().map(|(name, value)| (Key::Name(symbols.name(*name)), value.clone()))
    };
    match value {
        Value::Array(list) => Box::new((0..).map(Key::Index).zip(list.0.iter().cloned())),
        Value::Map(dict) => Box::new(dict.iter().map(|(key, item)| (Key::Name(key.clone()), item.clone()))),
        Value::Vec2(vector) => {
            Box::new([(named("x"), vector.x.into()), (named("y"), vector.y.into())].into_iter())
        }
        Value::Game => Box::new(fields(&host.world.game)),
        Value::Camera => Box::new(
            CAMERA_PROPERTIES
                .into_iter()
                .filter_map(move |name| Some((named(name), host.read(value, symbols.intern(name)).ok()?))),
        ),
        Value::Entity(id) if let Some(entity) = host.world.entities.get(*id) => {
            let blank = Entity::blank();
            let mut properties = Property::ALL.to_vec();
            properties.sort_by_cached_key(|property| {
                !ALWAYS_FIRST.contains(property)
                    && property.get(entity, symbols) == property.get(&blank, symbols)
            });
            let properties = properties
                .into_iter()
                .map(move |property| (named(property.name()), property.get(entity, symbols)));
            Box::new(fields(&entity.fields).chain(properties))
        }
        _ => Box::new(std::iter::empty()),
    }
}
