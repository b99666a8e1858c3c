//! The copies of the world that a run can go back to, and the memory that they hold.
//!
//! A *keyframe* is kept each second, and every other one is later let go. Where steps are slow, going back a step at a
//! time would play most of a second again for each. So *waypoints* are then made between the keyframes, a little at a
//! time and ahead of need.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Playback, Recording};
use crate::limits;
use crate::script::{DebugMarks, Game, Host};
use crate::world::World;

/// Most rewinding stays within this, and so has every keyframe.
const RECENT_SECONDS: u64 = 10;
/// The work of playing from one waypoint to the next.
const WAYPOINT_SECONDS: f64 = 0.004;
/// For the waypoints after one keyframe.
const WAYPOINT_BYTES: usize = 64 << 20;
/// A smaller mistake in what the newest keyframe holds cannot be what made a step fail.
const TELLING_BYTES: usize = 16 << 20;

/// The world before a step, and the version of the game that was running then.
#[derive(Clone)]
pub struct Keyframe {
    pub world: World,
    pub game: Rc<Game>,
    pub debug_marks: DebugMarks,
    /// How many of the step's `Eval` events it has already had.
    pub evaluated: usize,
    /// What it holds that the next does not share. For the newest that is a guess: the same as the one before.
    heap_bytes: usize,
}

impl Keyframe {
    fn of(host: &Host, evaluated: usize, heap_bytes: usize) -> Self {
        Self {
            world: host.world.clone(),
            game: host.game.clone(),
            debug_marks: host.debug_marks.clone(),
            evaluated,
            heap_bytes,
        }
    }

    fn weigh(&mut self, world_bytes: usize, next_game: &Game) {
        self.heap_bytes = world_bytes + self.game.heap_bytes(next_game) + self.debug_marks.heap_bytes();
    }
}

/// The steps after one keyframe, as far as they have been played again.
struct Stretch {
    first: u64,
    scout: Playback,
    waypoints: Vec<Keyframe>,
    seconds_since_waypoint: f64,
    heap_bytes_each: usize,
    /// It was interrupted, or ran out of memory, and its world is left halfway.
    has_failed: bool,
}

#[derive(Default)]
pub struct History {
    keyframes: VecDeque<Keyframe>,
    stretches: Vec<Stretch>,
}

impl History {
    pub fn first_step(&self) -> Option<u64> {
        self.keyframes.front().map(|first| first.world.step)
    }

    pub fn heap_bytes(&self) -> usize {
        let waypoints =
            self.stretches.iter().map(|stretch| (stretch.waypoints.len() + 1) * stretch.heap_bytes_each);
        self.keyframes.iter().map(|keyframe| keyframe.heap_bytes).chain(waypoints).sum()
    }

    fn tell_watchdog(&self) {
        if let Some(newest) = self.keyframes.back() {
            newest.game.settings.watchdog.allow_for_history(self.heap_bytes());
        }
    }

    /// Adds a keyframe, and drops the oldest for as long as any limit is passed.
    pub fn keep(&mut self, host: &Host, evaluated: usize) {
        self.stretches.clear();
        self.keyframes.pop_back_if(|last| last.world.step == host.world.step);
        let mut changed_bytes = 0;
        if let Some(last) = self.keyframes.back_mut() {
            changed_bytes = last.world.heap_bytes(Some(&host.world));
            last.weigh(changed_bytes, &host.game);
        }
        self.keyframes.push_back(Keyframe::of(host, evaluated, changed_bytes));
        self.thin(host.world.step, host.game.manifest.fps.into());

        let oldest_wanted =
            host.world.step.saturating_sub(limits::REWIND_SECONDS * u64::from(host.game.manifest.fps));
        while self.keyframes.get(1).is_some_and(|second| {
            second.world.step <= oldest_wanted
                || self.heap_bytes() > limits::REWIND_BYTES
                || self.reloads() >= limits::REWIND_RELOADS
        }) {
            self.keyframes.pop_front();
        }
        self.tell_watchdog();
    }

    /// Lets go of the keyframe that has just ceased to be recent, if it is of an odd second and can be played up to.
    fn thin(&mut self, present: u64, fps: u64) {
        let step = present.saturating_sub(RECENT_SECONDS * fps);
        let Some(earlier) = self.index_at(step).checked_sub(1).filter(|_| step % (2 * fps) == fps) else {
            return;
        };
        if let [before, old, after, ..] = &mut self.keyframes.make_contiguous()[earlier..]
            && old.world.step == step
            && Rc::ptr_eq(&before.game, &old.game)
        {
            before.weigh(before.world.heap_bytes(Some(&after.world)), &after.game);
            self.keyframes.remove(earlier + 1);
        }
    }

    fn reloads(&self) -> usize {
        let pairs = self.keyframes.iter().zip(self.keyframes.iter().skip(1));
        pairs.filter(|(a, b)| !Rc::ptr_eq(&a.game, &b.game)).count()
    }

    /// Measures what the newest keyframe holds beyond `world`. Returns whether the guess was much too low.
    pub fn correct_guess(&mut self, world: &World) -> bool {
        let Some(newest) = self.keyframes.back_mut() else { return false };
        let held = newest.world.heap_bytes(Some(world));
        let was_too_low = held > newest.heap_bytes + TELLING_BYTES;
        newest.heap_bytes = newest.heap_bytes.max(held);
        self.tell_watchdog();
        was_too_low
    }

    pub fn forget_after(&mut self, step: u64) {
        self.keyframes.retain(|keyframe| keyframe.world.step <= step);
        self.stretches.clear();
        self.tell_watchdog();
    }

    pub fn forget_waypoints(&mut self) {
        // It is called for every step, and counting the history costs as much as a light step does.
        if !std::mem::take(&mut self.stretches).is_empty() {
            self.tell_watchdog();
        }
    }

    /// Of the last keyframe that is not after `step`, or else of the first.
    fn index_at(&self, step: u64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.world.step <= step).max(1) - 1
    }

    /// The last that is not after `step`, or else the first.
    pub fn keyframe_at(&self, step: u64) -> &Keyframe {
        &self.keyframes[self.index_at(step)]
    }

    pub fn keyframe_worlds(&self) -> impl Iterator<Item = &World> {
        self.keyframes.iter().map(|keyframe| &keyframe.world)
    }

    pub fn keyframes_from(&self, step: u64) -> VecDeque<Keyframe> {
        self.keyframes.range(self.index_at(step)..).cloned().collect()
    }

    /// The keyframe or waypoint from which `step` is soonest reached.
    pub fn nearest(&self, step: u64) -> &Keyframe {
        let keyframe = self.keyframe_at(step);
        let stretch = self.stretches.iter().filter(|stretch| stretch.first == keyframe.world.step);
        stretch
            .flat_map(|stretch| &stretch.waypoints)
            .rfind(|waypoint| waypoint.world.step <= step)
            .unwrap_or(keyframe)
    }

    /// The earliest step from `wanted` up to `present` that takes little work to reach.
    pub fn earliest_ready(&self, wanted: u64, present: u64) -> u64 {
        let index = self.index_at(wanted);
        let first = self.keyframes[index].world.step;
        let is_scouted = |stretch: &Stretch| {
            stretch.first == first && (stretch.has_failed || stretch.scout.host.world.step >= wanted)
        };
        if wanted == first || self.stretches.iter().any(is_scouted) {
            return wanted;
        }
        self.keyframes.get(index + 1).map_or(present, |next| next.world.step.min(present))
    }

    /// Plays one step towards making `wanted` ready, or else the second before it. Returns false if both are.
    pub fn scout(&mut self, wanted: u64, recording: &Recording, stopwatch: &dyn Fn() -> f64) -> bool {
        let index = self.index_at(wanted);
        let first = self.keyframes[index].world.step;
        let goals = [Some((index, wanted)), index.checked_sub(1).map(|earlier| (earlier, first - 1))];
        let goals = goals.map(|goal| goal.map(|(index, last)| (&self.keyframes[index], last)));
        self.stretches
            .retain(|stretch| goals.iter().flatten().any(|(start, _)| start.world.step == stretch.first));
        let has_stepped = goals.into_iter().flatten().any(|(start, last)| {
            let known = self.stretches.iter().position(|stretch| stretch.first == start.world.step);
            let stretch = match known {
                Some(known) => &mut self.stretches[known],
                None => self.stretches.push_mut(Stretch::new(start, recording)),
            };
            !stretch.has_failed && stretch.scout.host.world.step < last && stretch.advance(stopwatch)
        });
        self.tell_watchdog();
        has_stepped
    }
}

impl Stretch {
    fn new(start: &Keyframe, recording: &Recording) -> Self {
        Self {
            first: start.world.step,
            scout: Playback::through([start.clone()].into(), recording, u64::MAX),
            waypoints: Vec::new(),
            seconds_since_waypoint: 0.0,
            heap_bytes_each: start.heap_bytes,
            has_failed: false,
        }
    }

    fn advance(&mut self, stopwatch: &dyn Fn() -> f64) -> bool {
        let started = stopwatch();
        let has_stepped = self.scout.advance();
        self.has_failed = !has_stepped;
        self.seconds_since_waypoint += stopwatch() - started;
        let host = &self.scout.host;
        let share_played = (host.world.step - self.first) as f64 / f64::from(host.game.manifest.fps);
        let has_room = ((self.waypoints.len() + 1) * self.heap_bytes_each) as f64
            <= share_played * WAYPOINT_BYTES as f64;
        if has_stepped && has_room && self.seconds_since_waypoint >= WAYPOINT_SECONDS {
            self.seconds_since_waypoint = 0.0;
            self.waypoints.push(Keyframe::of(host, 0, 0));
        }
        has_stepped
    }
}
