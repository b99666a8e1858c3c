//! Linux, Windows and macOS.

mod capture;
mod disk;
mod gamepads;
mod gif;
mod headless;
mod locate;
mod outputs;
mod saves;
mod screen;
mod session;
mod speaker;
mod surface;
mod terminal;
mod watchdog;
mod watcher;
mod window;

use std::path::PathBuf;

pub use capture::write_snapshot;
pub use disk::{BUNDLED, read_file, replace_file, write_file, write_new_file};
pub use headless::run_headless;
pub use locate::{GameSource, attach_game, bundled_games};
pub use outputs::{Outputs, keep_replay};
pub use terminal::{print_to_stderr, print_to_stdout, report_to_stderr, show_progress};
pub use watchdog::{Guard, MEMORY, Signals, with_script_stack};
pub use window::run_in_window;

use crate::fault::Result;
use crate::replay::Recording;
use crate::script::Game;
use crate::step::Start;

/// How to run a game, in a window or without.
#[derive(Clone, Default)]
pub struct RunOptions {
    pub scene: Option<String>,
    pub seed: Option<u64>,
    pub steps: Option<u64>,
    pub input: Option<PathBuf>,
    pub save_dir: Option<PathBuf>,
    pub scale: Option<usize>,
    pub fullscreen: bool,
    pub mute: bool,
    pub compile: bool,
    pub outputs: Outputs,
}

impl RunOptions {
    /// The start and the events of the run, and where its saves go. A flag overrides the input file.
    fn prepare(&self, game: &Game, is_headless: bool) -> Result<(Recording, Option<saves::SaveFile>)> {
        let given = self
            .input
            .as_ref()
            .map(|path| {
                Recording::parse(&path.to_string_lossy(), &disk::read_file(path)?, &game.manifest.bindings)
            })
            .transpose()?;
        given.iter().flat_map(|given| given.mismatch(game)).for_each(|warning| report_to_stderr(&warning));
        let is_live = !is_headless && given.is_none();
        let given = given.unwrap_or_default();

        // A replay that brings its own saves must not touch the player's.
        let folder = self
            .save_dir
            .clone()
            .or_else(|| (!is_headless).then(saves::usual_folder).flatten())
            .filter(|_| given.saves.is_none());
        let (file, saved) = folder.map(|folder| saves::SaveFile::open(&folder, game.title())).unzip();
        let by_the_clock =
            || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64 % 1_000_000_000);
        let start = Start {
            seed: self.seed.or(given.seed).unwrap_or_else(|| if is_live { by_the_clock() } else { 0 }),
            scene: self.scene.clone().or(given.scene.clone()),
            saves: given.saves.clone().or(saved).unwrap_or_default(),
        };
        Ok((given.starting(&start), file.flatten()))
    }
}

/// The cores that painting may use.
fn painter() -> crate::raster::Painter {
    crate::raster::Painter::new(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))
}
