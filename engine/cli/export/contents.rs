//! What an export carries: the files that the game could use, and the licences.

use crate::assets::{AssetKind, FileId, MemoryFiles, Root};
use crate::fault::Result;
use crate::limits;
use crate::script::api::natives;
use crate::script::{Game, Project};
use crate::world::Property;

fn is_licence(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    ["licen", "copying", "credits", "notice", "ofl"].iter().any(|start| name.starts_with(start))
}

/// The game's own licence files, then those of the engine and all that is built into it.
pub fn licences(project: &Project) -> String {
    let folders = crate::assets::Folders::new(project.files.clone(), false);
    let paths = folders.names_under(Root::Game, "", DEEPEST).into_iter().filter(|path| is_licence(path));
    let own = paths.filter_map(|path| {
        let text = folders.read_text(&FileId { root: Root::Game, path: path.clone() }, limits::SCRIPT_BYTES);
        Some(format!("{path}\n\n{}\n\n", text.ok()?))
    });
    let engine = format!(
        "Rhaster\n\n{}\n{}",
        include_str!("../../../LICENSE-MIT"),
        include_str!("../../../NOTICES.txt")
    );
    own.chain([engine]).collect()
}

const DEEPEST: u32 = 32;

fn can_scripts_name(kind: AssetKind) -> bool {
    let parameters = natives().flat_map(|native| native.parameters());
    let mut words = parameters.chain(Property::ALL.iter().filter_map(|property| property.names()));
    words.any(|word| word.trim_end_matches('?') == kind.word())
}

/// A script can work out a name as it runs, so this is all that it could name, not all that it does.
pub fn files_to_carry(game: &Game) -> Result<MemoryFiles> {
    let assets = &game.catalogue.assets;
    let folders = &game.catalogue.assets.folders;
    let mut files = Vec::new();
    for (root, folder) in [Root::Game, Root::Library]
        .into_iter()
        .flat_map(|root| ["assets/", "scripts/"].map(|folder| (root, folder)))
    {
        let names = folders.names_under(root, folder, DEEPEST);
        files.extend(names.into_iter().map(|name| FileId { root, path: format!("{folder}{name}") }));
    }
    // Elsewhere there may be notes, tests and earlier exports. One script's folder is not all its
    // own, so of the folders in it only those that it names are taken.
    let mut elsewhere = folders.names_under(Root::Game, "", if folders.is_flat { 0 } else { DEEPEST });
    let is_named = |folder: &String| {
        let starts =
            ["\"", "`"].map(|quote| format!("{quote}{}", folder.trim_end_matches('/').to_lowercase()));
        game.scripts
            .iter()
            .any(|script| starts.iter().any(|start| script.text.to_lowercase().contains(start)))
    };
    for folder in folders
        .files
        .list(Root::Game, "")
        .into_iter()
        .filter(|name| folders.is_flat && name.ends_with('/'))
        .filter(is_named)
    {
        elsewhere.extend(
            folders
                .names_under(Root::Game, &folder, DEEPEST)
                .into_iter()
                .map(|name| format!("{folder}{name}")),
        );
    }
    // Any other kind is named only in `game.toml`, and checking has read those that are.
    let kinds = Vec::from_iter(AssetKind::ALL.iter().filter(|&&kind| can_scripts_name(kind)));
    // Notes look just like data, so data is taken only from a folder that a lone script names.
    let may_be =
        |kind: AssetKind, path: &str| kind != AssetKind::Data || (folders.is_flat && path.contains('/'));
    let is_wanted = |path: &String| {
        (kinds.iter().any(|&&kind| kind.suits(path) && may_be(kind, path)) || is_licence(path))
            && !path.starts_with(crate::testing::FOLDER)
    };
    files.extend(elsewhere.into_iter().filter(is_wanted).map(|path| FileId { root: Root::Game, path }));
    // Loading a map reads whatever it refers to. One that fails here will fail in the export too.
    for name in assets.names(AssetKind::Map).iter().flat_map(|file| assets.maps_in(file)) {
        let _ = assets.map(&name);
    }
    files.extend(folders.reads(0).into_iter().filter(|&(_, digest)| digest != 0).map(|(file, _)| file));
    files.sort();
    files.dedup();
    let read = |file: FileId| folders.read(&file, limits::FILE_BYTES).map(|bytes| (file, bytes));
    files.into_iter().map(read).collect::<Result<_>>().map(MemoryFiles)
}
