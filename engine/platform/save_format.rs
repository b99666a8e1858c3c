//! What `save` keeps: its text, `{"format": 1, "values": {...}}`, its name, and how a run's changes go into it.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use crate::math::fingerprint;
use crate::script::Game;
use crate::world::{Saves, Text, Value, from_json, put_save, to_json};

const FORMAT: u64 = 1;

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    /// Written by a later version, which must find it as it was.
    Newer,
}

pub fn encode(saves: &Saves) -> String {
    format!("{:#}\n", json!({ "format": FORMAT, "values": to_json(&Value::map((**saves).clone())) }))
}

pub fn decode(bytes: &[u8]) -> Result<Saves, Unreadable> {
    let text = crate::assets::decode_text("", bytes).map_err(|_| Unreadable::Damaged)?;
    let json: Json = serde_json::from_str(&text).map_err(|_| Unreadable::Damaged)?;
    match (json["format"].as_u64(), from_json(&json["values"]).entries()) {
        (Some(FORMAT), Ok(values)) => Ok(Rc::new(values.to_tree())),
        (Some(format), _) if format > FORMAT => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

/// A title as the start of a file name: only letters, digits and dashes, so that it leads nowhere else.
pub fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "game".into() } else { slug }
}

/// The fingerprint keeps apart titles that have the same slug.
fn name_of_title(title: &str) -> String {
    format!("{}-{:08x}", slug(title), fingerprint(title.bytes()) as u32)
}

/// What a game's saves are called, in a folder or in a browser's storage.
pub struct SaveNames {
    pub own: String,
    /// Where they were before the game had an `id`. It is read until there are saves under its own, and never written.
    pub former: Option<String>,
}

impl SaveNames {
    pub fn of(game: &Game) -> Self {
        let Some(id) = &game.manifest.id else {
            return Self { own: name_of_title(game.title()), former: None };
        };
        let former_title = game.manifest.former_title.as_deref().unwrap_or(game.title());
        // The longer number keeps an id apart from any title.
        let own = format!("{}-{:016x}", slug(id), fingerprint(id.bytes()));
        Self { own, former: (!former_title.is_empty()).then(|| name_of_title(former_title)) }
    }
}

/// The saves as one run knows them. Other runs may write the same store, so only what this one changed goes in.
#[derive(Default)]
pub struct Ledger {
    known: Saves,
    unwritten: BTreeSet<Text>,
}

impl Ledger {
    /// `()` forgets the name.
    pub fn change(&mut self, name: Text, value: &Value) {
        put_save(&mut self.known, &name, value);
        self.unwritten.insert(name);
    }

    /// Takes in what the store now holds, and gives that with the unwritten changes on top. Where it holds
    /// nothing, all that is known stands.
    pub fn merge(&mut self, stored: Option<Saves>) -> &Saves {
        if let Some(mut merged) = stored {
            for name in &self.unwritten {
                put_save(&mut merged, name, self.known.get(name).unwrap_or(&Value::Unit));
            }
            self.known = merged;
        }
        &self.known
    }

    pub fn is_written(&self) -> bool {
        self.unwritten.is_empty()
    }

    pub fn mark_written(&mut self) {
        self.unwritten.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(values: Json) -> Option<Saves> {
        decode(json!({ "format": 1, "values": values }).to_string().as_bytes()).ok()
    }

    #[test]
    fn only_the_names_that_a_run_changed_go_over_what_others_stored() {
        let mut ledger = Ledger::default();
        ledger.merge(stored(json!({ "best": 1, "gone": 1, "mine": 1, "theirs_gone": 1 })));
        ledger.change("mine".into(), &Value::Int(2));
        ledger.change("gone".into(), &Value::Unit);
        let by_another = stored(json!({ "best": 9, "gone": 1, "mine": 5, "new": 3 }));
        let expected = stored(json!({ "best": 9, "mine": 2, "new": 3 }));
        assert_eq!(Some(ledger.merge(by_another)), expected.as_ref());
        assert_eq!(Some(ledger.merge(None)), expected.as_ref());

        ledger.mark_written();
        let later = stored(json!({ "mine": 7, "gone": 4 }));
        assert_eq!(Some(ledger.merge(later.clone())), later.as_ref());
    }
}
