//! Where the cells of an entity's map are in the world.

use super::Entity;
use crate::assets::TileMap;
use crate::math::{Rect, Transform, Vec2, pixel, vec2};

#[derive(Clone, Copy)]
pub struct CellGrid {
    transform: Transform,
    cell_size: Vec2,
}

impl CellGrid {
    pub fn new(entity: &Entity, map: &TileMap) -> Self {
        Self { transform: entity.map_transform(), cell_size: map.cell_size }
    }

    /// The column and row that hold a point.
    #[inline]
    pub fn cell(&self, point: Vec2) -> [i64; 2] {
        let offset = if self.transform.is_plain() {
            point - self.transform.position
        } else {
            self.transform.undo(point)
        };
        [pixel(offset.x / self.cell_size.x), pixel(offset.y / self.cell_size.y)]
    }

    /// So many cells right and down from a cell's top left: 0.5 is its middle.
    #[inline]
    pub fn point(&self, [column, row]: [i64; 2], cells: f64) -> Vec2 {
        self.transform.apply(vec2(column as f64 + cells, row as f64 + cells).scaled(self.cell_size))
    }

    /// All that lies within so many cells of a cell's edges.
    pub fn area_round(&self, [column, row]: [i64; 2], cells: f64) -> Rect {
        let cell = Rect::sized(vec2(column as f64, row as f64), Vec2::ONE).grown(cells);
        Rect::around(cell.corners().map(|corner| self.transform.apply(corner.scaled(self.cell_size))))
    }
}
