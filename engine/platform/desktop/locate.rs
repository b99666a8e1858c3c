//! Finds the game that a command names: on disk, among the bundled ones, or inside this program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::disk::{BUNDLED, DiskFiles, Storage};
use super::watcher::Watcher;
use crate::fault::{Fault, Result};
use crate::platform::archive;
use crate::script::Project;

#[derive(Clone)]
pub enum GameSource {
    Files { game: Storage, name: String, lone_script: Option<String> },
    Attached(Arc<[u8]>),
}

pub fn bundled_games() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().filter_map(|(path, _)| path.strip_prefix("games/")?.strip_suffix("/game.toml"))
}

/// The way to the root of Rhaster's own source, if the program was started inside it.
fn checkout() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().position(|folder| {
        folder.join("engine/build.rs").is_file()
            && std::fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|text| text.contains("name = \"rhaster\""))
    })?;
    Some(std::iter::repeat_n("..", depth).collect())
}

impl GameSource {
    /// `name` is a folder, a `game.toml` or one script; else a bundled game.
    pub fn find(name: &Path) -> Result<Self> {
        let text = super::shown_path(name);
        let file_name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
        let on_disk = |folder: &Path, lone_script: Option<String>| {
            let own_name = lone_script
                .as_ref()
                .map(|script| script.trim_end_matches(".rhai").into())
                .or_else(|| file_name(&folder.join(".").canonicalize().ok()?));
            Self::Files {
                game: Storage::Folder(folder.into()),
                name: own_name.unwrap_or_default(),
                lone_script,
            }
        };
        let has_manifest =
            || super::disk::list_folder(name).iter().any(|file| file.eq_ignore_ascii_case("game.toml"));
        let parent = name.parent().unwrap_or(Path::new(""));
        match file_name(name) {
            _ if name.is_dir() && has_manifest() => Ok(on_disk(name, None)),
            Some(file) if name.is_file() && file.eq_ignore_ascii_case("game.toml") => {
                Ok(on_disk(parent, None))
            }
            Some(file) if name.is_file() && file.ends_with(".rhai") => Ok(on_disk(parent, Some(file))),
            _ if let Some(bundled) = bundled_games().find(|bundled| bundled.eq_ignore_ascii_case(&text)) => {
                let folder =
                    checkout().map(|root| root.join("games").join(bundled)).filter(|folder| folder.is_dir());
                let game = folder.map_or(Storage::Bundled(format!("games/{bundled}/")), Storage::Folder);
                Ok(Self::Files { game, name: bundled.into(), lone_script: None })
            }
            _ if name.is_dir() => Err(Fault::new("this folder has no game.toml")
                .help("`rhaster new DIR` makes a game")
                .in_file(&text)),
            _ if name.exists() => Err(Fault::new("this is not a game")
                .help("name a folder, a game.toml or a .rhai file")
                .in_file(&text)),
            _ => Err(Fault::unknown("file, folder or bundled game", &text, bundled_games())),
        }
    }

    /// The game that `export` put in this program, if it did.
    pub fn attached() -> Option<Self> {
        super::attachment::read().map(Self::Attached)
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Self::Files { game: Storage::Folder(folder), .. } = self { Some(folder) } else { None }
    }

    pub fn project(&self) -> Result<Project> {
        self.watched_project(None)
    }

    pub(super) fn watched_project(&self, watcher: Option<Watcher>) -> Result<Project> {
        match self.clone() {
            Self::Attached(packed) => archive::unpack(&packed),
            Self::Files { game, name, lone_script } => {
                let library = checkout().map_or(Storage::Bundled(String::new()), Storage::Folder);
                Ok(Project { files: Rc::new(DiskFiles { game, library, watcher }), name, lone_script })
            }
        }
    }
}
