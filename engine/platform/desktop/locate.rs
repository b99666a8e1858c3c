//! Finds the game that a command names: on disk, among the bundled ones, or inside this program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::disk::{DiskFiles, Storage, bundled_files};
use super::watcher::Watcher;
use crate::fault::{Fault, Result};
use crate::platform::archive;
use crate::script::Project;

#[derive(Clone)]
pub enum GameSource {
    Files { game: Storage, name: String, lone_script: Option<String> },
    Attached(Arc<[u8]>),
}

/// Where the bundled games that are one script each are kept.
const EXAMPLES: &str = "games/examples/";

/// Each one's name and its `game.toml`.
pub fn bundled_games() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    bundled_files("games/", "/game.toml")
}

/// Each one's name and its script.
pub fn bundled_examples() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    bundled_files(EXAMPLES, ".rhai")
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
    /// `name` is a folder, a `game.toml` or one script; else a bundled game or example.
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
        let is_named = |(known, _): &(&str, _)| known.eq_ignore_ascii_case(&text);
        match file_name(name) {
            _ if name.is_dir() && has_manifest() => Ok(on_disk(name, None)),
            Some(file) if name.is_file() && file.eq_ignore_ascii_case("game.toml") => {
                Ok(on_disk(parent, None))
            }
            Some(file) if name.is_file() && file.ends_with(".rhai") => Ok(on_disk(parent, Some(file))),
            _ if let Some((game, _)) = bundled_games().find(is_named) => {
                Ok(Self::bundled(format!("games/{game}/"), game, None))
            }
            _ if let Some((example, _)) = bundled_examples().find(is_named) => {
                let script = format!("{example}.rhai");
                // After `new NAME --from NAME`, the name means the copy, as it does for a game.
                Ok(match name.join(&script).is_file() {
                    true => on_disk(name, Some(script)),
                    false => Self::bundled(EXAMPLES.into(), example, Some(script)),
                })
            }
            _ if name.is_dir() => Err(Fault::new("this folder has no game.toml")
                .help("name a .rhai file in it, or make a game with `rhaster new DIR`")
                .in_file(&text)),
            _ if name.exists() => Err(Fault::new("this is not a game")
                .help("name a folder, a game.toml or a .rhai file")
                .in_file(&text)),
            _ => {
                let known = bundled_games().chain(bundled_examples()).map(|(name, _)| name);
                Err(Fault::unknown("file, folder or bundled game", &text, known)
                    .help_or("`rhaster list` names the bundled ones"))
            }
        }
    }

    /// Inside the checkout it is read from disk, so that it reloads.
    fn bundled(folder: String, name: &str, lone_script: Option<String>) -> Self {
        let on_disk = checkout()
            .map(|root| root.join(folder.trim_end_matches('/')))
            .filter(|folder| folder.join(lone_script.as_deref().unwrap_or(".")).exists());
        let game = on_disk.map_or(Storage::Bundled(folder), Storage::Folder);
        Self::Files { game, name: name.into(), lone_script }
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
