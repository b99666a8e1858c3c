//! The inspector's slow work: plotting a number over history, and finding what last changed it.

use super::debugging::looking_back;
use super::rewinding::WORK_A_TICK;
use super::{Session, Stale, State};
use crate::debug::{Found, Place, Reruns, Search, Traps, Watch};

/// In place of [`WORK_A_TICK`], so that the game keeps its pace.
const WORK_WHILE_PLAYING: f64 = 0.003;

#[derive(Default)]
pub struct Inspecting {
    pub reruns: Reruns,
    search: Option<Search>,
}

impl Session {
    pub(super) fn is_inspector_searching(&self) -> bool {
        self.inspecting.search.is_some()
    }

    pub(super) fn has_inspector_work(&self) -> bool {
        let plot = self.inspector.plot().zip(self.timeline.as_ref());
        self.is_inspector_searching() || plot.is_some_and(|(plot, timeline)| !plot.is_whole(timeline))
    }

    /// For anything that moves or changes the run.
    pub(super) fn drop_inspector_search(&mut self) {
        if self.inspecting.search.take().is_some() {
            self.end_looking_back();
        }
    }

    pub(super) fn find_last_change(&mut self) {
        let (Some(timeline), Some(target)) = (&self.timeline, self.inspector.picked()) else { return };
        let traps = Traps { watches: vec![Watch::new(0, target.clone(), None)], ..Traps::default() };
        // What the start has done is found from step 0 too.
        let from = Place { step: Some(timeline.step()), count: 0 };
        self.set_state(State::Paused);
        self.inspecting.search = Some(Search::for_traps(traps, from));
        self.continue_inspecting();
    }

    pub(super) fn follow_with_plot(&mut self) {
        if let (Some(plot), Some(timeline)) = (self.inspector.plot_mut(), &self.timeline) {
            plot.follow(timeline);
        }
    }

    pub(super) fn continue_inspecting(&mut self) {
        self.follow_with_plot();
        let deadline =
            (self.config.stopwatch)() + if self.is_running() { WORK_WHILE_PLAYING } else { WORK_A_TICK };
        while self.has_inspector_work() {
            let Some(timeline) = &self.timeline else { return };
            self.display.invalidate(Stale::Overlay);
            match (&mut self.inspecting.search, self.inspector.plot_mut()) {
                (Some(search), _) => {
                    if let Some(found) = search.advance(&mut self.inspecting.reruns, Some(timeline)) {
                        self.drop_inspector_search();
                        self.show_last_change(found);
                    }
                }
                (None, Some(plot)) => plot.fill(timeline),
                (None, None) => {}
            }
            if (self.config.stopwatch)() >= deadline {
                break;
            }
        }
        if let Some(line) = self.inspecting.search.as_ref().map(looking_back) {
            self.show_progress(line);
        }
    }

    fn show_last_change(&mut self, found: Found) {
        let stop = match found {
            Found::At(place, reason) => {
                self.move_to(place.step.unwrap_or(0));
                self.inspecting.reruns.stop_at(self.timeline.as_ref(), place, reason)
            }
            Found::Nothing => None,
        };
        self.inspecting.reruns.free_caches();
        self.inspector.show_last_change(stop.as_ref());
        self.trace_trail();
    }
}
