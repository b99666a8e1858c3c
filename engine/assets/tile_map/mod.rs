//! A map as it was loaded, from Tiled, from LDtk or from rows of characters.

mod drawing;
mod layer;
mod object;
mod solids;
mod tile;
mod typed;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use drawing::{LayerView, Scenery};
pub use layer::{Content, Layer, LooseTile};
pub use object::{Figure, MapObject, ObjectPicture, Shape};
pub use tile::{Tile, TileId, Tiles};

use super::Animation;
use super::picture::{Picture, Pixels};
use super::slices::Cutout;
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::{PixelRect, Rect, Vec2, vec2};
use crate::raster::Color;

pub type Properties = serde_json::Map<String, serde_json::Value>;

/// In properties, the key of an object that stands for a place `[x, y]` from the map's corner.
pub const POINT: &str = "$point";
/// The key of one that stands for the entity made from the map's object with this id.
pub const REFERENCE: &str = "$object";

/// Nobody reads more.
const MOST_WARNINGS: usize = 20;

/// Another level of an LDtk world.
pub struct Neighbour {
    /// The name that loads it.
    pub map: String,
    pub direction: String,
    /// From this map's corner.
    pub area: Rect,
}

#[derive(Default)]
pub struct TileMap {
    pub name: Rc<str>,
    pub cell_size: Vec2,
    pub cells: PixelRect,
    /// Where that is not a whole number of cells.
    pub size: Option<Vec2>,
    pub tiles: Rc<Tiles>,
    pub layers: Vec<Layer>,
    pub objects: Vec<MapObject>,
    /// The pictures of objects that are not tiles, by their keys. Most are never shown, so each is painted when it is.
    pub pictures: BTreeMap<String, Box<dyn Fn() -> Result<Pixels>>>,
    pub background: Option<Color>,
    /// Whether columns, then rows, are drawn backwards. It shows only where tiles overhang.
    pub backwards: [bool; 2],
    /// What `game.toml` says of tiles' own shapes.
    pub tile_shapes: Option<bool>,
    /// How far any tile collides beyond its cell.
    pub shape_overhang: f64,
    /// What is wrong with those shapes, which matters only if they are used.
    pub shape_flaws: Vec<Fault>,
    /// What only scripts have a use for, by the keys that `map_info` gives it under.
    pub info: Properties,
    pub neighbours: Vec<Neighbour>,
    /// The tags and the fields that entities have in any level of its file.
    pub project_tags: Vec<String>,
    pub project_fields: Vec<String>,
    pub warnings: Vec<Fault>,
}

pub fn check_cells(cells: PixelRect) -> Result<usize> {
    match cells.width().max(0).saturating_mul(cells.height().max(0)) as u64 {
        count if count > limits::MAP_CELLS as u64 => {
            fail!(
                "a layer of {}x{} cells is over the limit of {}",
                cells.width(),
                cells.height(),
                limits::shown::MAP_CELLS
            )
        }
        count => Ok(count as usize),
    }
}

/// The bytes of a map's tiles and pictures so far.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, pixels: usize) -> Result<()> {
        self.0 = self.0.saturating_add(pixels.saturating_mul(4));
        if self.0 > limits::MAP_BYTES {
            fail!("the map's tiles and pictures pass the limit of {}", limits::shown::MAP_BYTES);
        }
        Ok(())
    }
}

impl TileMap {
    pub fn empty(name: &str, cell_size: Vec2, cells: PixelRect) -> Self {
        Self { name: name.into(), cell_size, cells, ..Self::default() }
    }

    pub(super) fn add_layer(&mut self, layer: Layer) -> Result<()> {
        if self.layers.len() == limits::MAP_LAYERS {
            fail!("the map has more than the limit of {} layers", limits::MAP_LAYERS);
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Once for each message.
    pub(super) fn warn(&mut self, fault: Fault) {
        if self.warnings.len() < MOST_WARNINGS
            && self.warnings.iter().all(|known| known.message != fault.message)
        {
            self.warnings.push(fault.warning());
        }
    }

    #[inline]
    pub fn tiles_of<'a>(&'a self, layer: &'a Layer) -> &'a Tiles {
        layer.own_tiles.as_ref().unwrap_or(&self.tiles)
    }

    /// The cells of a layer that can be given tiles.
    #[inline]
    pub fn cells_of(&self, layer: &Layer) -> PixelRect {
        if layer.cell_size == self.cell_size { self.cells } else { layer.cells() }
    }

    /// In pixels from its corner.
    pub fn area(&self) -> Rect {
        let cells = self.cells.rect();
        Rect::between(cells.min.scaled(self.cell_size), self.size.unwrap_or(cells.max.scaled(self.cell_size)))
    }

    /// The frame of each tile that is animated.
    pub fn frames_at(&self, seconds: f64) -> impl Iterator<Item = u32> {
        self.tiles.values().filter_map(move |tile| Some(tile.animation.as_ref()?.at(seconds).0))
    }

    /// Whether an entity comes with it.
    pub fn has_entities(&self) -> bool {
        self.objects.iter().any(|object| !object.class.is_empty())
    }

    /// A tile by its number, or the picture of an object, as a sprite.
    pub(super) fn picture(&self, key: &str) -> Result<Picture> {
        if let Some(paint) = self.pictures.get(key) {
            return Ok(Picture::of_frames(vec![paint()?]));
        }
        let tile = |number: u32| {
            self.tiles.get(&number).ok_or_else(|| Fault::new(format!("`{}` has no tile {number}", self.name)))
        };
        let number = key.parse().map_err(|_| Fault::unknown("picture", key, self.pictures.keys()))?;
        let (numbers, animation) = tile(number)?.animation.as_ref().map(Animation::alone).unzip();
        let frames =
            numbers.unwrap_or(vec![number]).into_iter().map(|number| Pixels::of_image(&tile(number)?.image));
        let frames: Vec<Pixels> = frames.collect::<Result<_>>()?;
        // Frames of several sizes stand on their bottom left corners.
        let standing = |pixels| {
            let whole = Cutout::whole(pixels);
            Cutout { pivot: Some(vec2(0.0, whole.box_size[1] as f64)), ..whole }
        };
        let picture = Picture::aligned(&Vec::from_iter(frames.iter().map(standing)))?;
        Ok(Picture { pivot: None, animations: Vec::from_iter(animation), ..picture })
    }
}
