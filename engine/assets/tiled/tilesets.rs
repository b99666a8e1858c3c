//! Cuts a map's tilesets into tiles.

use std::sync::Arc;

use base64::Engine;
use serde_json::Value as Json;

use super::Reader;
use super::node::{Node, parse_flag};
use super::objects::outline;
use crate::assets::picture::{Picture, Pixels};
use crate::assets::tile_map::Tile;
use crate::assets::{Animation, TileId};
use crate::collision::Piece;
use crate::fault::{Fault, Result, shortened};
use crate::math::{Vec2, vec2};
use crate::raster::{Color, Image};

impl Reader<'_> {
    pub(super) fn tile(&self, id: TileId) -> Result<&Tile> {
        self.tiles.get(&id.number()).ok_or_else(|| {
            let reason =
                self.missing.range(..=id.number()).next_back().and_then(|(_, reason)| reason.clone());
            reason.unwrap_or_else(|| {
                Fault::new(format!("tile {} is in none of the map's tilesets", id.number()))
                    .help("if a tileset's picture has shrunk, put it back; or erase the tile in Tiled")
            })
        })
    }

    /// The picture of a tileset, tile or layer, and the colour that stands for clear in it.
    pub(super) fn picture(&mut self, owner: &Node) -> Result<Option<(Pixels, Option<Color>)>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let pixels = match (image.referred(self.folders, "source")?, image.child("data")) {
            (Some(file), _) => self.folders.decode(&file, Picture::decode_as_stored)?,
            (None, Some(data)) => {
                let bytes = base64::prelude::BASE64_STANDARD.decode(data.text.replace([' ', '\t', '\n'], ""));
                image.blame(Picture::decode_as_stored(&bytes.unwrap_or_default()))?
            }
            (None, None) => return Ok(None),
        };
        image.blame(self.budget.spend(pixels.size()[0] * pixels.size()[1]))?;
        Ok(Some((pixels, image.color("trans")?)))
    }

    /// Maps often list a tileset that only their author has. That is an error once one of its tiles is used.
    pub(super) fn tileset_of_map(&mut self, node: &Node) -> Result<()> {
        let first = node.number("firstgid", 1)?;
        self.missing.insert(first, None);
        if let Err(fault) = self.tileset(node, first) {
            let next =
                self.missing.range(first.saturating_add(1)..).next().map_or(u32::MAX, |(&next, _)| next);
            self.tiles.retain(|number, _| !(first..next).contains(number));
            self.missing.insert(first, Some(fault));
        }
        Ok(())
    }

    pub(super) fn tileset(&mut self, node: &Node, first: u32) -> Result<()> {
        let Some(file) = node.referred(self.folders, "source")? else { return self.add_tiles(node, first) };
        self.add_tiles(&Node::open(self.folders, &file, "tileset")?, first)?;
        self.tilesets.insert(file, first);
        Ok(())
    }

    fn add_tiles(&mut self, set: &Node, first: u32) -> Result<()> {
        let info = self.info_or_warning(set);
        self.tileset_info.insert(set.attribute("name").unwrap_or("").into(), info.into());
        let model = self.model_tile(set)?;
        if let Some((pixels, key)) = self.picture(set)? {
            let size = [set.count("tilewidth", 1)?.max(1), set.count("tileheight", 1)?.max(1)];
            let margin = set.count("margin", 0)?;
            let spacing = set.count("spacing", 0)?;
            let starts = |axis: usize| {
                (margin..(pixels.size()[axis] + 1).saturating_sub(size[axis])).step_by(size[axis] + spacing)
            };
            let pixels_a_tile = 100 + 16 * size[1];
            set.blame(self.budget.spend((starts(0).len() * starts(1).len()).saturating_mul(pixels_a_tile)))?;
            for (index, corner) in starts(1).flat_map(|y| starts(0).map(move |x| [x, y])).enumerate() {
                let image = Arc::new(pixels.cut(corner, size, key));
                self.tiles.insert(first.saturating_add(index as u32), Tile { image, ..model.clone() });
            }
            self.compare_columns(set, starts(0).len());
        }
        for node in set.all("tile") {
            let number = first.saturating_add(node.number("id", 0)?);
            match self.own_image(node) {
                Ok(Some(image)) => drop(self.tiles.insert(number, Tile { image, ..model.clone() })),
                Ok(None) => {}
                Err(fault) => self.leave_out(number, fault),
            }
            if let Some(mut tile) = self.tiles.remove(&number) {
                self.describe(&mut tile, node, first)?;
                self.tiles.insert(number, tile);
            }
        }
        self.drop_broken_animations(first);
        Ok(())
    }

    /// A tile is as good as missing if a frame of it is.
    fn drop_broken_animations(&mut self, first: u32) {
        let reason = |tile: &Tile| {
            let (frames, _) = tile.animation.as_ref()?.alone();
            frames.iter().find_map(|frame| self.missing.get(frame)?.clone())
        };
        let broken = self.tiles.range(first..).filter_map(|(&number, tile)| Some((number, reason(tile)?)));
        Vec::from_iter(broken).into_iter().for_each(|(number, reason)| self.leave_out(number, reason));
    }

    fn leave_out(&mut self, number: u32, reason: Fault) {
        self.tiles.remove(&number);
        self.missing.insert(number, Some(reason));
        self.missing.entry(number.saturating_add(1)).or_insert(None);
    }

    /// All that the tiles of a set have in common.
    fn model_tile(&self, set: &Node) -> Result<Tile> {
        let alignment =
            set.attribute("objectalignment").filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| match alignment {
            _ if alignment.contains(low) => 0.0,
            _ if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        Ok(Tile {
            offset: set
                .child("tileoffset")
                .map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], Vec2::ZERO))?,
            anchor: vec2(share("left", "right"), share("top", "bottom")),
            fitted_size: (set.attribute("tilerendersize") == Some("grid")).then_some(self.map.cell_size),
            keeps_aspect: set.attribute("fillmode") == Some("preserve-aspect-fit"),
            ..Tile::plain(Arc::new(Image::clear([1, 1])))
        })
    }

    /// A picture that has been widened gives its tiles other numbers than the map was painted with.
    fn compare_columns(&mut self, set: &Node, found: usize) {
        if let Some(columns) =
            set.count("columns", 0).ok().filter(|&columns| columns != 0 && columns != found)
        {
            let name = shortened(set.attribute("name").unwrap_or(""));
            let fault = set.fault(format!(
                "the tileset `{name}` has {columns} `columns`, but its picture now has {found}, so tiles may be wrong"
            ));
            self.map.warn(fault.help("open the map in Tiled, let it adjust the tiles, and save"));
        }
    }

    /// In a collection of pictures.
    fn own_image(&mut self, tile: &Node) -> Result<Option<Arc<Image>>> {
        let Some((pixels, key)) = self.picture(tile)? else { return Ok(None) };
        let [width, height] = pixels.size();
        let corner = [tile.count("x", 0)?.min(width - 1), tile.count("y", 0)?.min(height - 1)];
        let size = [
            tile.count("width", width)?.clamp(1, width - corner[0]),
            tile.count("height", height)?.clamp(1, height - corner[1]),
        ];
        Ok(Some(Arc::new(pixels.cut(corner, size, key))))
    }

    fn describe(&mut self, tile: &mut Tile, node: &Node, first: u32) -> Result<()> {
        let step = |frame: &Node| {
            let number = first.saturating_add(frame.number("tileid", 0)?);
            Ok((number, frame.number("duration", 100.0_f64)?.max(1.0) / 1000.0))
        };
        let frames = node.all("animation").flat_map(|animation| animation.all("frame"));
        let steps: Vec<_> = frames.map(step).collect::<Result<_>>()?;
        tile.animation = (!steps.is_empty()).then(|| Animation::new("", steps, false, false));
        tile.class = node.class().into();
        tile.properties = self.classes.properties(node)?;
        tile.defaults = self.classes.defaults(&tile.class)?;
        let all = Json::from_iter(tile.defaults.clone().into_iter().chain(tile.properties.clone()));
        [tile.solid, tile.one_way] =
            ["solid", "one_way"].map(|name| self.setting(node, &all, name, parse_flag).unwrap_or(false));
        match self.drawn_shape(node) {
            Ok(pieces) => tile.drawn_shape = pieces,
            Err(fault) => self.map.shape_flaws.push(fault.prefixed("a tile's shape is left out")),
        }
        Ok(())
    }

    fn drawn_shape(&mut self, tile: &Node) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for node in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let object = outline(&*self.with_template(node)?, None)?;
            pieces.extend(object.shape.pieces(&object.transform()));
            let id = tile.attribute("id").unwrap_or("0");
            let flaw = object.shape.flaw.map(|flaw| flaw.prefixed(format!("the shape of tile {id}")));
            self.map.shape_flaws.extend(flaw.map(|flaw| flaw.at(|| node.location())));
        }
        Ok(pieces)
    }
}
