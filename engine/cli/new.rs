//! `rhaster new`.

use std::path::Path;
use std::sync::Arc;

use crate::assets::{FileId, Folders, Root};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::platform::{GameSource, print_to_stdout, write_new_file};

const STARTER: [(&str, &str); 6] = [
    ("game.toml", include_str!("starter/game.toml")),
    ("scripts/ship.rhai", include_str!("starter/scripts/ship.rhai")),
    ("scripts/shot.rhai", include_str!("starter/scripts/shot.rhai")),
    ("scripts/meteor.rhai", include_str!("starter/scripts/meteor.rhai")),
    ("scripts/score.rhai", include_str!("starter/scripts/score.rhai")),
    ("tests/rules.rhai", include_str!("starter/tests/rules.rhai")),
];

/// The title names the save file, so each new game gets its own.
fn retitled(manifest: &str, title: impl Fn(&str) -> String) -> String {
    let line = |line: &str| match line
        .strip_prefix("title = ")
        .and_then(|old| serde_json::from_str::<String>(old).ok())
    {
        Some(old) => format!("title = {}\n", serde_json::Value::from(title(&old))),
        None => line.into(),
    };
    manifest.split_inclusive('\n').map(line).collect()
}

fn files_of(game: &Path) -> Result<Vec<(String, Arc<[u8]>)>> {
    let project = GameSource::find(game)?.project()?;
    let folders = Folders::new(project.files, false);
    let paths =
        project.lone_script.map_or_else(|| folders.names_under(Root::Game, "", 16), |script| vec![script]);
    paths
        .into_iter()
        .map(|path| Ok((path.clone(), folders.read(&FileId { root: Root::Game, path }, limits::FILE_BYTES)?)))
        .collect()
}

pub fn create(folder: &Path, from: Option<&Path>) -> Result<()> {
    let title = std::path::absolute(folder)
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
        .unwrap_or("Game".into());
    let starter = |(path, text): (&str, &str)| (path.to_owned(), Arc::from(text.as_bytes()));
    let mut files = from.map_or_else(|| Ok(STARTER.map(starter).into()), files_of)?;
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path == "game.toml") {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes =
                retitled(text, |old| if from.is_some() { format!("{old} ({title})") } else { title.clone() })
                    .as_bytes()
                    .into();
        }
    }
    if let Some(taken) =
        files.iter().map(|(path, _)| folder.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Fault::new("this is in the way, and nothing has been written")
            .help("choose a new folder")
            .in_file(&taken.to_string_lossy()));
    }
    files.iter().try_for_each(|(path, bytes)| write_new_file(&folder.join(path), bytes))?;
    let [run, test] =
        ["run", "test"].map(|command| super::run::command_line(&[command, &folder.to_string_lossy()]));
    print_to_stdout(&format!(
        "made {}\n  play it, and edit it as it runs:  {run}\n  test it:  {test}",
        folder.display()
    ));
    Ok(())
}
