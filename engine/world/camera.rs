//! Which part of the world is on screen.

use super::{Easing, Entities, EntityId, Pace, ROUNDING, Symbol};
use crate::limits;
use crate::math::{Rect, Rng, Vec2, lerp, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraPart {
    /// First, as zooming moves the corner.
    Zoom,
    X,
    Y,
}

#[derive(Clone, Debug)]
pub struct CameraTween {
    /// For each part that it moves, the first and the last value.
    pub tracks: [Option<[f64; 2]>; 3],
    pub steps: f64,
    pub steps_done: f64,
    pub easing: Easing,
    /// The entity to call at the end, its function, and the script that named it.
    pub done: Option<(EntityId, Symbol, Symbol)>,
}

impl CameraTween {
    fn is_over(&self) -> bool {
        self.steps_done > self.steps - ROUNDING
    }
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// The top-left corner of the view.
    pub position: Vec2,
    /// Pixels of the screen to one of the world.
    zoom: f64,
    pub target: Option<EntityId>,
    /// No two move the same part.
    tweens: Vec<CameraTween>,
    /// The seconds that it takes to close two thirds of the distance to its target.
    pub lag: f64,
    pub bounds: Option<Rect>,
    pub run_when_paused: bool,
    /// Where it would be if there were no pixels, and the `position` that came of that.
    glide: Vec2,
    placed: Vec2,
    shake_pixels: f64,
    shake_fade: f64,
    shake_offset: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            zoom: 1.0,
            target: None,
            tweens: Vec::new(),
            lag: 0.0,
            bounds: None,
            run_when_paused: false,
            glide: Vec2::ZERO,
            placed: Vec2::ZERO,
            shake_pixels: 0.0,
            shake_fade: 0.0,
            shake_offset: Vec2::ZERO,
        }
    }
}

impl Camera {
    pub const LEAST_ZOOM: f64 = 1.0 / limits::MOST_ZOOM_OUT as f64;
    pub const MOST_ZOOM: f64 = limits::MOST_ZOOM as f64;

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn get(&self, part: CameraPart) -> f64 {
        [self.zoom, self.position.x, self.position.y][part as usize]
    }

    /// Zooming keeps the middle of the view where it is.
    pub fn set(&mut self, part: CameraPart, value: f64, screen: Vec2) {
        match part {
            CameraPart::X => self.position.x = value,
            CameraPart::Y => self.position.y = value,
            CameraPart::Zoom => {
                let zoom = value.clamp(Self::LEAST_ZOOM, Self::MOST_ZOOM);
                let shift = (screen / self.zoom - screen / zoom) / 2.0;
                // What rounding leaves after many small zooms must not move the view by a pixel.
                let tidy = |at: f64| if (at - at.round()).abs() < 1e-9 { at.round() + 0.0 } else { at };
                let moved = |point: Vec2| vec2(tidy(point.x + shift.x), tidy(point.y + shift.y));
                self.position = moved(self.position);
                self.placed = moved(self.placed);
                self.glide += shift;
                self.zoom = zoom;
            }
        }
    }

    /// In place of any tween of the same parts.
    pub fn tween(&mut self, tween: CameraTween) {
        self.tweens.retain_mut(|old| {
            old.tracks
                .iter_mut()
                .zip(tween.tracks)
                .for_each(|(old, new)| *old = old.filter(|_| new.is_none()));
            old.tracks.iter().any(Option::is_some)
        });
        self.tweens.push(tween);
    }

    /// The point of the world at a point of the screen, with no shaking.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        (on_screen + (self.position * self.zoom).floor()) / self.zoom
    }

    /// Where a point of the world is drawn.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        point * self.zoom - (self.view() * self.zoom).floor()
    }

    /// A weaker shake does not cut a stronger one short.
    pub fn shake(&mut self, pixels: f64, steps: u64) {
        if pixels >= self.shake_pixels {
            self.shake_pixels = pixels;
            self.shake_fade = pixels / steps as f64;
        }
    }

    /// The corner to draw from. Shaking never changes `position`.
    pub fn view(&self) -> Vec2 {
        if self.zoom == 1.0 {
            self.position.floor() + self.shake_offset
        } else {
            self.position + self.shake_offset / self.zoom
        }
    }

    /// Closes `amount` of the distance to the target, and keeps within bounds.
    pub fn catch_up(&mut self, entities: &Entities, screen: Vec2, amount: f64) {
        let screen = screen / self.zoom;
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

    /// Returns whether a tween has moved it, and so it is not to follow.
    fn advance_tweens(&mut self, steps: f64, screen: Vec2) -> bool {
        let mut values = [None; 3];
        for tween in &mut self.tweens {
            tween.steps_done += steps;
            let amount = (tween.easing)(tween.steps_done / tween.steps);
            let value = |[from, to]: [f64; 2]| {
                if tween.is_over() { to } else { lerp(from, to, amount) }
            };
            values
                .iter_mut()
                .zip(tween.tracks)
                .for_each(|(known, track)| *known = track.map(value).or(*known));
        }
        for (part, value) in [CameraPart::Zoom, CameraPart::X, CameraPart::Y].into_iter().zip(values) {
            value.filter(|value| value.is_finite()).inspect(|&value| self.set(part, value, screen));
        }
        values[1..] != [None; 2]
    }

    pub fn tweens_mut(&mut self) -> &mut [CameraTween] {
        &mut self.tweens
    }

    /// Removes a tween that has ended, if there is one.
    pub fn take_ended(&mut self) -> Option<CameraTween> {
        let at = self.tweens.iter().position(CameraTween::is_over)?;
        Some(self.tweens.remove(at))
    }

    pub fn advance(&mut self, entities: &Entities, screen: Vec2, dt: f64, pace: Pace, rng: &mut Rng) {
        if self.run_when_paused || !pace.is_stopped {
            let steps = pace.steps(self.run_when_paused);
            let amount = if self.lag > 0.0 { 1.0 - libm::exp(-dt * steps / self.lag) } else { 1.0 };
            let is_led = self.advance_tweens(steps, screen);
            self.catch_up(entities, screen, if is_led { 0.0 } else { amount });
        }
        if self.run_when_paused || !pace.is_paused {
            self.advance_shake(rng);
        }
    }

    /// A shake goes by real time, so that a hit-stop shows it.
    fn advance_shake(&mut self, rng: &mut Rng) {
        let reach = self.shake_pixels;
        self.shake_offset = if reach > 1e-9 {
            vec2(rng.between(-reach, reach).round(), rng.between(-reach, reach).round())
        } else {
            Vec2::ZERO
        };
        self.shake_pixels = (reach - self.shake_fade).max(0.0);
    }
}
