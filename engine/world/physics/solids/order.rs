//! The order of the responders' turns: oldest first, but each after those that it depends on.

use super::{Neighbour, Responder, Role, Scene, is_solid};
use crate::world::Entity;
use crate::world::physics::Mover;

#[derive(Default)]
pub(super) struct Order {
    /// Indexes of responders.
    pub turns: Vec<u32>,
    is_reached: Vec<bool>,
    /// Each with the next of its neighbours to look at. A tall stack would overflow a recursion.
    waiting: Vec<(u32, usize)>,
}

impl Order {
    pub fn arrange(&mut self, scene: &Scene, movers: &[Mover], entities: &[Entity]) {
        self.turns.clear();
        self.is_reached.clear();
        self.is_reached.resize(scene.responders.len(), false);
        // What is not solid holds nothing back, so it can wait until all else has settled.
        for solid in [true, false] {
            for (responder, index) in scene.responders.iter().zip(0..) {
                if is_solid(movers[responder.mover as usize].entity(entities)) == solid {
                    self.add(scene, index);
                }
            }
        }
    }

    fn add(&mut self, scene: &Scene, first: u32) {
        self.reach(scene, first);
        while let Some((index, next)) = self.waiting.last_mut() {
            let this = &scene.responders[*index as usize];
            if *next == this.neighbours.end {
                self.turns.push(*index);
                self.waiting.pop();
                continue;
            }
            let Neighbour { mover, is_mutual } = scene.neighbours[*next];
            *next += 1;
            match scene.roles[mover as usize] {
                Role::Responder(other) | Role::Follower(other) if self.is_reached[other as usize] => {}
                Role::Responder(other)
                    if is_mutual && !goes_after(this, &scene.responders[other as usize]) => {}
                Role::Responder(other) | Role::Follower(other) => self.reach(scene, other),
                Role::Unstoppable => {}
            }
        }
    }

    fn reach(&mut self, scene: &Scene, index: u32) {
        if !std::mem::replace(&mut self.is_reached[index as usize], true) {
            self.waiting.push((index, scene.responders[index as usize].neighbours.start));
        }
    }
}

/// Of two that hold each other back, a rider goes after its floor, and one that follows after the one in front.
fn goes_after(this: &Responder, other: &Responder) -> bool {
    let way = other.bounds.centre() - this.bounds.centre();
    let is_ahead = [this, other].iter().all(|body| body.intent.motion.dot(way) > 1e-9);
    this.stands_on(other) || (is_ahead && !other.stands_on(this))
}
