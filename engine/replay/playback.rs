//! A stretch of a run, played through without touching the run itself.

use std::collections::VecDeque;

use super::Recording;
use super::history::Keyframe;
use crate::script::Host;
use crate::step;
use crate::world::Event;

pub struct Playback {
    pub host: Host,
    keyframes: VecDeque<Keyframe>,
    recording: Recording,
    evaluated: usize,
    end: u64,
}

impl Playback {
    /// From the first of the keyframes, of which there is at least one, up to the step `end`.
    pub(super) fn through(keyframes: VecDeque<Keyframe>, recording: &Recording, end: u64) -> Self {
        let host = Host::new(keyframes[0].game.clone(), keyframes[0].world.clone());
        Self { host, keyframes, recording: recording.clone(), evaluated: 0, end }
    }

    /// `evaluated` is how many of its step's `Eval` events the host has had.
    pub(super) fn onward(host: Host, evaluated: usize, recording: &Recording, end: u64) -> Self {
        Self { host, keyframes: VecDeque::new(), recording: recording.clone(), evaluated, end }
    }

    /// Returns false at the end, or at a fault.
    pub fn advance(&mut self) -> bool {
        self.next_step().is_some_and(|(host, events)| step::advance(host, events).is_ok())
    }

    /// The world before the next step and that step's events, for the caller to run. There are none at the end.
    pub fn next_step(&mut self) -> Option<(&mut Host, &[Event])> {
        let step = self.host.world.step;
        if let Some(keyframe) = self.keyframes.pop_front_if(|keyframe| keyframe.world.step == step) {
            self.host.world = keyframe.world;
            self.host.game = keyframe.game;
            self.evaluated = keyframe.evaluated;
        }
        self.host.outbox.clear();
        (step < self.end)
            .then(|| (&mut self.host, &self.recording.events_at(step)[std::mem::take(&mut self.evaluated)..]))
    }
}
