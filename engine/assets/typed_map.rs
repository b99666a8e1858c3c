//! A map that is typed into `game.toml` as rows of characters.

use std::collections::BTreeMap;

use super::Sheet;
use super::specs::{LegendEntry, MapSpec};
use super::tile_map::{Content, Layer, MapObject, Properties, Tile, TileId, TileMap, check_cells};
use crate::collision::{Piece, Polygon};
use crate::fault::{Fault, Location, Result};
use crate::math::{PixelRect, Rect, Vec2, vec2};

impl TileMap {
    /// Its one layer is named `tiles`.
    pub(super) fn typed(name: &str, typed: &MapSpec, location: &Location, sheet: &Sheet) -> Result<Self> {
        let width = typed.rows.width();
        let cells = PixelRect::sized(0, 0, width as i64, typed.rows.lines.len() as i64);
        let mut map = Self::empty(name, sheet.size, cells);
        let numbers = map.add_tiles(&typed.legend, sheet)?;
        let mut ids = vec![TileId(0); check_cells(map.cells)?];
        for (y, row) in typed.rows.lines.iter().enumerate() {
            for (x, character) in row.iter().enumerate() {
                ids[y * width + x] = numbers.get(character).copied().unwrap_or_default();
                let Some(prototype) = typed.legend.get(character).and_then(|entry| entry.prototype.as_ref())
                else {
                    continue;
                };
                map.objects.push(MapObject {
                    prototype: prototype.name.clone(),
                    centre: vec2(x as f64 + 0.5, y as f64 + 0.5).scaled(sheet.size),
                    size: sheet.size,
                    angle: 0.0,
                    flips: Vec2::ONE,
                    properties: Properties::new(),
                    location: location.clone(),
                });
            }
        }
        map.layers.push(Layer::plain(vec!["tiles".into()], Content::Tiles { cells: map.cells, ids }));
        Ok(map)
    }

    /// A tile's number is its frame plus one. Where entries show one frame by different rules, that is the number
    /// of the last character, and the others are numbered on from the end of the sheet.
    fn add_tiles(
        &mut self,
        legend: &BTreeMap<char, LegendEntry>,
        sheet: &Sheet,
    ) -> Result<BTreeMap<char, TileId>> {
        let frames = sheet.frame_count() as u32;
        self.tiles.extend((0..frames).map(|frame| (frame + 1, Tile::plain(sheet.image(frame).clone()))));
        let shown = || legend.iter().filter_map(|(&character, entry)| Some((character, entry, entry.frame?)));
        let last = BTreeMap::from_iter(shown().map(|(_, entry, frame)| (frame, entry)));
        let mut extra: Vec<&LegendEntry> = Vec::new();
        let mut numbers = BTreeMap::new();
        for (character, entry, frame) in shown() {
            let plain = Tile::plain(sheet.image(sheet.checked_frame(frame.into())?).clone());
            let number = if entry.is_same_tile(last[&frame]) {
                frame + 1
            } else {
                let known = extra.iter().position(|other| entry.is_same_tile(other));
                extra.extend(known.is_none().then_some(entry));
                frames + 1 + known.unwrap_or(extra.len() - 1) as u32
            };
            let shape =
                entry.polygon.as_ref().map(|polygon| pieces(polygon, character, sheet.size)).transpose()?;
            let tile = Tile {
                solid: entry.is_solid(),
                one_way: entry.one_way,
                shape: shape.map(Into::into),
                ..plain
            };
            self.tiles.insert(number, tile);
            numbers.insert(character, TileId(number));
        }
        Ok(numbers)
    }
}

/// A tile is only looked for in its own cell, so it must not reach beyond that.
fn pieces(polygon: &Polygon, character: char, cell: Vec2) -> Result<Vec<Piece>> {
    let is_outside = |corner: &&Vec2| !Rect::sized(Vec2::ZERO, cell).holds(Rect::between(**corner, **corner));
    if let Some(Vec2 { x, y }) = polygon.outline.iter().find(is_outside) {
        let Vec2 { x: width, y: height } = cell;
        let message =
            format!("the `polygon` of `{character}` has a corner at ({x:?}, {y:?}), outside its cell");
        return Err(Fault::new(message).help(format!(
            "measure from the cell's top left: a ramp is [[0, {height}], [{width}, 0], [{width}, {height}]]"
        )));
    }
    let piece = |part: &Vec<Vec2>| match Rect::around(part.iter().copied()) {
        bounds if part.len() == 4 && bounds.corners().iter().all(|corner| part.contains(corner)) => {
            Piece::Box(bounds)
        }
        _ => Piece::Convex(part.iter().copied().collect()),
    };
    Ok(polygon.parts.iter().map(piece).collect())
}
