//! Rhaster as a Rust library. All that is public here is public for ever, so there is little of it.

mod game;

use std::fmt;
use std::path::Path;
use std::process::ExitCode;

pub use game::Game;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cli;
use crate::fault::Fault;
use crate::platform::{
    Embedding, GameSource, MemoryCounter, Run, RunOptions, Signals, run_in_window, with_script_stack,
};
use crate::script::api::Native;
use crate::testing::Suite;

/// Runs the `rhaster` command line with the process's arguments, as `Engine::default().main()` does.
///
/// The status is 0 for success, 1 for a fault in a game or its files, and 2 for wrong usage.
pub fn main() -> ExitCode {
    Engine::default().main()
}

/// The engine, with the Rust functions that its games' scripts can call.
///
/// A game is named as on the command line: a folder, a `game.toml`, one `.rhai` file or a bundled name.
#[derive(Clone, Default)]
pub struct Engine(Embedding);

impl Engine {
    /// Lets scripts call `function`. The `signature` names it and its parameters, as in `"hypot(x, y)"`.
    /// Those that end in `?` may be left off, and are then `None`.
    ///
    /// `function` takes `()` for no parameter, the value for one, and a tuple for more. An `Err` stops the
    /// step, at the script's line. **Its result must depend only on its arguments**, since rewinding,
    /// replaying and undoing a failed step call it again.
    pub fn register<Arguments: DeserializeOwned, Output: Serialize>(
        mut self,
        signature: &'static str,
        function: impl Fn(Arguments) -> Result<Output, String> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let native = Native::registered(signature, function, &self.0.functions).map_err(Error)?;
        self.0.functions.push(native);
        Ok(self)
    }

    /// Turns on the limit on memory, which needs a global allocator that counts: `in_use` gives the bytes that
    /// the program holds now, and `ever_allocated` all that it has asked for.
    pub fn count_memory_with(mut self, in_use: fn() -> usize, ever_allocated: fn() -> usize) -> Self {
        self.0.memory = Some(MemoryCounter { in_use, ever_allocated });
        self
    }

    /// Finds mistakes in a game without running it. Gives the warnings, unless there is an error.
    pub fn check(&self, game: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let source = GameSource::find(game.as_ref()).map_err(Error)?;
        let findings = with_script_stack(|| {
            let suite = Suite::load(&source.project()?, &self.0.settings(Signals::start()))?;
            Ok(crate::check::check(&suite.game))
        })
        .map_err(Error)?;
        match findings.iter().find(|finding| !finding.is_warning) {
            Some(error) => Err(Error(error.clone())),
            None => Ok(findings.iter().map(Fault::to_string).collect()),
        }
    }

    /// Starts a game with no window and no speaker. Its saves start empty and stay in memory.
    pub fn open(&self, game: impl AsRef<Path>, seed: u64) -> Result<Game, Error> {
        GameSource::find(game.as_ref())
            .and_then(|source| Game::open(source, self.0.clone(), seed))
            .map_err(Error)
    }

    /// Plays a game in a window until that is closed, as `rhaster run` does. Call it on the main thread.
    pub fn play(&self, game: impl AsRef<Path>) -> Result<(), Error> {
        let run = Run {
            source: &GameSource::find(game.as_ref()).map_err(Error)?,
            options: RunOptions::default(),
            embedding: &self.0,
            signals: Signals::start(),
            command: cli::command_line(&["run", &crate::platform::shown_path(game.as_ref())]),
        };
        run_in_window(&run, None).map_err(Error)
    }

    /// Runs the `rhaster` command line with the process's arguments, and with this engine's functions in
    /// every command. The status is as for [`main`].
    pub fn main(&self) -> ExitCode {
        cli::main(&self.0)
    }
}

/// What went wrong. It prints as the command line would: what the failed step printed, and then the file,
/// the line and the cure.
#[derive(Clone)]
pub struct Error(Fault);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.0.printed {
            writeln!(f, "{}", crate::fault::printable(line))?;
        }
        self.0.fmt(f)
    }
}

/// The same text, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
