//! Where a turned, scaled or flipped picture lands. Drawing and pixel collision both ask here,
//! which is why they agree on every pixel.

use std::ops::Range;

use super::{PixelRect, Plane, Rect, Vec2, floor, pixel, vec2};

/// Scales, then turns, then moves. A negative scale is a flip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec2,
    pub scale: Vec2,
    /// The [`Vec2::direction`] of the angle.
    pub turn: Vec2,
}

impl Transform {
    pub fn at(position: Vec2) -> Self {
        Self { position, scale: Vec2::ONE, turn: vec2(1.0, 0.0) }
    }

    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.position + point.scaled(self.scale).turned(self.turn)
    }

    /// The opposite of [`apply`](Self::apply).
    pub fn undo(&self, point: Vec2) -> Vec2 {
        self.undo_vector(point - self.position)
    }

    /// The same for a direction or a motion.
    #[inline]
    pub fn undo_vector(&self, vector: Vec2) -> Vec2 {
        let unturned = vector.turned(vec2(self.turn.x, -self.turn.y));
        vec2(unturned.x / self.scale.x, unturned.y / self.scale.y)
    }

    /// Whether it only moves.
    pub fn is_plain(&self) -> bool {
        self.scale == Vec2::ONE && self.turn.x == 1.0 && self.turn.y == 0.0
    }

    /// Whether upright rectangles stay upright.
    pub fn is_upright(&self) -> bool {
        self.turn.x == 0.0 || self.turn.y == 0.0
    }

    /// Floors the position so that the corner of a picture with this pivot lies on the pixel grid.
    pub fn snapped(self, pivot: Vec2) -> Self {
        let to_pivot = pivot.scaled(self.scale);
        Self { position: (self.position - to_pivot).floor() + to_pivot, ..self }
    }

    /// As [`snapped`](Self::snapped). At a whole scale, the corner is on the grid after a quarter turn too.
    #[inline]
    pub fn aligned(self, pivot: Vec2) -> Self {
        let snapped = self.snapped(pivot);
        if self.turn.x == 1.0 || !self.is_upright() || self.scale.floor() != self.scale {
            return snapped;
        }
        let corner = snapped.apply(-pivot);
        let inwards = self.scale.turned(self.turn);
        // Half a pixel goes outwards, as it does when the picture is not scaled.
        let rounded = |at: f64, inwards: f64| if inwards > 0.0 { -floor(0.5 - at) } else { floor(at + 0.5) };
        let on_grid = vec2(rounded(corner.x, inwards.x), rounded(corner.y, inwards.y));
        Self { position: snapped.position + (on_grid - corner), ..self }
    }
}

/// A stretch of one row that lies wholly inside the picture.
pub struct Run {
    pub columns: Range<i64>,
    /// The picture's fixed-point (u, v) under the first pixel.
    pub start: [i32; 2],
}

/// Maps the centre of each world pixel back to the picture's pixel that shows there.
#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    pub bounds: PixelRect,
    /// Fraction bits: as many as leave the picture's size inside an `i32`.
    pub shift: u32,
    anchor: [i64; 2],
    at_anchor: [i64; 2],
    across: [i64; 2],
    down: [i64; 2],
    pixels_a_unit: [f64; 2],
    limit: [f64; 2],
}

impl Sampler {
    /// `None` when the picture is scaled to nothing.
    pub fn new(width: usize, height: usize, pivot: Vec2, transform: Transform) -> Option<Self> {
        Self::exactly([width, height], pivot, transform.aligned(pivot))
    }

    /// The same, for a transform that is not to be brought to the pixel grid.
    pub fn exactly([width, height]: [usize; 2], pivot: Vec2, transform: Transform) -> Option<Self> {
        let side = width.max(height).next_power_of_two();
        // This keeps a step below 2 to the 36, which `run` needs to be exact.
        let thinnest = 1.0 / (64 * side) as f64;
        let Transform { position, scale, .. } = transform;
        if scale.x.abs() < thinnest || scale.y.abs() < thinnest || !position.is_finite() {
            return None;
        }
        let shift = 30 - side.ilog2();
        let fixed = |world: Vec2, offset: Vec2| fixed_point(transform.undo_vector(world) + offset, shift);
        let picture = Rect::sized(-pivot, vec2(width as f64, height as f64));
        let across = fixed(vec2(1.0, 0.0), Vec2::ZERO);
        Some(Self {
            bounds: Rect::around(picture.corners().map(|corner| transform.apply(corner))).pixels(),
            shift,
            anchor: [pixel(position.x), pixel(position.y)],
            at_anchor: fixed(position.floor() + vec2(0.5, 0.5) - position, pivot),
            across,
            pixels_a_unit: across.map(|step| 1.0 / step as f64),
            down: fixed(vec2(0.0, 1.0), Vec2::ZERO),
            limit: [width, height].map(|side| ((side as i64) << shift) as f64),
        })
    }

    /// The same again, for a picture that `transform` places on a plane, and not in the world.
    pub fn on_plane(size: [usize; 2], pivot: Vec2, transform: Transform, plane: &Plane) -> Option<Self> {
        let side = size[0].max(size[1]).next_power_of_two();
        let shift = 30 - side.ilog2();
        let [across, down] = [plane.across, plane.down].map(|step| transform.undo_vector(step));
        let picture = Rect::sized(-pivot, vec2(size[0] as f64, size[1] as f64));
        let outline = Rect::around(picture.corners().map(|corner| plane.pixel_of(transform.apply(corner))));
        // Only pixels whose centres it reaches, so that a map scaled to a speck does not list every tile.
        let centres = outline.grown(0.01);
        let bounds = PixelRect {
            left: -pixel(-centres.min.x),
            top: -pixel(-centres.min.y),
            right: pixel(centres.max.x) + 1,
            bottom: pixel(centres.max.y) + 1,
        };
        let is_usable = |step: Vec2| step.x.abs() + step.y.abs() <= (64 * side) as f64;
        if bounds.is_empty() || !is_usable(across) || !is_usable(down) || !outline.size().is_finite() {
            return None;
        }
        let across = fixed_point(across, shift);
        let anchor = [pixel(outline.centre().x), pixel(outline.centre().y)];
        Some(Self {
            bounds,
            shift,
            anchor,
            at_anchor: fixed_point(transform.undo(plane.at(anchor[0], anchor[1])) + pivot, shift),
            across,
            pixels_a_unit: across.map(|step| 1.0 / step as f64),
            down: fixed_point(down, shift),
            limit: size.map(|side| ((side as i64) << shift) as f64),
        })
    }

    pub fn moved(mut self, x: i64, y: i64) -> Self {
        self.bounds = self.bounds.moved(x, y);
        self.anchor = [self.anchor[0] + x, self.anchor[1] + y];
        self
    }

    /// What one pixel to the right adds to (u, v). Inside a [`Run`] the wrapping sum is exact.
    pub fn step(&self) -> [i32; 2] {
        self.across.map(|step| step as i32)
    }

    /// The part of row `y`, within `columns`, that the picture covers. `columns` is no wider than a screen.
    #[inline(always)]
    pub fn run(&self, y: i64, columns: Range<i64>) -> Option<Run> {
        let left = columns.start.max(self.bounds.left);
        let start = [0, 1].map(|axis| {
            let across = self.across[axis].wrapping_mul(left - self.anchor[0]);
            let down = self.down[axis].wrapping_mul(y - self.anchor[1]);
            self.at_anchor[axis].wrapping_add(across).wrapping_add(down)
        });
        let mut first = 0.0;
        let mut end = (columns.end.min(self.bounds.right) - left) as f64;
        for (axis, start) in start.into_iter().enumerate() {
            // Each edge is put half a unit from any value that a pixel can have, which is far more than the
            // rounding here, so the columns come out exact with no division.
            let [a, b] = [-0.5, self.limit[axis] - 0.5]
                .map(|edge| (edge - start as f64) * self.pixels_a_unit[axis] + 1.0);
            let (enters, leaves) = if a < b { (a, b) } else { (b, a) };
            first = if enters > first { enters } else { first };
            end = if leaves < end { leaves } else { end };
        }
        let first = i64::from(first as i32);
        let end = i64::from(end as i32);
        (first < end && (self.bounds.top..self.bounds.bottom).contains(&y)).then(|| Run {
            columns: left + first..left + end,
            start: [0, 1].map(|axis| (start[axis] + self.across[axis] * first) as i32),
        })
    }

    /// The picture's (column, row) under each pixel of `run`.
    #[inline]
    pub fn texels(&self, run: &Run) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [mut u, mut v] = run.start;
        let [du, dv] = self.step();
        let shift = self.shift;
        run.columns.clone().map(move |_| {
            let texel = ((u as u32 >> shift) as usize, (v as u32 >> shift) as usize);
            u = u.wrapping_add(du);
            v = v.wrapping_add(dv);
            texel
        })
    }
}

#[inline(always)]
fn fixed_point(point: Vec2, shift: u32) -> [i64; 2] {
    [point.x, point.y].map(|value| pixel(value * f64::from(1u32 << shift) + 0.5))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn runs_agree_with_the_inverse_map_in_real_numbers() {
        let mut rng = Rng::new(3);
        let mut compared = 0;
        let mut different = 0;
        for _ in 0..200 {
            let degrees = rng.between(0.0, 360.0);
            let k = f64::from(rng.int(8, 32) as i32) / 16.0;
            let transform = Transform {
                position: vec2(50.0, 50.0),
                scale: Vec2::ONE * k,
                turn: Vec2::direction(degrees),
            };
            let sampler = Sampler::new(32, 32, vec2(16.0, 16.0), transform).unwrap();
            let (sin, cos) = degrees.to_radians().sin_cos();
            for y in 0..100 {
                let mut row = [None; 100];
                if let Some(run) = sampler.run(y, 0..100) {
                    run.columns
                        .clone()
                        .zip(sampler.texels(&run))
                        .for_each(|(x, texel)| row[x as usize] = Some(texel));
                }
                for (x, texel) in row.into_iter().enumerate() {
                    let dx = x as f64 - 49.5;
                    let dy = y as f64 - 49.5;
                    let u = 16.0 + (dx * cos - dy * sin) / k;
                    let v = 16.0 + (dx * sin + dy * cos) / k;
                    let inside = (0.0..32.0).contains(&u) && (0.0..32.0).contains(&v);
                    compared += usize::from(inside);
                    different += usize::from(texel != inside.then_some((u as usize, v as usize)));
                }
            }
        }
        assert!(different * 100_000 < compared, "{different} of {compared} pixels differ");
    }

    #[test]
    fn one_pixel_stretched_over_a_screen_covers_exactly_that_screen() {
        let transform = Transform { scale: vec2(640.0, 480.0), ..Transform::at(Vec2::ZERO) };
        let sampler = Sampler::new(1, 1, Vec2::ZERO, transform).unwrap();
        assert_eq!(sampler.run(479, -10..1000).unwrap().columns, 0..640);
        assert!(sampler.run(480, -10..1000).is_none());
    }
}
