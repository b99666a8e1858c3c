//! A run that can be wound back: a keyframe each second, and the steps between simulated again.

use std::rc::Rc;

use super::archive::Archive;
use super::history::History;
use super::{Playback, Recording, Soundtrack};
use crate::fault::Result;
use crate::script::{Game, Host, Output};
use crate::step::{self, Start};
use crate::world::{Event, World};

#[derive(Clone, Copy)]
pub struct Keeps {
    /// Without it there is no going back, and a failed step is left halfway.
    pub history: bool,
    pub sound: bool,
}

impl Keeps {
    pub const HISTORY: Self = Self { history: true, sound: false };
}

pub struct Timeline {
    pub host: Host,
    /// The start of the run, and its events from the first keyframe on.
    recording: Recording,
    /// The events before those.
    archive: Archive,
    /// Kept only if someone wants the run's sound.
    pub soundtrack: Option<Soundtrack>,
    /// The newest version of the game. The past is shown as it was, but played on with this.
    pub latest: Rc<Game>,
    /// Empty only if it keeps no history.
    history: History,
    /// Input is recorded for the steps before this one.
    end: u64,
    /// The steps before this one have been simulated, and nothing has changed their course since.
    known: u64,
    /// How many of this step's `Eval` events have already been run.
    evaluated: usize,
    /// How often the course of the run has been changed.
    revision: u64,
    is_mixed: bool,
    keeps_history: bool,
    /// Between keyframes from here on. More makes playing cheaper and going back dearer.
    pub keyframe_seconds: u64,
    is_left_halfway: bool,
}

impl Timeline {
    /// Whatever events `recording` has are played before any live ones.
    pub fn start(game: &Rc<Game>, recording: Recording, keeps: Keeps) -> Result<Self> {
        let host = step::start(game, &recording.start())?;
        let end = recording.length();
        let soundtrack = keeps.sound.then(Soundtrack::default);
        let latest = game.clone();
        let mut timeline = Self {
            host,
            recording,
            archive: Archive::default(),
            soundtrack,
            latest,
            history: History::default(),
            end,
            known: 0,
            evaluated: 0,
            revision: 0,
            is_mixed: false,
            keeps_history: keeps.history,
            keyframe_seconds: 1,
            is_left_halfway: false,
        };
        timeline.keep_frame();
        timeline.note_sounds(0, 0);
        Ok(timeline)
    }

    pub fn step(&self) -> u64 {
        self.host.world.step
    }

    /// The steps that can be gone to.
    pub fn reachable_steps(&self) -> std::ops::RangeInclusive<u64> {
        self.history.first_step().unwrap_or(self.step())..=self.end
    }

    /// Whether recorded input lies ahead.
    pub fn is_in_the_past(&self) -> bool {
        self.step() < self.end
    }

    /// Whether more than one version of the game has shaped the run, so that no replay can match it.
    pub fn is_mixed(&self) -> bool {
        self.is_mixed
    }

    pub fn beginning(&self) -> Start {
        self.recording.start()
    }

    /// Those within [`reachable_steps`](Self::reachable_steps).
    pub fn events(&self) -> impl Iterator<Item = (u64, &Event)> {
        self.recording.events()
    }

    /// The run's first `steps` steps, ready to be played or written.
    pub fn replay(&self, steps: u64) -> Recording {
        self.recording.preceded_by(self.archive.events()).sealed(steps, &self.latest)
    }

    pub fn input_bytes(&self) -> usize {
        self.recording.event_bytes() + self.archive.heap_bytes()
    }

    #[cfg(test)]
    pub fn history_bytes(&self) -> usize {
        self.history.heap_bytes()
    }

    /// Runs and draws a step, with the recorded input if there is any and else with `live`. A fault
    /// undoes the step, but keeps its input for the next try.
    pub fn advance(&mut self, live: &[Event]) -> Result<()> {
        self.record(live);
        self.history.forget_waypoints();
        self.simulate(true)
    }

    /// Settles the input of the coming step: it is `live`, unless some has been recorded.
    pub fn record(&mut self, live: &[Event]) {
        if !self.is_in_the_past() {
            for event in live {
                self.recording.push(self.end, event.clone());
            }
            self.end += 1;
        }
    }

    /// What the coming step has yet to be given.
    pub fn coming_events(&self) -> &[Event] {
        &self.recording.events_at(self.step())[self.evaluated..]
    }

    /// Brings a world from the past up to the newest version of the game.
    pub fn use_latest(&mut self) -> Result<()> {
        if Rc::ptr_eq(&self.host.game, &self.latest) { Ok(()) } else { self.reload(&self.latest.clone()) }
    }

    fn simulate(&mut self, draws: bool) -> Result<()> {
        self.use_latest()?;
        let step = self.step();
        let sent_before = self.host.outbox.len();
        let advance = if draws { step::advance_and_draw } else { step::advance };
        if let Err(fault) = advance(&mut self.host, &self.recording.events_at(step)[self.evaluated..]) {
            let earlier = std::mem::take(&mut self.host.outbox);
            let may_be_historys_fault = self.history.correct_guess(&self.host.world);
            if self.keeps_history {
                self.restore(step, self.evaluated);
            } else {
                self.host.world.step = step;
                self.is_left_halfway = true;
            }
            self.host.outbox = earlier;
            // The memory that history holds must not count against the game.
            return if may_be_historys_fault && self.step() == step {
                self.simulate(draws)
            } else {
                Err(fault)
            };
        }
        self.evaluated = 0;
        if step >= self.known {
            self.known = step + 1;
            self.note_sounds(step, sent_before);
            if self.known.is_multiple_of(self.keyframe_seconds * u64::from(self.latest.manifest.fps)) {
                self.keep_frame();
            }
        }
        Ok(())
    }

    pub fn is_left_halfway(&self) -> bool {
        self.is_left_halfway
    }

    /// Undoes a failed step with no history to go by.
    pub fn play_again_to_the_present(&mut self) {
        let step = self.step();
        let replay = self.replay(step);
        // The failed world goes first, since it may hold all the memory that is allowed.
        self.host = Host::new(self.latest.clone(), World::default());
        if let Ok(host) = replay.play(&self.latest) {
            self.host = host;
        }
        self.host.world.step = step;
        self.host.outbox.clear();
        self.is_left_halfway = false;
    }

    fn note_sounds(&mut self, step: u64, sent_before: usize) {
        if let Some(Soundtrack(commands)) = &mut self.soundtrack {
            let sounds = self.host.outbox[sent_before..]
                .iter()
                .filter_map(|output| if let Output::Sound(command) = output { Some(command) } else { None });
            commands.extend(sounds.map(|command| (step, command.clone())));
        }
    }

    /// Goes to a step within [`reachable_steps`](Self::reachable_steps), sending nothing out.
    pub fn seek(&mut self, step: u64) -> Result<()> {
        let step = step.clamp(*self.reachable_steps().start(), self.end);
        if self.keeps_history && (step <= self.known || self.step() != self.known) {
            self.restore(step.min(self.known), 0);
        }
        while self.step() < step {
            self.simulate(false)?;
            self.host.outbox.clear();
        }
        Ok(())
    }

    /// The step from which [`seek`](Self::seek) would have to play on, to reach `step`.
    pub fn starting_point(&self, step: u64) -> u64 {
        let present = Some(self.step()).filter(|&present| present <= step);
        let kept = self.keeps_history.then(|| self.history.nearest(step).world.step);
        present.max(kept).unwrap_or(self.step())
    }

    /// Does one step's work towards going back to `wanted`, and beyond. Returns false if there is none to do.
    pub fn prepare_to_go_back(&mut self, wanted: u64, stopwatch: &dyn Fn() -> f64) -> bool {
        self.keeps_history && self.history.scout(wanted, &self.recording, stopwatch)
    }

    /// The earliest step from `wanted` on that [`seek`](Self::seek) would now reach quickly.
    pub fn earliest_ready(&self, wanted: u64) -> u64 {
        if self.keeps_history { self.history.earliest_ready(wanted, self.step()) } else { self.step() }
    }

    /// `step` has been reached before, so simulating up to it cannot fail but by interruption.
    fn restore(&mut self, step: u64, evaluated: usize) {
        let keyframe = self.history.nearest(step);
        let host = &mut self.host;
        let start = |host: &mut Host| {
            host.world = keyframe.world.clone();
            host.game = keyframe.game.clone();
            host.debug_marks = keyframe.debug_marks.clone();
        };
        // A short way forward is played from where the world already is.
        let is_on_the_way = (keyframe.world.step + 1..step).contains(&host.world.step);
        let (first, first_evaluated) = match is_on_the_way {
            true => (host.world.step, self.evaluated),
            false => {
                start(host);
                (keyframe.world.step, keyframe.evaluated)
            }
        };
        let replayed = (first..step).try_for_each(|at| {
            step::advance(
                host,
                &self.recording.events_at(at)[if at == first { first_evaluated } else { 0 }..],
            )
        });
        self.evaluated = if step == first { first_evaluated } else { 0 };
        let mut edits = self.recording.events_at(step).iter().take(evaluated).skip(self.evaluated);
        let edited = replayed.and_then(|()| {
            edits.try_for_each(|event| {
                if let Event::Eval(this, code) = event {
                    step::evaluate(host, *this, code).map(drop)
                } else {
                    Ok(())
                }
            })
        });
        self.evaluated = self.evaluated.max(evaluated);
        if edited.is_err() {
            start(host);
            self.evaluated = keyframe.evaluated;
        }
        host.outbox.clear();
    }

    /// What lay ahead will now go differently.
    fn forget_the_future(&mut self) {
        let step = self.step();
        self.history.forget_after(step);
        if let Some(Soundtrack(commands)) = self.soundtrack.as_mut().filter(|_| step < self.known) {
            // What the start sent out is filed under step 0 too, and must stay.
            commands.retain(|&(at, _)| at < step.max(1));
        }
        self.known = step;
        self.revision += 1;
    }

    /// Drops the recorded input that lies ahead, so that live input counts from here.
    pub fn take_over(&mut self) {
        self.forget_the_future();
        self.recording.truncate(self.step(), self.evaluated);
        self.end = self.step();
    }

    /// Runs `change` between steps. A fault leaves all as it was.
    fn amend<T>(&mut self, change: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
        let before = (self.host.world.clone(), self.host.game.clone());
        let sent_before = self.host.outbox.len();
        let outcome = step::attempt(&mut self.host, change);
        if outcome.is_ok() {
            self.forget_the_future();
            self.note_sounds(self.step(), sent_before);
        } else {
            (self.host.world, self.host.game) = before;
        }
        outcome
    }

    pub fn reload(&mut self, game: &Rc<Game>) -> Result<()> {
        self.amend(|host| step::reload(host, game))?;
        self.latest = game.clone();
        self.is_mixed = true;
        self.keep_frame();
        Ok(())
    }

    /// Runs a line of Rhai now, and records it as an event of the coming step.
    pub fn evaluate(&mut self, this_serial: u64, code: &str) -> Result<String> {
        let result = self.amend(|host| step::evaluate(host, this_serial, code))?;
        self.recording.insert(self.step(), self.evaluated, Event::Eval(this_serial, code.into()));
        self.evaluated += 1;
        Ok(result)
    }

    fn keep_frame(&mut self) {
        if !self.keeps_history {
            // Packing moves all the input that lies ahead, which for a long input file would be slow.
            if !self.is_in_the_past() {
                self.pack_input_before(self.step());
            }
            return;
        }
        self.history.keep(&self.host, self.evaluated);
        self.pack_input_before(*self.reachable_steps().start());
    }

    fn pack_input_before(&mut self, first_kept: u64) {
        for (step, event) in self.recording.take_before(first_kept) {
            self.archive.push(step, event);
        }
    }

    /// A copy of the run from `from`, as it was, up to the present.
    pub fn past(&self, from: u64) -> Playback {
        Playback::through(self.history.keyframes_from(from), &self.recording, self.step())
    }

    /// A copy of the run as it was, from the last keyframe before `step` up to that step.
    pub fn stretch_before(&self, step: u64) -> Option<Playback> {
        let last =
            step.checked_sub(1).filter(|last| self.keeps_history && self.reachable_steps().contains(last))?;
        Some(Playback::through([self.history.keyframe_at(last).clone()].into(), &self.recording, step))
    }

    pub fn keyframe_worlds(&self) -> impl Iterator<Item = &World> {
        self.history.keyframe_worlds()
    }

    /// The last step that the run has reached since its course was changed, and how often that has happened.
    pub fn known_course(&self) -> (u64, u64) {
        (self.known, self.revision)
    }

    /// A copy of the run from the present, as the newest code and the recorded input will make it go.
    pub fn future(&self) -> Result<Playback> {
        let mut host = Host::new(self.host.game.clone(), self.host.world.clone());
        if !Rc::ptr_eq(&host.game, &self.latest) {
            step::reload(&mut host, &self.latest)?;
        }
        Ok(Playback::onward(host, self.evaluated, &self.recording, self.end))
    }
}
