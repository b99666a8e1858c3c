//! `rhaster new`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;

use crate::assets::{FileId, Folders, Root, decode_text};
use crate::fault::{Fault, Result, quoted};
use crate::limits;
use crate::platform::save_format::slug;
use crate::platform::{GameSource, print_to_stderr, print_to_stdout, shown_path, write_new_file};
use crate::script::Project;
use crate::testing;

const STARTER: [(&str, &str); 6] = [
    ("game.toml", include_str!("starter/game.toml")),
    ("scripts/ship.rhai", include_str!("starter/scripts/ship.rhai")),
    ("scripts/shot.rhai", include_str!("starter/scripts/shot.rhai")),
    ("scripts/meteor.rhai", include_str!("starter/scripts/meteor.rhai")),
    ("scripts/score.rhai", include_str!("starter/scripts/score.rhai")),
    ("tests/rules.rhai", include_str!("starter/tests/rules.rhai")),
];

/// With a new title, and an `id` that no other game has in place of any that it had, so that it shares no saves.
fn made_its_own(manifest: &str, name: &str, title: impl Fn(&str) -> String) -> Option<String> {
    let document = toml::de::DeTable::parse(manifest).ok()?;
    let mut entries = Vec::from_iter(document.get_ref());
    entries.retain(|(key, _)| ["title", "id", "former_title"].contains(&&**key.get_ref()));
    entries.sort_by_key(|(key, _)| key.span().start);
    let opening_comments = manifest.split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let place = entries.first().map_or(opening_comments.map(str::len).sum(), |(key, _)| key.span().start);

    let mut text = manifest.to_owned();
    let mut own_lines = String::new();
    for (key, value) in entries.into_iter().rev() {
        let end = value.span().end;
        text.replace_range(
            key.span().start..end + manifest[end..].split_inclusive('\n').next().map_or(0, str::len),
            "",
        );
        if let Some(old) = value.get_ref().as_str().filter(|_| key.get_ref() == "title") {
            own_lines = format!("title = {}\n", quoted(&title(old)));
        }
    }
    let number = RandomState::new().hash_one(name) as u32;
    own_lines += &format!("id = \"{}-{number:08x}\" # names its saves, so keep it\n", slug(name));
    own_lines += "former_title = \"\" # it has none from before\n";
    text.insert_str(place, &own_lines);
    Some(text)
}

/// One script's folder is not all its own, so it brings only the tests that are.
fn files_of(project: &Project) -> Result<Vec<(String, Arc<[u8]>)>> {
    let folders = Folders::new(project.files.clone(), false);
    let mut paths = Vec::from_iter(project.lone_script.clone());
    let folder = if paths.is_empty() { Some(String::new()) } else { testing::own_folder(project) };
    if let Some(folder) = folder {
        paths.extend(
            folders.names_under(Root::Game, &folder, 16).iter().map(|name| format!("{folder}{name}")),
        );
    }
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
    let original = from.map(|game| GameSource::find(game)?.project()).transpose()?;
    let mut files = original.as_ref().map_or_else(|| Ok(STARTER.map(starter).into()), files_of)?;
    let manifest = files.iter_mut().find(|(path, _)| path.eq_ignore_ascii_case("game.toml"));
    let has_own_id = manifest.is_some_and(|(path, bytes)| {
        let retitle = |old: &str| if from.is_some() { format!("{old} ({title})") } else { title.clone() };
        let text = decode_text(path, bytes).ok().and_then(|text| made_its_own(&text, &title, retitle));
        text.map(|text| *bytes = text.as_bytes().into()).is_some()
    });
    if let Some(taken) =
        files.iter().map(|(path, _)| folder.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Fault::new("this is in the way, and nothing has been written")
            .help("choose a new folder")
            .in_file(&shown_path(&taken)));
    }
    files.iter().try_for_each(|(path, bytes)| write_new_file(&folder.join(path), bytes))?;
    let script = original.and_then(|project| project.lone_script);
    let game = shown_path(&script.map_or(folder.into(), |script| folder.join(script)));
    let [run, test] = ["run", "test"].map(|command| super::run::command_line(&[command, &game]));
    print_to_stdout(&format!("made {}\n  play it, and edit it as it runs:  {run}", shown_path(folder)));
    if files.iter().any(|(path, _)| path.starts_with(testing::FOLDER)) {
        print_to_stdout(&format!("  test it:  {test}"));
    }
    if !has_own_id {
        print_to_stderr(
            "note: it shares the original's saves until it has another name, or a game.toml with its own `id`",
        );
    }
    Ok(())
}
