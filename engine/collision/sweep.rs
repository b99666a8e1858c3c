//! When a moving convex piece first meets a still one. The times are solved for, so no speed tunnels.

use super::piece::{edges, outward};
use super::{Hit, Impact, Piece, SKIN, least_depth};
use crate::math::{Rect, Vec2};

impl Piece {
    /// The moment that this piece, moving by `motion`, comes into `other` from outside.
    pub fn enters(&self, motion: Vec2, other: &Self, touching: bool) -> Option<Impact> {
        let needed = least_depth(touching);
        let (time, normal, is_corner) = match (self, other) {
            (&Self::Circle { centre, radius }, _) => ray(centre, motion, other, radius - needed)?,
            (_, &Self::Circle { centre, radius }) => {
                let (time, normal, is_corner) = ray(centre, -motion, self, radius - needed)?;
                (time, -normal, is_corner)
            }
            _ => {
                let mut window = Window::new(motion, needed);
                self.axes(other, |normal, gap, is_slope| window.narrow(normal, gap, is_slope));
                (window.is_open() && window.opens >= 0.0).then_some((
                    window.opens,
                    window.normal,
                    window.is_corner,
                ))?
            }
        };
        // Step from the depth that counts as a hit back to the very surface.
        let time = time + needed / motion.dot(normal);
        let time = if time > 0.0 { time.min(1.0) } else { 0.0 };
        let arrived = self.moved(motion * time);
        let point = match (&arrived, other) {
            (&Self::Circle { centre, radius }, _) => centre - normal * radius,
            (_, &Self::Circle { centre, radius }) => centre + normal * radius,
            _ => arrived.meeting_point(other, normal),
        };
        let depth = (0.0 - motion.dot(normal)) * (1.0 - time);
        Some(Impact { time, hit: Hit { normal, depth, point, is_corner } })
    }
}

/// The first hit of a step in which each of two upright boxes came to where it is by its motion. If their contact
/// `goes_on` from the last step, it counts only if it still holds, and is described as it now stands.
#[inline]
pub fn sweep_boxes(ends: [Rect; 2], motions: [Vec2; 2], touching: bool, goes_on: bool) -> Option<Impact> {
    let needed = least_depth(touching);
    let hit = |[a, b]: [Rect; 2]| {
        let hit = (-a.gap(b) > needed).then(|| Piece::Box(a).against(&Piece::Box(b)))?;
        Some(Impact { time: 0.0, hit })
    };
    let [a, b] = [0, 1].map(|side| ends[side].moved(-motions[side]));
    if -a.gap(b) > needed {
        return hit(if goes_on { ends } else { [a, b] });
    }
    let first = Piece::Box(a).enters(motions[0] - motions[1], &Piece::Box(b), touching)?;
    if goes_on && first.time == 0.0 {
        return hit(ends);
    }
    Some(Impact { hit: Hit { point: first.hit.point + motions[1] * first.time, ..first.hit }, ..first })
}

/// The stretch of time in which no axis parts two pieces.
pub(super) struct Window {
    motion: Vec2,
    needed_depth: f64,
    pub opens: f64,
    pub closes: f64,
    normal: Vec2,
    is_corner: bool,
}

impl Window {
    fn new(motion: Vec2, needed_depth: f64) -> Self {
        Self {
            motion,
            needed_depth,
            opens: f64::NEG_INFINITY,
            closes: 1.0,
            normal: Vec2::ZERO,
            is_corner: false,
        }
    }

    /// When `moving` overlaps or touches `still` on its way, if ever.
    pub fn of_boxes(moving: Rect, motion: Vec2, still: Rect) -> Option<Self> {
        let mut window = Self::new(motion, -SKIN);
        Piece::Box(moving).axes(&Piece::Box(still), |normal, gap, _| window.narrow(normal, gap, false));
        window.opens = window.opens.max(0.0);
        window.is_open().then_some(window)
    }

    fn is_open(&self) -> bool {
        self.opens <= self.closes
    }

    #[inline(always)]
    fn narrow(&mut self, normal: Vec2, gap: f64, is_slope: bool) {
        let gap = gap + self.needed_depth;
        let approach = -self.motion.dot(normal);
        if approach <= 0.0 {
            self.closes =
                if gap >= 0.0 { f64::NEG_INFINITY } else { self.closes.min(gap.abs() / approach.abs()) };
            return;
        }
        // Rounding gives a surface that is slid along a tiny approach, which must not pass for a tie.
        if gap > approach {
            self.closes = f64::NEG_INFINITY;
            return;
        }
        // Ties are judged at the surface, where a slow axis is not put late by the skin.
        let surface_time = (gap - self.needed_depth) / approach;
        let lead = match -self.motion.dot(self.normal) {
            0.0 => f64::INFINITY,
            best_approach => (surface_time - (self.opens - self.needed_depth / best_approach)) * approach,
        };
        if lead.abs() < SKIN {
            self.is_corner |= normal.cross(self.normal).abs() > SKIN;
            // The tip of a ramp is the start of its slope, and not a wall of no height.
            if is_slope && (self.normal.y == 0.0 || approach < -self.motion.dot(self.normal)) {
                self.opens = gap / approach;
                self.normal = normal;
            }
        } else if gap / approach > self.opens {
            self.opens = gap / approach;
            self.normal = normal;
            self.is_corner = false;
        }
    }
}

/// When a point moving from `start` first comes within `reach` of `piece`, the normal there, and
/// whether that is at a corner.
#[inline]
fn ray(start: Vec2, motion: Vec2, piece: &Piece, reach: f64) -> Option<(f64, Vec2, bool)> {
    match piece {
        Piece::Circle { centre, radius } => ray_to_circle(start - *centre, motion, radius + reach),
        Piece::Box(rect) => ray_to_outline(start, motion, &rect.corners(), reach),
        Piece::Convex(corners) => ray_to_outline(start, motion, corners, reach),
    }
}

fn ray_to_outline(start: Vec2, motion: Vec2, corners: &[Vec2], reach: f64) -> Option<(f64, Vec2, bool)> {
    let faces = edges(corners).filter(|&(a, b)| motion.cross(b - a) < 0.0).filter_map(|(a, b)| {
        let normal = outward(a, b)?;
        let height = (start - a).dot(normal) - reach;
        let approach = -motion.dot(normal);
        let time = height / approach;
        let along = (start + motion * time - a).dot(b - a);
        (height >= 0.0 && approach > 0.0 && time <= 1.0 && (0.0..=(b - a).dot(b - a)).contains(&along))
            .then_some((time, normal, false))
    });
    let rounded_corners = corners.iter().filter_map(|&corner| ray_to_circle(start - corner, motion, reach));
    faces.chain(rounded_corners).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// `start` is measured from the circle's centre.
#[inline]
fn ray_to_circle(start: Vec2, motion: Vec2, radius: f64) -> Option<(f64, Vec2, bool)> {
    // Most are left behind or out of reach, which takes no square root to see.
    let farthest = radius + motion.x.abs() + motion.y.abs() + SKIN;
    if start.dot(motion) >= 0.0 || start.dot(start) > farthest * farthest {
        return None;
    }
    let length = motion.length();
    let heading = motion / length;
    // Working from the closest approach keeps its precision when the motion is huge.
    let ahead = -start.dot(heading);
    let aside = start.cross(heading);
    let half_chord = (radius * radius - aside * aside).sqrt();
    let distance = ahead - half_chord;
    (radius > 0.0 && half_chord > 0.0 && (0.0..=length).contains(&distance) && length > 0.0).then(|| {
        let normal = (heading.perpendicular() * aside - heading * half_chord).normalized();
        (distance / length, normal, true)
    })
}
