//! Upright rectangles, in real numbers and in whole pixels.

use super::{Vec2, pixel, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { min: vec2(left, top), max: vec2(right, bottom) }
    }

    pub fn sized(corner: Vec2, size: Vec2) -> Self {
        Self::between(corner, corner + size)
    }

    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .map(|point| Self { min: point, max: point })
            .reduce(Self::union)
            .unwrap_or_default()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Clockwise on screen, from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - Vec2::ONE * margin, max: self.max + Vec2::ONE * margin }
    }

    /// All the ground covered while moving by `motion`.
    pub fn swept(self, motion: Vec2) -> Self {
        self.union(self.moved(motion))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Inside out where the two are apart.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Itself, or everywhere if it has overflowed.
    #[inline]
    pub fn finite(self) -> Self {
        let size = self.size();
        if size.x + size.y < f64::MAX { self } else { Self::default().grown(1e301) }
    }

    /// Whether all of `other` lies within it.
    #[inline]
    pub fn holds(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// The gap on each axis: negative where the two overlap, zero where they touch.
    pub fn gaps(self, other: Self) -> Vec2 {
        (self.min - other.max).max(other.min - self.max)
    }

    /// The larger of the two [`gaps`](Self::gaps).
    pub fn gap(self, other: Self) -> f64 {
        let gaps = self.gaps(other);
        gaps.x.max(gaps.y)
    }

    /// Every pixel that the rectangle reaches into.
    pub fn pixels(self) -> PixelRect {
        PixelRect {
            left: pixel(self.min.x),
            top: pixel(self.min.y),
            right: -pixel(-self.max.x),
            bottom: -pixel(-self.max.y),
        }
    }
}

/// `right` and `bottom` are one past the last pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl PixelRect {
    pub fn sized(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// With its corner at (0, 0).
    pub fn of_size([width, height]: [usize; 2]) -> Self {
        Self::sized(0, 0, width as i64, height as i64)
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn moved(self, x: i64, y: i64) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn clipped(self, to: Self) -> Self {
        Self {
            left: self.left.max(to.left),
            top: self.top.max(to.top),
            right: self.right.min(to.right),
            bottom: self.bottom.min(to.bottom),
        }
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.left as f64, self.top as f64, self.right as f64, self.bottom as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gap_is_the_larger_of_the_two_axis_gaps() {
        let a = Rect::new(1.0, 1.0, 3.0, 3.0);
        let b = Rect::new(2.0, 2.0, 4.0, 4.0);
        assert_eq!(a.gap(b), -1.0);
        assert_eq!(a.intersection(b), Rect::new(2.0, 2.0, 3.0, 3.0));
        let apart = Rect::new(1.2, 1.0, 2.8, 2.6).gap(Rect::new(3.6, 3.0, 5.3, 4.5));
        assert!((apart - 0.8).abs() < 1e-12);
        assert_eq!(Rect::new(0.0, 0.0, 2.0, 2.0).gap(Rect::new(2.0, 0.0, 4.0, 2.0)), 0.0);
    }
}
