//! Which part of the world is on screen.

use super::{Entities, EntityId};
use crate::math::{Rect, Rng, Vec2, vec2};

#[derive(Clone, Debug, Default)]
pub struct Camera {
    /// The top-left corner of the view.
    pub position: Vec2,
    pub target: Option<EntityId>,
    /// The seconds that it takes to close two thirds of the distance to its target.
    pub lag: f64,
    pub bounds: Option<Rect>,
    shake_pixels: f64,
    shake_fade: f64,
    shake_offset: Vec2,
}

impl Camera {
    /// A weaker shake does not cut a stronger one short.
    pub fn shake(&mut self, pixels: f64, steps: u64) {
        if pixels >= self.shake_pixels {
            self.shake_pixels = pixels;
            self.shake_fade = pixels / steps as f64;
        }
    }

    /// The corner to draw from. Shaking never changes `position`.
    pub fn view(&self) -> Vec2 {
        self.position.floor() + self.shake_offset
    }

    /// Closes `amount` of the distance to the target, and keeps within bounds.
    pub fn catch_up(&mut self, entities: &Entities, screen: Vec2, amount: f64) {
        if let Some(target) = self.target.and_then(|target| entities.get(target)) {
            // Following the sprite as it is drawn keeps it from trembling against the screen.
            let wanted = target.transform().snapped(target.shared.pivot()).position - screen / 2.0;
            self.position =
                if amount >= 1.0 { wanted } else { self.position + (wanted - self.position) * amount };
        }
        if let Some(bounds) = self.bounds {
            let spare = (screen - bounds.size()).max(Vec2::ZERO) / 2.0;
            self.position = self.position.max(bounds.min - spare).min(bounds.max - screen + spare);
        }
    }

    pub fn advance(&mut self, entities: &Entities, screen: Vec2, dt: f64, rng: &mut Rng) {
        self.catch_up(entities, screen, if self.lag > 0.0 { 1.0 - libm::exp(-dt / self.lag) } else { 1.0 });
        let reach = self.shake_pixels;
        self.shake_offset = if reach > 1e-9 {
            vec2(rng.between(-reach, reach).round(), rng.between(-reach, reach).round())
        } else {
            Vec2::ZERO
        };
        self.shake_pixels = (reach - self.shake_fade).max(0.0);
    }
}
