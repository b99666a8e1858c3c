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

pub enum Case {
    /// Indexes the game's functions.
    Function(usize),
    /// The path of an input file, without its ending.
    Replay(String),
}

pub struct Suite {
    pub game: Rc<Game>,
    pub cases: Vec<(String, Case)>,
}

impl Suite {
    pub fn load(project: &Project, settings: &Settings) -> Result<Self> {
        let mut names = project.files.list(Root::Game, FOLDER);
        names.sort();
        let paths = |ending: &'static str| {
            names
                .iter()
                .filter(move |name| name.ends_with(ending) && !name.starts_with('.'))
                .map(|name| format!("{FOLDER}{name}"))
        };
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
        Ok(Self { game, cases })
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
        let outcome = host.run(&self.game, function, None, &[]).map(drop);
        let line = |output| if let Output::Print(line) = output { Some(line) } else { None };
        Report {
            outcome,
            printed: host.outbox.into_iter().filter_map(line).collect(),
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

/// In the game's folder.
pub fn screenshot_path(name: &str) -> String {
    format!("{FOLDER}screenshots/{name}.png")
}
