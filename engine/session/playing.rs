//! Steps: when they run, what they send out, and what happens when one fails.

use super::{Effect, Session, Stale, State};
use crate::audio::MixerCommand;
use crate::fault::Fault;
use crate::script::Output;
use crate::world::{Event, put_save};

/// After this much work a frame is shown, however many steps are still owed.
const LONGEST_TICK: f64 = 0.030;

impl Session {
    pub(super) fn play_due_steps(&mut self) {
        let Some(dt) = self.game().map(|game| game.manifest.dt()) else { return };
        let started = (self.config.stopwatch)();
        while self.is_running()
            && (self.config.stopwatch)() - started < LONGEST_TICK
            && self.pacer.take_step(dt)
        {
            self.follow_with_sound();
            self.step_with_live_input();
        }
    }

    pub(super) fn step_with_live_input(&mut self) {
        self.catch_up_with_controls();
        let events = self.pacer.take_events();
        self.step_with(events);
    }

    /// The one place where a session steps, draws and sends out.
    pub(super) fn step_with(&mut self, events: Vec<Event>) {
        // What the start sent out has waited for the speaker, and may end the game.
        self.send_out();
        if self.has_ended() {
            return;
        }
        self.clear_fault();
        if self.stops_in_coming_step(&events) {
            return;
        }
        let Some(timeline) = &mut self.timeline else { return };
        if let Err(fault) = timeline.advance(&events) {
            self.display.invalidate(Stale::DrawList);
            return self.fail(fault);
        }
        self.display.note_drawn();
        if let Some(timings) = &mut self.inspector.timings {
            timings.count_step(&mut timeline.host);
        }
        self.finish_debugged_step();
        self.follow_with_plot();
        if self.config.records_pictures {
            let picture = (*self.picture()).clone();
            self.effects.push(Effect::Stepped(picture));
        }
        self.send_out();
        self.end_if_done();
    }

    pub(super) fn end_if_done(&mut self) {
        if let (Some(timeline), Some(last_step)) = (&self.timeline, self.config.last_step)
            && timeline.step() >= last_step
            && self.stop().is_none()
        {
            self.send_out();
            self.end();
        }
    }

    /// Meeting the same fault again by moving through time does not repeat its prints.
    pub(super) fn fail_in_seeking(&mut self, mut fault: Fault) {
        if self.last_failure.as_ref() == Some(&fault) {
            fault.printed.clear();
        }
        self.fail(fault);
    }

    fn fail(&mut self, mut fault: Fault) {
        let was_paused = self.is_halted();
        // A script that a save or the close button interrupted has done nothing wrong yet.
        if self.game().is_some_and(|game| game.settings.watchdog.is_interrupting()) {
            return self.set_state(if was_paused { State::Paused } else { State::Playing });
        }
        if !fault.printed.is_empty() {
            self.last_failure = Some(fault.clone());
        }
        self.drop_shown_prints(&mut fault);
        self.effects.extend(fault.printed.drain(..).map(Effect::Print));
        self.set_state(State::Failed { fault: fault.clone(), was_paused });
        self.effects.push(Effect::Failed);
        self.stop_on_error(&fault);
    }

    /// Goes back to how it stood before a step failed.
    pub(super) fn clear_fault(&mut self) {
        if let State::Failed { was_paused, .. } = self.state {
            self.set_state(if was_paused { State::Paused } else { State::Playing });
        }
    }

    pub(super) fn note_fault(&mut self, note: String) {
        if let State::Failed { fault, .. } | State::Ended(Some(fault)) = &mut self.state {
            fault.note = Some(note);
            self.display.invalidate(Stale::Overlay);
        }
    }

    pub(super) fn undo_failed_step(&mut self) {
        if let Some(timeline) = &mut self.timeline
            && timeline.is_left_halfway()
        {
            timeline.play_again_to_the_present();
            self.display.invalidate(Stale::DrawList);
        }
    }

    pub(super) fn send_out(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        let mut saved = Vec::new();
        let mut has_quit = false;
        let mut notices = Vec::new();
        for output in timeline.host.outbox.drain(..) {
            match output {
                Output::Print(line) => self.effects.push(Effect::Print(line)),
                Output::Sound(command) if self.is_audible => self.effects.push(Effect::Sound(command)),
                Output::Sound(_) | Output::Played(_) => {}
                Output::Save(name, value) => {
                    if put_save(&mut self.saves, &name, &value) {
                        saved.push((name, value));
                    }
                }
                Output::Fullscreen(is_on) => self.effects.push(Effect::Fullscreen(is_on)),
                Output::Notice(notice) => notices.push(notice),
                Output::Quit => has_quit = true,
            }
        }
        self.announce_warnings(notices);
        // All that one step has saved lands together.
        if !saved.is_empty() {
            self.effects.push(Effect::Store(saved));
        }
        if has_quit {
            self.end();
        }
    }

    /// Silence while the game stands still, and music and effects from where the world is when it goes on.
    pub(super) fn follow_with_sound(&mut self) {
        let is_running = self.is_running();
        let Some(timeline) = self.timeline.as_ref().filter(|_| is_running != self.is_audible) else { return };
        self.is_audible = is_running;
        self.effects.push(Effect::Sound(MixerCommand::Hush));
        if is_running {
            self.effects.extend([timeline.host.volumes(), timeline.host.music_now()].map(Effect::Sound));
            self.effects.extend(timeline.host.world.sounds.resumed().map(Effect::Sound));
        }
    }
}
