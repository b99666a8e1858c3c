//! A tileset's picture, cut as LDtk cuts it. All the levels of a project share it.

use std::rc::Rc;
use std::sync::Arc;

use super::format::TilesetDefinition;
use crate::assets::picture::{Picture, Pixels};
use crate::assets::tile_map::{Budget, Tile, Tiles};
use crate::assets::{FileId, Folders};
use crate::fault::Result;
use crate::math::PixelRect;
use crate::raster::{Color, Image};

pub struct Tileset {
    pub pixels: Pixels,
    /// A tile's number is its id plus one.
    pub tiles: Rc<Tiles>,
    pub side: usize,
    padding: usize,
    stride: usize,
    columns: usize,
}

impl Tileset {
    pub fn read(folders: &Folders, file: &FileId, definition: &TilesetDefinition) -> Result<Self> {
        let pixels = folders.decode(file, Picture::decode)?.frames.swap_remove(0);
        let side = usize::from(definition.tile_grid_size.max(1));
        let padding = usize::from(definition.padding);
        let stride = side + usize::from(definition.spacing);
        // A last row or column that is cut short counts too.
        let [columns, rows] = pixels.size().map(|length| length.saturating_sub(2 * padding).div_ceil(stride));
        Budget::default()
            .spend((columns * rows).saturating_mul(side.saturating_mul(side + 16).saturating_add(100)))?;
        let mut tileset = Self { pixels, tiles: Rc::default(), side, padding, stride, columns };
        let mut tiles = Tiles::new();
        for id in 0..columns * rows {
            let [left, top] = [id % columns, id / columns].map(|cell| (padding + cell * stride) as i64);
            let image = Image::from_fn(side, side, |x, y| tileset.color(left + x as i64, top + y as i64));
            tiles.insert(id as u32 + 1, Tile::plain(Arc::new(image)));
        }
        for tag in &definition.enum_tags {
            for id in &tag.tile_ids {
                if let Some(tile) = tiles.get_mut(&id.saturating_add(1)) {
                    tile.tags.push(tag.enum_value_id.as_str().into());
                }
            }
        }
        for custom in &definition.custom_data {
            if let Some(tile) = tiles.get_mut(&custom.tile_id.saturating_add(1)) {
                tile.properties.insert("data".into(), custom.data.as_str().into());
            }
        }
        tileset.tiles = Rc::new(tiles);
        Ok(tileset)
    }

    /// Clear outside the picture.
    pub fn color(&self, x: i64, y: i64) -> Color {
        let is_inside = PixelRect::of_size(self.pixels.size()).contains(x, y);
        if is_inside { self.pixels.color(x as usize, y as usize) } else { Color::CLEAR }
    }

    /// The tile with this top left corner, and its number.
    pub fn at(&self, corner: [u16; 2]) -> Option<(u32, &Tile)> {
        let cell = |at: u16| usize::from(at).checked_sub(self.padding).filter(|at| at % self.stride == 0);
        let column = Some(cell(corner[0])? / self.stride).filter(|&column| column < self.columns)?;
        let number = (cell(corner[1])? / self.stride * self.columns + column + 1) as u32;
        Some((number, self.tiles.get(&number)?))
    }
}
