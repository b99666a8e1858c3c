//! What could stand at an editor's cursor. Completion lists it all; hover and "go to definition"
//! pick out the one that does stand there.

use std::collections::{HashMap, HashSet};

use super::cursor::{Context, Cursor};
use super::{NameKind, Survey};
use crate::fault::Location;
use crate::script::api::{self, Native};
use crate::script::{CAMERA_PROPERTIES, GLOBALS, Hook, Mention};
use crate::world::Property;
use crate::world::manifest::top_keys;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Function,
    Field,
    Constant,
    /// What a string names.
    Name,
}

#[derive(Debug)]
pub struct Candidate {
    pub name: String,
    pub role: Role,
    /// In Markdown.
    pub doc: String,
    pub definition: Option<Location>,
    /// Of a function, such as `e.send(message, argument?)`.
    pub signature: Option<String>,
}

impl Candidate {
    fn new(name: &str, role: Role, doc: impl Into<String>) -> Self {
        Self { name: name.into(), role, doc: doc.into(), definition: None, signature: None }
    }

    /// Its doc is its own line, and the comment above that in `lines`, which are trimmed.
    fn defined(name: &str, role: Role, location: Location, lines: &[&str]) -> Self {
        let above = &lines[..location.line.saturating_sub(1).min(lines.len())];
        let first = above
            .iter()
            .rposition(|line| !line.starts_with("//") && !line.starts_with('#'))
            .map_or(0, |code| code + 1);
        let comment =
            Vec::from_iter(above[first..].iter().map(|line| line.trim_start_matches(['/', '#', ' '])))
                .join(" ");
        let doc =
            format!("```rhai\n{}\n```\n{comment}", location.source_line.trim().trim_end_matches(['{', ' ']));
        let signature = (role == Role::Function).then(|| {
            let first = String::from_iter(location.source_line.chars().skip(location.column - 1));
            let later =
                lines.iter().skip(location.line).take(20).map(|line| line.split("//").next().unwrap_or(""));
            let head = Vec::from_iter([first.as_str()].into_iter().chain(later)).join(" ");
            let list = head.split(['(', ')']).nth(1).unwrap_or("");
            let parameters =
                Vec::from_iter(list.split(',').map(str::trim).filter(|parameter| !parameter.is_empty()));
            format!("{name}({})", parameters.join(", "))
        });
        Self { definition: Some(location), signature, ..Self::new(name, role, doc) }
    }
}

fn native(native: &Native) -> Candidate {
    let options = if native.options.is_empty() {
        String::new()
    } else {
        format!(" Options: {}.", native.options.join(", "))
    };
    let doc = format!(
        "```rhai\n{}\n```\n{}{options}\n```rhai\n{}\n```",
        native.signature, native.doc, native.example
    );
    Candidate {
        signature: Some(native.signature.into()),
        ..Candidate::new(native.name(), Role::Function, doc)
    }
}

/// `survey` is of the last version of the game that loaded, if one has. `path` is the file's, in the game.
pub fn candidates(survey: Option<&Survey>, path: &str, text: &str, cursor: &Cursor) -> Vec<Candidate> {
    let registered = survey.iter().flat_map(|survey| &survey.game.settings.registered);
    let for_tests = if path.starts_with(crate::testing::FOLDER) { crate::testing::NATIVES } else { &[] };
    let natives = registered.chain(api::natives()).chain(for_tests);
    let script =
        survey.and_then(|survey| survey.game.scripts.iter().position(|script| script.file.path == path));
    let from_game = |find: &dyn Fn(&Survey) -> Vec<Candidate>| survey.map(find).unwrap_or_default();
    match &cursor.context {
        Context::Comment => Vec::new(),
        Context::Argument { function, index } => {
            let parameter = natives
                .filter(|native| native.name() == function)
                .find_map(|native| native.parameters().nth(*index));
            parameter
                .and_then(NameKind::of_parameter)
                .map(|kind| from_game(&|survey| survey.named(kind)))
                .unwrap_or_default()
        }
        Context::Value { key } => from_game(&|survey| match key.as_str() {
            "import" => survey.named(NameKind::Behaviour),
            "done" => survey.named(NameKind::Function),
            "spawns" => survey.named(NameKind::Prototype),
            _ => NameKind::of_key(key).map(|kind| survey.named(kind)).unwrap_or_default(),
        }),
        _ if path.ends_with(".toml") && path.starts_with("assets/") => Vec::new(),
        _ if path.ends_with(".toml") => manifest_keys(&text[..cursor.word.start]),
        Context::NewFunction => {
            let hook = |hook: &Hook| {
                Candidate::new(
                    hook.name(),
                    Role::Function,
                    format!("```rhai\nfn {}\n```\n{}", hook.signature(), hook.doc()),
                )
            };
            Hook::ALL.iter().map(hook).collect()
        }
        Context::Name { owner: Some(alias), is_import: true } => from_game(&|survey| {
            let imports = script.iter().flat_map(|&script| &survey.game.scripts[script].imports);
            imports
                .filter(|(known, _)| known == alias)
                .flat_map(|&(_, script)| survey.definitions(script))
                .collect()
        }),
        Context::Name { owner: Some(owner), .. } if owner == "game" => {
            from_game(&|survey| survey.shared_state())
        }
        Context::Name { owner: Some(owner), .. } if owner == "camera" => {
            let properties = CAMERA_PROPERTIES.map(|name| Candidate::new(name, Role::Field, ""));
            natives
                .filter(|native| native.signature.starts_with("camera."))
                .map(native)
                .chain(properties)
                .collect()
        }
        Context::Name { owner, .. } => {
            let is_method = |native: &Native| !native.signature.starts_with(native.name());
            let mut found =
                from_game(&|survey| script.map(|script| survey.definitions(script)).unwrap_or_default());
            found.retain(
                |own| if owner.is_some() { own.role != Role::Constant } else { own.role != Role::Field },
            );
            found.extend(
                natives
                    .filter(|native| {
                        is_method(native) == owner.is_some() && !native.signature.starts_with("camera.")
                    })
                    .map(native),
            );
            if owner.is_some() {
                found.extend(
                    Property::ALL
                        .iter()
                        .map(|property| Candidate::new(property.name(), Role::Field, property.summary())),
                );
                found.extend(from_game(&|survey| survey.fields()));
            } else {
                found.extend(GLOBALS.map(|name| Candidate::new(name, Role::Constant, "")));
            }
            if owner.as_deref() != Some("this") {
                let builtins = survey.iter().flat_map(|survey| &survey.builtins).map(|(name, _)| name);
                let builtins =
                    builtins.filter(|name| name.starts_with(char::is_alphabetic) && !name.contains('$'));
                found.extend(
                    builtins.map(|name| Candidate::new(name, Role::Function, "One of Rhai's own functions.")),
                );
            }
            found
        }
    }
}

/// The keys of the table that `before` ends in.
fn manifest_keys(before: &str) -> Vec<Candidate> {
    let header = before
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix('[')?.split(['.', ']']).next().filter(|_| line.contains(']')));
    let mut keys = top_keys();
    if let Some(header) = header {
        keys = keys.iter().filter(|key| key.name == header).flat_map(|key| key.takes.keys()).collect();
        keys.extend(Vec::from_iter(keys.iter().flat_map(|key| key.takes.keys())));
    }
    keys.iter().map(|key| Candidate::new(key.name, Role::Field, key.summary())).collect()
}

impl Survey<'_> {
    fn definitions(&self, index: usize) -> Vec<Candidate> {
        let script = &self.game.scripts[index];
        let lines = Vec::from_iter(script.text.lines().map(str::trim));
        let constants: HashSet<&String> = script.constants.keys().collect();
        let fields: HashSet<_> = script.fields.iter().map(|(name, _)| *name).collect();
        let definition = |(name, location): &(String, Location)| {
            let role = if constants.contains(name) {
                Role::Constant
            } else if self.game.catalogue.symbols.find(name).is_some_and(|name| fields.contains(&name)) {
                Role::Field
            } else {
                Role::Function
            };
            Candidate::defined(name, role, location.clone(), &lines)
        };
        self.outlines[index].definitions.iter().map(definition).collect()
    }

    /// Each with where some script first assigns it.
    fn assigned_fields<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<Candidate> {
        let mut first_writes = HashMap::new();
        for (_, mention, location) in self.outlines.iter().flat_map(|outline| &outline.mentions) {
            if let Mention::Write { name, .. } = mention {
                first_writes.entry(name.as_str()).or_insert(location);
            }
        }
        let candidate = |name| match first_writes.get(name) {
            Some(&location) => Candidate::defined(name, Role::Field, location.clone(), &[]),
            None => Candidate::new(name, Role::Field, ""),
        };
        names.map(candidate).collect()
    }

    fn fields(&self) -> Vec<Candidate> {
        let declared = (0..self.outlines.len())
            .flat_map(|script| self.definitions(script))
            .filter(|own| own.role == Role::Field);
        declared.chain(self.assigned_fields(self.entity_fields.iter().map(String::as_str))).collect()
    }

    fn shared_state(&self) -> Vec<Candidate> {
        let declared = self
            .game
            .manifest
            .game
            .iter()
            .map(|(field, _)| Candidate::defined(&field.name, Role::Field, field.span.location(), &[]));
        declared.chain(self.assigned_fields(self.game_fields.iter())).collect()
    }

    fn file_location(&self, folder: &str, name: &str) -> Option<Location> {
        let folders = &self.game.catalogue.assets.folders;
        Some(Location::file(&folders.label(&folders.find(folder, name).ok()??)))
    }

    fn named(&self, kind: NameKind) -> Vec<Candidate> {
        if kind == NameKind::Function {
            let all = (0..self.outlines.len()).flat_map(|script| self.definitions(script));
            return all
                .filter(|own| {
                    own.role == Role::Function && Hook::ALL.iter().all(|hook| hook.name() != own.name)
                })
                .collect();
        }
        let manifest = &self.game.manifest;
        let specs = &self.game.catalogue.assets.specs;
        let declared: HashMap<&str, Location> = match kind {
            NameKind::Prototype | NameKind::Tag => {
                let prototypes = manifest.prototypes.iter().flat_map(|blueprint| &blueprint.prototype);
                prototypes.map(|named| (named.name.as_str(), named.span.location())).collect()
            }
            NameKind::Asset(kind) => {
                specs.declared(kind).iter().map(|spec| (spec.name, spec.location.clone())).collect()
            }
            _ => HashMap::new(),
        };
        let definition = |name: &str| match kind {
            _ if let Some(location) = declared.get(name) => Some(location.clone()),
            NameKind::Scene => Some(manifest.scenes.get(name)?.1.location()),
            NameKind::Behaviour => self.file_location("scripts/", &format!("{name}.rhai")),
            NameKind::Asset(_) => self.file_location("assets/", name),
            _ => None,
        };
        self.names(kind)
            .iter()
            .map(|name| Candidate { definition: definition(name), ..Candidate::new(name, Role::Name, "") })
            .collect()
    }
}
