//! Points and directions, with y pointing down and angles in degrees counter-clockwise on screen.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

pub const fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub const ZERO: Self = vec2(0.0, 0.0);
    pub const ONE: Self = vec2(1.0, 1.0);
    /// Keeps sums of positions finite.
    pub const FARTHEST: f64 = 1e300;

    /// The unit vector at `degrees`. Exact at right angles, so that a quarter turn stays on the grid.
    pub fn direction(degrees: f64) -> Self {
        if degrees == 0.0 {
            return vec2(1.0, 0.0);
        }
        // The remainder is a slow call, and most angles need none.
        let degrees = match degrees {
            0.0..360.0 => degrees,
            -360.0..0.0 if degrees != -360.0 => degrees + 360.0,
            _ => degrees.rem_euclid(360.0),
        };
        let quarters = (degrees / 90.0) as u32;
        let (sin, cos) = libm::sincos((degrees - f64::from(quarters) * 90.0).to_radians());
        // Subtracting from zero avoids the negative zero that negating would give.
        match quarters % 4 {
            0 => vec2(cos, 0.0 - sin),
            1 => vec2(0.0 - sin, -cos),
            2 => vec2(-cos, sin),
            _ => vec2(sin, cos),
        }
    }

    pub fn angle(self) -> f64 {
        libm::atan2(0.0 - self.y, self.x).to_degrees()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> f64 {
        let squared = self.dot(self);
        if squared.is_finite() { squared.sqrt() } else { libm::hypot(self.x, self.y) }
    }

    /// Zero stays zero.
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// Turns by the angle whose [`direction`](Self::direction) is `turn`.
    pub fn turned(self, turn: Self) -> Self {
        vec2(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    pub fn perpendicular(self) -> Self {
        vec2(self.y, -self.x)
    }

    pub fn scaled(self, by: Self) -> Self {
        vec2(self.x * by.x, self.y * by.y)
    }

    /// Negated on each axis that is flipped.
    #[inline]
    pub fn flipped(self, flips: [bool; 2]) -> Self {
        let [x, y] = flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        self.scaled(vec2(x, y))
    }

    /// Cut short at [`FARTHEST`](Self::FARTHEST).
    #[inline]
    pub fn bounded(self) -> Self {
        self.min(Self::ONE * Self::FARTHEST).max(Self::ONE * -Self::FARTHEST)
    }

    pub fn floor(self) -> Self {
        vec2(super::pixel(self.x) as f64, super::pixel(self.y) as f64)
    }

    pub fn min(self, other: Self) -> Self {
        let least = |a: f64, b: f64| if a < b { a } else { b };
        vec2(least(self.x, other.x), least(self.y, other.y))
    }

    pub fn max(self, other: Self) -> Self {
        let most = |a: f64, b: f64| if a > b { a } else { b };
        vec2(most(self.x, other.x), most(self.y, other.y))
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        vec2(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ninety_degrees_points_exactly_up_the_screen() {
        assert_eq!(Vec2::direction(90.0), vec2(0.0, -1.0));
        assert_eq!(Vec2::direction(-180.0), vec2(-1.0, 0.0));
        assert_eq!(vec2(2.0, 1.0).turned(Vec2::direction(90.0)), vec2(1.0, -2.0));
    }

    #[test]
    fn angle_undoes_direction_in_every_quadrant() {
        for degrees in [-150.0, -60.0, 30.0, 120.0, 180.0] {
            assert!((Vec2::direction(degrees).angle() - degrees).abs() < 1e-9, "{degrees}");
        }
    }
}
