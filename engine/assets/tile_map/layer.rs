//! One layer of a map: its tiles, its picture or its objects, and how it is shown.

use std::rc::Rc;
use std::sync::Arc;

use super::solids::SolidObjects;
use super::{Properties, TileId, Tiles};
use crate::math::{PixelRect, Rect, Transform, Vec2, pixel};
use crate::raster::{Blend, Color, Image};

pub enum Content {
    /// Row by row over `cells`. With `loose` tiles, those show in place of these, which are for scripts and
    /// collision. They are in the order of their cells.
    Tiles {
        cells: PixelRect,
        ids: Vec<TileId>,
        loose: Option<Vec<LooseTile>>,
    },
    Image {
        image: Arc<Image>,
        repeat: [bool; 2],
        within: Option<PixelRect>,
    },
    /// Pictures that are placed freely, each by its middle and with its opacity. Objects stand in such a layer.
    Stamps(Vec<(TileId, Transform, f64)>),
    /// A picture that is stretched over an area.
    Backdrop {
        image: Arc<Image>,
        area: Rect,
    },
}

/// One of the tiles that LDtk can stack in a cell, or shift off it.
pub struct LooseTile {
    /// Its row and column. It goes when a script changes that cell.
    pub cell: [i64; 2],
    /// Later ones are drawn over earlier.
    pub order: usize,
    pub image: Arc<Image>,
    pub flips: Vec2,
    pub corner: Vec2,
    pub opacity: f64,
}

/// A layer, with all that its groups add folded in.
pub struct Layer {
    /// The names of its groups, then its own.
    pub names: Vec<Rc<str>>,
    pub cell_size: Vec2,
    /// Where its numbers are not those of the whole map.
    pub own_tiles: Option<Rc<Tiles>>,
    /// Tags that only the tiles of one number have.
    pub tile_tags: Vec<(Rc<str>, u32)>,
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// With the middle of the view here, parallax moves nothing.
    pub parallax_origin: Vec2,
    /// How much nearer its parallax makes it look.
    pub scale: f64,
    pub tint: Color,
    pub blend: Blend,
    /// How far any tile is drawn beyond its cell.
    pub overhang: f64,
    pub solid: bool,
    pub one_way: bool,
    pub solid_objects: Option<SolidObjects>,
    /// Where it is drawn among entities, if not with its map.
    pub draw_layer: Option<i32>,
    /// Whether it is drawn over the entities that share its map's layer.
    pub is_in_front: bool,
    /// Its class and properties, for scripts.
    pub info: Properties,
    pub content: Content,
}

impl Layer {
    pub fn plain(names: Vec<Rc<str>>, cell_size: Vec2, content: Content) -> Self {
        Self {
            names,
            cell_size,
            own_tiles: None,
            tile_tags: Vec::new(),
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            scale: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            overhang: 0.0,
            solid: false,
            one_way: false,
            solid_objects: None,
            draw_layer: None,
            is_in_front: false,
            info: Properties::new(),
            content,
        }
    }

    pub fn name(&self) -> &str {
        self.names.last().map_or("", |name| name)
    }

    /// By its own name, or a group's.
    pub fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| **own == *name)
    }

    /// The entities' layer that it is drawn on top of, unless it is drawn with its map, which is on `maps_layer`.
    pub fn drawn_over(&self, maps_layer: i32) -> Option<i32> {
        self.draw_layer.or(self.is_in_front.then_some(maps_layer))
    }

    /// The cells that can hold tiles.
    pub fn cells(&self) -> PixelRect {
        if let Content::Tiles { cells, .. } = self.content { cells } else { PixelRect::default() }
    }

    /// The cells that `area`, measured from its origin, reaches into or touches.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> PixelRect {
        let cell = |point: Vec2| [pixel(point.x / self.cell_size.x), pixel(point.y / self.cell_size.y)];
        let [left, top] = cell(area.min);
        let [right, bottom] = cell(area.max);
        PixelRect { left, top, right: right + 1, bottom: bottom + 1 }
    }

    pub fn tile(&self, column: i64, row: i64) -> TileId {
        match &self.content {
            Content::Tiles { cells, ids, .. } if cells.contains(column, row) => {
                ids[((row - cells.top) * cells.width() + column - cells.left) as usize]
            }
            _ => TileId(0),
        }
    }

    /// The tiles that it was loaded with, once for each run of them.
    pub fn runs(&self) -> impl Iterator<Item = TileId> {
        let ids: &[TileId] = if let Content::Tiles { ids, .. } = &self.content { ids } else { &[] };
        ids.chunk_by(|a, b| a == b).map(|run| run[0]).filter(|id| id.number() != 0)
    }

    /// How far parallax moves it when the middle of the view is `eye` from its map's corner.
    pub fn lag(&self, eye: Vec2) -> Vec2 {
        (eye - self.parallax_origin).scaled(Vec2::ONE - self.parallax)
    }
}
