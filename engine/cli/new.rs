//! `rhaster new`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;

use crate::assets::{FileId, Folders, Root};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::platform::save_format::slug;
use crate::platform::{GameSource, print_to_stdout, shown_path, write_new_file};

const STARTER: [(&str, &str); 6] = [
    ("game.toml", include_str!("starter/game.toml")),
    ("scripts/ship.rhai", include_str!("starter/scripts/ship.rhai")),
    ("scripts/shot.rhai", include_str!("starter/scripts/shot.rhai")),
    ("scripts/meteor.rhai", include_str!("starter/scripts/meteor.rhai")),
    ("scripts/score.rhai", include_str!("starter/scripts/score.rhai")),
    ("tests/rules.rhai", include_str!("starter/tests/rules.rhai")),
];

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

/// With an `id` that no other game has, in place of any that it had, so that it shares no saves.
fn with_own_id(manifest: &str, title: &str) -> String {
    let manifest = manifest.trim_start_matches('\u{feff}');
    let Ok(document) = toml::de::DeTable::parse(manifest) else { return manifest.into() };
    let starts_of = |name: &'static str| {
        document.get_ref().keys().filter(move |key| key.get_ref() == name).map(|key| key.span().start)
    };
    let line_of = |start: usize| manifest[..start].matches('\n').count();
    let old_lines = Vec::from_iter(starts_of("id").chain(starts_of("former_title")).map(line_of));
    let is_comment = |line: &&str| line.starts_with('#');
    let place = starts_of("title").next().map_or(manifest.lines().take_while(is_comment).count(), line_of);

    let number = RandomState::new().hash_one(title) as u32;
    let ending = if manifest.contains("\r\n") { "\r\n" } else { "\n" };
    let own_lines = format!(
        "id = \"{}-{number:08x}\" # names its saves, so keep it{ending}former_title = \"\" # it has none from before{ending}",
        slug(title)
    );
    let mut lines = Vec::from_iter(manifest.split_inclusive('\n'));
    old_lines.into_iter().for_each(|line| lines[line] = "");
    let is_after_title = starts_of("title").any(|_| lines[place].ends_with('\n'));
    lines.insert(place + usize::from(is_after_title), &own_lines);
    lines.concat()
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
            let text =
                retitled(text, |old| if from.is_some() { format!("{old} ({title})") } else { title.clone() });
            *bytes = with_own_id(&text, &title).as_bytes().into();
        }
    }
    if let Some(taken) =
        files.iter().map(|(path, _)| folder.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Fault::new("this is in the way, and nothing has been written")
            .help("choose a new folder")
            .in_file(&shown_path(&taken)));
    }
    files.iter().try_for_each(|(path, bytes)| write_new_file(&folder.join(path), bytes))?;
    let [run, test] =
        ["run", "test"].map(|command| super::run::command_line(&[command, &shown_path(folder)]));
    print_to_stdout(&format!(
        "made {}\n  play it, and edit it as it runs:  {run}\n  test it:  {test}",
        shown_path(folder)
    ));
    Ok(())
}
