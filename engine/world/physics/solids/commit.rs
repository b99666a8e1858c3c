//! Gives the entities what their last turns came to, and notes what each then rests against.

use smallvec::SmallVec;

use super::obstacles::View;
use super::{Neighbour, Responder, Role, Solver, TURNS_TO_BACK_OFF, held_by};
use crate::collision::{Response, SKIN, Slopes, Surroundings, is_notch};
use crate::math::Vec2;
use crate::world::physics::{Contact, MotionEvent, Physics};
use crate::world::{Entity, Hold};

/// What one responder is against.
#[derive(Default)]
struct Sides {
    floor: bool,
    wall: bool,
    ceiling: bool,
    /// Some of its floor is not one-way.
    firm_floor: bool,
}

impl Sides {
    fn add(&mut self, normal: Vec2, slopes: Slopes, is_one_way: bool) {
        if slopes.is_floor(normal) {
            self.floor = true;
            self.firm_floor |= !is_one_way;
        } else if Slopes::new(None).is_floor(-normal) {
            self.ceiling = true;
        } else {
            self.wall = true;
        }
    }
}

impl Physics {
    pub(super) fn commit(&mut self, entities: &mut [Entity]) {
        let responders = 0..self.solver.scene.responders.len();
        responders.clone().for_each(|index| self.note_contacts(index, entities));
        responders.clone().for_each(|index| self.place(index, entities));
        responders.for_each(|index| self.pass_on_impacts(index, entities));
        self.find_crushed(entities);
    }

    fn note_contacts(&mut self, index: usize, entities: &mut [Entity]) {
        let Solver { scene, obstacles, .. } = &mut self.solver;
        let view = View::new(scene, &self.movers, entities, index);
        let this = view.this;
        let mover = &self.movers[this.mover as usize];
        let mut note = |solid: u32, time, hit, tile| {
            let other = &self.movers[solid as usize];
            if mover.notes_contact_with(other) {
                let [this, other] = [mover, other].map(|mover| mover.entity(entities).id);
                self.contacts.push(Contact::new(this, other, time, hit, tile));
            }
        };

        let mut sides = Sides::default();
        for &(solid, tile, impact) in &self.log.impacts[this.outcome.impacts.clone()] {
            note(solid, impact.time, impact.hit, tile);
            // A bounce has left the surface by the end of the step, but did meet it.
            if this.intent.response == Response::Bounce {
                sides.add(impact.hit.normal, this.slopes, tile.is_some_and(|tile| tile.is_one_way));
            }
        }
        let mut around = Surroundings::new(&scene.pieces[this.pieces.clone()], this.slopes, &view, obstacles);
        let mut rests = SmallVec::new();
        // Another responder may have come near since.
        let is_still = |other: &Neighbour| matches!(scene.roles[other.mover as usize], Role::Unstoppable);
        if !(this.outcome.was_alone
            && scene.slack == 0.0
            && scene.neighbours[this.neighbours.clone()].iter().all(is_still))
        {
            around.find_rests(this.outcome.offset, 1.0, &mut rests);
        }
        for rest in &rests {
            let obstacle = &around.obstacles[rest.obstacle];
            note(obstacle.solid, 1.0, rest.hit, obstacle.detail);
            sides.add(rest.hit.normal, this.slopes, obstacle.one_way);
        }
        if this.slopes.is_walker() && !sides.floor {
            sides.floor = rests.iter().any(|a| rests.iter().any(|b| is_notch(a.hit.normal, b.hit.normal)));
            sides.firm_floor = sides.floor;
        }

        drop(view);
        let entity = &mut entities[mover.index as usize];
        entity.on_floor = sides.floor;
        entity.on_wall = sides.wall;
        entity.on_ceiling = sides.ceiling;
        entity.hold = if sides.floor && !sides.firm_floor { Hold::OneWay } else { Hold::Free };
    }

    fn place(&mut self, index: usize, entities: &mut [Entity]) {
        let this = &self.solver.scene.responders[index];
        let mover = &mut self.movers[this.mover as usize];
        let entity = &mut entities[mover.index as usize];
        let end = this.outcome.end(mover.start);
        let was_held = (end - this.wanted).dot(end - this.wanted) > SKIN * SKIN;
        let has_met_any = !this.outcome.impacts.is_empty();
        entity.position = if was_held || has_met_any { end } else { this.wanted };
        entity.velocity = this.outcome.velocity;
        if has_met_any {
            mover.set_path(this.outcome.path.clone());
        }
        mover.measure(entity, &self.log.paths);
        if was_held && !self.motion_events.is_empty() {
            self.postpone_arrival(entity);
        }
    }

    /// What a responder ran into has run into it, too.
    fn pass_on_impacts(&self, index: usize, entities: &mut [Entity]) {
        let scene = &self.solver.scene;
        let this = &scene.responders[index];
        let ours = self.movers[this.mover as usize].index as usize;
        for &(solid, _, impact) in &self.log.impacts[this.outcome.impacts.clone()] {
            let theirs = self.movers[solid as usize].index as usize;
            let Some(response) = held_by(&entities[theirs], &entities[ours]) else { continue };
            let normal = impact.hit.normal;
            let [arriving, leaving, other] =
                [this.intent.velocity, entities[ours].velocity, entities[theirs].velocity]
                    .map(|velocity| -velocity.dot(normal));
            let was_fleeing =
                scene.responder(solid).is_some_and(|(_, other)| other.intent.velocity.dot(normal) < 0.0);
            let both_bounce = response == Response::Bounce && this.intent.response == response;
            if both_bounce
                && was_fleeing
                && 0.0 < other
                && other < arriving
                && (arriving + leaving).abs() < SKIN
            {
                // It caught the other up, and they swap speeds.
                entities[ours].velocity -= normal * (other - leaving);
                entities[theirs].velocity -= normal * (arriving - other);
            } else {
                entities[theirs].velocity = response.apply(entities[theirs].velocity, -normal);
            }
        }
    }

    /// A jam is a crush if it goes back to something that could not back off.
    fn find_crushed(&mut self, entities: &mut [Entity]) {
        let Solver { scene, owed: crushed, .. } = &mut self.solver;
        let mut crush = |index: u32, by: u32, entities: &mut [Entity], crushed: &mut Vec<u32>| {
            let this = &scene.responders[index as usize];
            let id = |mover: u32| self.movers[mover as usize].entity(entities).id;
            let by = id(by);
            let squeeze = &this.outcome.squeeze;
            let crushers =
                squeeze.pushers.iter().zip(&squeeze.ways).map(|(&pusher, &way)| (id(pusher), way)).collect();
            let entity = &mut entities[self.movers[this.mover as usize].index as usize];
            if std::mem::replace(&mut entity.hold, Hold::Crushed) != Hold::Crushed {
                entity.tasks_mut().crushers = crushers;
                crushed.push(index);
                self.crushes.extend((!this.intent.was_crushed).then_some([entity.id, by]));
            }
        };
        for (this, index) in scene.responders.iter().zip(0..).filter(|(this, _)| this.is_jammed()) {
            let view = View::new(scene, &self.movers, entities, index as usize);
            let is_relentless = |&&pusher: &&u32| {
                let stays = |(_, other): (u32, &Responder)| {
                    other.outcome.squeeze.pushers.contains(&this.mover)
                        || (other.turns >= TURNS_TO_BACK_OFF && scene.ends_inside(this, other))
                };
                !view.is_mutual(pusher) || scene.responder(pusher).is_some_and(stays)
            };
            let pusher = this.outcome.squeeze.pushers.iter().find(is_relentless);
            drop(view);
            if let Some(&pusher) = pusher {
                crush(index, pusher, entities, crushed);
            }
        }
        while let Some(index) = crushed.pop() {
            let this = &scene.responders[index as usize];
            for (index, other) in
                this.outcome.squeeze.blockers.iter().filter_map(|&mover| scene.responder(mover))
            {
                if other.outcome.squeeze.pushers.contains(&this.mover) {
                    crush(index, this.mover, entities, crushed);
                }
            }
        }
        self.crushes.sort_unstable();
    }

    /// A journey that a solid cut short of its target goes on.
    fn postpone_arrival(&mut self, entity: &mut Entity) {
        let own = entity.id;
        let first = self.motion_events.partition_point(|&(id, _)| id < own);
        for (_, motion_event) in self.motion_events[first..].iter_mut().take_while(|(id, _)| *id == own) {
            if let MotionEvent::Arrived(travel) = motion_event {
                entity.tasks_mut().travel = travel.take();
            }
        }
    }
}
