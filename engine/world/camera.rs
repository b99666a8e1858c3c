//! Which part of the world is on screen.

use super::{Entities, EntityId};
use crate::math::{Rect, Rng, Vec2, lerp, vec2};

#[derive(Clone, Debug, Default)]
pub struct Camera {
    /// The top-left corner of the view.
    pub position: Vec2,
    pub target: Option<EntityId>,
    /// The seconds that it takes to close two thirds of the distance to its target.
    pub lag: f64,
    pub bounds: Option<Rect>,
    /// Where it would be if there were no pixels, and the `position` that came of that.
    glide: Vec2,
    placed: Vec2,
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
        let confined = |corner: Vec2| {
            let Some(bounds) = self.bounds else { return corner };
            let spare = (screen - bounds.size()).max(Vec2::ZERO) / 2.0;
            corner.max(bounds.min - spare).min(bounds.max - screen + spare)
        };
        let Some(target) = self.target.and_then(|target| entities.get(target)).filter(|_| amount > 0.0)
        else {
            self.position = confined(self.position);
            return;
        };
        let exact = target.position - screen / 2.0;
        // Following the sprite as it is drawn keeps it from trembling against the screen.
        let drawn = target.transform().snapped(target.shared.pivot()).position - screen / 2.0;
        let follow = |axis: fn(Vec2) -> f64| {
            let shown = axis(self.position);
            // A script may have moved it.
            let before = if shown == axis(self.placed) { axis(self.glide) } else { shown };
            let glide = if amount >= 1.0 { axis(exact) } else { lerp(before, axis(exact), amount) };
            // It trails by whole pixels, a steady number of them at a steady speed.
            let trail = (axis(exact) - glide).round();
            let wanted = axis(drawn) - trail;
            // The trail can grow in a step in which the sprite stays on its pixel, which must not jerk it back.
            let is_backwards = trail != 0.0 && (wanted - shown) * (glide - before) <= 0.0;
            [glide, if is_backwards { shown } else { wanted }]
        };
        let [x, y] = [follow(|corner| corner.x), follow(|corner| corner.y)];
        let free = vec2(x[0], y[0]);
        let glide = confined(free);
        let at_edge =
            |glide: f64, free: f64, wanted: f64| if glide == free || amount >= 1.0 { wanted } else { glide };
        self.position = confined(vec2(at_edge(glide.x, free.x, x[1]), at_edge(glide.y, free.y, y[1])));
        self.glide = glide;
        self.placed = self.position;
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
