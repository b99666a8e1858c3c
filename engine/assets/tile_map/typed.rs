//! A map that is typed into `game.toml` as rows of characters.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Content, Layer, MapObject, Tile, TileId, TileMap, check_cells};
use crate::assets::Sheet;
use crate::assets::rows::Rows;
use crate::assets::specs::LegendEntry;
use crate::collision::{Piece, Polygon};
use crate::fault::{Fault, Location, Result};
use crate::math::{PixelRect, Rect, Vec2, vec2};

impl TileMap {
    /// Its one layer is named `tiles`.
    pub(in crate::assets) fn typed(
        name: &str,
        rows: &Rows,
        legend: &BTreeMap<char, LegendEntry>,
        location: &Location,
        sheet: &Sheet,
    ) -> Result<Self> {
        let width = rows.width();
        let cells = PixelRect::sized(0, 0, width as i64, rows.lines.len() as i64);
        let mut map = Self::empty(name, sheet.size, cells);
        let numbers = map.add_tiles(legend, sheet)?;
        let mut ids = vec![TileId(0); check_cells(cells)?];
        for (y, row) in rows.lines.iter().enumerate() {
            for (x, character) in row.iter().enumerate() {
                ids[y * width + x] = numbers.get(character).copied().unwrap_or_default();
                if let Some(prototype) = legend.get(character).and_then(|entry| entry.prototype.as_ref()) {
                    let centre = vec2(x as f64 + 0.5, y as f64 + 0.5).scaled(sheet.size);
                    let object = MapObject::rectangle(&prototype.name, centre, sheet.size, location.clone());
                    map.objects.push(MapObject { needs_prototype: true, ..object });
                }
            }
        }
        map.add_layer(Layer::plain(
            vec!["tiles".into()],
            sheet.size,
            Content::Tiles { cells, ids, loose: None },
        ))?;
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
        let tiles = Rc::make_mut(&mut self.tiles);
        tiles.extend((0..frames).map(|frame| (frame + 1, Tile::plain(sheet.image(frame).clone()))));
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
            let mut tile = Tile { solid: entry.is_solid(), one_way: entry.one_way, ..plain };
            if let Some(polygon) = &entry.polygon {
                tile.drawn_shape = pieces(polygon, character, sheet.size)?;
                tile.take_drawn_shape(sheet.size);
            }
            tiles.insert(number, tile);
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
    Ok(polygon.pieces())
}
