//! Holds entities that have a `response` back from the solid things in their `hits`.
//!
//! Each such *responder* comes with the motion that it wants, and leaves with a place, a velocity and contacts.
//! They take turns, each after what it stands on or follows. To a responder, one that has not had its turn stands
//! still, so neither can end up inside the other. One that is squeezed goes through whoever can give way, and
//! they take a turn to do so; one that has no room hands the turn back to whoever pushed it. Only at the end is
//! any entity changed. Solids are numbered as movers are.

mod commit;
mod obstacles;
mod order;
mod separation;

use std::ops::Range;

use smallvec::SmallVec;

use self::obstacles::{View, without_rounding};
use super::{Mover, Physics, Rules, TileHit};
use crate::collision::{
    Body, BroadPhase, CRUSHING_DEPTH, Intent, Obstacle, Outcome, Piece, Response, Slopes, Surroundings,
    resolve,
};
use crate::fault::Result;
use crate::math::{Rect, Vec2};
use crate::world::{Catalogue, Entity, Hold, Pace};

/// How many turns a responder may have had and still take one to follow its floor, to give way, or to back off.
/// In a tangle they would go on for ever, and backing off is what keeps bodies apart.
const TURNS_TO_FOLLOW: u8 = 4;
const TURNS_TO_GIVE_WAY: u8 = 8;
const TURNS_TO_BACK_OFF: u8 = 16;

pub(super) fn responds(entity: &Entity) -> bool {
    entity.shared.response.is_some() && entity.shared.map.is_none() && entity.attachment().is_none()
}

pub(super) fn is_solid(entity: &Entity) -> bool {
    entity.shared.solid || entity.shared.map.is_some()
}

/// The response with which `entity` meets `other`, if `other` can hold it back.
#[inline]
pub(super) fn held_by(entity: &Entity, other: &Entity) -> Option<Response> {
    let is_soft = |entity: &Entity| entity.shared.response == Some(Response::Separate) && responds(entity);
    entity.shared.response.filter(|_| {
        is_solid(other)
            && responds(entity)
            && entity.shared.hits_any_tag_of(&other.shared)
            && !(is_soft(entity) && is_soft(other))
    })
}

/// Each number indexes the responders.
#[derive(Clone, Copy)]
enum Role {
    /// It goes where it means to.
    Unstoppable,
    Responder(u32),
    /// It is attached to one.
    Follower(u32),
}

/// A solid that can hold a responder back.
#[derive(Clone, Copy)]
struct Neighbour {
    mover: u32,
    /// The responder can hold it back too.
    is_mutual: bool,
}

struct Responder {
    mover: u32,
    /// Where it would be with no solids.
    wanted: Vec2,
    intent: Intent,
    slopes: Slopes,
    /// At its start, as its pieces are.
    bounds: Rect,
    pieces: Range<usize>,
    /// Those in `reach`.
    neighbours: Range<usize>,
    reach: Rect,
    turns: u8,
    /// It may have gone where another responder started, so that one must see it coming.
    is_driven: bool,
    /// It is carried or pushed by something that it cannot hold back, directly or through others.
    is_forced: bool,
    /// Of its last turn.
    outcome: Outcome,
}

impl Responder {
    fn is_jammed(&self) -> bool {
        !self.outcome.squeeze.pushers.is_empty()
    }

    /// Going by their boxes, at the start.
    fn stands_on(&self, other: &Self) -> bool {
        let gaps = self.bounds.gaps(other.bounds);
        gaps.x < -1e-3 && gaps.y < 1e-3 && self.bounds.min.y + 1e-3 < other.bounds.min.y
    }
}

/// What a turn reads.
#[derive(Default)]
struct Scene {
    roles: Vec<Role>,
    responders: Vec<Responder>,
    pieces: Vec<Piece>,
    neighbours: Vec<Neighbour>,
    /// The movers that `broad` has, and their boxes there.
    filed: Vec<u32>,
    boxes: Vec<Rect>,
    broad: BroadPhase,
    /// How far beyond its box any solid has been carried or pushed.
    slack: f64,
}

#[derive(Default)]
pub(super) struct Solver {
    scene: Scene,
    obstacles: Vec<Obstacle<Option<TileHit>>>,
    order: order::Order,
    /// Responders that are owed a turn. The last is next.
    owed: Vec<u32>,
    pushes: Vec<Vec2>,
}

impl Scene {
    fn responder(&self, mover: u32) -> Option<(u32, &Responder)> {
        let Role::Responder(index) = self.roles[mover as usize] else { return None };
        Some((index, &self.responders[index as usize]))
    }

    /// Going by their last turns.
    #[cold]
    fn ends_inside(&self, this: &Responder, other: &Responder) -> bool {
        let [ours, theirs] = [this, other].map(|body| {
            Body::Pieces(
                self.pieces[body.pieces.clone()]
                    .iter()
                    .map(|piece| piece.moved(body.outcome.offset))
                    .collect(),
            )
        });
        ours.hit(&theirs, false).is_some_and(|hit| hit.depth > CRUSHING_DEPTH)
    }

    /// Oldest first, as that settles ties.
    fn solids_in(&self, area: Rect) -> SmallVec<[u32; 32]> {
        let mut found = SmallVec::new();
        self.broad.query(area.grown(self.slack).finite(), |at| found.push(self.filed[at as usize]));
        found.sort_unstable();
        found
    }
}

fn neighbour(entity: &Entity, mover: u32, movers: &[Mover], entities: &[Entity]) -> Option<Neighbour> {
    let other = movers[mover as usize].entity(entities);
    held_by(entity, other).filter(|_| other.id != entity.id)?;
    Some(Neighbour { mover, is_mutual: held_by(other, entity).is_some() })
}

impl Physics {
    pub(super) fn hold_back(
        &mut self,
        entities: &mut [Entity],
        dt: f64,
        pace: Pace,
        rules: Rules,
        catalogue: &Catalogue,
    ) -> Result<()> {
        self.list_responders(entities, dt, pace);
        self.separate(entities, rules)?;
        self.file_solids(entities, rules);
        self.find_neighbours(entities, catalogue)?;
        self.solver.order.arrange(&self.solver.scene, &self.movers, entities);
        for at in 0..self.solver.order.turns.len() {
            let first = self.solver.order.turns[at];
            if self.solver.scene.responders[first as usize].turns == 0 {
                self.solver.owed.clear();
                self.solver.owed.push(first);
            }
            while let Some(next) = self.solver.owed.pop() {
                catalogue.assets.watchdog.check()?;
                self.take_turn(next as usize, entities);
            }
        }
        self.commit(entities);
        Ok(())
    }

    /// Puts each back at its start.
    fn list_responders(&mut self, entities: &mut [Entity], dt: f64, pace: Pace) {
        let scene = &mut self.solver.scene;
        scene.roles.clear();
        scene.responders.clear();
        scene.pieces.clear();
        for (mover, number) in self.movers.iter().zip(0..) {
            let entity = &mut entities[mover.index as usize];
            if pace.holds_still(entity) {
                scene.roles.push(Role::Unstoppable);
                continue;
            }
            entity.on_floor = false;
            entity.on_wall = false;
            entity.on_ceiling = false;
            let Some(response) = entity.shared.response.filter(|_| mover.responds) else {
                entity.hold = Hold::Free;
                scene.roles.push(Role::Unstoppable);
                continue;
            };
            let wanted = std::mem::replace(&mut entity.position, mover.start);
            let first_piece = scene.pieces.len();
            if let Some(piece) = entity.plain_piece() {
                scene.pieces.push(piece);
            } else {
                let body = entity.body();
                scene.pieces.extend(body.free_pieces(body.bounds()));
            }
            let bounds = Piece::bounds_of(&scene.pieces[first_piece..]);
            scene.roles.push(Role::Responder(scene.responders.len() as u32));
            scene.responders.push(Responder {
                mover: number,
                wanted,
                intent: Intent {
                    motion: wanted - mover.start,
                    velocity: entity.velocity,
                    dt: dt * pace.steps_of(entity),
                    response,
                    was_crushed: entity.hold == Hold::Crushed,
                    is_dropping: entity.hold == Hold::Dropping,
                },
                slopes: Slopes::new(entity.shared.max_slope),
                bounds,
                pieces: first_piece..scene.pieces.len(),
                neighbours: 0..0,
                reach: bounds,
                turns: 0,
                is_driven: false,
                is_forced: false,
                outcome: Outcome::default(),
            });
        }
        for &[follower, root] in &self.followers {
            if let Some([follower, root]) = self.movers.numbers_of([follower, root])
                && let Role::Responder(leader) = scene.roles[root]
            {
                scene.roles[follower] = Role::Follower(leader);
            }
        }
    }

    fn file_solids(&mut self, entities: &[Entity], rules: Rules) {
        let scene = &mut self.solver.scene;
        for responder in &mut scene.responders {
            // It may be turned in any direction.
            responder.reach = responder.bounds.grown(responder.intent.motion.length() + 0.01);
        }
        scene.filed.clear();
        scene.boxes.clear();
        for (mover, number) in
            self.movers.iter().zip(0..).filter(|(mover, _)| is_solid(mover.entity(entities)))
        {
            let area = match scene.roles[number as usize] {
                Role::Unstoppable => mover.reach.grown(1.0),
                Role::Responder(index) => scene.responders[index as usize].reach,
                Role::Follower(leader) => {
                    let leader = &scene.responders[leader as usize];
                    let ahead = (leader.wanted - self.movers[leader.mover as usize].start).length();
                    mover.reach.grown(ahead + leader.intent.motion.length() + 1.0)
                }
            };
            scene.filed.push(number);
            scene.boxes.push(area.finite());
        }
        scene.broad.build(rules.broad_phase, &scene.boxes);
        scene.slack = 0.0;
    }

    fn find_neighbours(&mut self, entities: &[Entity], catalogue: &Catalogue) -> Result<()> {
        let scene = &mut self.solver.scene;
        scene.neighbours.clear();
        for index in 0..scene.responders.len() {
            catalogue.assets.watchdog.check()?;
            let responder = &scene.responders[index];
            let entity = self.movers[responder.mover as usize].entity(entities);
            let near = scene.solids_in(responder.reach);
            let first = scene.neighbours.len();
            scene
                .neighbours
                .extend(near.iter().filter_map(|&mover| neighbour(entity, mover, &self.movers, entities)));
            scene.responders[index].neighbours = first..scene.neighbours.len();
            super::pairs::check_count(scene.neighbours.len() / 2)?;
        }
        Ok(())
    }

    fn take_turn(&mut self, index: usize, entities: &[Entity]) {
        let Solver { scene, obstacles, owed, .. } = &mut self.solver;
        let mut view = View::new(scene, &self.movers, entities, index);
        let this = view.this;
        let outcome = loop {
            let mut around =
                Surroundings::new(&scene.pieces[this.pieces.clone()], this.slopes, &view, obstacles);
            let outcome = resolve(&mut around, this.intent, &mut self.log);
            if !view.make_room(&outcome, &self.log.impacts[outcome.impacts.clone()]) {
                break outcome;
            }
        };

        let is_forced = view.is_forced(&outcome, &self.log.impacts[outcome.impacts.clone()]);
        let is_driven = (is_forced && outcome.carried != Vec2::ZERO) || !view.pushed.is_empty();
        if (is_driven || this.turns > 0)
            && without_rounding(outcome.offset - this.outcome.offset) != Vec2::ZERO
        {
            view.list_dependants(outcome.offset, owed);
        }
        owed.extend(view.pushed.iter().filter_map(|&mover| Some(scene.responder(mover)?.0)));
        for &pusher in outcome.squeeze.pushers.iter().filter(|&&pusher| view.is_mutual(pusher)) {
            let may_back_off = |(_, pusher): &(u32, &Responder)| pusher.turns < TURNS_TO_BACK_OFF;
            owed.extend(scene.responder(pusher).filter(may_back_off).map(|(pusher, _)| pusher));
        }

        let beyond = outcome.offset.length() - this.intent.motion.length() - 0.005;
        drop(view);
        scene.slack = scene.slack.max(beyond);
        let this = &mut scene.responders[index];
        this.turns = this.turns.saturating_add(1);
        this.is_driven |= is_driven || this.turns > 1;
        this.is_forced = is_forced;
        this.outcome = outcome;
    }
}
