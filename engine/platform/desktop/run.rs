//! What a run in a window and a headless one have in common: their options, their start, and the files
//! and streams that they write as they go.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::dap::Adapter;
use super::disk::read_file;
use super::gif::GifWriter;
use super::saves::{SaveStore, usual_folder};
use super::watcher::Watcher;
use super::{
    Embedding, GameSource, Outputs, Signals, keep_replay, print_to_stderr, print_to_stdout, report_to_stderr,
    shown_path,
};
use crate::fault::{Fault, Result};
use crate::platform::save_format::SaveNames;
use crate::replay::Recording;
use crate::script::{Game, Project, Settings};
use crate::session::{Command, Config, Effect, Session, SessionKind};
use crate::step::Start;
use crate::world::manifest::Manifest;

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
    pub no_compile: bool,
    pub outputs: Outputs,
}

pub struct Run<'a> {
    pub source: &'a GameSource,
    pub options: RunOptions,
    pub embedding: &'a Embedding,
    pub signals: Arc<Signals>,
    /// What would run this game again.
    pub command: String,
}

impl Run<'_> {
    pub(super) fn settings(&self) -> Settings {
        Settings { compile: !self.options.no_compile, ..self.embedding.settings(self.signals.clone()) }
    }

    pub(super) fn config(&self, kind: SessionKind) -> Config {
        let started = Instant::now();
        Config {
            kind,
            last_step: self.options.steps,
            fixed_seed: self.options.seed,
            records_sound: self.options.outputs.audio.is_some(),
            records_pictures: self.options.outputs.gif.is_some(),
            painting_threads: std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)),
            stopwatch: Rc::new(move || started.elapsed().as_secs_f64()),
        }
    }

    /// The game's files, watched. `wake` is called from another thread, whenever some have changed.
    pub(super) fn watched_project(&self, wake: impl Fn() + Send + 'static) -> Result<Project> {
        let signals = self.signals.clone();
        self.source.watched_project(Some(Watcher::start(move || {
            signals.files_changed.store(true, Relaxed);
            wake();
        })))
    }

    /// Loads the files as they now stand, and gives the session its next version or the fault. A first version is
    /// returned instead, for the shell to start.
    pub(super) fn load(
        &self,
        project: &Project,
        settings: &Settings,
        session: &mut Session,
        adapter: Option<&mut Adapter>,
        on_manifest: &mut dyn FnMut(&Manifest),
    ) -> Option<Rc<Game>> {
        self.signals.files_changed.store(false, Relaxed);
        if session.game().is_some() {
            // Any of what runs now may become history. The next keyframe says how much has.
            settings.watchdog.allow_for_history(settings.watchdog.memory_in_use());
        }
        let loaded = Game::load_telling(project, settings, session.game().map(|game| &**game), on_manifest);
        if let (Ok(game), Some(adapter)) = (&loaded, adapter) {
            adapter.prepare(game, session);
        }
        match loaded {
            Ok(game) if session.game().is_none() => return Some(game),
            Ok(game) => session.run_command(Command::Reload(game)),
            Err(fault) => session.run_command(Command::LoadFailed(fault)),
        }
        None
    }

    pub(super) fn last_headless_step(&self, recording: &Recording) -> Option<u64> {
        self.options.steps.or(self.options.input.as_ref().map(|_| recording.length()))
    }

    /// The start and the events of the run, and the files that it keeps open. A flag overrides the input file.
    pub(super) fn prepare(
        &self,
        game: &Game,
        is_headless: bool,
        warn: &mut dyn FnMut(&Fault),
    ) -> Result<(Recording, RunFiles)> {
        let options = &self.options;
        let given = match &options.input {
            Some(path) => Recording::parse(&shown_path(path), &read_file(path)?, &game.manifest.bindings)?,
            None => Recording::default(),
        };
        if let Some(warning) = given.mismatch(game) {
            warn(&warning);
        }
        let folder = options.save_dir.clone().or_else(|| if is_headless { None } else { usual_folder() });
        let (save_store, saves) = match (&given.saves, folder) {
            // A replay that brings its own saves must not touch the player's.
            (Some(saves), _) => (None, saves.clone()),
            (None, Some(folder)) => {
                let (store, saves) = SaveStore::open(&folder, &SaveNames::of(game));
                (Some(store), saves)
            }
            (None, None) => Default::default(),
        };
        let is_live = !is_headless && options.input.is_none();
        let start = Start {
            seed: options.seed.or(given.seed).unwrap_or_else(|| if is_live { seed_from_clock() } else { 0 }),
            scene: options.scene.clone().or(given.scene.clone()),
            saves,
        };
        Ok((given.starting(&start), RunFiles { save_store, gif: options.outputs.start_gif(game)? }))
    }

    /// Writes a replay that leads to the session's fault, and names it in the fault.
    pub(super) fn keep_failed_run(&self, session: &mut Session) {
        let Some((timeline, replay)) = session.timeline().zip(session.replay()) else { return };
        let kept = keep_replay(&replay, &timeline.latest, &self.command);
        let caveat = if timeline.is_mixed() {
            " (files were reloaded on the way, so it may go differently)"
        } else {
            ""
        };
        session.run_command(Command::NoteFault(format!("in step {}; {kept}{caveat}", timeline.step())));
    }
}

fn seed_from_clock() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64 % 1_000_000_000)
}

#[derive(Default)]
pub(super) struct RunFiles {
    pub save_store: Option<SaveStore>,
    pub gif: Option<GifWriter>,
}

impl RunFiles {
    /// Carries out an effect that goes to a file or a stream, and passes over any other.
    pub fn write(&mut self, effect: Effect, session: &mut Session) {
        match effect {
            Effect::Print(line) => {
                let has_reader = print_to_stdout(&line);
                if !has_reader {
                    session.run_command(Command::Quit);
                }
            }
            Effect::Notice(line) => print_to_stderr(&line),
            Effect::Report(fault) => report_to_stderr(&fault),
            Effect::Store(changes) if let Some(store) = &self.save_store => store.write(&changes),
            Effect::Stepped(picture) if let Some(gif) = &mut self.gif => gif.add_step(|| picture),
            _ => {}
        }
    }
}
