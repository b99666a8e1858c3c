//! Floors, and what a walker does that a sliding body does not: it stands still on a slope, keeps its pace
//! across it, treats a steeper one as a wall, and stays down over a crest.

use super::planes::Plane;
use super::surroundings::{Gather, Rest};
use super::{Response, Sweep};
use crate::collision::SKIN;
use crate::math::{Vec2, vec2};

const UP: Vec2 = vec2(0.0, -1.0);

/// Which slopes a body can stand on.
#[derive(Clone, Copy)]
pub struct Slopes {
    /// A floor's normal has a `y` below this.
    floor_normal: f64,
    /// For a walker, the steepest rise for each pixel across.
    gradient: Option<f64>,
}

impl Slopes {
    /// In degrees. A wall is never a floor.
    pub const STEEPEST: f64 = 89.0;

    /// With no `max_slope`, it is no walker, and stands on up to about 45 degrees.
    pub fn new(max_slope: Option<f64>) -> Self {
        let Some(steepest) = max_slope.map(Vec2::direction) else {
            return Self { floor_normal: -0.7, gradient: None };
        };
        Self { floor_normal: 1e-9 - steepest.x, gradient: Some(-steepest.y / steepest.x) }
    }

    pub fn is_floor(self, normal: Vec2) -> bool {
        normal.y < self.floor_normal
    }

    /// The pixels that a walker can rise by in one across.
    pub fn tallest_step(self) -> i64 {
        self.gradient.map_or(0, |gradient| (gradient + 1e-9) as i64)
    }

    pub fn is_walker(self) -> bool {
        self.gradient.is_some()
    }
}

/// Whether two surfaces together hold a body up, though neither would alone.
pub fn is_notch(a: Vec2, b: Vec2) -> bool {
    a.x * b.x < 0.0 && a.y * b.x.abs() + b.y * a.x.abs() < -1e-6
}

/// What a body starts its step on.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    plane: Plane,
    pub carry: Vec2,
    pub carrier: u32,
}

impl<G: Gather> Sweep<'_, '_, G> {
    pub(super) fn is_walker(&self) -> bool {
        self.around.slopes.is_walker() && matches!(self.intent.response, Response::Slide | Response::Separate)
    }

    pub(super) fn floor_among(&self, rests: &[Rest]) -> Option<Floor> {
        let floor = |rest: &Rest, normal: Vec2| {
            let obstacle = &self.around.obstacles[rest.obstacle];
            let plane = Plane { advance: obstacle.motion.dot(normal), ..obstacle.plane(normal) };
            Floor { plane, carry: obstacle.carry, carrier: obstacle.solid }
        };
        let floors = rests.iter().filter(|rest| self.around.slopes.is_floor(rest.hit.normal));
        // Of two floors, a moving one carries it, and the one that rises ahead is underfoot.
        let combined = |first: Floor, next: Floor| {
            let is_ahead = (next.plane.normal - first.plane.normal).dot(self.motion) < -1e-9;
            Floor {
                plane: if is_ahead { next.plane } else { first.plane },
                ..if first.carry == Vec2::ZERO { next } else { first }
            }
        };
        let is_in_notch = |rest: &&Rest| {
            self.is_walker() && rests.iter().any(|other| is_notch(rest.hit.normal, other.hit.normal))
        };
        floors
            .map(|rest| floor(rest, rest.hit.normal))
            .reduce(combined)
            .or_else(|| rests.iter().filter(is_in_notch).map(|rest| floor(rest, UP)).reduce(combined))
    }

    /// A one-way floor does not hold what is inside it, however slightly.
    #[cold]
    pub(super) fn drop_through(&mut self) {
        let mut rests = Default::default();
        self.around.find_rests(Vec2::ZERO, 0.0, &mut rests);
        let Some(rest) = rests.iter().find(|rest| self.around.obstacles[rest.obstacle].one_way) else {
            return;
        };
        self.outcome.offset.y += 0.01;
        // A sinking one would otherwise get below it again.
        let sinking = self.around.obstacles[rest.obstacle].motion.y.max(0.0);
        self.motion.y += sinking;
        self.outcome.velocity.y += sinking / self.intent.dt;
    }

    /// Returns whether the walker means to stay on its floor.
    pub(super) fn set_off_from(&mut self, floor: Floor) -> bool {
        if self.motion.y > -1e-9 {
            self.footing = Some(floor.plane);
            return true;
        }
        let velocity = &mut self.outcome.velocity;
        if velocity.y < 0.0 {
            // A jump must outrun the ground, which rises under a walker on a lift, or one that runs uphill.
            let climb = -self.motion.x * floor.plane.normal.x / floor.plane.normal.y;
            let boost = (climb - self.motion.y / 2.0).min(0.0);
            self.motion.y += boost;
            velocity.y += (boost + floor.carry.y.min(0.0)) / self.intent.dt;
        }
        false
    }

    /// Turns a walker at a surface. Returns false where it does as any sliding body would.
    pub(super) fn walk_along(&mut self, plane: Plane) -> bool {
        let normal = plane.normal;
        let velocity = &mut self.outcome.velocity;
        if self.around.slopes.is_floor(normal) {
            self.motion.y = (plane.advance - self.motion.x * normal.x) / normal.y;
            velocity.y = 0.0;
            self.footing = Some(plane);
        } else if let Some(floor) = self.footing {
            let is_square = normal.y == 0.0 && floor.normal.x == 0.0;
            let Some(corner) = floor.corner_with(&plane).filter(|_| !is_square) else { return false };
            // In a closing wedge, the general rule decides between leaving it and being crushed.
            if corner.length() > super::planes::FASTEST_ESCAPE * (floor.advance.abs() + plane.advance.abs()) {
                return false;
            }
            self.motion = corner;
            if velocity.x * normal.x < plane.least_speed {
                velocity.x = plane.least_speed * normal.x + 0.0;
            }
            velocity.y = 0.0;
        } else if normal.y < 0.0 {
            // Pushing at a steep slope neither lifts it nor slows its fall.
            self.motion.x = (plane.advance - self.motion.y * normal.y) / normal.x;
            if velocity.dot(normal) < plane.least_speed {
                velocity.x = (plane.least_speed - velocity.y * normal.y) / normal.x;
            }
        } else {
            return false;
        }
        true
    }

    /// Sets a walker down on a floor that has dropped away since `start`, if no faster than it could walk down.
    pub(super) fn stay_down(&mut self, start: Vec2) {
        let walked = self.outcome.offset - start - self.outcome.carried;
        let gradient = self.around.slopes.gradient.unwrap_or(0.0);
        let reach = walked.x.abs() * gradient + (-walked.y).max(0.0) + 100.0 * SKIN;
        let mut offset = self.outcome.offset;
        let mut drop = vec2(0.0, reach);
        self.around.look(offset, drop);
        // Among boxes alone, any drop is a ledge.
        if !self.around.has_slopes {
            return;
        }
        let mut wall = None;
        for _ in 0..3 {
            let Some((_, impact)) = self.around.first_in_the_way(offset, drop, 1.0, |_| true) else { return };
            let normal = impact.hit.normal;
            offset += drop * impact.time;
            if self.around.slopes.is_floor(normal) || wall.is_some_and(|wall| is_notch(wall, normal)) {
                self.outcome.offset = offset;
                self.outcome.velocity.y = 0.0;
                return;
            }
            if normal.y >= 0.0 {
                return;
            }
            let left = drop.y * (1.0 - impact.time);
            drop = vec2(-left * normal.y / normal.x, left);
            wall = Some(normal);
        }
    }
}
