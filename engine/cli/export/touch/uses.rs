//! Finds what a game does with keys, without running it. Where it cannot tell whether two keys do the same, it takes
//! them as two, so that at worst there is a button too many.

use std::collections::BTreeSet;

use crate::fault::Location;
use crate::script::{Argument, Game, Mention, Origin};
use crate::world::{Button, ButtonSet, Value};

const KEY_READERS: [&str; 5] = ["pressed", "triggered", "released", "repeated", "axis"];

/// One thing that the player can do, by any of several keys.
pub struct Use {
    /// The key or action to press for it.
    pub key: String,
    pub pressed: Button,
    /// `key`, or the first of its keys if it is an action.
    pub first_key: String,
    pub buttons: ButtonSet,
    pub label: String,
    /// The name stands in a script that works out which keys to read, and may be there for another reason.
    pub is_guess: bool,
}

struct Finder<'a> {
    game: &'a Game,
    uses: Vec<Use>,
}

pub fn find(game: &Game) -> Vec<Use> {
    let mut finder = Finder { game, uses: Vec::new() };
    for (action, _) in &game.manifest.input {
        finder.add(&[&action.name], None, false);
    }
    for script in 0..game.scripts.len() {
        let works_out_keys = finder.read_calls(script);
        if works_out_keys {
            finder.read_data(script);
        }
    }
    let mut uses = finder.uses;
    // A pad's buttons mostly repeat what keys do.
    let is_on_a_pad = |used: &Use| used.key.starts_with("pad") && !used.key.contains("_aim_");
    if uses.iter().any(|used| !used.first_key.starts_with("pad") && !used.first_key.starts_with("mouse")) {
        uses.retain(|used| !is_on_a_pad(used));
    }
    uses
}

/// Whether only `||` or `+` joins the call at `first` to the one at `second`.
fn are_alternatives(first: &Location, second: &Location) -> bool {
    let length = second.column.saturating_sub(first.column);
    let between =
        String::from_iter(first.source_line.chars().skip(first.column.saturating_sub(1)).take(length));
    let joint = between.split_once(')').map(|(_, rest)| rest.trim());
    first.line == second.line && matches!(joint, Some("||" | "+"))
}

impl Finder<'_> {
    /// `names` all do the same.
    fn add(&mut self, names: &[&str], label: Option<&str>, is_guess: bool) {
        let manifest = &self.game.manifest;
        let mut names = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
        names.retain(|name| manifest.bindings.button(name).is_ok());
        // A finger cannot hold the picture and steer, so a key comes before the mouse.
        names.sort_by_key(|name| name.starts_with("mouse") || name.starts_with("pad"));
        let Some(key) = names.first().cloned() else { return };
        let Ok(pressed) = manifest.bindings.button(&key) else { return };
        let action = manifest.input.iter().rfind(|(action, _)| action.name.to_lowercase() == key);
        let first_key =
            action.and_then(|(_, keys)| keys.first()).map_or(key.clone(), |first| first.name.to_lowercase());
        let buttons =
            names.iter().flat_map(|name| manifest.bindings.get(name)).flat_map(ButtonSet::iter).collect();
        let label = label.map_or(key.clone(), str::to_lowercase);
        self.uses.push(Use { key, pressed, first_key, buttons, label, is_guess });
    }

    /// Returns whether some call's key is worked out as it runs.
    fn read_calls(&mut self, script: usize) -> bool {
        let outline = self.game.outline(script);
        let mut calls =
            Vec::from_iter(outline.mentions.iter().filter_map(|(_, mention, location)| match mention {
                Mention::Call { name, arguments, is_method: false, .. }
                    if KEY_READERS.contains(&name.as_str()) =>
                {
                    let keys = arguments.iter().take(if name == "axis" { 2 } else { 1 });
                    let keys =
                        keys.map(
                            |(key, _)| if let Argument::Text(key) = key { Some(key.as_str()) } else { None },
                        );
                    Some((location, Vec::from_iter(keys)))
                }
                _ => None,
            }));
        calls.sort_by_key(|(location, _)| (location.line, location.column));
        for alternatives in calls.chunk_by(|first, second| are_alternatives(first.0, second.0)) {
            for place in 0..2 {
                let names = Vec::from_iter(alternatives.iter().filter_map(|(_, keys)| *keys.get(place)?));
                // `pressed("left") || pressed("right")` asks whether the player is moving at all.
                let has = |keys: [&str; 2]| keys.iter().all(|key| names.contains(key));
                if [["left", "right"], ["up", "down"], ["a", "d"], ["w", "s"]].into_iter().any(has) {
                    names.iter().for_each(|name| self.add(&[name], None, false));
                } else {
                    self.add(&names, None, false);
                }
            }
        }
        calls.iter().any(|(_, keys)| keys.contains(&None))
    }

    /// Looks wherever the script could take a key's name from.
    fn read_data(&mut self, index: usize) {
        let game = self.game;
        let script = &game.scripts[index];
        let symbols = &game.catalogue.symbols;
        // Every script also has a template of its own, which most games never make.
        let declared = game.templates.all.iter().filter(|template| template.origin != Origin::Script);
        let users = Vec::from_iter(declared.filter(|template| template.behaviours.contains(&index)));
        let mut accounted_for = BTreeSet::new();
        for (field, usual) in &script.fields {
            gather_words(usual, &mut accounted_for);
            let values = users.iter().filter_map(|template| template.entity.fields.get(*field));
            for value in values.chain(users.is_empty().then_some(usual)) {
                self.read_value(&symbols.name(*field), value);
            }
        }
        let shared = game.manifest.game.iter().map(|(field, value)| (&field.name, value));
        let shared = shared.filter(|(field, _)| script.text.contains(&format!("game.{field}")));
        for (name, value) in script.constants.iter().chain(shared) {
            gather_words(value, &mut accounted_for);
            self.read_value(name, value);
        }
        let code = script.text.lines().filter_map(|line| line.split("//").next());
        for word in code.flat_map(|line| line.split('"').skip(1).step_by(2)) {
            if !accounted_for.contains(word) {
                self.add(&[word], None, true);
            }
        }
    }

    fn read_value(&mut self, name: &str, value: &Value) {
        let lower = name.to_lowercase();
        let purpose = lower.strip_suffix("_keys").or(lower.strip_suffix("_key"));
        match value {
            Value::Str(key) => self.add(&[key], purpose, purpose.is_none()),
            Value::Array(list) => {
                let words =
                    Vec::from_iter(list.0.iter().filter_map(|item| item.text().ok()).map(|word| &**word));
                // Keys that are listed with one button of a pad all do what that does.
                if words.len() > 1 && words.iter().filter(|word| word.starts_with("pad")).count() == 1 {
                    self.add(&words, purpose.or(Some(&lower)), purpose.is_none());
                } else if let [key] = words[..] {
                    self.add(&[key], purpose, purpose.is_none());
                } else {
                    list.0.iter().for_each(|item| self.read_value("", item));
                }
            }
            Value::Map(entries) => entries.iter().for_each(|(key, item)| self.read_value(key, item)),
            _ => {}
        }
    }
}

fn gather_words(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        Value::Str(word) => _ = words.insert(word.to_string()),
        Value::Array(list) => list.0.iter().for_each(|item| gather_words(item, words)),
        Value::Map(entries) => entries.iter().for_each(|(_, item)| gather_words(item, words)),
        _ => {}
    }
}
