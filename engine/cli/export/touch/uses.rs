//! Finds what a game does with keys, without running it. Where it cannot tell whether two keys do the same, it takes
//! them as two, so that at worst there is a button too many.

use std::collections::BTreeSet;

use super::{ARROWS, LETTERS};
use crate::fault::Location;
use crate::script::{Argument, Game, Mention, Origin, Outline};
use crate::world::{Button, ButtonSet, Value};

/// One thing that the player can do, by any of several keys.
pub struct Use {
    /// The key or action to press for it.
    pub key: String,
    pub pressed: Button,
    /// The one of its keys that says best what kind of thing it is.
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
    let outlines = Vec::from_iter((0..game.scripts.len()).map(|script| game.outline(script)));
    let helpers =
        Vec::from_iter(outlines.iter().enumerate().flat_map(|(script, outline)| helpers_in(script, outline)));
    for (script, outline) in outlines.iter().enumerate() {
        let calls = calls_in(game, script, outline, &helpers);
        finder.read_calls(&calls);
        if calls.iter().any(|call| call.keys.iter().any(Vec::is_empty)) {
            finder.read_data(script, &calls);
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

/// A function that reads keys which it does not name.
struct Helper<'a> {
    script: usize,
    name: &'a str,
}

/// A call that reads keys, itself or through a helper.
struct Call<'a> {
    location: &'a Location,
    /// For each thing that it asks about, the keys that do it. There are none where they are worked out as it runs.
    keys: Vec<Vec<&'a str>>,
}

/// The keys of a call to one of the engine's functions that read them.
fn keys_read(mention: &Mention) -> Option<Vec<Vec<&str>>> {
    let Mention::Call { name, is_method: false, .. } = mention else { return None };
    if name == "last_key" {
        return Some(vec![Vec::new()]);
    }
    Some(mention.key_arguments()?.map(|key| Vec::from_iter(key.text())).collect())
}

fn helpers_in(script: usize, outline: &Outline) -> impl Iterator<Item = Helper<'_>> {
    let works_out_keys = |mention| keys_read(mention).is_some_and(|keys| keys.iter().any(Vec::is_empty));
    let mentions = outline.mentions.iter().filter(move |(_, mention, _)| works_out_keys(mention));
    mentions.map(move |&(body, ..)| Helper { script, name: &outline.bodies[body].function })
}

/// In the order that they stand.
fn calls_in<'a>(game: &Game, script: usize, outline: &'a Outline, helpers: &[Helper]) -> Vec<Call<'a>> {
    let keys_for_helper = |mention: &'a Mention| {
        let Mention::Call { module, name, arguments, .. } = mention else { return None };
        let home = module.as_ref().map_or(Some(script), |alias| game.scripts[script].imported(alias))?;
        helpers.iter().find(|helper| helper.script == home && helper.name == name)?;
        let asks_for_any =
            [".some(", "return true"].iter().any(|sign| game.scripts[home].text.contains(sign));
        let keys = arguments.iter().flat_map(|(argument, _)| match argument {
            Argument::Items(items) => {
                let names = items.iter().filter_map(|(item, _)| item.text());
                if asks_for_any { vec![names.collect()] } else { names.map(|name| vec![name]).collect() }
            }
            other => vec![Vec::from_iter(other.text())],
        });
        Some(keys.collect())
    };
    let call = |(_, mention, location): &'a (usize, Mention, Location)| {
        Some(Call { location, keys: keys_read(mention).or_else(|| keys_for_helper(mention))? })
    };
    let mut calls = Vec::from_iter(outline.mentions.iter().filter_map(call));
    calls.sort_by_key(|call| (call.location.line, call.location.column));
    calls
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
        let buttons: ButtonSet =
            names.iter().flat_map(|name| manifest.bindings.get(name)).flat_map(ButtonSet::iter).collect();
        let mut first_key =
            action.and_then(|(_, keys)| keys.first()).map_or(key.clone(), |first| first.name.to_lowercase());
        // W and Up together are Up, whichever comes first.
        if let Some(way) = LETTERS.iter().position(|&letter| letter == first_key)
            && Button::key(ARROWS[way]).is_some_and(|arrow| buttons.contains(arrow))
        {
            first_key = ARROWS[way].into();
        }
        let label = label.map_or(key.clone(), str::to_lowercase);
        self.uses.push(Use { key, pressed, first_key, buttons, label, is_guess });
    }

    fn read_calls(&mut self, calls: &[Call]) {
        for alternatives in calls.chunk_by(|first, second| are_alternatives(first.location, second.location))
        {
            for place in 0..alternatives.iter().map(|call| call.keys.len()).max().unwrap_or(0) {
                let names = Vec::from_iter(
                    alternatives.iter().filter_map(|call| call.keys.get(place)).flatten().copied(),
                );
                // `pressed("left") || pressed("right")` asks whether the player is moving at all.
                let has = |keys: [&str; 2]| keys.iter().all(|key| names.contains(key));
                if [["left", "right"], ["up", "down"], ["a", "d"], ["w", "s"]].into_iter().any(has) {
                    names.iter().for_each(|name| self.add(&[name], None, false));
                } else {
                    self.add(&names, None, false);
                }
            }
        }
    }

    /// Looks wherever the script could take a key's name from.
    fn read_data(&mut self, index: usize, calls: &[Call]) {
        let game = self.game;
        let script = &game.scripts[index];
        let symbols = &game.catalogue.symbols;
        // Every script also has a template of its own, which most games never make.
        let declared = game.templates.all.iter().filter(|template| template.origin != Origin::Script);
        let users = Vec::from_iter(declared.filter(|template| template.behaviours.contains(&index)));
        let named = calls.iter().flat_map(|call| call.keys.iter().flatten());
        let mut accounted_for = BTreeSet::from_iter(named.map(|name| name.to_string()));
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
            // Text for the screen is more often in capitals, and keys seldom are.
            if !accounted_for.contains(word) && word == word.to_lowercase() {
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
