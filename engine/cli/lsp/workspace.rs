//! The games that an editor has files of, with its unsaved text in place of what is on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::assets::{FileId, Files, Root};
use crate::check::{Candidate, Cursor, Index, Survey};
use crate::fault::{Fault, Result};
use crate::platform::GameSource;
use crate::script::{Game, Project, Settings};

struct Unsaved {
    disk: Rc<dyn Files>,
    open: BTreeMap<PathBuf, String>,
}

impl Files for Unsaved {
    fn list(&self, root: Root, folder: &str) -> Vec<String> {
        self.disk.list(root, folder)
    }

    fn read(&self, file: &FileId, most: usize) -> io::Result<Arc<[u8]>> {
        self.open
            .get(Path::new(&self.label(file)))
            .map_or_else(|| self.disk.read(file, most), |text| Ok(text.as_bytes().into()))
    }

    fn label(&self, file: &FileId) -> String {
        self.disk.label(file)
    }
}

/// The `game.toml` that `path` belongs to, or else the script that is a game by itself: the one that it tests, or it.
pub fn game_of(path: &Path) -> Option<PathBuf> {
    let manifest =
        path.ancestors().skip(1).map(|folder| folder.join("game.toml")).find(|manifest| manifest.is_file());
    let is_script = path.extension().is_some_and(|ending| ending == "rhai");
    manifest.or_else(|| is_script.then(|| script_tested_by(path).unwrap_or(path.into())))
}

/// `NAME.rhai`, for a file in the `tests/NAME/` beside it.
fn script_tested_by(path: &Path) -> Option<PathBuf> {
    let folder = path.parent()?;
    let tests = folder.parent().filter(|tests| tests.ends_with(crate::testing::FOLDER))?;
    Some(tests.with_file_name(folder.file_name()?).with_added_extension("rhai"))
        .filter(|script| script.is_file())
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "toml")
}

fn with_unsaved(game: &Path, open: BTreeMap<PathBuf, String>) -> Result<Project> {
    let project = GameSource::find(game)?.project()?;
    Ok(Project { files: Rc::new(Unsaved { disk: project.files, open }), ..project })
}

fn path_in(game: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(game.parent()?).ok()?.to_string_lossy().replace('\\', "/"))
}

pub struct Workspace {
    pub open: BTreeMap<PathBuf, String>,
    settings: Settings,
    /// The last version of each game that loaded.
    games: BTreeMap<PathBuf, Rc<Game>>,
}

impl Workspace {
    pub fn new(settings: Settings) -> Self {
        let settings = Settings { compile: false, test_natives: crate::testing::NATIVES, ..settings };
        Self { open: BTreeMap::new(), settings, games: BTreeMap::new() }
    }

    /// Open scripts are loaded even if no entity has them yet.
    fn load(&self, game: &Path, open: BTreeMap<PathBuf, String>) -> Result<Rc<Game>> {
        let is_own =
            |path: &&PathBuf| *path != game && path.is_file() && game_of(path).as_deref() == Some(game);
        let paths = open.keys().filter(is_own).filter_map(|path| path_in(game, path));
        let settings = Settings {
            extra_scripts: paths.filter(|path| path.ends_with(".rhai")).collect(),
            ..self.settings.clone()
        };
        Game::load(&with_unsaved(game, open)?, &settings, self.games.get(game).map(|previous| &**previous))
    }

    pub fn check(&mut self, game: &Path) -> Vec<Fault> {
        let (loaded, findings) = match self.load(game, self.open.clone()) {
            Ok(loaded) => {
                (Some(loaded.clone()), [crate::check::check(&loaded), loaded.stale_assets.clone()].concat())
            }
            Err(fault) if self.games.contains_key(game) => (None, vec![fault]),
            // What is on disk may load, and so give names to complete.
            Err(fault) => (self.load(game, BTreeMap::new()).ok(), vec![fault]),
        };
        if let Some(loaded) = loaded {
            self.games.insert(game.into(), loaded);
        }
        findings
    }

    /// Of the game that the file belongs to.
    pub fn index(&self, path: &Path) -> Option<Index> {
        let game = game_of(path)?;
        Some(Index::new(
            &with_unsaved(&game, self.open.clone()).ok()?,
            self.games.get(&game).map(|game| &**game),
        ))
    }

    pub fn candidates(&self, path: &Path, text: &str, cursor: &Cursor) -> Vec<Candidate> {
        let game = game_of(path).unwrap_or_default();
        let survey = self.games.get(&game).map(|game| Survey::new(game));
        crate::check::candidates(survey.as_ref(), &path_in(&game, path).unwrap_or_default(), text, cursor)
    }
}
