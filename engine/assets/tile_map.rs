//! A map as it was loaded, from Tiled or from rows of characters, and how its layers are drawn.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::Animation;
use crate::collision::Piece;
use crate::fault::{Location, Result, fail};
use crate::limits;
use crate::math::{PixelRect, Rect, Transform, Vec2, pixel, vec2};
use crate::raster::{Color, DrawList, Image};

/// Of a repeated picture, each way. Only a map that is scaled to a speck shows more.
const MOST_COPIES: usize = limits::SCREEN_SIDE + 1;

pub type Properties = serde_json::Map<String, serde_json::Value>;

/// A tile's number, 0 for none, with Tiled's flips in the top bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileId(pub u32);

impl TileId {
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
}

#[derive(Clone)]
pub struct Tile {
    pub image: Arc<Image>,
    /// Its frames are tile numbers.
    pub animation: Option<Animation>,
    pub offset: Vec2,
    /// The point of the tile, from 0 to 1 each way, that an object's position names.
    pub anchor: Vec2,
    pub class: String,
    pub solid: bool,
    pub one_way: bool,
    /// What it collides as, from the top left of its cell, if not the whole cell.
    pub shape: Option<Rc<[Piece]>>,
    pub properties: Properties,
}

impl Tile {
    pub fn plain(image: Arc<Image>) -> Self {
        Self {
            image,
            animation: None,
            offset: Vec2::ZERO,
            anchor: vec2(0.0, 1.0),
            class: Default::default(),
            solid: false,
            one_way: false,
            shape: None,
            properties: Properties::new(),
        }
    }

    /// True of a one-way tile too. `is_all_solid` is whether the map's entity is.
    pub fn is_solid_in(&self, layer: &Layer, is_all_solid: bool) -> bool {
        self.is_one_way_in(layer) || self.solid || layer.solid || is_all_solid
    }

    pub fn is_one_way_in(&self, layer: &Layer) -> bool {
        self.one_way || (layer.one_way && !self.solid)
    }

    #[inline(always)]
    fn draw(&self, list: &mut DrawList, id: TileId, bottom_left: Vec2, tint: Color) {
        let size = self.image.size();
        if id.0 == id.number() {
            return list.blit(&self.image, pixel(bottom_left.x), pixel(bottom_left.y - size.y), tint);
        }
        let half = if id.is_transposed() { vec2(size.y, -size.x) } else { vec2(size.x, -size.y) } / 2.0;
        list.sprite(&self.image, size / 2.0, flipped(id, Transform::at(bottom_left + half)), tint);
    }
}

pub enum Content {
    /// Row by row over `cells`.
    Tiles {
        cells: PixelRect,
        ids: Vec<TileId>,
    },
    Image {
        image: Arc<Image>,
        repeat: [bool; 2],
    },
    /// Tile objects with no class, each placed by its centre.
    Stamps(Vec<(TileId, Transform)>),
}

/// A layer, with all that its groups add folded in.
pub struct Layer {
    /// The names of its groups, then its own.
    pub names: Vec<Rc<str>>,
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub tint: Color,
    pub solid: bool,
    pub one_way: bool,
    /// Where it is drawn among entities, if not with its map.
    pub draw_layer: Option<i32>,
    pub content: Content,
}

impl Layer {
    pub fn plain(names: Vec<Rc<str>>, content: Content) -> Self {
        let offset = Vec2::ZERO;
        let parallax = Vec2::ONE;
        Self {
            names,
            visible: true,
            offset,
            parallax,
            tint: Color::WHITE,
            solid: false,
            one_way: false,
            draw_layer: None,
            content,
        }
    }

    pub fn name(&self) -> &str {
        self.names.last().map_or("", |name| name)
    }

    /// The cells that can hold tiles.
    pub fn cells(&self) -> PixelRect {
        if let Content::Tiles { cells, .. } = self.content { cells } else { PixelRect::default() }
    }

    pub fn tile(&self, column: i64, row: i64) -> TileId {
        match &self.content {
            Content::Tiles { cells, ids } if cells.contains(column, row) => {
                ids[((row - cells.top) * cells.width() + column - cells.left) as usize]
            }
            _ => TileId(0),
        }
    }
}

/// How a layer is to be drawn.
#[derive(Clone, Copy)]
pub struct LayerView {
    /// Where the map's corner is.
    pub origin: Vec2,
    /// The middle of the view, if there is to be parallax.
    pub eye: Option<Vec2>,
    pub tint: Color,
    /// How long its tiles have been animating.
    pub seconds: f64,
}

/// Something that becomes an entity.
pub struct MapObject {
    pub prototype: String,
    pub centre: Vec2,
    pub size: Vec2,
    pub angle: f64,
    pub flips: Vec2,
    pub properties: Properties,
    pub location: Location,
}

pub struct TileMap {
    pub name: Rc<str>,
    pub cell_size: Vec2,
    pub cells: PixelRect,
    pub tiles: BTreeMap<u32, Tile>,
    pub layers: Vec<Layer>,
    pub objects: Vec<MapObject>,
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    /// Whether columns, then rows, are drawn backwards. It shows only where tiles overhang.
    pub backwards: [bool; 2],
    /// How far any tile reaches beyond its cell.
    pub overhang: f64,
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

impl TileMap {
    pub fn empty(name: &str, cell_size: Vec2, cells: PixelRect) -> Self {
        Self {
            name: name.into(),
            cell_size,
            cells,
            tiles: BTreeMap::new(),
            layers: Vec::new(),
            objects: Vec::new(),
            background: None,
            parallax_origin: Vec2::ZERO,
            backwards: [false; 2],
            overhang: 0.0,
        }
    }

    /// The cells that `area`, measured from a layer's origin, reaches into or touches.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> PixelRect {
        let cell = |point: Vec2| [pixel(point.x / self.cell_size.x), pixel(point.y / self.cell_size.y)];
        let [left, top] = cell(area.min);
        let [right, bottom] = cell(area.max);
        PixelRect { left, top, right: right + 1, bottom: bottom + 1 }
    }

    /// In pixels from its corner.
    pub fn area(&self) -> Rect {
        Rect::between(
            self.cells.rect().min.scaled(self.cell_size),
            self.cells.rect().max.scaled(self.cell_size),
        )
    }

    /// The frame of each tile that is animated.
    pub fn frames_at(&self, seconds: f64) -> impl Iterator<Item = u32> {
        self.tiles.values().filter_map(move |tile| Some(tile.animation.as_ref()?.at(seconds).0))
    }

    fn shown(&self, id: TileId, seconds: f64) -> Option<&Tile> {
        if id.number() == 0 {
            return None;
        }
        let tile = self.tiles.get(&id.number())?;
        tile.animation.as_ref().map_or(Some(tile), |animation| self.tiles.get(&animation.at(seconds).0))
    }

    /// Draws the part of `layer` that is in view. `edits` gives the tiles that a script has set in a stretch
    /// of a row, each with its column.
    pub fn draw_layer<Edits: Iterator<Item = (i64, TileId)>>(
        &self,
        list: &mut DrawList,
        layer: &Layer,
        LayerView { origin, eye, tint, seconds }: LayerView,
        edits: impl Fn(i64, Range<i64>) -> Edits,
    ) {
        let view = list.view().rect();
        let lag = eye.map_or(Vec2::ZERO, |eye| {
            (eye - origin - self.parallax_origin).scaled(Vec2::ONE - layer.parallax)
        });
        let origin = (origin + layer.offset + lag).floor();
        let tint = tint.tinted(layer.tint);
        match &layer.content {
            Content::Tiles { cells, ids } => {
                let visible = self.cells_in(view.moved(-origin).grown(self.overhang)).clipped(*cells);
                if visible.is_empty() {
                    return;
                }
                let mut last = (0, None);
                for y in 0..visible.height() {
                    let row = if self.backwards[1] { visible.bottom - 1 - y } else { visible.top + y };
                    let start = (row - cells.top) * cells.width() + visible.left - cells.left;
                    let mut ids = Cow::from(&ids[start as usize..][..visible.width() as usize]);
                    for (column, id) in edits(row, visible.left..visible.right) {
                        ids.to_mut()[(column - visible.left) as usize] = id;
                    }
                    // Most cells are empty, and the rest come in runs.
                    let mut filled = ids.iter().enumerate().filter(|(_, id)| id.0 != 0);
                    while let Some((x, &id)) =
                        if self.backwards[0] { filled.next_back() } else { filled.next() }
                    {
                        if id.number() != last.0 {
                            last = (id.number(), self.shown(id, seconds));
                        }
                        let Some(tile) = last.1 else { continue };
                        let cell = vec2((visible.left + x as i64) as f64, row as f64 + 1.0);
                        tile.draw(list, id, origin + cell.scaled(self.cell_size) + tile.offset, tint);
                    }
                }
            }
            Content::Image { image, repeat } => {
                let copies = |repeats: bool, start: f64, side: usize, from: f64, to: f64| {
                    let first = if repeats {
                        pixel(from) - (pixel(from) - pixel(start)).rem_euclid(side as i64)
                    } else {
                        pixel(start)
                    };
                    (first..if repeats { pixel(to) } else { first + 1 }).step_by(side).take(MOST_COPIES)
                };
                for y in copies(repeat[1], origin.y, image.height(), view.min.y, view.max.y) {
                    copies(repeat[0], origin.x, image.width(), view.min.x, view.max.x)
                        .for_each(|x| list.blit(image, x, y, tint));
                }
            }
            Content::Stamps(stamps) => {
                for (id, tile, placed) in
                    stamps.iter().filter_map(|&(id, placed)| Some((id, self.shown(id, seconds)?, placed)))
                {
                    let transform = Transform { position: origin + placed.position, ..placed };
                    list.sprite(&tile.image, tile.image.size() / 2.0, flipped(id, transform), tint);
                }
            }
        }
    }
}

/// Tiled swaps the axes first, then flips.
fn flipped(id: TileId, transform: Transform) -> Transform {
    let scale = transform.scale.scaled(id.flips());
    if id.is_transposed() {
        Transform { scale: vec2(scale.y, -scale.x), turn: transform.turn.turned(vec2(0.0, 1.0)), ..transform }
    } else {
        Transform { scale, ..transform }
    }
}
