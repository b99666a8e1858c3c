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
use crate::script::{Game, Output, Project, Settings};
use crate::step::{self, Start};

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

    /// Runs a test function on a fresh game. Also returns what was printed.
    pub fn run_function(&self, function: usize) -> (Result<()>, Vec<String>) {
        let mut host = match step::start(&self.game, &Start::default()) {
            Ok(host) => host,
            Err(fault) => return (Err(fault), Vec::new()),
        };
        let outcome = host.run(&self.game, function, None, &[]).map(drop);
        (
            outcome,
            host.outbox
                .into_iter()
                .filter_map(|output| if let Output::Print(line) = output { Some(line) } else { None })
                .collect(),
        )
    }
}
