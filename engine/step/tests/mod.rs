mod attachment;
mod camera;
mod contacts;
mod data;
mod drawing;
mod finding;
mod input;
mod library;
pub mod maps;
mod menus;
mod movement;
mod reload;
mod renames;
mod rules;
mod sound;
mod time;
mod waiting;
mod ways;

use std::rc::Rc;

use super::Start;
use crate::assets::{FileId, MemoryFiles, Root};
use crate::fault::Result;
use crate::platform::{GameSource, bundled_games};
use crate::script::{Game, Host, Output, Project, Settings};
use crate::testing::{Case, Suite};

/// A game made of `files`, over the library.
pub fn project(files: &[(&str, impl AsRef<[u8]>)]) -> Project {
    let mut all = MemoryFiles::of_game(files.iter().map(|(path, bytes)| (*path, bytes)));
    let library = crate::platform::BUNDLED.iter().filter(|(path, _)| !path.starts_with("games/"));
    all.0.extend(
        library.map(|&(path, bytes)| (FileId { root: Root::Library, path: path.into() }, bytes.into())),
    );
    Project { files: Rc::new(all), name: "trial".into(), lone_script: None }
}

/// `scripts` are named without their folder and ending.
pub fn scripted(manifest: &str, scripts: &[(&str, &str)]) -> Project {
    let paths = Vec::from_iter(scripts.iter().map(|(name, _)| format!("scripts/{name}.rhai")));
    let scripts = paths.iter().zip(scripts).map(|(path, (_, text))| (path.as_str(), *text));
    project(&Vec::from_iter(scripts.chain([("game.toml", manifest)])))
}

pub fn started(project: &Project, compile: bool) -> Result<Host> {
    super::start(&Game::load(project, &Settings { compile, ..Settings::default() }, None)?, &Start::default())
}

pub fn play(host: &mut Host, steps: u64) {
    (0..steps).for_each(|_| super::advance(host, &[]).unwrap());
}

/// Gives the notices.
pub fn reload(host: &mut Host, project: &Project) -> Vec<String> {
    super::reload(host, &Game::load(project, &host.game.settings, Some(&host.game)).unwrap()).unwrap();
    let notice =
        |output| if let Output::Notice(notice) = output { Some(notice.message.clone()) } else { None };
    host.outbox.drain(..).filter_map(notice).collect()
}

pub fn every_bundled_game(compile: bool) -> impl Iterator<Item = Rc<Game>> {
    bundled_games().map(move |(name, _)| {
        let project = GameSource::find(name.as_ref()).and_then(|source| source.project()).unwrap();
        Game::load(&project, &Settings { compile, ..Settings::default() }, None).unwrap()
    })
}

/// Runs `body` as a game's test, compiled and then in Rhai's interpreter.
#[track_caller]
pub fn holds(manifest: &str, scripts: &[(&str, &str)], body: &str) {
    let paths = Vec::from_iter(scripts.iter().map(|(name, _)| format!("scripts/{name}.rhai")));
    let scripts = paths.iter().zip(scripts).map(|(path, (_, text))| (path.as_str(), text.as_bytes()));
    holds_among(&Vec::from_iter(scripts.chain([("game.toml", manifest.as_bytes())])), body);
}

/// The same, in a game of these files.
#[track_caller]
pub fn holds_among(files: &[(&str, &[u8])], body: &str) {
    let test = format!("fn test_it() {{ {body} }}");
    let project = project(&[files, &[("tests/it.rhai", test.as_bytes())]].concat());
    for compile in [true, false] {
        let outcome =
            Suite::load(&project, &Settings { compile, ..Settings::default() }).and_then(|suite| match suite
                .cases[0]
                .1
            {
                Case::Function(function) => suite.run_function(function, false).outcome,
                Case::Replay(_) => unreachable!("there are no input files"),
            });
        if let Err(fault) = outcome {
            panic!("with compile = {compile}: {fault}");
        }
    }
}
