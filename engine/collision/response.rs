//! Holds a moving body back from solid ones: it is pushed out, carried, then swept leg by leg.

use smallvec::{SmallVec, smallvec};

use super::{Hit, Impact, Piece, SKIN};
use crate::math::{Rect, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    Slide,
    Bounce,
    Stop,
}

pub struct Obstacle<Owner> {
    pub owner: Owner,
    /// Where it stands at the start of the step.
    pub piece: Piece,
    pub motion: Vec2,
    /// It holds up only what comes from above.
    pub one_way: bool,
}

/// Times from 0 to 1, each with how far the body had moved by then.
pub type Trajectory = SmallVec<[(f64, Vec2); 4]>;

pub struct Outcome<Owner> {
    pub path: Trajectory,
    /// What it ran into, in order.
    pub impacts: SmallVec<[(Owner, Impact); 4]>,
    /// What it lies against at the end.
    pub rests: SmallVec<[(Owner, Hit); 4]>,
}

/// Slopes of up to about 45 degrees can be stood on.
pub fn is_floor(normal: Vec2) -> bool {
    normal.y < -0.7
}

impl Response {
    /// What is left of `velocity` after meeting a surface.
    pub fn apply(self, velocity: Vec2, normal: Vec2) -> Vec2 {
        let inwards = velocity.dot(normal);
        match self {
            // Already leaving: this is what makes a bounce reflect once at a seam.
            _ if inwards >= 0.0 => velocity,
            Self::Slide => velocity - normal * inwards,
            Self::Bounce => velocity - normal * (2.0 * inwards),
            Self::Stop => Vec2::ZERO,
        }
    }
}

/// Moves `body` by `motion`. `gather` must list all obstacles that a box could meet on a motion.
pub fn resolve<Owner: Copy>(
    body: &[Piece],
    mut motion: Vec2,
    response: Response,
    obstacles: &mut Vec<Obstacle<Owner>>,
    mut gather: impl FnMut(Rect, Vec2, &mut Vec<Obstacle<Owner>>),
) -> Outcome<Owner> {
    // A body wedged between solids would go back and forth for ever.
    const MOST_TRIES: usize = 8;
    let bounds = body.iter().map(Piece::bounds).reduce(Rect::union).unwrap_or_default().grown(4.0 * SKIN);
    let mut find_obstacles = |offset: Vec2, motion: Vec2, obstacles: &mut Vec<_>| {
        obstacles.clear();
        gather(bounds.moved(offset), motion, obstacles);
    };
    let mut outcome = Outcome { path: smallvec![], impacts: smallvec![], rests: smallvec![] };
    let mut time = 0.0;
    let mut offset = Vec2::ZERO;

    for _ in 0..MOST_TRIES {
        find_obstacles(offset, Vec2::ZERO, obstacles);
        let sunk = near(body, offset, obstacles, 0.0)
            .filter(|(obstacle, hit)| !obstacle.one_way && hit.depth > SKIN);
        let Some((obstacle, hit)) = sunk.max_by(|a, b| a.1.depth.total_cmp(&b.1.depth)) else { break };
        offset += hit.normal * hit.depth;
        outcome.impacts.push((obstacle.owner, Impact { time, hit }));
    }
    outcome.path.push((time, offset));
    let floor = resting(body, offset, obstacles, 0.0)
        .find(|(obstacle, hit)| is_floor(hit.normal) && obstacle.motion != Vec2::ZERO);
    motion += floor.map_or(Vec2::ZERO, |(obstacle, _)| obstacle.motion);

    for _ in 0..MOST_TRIES {
        let left = 1.0 - time;
        find_obstacles(offset, motion * left, obstacles);
        let Some((obstacle, Impact { time: part, hit })) =
            first_impact(body, offset, motion, obstacles, time)
        else {
            offset += motion * left;
            break;
        };
        time += left * part;
        offset += motion * (left * part);
        outcome.path.push((time, offset));
        outcome.impacts.push((obstacle.owner, Impact { time, hit: Hit { depth: 0.0, ..hit } }));
        motion = response.apply(motion, hit.normal);
        // A solid that is still gaining on the body pushes it.
        motion -= hit.normal * (motion - obstacle.motion).dot(hit.normal).min(0.0);
    }
    outcome.path.push((1.0, offset));

    find_obstacles(offset, Vec2::ZERO, obstacles);
    outcome.rests.extend(resting(body, offset, obstacles, 1.0).map(|(obstacle, hit)| (obstacle.owner, hit)));
    outcome
}

fn near<'a, Owner>(
    body: &'a [Piece],
    offset: Vec2,
    obstacles: &'a [Obstacle<Owner>],
    time: f64,
) -> impl Iterator<Item = (&'a Obstacle<Owner>, Hit)> {
    obstacles.iter().flat_map(move |obstacle| {
        let piece = obstacle.piece.moved(obstacle.motion * time);
        let reach = piece.bounds().moved(-offset).grown(4.0 * SKIN);
        body.iter()
            .filter(move |ours| ours.bounds().meets(reach))
            .map(move |ours| (obstacle, ours.moved(offset).against(&piece)))
    })
}

fn resting<'a, Owner>(
    body: &'a [Piece],
    offset: Vec2,
    obstacles: &'a [Obstacle<Owner>],
    time: f64,
) -> impl Iterator<Item = (&'a Obstacle<Owner>, Hit)> {
    near(body, offset, obstacles, time).filter(|(obstacle, hit)| {
        let holds = !obstacle.one_way || (is_floor(hit.normal) && hit.depth < 2.0 * SKIN);
        holds && !hit.is_corner && hit.depth > -2.0 * SKIN
    })
}

fn first_impact<'a, Owner>(
    body: &[Piece],
    offset: Vec2,
    motion: Vec2,
    obstacles: &'a [Obstacle<Owner>],
    time: f64,
) -> Option<(&'a Obstacle<Owner>, Impact)> {
    let mut first = None;
    let mut met = None;
    for obstacle in obstacles {
        let piece = obstacle.piece.moved(obstacle.motion * time);
        let relative = (motion - obstacle.motion) * (1.0 - time);
        let reach = piece.bounds().moved(-offset).swept(-relative).grown(SKIN);
        for ours in body.iter().filter(|ours| ours.bounds().meets(reach)) {
            let impact = ours.moved(offset).enters(relative, &piece, false);
            if impact.is_some_and(|impact| {
                (!obstacle.one_way || is_floor(impact.hit.normal)) && impact.keep_earliest(&mut first)
            }) {
                met = Some(obstacle);
            }
        }
    }
    met.zip(first)
}

impl<Owner> Outcome<Owner> {
    /// Where a body that began at `start` ends. Rounding can leave a stopped body a hair short of a
    /// whole number, where flooring would draw it a pixel away, so near misses are snapped.
    pub fn end(&self, start: Vec2) -> Vec2 {
        let end = start + self.path.last().map_or(Vec2::ZERO, |&(_, offset)| offset);
        let snap = |value: f64| {
            Some((value * 256.0).round() / 256.0)
                .filter(|near| (near - value).abs() < SKIN / 4.0)
                .unwrap_or(value)
        };
        if self.impacts.is_empty() { end } else { vec2(snap(end.x), snap(end.y)) }
    }
}
