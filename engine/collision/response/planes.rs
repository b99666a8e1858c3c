//! The motions that are left to a body that is against several surfaces at once.

use crate::math::{Vec2, vec2};

/// A wedge so narrow that it would shoot a body out this many times faster than it closes crushes it instead.
pub const FASTEST_ESCAPE: f64 = 4.0;

/// A surface that a body is against.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Vec2,
    /// How far it moves along its normal in the step.
    pub advance: f64,
    /// The least velocity along the normal that the body may keep.
    pub least_speed: f64,
    /// The solid's number, and the piece's middle, which together name the obstacle.
    pub solid: u32,
    pub centre: Vec2,
    pub gives_way: bool,
}

impl Plane {
    pub fn allows(&self, motion: Vec2) -> bool {
        motion.dot(self.normal) >= self.advance - 1e-9
    }

    pub fn is_closing(&self) -> bool {
        !self.allows(Vec2::ZERO)
    }

    pub fn opposes(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) < -0.1
    }

    /// The one motion that keeps to both.
    pub fn corner_with(&self, other: &Self) -> Option<Vec2> {
        with_components(self.normal, self.advance, other.normal, other.advance)
    }
}

/// The vector that has these lengths along two directions, unless they are parallel.
pub fn with_components(a: Vec2, along_a: f64, b: Vec2, along_b: f64) -> Option<Vec2> {
    let determinant = a.cross(b);
    (determinant.abs() > 1e-9).then(|| {
        vec2(along_a * b.y - along_b * a.y, along_b * a.x - along_a * b.x) / determinant + Vec2::ZERO
    })
}

/// The motion nearest to `wanted` that all of `planes` allow, if there is one of a sane length.
pub fn nearest_allowed(wanted: Vec2, planes: &[Plane]) -> Option<Vec2> {
    let fastest = planes.iter().map(|plane| plane.advance.abs()).fold(0.0, f64::max);
    let longest = wanted.length() + FASTEST_ESCAPE * fastest + 1e-9;
    let mut nearest: Option<Vec2> = None;
    let mut consider = |motion: Vec2| {
        if planes.iter().all(|plane| plane.allows(motion))
            && motion.length() <= longest
            && nearest.is_none_or(|nearest| (motion - wanted).length() < (nearest - wanted).length())
        {
            nearest = Some(motion);
        }
    };
    consider(wanted);
    consider(Vec2::ZERO);
    for (index, plane) in planes.iter().enumerate() {
        consider(wanted + plane.normal * (plane.advance - wanted.dot(plane.normal)));
        planes[..index].iter().filter_map(|other| plane.corner_with(other)).for_each(&mut consider);
    }
    nearest
}
