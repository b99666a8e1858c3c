//! Convex shapes for judging the engine by, which share no code with it.

use crate::math::{Vec2, vec2};

#[derive(Clone, Debug)]
pub enum Shape {
    Box(Vec2),
    Circle(f64),
    Convex(Vec<Vec2>),
}

impl Shape {
    pub fn polygon(corners: &[[f64; 2]]) -> Self {
        Self::Convex(corners.iter().map(|&[x, y]| vec2(x, y)).collect())
    }

    /// A box, a circle, a hexagon, a triangle and a diamond, each as wide and as high as `size`.
    pub fn all(size: f64) -> [Self; 5] {
        let half = size / 2.0;
        let fourth = size / 4.0;
        [
            Self::Box(vec2(size, size)),
            Self::Circle(half),
            Self::polygon(&[
                [-fourth, -half],
                [fourth, -half],
                [half, 0.0],
                [fourth, half],
                [-fourth, half],
                [-half, 0.0],
            ]),
            Self::polygon(&[[0.0, -half], [half, half], [-half, half]]),
            Self::polygon(&[[0.0, -half], [half, 0.0], [0.0, half], [-half, 0.0]]),
        ]
    }

    /// A circle has only its centre.
    fn corners(&self, at: Vec2) -> Vec<Vec2> {
        match self {
            Self::Box(size) => [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                .map(|[x, y]| at + vec2(x * size.x, y * size.y))
                .into(),
            Self::Circle(_) => vec![at],
            Self::Convex(corners) => corners.iter().map(|&corner| at + corner).collect(),
        }
    }

    fn radius(&self) -> f64 {
        if let Self::Circle(radius) = self { *radius } else { 0.0 }
    }
}

/// The least overlap of their shadows, over every direction that could part them. Negative if they are apart.
pub fn overlap(a: &Shape, at_a: Vec2, b: &Shape, at_b: Vec2) -> f64 {
    let ours = a.corners(at_a);
    let theirs = b.corners(at_b);
    let mut directions = Vec::new();
    for corners in [&ours, &theirs] {
        for (index, &corner) in corners.iter().enumerate() {
            let side = corners[(index + 1) % corners.len()] - corner;
            directions.push(vec2(side.y, -side.x));
        }
    }
    if a.radius() + b.radius() > 0.0 {
        directions.extend(ours.iter().flat_map(|&ours| theirs.iter().map(move |&theirs| ours - theirs)));
    }
    let along = |direction: Vec2| {
        let farthest = |corners: &[Vec2], sign: f64| {
            corners.iter().map(|corner| corner.dot(direction) * sign).fold(f64::MIN, f64::max)
                / direction.length()
        };
        let shared = (farthest(&ours, 1.0) + farthest(&theirs, -1.0))
            .min(farthest(&ours, -1.0) + farthest(&theirs, 1.0));
        shared + a.radius() + b.radius()
    };
    directions.into_iter().filter(|&direction| direction != Vec2::ZERO).map(along).fold(f64::MAX, f64::min)
}
