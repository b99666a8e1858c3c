//! Finds the mistakes in a game without running it. An error is sure to go wrong; a warning is likely to.
//!
//! A [`Survey`] indexes the whole game once. Judging a mention then only looks names up, so that the work is
//! linear in the size of the game.

mod assist;
mod calls;
mod copies;
mod cursor;
mod dictionary;
mod floats;
mod flow;
mod manifest;
mod maps;
mod name_kinds;
mod names;
mod notes;
mod references;
#[cfg(test)]
mod tests;
mod traps;
mod words;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

pub use assist::{Candidate, Role, candidates};
pub use cursor::Cursor;
pub use references::{Index, Meaning, Occurrence, call_at, definitions};

use self::dictionary::Dictionary;
use self::flow::Flow;
use self::name_kinds::NameKind;
use self::words::Words;
use crate::assets::{self, TileMap};
use crate::fault::{Fault, Location};
use crate::script::api::Native;
use crate::script::{
    Argument, Game, Mention, Origin, Outline, Owner, Root, Settings, Template, builtin_functions,
};
use crate::testing::{self, Suite};
use crate::world::{Property, Symbol, Value};

/// Nobody reads more.
const MOST_FINDINGS: usize = 200;

/// What the whole game defines, gathered before any one script is judged.
pub struct Survey<'a> {
    pub game: &'a Game,
    pub outlines: Vec<Outline>,
    pub builtins: BTreeSet<(String, usize)>,
    pub entity_fields: BTreeSet<String>,
    pub tags: BTreeSet<String>,
    /// The maps that it shows, or may.
    maps: Vec<Rc<TileMap>>,
    broken_levels: Vec<Fault>,
    game_fields: Dictionary,
    /// The properties and the fields.
    entity_names: Dictionary,
    words: Words<'a>,
    flow: Flow,
    /// The engine's and the program's functions by name, each with whether it is only for tests.
    natives: HashMap<&'a str, Vec<(&'a Native, bool)>>,
    /// For each script, the names of its functions.
    function_names: Vec<Dictionary>,
    /// The first script that has a function of each name.
    homes: HashMap<String, usize>,
    /// The parameter that every function of a name uses without seeing whether it came, if there is one.
    needed_parameters: HashMap<String, Option<String>>,
    /// For each script, the templates that have it as a behaviour.
    users: Vec<Vec<&'a Template>>,
    /// The starting values of `game`'s fields, and the first that a script gives to an entity's.
    game_values: HashMap<Symbol, &'a Value>,
    entity_values: HashMap<Symbol, &'a Value>,
    /// The fields that `game` or some template starts with.
    declared: HashSet<Symbol>,
    /// The tags that a template with a shape has, and those that one lists in `hits`.
    shaped_tags: HashSet<Symbol>,
    hit_tags: HashSet<Symbol>,
    /// The names of the fields and properties that some script reads.
    read: HashSet<String>,
    /// The names that some script looks for with `in`.
    tested: HashSet<String>,
    /// The names of the fields and keys that are given a closure or a function, and so can be called.
    callable: HashSet<String>,
    /// The paths of the arrays that some script pushes a map literal on to.
    given_maps: HashSet<String>,
    /// The messages that some script sends by name.
    messages: Dictionary,
    /// The names that `save` and `load` are given, unless some script makes one up as it runs.
    saved: Option<Dictionary>,
    loaded: Option<Dictionary>,
    /// The properties that some script assigns, so that `game.toml` does not have the last word on them.
    assigned: BTreeSet<Property>,
    /// Whether some script makes up tags as it runs.
    has_unknown_tags: bool,
    /// The names that `make_canvas` is given, and whether some script makes one up as it runs.
    canvases: BTreeSet<String>,
    has_unknown_canvases: bool,
    /// For each script, whether it or one that it imports calls `draw_to`.
    may_draw_to_canvas: Vec<bool>,
    /// Whether `[game]` has an array or a map, whose keys a script may read.
    has_game_data: bool,
    runs_when_paused: bool,
    /// The names of each kind that has been asked for.
    known_names: RefCell<Vec<(NameKind, Rc<Dictionary>)>>,
}

/// Where a mention stands.
#[derive(Clone, Copy)]
struct Site<'a> {
    script: usize,
    body: usize,
    /// The function that it is in, directly or in a closure.
    function: &'a str,
    /// Whether `this` may be a plain value there.
    may_bind_this: bool,
}

impl Site<'_> {
    /// Whether `owner` may be a plain value, which can have any keys and is no part of the world.
    fn is_value(self, owner: Owner) -> bool {
        owner == Owner::This && self.may_bind_this
    }
}

impl<'a> Survey<'a> {
    pub fn new(game: &'a Game) -> Self {
        let symbols = &game.catalogue.symbols;
        let outlines = (0..game.scripts.len()).map(|script| game.outline(script)).collect::<Vec<_>>();
        let entities = || game.templates.all.iter().map(|template| &template.entity);
        let shaped = || entities().map(|entity| &entity.shared).filter(|shared| shared.has_shape());
        let of_templates = || entities().flat_map(|entity| entity.fields.iter());
        let of_scripts = || game.scripts.iter().flat_map(|script| &script.fields);
        let words = Words::of(game);
        let mut survey = Self {
            game,
            outlines: Vec::new(),
            builtins: builtin_functions(),
            entity_fields: of_templates()
                .chain(of_scripts())
                .map(|(name, _)| symbols.name(*name).to_string())
                .collect(),
            tags: entities()
                .flat_map(|entity| entity.shared.all_tags())
                .map(|tag| symbols.name(tag).to_string())
                .collect(),
            maps: Vec::new(),
            broken_levels: Vec::new(),
            game_fields: Dictionary::default(),
            entity_names: Dictionary::default(),
            flow: Flow::new(game, &outlines, &words.quoted),
            words,
            natives: HashMap::new(),
            function_names: outlines.iter().map(|outline| outline.function_names().collect()).collect(),
            homes: HashMap::new(),
            needed_parameters: HashMap::new(),
            users: vec![Vec::new(); outlines.len()],
            game_values: game.starting_state.iter().map(|(name, value)| (*name, value)).collect(),
            entity_values: of_scripts().rev().map(|(name, value)| (*name, value)).collect(),
            declared: of_templates().chain(game.starting_state.iter()).map(|(name, _)| *name).collect(),
            shaped_tags: shaped().flat_map(|shared| shared.all_tags()).collect(),
            hit_tags: shaped().flat_map(|shared| shared.hits.iter().copied()).collect(),
            read: HashSet::new(),
            tested: HashSet::new(),
            callable: HashSet::new(),
            given_maps: HashSet::new(),
            messages: Dictionary::default(),
            saved: None,
            loaded: None,
            assigned: BTreeSet::new(),
            has_unknown_tags: false,
            canvases: BTreeSet::new(),
            has_unknown_canvases: false,
            may_draw_to_canvas: calls::reach_draw_to(game, &outlines),
            has_game_data: game.manifest.game.iter().any(|(_, value)| !value.is_plain()),
            runs_when_paused: entities().any(|entity| entity.shared.run_when_paused),
            known_names: RefCell::default(),
        };
        let everywhere = game.settings.natives_outside_tests().map(|native| (native, false));
        for (native, is_for_tests) in
            everywhere.chain(game.settings.test_natives.iter().map(|native| (native, true)))
        {
            survey.natives.entry(native.name()).or_default().push((native, is_for_tests));
        }
        for template in game.templates.all.iter().filter(|template| template.origin != Origin::Script) {
            template.behaviours.iter().for_each(|&script| survey.users[script].push(template));
        }
        for (script, outline) in outlines.iter().enumerate() {
            survey.note_functions(script, outline);
        }
        survey.note_mentions(&outlines);
        survey.note_maps();
        let properties = Property::ALL.iter().map(|property| property.name());
        survey.entity_names = properties.chain(survey.entity_fields.iter().map(String::as_str)).collect();
        Self { outlines, ..survey }
    }

    fn note_functions(&mut self, script: usize, outline: &Outline) {
        for name in outline.function_names() {
            self.homes.entry(name.into()).or_insert(script);
            for &body in outline.functions_named(name) {
                let needed = match outline.bodies[body].parameters[..] {
                    [only] => Some(&outline.variables[only]).filter(|only| {
                        only.is_read() && !self.words.optional.contains(&(script, &only.name))
                    }),
                    _ => None,
                };
                let by_all =
                    self.needed_parameters.entry(name.into()).or_insert(needed.map(|only| only.name.clone()));
                by_all.take_if(|_| needed.is_none());
            }
        }
        for (place, value) in &outline.assignments {
            if value.0.iter().any(|root| matches!(root, (Root::Function(_), 0))) {
                let field = |root: &(Root, i8)| {
                    if let (Root::Field(name), 0) = root { Some(name.clone()) } else { None }
                };
                self.callable.extend(place.0.iter().filter_map(field));
            }
        }
    }

    fn note_mentions(&mut self, outlines: &[Outline]) {
        let mut game_fields = Vec::from_iter(self.game.manifest.game.iter().map(|(field, _)| &field.name));
        let mut messages = Vec::new();
        let mut saved = Vec::new();
        let mut loaded = Vec::new();
        for (_, mention, _) in outlines.iter().flat_map(|outline| &outline.mentions) {
            match mention {
                Mention::Read { name, .. } => {
                    self.read.insert(name.clone());
                }
                Mention::Write { owner: Owner::Game, name, .. } => game_fields.push(name),
                Mention::Write { owner: Owner::This | Owner::Other, name, value } => {
                    self.note_assignment(name, &value.0)
                }
                Mention::Update { name, .. } if name == "tags" => self.has_unknown_tags = true,
                Mention::Call { name, arguments, .. } => match (name.as_str(), &arguments[..]) {
                    ("create", [_, _, _, (Argument::Entries(entries), _)])
                    | ("create_with", [_, (Argument::Entries(entries), _)]) => {
                        entries.iter().for_each(|(key, _, (value, _))| self.note_assignment(key, value));
                    }
                    ("create", [_, _, _, _]) | ("create_with", [_, _]) => {
                        self.has_unknown_tags |= self.words.may_make("tags")
                    }
                    ("push", [(Argument::Path(path), _), (tag, _)]) if path.ends_with(".tags") => {
                        self.assigned.insert(Property::Tags);
                        self.note_tag(tag)
                    }
                    ("send", [_, (Argument::Text(message), _), ..])
                    | ("broadcast", [(Argument::Text(message), _), ..]) => messages.push(message),
                    ("save" | "load", [(first, _), ..]) => {
                        let names = if name == "save" { &mut saved } else { &mut loaded };
                        names.push(if let Argument::Text(text) = first { Some(text) } else { None });
                    }
                    (_, [(Argument::Path(path), _), ..]) if path.ends_with(".tags") => {
                        self.has_unknown_tags = true
                    }
                    ("make_canvas", [(Argument::Text(canvas), _), ..]) => {
                        self.canvases.insert(canvas.clone());
                    }
                    ("make_canvas", _) => self.has_unknown_canvases = true,
                    ("contains", [_, (Argument::Text(field), _)]) => {
                        self.tested.insert(field.clone());
                    }
                    ("push", [(Argument::Path(array), _), (Argument::Entries(_), _)]) => {
                        self.given_maps.insert(array.clone());
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        self.game_fields = game_fields.into_iter().collect();
        self.messages = messages.into_iter().collect();
        self.saved = saved.into_iter().collect();
        self.loaded = loaded.into_iter().collect();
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

    fn has_builtin(&self, name: &str) -> bool {
        self.builtins.range((name.to_owned(), 0)..).next().is_some_and(|builtin| builtin.0 == name)
    }

    /// Whether a method of that name may be the game's or the engine's, and not Rhai's.
    fn redefines(&self, script: usize, method: &str) -> bool {
        self.function_names[script].contains(method)
            || self.callable.contains(method)
            || self.natives.contains_key(method)
    }

    fn check_mention(&self, site: Site, mention: &Mention) -> Vec<Fault> {
        match mention {
            Mention::Call { module, name, is_method, arguments, sources, usage } => {
                let call = calls::CallSite {
                    site,
                    module: module.as_deref(),
                    name,
                    is_method: *is_method,
                    arguments,
                    sources,
                    usage: *usage,
                };
                [calls::check(self, &call), traps::check_call(self, &call)].concat()
            }
            Mention::Read { owner, name, is_optional } => {
                let may_be_missing = *owner != Owner::Camera && (*is_optional || self.tested.contains(name));
                if may_be_missing || site.is_value(*owner) {
                    return Vec::new();
                }
                Vec::from_iter(names::check_read(self, site.script, *owner, name))
            }
            Mention::Write { owner, name, value } => names::check_write(self, site, *owner, name, value),
            Mention::Update { owner, .. } => Vec::from_iter(names::check_may_write(site, *owner)),
            Mention::Index(index, source) => Vec::from_iter(floats::check_index(self, site, (index, source))),
            Mention::EscapeInBackticks => vec![traps::no_escapes()],
        }
    }

    /// In the order of their files and lines.
    pub fn findings(&self) -> Vec<Fault> {
        let mut findings = manifest::check(self);
        findings.extend(maps::check(self));
        let mut has_error = false;
        let mut looked_at = 0;
        for (script, outline) in self.outlines.iter().enumerate() {
            findings.extend(names::check_definitions(self, script));
            findings.extend(self.game.misplaced_waits(script));
            findings.extend(copies::check(self, script));
            for (body, mention, location) in &outline.mentions {
                has_error |= findings[looked_at..].iter().any(|finding| !finding.is_warning);
                looked_at = findings.len();
                if findings.len() >= MOST_FINDINGS && has_error {
                    break;
                }
                let site = Site {
                    script,
                    body: *body,
                    function: &outline.bodies[*body].function,
                    may_bind_this: self.flow.may_bind_this(script, *body),
                };
                let found = self.check_mention(site, mention);
                findings.extend(found.into_iter().map(|fault| fault.at(|| location.clone())));
            }
        }
        let order = |fault: &Fault| {
            fault.location.as_ref().map(|Location { file, line, column, .. }| (file.clone(), *line, *column))
        };
        findings.sort_by_key(order);
        // Each mention of an asset finds its faults again, and several may be at one place.
        let at_each_place = findings.chunk_by(|a, b| a.location == b.location);
        let distinct = |same: &[Fault]| {
            let mut kept = Vec::new();
            same.iter().for_each(|fault| kept.extend((!kept.contains(fault)).then(|| fault.clone())));
            kept
        };
        at_each_place.flat_map(distinct).collect()
    }
}

pub fn check(game: &Game) -> Vec<Fault> {
    Survey::new(game).findings()
}

/// For a game that is about to be played: its findings as warnings, without those that its tests account for.
pub fn warnings(game: &Game) -> Vec<Fault> {
    let mut findings = check(game);
    let has_tests = || !game.project.files.list(assets::Root::Game, testing::FOLDER).is_empty();
    // The tests are loaded only when there is something for them to account for.
    if !findings.is_empty()
        && has_tests()
        && let Ok(suite) = Suite::load(&game.project, &Settings { compile: false, ..game.settings.clone() })
    {
        let with_tests = check(&suite.game);
        findings.retain(|ours| {
            with_tests.iter().any(|theirs| theirs.location == ours.location && theirs.message == ours.message)
        });
    }
    findings.into_iter().map(Fault::warning).collect()
}
