//! Where the cells of an entity's map are in the world.

use super::Entity;
use crate::assets::TileMap;
use crate::math::{Vec2, pixel, vec2};

#[derive(Clone, Copy)]
pub struct CellGrid {
    origin: Vec2,
    cell_size: Vec2,
}

impl CellGrid {
    pub fn new(entity: &Entity, map: &TileMap) -> Self {
        Self { origin: entity.position - entity.shared.pivot(), cell_size: map.cell_size }
    }

    /// The column and row that hold a point.
    pub fn cell(&self, point: Vec2) -> [i64; 2] {
        let offset = point - self.origin;
        [pixel(offset.x / self.cell_size.x), pixel(offset.y / self.cell_size.y)]
    }

    /// So many cells right and down from a cell's top left: 0.5 is its middle.
    pub fn point(&self, [column, row]: [i64; 2], cells: f64) -> Vec2 {
        self.origin + vec2(column as f64 + cells, row as f64 + cells).scaled(self.cell_size)
    }
}
