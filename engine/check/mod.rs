//! Finds the mistakes in a game without running it. An error is sure to go wrong; a warning is likely to.

mod assist;
mod calls;
mod cursor;
mod manifest;
mod name_kinds;
mod names;
#[cfg(test)]
mod tests;
mod traps;

use std::collections::BTreeSet;

pub use assist::{Candidate, Role, candidates};
pub use cursor::Cursor;

use self::name_kinds::NameKind;
use crate::fault::{Fault, Location};
use crate::script::{Argument, Game, Mention, Outline, Owner, builtin_functions};
use crate::world::Property;

/// Nobody reads more, and each suggestion looks at every name in the game.
const MOST_FINDINGS: usize = 200;

/// What the whole game defines, gathered before any one script is judged.
pub struct Survey<'a> {
    pub game: &'a Game,
    pub outlines: Vec<Outline>,
    pub builtins: BTreeSet<(String, usize)>,
    pub entity_fields: BTreeSet<String>,
    pub game_fields: BTreeSet<String>,
    pub tags: BTreeSet<String>,
    /// The names of the fields and properties that some script reads.
    read: BTreeSet<String>,
    /// The messages that some script sends by name.
    messages: BTreeSet<String>,
    /// The names that `save` and `load` are given, unless some script makes one up as it runs.
    saved: Option<BTreeSet<String>>,
    loaded: Option<BTreeSet<String>>,
    /// The properties that some script assigns, so that `game.toml` does not have the last word on them.
    assigned: BTreeSet<Property>,
    /// Whether some script makes up tags as it runs.
    has_unknown_tags: bool,
}

impl<'a> Survey<'a> {
    pub fn new(game: &'a Game) -> Self {
        let symbols = &game.catalogue.symbols;
        let outlines = (0..game.scripts.len()).map(|script| Outline::of(game, script)).collect::<Vec<_>>();
        let entities = || game.templates.all.iter().map(|template| &template.entity);
        let objects = entities().flat_map(|entity| &entity.shared.map).flat_map(|map| &map.objects);
        let declared = entities()
            .flat_map(|entity| entity.fields.iter())
            .chain(game.scripts.iter().flat_map(|script| &script.fields));
        let mut survey = Self {
            game,
            outlines: Vec::new(),
            builtins: builtin_functions(),
            entity_fields: declared
                .map(|(name, _)| symbols.name(*name).to_string())
                .chain(objects.flat_map(|object| object.properties.keys().cloned()))
                .collect(),
            game_fields: game.manifest.game.iter().map(|(field, _)| field.name.clone()).collect(),
            tags: entities()
                .flat_map(|entity| entity.shared.all_tags())
                .map(|tag| symbols.name(tag).to_string())
                .collect(),
            read: BTreeSet::new(),
            messages: BTreeSet::new(),
            saved: Some(BTreeSet::new()),
            loaded: Some(BTreeSet::new()),
            assigned: BTreeSet::new(),
            has_unknown_tags: false,
        };
        for (_, mention, _) in outlines.iter().flat_map(|outline| &outline.mentions) {
            match mention {
                Mention::Read { name, .. } => {
                    survey.read.insert(name.clone());
                }
                Mention::Write { owner: Owner::Game, name, .. } => {
                    survey.game_fields.insert(name.clone());
                }
                Mention::Write { owner: Owner::This | Owner::Other, name, value } => {
                    survey.note_assignment(name, &value.0)
                }
                Mention::Call { name, arguments, .. }
                    if name == "create"
                        && let Some((Argument::Entries(entries), _)) = arguments.get(3) =>
                {
                    entries.iter().for_each(|(key, ..)| survey.note_assignment(key, &Argument::Unknown));
                }
                Mention::Call { name, arguments, .. }
                    if let ("send", [_, (Argument::Text(message), _), ..])
                    | ("broadcast", [(Argument::Text(message), _), ..]) =
                        (name.as_str(), &arguments[..]) =>
                {
                    survey.messages.insert(message.clone());
                }
                Mention::Call { name, arguments, .. }
                    if let ("save" | "load", [(first, _), ..]) = (name.as_str(), &arguments[..]) =>
                {
                    let names = if name == "save" { &mut survey.saved } else { &mut survey.loaded };
                    match (first, names.as_mut()) {
                        (Argument::Text(text), Some(known)) => {
                            known.insert(text.clone());
                        }
                        _ => *names = None,
                    }
                }
                Mention::Call { arguments, .. } if matches!(arguments.first(), Some((Argument::Path(path), _)) if path.ends_with(".tags")) => {
                    survey.has_unknown_tags = true
                }
                _ => {}
            }
        }
        Self { outlines, ..survey }
    }

    fn note_assignment(&mut self, name: &str, value: &Argument) {
        let property = self.game.catalogue.symbols.intern(name).property();
        if let Some(property) = property {
            self.assigned.insert(property);
        } else {
            self.entity_fields.insert(name.to_owned());
        }
        match (property, value) {
            (Some(Property::Tags), Argument::Items(tags)) => {
                tags.iter().for_each(|(tag, _)| self.note_tag(tag))
            }
            // A map that is chosen at run time brings its layers as tags.
            (Some(Property::Tags | Property::Map), _) => self.has_unknown_tags = true,
            _ => {}
        }
    }

    fn note_tag(&mut self, tag: &Argument) {
        if let Argument::Text(tag) = tag {
            self.tags.insert(tag.clone());
        } else {
            self.has_unknown_tags = true
        }
    }

    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.outlines.iter().flat_map(|outline| &outline.mentions).map(|(_, mention, _)| mention)
    }

    /// The templates that have a script as a behaviour.
    fn users(&self, script: usize) -> impl Iterator<Item = &'a crate::script::Template> + Clone {
        self.game.templates.all.iter().filter(move |template| template.behaviours.contains(&script))
    }

    /// In the order of their files and lines.
    pub fn findings(&self) -> Vec<Fault> {
        let mut findings = manifest::check(self);
        for script in 0..self.game.scripts.len() {
            findings.extend(names::check_definitions(self, script));
            findings.extend(traps::check_copies(self, &self.outlines[script]));
            for (function, mention, location) in &self.outlines[script].mentions {
                if findings.len() >= MOST_FINDINGS && findings.iter().any(|finding| !finding.is_warning) {
                    break;
                }
                let found = match mention {
                    Mention::Call { module, name, is_method, arguments } => {
                        let call = calls::CallSite {
                            script,
                            function,
                            module: module.as_deref(),
                            name,
                            is_method: *is_method,
                            arguments,
                        };
                        calls::check(self, &call).err().or_else(|| traps::check_call(self, &call))
                    }
                    Mention::Read { owner, name } => names::check_read(self, script, *owner, name),
                    Mention::Write { owner, name, value } => {
                        names::check_write(self, script, function, *owner, name, value)
                    }
                    Mention::Update { owner, .. } => names::check_may_write(function, *owner),
                    _ => None,
                };
                if let Some(fault) = found {
                    findings.push(fault.at(|| location.clone()));
                }
            }
        }
        let order = |fault: &Fault| {
            fault.location.as_ref().map(|Location { file, line, column, .. }| (file.clone(), *line, *column))
        };
        findings.sort_by_key(order);
        findings.dedup();
        findings
    }
}

pub fn check(game: &Game) -> Vec<Fault> {
    Survey::new(game).findings()
}
