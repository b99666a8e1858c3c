//! A number's value at each step of history.

use std::collections::BTreeMap;

use super::Target;
use crate::replay::{Playback, Timeline};
use crate::script::Host;

pub struct Plot {
    pub target: Target,
    /// By the steps done. There is no value while it does not exist, or is not a number.
    pub samples: BTreeMap<u64, Option<f64>>,
    /// The steps before this one have yet to be played again.
    filled_from: u64,
    stretch: Option<Playback>,
    revision: u64,
}

impl Plot {
    /// It starts with a sample for each keyframe.
    pub fn new(target: Target, timeline: &Timeline) -> Self {
        let (known, revision) = timeline.known_course();
        let mut plot = Self { target, samples: BTreeMap::new(), filled_from: known, stretch: None, revision };
        for world in timeline.keyframe_worlds() {
            plot.sample(&Host::new(timeline.latest.clone(), world.clone()));
        }
        plot.follow(timeline);
        plot
    }

    fn sample(&mut self, host: &Host) {
        let number = self.target.read(host).and_then(|value| value.as_float());
        self.samples.insert(host.world.step, number.filter(|number| number.is_finite()));
    }

    /// Call it after each step, and whenever the run has been moved or changed.
    pub fn follow(&mut self, timeline: &Timeline) {
        let (known, revision) = timeline.known_course();
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.samples.split_off(&timeline.step());
            self.stretch = None;
            self.filled_from = known;
        }
        while self
            .samples
            .first_key_value()
            .is_some_and(|(step, _)| step < timeline.reachable_steps().start())
        {
            self.samples.pop_first();
        }
        let step = timeline.step();
        // A leap forward has passed over steps that nothing has sampled.
        if step > self.filled_from && !self.samples.contains_key(&(step - 1)) {
            self.stretch = None;
            self.filled_from = step;
        }
        self.sample(&timeline.host);
    }

    pub fn is_whole(&self, timeline: &Timeline) -> bool {
        self.filled_from <= *timeline.reachable_steps().start()
    }

    /// Does a step's work towards having every sample, the newest first.
    pub fn fill(&mut self, timeline: &Timeline) {
        let Some(mut stretch) = self.stretch.take() else {
            while self.filled_from > 0
                && self.samples.contains_key(&self.filled_from)
                && self.samples.contains_key(&(self.filled_from - 1))
            {
                self.filled_from -= 1;
            }
            self.stretch = timeline.stretch_before(self.filled_from);
            if self.stretch.is_none() {
                self.filled_from = 0;
            }
            return;
        };
        let step = stretch.host.world.step;
        if !self.samples.contains_key(&step) {
            self.sample(&stretch.host);
        }
        if stretch.advance() {
            self.stretch = Some(stretch);
        } else if step < self.filled_from {
            // It was interrupted, and the gap is left.
            self.filled_from = step.saturating_sub(1);
        }
    }
}
