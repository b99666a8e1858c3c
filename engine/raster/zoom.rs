//! A zoomed view shows exactly the pixels of a plain one, magnified. These tables go between the two.

use std::ops::Range;

use crate::math::{PixelRect, Vec2, pixel};

/// One direction. World pixels count from the one at the target's edge.
#[derive(Default)]
pub struct Axis {
    /// For each pixel of the target, the world pixel under its centre.
    pub shown: Vec<u32>,
    /// For each world pixel and one more, the first of the target's that shows it or a later one.
    starts: Vec<u16>,
}

impl Axis {
    /// Returns the world pixel at the edge.
    fn set(&mut self, corner: f64, factor: f64, length: usize) -> i64 {
        // Moving by whole pixels of the target keeps the picture from shimmering.
        let scrolled = pixel(corner * factor) as f64;
        let under = |at: usize| pixel((scrolled + at as f64 + 0.5) / factor);
        let first = under(0);
        self.shown.clear();
        self.shown.extend((0..length).map(|at| (under(at) - first) as u32));
        self.starts.clear();
        for (&shown, at) in self.shown.iter().zip(0..) {
            self.starts.resize(shown as usize + 1, at);
        }
        self.starts.push(length as u16);
        first
    }

    /// The target's pixels that show `world`, which is in view.
    #[inline]
    pub fn magnified(&self, world: Range<i64>) -> Range<i64> {
        self.starts[world.start as usize].into()..self.starts[world.end as usize].into()
    }

    /// The opposite, for a range that is not empty.
    fn reduced(&self, target: Range<i64>) -> Range<i64> {
        self.shown[target.start as usize].into()..i64::from(self.shown[target.end as usize - 1]) + 1
    }
}

#[derive(Default)]
pub struct Zoom {
    pub across: Axis,
    pub down: Axis,
    /// The corner, factor and size that the tables were made for.
    made_for: Option<(Vec2, f64, [usize; 2])>,
    first: [i64; 2],
}

impl Zoom {
    /// Returns the world pixel at the top left of the target.
    pub fn set(&mut self, corner: Vec2, factor: f64, size: [usize; 2]) -> [i64; 2] {
        let view = Some((corner, factor, size));
        if std::mem::replace(&mut self.made_for, view) != view {
            self.first =
                [self.across.set(corner.x, factor, size[0]), self.down.set(corner.y, factor, size[1])];
        }
        self.first
    }

    pub fn magnified(&self, world: PixelRect) -> PixelRect {
        joined(self.across.magnified(world.left..world.right), self.down.magnified(world.top..world.bottom))
    }

    pub fn reduced(&self, target: PixelRect) -> PixelRect {
        joined(self.across.reduced(target.left..target.right), self.down.reduced(target.top..target.bottom))
    }
}

fn joined(columns: Range<i64>, rows: Range<i64>) -> PixelRect {
    PixelRect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
}
