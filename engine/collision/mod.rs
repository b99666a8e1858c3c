//! Collision geometry, with no knowledge of entities.
//!
//! A [`Body`] is convex [`Piece`]s or a pixel [`Mask`]. The [`BroadPhase`] finds bodies that are
//! near each other, `Body` says whether and when they meet, and [`resolve`] holds one back.
//! [`BoxTrees`] and [`Flow`] answer searches: what is near a point or a line, and which way leads to a cell.

mod body;
mod box_tree;
mod broad;
mod flow;
mod grid;
mod mask;
mod piece;
mod polygon;
mod quadtree;
mod response;
mod sweep;
#[cfg(test)]
mod tests;

pub use body::Body;
pub use box_tree::{BoxTrees, Probe};
pub use broad::{BroadPhase, Method};
pub use flow::{Cell, Flow, Maze};
pub use mask::{Mask, PlacedMask};
pub use piece::Piece;
pub use polygon::Polygon;
pub use response::{
    CRUSHING_DEPTH, Gather, Intent, Log, Obstacle, Outcome, Response, Slopes, Surroundings, is_notch, resolve,
};
pub use sweep::sweep_boxes;

use crate::math::Vec2;

/// Shapes this close count as touching, which absorbs rounding in positions.
pub const SKIN: f64 = 1e-6;

/// How a first shape meets a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    /// The unit direction that takes the first shape out of the second.
    pub normal: Vec2,
    /// How far to go along the normal. Negative when the shapes are apart.
    pub depth: f64,
    pub point: Vec2,
    /// They meet corner to corner, so the normal is a toss-up.
    pub is_corner: bool,
}

impl Hit {
    /// The same hit, as the second shape sees it.
    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    fn counts(&self, touching: bool) -> bool {
        self.depth > least_depth(touching)
    }
}

fn least_depth(touching: bool) -> f64 {
    if touching { -SKIN } else { SKIN }
}

/// A hit, and the part of the step that had passed when it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub time: f64,
    pub hit: Hit,
}

impl Impact {
    pub fn coincides(&self, other: &Self) -> bool {
        // The depth is the way still to go, so at a wild speed it keeps "together" within a sliver of a pixel.
        (self.time - other.time).abs() < (0.01 / self.hit.depth.max(other.hit.depth).max(1.0)).min(1e-9)
    }

    /// Whether this comes first. At a seam a face and a corner are met together, and the face wins.
    pub fn precedes(&self, other: &Self) -> bool {
        if self.coincides(other) {
            other.hit.is_corner && !self.hit.is_corner
        } else {
            self.time < other.time
        }
    }

    pub fn keep_earliest(self, earliest: &mut Option<Self>) -> bool {
        let is_earliest = earliest.is_none_or(|earliest| self.precedes(&earliest));
        if is_earliest {
            *earliest = Some(self);
        }
        is_earliest
    }
}
