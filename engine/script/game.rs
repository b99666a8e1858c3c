//! One version of a game, loaded whole: its manifest, assets, scripts and templates. It never
//! changes; a reload makes another.

use std::rc::Rc;

use rhai::{Position, Stmt};

use super::api::{self, Native};
use super::compile::{Code, Refusal};
use super::interpreter::{Interpreter, Namespace};
use super::loader::Loader;
use super::meter::Meter;
use super::rewrite::Insertions;
use super::template::Templates;
use crate::assets::{Assets, Files, Folders, Table};
use crate::fault::{Fault, Location, Result};
use crate::limits::{self, Watchdog};
use crate::world::manifest::Manifest;
use crate::world::{Catalogue, Emitter, Fields, Symbol, Value};

/// Where a game is.
#[derive(Clone)]
pub struct Project {
    pub files: Rc<dyn Files>,
    /// Stands in for a missing title.
    pub name: String,
    /// The file that is the whole game, when there is no `game.toml`.
    pub lone_script: Option<String>,
}

#[derive(Clone)]
pub struct Settings {
    pub compile: bool,
    pub watchdog: Rc<dyn Watchdog>,
    /// Functions from the Rust program that the engine is part of.
    pub registered: Vec<Native>,
    /// Functions for tests, if those are to be loaded.
    pub test_natives: &'static [Native],
    /// Scripts to load that no entity names, by their paths in the game's folder.
    pub extra_scripts: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            compile: true,
            watchdog: Rc::new(()),
            registered: Vec::new(),
            test_natives: &[],
            extra_scripts: Vec::new(),
        }
    }
}

impl Settings {
    /// Of two that suit a call the first counts, so a new function of the engine never hides a program's own.
    pub fn natives(&self) -> impl DoubleEndedIterator<Item = &Native> + Clone {
        self.natives_outside_tests().chain(self.test_natives)
    }

    pub fn natives_outside_tests(&self) -> impl DoubleEndedIterator<Item = &Native> + Clone {
        self.registered.iter().chain(api::natives())
    }
}

pub struct Script {
    pub name: Symbol,
    pub file: crate::assets::FileId,
    /// What messages call the file.
    pub label: String,
    pub text: String,
    /// Its declared fields, with their starting values.
    pub fields: Vec<(Symbol, Value)>,
    pub constants: Vec<(String, Value)>,
    /// Each alias, and the script that it stands for.
    pub imports: Vec<(String, usize)>,
    /// Indexes the game's functions.
    pub functions: std::ops::Range<usize>,
    pub(super) top_level: Vec<Stmt>,
    pub(super) insertions: Insertions,
    pub(super) namespace: Namespace,
}

impl Script {
    pub(super) fn location(&self, position: Position) -> Location {
        self.insertions.location(&self.label, &self.text, position)
    }

    /// The script that it imports as `alias`. Of two with one alias, the later counts.
    pub fn imported(&self, alias: &str) -> Option<usize> {
        self.imports.iter().rfind(|(known, _)| known == alias).map(|&(_, script)| script)
    }
}

pub struct Function {
    pub name: Symbol,
    pub script: usize,
    pub parameters: Vec<String>,
    /// Its name in Rhai, which differs for a reserved word.
    pub(super) rhai_name: String,
    /// Always a block.
    pub(super) body: rhai::Expr,
    pub(super) code: Result<Code, Refusal>,
}

pub struct Game {
    pub project: Project,
    pub settings: Settings,
    pub manifest: Manifest,
    pub catalogue: Catalogue,
    pub scripts: Vec<Script>,
    pub functions: Vec<Function>,
    pub templates: Templates,
    pub starting_state: Fields,
    pub emitters: Table<Rc<str>, Rc<Emitter>>,
    /// Assets that a reload could not load, and kept the last good versions of.
    pub stale_assets: Vec<Fault>,
    pub(super) meter: Rc<Meter>,
    pub(super) interpreter: Interpreter,
}

impl Game {
    /// `previous` is the version to take names and unchanged assets from.
    pub fn load(project: &Project, settings: &Settings, previous: Option<&Self>) -> Result<Rc<Self>> {
        let folders = Folders::new(project.files.clone(), project.lone_script.is_some());
        let (manifest, specs) = match &project.lone_script {
            Some(script) => {
                let name = serde_json::Value::from(script.strip_suffix(".rhai").unwrap_or(script));
                Manifest::parse(script, format!("scene.play.entities = [{{ behaviours = [{name}] }}]"))?
            }
            None => {
                let file = folders.game_file("game.toml")?;
                Manifest::parse(&folders.label(&file), folders.read_text(&file, limits::MANIFEST_BYTES)?)?
            }
        };
        let symbols = previous.map(|previous| previous.catalogue.symbols.clone()).unwrap_or_default();
        let assets = Assets::new(folders, specs, settings.watchdog.clone());
        let stale_assets =
            previous.map(|previous| assets.inherit(&previous.catalogue.assets)).unwrap_or_default();

        let mut starting_state = Fields::default();
        for (field, value) in &manifest.game {
            starting_state.set(symbols.intern(&field.name), value.clone());
        }
        let mut emitters = Table::default();
        for (key, spec) in &manifest.particles {
            let sheet = spec
                .sprite
                .as_ref()
                .map(|sprite| sprite.span.blame(assets.sheet(&sprite.name)))
                .transpose()?;
            emitters.insert(key.name.as_str().into(), Rc::new(Emitter { spec: spec.clone(), sheet }));
        }
        let meter = Rc::new(Meter::new(settings.watchdog.clone()));
        meter.reset();
        Loader::new(Self {
            project: project.clone(),
            settings: settings.clone(),
            manifest,
            catalogue: Catalogue { assets, symbols },
            scripts: Vec::new(),
            functions: Vec::new(),
            templates: Templates::default(),
            starting_state,
            emitters,
            stale_assets,
            interpreter: Interpreter::new(&meter, settings),
            meter,
        })
        .finish()
    }

    pub fn title(&self) -> &str {
        self.manifest.title.as_deref().unwrap_or(&self.project.name)
    }

    pub fn script_named(&self, name: Symbol) -> Option<usize> {
        self.scripts.iter().position(|script| script.name == name)
    }

    pub fn functions_of(&self, script: usize) -> &[Function] {
        &self.functions[self.scripts[script].functions.clone()]
    }

    /// The function of that name which best suits a message with or without an argument.
    pub fn handler(&self, script: usize, name: Symbol, has_argument: bool) -> Option<&Function> {
        let candidates = self
            .functions_of(script)
            .iter()
            .filter(|function| function.name == name && function.parameters.len() <= 1);
        candidates.min_by_key(|function| function.parameters.is_empty() == has_argument)
    }

    /// Each line that has had to run in Rhai's slow interpreter, and why.
    pub fn slow_lines(&self) -> Vec<(Location, String)> {
        let lines = self.functions.iter().flat_map(|function| {
            let lines: Vec<(Position, String)> = match &function.code {
                Ok(code) => code.walked_sites().collect(),
                Err(refusal) if refusal.has_run.get() => {
                    vec![(refusal.position, format!("all of {}: {}", function.rhai_name, refusal.reason))]
                }
                Err(_) => Vec::new(),
            };
            lines
                .into_iter()
                .map(|(position, reason)| (self.scripts[function.script].location(position), reason))
        });
        lines.filter(|_| self.settings.compile).collect()
    }
}
