//! How the solids look to the responder whose turn it is.

use smallvec::SmallVec;

use super::{Neighbour, Responder, Role, Scene, TURNS_TO_FOLLOW, TURNS_TO_GIVE_WAY, held_by, neighbour};
use crate::collision::{Gather, Impact, Obstacle, Outcome, Piece, Response};
use crate::math::{Rect, Vec2, vec2};
use crate::world::physics::Mover;
use crate::world::physics::tiles::{self, Layers};
use crate::world::{Entity, TileHit};

const ROUNDING: f64 = 1e-9;

type Obstacles = Vec<Obstacle<Option<TileHit>>>;
type Impacts = [(u32, Option<TileHit>, Impact)];

pub(super) struct View<'a> {
    scene: &'a Scene,
    movers: &'a [Mover],
    entities: &'a [Entity],
    pub this: &'a Responder,
    entity: &'a Entity,
    /// The responders that it goes through, because they are to give way.
    pub pushed: SmallVec<[u32; 4]>,
    /// What those ahead that have not had their turn are taken to move by.
    drift: Vec2,
    /// It takes no ride from a responder that nothing drives.
    is_cautious: bool,
}

impl<'a> View<'a> {
    pub fn new(scene: &'a Scene, movers: &'a [Mover], entities: &'a [Entity], index: usize) -> Self {
        let this = &scene.responders[index];
        let entity = movers[this.mover as usize].entity(entities);
        Self {
            scene,
            movers,
            entities,
            this,
            entity,
            pushed: SmallVec::new(),
            drift: Vec2::ZERO,
            is_cautious: false,
        }
    }

    pub fn is_mutual(&self, mover: u32) -> bool {
        neighbour(self.entity, mover, self.movers, self.entities).is_some_and(|other| other.is_mutual)
    }

    /// Whether a solid moves, and this one could not hold it back, or it is moved by such a solid in turn.
    fn is_forceful(&self, solid: u32) -> bool {
        let mover = &self.movers[solid as usize];
        match self.scene.responder(solid) {
            Some((_, other)) => {
                other.is_forced || (other.outcome.offset != Vec2::ZERO && !self.is_mutual(solid))
            }
            None => mover.entity(self.entities).position != mover.start,
        }
    }

    /// Whether it stood on or met such a solid.
    pub fn is_forced(&self, outcome: &Outcome, impacts: &Impacts) -> bool {
        let met = impacts.iter().map(|impact| impact.0);
        outcome.floor.into_iter().chain(met).any(|solid| self.is_forceful(solid))
    }

    /// Changes the view if other responders should not have held this one back, and returns whether it did.
    pub fn make_room(&mut self, outcome: &Outcome, impacts: &Impacts) -> bool {
        let is_waiting = |mover: u32| self.scene.responder(mover).is_some_and(|(_, other)| other.turns == 0);
        // Its floor probably carries them too. If not, it pushes them.
        if self.drift == Vec2::ZERO
            && outcome.carried != Vec2::ZERO
            && outcome.floor.is_some_and(|floor| self.is_forceful(floor))
            && impacts.iter().any(|&(mover, ..)| is_waiting(mover))
        {
            self.drift = outcome.carried;
            return true;
        }
        // A ride that it could refuse is no reason to push anyone.
        let is_squeezed = !(outcome.squeeze.pushers.is_empty() && outcome.squeeze.blockers.is_empty());
        if is_squeezed && !self.is_cautious && !self.is_forced(outcome, impacts) {
            self.is_cautious = true;
            return true;
        }
        let known = self.pushed.len();
        for &blocker in &outcome.squeeze.blockers {
            let is_able = self.scene.responder(blocker).is_some_and(|(_, other)| can_give_way(other));
            if is_able && !self.pushed.contains(&blocker) && self.is_mutual(blocker) {
                self.pushed.push(blocker);
            }
        }
        self.pushed.len() > known
    }

    /// Adds the responders whose turns are out of date, now that this one moves by `offset`.
    pub fn list_dependants(&self, offset: Vec2, owed: &mut Vec<u32>) {
        let area = self.this.bounds.swept(offset).swept(self.this.outcome.offset).grown(0.01);
        for mover in self.scene.solids_in(area).into_iter().filter(|&mover| mover != self.this.mover) {
            let entity = self.movers[mover as usize].entity(self.entities);
            if let Some((index, other)) = self.scene.responder(mover)
                && (1..TURNS_TO_FOLLOW).contains(&other.turns)
                && held_by(entity, self.entity).is_some()
                && !self.pushed.contains(&mover)
                && (held_by(self.entity, entity).is_none()
                    || (other.stands_on(self.this) && !other.is_jammed()))
            {
                owed.push(index);
            }
        }
    }

    fn add(&self, other: Neighbour, area: Rect, motion: Vec2, found: &mut Obstacles) {
        let mover = &self.movers[other.mover as usize];
        let solid = mover.entity(self.entities);
        let ahead = solid.position - mover.start;
        let moves_by = match self.scene.roles[other.mover as usize] {
            Role::Responder(_) if self.pushed.contains(&other.mover) => return,
            Role::Responder(index) => {
                return self.add_responder(
                    &self.scene.responders[index as usize],
                    other.is_mutual,
                    area.swept(motion),
                    found,
                );
            }
            Role::Unstoppable => ahead,
            Role::Follower(leader) => {
                let leader = &self.scene.responders[leader as usize];
                if leader.mover == self.this.mover {
                    return;
                }
                ahead - (leader.wanted - self.movers[leader.mover as usize].start) + leader.outcome.offset
            }
        };
        // The entity stands at its end, and an obstacle at its start.
        let area = area.union(area.moved(-moves_by)).moved(ahead);
        let mut push = |piece: &Piece, tile: Option<TileHit>| {
            let obstacle =
                Obstacle::new(other.mover, tile, piece.moved(-ahead), moves_by, self.this.intent.dt);
            found.push(Obstacle { one_way: tile.is_some_and(|tile| tile.is_one_way), ..obstacle });
        };
        if solid.shared.map.is_some() {
            tiles::along(solid, &Layers::met_by(self.entity, solid), area, motion, &mut |tile, piece| {
                if tile.is_solid {
                    push(piece, Some(tile));
                }
            });
        } else if mover.reach.grown(1.0).meets(area.swept(motion)) {
            let area = area.swept(motion);
            let body = solid.body();
            let pieces = if ahead == Vec2::ZERO { body.pieces(area) } else { body.free_pieces(area) };
            pieces.iter().for_each(|piece| push(piece, None));
            body.ramps(area, self.this.slopes, ahead != Vec2::ZERO)
                .iter()
                .for_each(|piece| push(piece, None));
        }
    }

    #[inline]
    fn add_responder(&self, other: &Responder, is_mutual: bool, area: Rect, found: &mut Obstacles) {
        let dt = self.this.intent.dt;
        let pieces = &self.scene.pieces[other.pieces.clone()];
        let has_moved = other.turns > 0;
        let mut motion =
            if has_moved { without_rounding(other.outcome.offset) } else { self.drift_of(other, is_mutual) };
        if !other.bounds.swept(motion).meets(area) {
            return;
        }
        let mut shift = Vec2::ZERO;
        let mut carry = if has_moved { motion } else { Vec2::ZERO };
        let mut velocity = motion / dt;
        if is_mutual && has_moved {
            let is_refused = self.is_cautious && !other.is_driven;
            carry = if is_refused { Vec2::ZERO } else { without_rounding(self.carry_from(other, pieces)) };
            // Two balls that each took the other for a wall would gain speed. `commit` shares it out.
            let both_bounce = [self.this, other].iter().all(|body| body.intent.response == Response::Bounce);
            velocity =
                if both_bounce { Vec2::ZERO } else { other.outcome.velocity + other.outcome.carried / dt };
            // It kept clear of where this one starts, so it may as well have been at its end all along.
            if !other.is_driven && self.this.turns == 0 && carry == Vec2::ZERO {
                std::mem::swap(&mut shift, &mut motion);
            }
        }
        let gives_way = is_mutual && can_give_way(other);
        for piece in pieces {
            let piece = piece.moved(shift);
            let bounds = piece.bounds();
            let solid = other.mover;
            found.push(Obstacle {
                solid,
                detail: None,
                piece,
                bounds,
                motion,
                carry,
                velocity,
                one_way: false,
                gives_way,
            });
        }
    }

    fn drift_of(&self, other: &Responder, is_mutual: bool) -> Vec2 {
        if self.drift == Vec2::ZERO || !is_mutual {
            return Vec2::ZERO;
        }
        let [ours, theirs] = [self.this, other].map(|body| match &self.scene.pieces[body.pieces.clone()] {
            [only] => only.clone(),
            _ => Piece::Box(body.bounds),
        });
        if self.drift.dot(ours.against(&theirs).normal) < 0.0 { self.drift } else { Vec2::ZERO }
    }

    /// What this one gains by standing on a responder that it can hold back in turn. In a crowd that is seen from
    /// above, such pairs touch without riding, and their speeds must not add up row by row.
    fn carry_from(&self, other: &Responder, pieces: &[Piece]) -> Vec2 {
        let Outcome { offset, carried, floor, .. } = other.outcome;
        if !self.this.stands_on(other) {
            return Vec2::ZERO;
        }
        if self.this.slopes.is_walker() {
            return offset;
        }
        let own = self.this.intent.motion;
        if floor.is_none() || own.y <= ROUNDING || matches!(pieces, [Piece::Circle { .. }]) {
            return carried.max(offset.min(Vec2::ZERO)).min(offset.max(Vec2::ZERO));
        }
        let walked = offset.x - carried.x;
        let kept_up = own.x.max(walked.min(0.0)).min(walked.max(0.0));
        offset - vec2(kept_up, 0.0)
    }
}

/// Whether a solid moves at all decides much, so what rounding leaves of no motion must not count.
pub(super) fn without_rounding(motion: Vec2) -> Vec2 {
    let clean = |value: f64| if value.abs() < ROUNDING { 0.0 } else { value };
    vec2(clean(motion.x), clean(motion.y))
}

fn can_give_way(responder: &Responder) -> bool {
    !responder.is_jammed() && responder.turns < TURNS_TO_GIVE_WAY
}

impl Gather for View<'_> {
    type Detail = Option<TileHit>;

    fn crushing(&self, solid: u32) -> Option<Vec2> {
        let crushers = &self.entity.tasks.as_ref().filter(|_| self.this.intent.was_crushed)?.crushers;
        let id = self.movers[solid as usize].entity(self.entities).id;
        crushers.iter().find(|&&(crusher, _)| crusher == id).map(|&(_, way)| way)
    }

    fn gather(&self, area: Rect, motion: Vec2, found: &mut Obstacles) {
        let needed = area.swept(motion);
        let listed = &self.scene.neighbours[self.this.neighbours.clone()];
        let searched: SmallVec<[Neighbour; 16]>;
        let near = if self.scene.slack == 0.0 && self.this.reach.holds(needed) {
            listed
        } else {
            let solids = self.scene.solids_in(needed);
            searched = solids
                .iter()
                .filter_map(|&mover| neighbour(self.entity, mover, self.movers, self.entities))
                .collect();
            &searched
        };
        near.iter().for_each(|&other| self.add(other, area, motion, found));
    }
}
