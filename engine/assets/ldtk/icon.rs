//! An entity's tile, fitted to the entity as the editor shows it.

use std::rc::Rc;

use super::Tileset;
use super::format::{EntityDefinition, TileRect};
use crate::assets::picture::{Pixels, check_size};
use crate::fault::Result;
use crate::math::pixel;
use crate::raster::Color;

pub struct Icon {
    tileset: Rc<Tileset>,
    tile_corner: [i64; 2],
    tile_sides: [i64; 2],
    sides: [i64; 2],
    pivot: [f32; 2],
    mode: String,
    /// For each axis, the near and the far.
    borders: [[i64; 2]; 2],
    opacity: f64,
}

impl Icon {
    pub fn new(
        tileset: Rc<Tileset>,
        tile: TileRect,
        sides: [u32; 2],
        pivot: [f32; 2],
        definition: &EntityDefinition,
    ) -> Result<Self> {
        let [left, top, tile_sides @ ..] = tile.area();
        let mode = definition.tile_render_mode.clone();
        let sides = if mode == "FullSizeUncropped" { tile_sides } else { sides.map(i64::from) };
        for [width, height] in [sides, tile_sides] {
            check_size(width.max(0) as usize, height.max(0) as usize, 1)?;
        }
        let border = |at: usize| definition.nine_slice_borders.get(at).map_or(0, |&border| i64::from(border));
        let borders = [[border(3), border(1)], [border(0), border(2)]];
        let opacity = definition.tile_opacity.unwrap_or(1.0);
        Ok(Self { tileset, tile_corner: [left, top], tile_sides, sides, pivot, mode, borders, opacity })
    }

    /// Which of the tile's columns, or rows, shows at one of the picture's.
    fn source(&self, axis: usize, at: i64) -> i64 {
        let side = self.sides[axis];
        let tile_side = self.tile_sides[axis];
        let [near, far] = self.borders[axis];
        let stretch = [0, 1].map(|axis| self.sides[axis] as f64 / self.tile_sides[axis] as f64);
        let scale = match self.mode.as_str() {
            "Repeat" => return at % tile_side,
            "NineSlice" if at < near => return at,
            "NineSlice" if at >= side - far => return at - side + tile_side,
            "NineSlice" => return near + (at - near) % (tile_side - near - far).max(1),
            "Stretch" => stretch[axis],
            "Cover" => stretch[0].max(stretch[1]),
            "FullSizeCropped" | "FullSizeUncropped" | "Crop" => 1.0,
            _ => stretch[0].min(stretch[1]),
        };
        let pivot = f64::from(self.pivot[axis]);
        pixel((at as f64 + 0.5 - pivot * side as f64) / scale + pivot * tile_side as f64)
    }

    pub fn paint(&self) -> Result<Pixels> {
        let [columns, rows] = [0, 1].map(|axis| {
            let sources = (0..self.sides[axis]).map(|at| self.source(axis, at));
            let in_tileset =
                |at| (0..self.tile_sides[axis]).contains(&at).then(|| self.tile_corner[axis] + at);
            Vec::from_iter(sources.map(in_tileset))
        });
        Pixels::from_fn(columns.len(), rows.len(), |x, y| match columns[x].zip(rows[y]) {
            Some((x, y)) => self.tileset.color(x, y).faded(self.opacity),
            None => Color::CLEAR,
        })
    }
}
