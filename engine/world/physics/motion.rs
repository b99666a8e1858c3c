//! Moves every entity by its velocity or its journey, and advances tweens and animations.

use super::solids::is_solid;
use super::{MotionEvent, Physics, Rules};
use crate::fault::Result;
use crate::math::Vec2;
use crate::world::{Catalogue, Entities, Entity, Pace, World};

impl Physics {
    /// Only the first `existing` entities move: the rest were created in this step. `is_heard` says, for each
    /// template, whether it has a hook for contacts.
    pub fn advance(
        &mut self,
        world: &mut World,
        existing: usize,
        dt: f64,
        rules: Rules,
        is_heard: &[bool],
        catalogue: &Catalogue,
    ) -> Result<()> {
        self.motion_events.clear();
        self.contacts.clear();
        self.crushes.clear();
        self.movers.clear();
        self.roots.clear();
        self.followers.clear();
        self.log.paths.clear();
        self.log.impacts.clear();
        let pace = world.pace();
        let is_motionless = pace.is_motionless();
        // What plays on through a freeze must still have its floor.
        let may_fall = |entity: &Entity| entity.takes_part(true) && entity.shared.response.is_some();
        let keeps_solids = is_motionless && !pace.is_paused && world.entities.iter().any(may_fall);
        let mut any_response = false;
        for (index, entity) in world.entities.all_to_move().iter_mut().enumerate() {
            let has_tasks = entity.tasks.is_some();
            if has_tasks {
                self.note_root(index, entity);
            }
            if !entity.takes_part(is_motionless) {
                if keeps_solids {
                    self.add_if_solid(index, entity);
                }
                continue;
            }
            let start = entity.position;
            if index < existing {
                let steps = if pace.is_full_speed() { 1.0 } else { pace.steps_of(entity) };
                if !has_tasks || !self.advance_tasks(entity, steps, dt, catalogue) {
                    entity.position = (entity.position + entity.velocity * (dt * steps)).bounded();
                }
                if entity.animation.is_some() {
                    self.advance_animation(entity, pace, dt, catalogue);
                }
            }
            if entity.shared.has_shape() {
                any_response |= entity.shared.response.is_some();
                self.movers.add(index, entity, start, is_heard[entity.template as usize]);
            }
        }
        for &root in &self.roots {
            world.entities.for_each_descendant(root, |_, follower| self.followers.push([follower, root]));
        }
        self.move_followers(&mut world.entities);
        if any_response {
            self.hold_back(world.entities.all_to_move(), dt, pace, rules, catalogue)?;
            self.move_followers(&mut world.entities);
        }
        Ok(())
    }

    #[cold]
    fn add_if_solid(&mut self, index: usize, entity: &Entity) {
        if entity.takes_part(false) && entity.shared.has_shape() && is_solid(entity) {
            self.movers.add_still(index, entity);
        }
    }

    /// After detecting. Those that time holds still are only in the way, and meet nothing.
    pub fn drop_still_contacts(&mut self, world: &World) {
        let pace = world.pace();
        if pace.is_motionless() {
            let is_still = |id| world.entities.get(id).is_some_and(|entity| pace.holds_still(entity));
            self.contacts.retain(|contact| !contact.key.pair.into_iter().any(is_still));
        }
    }

    #[inline(never)]
    fn note_root(&mut self, index: usize, entity: &Entity) {
        if !entity.children().is_empty() && entity.attachment().is_none() {
            self.roots.push(index);
        }
    }

    /// Brings attached entities to their parents, along any bends in their root's way.
    #[inline(never)]
    fn move_followers(&mut self, entities: &mut Entities) {
        for &[follower, root] in &self.followers {
            entities.follow_parent(follower);
            let Some(mover) = self.movers.number_of(follower) else { continue };
            let bends = self.movers.number_of(root).map_or(0..0, |root| self.movers[root].path());
            let mover = &mut self.movers[mover];
            let paths = &mut self.log.paths;
            if let Some(&(_, led)) = paths[bends.clone()].last() {
                let own = entities[follower].position - mover.start - led;
                let first = paths.len();
                paths.extend_from_within(bends);
                paths[first..].iter_mut().for_each(|(time, offset)| *offset += own * *time);
                mover.set_path(first..paths.len());
            }
            mover.measure(&entities[follower], paths);
        }
    }

    /// Returns whether a journey took the place of its velocity.
    #[inline(never)]
    fn advance_tasks(&mut self, entity: &mut Entity, steps: f64, dt: f64, catalogue: &Catalogue) -> bool {
        let id = entity.id;
        // Nothing would hold back a crate that has been picked up, and its gravity would take it from its place.
        if entity.shared.response.is_some() && entity.attachment().is_some() {
            entity.velocity = Vec2::ZERO;
        }
        if entity.tasks.as_ref().is_some_and(|tasks| !tasks.tweens.is_empty()) {
            entity.advance_tweens(steps, catalogue, |tween| {
                if let Some((function, script)) = tween.done {
                    self.motion_events.push((id, MotionEvent::TweenEnded { function, script }));
                }
            });
        }
        let Some(travel) = entity.tasks.as_ref().and_then(|tasks| tasks.travel) else { return false };
        let way = travel.target - entity.position;
        let stride = travel.speed * (dt * steps);
        // The allowance keeps rounding from adding a last step of next to no length.
        if way.length() > stride + 1e-9 && way.is_finite() {
            entity.position += way.normalized() * stride;
        } else {
            entity.position = travel.target;
            entity.tasks_mut().travel = None;
            self.motion_events.push((id, MotionEvent::Arrived(Some(travel))));
        }
        true
    }

    #[inline(never)]
    fn advance_animation(&mut self, entity: &mut Entity, pace: Pace, dt: f64, catalogue: &Catalogue) {
        let Some(animation) = entity.playing() else { return };
        let steps = entity.animation_steps.wrapping_add(pace.whole_steps_of(entity));
        let [(_, rounds_before), (frame, rounds)] =
            [entity.animation_steps, steps].map(|steps| animation.at(f64::from(steps) * dt));
        if rounds > rounds_before {
            self.motion_events
                .push((entity.id, MotionEvent::AnimationEnded(catalogue.symbols.intern(&animation.name))));
        }
        entity.frame = frame;
        entity.animation_steps = steps;
    }
}
