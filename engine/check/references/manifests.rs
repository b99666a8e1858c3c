//! What each key and string of a `game.toml` stands for.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{Meaning, Occurrence, Part};

/// What a table's keys are.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    Top,
    /// The game's own names, such as those under `prototype`.
    Names,
    Engines,
    GameFields,
    EntityFields,
    /// Of a map that a field holds.
    Entries,
}

struct Reader<'t> {
    file: usize,
    text: &'t str,
    found: Vec<Occurrence>,
}

pub fn occurrences(file: usize, text: &str) -> Vec<Occurrence> {
    let mut reader = Reader { file, text, found: Vec::new() };
    reader.table(DeTable::parse_recoverable(text).0.get_ref(), Keys::Top);
    reader.found.sort_by_key(|occurrence| occurrence.range.start);
    reader.found
}

impl Reader<'_> {
    fn add(&mut self, span: Range<usize>, meaning: Meaning) -> &mut Occurrence {
        let written = self.text.get(span.clone()).unwrap_or("");
        let name = written.trim_matches(['"', '\'']);
        let start = span.start + written.len() - written.trim_start_matches(['"', '\'']).len();
        self.found.push_mut(Occurrence::new(self.file, start..start + name.len(), name, meaning))
    }

    fn table(&mut self, table: &DeTable, keys: Keys) {
        for (key, value) in table {
            let (meaning, inner) = match (keys, key.get_ref().as_ref()) {
                (Keys::GameFields, _) => (Meaning::GameField, Keys::Entries),
                (Keys::EntityFields | Keys::Entries, _) => {
                    (Meaning::Field { is_surely_an_entitys: keys == Keys::EntityFields }, Keys::Entries)
                }
                (Keys::Top, "game") => (Meaning::Engine, Keys::GameFields),
                (Keys::Top, _) => (Meaning::Engine, Keys::Names),
                (Keys::Names, _) if value.get_ref().is_table() => (Meaning::Text, Keys::Engines),
                (_, "fields") => (Meaning::Engine, Keys::EntityFields),
                _ => (Meaning::Engine, Keys::Engines),
            };
            let is_outermost = matches!(meaning, Meaning::Text | Meaning::GameField);
            let occurrence = self.add(key.span(), meaning);
            occurrence.is_declaration = meaning != Meaning::Engine;
            occurrence.is_key = keys == Keys::Entries;
            occurrence.extent = is_outermost.then(|| occurrence.range.clone());
            self.value(value.get_ref(), value.span(), inner);
        }
    }

    fn value(&mut self, value: &DeValue, span: Range<usize>, keys: Keys) {
        match value {
            DeValue::String(_) => {
                self.add(span, Meaning::Text).loose = (keys == Keys::Entries).then_some(Part::Whole)
            }
            DeValue::Array(items) => {
                items.iter().for_each(|item| self.value(item.get_ref(), item.span(), keys))
            }
            DeValue::Table(table) => self.table(table, keys),
            _ => {}
        }
    }
}
