//! A run's start and its events.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::assets::FileId;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::fingerprint;
use crate::script::{Game, Host};
use crate::step::{self, Start};
use crate::world::{Event, Saves};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub seed: Option<u64>,
    pub scene: Option<String>,
    pub saves: Option<Saves>,
    /// How long the run was.
    pub steps: Option<u64>,
    /// The game's files as they were, by their fingerprints.
    pub files: Vec<(FileId, u64)>,
    /// Sorted by step. The two lists are equally long, so that a step's events are a slice.
    event_steps: Vec<u64>,
    events: Vec<Event>,
}

impl Recording {
    pub fn new(start: &Start) -> Self {
        Self {
            seed: Some(start.seed),
            scene: start.scene.clone(),
            saves: Some(start.saves.clone()),
            ..Self::default()
        }
    }

    /// The same events, from another start.
    pub fn starting(&self, start: &Start) -> Self {
        Self {
            event_steps: self.event_steps.clone(),
            events: self.events.clone(),
            steps: self.steps,
            ..Self::new(start)
        }
    }

    pub fn start(&self) -> Start {
        Start {
            seed: self.seed.unwrap_or(0),
            scene: self.scene.clone(),
            saves: self.saves.clone().unwrap_or_default(),
        }
    }

    /// Its `steps`, or else just enough for its last event to be seen.
    pub fn length(&self) -> u64 {
        self.steps.unwrap_or_else(|| self.event_steps.last().map_or(0, |last| last.saturating_add(1)))
    }

    pub(super) fn event_bytes(&self) -> usize {
        self.events.capacity() * size_of::<(u64, Event)>()
    }

    fn first_at(&self, step: u64) -> usize {
        self.event_steps.partition_point(|&at| at < step)
    }

    pub fn events_at(&self, step: u64) -> &[Event] {
        &self.events[self.first_at(step)..self.first_at(step + 1)]
    }

    pub fn events(&self) -> impl Iterator<Item = (u64, &Event)> {
        self.event_steps.iter().copied().zip(&self.events)
    }

    /// Adds an event after the first `after` of its step, or after all of them.
    pub fn insert(&mut self, step: u64, after: usize, event: Event) {
        let at = self.first_at(step).saturating_add(after).min(self.first_at(step + 1));
        self.event_steps.insert(at, step);
        self.events.insert(at, event);
    }

    pub fn push(&mut self, step: u64, event: Event) {
        self.insert(step, usize::MAX, event);
    }

    /// Forgets all from `step` on, but for the first `keep` events of that step.
    pub fn truncate(&mut self, step: u64, keep: usize) {
        let length = self.first_at(step) + keep;
        self.event_steps.truncate(length);
        self.events.truncate(length);
    }

    pub(super) fn take_before(&mut self, step: u64) -> impl Iterator<Item = (u64, Event)> {
        let count = self.first_at(step);
        self.event_steps.drain(..count).zip(self.events.drain(..count))
    }

    /// A copy with only the events of its first steps.
    pub fn first_steps(&self, steps: u64) -> Self {
        let length = self.first_at(steps);
        Self {
            event_steps: self.event_steps[..length].into(),
            events: self.events[..length].into(),
            ..Self::new(&self.start())
        }
    }

    /// A copy that starts with the events `earlier`.
    pub(super) fn preceded_by(&self, earlier: impl Iterator<Item = (u64, Event)>) -> Self {
        let (event_steps, events) =
            earlier.chain(self.events().map(|(step, event)| (step, event.clone()))).unzip();
        Self { event_steps, events, ..self.clone() }
    }

    /// Ready to be written: cut to `steps`, and with the fingerprints of the files that `game` has used.
    pub fn sealed(&self, steps: u64, game: &Game) -> Self {
        let files: BTreeSet<FileId> =
            game.catalogue.assets.folders.reads(0).into_iter().map(|(file, _)| file).collect();
        let files = files
            .into_iter()
            .filter_map(|file| Some((file.clone(), file_fingerprint(game, &file)?)))
            .collect();
        let scene = self.scene.clone().or(Some(game.manifest.first_scene.clone()));
        let mut sealed = Self { steps: Some(steps), files, scene, ..self.clone() };
        sealed.truncate(steps, 0);
        sealed
    }

    /// Plays it to its end, drawing every step. A fault comes with the step that it was in.
    pub fn play(&self, game: &Rc<Game>) -> Result<Host, (u64, Fault)> {
        let mut host = step::start(game, &self.start()).map_err(|fault| (0, fault))?;
        for step in 0..self.length() {
            host.outbox.clear();
            step::advance_and_draw(&mut host, self.events_at(step)).map_err(|fault| (step, fault))?;
        }
        Ok(host)
    }

    /// A warning, if `game` is not made of the files that this was recorded with.
    pub fn mismatch(&self, game: &Game) -> Option<Fault> {
        let changed = self.files.iter().filter(|(file, was)| file_fingerprint(game, file) != Some(*was));
        let names: Vec<&str> = changed.map(|(file, _)| file.path.as_str()).collect();
        (!names.is_empty()).then(|| {
            Fault::new(format!(
                "the replay may go differently, as files have changed since it was recorded: {}",
                names.join(", ")
            ))
            .warning()
        })
    }
}

/// Line endings make no difference, since version control may change them.
fn file_fingerprint(game: &Game, file: &FileId) -> Option<u64> {
    let folders = &game.catalogue.assets.folders;
    let found = folders.find_beside(&FileId { root: file.root, path: String::new() }, &file.path).ok()?;
    Some(fingerprint(
        folders.files.read(&found, limits::FILE_BYTES).ok()?.iter().copied().filter(|&byte| byte != b'\r'),
    ))
}
