//! Holds one moving body back from solid ones.
//!
//! It takes the body's pieces, the motion it wants, and a way to list the obstacles in an area, each of which
//! goes straight through the step. The body is pushed out of what it starts in, carried by its floor, swept leg
//! by leg, and, if it is a walker, set down again. It never enters an obstacle, except one that closes on it
//! when there is no room: that one overlaps it, and the outcome has a [`Squeeze`].

mod planes;
mod push_out;
mod slide;
mod surroundings;
mod walker;

use std::ops::Range;

use smallvec::SmallVec;

use self::planes::Plane;
pub use self::push_out::CRUSHING_DEPTH;
pub use self::surroundings::{Gather, Obstacle, Surroundings};
pub use self::walker::{Slopes, is_notch};
use super::{Impact, SKIN};
use crate::math::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    Slide,
    Bounce,
    Stop,
    /// Against an obstacle it slides.
    Separate,
}

impl Response {
    /// What is left of `velocity` after meeting a still surface.
    pub fn apply(self, velocity: Vec2, normal: Vec2) -> Vec2 {
        let inwards = velocity.dot(normal);
        match self {
            // Already leaving: this is what makes a bounce reflect once at a seam.
            _ if inwards >= 0.0 => velocity,
            Self::Slide | Self::Separate => velocity - normal * inwards,
            Self::Bounce => velocity - normal * (2.0 * inwards),
            // Going along a slope is not running into it, whichever way it rounds.
            Self::Stop if inwards > -1e-12 * velocity.length() => velocity,
            Self::Stop => Vec2::ZERO,
        }
    }

    /// The same, for a surface that moves at `speed` along its normal.
    fn apply_relative(self, velocity: Vec2, normal: Vec2, speed: f64) -> Vec2 {
        if speed == 0.0 {
            return self.apply(velocity, normal);
        }
        self.apply(velocity - normal * speed, normal) + normal * speed
    }
}

/// What a body means to do in a step.
#[derive(Clone, Copy)]
pub struct Intent {
    pub motion: Vec2,
    /// In pixels a second, relative to any floor that carries it.
    pub velocity: Vec2,
    pub dt: f64,
    pub response: Response,
    pub was_crushed: bool,
    /// It is to fall through the one-way floor that it is on.
    pub is_dropping: bool,
}

/// Solids, by their numbers, that left a body no room.
#[derive(Clone, Default)]
pub struct Squeeze {
    /// They closed on it, and now overlap it.
    pub pushers: SmallVec<[u32; 4]>,
    /// The way that each of those pushed.
    pub ways: Vec<Vec2>,
    /// They stood in its way. With no pushers, it found other room, but would rather that they gave way.
    pub blockers: SmallVec<[u32; 4]>,
}

impl Squeeze {
    fn add_pusher(&mut self, solid: u32, toward: Vec2) {
        self.ways.push(toward);
        self.pushers.push(solid);
    }
}

/// The legs and impacts of many bodies, one after another.
pub struct Log<Detail> {
    /// Times from 0 to 1, each with how far the body had moved by then.
    pub paths: Vec<(f64, Vec2)>,
    /// With the solid's number.
    pub impacts: Vec<(u32, Detail, Impact)>,
}

impl<Detail> Default for Log<Detail> {
    fn default() -> Self {
        Self { paths: Vec::new(), impacts: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub offset: Vec2,
    pub velocity: Vec2,
    /// What its floor added to its motion.
    pub carried: Vec2,
    /// The solid that it started on.
    pub floor: Option<u32>,
    /// Whether there was no obstacle anywhere near.
    pub was_alone: bool,
    pub squeeze: Squeeze,
    /// These two index the [`Log`].
    pub path: Range<usize>,
    pub impacts: Range<usize>,
}

impl Outcome {
    /// Where a body that began at `start` ends. Rounding can leave a stopped body a hair short of a
    /// whole number, where flooring would draw it a pixel away, so near misses are snapped.
    pub fn end(&self, start: Vec2) -> Vec2 {
        let end = start + self.offset;
        let snap = |value: f64| {
            let near = crate::math::floor(value * 256.0 + 0.5) / 256.0;
            if (near - value).abs() < SKIN / 4.0 { near } else { value }
        };
        if self.impacts.is_empty() { end } else { vec2(snap(end.x), snap(end.y)) }
    }
}

/// A body partway through its step.
struct Sweep<'a, 'b, G: Gather> {
    around: &'a mut Surroundings<'b, G>,
    log: &'a mut Log<G::Detail>,
    intent: Intent,
    time: f64,
    /// For a whole step, at the rate that it now goes.
    motion: Vec2,
    /// What it is against. The first `lasting` are of obstacles that it is inside, and hold all through the step.
    planes: SmallVec<[Plane; 4]>,
    lasting: usize,
    /// The floor that a walker is on.
    footing: Option<Plane>,
    outcome: Outcome,
}

pub fn resolve<G: Gather>(around: &mut Surroundings<G>, intent: Intent, log: &mut Log<G::Detail>) -> Outcome {
    let first_leg = log.paths.len();
    let first_impact = log.impacts.len();
    let mut sweep = Sweep {
        around,
        log,
        intent,
        time: 0.0,
        motion: intent.motion,
        planes: SmallVec::new(),
        lasting: 0,
        footing: None,
        outcome: Outcome { velocity: intent.velocity, ..Outcome::default() },
    };
    sweep.around.look(Vec2::ZERO, intent.motion);
    if intent.is_dropping {
        sweep.drop_through();
    }
    let floor = sweep.push_out();
    sweep.log.paths.push((0.0, sweep.outcome.offset));
    let start = sweep.outcome.offset;

    let is_walking = floor.is_some_and(|floor| sweep.is_walker() && sweep.set_off_from(floor));
    sweep.outcome.floor = floor.map(|floor| floor.carrier);
    sweep.outcome.carried = floor.map_or(Vec2::ZERO, |floor| floor.carry);
    sweep.motion += sweep.outcome.carried;
    let is_finished = sweep.slide();
    // What it had no legs left for, or was passed over as a sliver of an overlap, may have come into it since.
    if (!is_finished || sweep.lasting > 0) && sweep.outcome.squeeze.pushers.is_empty() {
        sweep.time = 1.0;
        sweep.push_out();
    }
    if is_walking {
        sweep.stay_down(start);
    }

    let outcome = Outcome { was_alone: sweep.around.obstacles.is_empty(), ..sweep.outcome };
    log.paths.push((1.0, outcome.offset));
    Outcome { path: first_leg..log.paths.len(), impacts: first_impact..log.impacts.len(), ..outcome }
}
