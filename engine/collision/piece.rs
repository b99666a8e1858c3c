//! Convex shapes standing still, and the separating axis test between them.

use smallvec::SmallVec;

use super::{Hit, SKIN};
use crate::math::{Rect, Transform, Vec2, vec2};

/// Clockwise on screen.
pub type Corners = SmallVec<[Vec2; 8]>;

#[derive(Clone, Debug)]
pub enum Piece {
    Box(Rect),
    Circle { centre: Vec2, radius: f64 },
    Convex(Corners),
}

/// The top and bottom come first, so that they win a tie with the sides.
const UPRIGHT: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];

impl Piece {
    pub fn point(centre: Vec2) -> Self {
        Self::Circle { centre, radius: 0.0 }
    }

    pub fn placed_box(rect: Rect, transform: &Transform) -> Self {
        if transform.is_upright() {
            Self::Box(Rect::between(transform.apply(rect.min), transform.apply(rect.max)))
        } else {
            Self::placed_convex(&rect.corners(), transform)
        }
    }

    /// Uneven scaling makes an ellipse, for which a polygon stands in.
    pub fn placed_circle(centre: Vec2, radius: f64, transform: &Transform) -> Self {
        if transform.scale.x.abs() == transform.scale.y.abs() {
            return Self::Circle {
                centre: transform.apply(centre),
                radius: radius * transform.scale.x.abs(),
            };
        }
        let corners: [Vec2; 32] =
            std::array::from_fn(|i| centre + Vec2::direction(i as f64 * -11.25) * radius);
        Self::placed_convex(&corners, transform)
    }

    pub fn placed_convex(corners: &[Vec2], transform: &Transform) -> Self {
        let mut corners: Corners = corners.iter().map(|&corner| transform.apply(corner)).collect();
        if transform.scale.x * transform.scale.y < 0.0 {
            corners.reverse();
        }
        Self::Convex(corners)
    }

    pub fn placed(&self, transform: &Transform) -> Self {
        match self {
            Self::Box(rect) => Self::placed_box(*rect, transform),
            Self::Circle { centre, radius } => Self::placed_circle(*centre, *radius, transform),
            Self::Convex(corners) => Self::placed_convex(corners, transform),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(rect) => *rect,
            Self::Circle { centre, radius } => Rect::between(*centre, *centre).grown(*radius),
            Self::Convex(corners) => Rect::around(corners.iter().copied()),
        }
    }

    #[inline]
    pub fn bounds_of(pieces: &[Self]) -> Rect {
        pieces.iter().map(Self::bounds).reduce(Rect::union).unwrap_or_default()
    }

    #[inline(always)]
    pub fn moved(&self, by: Vec2) -> Self {
        #[inline(never)]
        fn moved_corners(corners: &Corners, by: Vec2) -> Corners {
            corners.iter().map(|&corner| corner + by).collect()
        }
        match self {
            Self::Box(rect) => Self::Box(rect.moved(by)),
            Self::Circle { centre, radius } => Self::Circle { centre: *centre + by, radius: *radius },
            Self::Convex(corners) => Self::Convex(moved_corners(corners, by)),
        }
    }

    /// Empty for a circle.
    pub fn corners(&self) -> Corners {
        match self {
            Self::Box(rect) => rect.corners().into_iter().collect(),
            Self::Circle { .. } => Corners::new(),
            Self::Convex(corners) => corners.clone(),
        }
    }

    /// The leftmost and rightmost x of the part between the heights `top` and `bottom`.
    pub fn extent_between(&self, top: f64, bottom: f64) -> Option<(f64, f64)> {
        match self {
            Self::Box(rect) => {
                (rect.min.y <= bottom && top <= rect.max.y).then_some((rect.min.x, rect.max.x))
            }
            Self::Circle { centre, radius } => {
                let rise = centre.y.clamp(top, bottom) - centre.y;
                let half = (radius * radius - rise * rise).sqrt();
                (half >= 0.0).then_some((centre.x - half, centre.x + half))
            }
            Self::Convex(corners) => edges(corners)
                .filter(|(a, b)| a.y.min(b.y) <= bottom && top <= a.y.max(b.y))
                .map(|(a, b)| {
                    let x_near = |end: Vec2| match end.y.clamp(top, bottom) {
                        y if y == end.y => end.x,
                        y => a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x),
                    };
                    (x_near(a).min(x_near(b)), x_near(a).max(x_near(b)))
                })
                .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))),
        }
    }

    /// As [`against`](Self::against), if the gap between the two is less than `within`.
    #[inline]
    pub fn touches(&self, other: &Self, within: f64) -> Option<Hit> {
        if let (Self::Circle { centre: a, radius: ours }, Self::Circle { centre: b, radius: theirs }) =
            (self, other)
            && (*a - *b).dot(*a - *b) > (ours + theirs + SKIN + within).powi(2)
        {
            return None;
        }
        Some(self.against(other)).filter(|hit| hit.depth > -within)
    }

    /// The shortest way out of `other`, or the way to it when the two are apart.
    pub fn against(&self, other: &Self) -> Hit {
        match (self, other) {
            (&Self::Circle { centre, radius }, _) => {
                let (normal, distance) = other.nearest_surface(centre);
                let depth = radius - distance;
                Hit {
                    normal,
                    depth,
                    point: centre - normal * (radius - depth.min(radius) / 2.0),
                    is_corner: false,
                }
            }
            (_, Self::Circle { .. }) => other.against(self).reversed(),
            _ => {
                let mut best = Hit { depth: f64::INFINITY, ..Hit::default() };
                self.axes(other, |normal, gap, _| {
                    let tied = (gap + best.depth).abs() < 2.0 * SKIN;
                    if tied {
                        best.is_corner |= normal.cross(best.normal).abs() > SKIN;
                    } else if -gap < best.depth {
                        best = Hit { normal, depth: 0.0 - gap, ..Hit::default() };
                    }
                });
                Hit { point: self.meeting_point(other, best.normal), ..best }
            }
        }
    }

    /// Calls `visit` with each direction that could part two flat-sided pieces, the gap along it, and
    /// whether it is that of a sloping face of `other`.
    #[inline(always)]
    pub(super) fn axes(&self, other: &Self, mut visit: impl FnMut(Vec2, f64, bool)) {
        let a = self.bounds();
        let b = other.bounds();
        let upright_gaps = [b.min.y - a.max.y, a.min.y - b.max.y, b.min.x - a.max.x, a.min.x - b.max.x];
        // These are a box's own axes. They also cap the ends of a polygon squashed to a line.
        UPRIGHT.into_iter().zip(upright_gaps).for_each(|(normal, gap)| visit(normal, gap, false));
        for (faces, against, sign) in [(other, self, 1.0), (self, other, -1.0)] {
            let Self::Convex(faces) = faces else { continue };
            let corners = against.corners();
            for (start, normal) in edges(faces).filter_map(|(a, b)| Some((a, outward(a, b)?))) {
                let gap =
                    corners.iter().map(|&corner| (corner - start).dot(normal)).fold(f64::INFINITY, f64::min);
                visit(normal * sign, gap, sign > 0.0 && normal.x * normal.y != 0.0);
            }
        }
    }

    /// The outward direction at the surface nearest `point`, and how far outside it the point is.
    fn nearest_surface(&self, point: Vec2) -> (Vec2, f64) {
        let away_from = |from: Vec2| {
            let distance = (point - from).length();
            (if distance > 0.0 { (point - from) / distance } else { UPRIGHT[0] }, distance)
        };
        if let Self::Circle { centre, radius } = *self {
            let (normal, distance) = away_from(centre);
            return (normal, distance - radius);
        }
        if let Self::Box(rect) = *self {
            let outside = point - point.max(rect.min).min(rect.max);
            match (outside.x, outside.y) {
                (x, y) if x.abs().max(y.abs()) <= SKIN => {}
                (0.0, y) => return (vec2(0.0, y.signum()), y.abs()),
                (x, 0.0) => return (vec2(x.signum(), 0.0), x.abs()),
                _ => return away_from(point.max(rect.min).min(rect.max)),
            }
        }
        let inside = Self::Box(Rect::between(point, point)).against(self);
        if inside.depth >= -SKIN {
            return (inside.normal, -inside.depth);
        }
        let nearest_on = |(a, b): (Vec2, Vec2)| {
            let along = (point - a).dot(b - a) / (b - a).dot(b - a);
            match outward(a, b)
                .filter(|&normal| (0.0..=1.0).contains(&along) && (point - a).dot(normal) >= 0.0)
            {
                // A face's own normal is exact, where one found by subtracting points would wobble.
                Some(normal) => (normal, (point - a).dot(normal)),
                None => away_from(a),
            }
        };
        edges(&self.corners())
            .map(nearest_on)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((UPRIGHT[0], f64::INFINITY))
    }

    /// The middle of the stretch where two flat-sided pieces face each other across `normal`.
    pub(super) fn meeting_point(&self, other: &Self, normal: Vec2) -> Vec2 {
        if let (Self::Box(a), Self::Box(b)) = (self, other) {
            return a.intersection(*b).centre();
        }
        let side = normal.perpendicular();
        let front = |piece: &Self, towards: Vec2| {
            let corners = piece.corners();
            let reach = corners.iter().map(|corner| corner.dot(towards)).fold(f64::NEG_INFINITY, f64::max);
            let leading = corners.iter().filter(|corner| corner.dot(towards) > reach - 1e-3);
            Rect::around(leading.map(|corner| vec2(corner.dot(side), corner.dot(normal))))
        };
        let middle = front(self, -normal).intersection(front(other, normal)).centre();
        side * middle.x + normal * middle.y
    }
}

pub(super) fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The outward normal of the edge from `a` to `b`, unless it has no length.
pub(super) fn outward(a: Vec2, b: Vec2) -> Option<Vec2> {
    Some((b - a).perpendicular().normalized() + Vec2::ZERO).filter(|&normal| normal != Vec2::ZERO)
}
