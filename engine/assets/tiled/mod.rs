//! Reads orthogonal Tiled maps, `.tmx` or `.tmj`, with their tilesets and templates.

mod cells;
mod json;
mod node;
mod objects;
mod properties;
mod tilesets;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value as Json;

use self::node::Node;
use self::properties::Classes;
use super::data::unquoted;
use super::tile_map::{Budget, Properties, Tile, Tiles};
use super::{Content, FileId, Folders, Layer, TileMap};
use crate::fault::{Fault, Result, shortened};
use crate::math::{PixelRect, Vec2};
use crate::raster::{Blend, BlendMode, Color};

const BLENDS: [(&str, Blend); 13] = [
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Mode(BlendMode::Screen)),
    ("overlay", Blend::Mode(BlendMode::Overlay)),
    ("darken", Blend::Mode(BlendMode::Darken)),
    ("lighten", Blend::Mode(BlendMode::Lighten)),
    ("color-dodge", Blend::Mode(BlendMode::ColorDodge)),
    ("color-burn", Blend::Mode(BlendMode::ColorBurn)),
    ("hard-light", Blend::Mode(BlendMode::HardLight)),
    ("soft-light", Blend::Mode(BlendMode::SoftLight)),
    ("difference", Blend::Mode(BlendMode::Difference)),
    ("exclusion", Blend::Mode(BlendMode::Exclusion)),
];

struct Reader<'a> {
    folders: &'a Folders,
    classes: Classes,
    map: TileMap,
    tiles: Tiles,
    /// From each number on, why the tiles that are absent could not be read, if that is known.
    missing: BTreeMap<u32, Option<Fault>>,
    /// The number of the first tile of each tileset that has a file of its own.
    tilesets: BTreeMap<FileId, u32>,
    templates: BTreeMap<FileId, Rc<Node>>,
    /// The class and properties of each tileset, by its name.
    tileset_info: Properties,
    budget: Budget,
}

pub fn read(folders: &Folders, file: &FileId, text: &str, name: &str) -> Result<TileMap> {
    let root = Node::parse(folders, file, text, "map")?;
    let mut reader = Reader {
        folders,
        classes: Classes::default(),
        map: empty_map(&root, name)?,
        tiles: Tiles::new(),
        missing: BTreeMap::new(),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        tileset_info: Properties::new(),
        budget: Budget::default(),
    };
    match Classes::of_project_round(folders, file) {
        Ok(classes) => reader.classes = classes,
        Err(fault) => reader.map.warn(fault),
    }
    root.all("tileset").try_for_each(|tileset| reader.tileset_of_map(tileset))?;
    let mut outermost = Layer::plain(Vec::new(), reader.map.cell_size, Content::Stamps(Vec::new()));
    outermost.parallax_origin = root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
    reader.layers(&root, &outermost)?;
    reader.map.info = reader.info_or_warning(&root);
    Ok(reader.finish())
}

fn empty_map(root: &Node, name: &str) -> Result<TileMap> {
    let orientation = root.attribute("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        let fault = root
            .fault(format!("the map is {}, and only orthogonal maps can be used", shortened(orientation)));
        return Err(fault.help("set Orientation to Orthogonal in Tiled's Map Properties"));
    }
    let cell_size = root.pair(["tilewidth", "tileheight"], Vec2::ZERO)?;
    if cell_size.x < 1.0 || cell_size.y < 1.0 {
        return Err(root.fault("the map needs a `tilewidth` and a `tileheight` of 1 or more"));
    }
    let size = root.pair(["width", "height"], Vec2::ZERO)?;
    let order = root.attribute("renderorder").unwrap_or("");
    Ok(TileMap {
        background: root.color("backgroundcolor")?,
        backwards: [order.starts_with("left"), order.ends_with("up")],
        ..TileMap::empty(name, cell_size, PixelRect::sized(0, 0, size.x as i64, size.y as i64))
    })
}

impl Reader<'_> {
    fn finish(self) -> TileMap {
        let mut map = self.map;
        let painted = map.layers.iter().map(Layer::cells).filter(|cells| !cells.is_empty());
        map.cells =
            painted.map(PixelRect::rect).reduce(|a, b| a.union(b)).map_or(map.cells, |all| all.pixels());
        let reach = |tile: &Tile| {
            tile.size().x.max(tile.size().y) - map.cell_size.x.min(map.cell_size.y)
                + tile.offset.scaled(tile.scale_to_fit(tile.size())).length()
        };
        let overhang = self.tiles.values().map(reach).fold(0.0, f64::max);
        map.layers.iter_mut().for_each(|layer| layer.overhang = overhang);
        map.tiles = Rc::new(self.tiles);
        map.info.insert("tilesets".into(), self.tileset_info.into());
        for fault in self.missing.into_values().flatten() {
            map.warn(fault.prefixed("tiles that the map does not use are left out"));
        }
        if let Some(fault) = self.classes.unknown.into_inner() {
            map.warn(fault);
        }
        map
    }

    /// The class and properties of a map, a tileset or a layer.
    fn info(&self, node: &Node) -> Result<Properties> {
        let class = node.attribute("class").unwrap_or("");
        let mut properties = self.classes.defaults(class)?;
        properties.extend(self.classes.properties(node)?);
        Ok(Properties::from_iter([("class".into(), class.into()), ("properties".into(), properties.into())]))
    }

    /// Only scripts read those of a map or a tileset, so a mistake in them stops nothing.
    fn info_or_warning(&mut self, node: &Node) -> Properties {
        self.info(node).unwrap_or_else(|fault| {
            self.map.warn(fault.prefixed(format!("the properties of the {} are left out", node.name)));
            Properties::new()
        })
    }

    /// A property that the engine reads, as whatever type it was typed in.
    fn setting<T>(
        &mut self,
        node: &Node,
        properties: &Json,
        name: &str,
        read: fn(&str) -> Option<T>,
    ) -> Option<T> {
        let value = properties.get(name).filter(|value| *value != "")?;
        let setting = read(&unquoted(value));
        if setting.is_none() {
            let expected = if name == "layer" { "an int" } else { "a bool" };
            let fault = node.fault(format!(
                "the property `{name}` is {}, which does nothing",
                shortened(&value.to_string())
            ));
            self.map.warn(fault.help(format!("make it {expected}, or give it another name")));
        }
        setting
    }

    fn layers(&mut self, parent: &Node, group: &Layer) -> Result<()> {
        let is_layer =
            |node: &&Node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.name.as_str());
        for node in parent.children.iter().filter(is_layer) {
            let mut layer = self.empty_layer(node, group)?;
            layer.content = match node.name.as_str() {
                "group" => {
                    self.layers(node, &layer)?;
                    continue;
                }
                "layer" => self.cells(node).map_err(|fault| fault.at(|| node.location()))?,
                "objectgroup" => self.objects(node, &layer)?,
                _ => {
                    let Some((pixels, key)) = self.picture(node)? else { continue };
                    let repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
                    Content::Image {
                        image: Arc::new(pixels.cut([0, 0], pixels.size(), key)),
                        repeat,
                        within: None,
                    }
                }
            };
            self.map.add_layer(layer).map_err(|fault| fault.at(|| node.location()))?;
        }
        Ok(())
    }

    fn empty_layer(&mut self, node: &Node, group: &Layer) -> Result<Layer> {
        let info = self.info(node)?;
        let own = &info["properties"];
        let names =
            group.names.iter().cloned().chain([node.attribute("name").unwrap_or("").into()]).collect();
        // Before offsets, a picture was placed in pixels, and a layer of tiles in cells.
        let place = node.pair(["x", "y"], Vec2::ZERO)?;
        let offset = match node.name.as_str() {
            "imagelayer" => node.pair(["offsetx", "offsety"], place)?,
            "layer" => node.pair(["offsetx", "offsety"], Vec2::ZERO)? + place.scaled(group.cell_size),
            _ => node.pair(["offsetx", "offsety"], Vec2::ZERO)?,
        };
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        Ok(Layer {
            visible: group.visible && node.flag("visible", true)?,
            offset: group.offset + offset,
            parallax: group.parallax.scaled(node.pair(["parallaxx", "parallaxy"], Vec2::ONE)?),
            parallax_origin: group.parallax_origin,
            tint: group
                .tint
                .tinted(node.color("tintcolor")?.unwrap_or(Color::WHITE))
                .faded(node.number("opacity", 1.0)?),
            blend: self.blend(node).filter(|&blend| blend != Blend::Normal).unwrap_or(group.blend),
            solid: self.setting(node, own, "solid", node::parse_flag).unwrap_or(group.solid),
            one_way: self.setting(node, own, "one_way", node::parse_flag).unwrap_or(group.one_way),
            draw_layer: self
                .setting(node, own, "layer", number)
                .map(|layer| layer as i32)
                .or(group.draw_layer),
            info,
            ..Layer::plain(names, group.cell_size, Content::Stamps(Vec::new()))
        })
    }

    fn blend(&mut self, layer: &Node) -> Option<Blend> {
        let mode = layer.attribute("mode")?;
        let known = BLENDS.iter().find(|(name, _)| *name == mode).map(|&(_, blend)| blend);
        if known.is_none() {
            let fault = Fault::unknown("blend `mode`", mode, BLENDS.map(|(name, _)| name));
            self.map.warn(fault.at(|| layer.location()));
        }
        known
    }

    fn cells(&mut self, node: &Node) -> Result<Content> {
        let layer = Layer::plain(Vec::new(), Vec2::ONE, cells::read(node)?);
        self.budget.spend((layer.cells().width() * layer.cells().height()) as usize)?;
        layer.runs().try_for_each(|id| self.tile(id).map(drop))?;
        Ok(layer.content)
    }
}
