//! One version of a game, loaded whole: its manifest, assets, scripts and templates. It never
//! changes; a reload makes another.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use super::api::{self, Native};
use super::interpreter::Interpreter;
use super::loader::Loader;
use super::template::Templates;
use crate::assets::{Assets, Files, Folders, Table};
use crate::fault::{Fault, Location, Result};
use crate::limits::{self, Watchdog};
use crate::raster::Image;
use crate::script::analysis::Program;
use crate::script::analysis::outline::Outline;
use crate::script::code::{Action, Code, Refusal};
use crate::script::standard::Meter;
use crate::script::syntax::Parser;
use crate::script::waiting::{Site, misplaced_waits};
use crate::world::manifest::Manifest;
use crate::world::{Catalogue, Emitter, Fields, Symbol, Value, Wait, WaitFrame};

/// Where a game is.
#[derive(Clone)]
pub struct Project {
    pub files: Rc<dyn Files>,
    /// Stands in for a missing title.
    pub name: String,
    /// The file that is the whole game, when there is no `game.toml`.
    pub lone_script: Option<String>,
}

impl Project {
    pub fn title<'a>(&'a self, manifest: &'a Manifest) -> &'a str {
        manifest.title.as_deref().unwrap_or(&self.name)
    }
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
        self.natives_outside_tests().chain(self.test_natives).chain(api::INTRINSICS)
    }

    pub fn natives_outside_tests(&self) -> impl DoubleEndedIterator<Item = &Native> + Clone {
        self.registered.iter().chain(api::natives())
    }

    /// Whether the program has a `wait` of its own, with no argument and with one.
    pub(super) fn is_wait_taken(&self) -> [bool; 2] {
        let takes =
            |count| self.registered.iter().any(|own| own.name() == "wait" && own.arity().contains(&count));
        [takes(0), takes(1)]
    }
}

pub struct Game {
    pub project: Project,
    pub settings: Settings,
    pub manifest: Manifest,
    pub catalogue: Catalogue,
    pub(super) program: Program,
    /// Each call that can wait. The first has the number 1.
    pub wait_sites: Vec<Site>,
    pub templates: Templates,
    pub starting_state: Fields,
    pub emitters: Table<Rc<str>, Rc<Emitter>>,
    pub icon: Option<Arc<Image>>,
    /// Assets that a reload could not load, and kept the last good versions of.
    pub stale_assets: Vec<Fault>,
    pub(super) hit_layouts: api::HitLayouts,
    /// What loading it took, assets apart.
    own_bytes: Cell<usize>,
    pub(super) meter: Rc<Meter>,
    pub(super) parser: Parser,
    pub(super) interpreter: Interpreter,
    /// The functions of the engine, as compiled code numbers them.
    pub(super) natives: Vec<Native>,
    /// With none, the interpreter runs the game: by choice, or for the reason given.
    pub(super) code: Result<Code, Option<Refusal>>,
    /// Compiled when a debugger first needs it.
    pub(super) traced_code: OnceCell<Result<Code>>,
}

/// For its scripts and functions.
impl std::ops::Deref for Game {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}

fn load_icon(assets: &Assets, name: &str) -> Result<Arc<Image>> {
    let sheet = assets.sheet(name)?;
    if sheet.is_canvas() {
        return Err(Fault::new("a canvas cannot be the icon").help("name a picture or a typed sprite"));
    }
    Ok(sheet.image(0).clone())
}

impl Game {
    /// `previous` is the version to take names and unchanged assets from.
    pub fn load(project: &Project, settings: &Settings, previous: Option<&Self>) -> Result<Rc<Self>> {
        Self::load_telling(project, settings, previous, &mut |_| {})
    }

    /// It tells of the manifest as soon as that is read, which is long before the rest.
    pub fn load_telling(
        project: &Project,
        settings: &Settings,
        previous: Option<&Self>,
        tell: &mut dyn FnMut(&Manifest),
    ) -> Result<Rc<Self>> {
        let bytes_before = settings.watchdog.memory_in_use();
        let folders = Folders::new(project.files.clone(), project.lone_script.is_some());
        let (manifest, specs, palette) = match &project.lone_script {
            Some(script) => {
                let name = crate::fault::quoted(script.strip_suffix(".rhai").unwrap_or(script));
                Manifest::parse(
                    script,
                    format!("scene.play.entities = [{{ behaviours = [{name}] }}]"),
                    &folders,
                )?
            }
            None => {
                let file = folders.game_file("game.toml")?;
                Manifest::parse(
                    &folders.label(&file),
                    folders.read_text(&file, limits::MANIFEST_BYTES)?,
                    &folders,
                )?
            }
        };
        tell(&manifest);
        let symbols = previous.map(|previous| previous.catalogue.symbols.clone()).unwrap_or_default();
        let assets = Assets::new(folders, specs, palette, settings.watchdog.clone());
        let stale_assets =
            previous.map(|previous| assets.inherit(&previous.catalogue.assets)).unwrap_or_default();

        assets.specs.canvas.0.keys().try_for_each(|name| assets.canvas(name).map(drop))?;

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
        let icon =
            manifest.icon.as_ref().map(|icon| icon.span.blame(load_icon(&assets, &icon.name))).transpose()?;
        let meter = Rc::new(Meter::new(settings.watchdog.clone()));
        meter.reset();
        let game = Loader::new(Self {
            project: project.clone(),
            settings: settings.clone(),
            manifest,
            catalogue: Catalogue { assets, symbols },
            program: Program::default(),
            wait_sites: Vec::new(),
            templates: Templates::default(),
            starting_state,
            emitters,
            icon,
            stale_assets,
            hit_layouts: Default::default(),
            interpreter: Interpreter::new(&meter, settings),
            parser: Parser::new(settings.watchdog.clone()),
            natives: settings.natives().cloned().collect(),
            code: Err(None),
            traced_code: OnceCell::new(),
            own_bytes: Cell::new(0),
            meter,
        })
        .finish()?;
        game.own_bytes.set(game.catalogue.assets.uncounted_bytes().saturating_sub(bytes_before));
        Ok(game)
    }

    /// The memory that this holds beyond what it shares with another version.
    pub fn heap_bytes(&self, other: &Self) -> usize {
        if std::ptr::eq(self, other) {
            return 0;
        }
        self.own_bytes.get() + self.catalogue.assets.heap_bytes(&other.catalogue.assets)
    }

    pub fn title(&self) -> &str {
        self.project.title(&self.manifest)
    }

    /// A kind of particles, with the game's own copy of its name.
    pub(super) fn emitter(&self, name: &str) -> Result<(&Rc<str>, &Rc<Emitter>)> {
        let unknown = || Fault::unknown("kind of particles", name, self.emitters.keys());
        self.emitters.get_key_value(name).ok_or_else(unknown)
    }

    pub fn outline(&self, script: usize) -> Outline {
        Outline::of(&self.program, script, &|name| {
            if api::natives().any(|native| native.signature == format!("{name}()")) {
                Some(format!("it is a function: write `{name}()`"))
            } else if self.catalogue.symbols.intern(name).property().is_some() {
                Some(format!("did you mean `this.{name}`?"))
            } else {
                self.manifest
                    .game
                    .iter()
                    .any(|(field, _)| field.name == name)
                    .then(|| format!("did you mean `game.{name}`?"))
            }
        })
    }

    pub fn misplaced_waits(&self, script: usize) -> Vec<Fault> {
        misplaced_waits(&self.program, script, self.settings.is_wait_taken())
    }

    #[inline]
    pub fn site_of(&self, frame: &WaitFrame) -> &Site {
        &self.wait_sites[frame.site as usize - 1]
    }

    /// Indexes [`wait_sites`](Self::wait_sites).
    pub fn sites_of(&self, function: usize) -> std::ops::Range<usize> {
        let before = |function| self.wait_sites.partition_point(|site| site.function < function);
        before(function)..before(function + 1)
    }

    /// The variables that the script declared, by name.
    pub fn declared_locals<'a>(&'a self, frame: &'a WaitFrame) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let locals = self.site_of(frame).locals.iter().zip(frame.locals.items().unwrap_or_default());
        let declared = locals.filter(|(local, _)| local.is_kept && local.is_declared());
        declared.map(|(local, value)| (local.name.as_str(), value))
    }

    /// Whether a function of that name is waiting there, or is a helper that it waits in.
    pub fn waits_in(&self, wait: &Wait, name: Symbol) -> bool {
        wait.frames.iter().any(|frame| self.functions[self.site_of(frame).function].name == name)
    }

    /// Each line that has had to run in Rhai's slow interpreter, and why.
    pub fn slow_lines(&self) -> Vec<(Location, String)> {
        let sites = match &self.code {
            Ok(code) => &code.sites,
            Err(refusal) => {
                let line = |refusal: &Refusal| {
                    (
                        self.scripts[refusal.script].location(refusal.position),
                        format!("the whole game: {}", refusal.reason),
                    )
                };
                return refusal.iter().map(line).collect();
            }
        };
        let lines = sites.iter().filter(|site| site.has_left.get()).map(|site| {
            let what = match &site.action {
                Action::Call { call, .. } | Action::Iterate { call, .. } => format!("`{}`", call.name),
                _ => "these types".into(),
            };
            (self.scripts[site.script].location(site.position), what)
        });
        lines.collect()
    }
}
