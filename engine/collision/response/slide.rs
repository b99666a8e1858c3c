//! Sweeps a body through its step, and turns it at each surface that it meets.

use super::planes::{Plane, nearest_allowed};
use super::surroundings::{Gather, Obstacle};
use super::{Response, Sweep};
use crate::collision::{Hit, Impact, SKIN};
use crate::math::Vec2;

/// A ball in a narrow gap would go back and forth for ever.
const MOST_LEGS: usize = 8;
/// A walker takes a leg for each change of slope.
const MOST_WALKED_LEGS: usize = 32;

impl<G: Gather> Sweep<'_, '_, G> {
    /// Returns whether it reached the end of the step.
    pub(super) fn slide(&mut self) -> bool {
        if self.lasting > 0 {
            self.keep_to_planes(self.motion);
        }
        let most_legs = if self.is_walker() { MOST_WALKED_LEGS } else { MOST_LEGS };
        for leg in 0..most_legs + MOST_LEGS {
            if leg == most_legs {
                // It goes no farther by itself, but what is closing on it still pushes it.
                self.motion = Vec2::ZERO;
                self.intent.response = Response::Slide;
            }
            let left = 1.0 - self.time;
            let lasting = &self.planes[..self.lasting];
            let counted = |obstacle: &Obstacle<G::Detail>| !obstacle.is_among(lasting);
            let Some((index, Impact { time: part, hit })) =
                self.around.first_impact(self.outcome.offset, self.motion, self.time, counted)
            else {
                self.outcome.offset += self.motion * left;
                return true;
            };
            self.time += left * part;
            self.outcome.offset += self.motion * (left * part);
            let obstacle = &self.around.obstacles[index];
            let impact = Impact { time: self.time, hit: Hit { depth: 0.0, ..hit } };
            self.log.paths.push((self.time, self.outcome.offset));
            self.log.impacts.push((obstacle.solid, obstacle.detail, impact));

            let travelled = (self.motion - obstacle.motion) * (left * part);
            if travelled.dot(travelled) > 100.0 * SKIN * SKIN {
                self.planes.truncate(self.lasting);
            }
            self.turn_at(index, hit.normal);
        }
        false
    }

    fn turn_at(&mut self, index: usize, normal: Vec2) {
        let obstacle = &self.around.obstacles[index];
        let response = self.intent.response;
        let bounces = response == Response::Bounce;
        let is_floor = self.around.slopes.is_floor(normal);
        // A rider's velocity is relative to its floor already.
        let is_ridden =
            is_floor && obstacle.carry != Vec2::ZERO && (!bounces || self.outcome.floor.is_some());
        let carry = if is_ridden { obstacle.carry } else { Vec2::ZERO };
        let speed = match self.outcome.carried {
            _ if is_ridden => 0.0,
            Vec2::ZERO => obstacle.velocity.dot(normal),
            carried => (obstacle.velocity - carried / self.intent.dt).dot(normal),
        };
        // Only a bounce takes speed from a solid. Anything else stops when the pushing does.
        let least_speed = if bounces { speed } else { speed.min(0.0) };
        let plane = Plane { advance: obstacle.motion.dot(normal), least_speed, ..obstacle.plane(normal) };
        let is_met_again = obstacle.is_among(&self.planes);

        let before = self.motion;
        if !(self.is_walker() && self.walk_along(plane)) {
            self.motion =
                response.apply_relative(self.motion - carry, normal, plane.advance - carry.dot(normal))
                    + carry;
            let own = &mut self.outcome.velocity;
            *own = response.apply_relative(*own, normal, least_speed);
            if is_ridden && !bounces && plane.is_closing() {
                // A lift has caught it up, and would otherwise throw it off in the next step.
                *own -= normal * own.dot(normal).max(0.0);
            }
        }
        self.planes.push(plane);
        // A bounce may well head for the surface that it has just left, but not twice in no time.
        let kept_to = if bounces && !is_met_again { &self.planes[..self.lasting] } else { &self.planes[..] };
        if !kept_to.iter().all(|plane| plane.allows(self.motion)) {
            self.keep_to_planes(before);
        }
    }

    /// Takes the motion nearest to `wanted` that there is room for. With no room, what closes on it goes into it.
    fn keep_to_planes(&mut self, wanted: Vec2) {
        // Pushing a crate along comes before being forced up over it.
        for pusher in self.planes.iter().filter(|plane| plane.is_closing()) {
            let is_in_the_way = |plane: &&Plane| {
                plane.gives_way
                    && !plane.is_closing()
                    && plane.opposes(pusher)
                    && !plane.allows(pusher.normal * pusher.advance)
            };
            self.outcome
                .squeeze
                .blockers
                .extend(self.planes.iter().filter(is_in_the_way).map(|plane| plane.solid));
        }
        self.motion = match nearest_allowed(wanted, &self.planes) {
            Some(motion) => motion,
            None => self.give_in(wanted),
        };
        if self.intent.response != Response::Bounce {
            let mut planes = self.planes.clone();
            planes.iter_mut().for_each(|plane| plane.advance = plane.least_speed);
            let velocity = &mut self.outcome.velocity;
            *velocity = nearest_allowed(*velocity, &planes).unwrap_or_default();
        }
    }

    #[cold]
    fn give_in(&mut self, mut wanted: Vec2) -> Vec2 {
        let all = self.planes.clone();
        // A lift under a body that is crushed sideways goes on lifting it.
        for must_be_opposed in [true, false] {
            for index in self.lasting..self.planes.len() {
                let plane = self.planes[index];
                let opposing = || all.iter().filter(|other| !must_be_opposed || other.opposes(&plane));
                if !plane.is_closing() || opposing().next().is_none() {
                    continue;
                }
                let squeeze = &mut self.outcome.squeeze;
                squeeze.add_pusher(plane.solid, plane.normal);
                squeeze
                    .blockers
                    .extend(opposing().filter(|other| !other.is_closing()).map(|other| other.solid));
                // It still goes as far as what is in its way allows.
                wanted += plane.normal * (plane.advance - wanted.dot(plane.normal)).max(0.0);
                self.planes[index].advance = 0.0;
                self.planes.swap(index, self.lasting);
                self.lasting += 1;
            }
            if let Some(motion) = nearest_allowed(wanted, &self.planes) {
                return motion;
            }
        }
        Vec2::ZERO
    }
}
