//! The obstacles near a body: which it touches, and which it would meet first.

use smallvec::SmallVec;

use super::planes::Plane;
use super::walker::Slopes;
use crate::collision::{Hit, Impact, Piece, SKIN};
use crate::math::{Rect, Vec2, vec2};

/// For a motion up to this long, all that is in reach is listed at once. A longer one lists its own path alone.
const SHORT_MOTION: f64 = 32.0;

pub struct Obstacle<Detail> {
    /// The number of the solid that it is a piece of.
    pub solid: u32,
    pub detail: Detail,
    /// Where it stands at the start of the step.
    pub piece: Piece,
    pub bounds: Rect,
    pub motion: Vec2,
    /// What it adds to the motion of a body that stands on it.
    pub carry: Vec2,
    /// In pixels a second, as a response sees it.
    pub velocity: Vec2,
    /// It holds up only what comes from above.
    pub one_way: bool,
    /// It may be pushed aside, if the body has no other room.
    pub gives_way: bool,
}

impl<Detail> Obstacle<Detail> {
    /// One that nothing can stop, and that takes a step of `dt` seconds over its motion.
    #[inline]
    pub fn new(solid: u32, detail: Detail, piece: Piece, motion: Vec2, dt: f64) -> Self {
        let bounds = piece.bounds();
        let velocity = if motion == Vec2::ZERO { motion } else { motion / dt };
        Self {
            solid,
            detail,
            piece,
            bounds,
            motion,
            carry: motion,
            velocity,
            one_way: false,
            gives_way: false,
        }
    }

    /// As if it stood still.
    pub(super) fn plane(&self, normal: Vec2) -> Plane {
        Plane {
            normal,
            advance: 0.0,
            least_speed: 0.0,
            solid: self.solid,
            centre: self.bounds.centre(),
            gives_way: self.gives_way,
        }
    }

    pub(super) fn is_among(&self, planes: &[Plane]) -> bool {
        planes.iter().any(|plane| plane.solid == self.solid && plane.centre == self.bounds.centre())
    }

    fn is_box(&self) -> bool {
        matches!(self.piece, Piece::Box(_))
    }
}

pub trait Gather {
    /// What else the caller wants to know of an obstacle that is met.
    type Detail: Copy;

    /// Lists at least the obstacles that `area` could meet while it moves by `motion`.
    fn gather(&self, area: Rect, motion: Vec2, found: &mut Vec<Obstacle<Self::Detail>>);

    /// The way that a solid pushed, if it left the body no room in the last step.
    fn crushing(&self, _solid: u32) -> Option<Vec2> {
        None
    }
}

/// An obstacle, by its index, that the body is against or inside.
#[derive(Clone, Copy)]
pub struct Rest {
    pub obstacle: usize,
    pub hit: Hit,
}

pub struct Surroundings<'a, G: Gather> {
    /// Where it stands at the start of the step. Offsets are from here.
    body: &'a [Piece],
    pub(super) bounds: Rect,
    pub(super) slopes: Slopes,
    pub(super) source: &'a G,
    pub obstacles: &'a mut Vec<Obstacle<G::Detail>>,
    /// The area for which `obstacles` is complete.
    listed: Option<Rect>,
    /// Whether any obstacle that has been listed is not an upright box.
    pub(super) has_slopes: bool,
    /// A one-way box that the body starts inside.
    passing: Option<Rect>,
}

impl<'a, G: Gather> Surroundings<'a, G> {
    /// `obstacles` is working memory.
    pub fn new(
        body: &'a [Piece],
        slopes: Slopes,
        source: &'a G,
        obstacles: &'a mut Vec<Obstacle<G::Detail>>,
    ) -> Self {
        let bounds = Piece::bounds_of(body).grown(4.0 * SKIN);
        Self { body, bounds, slopes, source, obstacles, listed: None, has_slopes: false, passing: None }
    }

    /// Lists the obstacles for a motion from `offset`. Indexes from before may no longer hold.
    pub(super) fn look(&mut self, offset: Vec2, motion: Vec2) {
        let area = self.bounds.moved(offset);
        if self.listed.is_some_and(|listed| listed.holds(area.swept(motion))) {
            return;
        }
        let reach = motion.length();
        // The skin keeps rounding from deciding whether the next leg is listed already.
        self.listed = (reach <= SHORT_MOTION).then(|| area.grown(reach + SKIN));
        self.obstacles.clear();
        match self.listed {
            Some(listed) => self.source.gather(listed, Vec2::ZERO, self.obstacles),
            None => self.source.gather(area, motion, self.obstacles),
        }
        self.has_slopes |= !self.obstacles.iter().all(Obstacle::is_box);
    }

    /// Fills `rests` with what holds the body at `offset`, at the start of the step or at its end.
    pub fn find_rests(&mut self, offset: Vec2, time: f64, rests: &mut SmallVec<[Rest; 8]>) {
        self.look(offset, Vec2::ZERO);
        rests.clear();
        let area = self.bounds.moved(offset);
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let shift = obstacle.motion * time;
            if !obstacle.bounds.moved(shift).meets(area) {
                continue;
            }
            let theirs = obstacle.piece.moved(shift);
            for ours in self.body {
                let ours = ours.moved(offset);
                let Some(mut hit) = ours.touches(&theirs, 2.0 * SKIN) else { continue };
                if obstacle.one_way && hit.depth >= 2.0 * SKIN {
                    self.passing = self.passing.or(obstacle.is_box().then_some(obstacle.bounds));
                    continue;
                }
                if hit.is_corner && hit.depth <= SKIN {
                    let Some(normal) = self.bearing(&ours, &theirs) else { continue };
                    hit.normal = normal;
                }
                if !obstacle.one_way || self.slopes.is_floor(hit.normal) {
                    rests.push(Rest { obstacle: index, hit });
                }
            }
        }
    }

    /// On a seam in a slope, or at the foot of a steep one, there are only corners to lie against. This is the
    /// normal of such a corner, if it would hold the body.
    fn bearing(&self, ours: &Piece, theirs: &Piece) -> Option<Vec2> {
        // On boxes it would change the runs that were recorded on flat ground, so there only a walker asks.
        if matches!(theirs, Piece::Box(_)) && (matches!(ours, Piece::Box(_)) || !self.slopes.is_walker()) {
            return None;
        }
        [vec2(0.0, 1e-3), vec2(1e-3, 0.0), vec2(-1e-3, 0.0)].into_iter().find_map(|nudge| {
            let normal = ours.enters(nudge, theirs, false)?.hit.normal;
            (self.slopes.is_floor(normal) == (nudge.x == 0.0)).then_some(normal)
        })
    }

    /// The first of the `counted` obstacles that the body meets, going from `offset` at `time` to the end of the
    /// step at the rate of `motion`.
    pub(super) fn first_impact(
        &mut self,
        offset: Vec2,
        motion: Vec2,
        time: f64,
        counted: impl Fn(&Obstacle<G::Detail>) -> bool,
    ) -> Option<(usize, Impact)> {
        self.look(offset, motion * (1.0 - time));
        let relative = |obstacle: &Obstacle<G::Detail>| (motion - obstacle.motion) * (1.0 - time);
        self.earliest(
            offset,
            time,
            |obstacle| if counted(obstacle) { relative(obstacle) } else { Vec2::ZERO },
        )
    }

    /// The same for a shift that takes no time.
    pub(super) fn first_in_the_way(
        &mut self,
        offset: Vec2,
        shift: Vec2,
        time: f64,
        counted: impl Fn(&Obstacle<G::Detail>) -> bool,
    ) -> Option<(usize, Impact)> {
        self.look(offset, shift);
        self.earliest(offset, time, |obstacle| if counted(obstacle) { shift } else { Vec2::ZERO })
    }

    #[inline]
    fn earliest(
        &self,
        offset: Vec2,
        time: f64,
        relative: impl Fn(&Obstacle<G::Detail>) -> Vec2,
    ) -> Option<(usize, Impact)> {
        let area = self.bounds.moved(offset);
        let mut first = None;
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let relative = relative(obstacle);
            let shift = obstacle.motion * time;
            if relative != Vec2::ZERO && obstacle.bounds.moved(shift).meets(area.swept(relative)) {
                self.meet(index, offset, shift, relative, &mut first);
            }
        }
        first
    }

    /// Puts the body's impact with one obstacle in `first`, if it comes before what is there.
    fn meet(
        &self,
        index: usize,
        offset: Vec2,
        shift: Vec2,
        relative: Vec2,
        first: &mut Option<(usize, Impact)>,
    ) {
        let obstacle = &self.obstacles[index];
        // A round body that drops through a platform would catch on the corner of its next tile.
        let is_passed = |passing: Rect| {
            obstacle.is_box()
                && passing.min.y == obstacle.bounds.min.y
                && passing.grown(SKIN).meets(obstacle.bounds)
        };
        if obstacle.one_way && self.passing.is_some_and(is_passed) {
            return;
        }
        let theirs = obstacle.piece.moved(shift);
        let reach = obstacle.bounds.moved(shift - offset).swept(-relative).grown(SKIN);
        for ours in self.body.iter().filter(|ours| self.body.len() == 1 || ours.bounds().meets(reach)) {
            if let Some(impact) = ours.moved(offset).enters(relative, &theirs, false)
                && (!obstacle.one_way || self.slopes.is_floor(impact.hit.normal))
                && first.is_none_or(|(_, first)| comes_first(&impact, &first))
            {
                *first = Some((index, impact));
            }
        }
    }
}

/// Of two slopes that are met together the more level is first, so that the order of a map's cells cannot make
/// left differ from right.
fn comes_first(impact: &Impact, other: &Impact) -> bool {
    let ours = impact.hit.normal;
    let theirs = other.hit.normal;
    let is_upright = |normal: Vec2| normal.x * normal.y == 0.0;
    if !impact.coincides(other) || (is_upright(ours) && is_upright(theirs)) {
        return impact.precedes(other);
    }
    match ours.y - theirs.y {
        _ if impact.hit.is_corner != other.hit.is_corner => other.hit.is_corner,
        lower if lower.abs() > 1e-9 => lower < 0.0,
        _ => impact.hit.depth > other.hit.depth + 1e-9,
    }
}
