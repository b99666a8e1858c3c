//! Starting a game, and taking up its files whenever they are saved.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Effect, Session, SessionKind, Stale, State};
use crate::debug::Reruns;
use crate::fault::{Fault, Result};
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::Game;

/// What is wrong with the files as they now stand.
#[derive(Default)]
pub struct Problems {
    /// Why they are not what is running.
    pub load_fault: Option<Fault>,
    pub findings: Vec<Fault>,
    pub check: Check,
}

/// Checking loads every asset that a script names, so a frame goes ahead of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Check {
    #[default]
    Done,
    AfterNextFrame,
    Due,
}

/// The names of the files that `new` has read and that differ from what `old` read.
fn changed_files(old: &Game, new: &Game) -> Vec<String> {
    let [old, new] = [old, new].map(|game| BTreeMap::from_iter(game.catalogue.assets.folders.reads(0)));
    new.iter()
        .filter(|&(file, digest)| old.get(file) != Some(digest))
        .map(|(file, _)| file.name().into())
        .collect()
}

impl Session {
    /// Begins a run, which plays the events of `recording` before any live ones. A fault changes nothing.
    pub fn start(&mut self, game: &Rc<Game>, recording: Recording) -> Result<()> {
        let start = recording.start();
        if let Err(mut fault) = self.begin_run(game, recording) {
            self.debug_start(game, start, Some(&fault));
            self.drop_shown_prints(&mut fault);
            return Err(fault);
        }
        self.problems = Problems { check: Check::AfterNextFrame, ..Problems::default() };
        Ok(())
    }

    fn begin_run(&mut self, game: &Rc<Game>, recording: Recording) -> Result<()> {
        let keeps =
            Keeps { history: self.config.kind != SessionKind::Minimal, sound: self.config.records_sound };
        let mut timeline = Timeline::start(game, recording, keeps)?;
        timeline.host.profile = self.timeline.take().and_then(|old| old.host.profile);
        let start = timeline.beginning();
        self.saves = start.saves.clone();
        self.timeline = Some(timeline);
        self.state = State::Playing;
        self.is_audible = false;
        self.controls.is_game_up_to_date = false;
        self.inspector.begin_run();
        self.drop_inspector_search();
        self.inspecting.reruns = Reruns::new(game, start.clone());
        self.display.invalidate(Stale::DrawList);
        self.debug_start(game, start, None);
        self.end_if_done();
        Ok(())
    }

    pub(super) fn restart(&mut self) {
        let Some(timeline) = &self.timeline else { return self.effects.push(Effect::LoadAgain) };
        let game = timeline.latest.clone();
        let mut start = timeline.beginning();
        start.saves = self.saves.clone();
        start.seed = self.config.fixed_seed.unwrap_or(start.seed.wrapping_add(1));
        let outcome = self.begin_run(&game, Recording::new(&start));
        self.announce(outcome.map(|()| "restarted".into()));
    }

    pub(super) fn reload(&mut self, game: &Rc<Game>) {
        let outcome = self.merge(game);
        let stale_asset = self.game().and_then(|game| game.stale_assets.first().cloned());
        self.set_load_fault(outcome.err().or(stale_asset));
    }

    fn merge(&mut self, game: &Rc<Game>) -> Result<()> {
        let has_fault = self.fault().is_some();
        let is_stopped_in_start = self.stop().is_some_and(|stop| stop.place.step.is_none());
        let Some(timeline) = &mut self.timeline else { return Ok(()) };
        let changed = changed_files(&timeline.latest, game);
        // A file that appeared may be the one that a fault was about.
        let had_trouble =
            has_fault || !self.problems.findings.is_empty() || !timeline.latest.stale_assets.is_empty();
        if changed.is_empty() && !had_trouble {
            return Ok(());
        }
        if is_stopped_in_start {
            // A reload runs no `init`, so the only way to try the start again is to begin again.
            let recording = timeline.replay(*timeline.reachable_steps().end());
            self.begin_run(game, recording)?;
        } else {
            timeline.reload(game)?;
            self.clear_fault();
        }
        self.problems.check = Check::AfterNextFrame;
        self.show_change();
        if !changed.is_empty() && game.stale_assets.is_empty() {
            self.announce(Ok(format!("reloaded {}", changed.join(", "))));
        }
        if !is_stopped_in_start {
            self.send_out();
            self.try_step_again();
        }
        Ok(())
    }

    /// A fault is reported once, however often the files are saved with it.
    pub(super) fn set_load_fault(&mut self, fault: Option<Fault>) {
        if let Some(fault) = &fault {
            self.inspector.notice = None;
            if self.problems.load_fault.as_ref() != Some(fault) {
                self.effects.push(Effect::Report(fault.clone()));
            }
        }
        self.problems.load_fault = fault;
        self.display.invalidate(Stale::Overlay);
    }

    /// Whether the next [`tick`](Self::tick) checks the game, which may load many assets.
    pub fn is_check_due(&self) -> bool {
        self.problems.check == Check::Due && self.config.kind == SessionKind::Development
    }

    pub(super) fn check_if_due(&mut self) {
        if !self.is_check_due() {
            return;
        }
        self.problems.check = Check::Done;
        let Some(game) = self.game() else { return };
        let findings = crate::check::warnings(game);
        if findings != self.problems.findings {
            let new = findings.iter().filter(|finding| !self.problems.findings.contains(finding));
            self.effects.extend(new.cloned().map(Effect::Report));
            self.problems.findings = findings;
            self.display.invalidate(Stale::Overlay);
        }
    }
}
