//! Runs any step of a run's history again, on a copy, for an observer.

use std::rc::{Rc, Weak};

use crate::replay::Timeline;
use crate::script::{Game, Host, Observer, Traced};
use crate::step::{self, Start};
use crate::world::World;

#[derive(Default)]
pub struct Reruns {
    /// The version that the run began with. It goes when history no longer reaches the start.
    first_game: Weak<Game>,
    start: Start,
    /// Kept between steps for its caches.
    scratch: Option<Host>,
}

impl Reruns {
    pub fn new(game: &Rc<Game>, start: Start) -> Self {
        Self { first_game: Rc::downgrade(game), start, scratch: None }
    }

    /// For when the next may be long in coming.
    pub fn free_caches(&mut self) {
        self.scratch = None;
    }

    /// The earliest step that can be run again. With no timeline, the start has failed.
    pub(super) fn first_step(&self, timeline: Option<&Timeline>) -> Option<u64> {
        let first = *timeline?.reachable_steps().start();
        Some(first).filter(|&first| first > 0 || self.first_game.strong_count() == 0)
    }

    /// `step` is the timeline's coming one, or earlier. There is no result if history does not reach it.
    pub(super) fn trace<O: Observer>(
        &mut self,
        timeline: Option<&Timeline>,
        step: Option<u64>,
        observer: O,
    ) -> Option<Traced<O>> {
        if step < self.first_step(timeline) {
            return None;
        }
        let Some((timeline, step)) = timeline.zip(step) else {
            let mut host = Host::new(self.first_game.upgrade()?, World::default());
            return Some(host.trace(observer, |host| step::begin(host, &self.start)));
        };
        if step < timeline.step() {
            let mut past = timeline.stretch_before(step + 1)?;
            while past.host.world.step < step {
                past.advance().then_some(())?;
            }
            let (host, events) = past.next_step()?;
            return Some(host.trace(observer, |host| step::advance_and_draw(host, events)));
        }
        let present = &timeline.host;
        let host = self.scratch.get_or_insert_with(|| Host::new(present.game.clone(), World::default()));
        host.game = present.game.clone();
        host.world = present.world.clone();
        let traced = host.trace(observer, |host| step::advance_and_draw(host, timeline.coming_events()));
        // While it shares the run's values, each change to one would copy it.
        host.world = World::default();
        host.outbox.clear();
        Some(traced)
    }
}
