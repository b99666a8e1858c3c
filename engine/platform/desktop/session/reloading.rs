//! Starting the game, and taking up its files whenever they are saved.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Look, Order, Session};
use crate::fault::{Result, printable};
use crate::platform::report_to_stderr;
use crate::replay::{Recording, Timeline};
use crate::script::Game;

/// The names of the files that `new` has read and that differ from what `old` read.
fn changed_files(old: &Game, new: &Game) -> Vec<String> {
    let [old, new] = [old, new].map(|game| BTreeMap::from_iter(game.catalogue.assets.folders.reads(0)));
    new.iter()
        .filter(|&(file, digest)| old.get(file) != Some(digest))
        .map(|(file, _)| file.path.rsplit('/').next().unwrap_or("").into())
        .collect()
}

impl Session<'_> {
    /// Loads the files as they now stand. On a fault, whatever was running runs on.
    pub(super) fn load(&mut self) {
        self.guard.signals.files_changed.store(false, Relaxed);
        let previous = self.timeline.as_ref().map(|timeline| timeline.latest.clone());
        let outcome = Game::load(&self.project, &self.settings, previous.as_deref()).and_then(|game| {
            self.set_look(Some(&game));
            match &previous {
                Some(previous) => self.reload(previous, &game),
                None => self.start(&game),
            }
        });
        let fault = outcome.err().or_else(|| self.timeline.as_ref()?.latest.stale_assets.first().cloned());
        fault.iter().filter(|&fault| self.load_fault.as_ref() != Some(fault)).for_each(report_to_stderr);
        self.inspector.notice.take_if(|_| fault.is_some());
        self.load_fault = fault;
        self.needs_showing = true;
        if self.look.is_none() {
            self.set_look(None);
        }
    }

    fn set_look(&mut self, game: Option<&Game>) {
        let title = printable(game.map_or(&self.project.name, Game::title)).chars().take(100).collect();
        let has_pointer =
            game.is_none_or(|game| game.manifest.pointer) || self.inspector.is_open || self.is_paused;
        let look = Look {
            title,
            size: game.map_or([self.picture.width, self.picture.height], |game| game.manifest.size),
            has_pointer,
        };
        if self.look.replace(look.clone()).as_ref() != Some(&look) {
            let _ = self.orders.send(Order::Look(look));
        }
    }

    pub(super) fn refresh_look(&mut self) {
        self.timeline
            .as_ref()
            .map(|timeline| timeline.latest.clone())
            .into_iter()
            .for_each(|game| self.set_look(Some(&game)));
    }

    fn start(&mut self, game: &Rc<Game>) -> Result<()> {
        let (recording, save_file) = self.options.prepare(game, false)?;
        let gif = self.options.outputs.start_gif(game)?;
        self.begin_run(game, recording)?;
        self.save_file = save_file;
        self.gif = gif;
        self.needs_check = true;
        self.is_over = self.options.steps == Some(0);
        Ok(())
    }

    /// What the start sends out waits in the outbox for the first step.
    fn begin_run(&mut self, game: &Rc<Game>, recording: Recording) -> Result<()> {
        let mut timeline = Timeline::start(game, recording, self.options.outputs.audio.is_some())?;
        timeline.host.profile = self.timeline.take().and_then(|old| old.host.profile);
        self.controls.forget_told();
        self.timeline = Some(timeline);
        self.run_fault = None;
        self.is_sounding = false;
        self.inspector.selected = None;
        self.needs_drawing = true;
        self.needs_painting = true;
        Ok(())
    }

    /// From the beginning, with the saves as they now are.
    pub(super) fn restart(&mut self) {
        let Some(timeline) = &self.timeline else { return self.load() };
        let game = timeline.latest.clone();
        let mut start = timeline.beginning();
        start.saves = self.save_file.as_ref().map_or(&timeline.host.world.saves, |file| &file.saves).clone();
        start.seed = self.options.seed.unwrap_or(start.seed.wrapping_add(1));
        self.is_paused = false;
        let outcome = self.begin_run(&game, Recording::new(&start));
        self.announce(outcome.map(|()| "restarted".into()));
    }

    fn reload(&mut self, previous: &Game, game: &Rc<Game>) -> Result<()> {
        let changed = changed_files(previous, game);
        // A file that appeared may be the one that a fault was about.
        if changed.is_empty()
            && self.run_fault.is_none()
            && self.findings.is_empty()
            && previous.stale_assets.is_empty()
        {
            return Ok(());
        }
        self.timeline.as_mut().map_or(Ok(()), |timeline| timeline.reload(game))?;
        self.send_out();
        self.run_fault = None;
        self.needs_check = true;
        self.needs_drawing = true;
        self.needs_painting = true;
        self.trace_trail(true);
        if !changed.is_empty() && game.stale_assets.is_empty() {
            self.announce(Ok(format!("reloaded {}", changed.join(", "))));
        }
        Ok(())
    }

    pub(super) fn check(&mut self) {
        self.needs_check = false;
        let Some(timeline) = self.timeline.as_ref().filter(|_| self.has_tools()) else { return };
        let findings: Vec<_> =
            crate::check::check(&timeline.latest).into_iter().map(|finding| finding.warning()).collect();
        findings.iter().filter(|finding| !self.findings.contains(finding)).for_each(report_to_stderr);
        self.needs_showing |= findings != self.findings;
        self.findings = findings;
    }
}
