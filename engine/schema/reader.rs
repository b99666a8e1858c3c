//! Walks a TOML file, so that every fault can point at its line.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::fault::{Fault, Location, Result, confusable_help};
use crate::limits;
use crate::raster::Palette;
use crate::value::Value;

/// The keys that each of several joined files may have for itself.
const OF_EACH_FILE: [&str; 2] = ["format", "include"];

#[derive(Default)]
struct Document {
    file: String,
    text: String,
    line_starts: OnceCell<Vec<usize>>,
    palette: RefCell<Palette>,
}

/// Where something stands in a document. The line is worked out only when a fault needs it.
#[derive(Clone, Default)]
pub struct Span {
    document: Rc<Document>,
    offset: usize,
}

impl Span {
    pub fn location(&self) -> Location {
        let Document { file, text, line_starts, .. } = &*self.document;
        let starts = line_starts
            .get_or_init(|| [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|&start| start <= self.offset);
        Location {
            line,
            ..Location::at_byte(file, &text[starts[line - 1]..], self.offset - starts[line - 1])
        }
    }

    /// `distance` is given the document from here on, and says how many bytes further.
    pub fn further(&self, distance: impl FnOnce(&str) -> usize) -> Self {
        Self { offset: self.offset + distance(&self.document.text[self.offset..]), ..self.clone() }
    }

    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|fault| fault.at(|| self.location()))
    }
}

/// A value, with the key that it stands under.
#[derive(Clone)]
pub struct Item<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub span: Span,
    toml: &'a DeValue<'a>,
    /// The same table in other files.
    others: Vec<Item<'a>>,
}

/// Parses `text`, and gives its top table to `read`.
pub fn read_document<T>(file: &str, text: String, read: impl FnOnce(Item) -> Result<T>) -> Result<T> {
    let document = Rc::new(Document { file: file.into(), text, ..Document::default() });
    let span = |offset| Span { document: document.clone(), offset };
    if toml_parser::Source::new(&document.text).lex().nth(limits::MANIFEST_TOKENS).is_some() {
        return Err(Fault::new(format!(
            "the file has more tokens than the limit of {}",
            limits::shown::MANIFEST_TOKENS
        ))
        .in_file(&document.file));
    }
    let table = DeTable::parse(&document.text).map_err(|error| {
        let location = span(error.span().map_or(0, |span| span.start)).location();
        let mut fault = Fault::new(error.message().trim());
        fault.help = confusable_help(&location.source_line).map(String::from);
        fault.at(|| location)
    })?;
    read(Item {
        key: "",
        key_span: span(0),
        span: span(0),
        toml: &DeValue::Table(table.into_inner()),
        others: Vec::new(),
    })
}

impl<'a> Item<'a> {
    fn child(&self, key: &'a str, key_offset: usize, toml: &'a Spanned<DeValue<'a>>) -> Self {
        let span = |offset| Span { offset, ..self.span.clone() };
        Self {
            key,
            key_span: span(key_offset),
            span: span(toml.span().start),
            toml: toml.get_ref(),
            others: Vec::new(),
        }
    }

    pub fn fault(&self, fault: Fault) -> Fault {
        if fault.location.is_some() {
            fault
        } else {
            fault.prefixed(format!("`{}`", self.key)).at(|| self.span.location())
        }
    }

    /// What numbers stand for where the document has a colour.
    pub fn palette(&self) -> Palette {
        self.span.document.palette.borrow().clone()
    }

    /// For all of the document that is read from now on.
    pub fn set_palette(&self, palette: Palette) {
        self.others.iter().for_each(|other| other.set_palette(palette.clone()));
        self.span.document.palette.replace(palette);
    }

    /// The top of a file, with the keys of another too. A table of the top may be in both.
    pub fn joined(mut self, other: Self) -> Self {
        self.others.push(other);
        self
    }

    pub fn value(&self) -> Result<Value> {
        let unusable = |what: &str| self.fault(Fault::new(what));
        Ok(match self.toml {
            DeValue::String(text) => (**text).into(),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_err(|_| unusable("this number is too large"))?
                .into(),
            DeValue::Float(number) => {
                number.as_str().parse::<f64>().map_err(|_| unusable("this is not a number"))?.into()
            }
            DeValue::Boolean(flag) => (*flag).into(),
            DeValue::Datetime(_) => return Err(unusable("a date cannot be used").help("put it in quotes")),
            DeValue::Array(_) => {
                Value::array(self.items()?.iter().map(Self::value).collect::<Result<Vec<_>>>()?)
            }
            DeValue::Table(_) => Value::map(
                self.entries()?
                    .iter()
                    .map(|entry| Ok((entry.key, entry.value()?)))
                    .collect::<Result<Vec<_>>>()?,
            ),
        })
    }

    /// Its value, through one of [`Value`]'s conversions.
    pub fn get<T>(&self, convert: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        convert(&self.value()?).map_err(|fault| self.fault(fault))
    }

    pub fn string(&self) -> Result<String> {
        self.get(|value| Ok(value.text()?.to_string()))
    }

    pub fn number_in(&self, low: f64, high: f64) -> Result<f64> {
        self.get(|value| value.number_in(low, high))
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        match self.toml {
            DeValue::Array(items) => {
                Ok(items.iter().map(|item| self.child(self.key, item.span().start, item)).collect())
            }
            _ => self.get(|value| Err(value.mismatch("an array in [brackets]"))),
        }
    }

    /// An array's items, or else the one value.
    pub fn one_or_more(&self) -> Vec<Self> {
        self.items().unwrap_or_else(|_| vec![self.clone()])
    }

    pub fn entries(&self) -> Result<Vec<Self>> {
        let mut entries = self.own_entries()?;
        if self.others.is_empty() {
            return Ok(entries);
        }
        let mut places: HashMap<&str, usize> = entries.iter().map(|entry| entry.key).zip(0..).collect();
        for other in &self.others {
            for entry in other.own_entries()? {
                let place = *places.entry(entry.key).or_insert(entries.len());
                match entries.get_mut(place) {
                    None => entries.push(entry),
                    Some(_) if self.key.is_empty() && OF_EACH_FILE.contains(&entry.key) => {}
                    Some(first) if self.key.is_empty() && first.toml.is_table() && entry.toml.is_table() => {
                        first.others.push(entry)
                    }
                    Some(first) => {
                        let fault = Fault::new(format!(
                            "`{}` is also given at {}",
                            entry.key,
                            first.key_span.location()
                        ));
                        return entry.key_span.blame(Err(fault.help("keep one of the two, or rename it")));
                    }
                }
            }
        }
        Ok(entries)
    }

    fn own_entries(&self) -> Result<Vec<Self>> {
        match self.toml {
            DeValue::Table(table) => Ok(table
                .iter()
                .map(|(key, item)| self.child(key.get_ref(), key.span().start, item))
                .collect()),
            _ => self.get(|value| Err(value.mismatch("a table"))),
        }
    }

    /// Its entries, each of which must be in one of the lists of `known` keys.
    pub fn entries_among(&self, known: &[&[&str]]) -> Result<Vec<Self>> {
        let entries = self.entries()?;
        let names = || known.iter().copied().flatten();
        match entries.iter().find(|entry| names().all(|name| *name != entry.key)) {
            Some(stray) => stray.key_span.blame(Err(Fault::unknown("key", stray.key, names()))),
            None => Ok(entries),
        }
    }
}
