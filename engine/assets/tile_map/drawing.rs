//! Records the part of a layer that is in view.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Content, Layer, LooseTile, Tile, TileId, TileMap, Tiles};
use crate::limits;
use crate::math::{PixelRect, Transform, Vec2, pixel, vec2};
use crate::raster::{Blend, Color, DrawList, Image, Part, Style};

/// Of a repeated picture, each way. Only a map that is scaled to a speck shows more.
const MOST_COPIES: usize = limits::SCREEN_SIDE + 1;

/// An entity's picture that is drawn in the place that its object has among a layer's stamps.
pub struct Scenery<'a> {
    pub layer: usize,
    pub stamps_under: usize,
    pub image: &'a Arc<Image>,
    pub pivot: Vec2,
    /// From the map's corner.
    pub transform: Transform,
    pub tint: Color,
}

/// How a layer is to be drawn.
#[derive(Clone, Copy)]
pub struct LayerView<'a> {
    /// Where the map's corner is.
    pub origin: Vec2,
    /// The middle of the view, if there is to be parallax.
    pub eye: Option<Vec2>,
    pub tint: Color,
    /// How long its tiles have been animating.
    pub seconds: f64,
    /// Of this layer, lowest first.
    pub scenery: &'a [Scenery<'a>],
}

impl LayerView<'_> {
    /// With no parallax, tint or scenery.
    pub fn plain(seconds: f64) -> Self {
        Self { origin: Vec2::ZERO, eye: None, tint: Color::WHITE, seconds, scenery: &[] }
    }
}

/// The frame that a tile is at.
fn shown(tiles: &Tiles, id: TileId, seconds: f64) -> Option<&Tile> {
    if id.number() == 0 {
        return None;
    }
    let tile = tiles.get(&id.number())?;
    tile.animation.as_ref().map_or(Some(tile), |animation| tiles.get(&animation.at(seconds).0))
}

impl Tile {
    #[inline(always)]
    fn draw(&self, list: &mut DrawList, id: TileId, bottom_left: Vec2, tint: Color) {
        let size = self.image.size();
        if id.0 == id.number() && self.fitted_size.is_none() {
            let corner = bottom_left + self.offset;
            return list.blit(&self.image, pixel(corner.x), pixel(corner.y - size.y), tint);
        }
        list.sprite(&self.image, size / 2.0, self.in_cell(id, bottom_left), tint);
    }
}

impl TileMap {
    /// `edits` gives the tiles that a script has set in a stretch of a row, each with its column.
    pub fn draw_layer<Edits: Iterator<Item = (i64, TileId)>>(
        &self,
        list: &mut DrawList,
        layer: &Layer,
        view: LayerView,
        edits: impl Fn(i64, Range<i64>) -> Edits,
    ) {
        let outer = (layer.blend != Blend::Normal)
            .then(|| list.set_style(list.style().or(Style { blend: layer.blend, ..Style::default() })));
        let lag = view.eye.map_or(Vec2::ZERO, |eye| layer.lag(eye - view.origin));
        let corner = (view.origin + lag).floor();
        // The camera floors, and an editor rounds.
        let origin = corner + (layer.offset + vec2(0.5, 0.5)).floor();
        let view = LayerView { origin, tint: view.tint.tinted(layer.tint), ..view };
        match &layer.content {
            Content::Tiles { cells, ids, loose } => {
                let seen = list.view().rect().moved(-origin).grown(layer.overhang);
                let visible = layer.cells_in(seen).clipped(*cells);
                match loose {
                    _ if visible.is_empty() => {}
                    None => self.draw_cells(list, layer, ids, visible, view, edits),
                    Some(loose) => self.draw_loose(list, layer, loose, visible, view, edits),
                }
            }
            Content::Image { image, repeat, within } => draw_copies(list, image, *repeat, *within, view),
            Content::Stamps(_) => self.draw_stamps(list, layer, LayerView { origin: corner, ..view }),
            Content::Backdrop { image, area } => {
                let scale = vec2(area.size().x / image.size().x, area.size().y / image.size().y);
                let transform = Transform { scale, ..Transform::at(origin + area.min) };
                list.sprite_exactly(image, Vec2::ZERO, transform, view.tint);
            }
        }
        if let Some(outer) = outer {
            list.set_style(outer);
        }
    }

    fn draw_cells<Edits: Iterator<Item = (i64, TileId)>>(
        &self,
        list: &mut DrawList,
        layer: &Layer,
        ids: &[TileId],
        visible: PixelRect,
        LayerView { origin, tint, seconds, .. }: LayerView,
        edits: impl Fn(i64, Range<i64>) -> Edits,
    ) {
        let cells = layer.cells();
        let tiles = self.tiles_of(layer);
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
            while let Some((x, &id)) = if self.backwards[0] { filled.next_back() } else { filled.next() } {
                if id.number() != last.0 {
                    last = (id.number(), shown(tiles, id, seconds));
                }
                let Some(tile) = last.1 else { continue };
                let cell = vec2((visible.left + x as i64) as f64, row as f64 + 1.0);
                tile.draw(list, id, origin + cell.scaled(layer.cell_size), tint);
            }
        }
    }

    fn draw_loose<Edits: Iterator<Item = (i64, TileId)>>(
        &self,
        list: &mut DrawList,
        layer: &Layer,
        loose: &[LooseTile],
        visible: PixelRect,
        LayerView { origin, tint, seconds, .. }: LayerView,
        edits: impl Fn(i64, Range<i64>) -> Edits,
    ) {
        let mut seen = Vec::new();
        let mut changed = Vec::new();
        for row in visible.top..visible.bottom {
            let edits = edits(row, visible.left..visible.right);
            let differs = |&(column, id): &(i64, TileId)| id.number() != layer.tile(column, row).number();
            changed.extend(edits.filter(differs).map(|(column, id)| ([row, column], id)));
            let [from, to] = [visible.left, visible.right]
                .map(|column| loose.partition_point(|tile| tile.cell < [row, column]));
            let is_kept =
                |tile: &&LooseTile| changed.binary_search_by_key(&tile.cell, |&(cell, _)| cell).is_err();
            seen.extend(loose[from..to].iter().filter(is_kept));
        }
        if layer.overhang > 0.0 {
            seen.sort_unstable_by_key(|tile| tile.order);
        }
        for LooseTile { image, flips, corner, opacity, .. } in seen {
            let half = image.size() / 2.0;
            let transform = Transform { scale: *flips, ..Transform::at(origin + *corner + half) };
            list.sprite(image, half, transform, tint.faded(*opacity));
        }
        for ([row, column], id) in changed {
            if let Some(tile) = shown(self.tiles_of(layer), id, seconds) {
                tile.draw(
                    list,
                    id,
                    origin + vec2(column as f64, row as f64 + 1.0).scaled(layer.cell_size),
                    tint,
                );
            }
        }
    }

    fn draw_stamps(&self, list: &mut DrawList, layer: &Layer, view: LayerView) {
        let Content::Stamps(stamps) = &layer.content else { return };
        let draw = |list: &mut DrawList, image: &Arc<Image>, pivot: Vec2, placed: Transform, tint: Color| {
            let transform = Transform { position: view.origin + placed.position, ..placed };
            list.sprite_exactly(image, pivot, transform, view.tint.tinted(tint));
        };
        let mut scenery = view.scenery.iter().peekable();
        for at in 0..=stamps.len() {
            while let Some(one) = scenery.next_if(|one| one.stamps_under <= at || at == stamps.len()) {
                draw(list, one.image, one.pivot, one.transform, one.tint);
            }
            if let Some(&(id, placed, opacity)) = stamps.get(at)
                && let Some(tile) = shown(&self.tiles, id, view.seconds)
            {
                draw(
                    list,
                    &tile.image,
                    tile.image.size() / 2.0,
                    id.turning(placed),
                    Color::WHITE.faded(opacity),
                );
            }
        }
    }
}

/// `within` is measured from the origin.
fn draw_copies(
    list: &mut DrawList,
    image: &Arc<Image>,
    repeat: [bool; 2],
    within: Option<PixelRect>,
    view: LayerView,
) {
    let [left, top] = [pixel(view.origin.x), pixel(view.origin.y)];
    let seen = within.map_or(list.view(), |within| within.moved(left, top).clipped(list.view()));
    let copies = |repeats: bool, start: i64, side: usize, from: i64, to: i64| {
        let first = if repeats { from - (from - start).rem_euclid(side as i64) } else { start };
        (first..if repeats { to } else { first + 1 }).step_by(side).take(MOST_COPIES)
    };
    for y in copies(repeat[1], top, image.height(), seen.top, seen.bottom) {
        for x in copies(repeat[0], left, image.width(), seen.left, seen.right) {
            if within.is_none() {
                list.blit(image, x, y, view.tint);
            } else {
                let area = image.bounds().clipped(seen.moved(-x, -y));
                let corner = vec2((x + area.left) as f64, (y + area.top) as f64);
                list.part(Part { image, area }, Vec2::ZERO, Transform::at(corner), view.tint);
            }
        }
    }
}
