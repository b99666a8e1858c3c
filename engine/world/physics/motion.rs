//! Moves every entity by its velocity or its journey, and advances tweens and animations.

use super::{MotionEvent, Mover, Physics, Rules};
use crate::fault::Result;
use crate::math::Vec2;
use crate::world::{Catalogue, Entity, World};

/// Keeps sums of positions finite.
const FARTHEST: f64 = 1e300;

impl Physics {
    /// Only the first `existing` entities move: the rest were created in this step.
    pub fn advance(
        &mut self,
        world: &mut World,
        existing: usize,
        dt: f64,
        rules: Rules,
        catalogue: &Catalogue,
    ) -> Result<()> {
        self.motion_events.clear();
        self.contacts.clear();
        self.movers.clear();
        self.paths.clear();
        let paused = world.paused;
        let mut any_response = false;
        for (index, entity) in
            world.entities.iter_mut().enumerate().filter(|(_, entity)| entity.takes_part(paused))
        {
            let start = entity.position;
            if index < existing {
                if entity.tasks.is_none() || !self.advance_tasks(entity, dt, catalogue) {
                    entity.position = (entity.position + entity.velocity * dt)
                        .min(Vec2::ONE * FARTHEST)
                        .max(Vec2::ONE * -FARTHEST);
                }
                if entity.animation.is_some() {
                    self.advance_animation(entity, dt, catalogue);
                }
            }
            if entity.shared.has_shape() {
                any_response |= entity.shared.response.is_some();
                self.movers.push(Mover { index, start, path: None });
            }
        }
        if any_response { self.hold_back(world, rules, catalogue) } else { Ok(()) }
    }

    /// Returns whether a journey took the place of its velocity.
    fn advance_tasks(&mut self, entity: &mut Entity, dt: f64, catalogue: &Catalogue) -> bool {
        let id = entity.id;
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
