//! `rhaster test`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;
use serde_json::{Value as Json, json};

use super::run::command_line;
use crate::assets::{FileId, Root};
use crate::fault::{Fault, Location, Result, fail};
use crate::limits;
use crate::platform::{
    GameSource, print_to_stdout, report_to_stderr, shown_path, write_file, write_snapshot,
};
use crate::raster::Frame;
use crate::replay::Recording;
use crate::script::{Game, Settings};
use crate::step::Start;
use crate::testing::{Case, Report, Snapshot, Suite, encode_png};
use crate::world::Text;

#[derive(Args)]
pub struct TestFlags {
    /// A folder, a game.toml, one .rhai file or a bundled name
    game: PathBuf,
    /// Run only the tests whose file or name contains this
    filter: Option<String>,
    /// Take the way that recorded runs now end, and that screenshots now look, as right
    #[arg(long, conflicts_with = "monkey")]
    accept: bool,
    /// Show what passing tests print, as well as failing ones
    #[arg(long, conflicts_with = "monkey")]
    show_output: bool,
    /// Name the tests, and run none
    #[arg(long, conflicts_with_all = ["monkey", "accept"])]
    list: bool,
    /// Write a line of JSON for each test, for an editor
    #[arg(long, conflicts_with = "monkey")]
    json: bool,
    /// Play random input in place of the tests, and leave a short replay of any error
    #[arg(long)]
    monkey: bool,
    /// How long the monkey plays
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "monkey")]
    steps: u64,
    /// Seeds the monkey and its game
    #[arg(long, value_name = "N", default_value_t = 0, requires = "monkey")]
    seed: u64,
    /// The scene that the monkey starts in
    #[arg(long, value_name = "S", requires = "monkey")]
    scene: Option<String>,
    /// Run every script in Rhai's own interpreter
    #[arg(long)]
    no_compile: bool,
}

pub fn run(flags: &TestFlags, settings: Settings) -> Result<()> {
    let source = GameSource::find(&flags.game)?;
    let settings = Settings { compile: !flags.no_compile, ..settings };
    if flags.monkey {
        let start = Start { seed: flags.seed, scene: flags.scene.clone(), ..Start::default() };
        let command = command_line(&["run", &shown_path(&flags.game)]);
        return super::monkey::play(
            &Game::load(&source.project()?, &settings, None)?,
            start,
            flags.steps,
            &command,
        );
    }
    let suite = Suite::load(&source.project()?, &settings)?;
    let chosen: Vec<_> = suite
        .cases
        .iter()
        .filter(|(name, _)| flags.filter.as_ref().is_none_or(|filter| name.contains(filter)))
        .collect();
    if flags.list {
        for (name, case) in chosen {
            print_to_stdout(&if flags.json {
                describe(&suite.game, name, case).to_string()
            } else {
                name.clone()
            });
        }
        return Ok(());
    }
    match &flags.filter {
        _ if !chosen.is_empty() => {}
        Some(filter) => {
            return Err(Fault::unknown(
                "test",
                filter,
                suite.cases.iter().filter_map(|(name, _)| name.rsplit(' ').next()),
            ));
        }
        None => {
            return Err(Fault::new("the game has no tests")
                .help("write fn test_something() in a .rhai file under tests/, or press F10 while playing"));
        }
    }
    let mut failed = 0;
    let mut accepted = BTreeMap::new();
    let mut last_fault = None;
    for (name, case) in &chosen {
        let (outcome, printed) = match case {
            Case::Function(function) => {
                let Report { outcome, printed, screenshots } = suite.run_function(*function, flags.accept);
                let folder = source.folder().map(|game| game.join(suite.screenshot_folder(*function)));
                let written = match flags.accept {
                    true if outcome.is_ok() => {
                        accept_screenshots(folder.as_deref(), screenshots, &mut accepted)
                    }
                    true => Ok(()),
                    false => write_differing(folder.as_deref(), &screenshots),
                };
                (outcome.and(written), printed)
            }
            Case::Replay(stem) => (replay(&suite.game, &source, stem, flags.accept), Vec::new()),
        };
        failed += usize::from(outcome.is_err());
        if flags.json {
            print_to_stdout(&with_outcome(describe(&suite.game, name, case), &outcome, printed).to_string());
            continue;
        }
        print_to_stdout(&format!("{} {name}", if outcome.is_ok() { "ok    " } else { "FAILED" }));
        if flags.show_output || outcome.is_err() {
            for line in &printed {
                print_to_stdout(line);
            }
        }
        if let Err(fault) = outcome {
            // A game that cannot start fails every test in the same way.
            if last_fault.replace(fault.clone()).as_ref() != Some(&fault) {
                report_to_stderr(&fault);
            }
        }
    }
    if !flags.json {
        print_to_stdout(&format!("{} passed, {failed} failed", chosen.len() - failed));
    }
    if failed > 0 { fail!("{} failed", super::counted(failed, "test")) } else { Ok(()) }
}

/// Its name, and where it is.
fn describe(game: &Game, name: &str, case: &Case) -> Json {
    let location = match case {
        Case::Function(function) => {
            game.outline(game.functions[*function].script).definition(&game.function_name(*function))
        }
        Case::Replay(stem) => Location::file(
            &game.project.files.label(&FileId { root: Root::Game, path: format!("{stem}.input") }),
        ),
    };
    json!({ "name": name, "file": &*location.file, "line": location.line.max(1) })
}

fn with_outcome(mut test: Json, outcome: &Result<()>, mut printed: Vec<String>) -> Json {
    if let Err(fault) = outcome {
        test["error"] = json!({ "message": fault.message, "report": fault.to_string() });
        if let Some(location) = &fault.location {
            test["error"]["file"] = (&*location.file).into();
            test["error"]["line"] = location.line.max(1).into();
        }
        printed.extend(fault.printed.iter().cloned());
    }
    test["passed"] = outcome.is_ok().into();
    test["printed"] = printed.into();
    test
}

/// `accepted` has the files that this run has written, by path. A built-in game has no `folder`.
fn accept_screenshots(
    folder: Option<&Path>,
    screenshots: Vec<(Text, Frame)>,
    accepted: &mut BTreeMap<String, Vec<u8>>,
) -> Result<()> {
    for (name, picture) in screenshots {
        let Some(folder) = folder else { fail!("a built-in game's tests cannot be changed") };
        let png = encode_png(&picture)?;
        let path = folder.join(format!("{name}.png"));
        if *accepted.entry(shown_path(&path).to_lowercase()).or_insert_with(|| png.clone()) != png {
            let fault = Fault::new(format!("two different screenshots are named `{name}`"));
            return Err(fault.help("give each a name of its own"));
        }
        write_file(&path, &png)?;
    }
    Ok(())
}

/// With no `folder`, they go to the current one.
fn write_differing(folder: Option<&Path>, screenshots: &[(Text, Frame)]) -> Result<()> {
    screenshots.iter().try_for_each(|(name, picture)| {
        write_file(&folder.unwrap_or(Path::new("")).join(format!("{name}.actual.png")), &encode_png(picture)?)
    })
}

fn replay(game: &Rc<Game>, source: &GameSource, stem: &str, accepts: bool) -> Result<()> {
    let folders = &game.catalogue.assets.folders;
    let read = |ending: &str| {
        folders
            .game_file(&format!("{stem}.{ending}"))
            .and_then(|file: FileId| Ok((folders.label(&file), folders.read(&file, limits::FILE_BYTES)?)))
    };
    let (label, bytes) = read("input")?;
    let recording = Recording::parse(&label, &bytes, &game.manifest.bindings)?;
    let snapshot = Snapshot::take(&mut recording.play(game).map_err(|(_, fault)| fault)?)?;
    // A built-in game has no folder, so its pictures go to the current one.
    let input = source
        .folder()
        .map_or_else(|| PathBuf::from(stem.replace('/', "-")), |folder| folder.join(stem))
        .with_added_extension("input");
    if accepts {
        return if source.folder().is_some() {
            write_snapshot(&input, &snapshot)
        } else {
            fail!("a built-in game's tests cannot be changed")
        };
    }
    let (Ok((_, state)), Ok((_, picture))) = (read("json"), read("png")) else {
        return Err(Fault::new("the run has no snapshot to be compared with")
            .help("pass --accept to keep this one")
            .in_file(&label));
    };
    let Some(difference) = snapshot.difference(&state, &picture).map_err(|fault| fault.in_file(&label))?
    else {
        return Ok(());
    };
    let expected = input.with_extension("expected.png");
    let actual = input.with_extension("actual.png");
    write_file(&expected, &picture)?;
    write_file(&actual, &encode_png(&snapshot.picture)?)?;
    let mut fault = Fault::new(difference).help(format!(
        "compare {} with {}; if the new ending is right, pass --accept",
        shown_path(&actual),
        shown_path(&expected)
    ));
    fault.note = recording.mismatch(game).map(|warning| warning.message.clone());
    Err(fault.in_file(&label))
}
