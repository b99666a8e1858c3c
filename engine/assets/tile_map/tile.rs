//! One kind of tile: its picture, and what it collides as.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Layer, Properties};
use crate::assets::Animation;
use crate::collision::Piece;
use crate::math::{Transform, Vec2, vec2};
use crate::raster::Image;

/// By their numbers.
pub type Tiles = BTreeMap<u32, Tile>;

/// A tile's number, 0 for none, with Tiled's flips in the top bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileId(pub u32);

impl TileId {
    pub fn flipped(number: u32, [across, down]: [bool; 2]) -> Self {
        Self(number | u32::from(across) << 31 | u32::from(down) << 30)
    }

    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// -1 on each axis that is flipped.
    pub fn flips(self) -> Vec2 {
        let sign = |bit: u32| if self.0 >> bit & 1 == 1 { -1.0 } else { 1.0 };
        vec2(sign(31), sign(30))
    }

    fn is_transposed(self) -> bool {
        self.0 >> 29 & 1 == 1
    }

    /// Tiled swaps the axes first, then flips.
    pub fn turning(self, transform: Transform) -> Transform {
        let Transform { scale, turn, .. } = transform;
        let flips = self.flips();
        if self.is_transposed() {
            Transform {
                scale: scale.scaled(vec2(flips.y, -flips.x)),
                turn: turn.turned(vec2(0.0, 1.0)),
                ..transform
            }
        } else {
            Transform { scale: scale.scaled(flips), ..transform }
        }
    }
}

#[derive(Clone)]
pub struct Tile {
    pub image: Arc<Image>,
    /// Its frames are tile numbers.
    pub animation: Option<Animation>,
    pub offset: Vec2,
    /// The point of the tile, from 0 to 1 each way, that an object's position names.
    pub anchor: Vec2,
    /// The size that it is drawn at, if not its own.
    pub fitted_size: Option<Vec2>,
    /// Whether it keeps its proportions in a box of another shape.
    pub keeps_aspect: bool,
    pub class: String,
    /// Other names that `game.toml` can call it by.
    pub tags: Vec<Rc<str>>,
    pub solid: bool,
    pub one_way: bool,
    /// As `solid`, but a one-way layer can overrule it.
    pub is_solid_by_shape: bool,
    /// What an editor has drawn over its picture to collide as.
    pub drawn_shape: Vec<Piece>,
    /// What it collides as, if not the whole cell: from the cell's top left, for each of the eight flips.
    pub shapes: Option<Rc<[Vec<Piece>; 8]>>,
    pub properties: Properties,
    /// What its class gives it in Tiled's project.
    pub defaults: Properties,
}

impl Tile {
    pub fn plain(image: Arc<Image>) -> Self {
        Self {
            image,
            animation: None,
            offset: Vec2::ZERO,
            anchor: vec2(0.0, 1.0),
            fitted_size: None,
            keeps_aspect: false,
            class: Default::default(),
            tags: Vec::new(),
            solid: false,
            one_way: false,
            is_solid_by_shape: false,
            drawn_shape: Vec::new(),
            shapes: None,
            properties: Properties::new(),
            defaults: Properties::new(),
        }
    }

    /// True of a one-way tile too. `is_all_solid` is whether the map's entity is.
    pub fn is_solid_in(&self, layer: &Layer, is_all_solid: bool) -> bool {
        self.is_one_way_in(layer) || self.solid || self.is_solid_by_shape || layer.solid || is_all_solid
    }

    pub fn is_one_way_in(&self, layer: &Layer) -> bool {
        self.one_way || (layer.one_way && !self.solid)
    }

    pub fn size(&self) -> Vec2 {
        self.fitted_size.unwrap_or(self.image.size())
    }

    pub fn scale_to_fit(&self, size: Vec2) -> Vec2 {
        let scale = vec2(size.x / self.image.size().x, size.y / self.image.size().y);
        if self.keeps_aspect { Vec2::ONE * scale.x.min(scale.y) } else { scale }
    }

    /// Of its picture's middle, in the cell with this bottom left corner.
    pub fn in_cell(&self, id: TileId, bottom_left: Vec2) -> Transform {
        let size = self.size();
        let scale = self.scale_to_fit(size);
        let half = if id.is_transposed() { vec2(size.y, -size.x) } else { vec2(size.x, -size.y) } / 2.0;
        id.turning(Transform { scale, ..Transform::at(bottom_left + self.offset.scaled(scale) + half) })
    }

    /// Its drawn shape, where `middle` puts the middle of its picture.
    pub fn drawn_shape_at(&self, middle: &Transform) -> Vec<Piece> {
        let half = self.image.size() / 2.0;
        let place = |piece: &Piece| match middle.is_plain() {
            true => piece.moved(middle.position - half),
            false => piece.moved(-half).placed(middle),
        };
        self.drawn_shape.iter().map(place).collect()
    }

    /// Makes it collide as its drawn shape.
    pub fn take_drawn_shape(&mut self, cell_size: Vec2) {
        let flipped = |flips: usize| self.in_cell(TileId((flips as u32) << 29), vec2(0.0, cell_size.y));
        self.shapes = Some(Rc::new(std::array::from_fn(|flips| self.drawn_shape_at(&flipped(flips)))));
    }

    #[inline]
    pub fn shape(&self, id: TileId) -> Option<&[Piece]> {
        self.shapes.as_ref().map(|shapes| &shapes[id.0 as usize >> 29][..])
    }
}
