//! A game's own tests: functions named `test_*`, recorded runs, and random play.

mod api;
mod monkey;
mod snapshot;

use std::rc::Rc;

pub use api::NATIVES;
pub use monkey::{Monkey, shorten};
pub use snapshot::{Snapshot, encode_png};

use crate::assets::Root;
use crate::fault::Result;
use crate::raster::Frame;
use crate::script::{Game, Output, Project, Settings};
use crate::step::{self, Start};
use crate::world::Text;

pub const FOLDER: &str = "tests/";

/// `tests/NAME/`, if the game is the one script `NAME.rhai` and has that folder. It lets scripts that stand side by
/// side each have tests of their own.
pub fn own_folder(project: &Project) -> Option<String> {
    let wanted = format!("{}/", project.lone_script.as_ref()?.strip_suffix(".rhai")?);
    let names = project.files.list(Root::Game, FOLDER).into_iter();
    let found = names.filter(|name| name.to_lowercase() == wanted.to_lowercase());
    found.min_by_key(|name| (*name != wanted, name.clone())).map(|name| format!("{FOLDER}{name}"))
}

pub enum Case {
    /// Indexes the game's functions.
    Function(usize),
    /// The path of an input file, without its ending.
    Replay(String),
}

pub struct Suite {
    pub game: Rc<Game>,
    pub cases: Vec<(String, Case)>,
    own_folder: Option<String>,
}

impl Suite {
    pub fn load(project: &Project, settings: &Settings) -> Result<Self> {
        let own_folder = own_folder(project);
        let mut files = Vec::new();
        for folder in [FOLDER].into_iter().chain(own_folder.as_deref()) {
            let names = project.files.list(Root::Game, folder).into_iter();
            files.extend(names.filter(|name| !name.starts_with('.')).map(|name| format!("{folder}{name}")));
        }
        files.sort();
        let paths = |ending: &'static str| files.iter().filter(move |path| path.ends_with(ending)).cloned();
        let game = Game::load(
            project,
            &Settings { test_natives: NATIVES, extra_scripts: paths(".rhai").collect(), ..settings.clone() },
            None,
        )?;

        let mut cases = Vec::new();
        for index in game.scripts.iter().flat_map(|script| script.functions.clone()) {
            let function = &game.functions[index];
            let path = &game.scripts[function.script].file.path;
            let name = game.catalogue.symbols.name(function.name);
            if path.starts_with(FOLDER) && name.starts_with("test_") {
                cases.push((format!("{} {name}", &path[FOLDER.len()..]), Case::Function(index)));
            }
        }
        cases.extend(
            paths(".input").map(|path| {
                (path[FOLDER.len()..].into(), Case::Replay(path.trim_end_matches(".input").into()))
            }),
        );
        Ok(Self { game, cases, own_folder })
    }

    /// Where a test function's screenshots are kept, in the game's folder.
    pub fn screenshot_folder(&self, function: usize) -> String {
        let path = &self.game.scripts[self.game.functions[function].script].file.path;
        let own = self.own_folder.as_deref().filter(|folder| path.starts_with(folder));
        format!("{}screenshots/", own.unwrap_or(FOLDER))
    }

    /// Runs a test function on a fresh game.
    pub fn run_function(&self, function: usize, accepts_screenshots: bool) -> Report {
        let mut host = match step::start(&self.game, &Start::default()) {
            Ok(host) => host,
            Err(fault) => {
                return Report { outcome: Err(fault), printed: Vec::new(), screenshots: Vec::new() };
            }
        };
        host.accepts_screenshots = accepts_screenshots;
        host.screenshot_folder = self.screenshot_folder(function);
        let outcome = host.run(&self.game, function, None, &[]).map(drop);
        Report {
            outcome,
            printed: host.outbox.iter().filter_map(Output::printed).cloned().collect(),
            screenshots: host.screenshots,
        }
    }
}

pub struct Report {
    pub outcome: Result<()>,
    pub printed: Vec<String>,
    /// As [`Host::screenshots`](crate::script::Host::screenshots).
    pub screenshots: Vec<(Text, Frame)>,
}
