//! A turned or scaled surface that several pictures lie on, such as the tiles of a map.

use super::{PixelRect, Rect, Transform, Vec2, floor, pixel, vec2};

/// Its steps are whole multiples of this, so sums of them are exact and neighbours share every edge.
const GRAIN: f64 = 1.0 / (1 << 21) as f64;
/// Keeps the centre of a pixel from lying exactly on an edge, where neither side or both could claim it.
const NUDGE: f64 = 1.0 / 4096.0 + GRAIN / 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    origin: [i64; 2],
    /// The point of the plane under the centre of the world pixel `origin`.
    at_origin: Vec2,
    /// What one world pixel to the right adds to that, and one down.
    pub(super) across: Vec2,
    pub(super) down: Vec2,
}

impl Plane {
    /// Its point `pivot` is at the transform's position. `None` when it is scaled to nothing, or past all use.
    pub fn new(pivot: Vec2, transform: Transform) -> Option<Self> {
        let transform = transform.aligned(pivot);
        let on_grain = |value: f64| floor(value / GRAIN + 0.5) * GRAIN;
        let rounded = |point: Vec2| vec2(on_grain(point.x), on_grain(point.y));
        let origin = transform.position.floor();
        let plane = Self {
            origin: [pixel(origin.x), pixel(origin.y)],
            at_origin: rounded(transform.undo(origin + vec2(0.5, 0.5)) + pivot) + Vec2::ONE * NUDGE,
            across: rounded(transform.undo_vector(vec2(1.0, 0.0))),
            down: rounded(transform.undo_vector(vec2(0.0, 1.0))),
        };
        let area = plane.across.cross(plane.down);
        (area.is_normal() && plane.at_origin.is_finite()).then_some(plane)
    }

    /// Its point under the centre of a world pixel.
    pub(super) fn at(&self, x: i64, y: i64) -> Vec2 {
        self.at_origin + self.across * (x - self.origin[0]) as f64 + self.down * (y - self.origin[1]) as f64
    }

    /// The opposite of [`at`](Self::at), in fractions of a pixel.
    pub(super) fn pixel_of(&self, point: Vec2) -> Vec2 {
        let offset = point - self.at_origin;
        let steps = vec2(offset.cross(self.down), self.across.cross(offset)) / self.across.cross(self.down);
        vec2(self.origin[0] as f64, self.origin[1] as f64) + steps
    }

    /// All of it that `world` shows.
    pub fn seen_in(&self, world: PixelRect) -> PixelRect {
        let PixelRect { left, top, right, bottom } = world;
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        Rect::around(corners.map(|[x, y]| self.at(x, y))).grown(1.0).pixels()
    }
}
