//! The forms that a key's value can take. Each both reads a value and describes itself.

use std::collections::BTreeMap;

use super::{Item, Key, KeyType, Named, Section, ValueType, read_document};
use crate::fault::{Fault, Result};
use crate::raster::{Blend, Color, Recolor};
use crate::value::Value;

/// Stands for no bound on a number, and keeps sums of such numbers finite.
pub const ANY: f64 = 1e15;

/// What a key means when it is left out.
enum Absent<T> {
    Refused,
    /// The same as this TOML.
    Default(&'static str),
    Empty(fn() -> T),
}

/// The value of a key that is only an error where it is used.
#[derive(PartialEq)]
pub struct Deferred<T>(Result<T>);

impl<T: Default> Default for Deferred<T> {
    fn default() -> Self {
        Self(Ok(T::default()))
    }
}

impl<T> Deferred<T> {
    pub fn get(&self) -> Result<&T> {
        self.0.as_ref().map_err(Fault::clone)
    }
}

type Read<T> = Box<dyn Fn(&Item) -> Result<T>>;

pub struct Form<T> {
    pub takes: KeyType,
    read: Read<T>,
    absent: Absent<T>,
}

impl<T: 'static> Form<T> {
    /// The key is required, until [`or`](Self::or) or [`optional`](Self::optional) says otherwise.
    pub fn new(takes: KeyType, read: impl Fn(&Item) -> Result<T> + 'static) -> Self {
        Self { takes, read: Box::new(read), absent: Absent::Refused }
    }

    pub fn read(&self, item: &Item) -> Result<T> {
        (self.read)(item)
    }

    /// Reads the key `name` of `table`, which has `entries`.
    pub fn read_key(&self, table: &Item, entries: &[Item], name: &str, doc: &str) -> Result<T> {
        if let Some(entry) = entries.iter().find(|entry| entry.key == name) {
            return self.read(entry);
        }
        match self.absent {
            Absent::Refused => {
                Err(table.fault(Fault::new(format!("it needs `{name}`")).help(format!("add `{name}`.{doc}"))))
            }
            Absent::Default(toml) => {
                read_document("(default)", format!("{name} = {toml}"), |root| self.read(&root.entries()?[0]))
            }
            Absent::Empty(empty) => Ok(empty()),
        }
    }

    pub fn key(self, name: &'static str, doc: &'static str) -> Key {
        let default = if let Absent::Default(toml) = self.absent { Some(toml) } else { None };
        Key { name, doc, takes: self.takes, default, is_required: matches!(self.absent, Absent::Refused) }
    }

    /// Gives it a default, written as TOML.
    pub fn or(self, default: &'static str) -> Self {
        Self { absent: Absent::Default(default), ..self }
    }

    pub fn or_empty(self) -> Self
    where
        T: Default,
    {
        Self { absent: Absent::Empty(T::default), ..self }
    }

    pub fn optional(self) -> Form<Option<T>> {
        self.map(Some).or_empty()
    }

    pub fn deferred(self) -> Form<Deferred<T>>
    where
        T: Default,
    {
        let read = self.read;
        Form::new(self.takes, move |item| Ok(Deferred(read(item)))).or_empty()
    }

    pub fn map<U: 'static>(self, convert: impl Fn(T) -> U + 'static) -> Form<U> {
        self.and_then(move |value, _| Ok(convert(value)))
    }

    /// Converts or checks what was read. A fault with no location is put at the item.
    pub fn and_then<U: 'static>(self, convert: impl Fn(T, &Item) -> Result<U> + 'static) -> Form<U> {
        let read = self.read;
        Form::new(self.takes, move |item| convert(read(item)?, item).map_err(|fault| item.fault(fault)))
    }

    /// An array of these.
    pub fn list(self) -> Form<Vec<T>> {
        let takes = match &self.takes {
            KeyType::Table(keys) => KeyType::ListOfTables(*keys),
            other => value_type(&["array"], "a list", other.names()),
        };
        Form::new(takes, move |item| item.items()?.iter().map(&self.read).collect())
    }

    /// One of these, or an array of them.
    pub fn one_or_more(self) -> Form<Vec<T>> {
        let mut takes = self.takes.clone();
        if let KeyType::Value(value) = &mut takes {
            value.types.insert(0, "array");
            value.description += ", or a list";
            value.choices.clear();
        }
        Form::new(takes, move |item| item.one_or_more().iter().map(&self.read).collect())
    }

    /// A table of these, under names of the user's choosing, in the order written.
    pub fn by_name(self) -> Form<Vec<(Named, T)>> {
        let takes = match &self.takes {
            KeyType::Table(keys) => KeyType::NamedTables(*keys),
            _ => value_type(&["object"], "a table", None),
        };
        let read_entry = move |entry: &Item| Ok((Named::key(entry), self.read(entry)?));
        Form::new(takes, move |item| item.entries()?.iter().map(&read_entry).collect()).or_empty()
    }

    /// A table of these, each under one character.
    pub fn by_character(self) -> Form<BTreeMap<char, T>> {
        let keyed = |(key, value): (Named, T)| match key.name.parse() {
            Ok(character) => Ok((character, value)),
            Err(_) => key.span.blame(Err(Fault::new(format!("`{}` must be one character", key.name)))),
        };
        self.by_name().and_then(move |entries, _| entries.into_iter().map(keyed).collect()).or_empty()
    }
}

pub fn value_type(types: &[&'static str], description: &str, names: Option<&'static str>) -> KeyType {
    KeyType::Value(ValueType {
        types: types.into(),
        description: description.into(),
        names,
        ..Default::default()
    })
}

fn ranged_type(types: &[&'static str], low: f64, high: f64) -> ValueType {
    let description = match (low > -ANY, high < ANY) {
        (true, true) => format!("{low} to {high}"),
        (true, false) => format!("{low} or more"),
        (false, _) => "a number".into(),
    };
    ValueType { types: types.into(), description, range: Some([low, high]), ..Default::default() }
}

pub fn flag() -> Form<bool> {
    Form::new(value_type(&["boolean"], "true or false", None), |item| item.get(Value::flag))
}

pub fn text() -> Form<String> {
    Form::new(value_type(&["string"], "text", None), |item| item.string())
}

/// The name of something of a `kind`: see [`ValueType::names`]. It is looked up when the game is built.
pub fn name(kind: &'static str) -> Form<Named> {
    let takes = value_type(&["string"], "a name", Some(kind));
    Form::new(takes, |item| Ok(Named { name: item.string()?, span: item.span.clone() }))
}

pub fn color() -> Form<Color> {
    let takes = value_type(&["string", "integer"], "a colour", Some("color"));
    Form::new(takes, |item| item.get(|value| value.color(&item.palette())))
}

pub fn blend() -> Form<Blend> {
    choice("blend", &Blend::NAMED)
}

pub fn recolor() -> Form<Option<Recolor>> {
    let takes = value_type(&["array"], "`[[from, to], ...]`", Some("color"));
    Form::new(takes, |item| item.get(|value| value.recolor(&item.palette()))).or_empty()
}

pub fn number(low: f64, high: f64) -> Form<f64> {
    Form::new(KeyType::Value(ranged_type(&["number"], low, high)), move |item| item.number_in(low, high))
}

pub fn any_number() -> Form<f64> {
    Form::new(value_type(&["number"], "a number", None), |item| item.get(Value::number))
}

/// One number, or `[first, second]`.
pub fn number_pair(low: f64) -> Form<[f64; 2]> {
    let mut takes = ranged_type(&["array", "number"], low, ANY);
    takes.description += ", or two";
    Form::new(KeyType::Value(takes), move |item| match &item.one_or_more()[..] {
        [only] => Ok([only.number_in(low, ANY)?; 2]),
        [first, second] => Ok([first.number_in(low, ANY)?, second.number_in(low, ANY)?]),
        _ => Err(item.fault(Fault::new("expected one number, or two in [brackets]"))),
    })
}

/// A whole number from 1 to `limit`.
pub fn count(limit: u32) -> Form<u32> {
    let read = move |value: &Value| match *value {
        Value::Int(count) if (1..=limit.into()).contains(&count) => Ok(count as u32),
        _ => Err(value.mismatch(&format!("a whole number from 1 to the limit of {limit}"))),
    };
    Form::new(KeyType::Value(ranged_type(&["integer"], 1.0, limit.into())), move |item| item.get(read))
}

/// `[width, height]` in whole pixels.
pub fn size(limit: usize) -> Form<[usize; 2]> {
    let fits = move |side: i64| (1..=limit as i64).contains(&side);
    let read = move |value: &Value| match value.items() {
        Ok(&[Value::Int(width), Value::Int(height)]) if fits(width) && fits(height) => {
            Ok([width as usize, height as usize])
        }
        _ => Err(Fault::new(format!(
            "expected [width, height] in whole pixels, from 1 to the limit of {limit} a side"
        ))),
    };
    let takes = value_type(&["array"], &format!("`[width, height]`, 1 to {limit}"), None);
    Form::new(takes, move |item| item.get(read))
}

/// One of `options`, by name. `kind` is what a message calls them.
pub fn choice<T: Copy>(kind: &'static str, options: &'static [(&'static str, T)]) -> Form<T> {
    let choices = Vec::from_iter(options.iter().map(|(name, _)| *name));
    let description = Vec::from_iter(choices.iter().map(|name| format!("`\"{name}\"`"))).join(", ");
    let takes =
        KeyType::Value(ValueType { types: vec!["string"], description, choices, ..Default::default() });
    Form::new(takes, move |item| item.get(|value| value.choice(kind, options)))
}

/// Any value that a field can hold.
pub fn state() -> Form<Value> {
    Form::new(value_type(&[], "any value", None), |item| {
        item.get(|value| value.check_storable(0).map(|_| value.clone()))
    })
}

pub fn table<T: Section + 'static>() -> Form<T> {
    Form::new(KeyType::Table(T::keys), |table| T::from_entries(table, &table.entries_among(&[T::NAMES])?))
}

impl Form<f64> {
    /// Any fraction is dropped, and an editor marks it.
    pub fn whole(mut self) -> Self {
        if let KeyType::Value(takes) = &mut self.takes {
            takes.types = vec!["integer"];
        }
        self.map(f64::trunc)
    }
}

impl<T: 'static> Form<Vec<T>> {
    /// `noun` is what a message calls one of them.
    pub fn not_empty(self, noun: &'static str) -> Self {
        self.and_then(move |items, _| {
            if items.is_empty() {
                Err(Fault::new(format!("expected at least one {noun}")))
            } else {
                Ok(items)
            }
        })
    }
}
