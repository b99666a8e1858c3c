//! Moves every entity by its velocity or its journey, and advances tweens and animations.

use super::{MotionEvent, Physics, Rules};
use crate::fault::Result;
use crate::math::Vec2;
use crate::world::{Catalogue, Entities, Entity, World};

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
        let paused = world.paused;
        let mut any_response = false;
        for (index, entity) in world.entities.all_to_move().iter_mut().enumerate() {
            let has_tasks = entity.tasks.is_some();
            if has_tasks {
                self.note_root(index, entity);
            }
            if !entity.takes_part(paused) {
                continue;
            }
            let start = entity.position;
            if index < existing {
                if !has_tasks || !self.advance_tasks(entity, dt, catalogue) {
                    entity.position = (entity.position + entity.velocity * dt).bounded();
                }
                if entity.animation.is_some() {
                    self.advance_animation(entity, dt, catalogue);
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
            self.hold_back(world.entities.all_to_move(), dt, rules, catalogue)?;
            self.move_followers(&mut world.entities);
        }
        Ok(())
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
    fn advance_tasks(&mut self, entity: &mut Entity, dt: f64, catalogue: &Catalogue) -> bool {
        let id = entity.id;
        // Nothing would hold back a crate that has been picked up, and its gravity would take it from its place.
        if entity.shared.response.is_some() && entity.attachment().is_some() {
            entity.velocity = Vec2::ZERO;
        }
        if entity.tasks.as_ref().is_some_and(|tasks| !tasks.tweens.is_empty()) {
            entity.advance_tweens(catalogue, |tween| {
                if let Some((function, script)) = tween.done {
                    self.motion_events.push((id, MotionEvent::TweenEnded { function, script }));
                }
            });
        }
        let Some(travel) = entity.tasks.as_ref().and_then(|tasks| tasks.travel) else { return false };
        let way = travel.target - entity.position;
        let stride = travel.speed * dt;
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
    fn advance_animation(&mut self, entity: &mut Entity, dt: f64, catalogue: &Catalogue) {
        let Some(animation) = entity.playing() else { return };
        let steps = entity.animation_steps.wrapping_add(1);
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
