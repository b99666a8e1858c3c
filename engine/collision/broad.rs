//! Finds the boxes that meet without trying every pair. Both methods give exactly the same answers.

use super::grid::Grid;
use super::quadtree::Quadtree;
use crate::limits;
use crate::math::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Method {
    #[default]
    Grid,
    Quadtree,
}

/// Its memory is kept from one build to the next.
#[derive(Default)]
pub struct BroadPhase {
    method: Method,
    grid: Grid,
    quadtree: Quadtree,
}

impl BroadPhase {
    /// Answers name boxes by their index in `boxes`.
    pub fn build(&mut self, method: Method, boxes: &[Rect]) {
        self.method = method;
        match method {
            Method::Grid => self.grid.build(boxes),
            Method::Quadtree => self.quadtree.build(boxes),
        }
    }

    /// Visits each box that overlaps or touches `area`, once.
    pub fn query(&self, area: Rect, mut visit: impl FnMut(u32)) {
        match self.method {
            Method::Grid => self.grid.query(area, &mut visit),
            Method::Quadtree => self.quadtree.query(area, &mut visit),
        }
    }

    /// Adds each pair that overlaps or touches, once and in no set order. It gives up soon after
    /// `pairs` passes [`limits::CONTACTS`].
    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        match self.method {
            Method::Grid => self.grid.pairs(pairs),
            Method::Quadtree => self.quadtree.pairs(pairs),
        }
    }

    /// The cells in use, for drawing.
    pub fn cells(&self) -> Vec<Rect> {
        match self.method {
            Method::Grid => self.grid.cells(),
            Method::Quadtree => self.quadtree.cells(),
        }
    }
}

pub(super) fn is_full(pairs: &[[u32; 2]]) -> bool {
    pairs.len() > limits::CONTACTS
}
