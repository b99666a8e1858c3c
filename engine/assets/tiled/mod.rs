//! Reads orthogonal Tiled maps, `.tmx` or `.tmj`, with their tilesets and templates.

mod cells;
mod node;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value as Json;

use self::node::Node;
use super::picture::{Picture, Pixels};
use super::tile_map::{Properties, Tile};
use super::{Animation, Content, FileId, Folders, Layer, MapObject, TileId, TileMap};
use crate::fault::{Fault, Result, shortened};
use crate::limits;
use crate::math::{PixelRect, Transform, Vec2, vec2};
use crate::raster::Color;

struct Reader<'a> {
    folders: &'a Folders,
    file: &'a FileId,
    map: TileMap,
    /// The number of the first tile of each tileset that has a file of its own.
    tilesets: BTreeMap<FileId, u32>,
    templates: BTreeMap<FileId, Rc<Node>>,
    /// Bytes of tiles and pictures so far.
    heap_bytes: usize,
}

pub fn read(folders: &Folders, file: &FileId, name: &str) -> Result<TileMap> {
    let root = open(folders, file, "map")?;
    let orientation = root.attribute("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        let fault = root
            .fault(format!("the map is {}, and only orthogonal maps can be used", shortened(orientation)));
        return Err(fault.help("set Orientation to Orthogonal in Tiled's Map Properties"));
    }
    let cell_size = pair(&root, ["tilewidth", "tileheight"], Vec2::ZERO)?;
    if cell_size.x < 1.0 || cell_size.y < 1.0 {
        return Err(root.fault("the map needs a `tilewidth` and a `tileheight` of 1 or more"));
    }
    let size = pair(&root, ["width", "height"], Vec2::ZERO)?;
    let order = root.attribute("renderorder").unwrap_or("");
    let map = TileMap {
        background: color(&root, "backgroundcolor")?,
        parallax_origin: pair(&root, ["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        backwards: [order.starts_with("left"), order.ends_with("up")],
        ..TileMap::empty(name, cell_size, PixelRect::sized(0, 0, size.x as i64, size.y as i64))
    };
    let mut reader =
        Reader { folders, file, map, tilesets: BTreeMap::new(), templates: BTreeMap::new(), heap_bytes: 0 };
    for tileset in root.all("tileset") {
        reader.tileset(tileset, file, tileset.number("firstgid", 1)?)?;
    }
    reader.layers(&root, &Layer::plain(Vec::new(), Content::Stamps(Vec::new())))?;

    let mut map = reader.map;
    let painted = map.layers.iter().map(Layer::cells).filter(|cells| !cells.is_empty());
    map.cells = painted.map(PixelRect::rect).reduce(|a, b| a.union(b)).map_or(map.cells, |all| all.pixels());
    let reach = |tile: &Tile| {
        tile.image.width().max(tile.image.height()) as f64 - cell_size.x.min(cell_size.y)
            + tile.offset.length()
    };
    map.overhang = map.tiles.values().map(reach).fold(0.0, f64::max);
    Ok(map)
}

fn open(folders: &Folders, file: &FileId, kind: &str) -> Result<Node> {
    let label = folders.label(file);
    Node::parse(&label, &folders.read_text(file, limits::FILE_BYTES)?, kind)
        .map_err(|fault| fault.in_file(&label))
}

fn pair(node: &Node, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
    Ok(vec2(node.number(x, default.x)?, node.number(y, default.y)?))
}

/// Tiled writes `#rrggbb` or `#aarrggbb`, sometimes without the `#`.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    u32::from_str_radix(digits, 16)
        .ok()
        .map(|value| Color(if digits.len() == 8 { value } else { value | Color::BLACK.0 }))
}

fn color(node: &Node, name: &str) -> Result<Option<Color>> {
    node.attribute(name)
        .map(|text| parse_color(text).ok_or_else(|| node.fault(format!("`{name}` is not a colour"))))
        .transpose()
}

fn class(node: &Node) -> &str {
    node.attribute("class").or(node.attribute("type")).unwrap_or("")
}

fn properties(node: &Node) -> Result<Properties> {
    let read = |property: &Node| {
        let text = property.attribute("value").unwrap_or(&property.text);
        let value = match property.attribute("type") {
            Some("bool") => property.flag("value", false).into(),
            Some("int" | "object") => (property.number("value", 0.0)? as i64).into(),
            Some("float") => property.number("value", 0.0)?.into(),
            Some("color") => parse_color(text).map_or(Json::Null, |color| color.to_string().into()),
            Some("class") => {
                serde_json::from_str(text).map_or_else(|_| properties(property).map(Json::Object), Ok)?
            }
            _ => text.into(),
        };
        Ok((property.attribute("name").unwrap_or("").to_owned(), value))
    };
    node.all("properties").flat_map(|list| list.all("property")).map(read).collect()
}

fn is_set(properties: &Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| value == true || value == "true")
}

impl Reader<'_> {
    fn referred(&self, node: &Node, from: &FileId, attribute: &str) -> Result<Option<FileId>> {
        node.attribute(attribute)
            .map(|name| self.folders.find_beside(from, name).map_err(|fault| fault.at(|| node.location())))
            .transpose()
    }

    fn count_pixels(&mut self, node: &Node, pixels: usize) -> Result<()> {
        self.heap_bytes = self.heap_bytes.saturating_add(pixels.saturating_mul(4));
        if self.heap_bytes > limits::MAP_BYTES {
            return Err(node.fault(format!(
                "the map's tiles and pictures pass the limit of {}",
                limits::shown::MAP_BYTES
            )));
        }
        Ok(())
    }

    /// The picture of a tileset, tile or layer, and the colour that stands for clear in it.
    fn picture(&mut self, owner: &Node, from: &FileId) -> Result<Option<(Pixels, Option<Color>)>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let Some(file) = self.referred(image, from, "source")? else { return Ok(None) };
        let pixels = self.folders.decode(&file, Picture::decode)?.frames.swap_remove(0);
        self.count_pixels(image, pixels.size()[0] * pixels.size()[1])?;
        Ok(Some((pixels, color(image, "trans")?)))
    }

    fn tileset(&mut self, node: &Node, from: &FileId, first: u32) -> Result<()> {
        let Some(file) = self.referred(node, from, "source")? else { return self.tiles(node, from, first) };
        self.tiles(&open(self.folders, &file, "tileset")?, &file, first)?;
        self.tilesets.insert(file, first);
        Ok(())
    }

    fn tiles(&mut self, set: &Node, from: &FileId, first: u32) -> Result<()> {
        let offset =
            set.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| pair(offset, ["x", "y"], Vec2::ZERO))?;
        let alignment =
            set.attribute("objectalignment").filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let anchor = vec2(share("left", "right"), share("top", "bottom"));
        let tile = |image| Tile { offset, anchor, ..Tile::plain(Arc::new(image)) };
        let whole = |node: &Node, name, default: usize| node.number(name, default as u16).map(usize::from);

        if let Some((pixels, key)) = self.picture(set, from)? {
            let size = [whole(set, "tilewidth", 1)?.max(1), whole(set, "tileheight", 1)?.max(1)];
            let margin = whole(set, "margin", 0)?;
            let spacing = whole(set, "spacing", 0)?;
            let starts = |axis: usize| {
                (margin..(pixels.size()[axis] + 1).saturating_sub(size[axis])).step_by(size[axis] + spacing)
            };
            self.count_pixels(set, starts(0).len() * starts(1).len() * (100 + 16 * size[1]))?;
            for (index, corner) in starts(1).flat_map(|y| starts(0).map(move |x| [x, y])).enumerate() {
                self.map
                    .tiles
                    .insert(first.saturating_add(index as u32), tile(pixels.cut(corner, size, key)));
            }
        }
        for node in set.all("tile") {
            let number = first.saturating_add(node.number("id", 0)?);
            if let Some((pixels, key)) = self.picture(node, from)? {
                let [width, height] = pixels.size();
                let corner = [whole(node, "x", 0)?.min(width - 1), whole(node, "y", 0)?.min(height - 1)];
                let size = [
                    whole(node, "width", width)?.clamp(1, width - corner[0]),
                    whole(node, "height", height)?.clamp(1, height - corner[1]),
                ];
                self.map.tiles.insert(number, tile(pixels.cut(corner, size, key)));
            }
            let Some(tile) = self.map.tiles.get_mut(&number) else { continue };
            let step = |frame: &Node| {
                Ok((
                    first.saturating_add(frame.number("tileid", 0)?),
                    frame.number("duration", 100.0_f64)?.max(1.0) / 1000.0,
                ))
            };
            let steps: Vec<_> = node
                .all("animation")
                .flat_map(|animation| animation.all("frame"))
                .map(step)
                .collect::<Result<_>>()?;
            tile.animation = (!steps.is_empty()).then(|| Animation::new("", steps, false, false));
            tile.class = class(node).into();
            tile.properties = properties(node)?;
            [tile.solid, tile.one_way] =
                ["solid", "one_way"].map(|name| is_set(&tile.properties, name).unwrap_or(false));
        }
        Ok(())
    }

    fn layers(&mut self, parent: &Node, group: &Layer) -> Result<()> {
        for node in parent
            .children
            .iter()
            .filter(|node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.name.as_str()))
        {
            let own = properties(node)?;
            let mut layer = Layer {
                names: group
                    .names
                    .iter()
                    .cloned()
                    .chain([node.attribute("name").unwrap_or("").into()])
                    .collect(),
                visible: group.visible && node.flag("visible", true),
                offset: group.offset + pair(node, ["offsetx", "offsety"], Vec2::ZERO)?,
                parallax: group.parallax.scaled(pair(node, ["parallaxx", "parallaxy"], Vec2::ONE)?),
                tint: group
                    .tint
                    .tinted(color(node, "tintcolor")?.unwrap_or(Color::WHITE))
                    .faded(node.number("opacity", 1.0)?),
                solid: is_set(&own, "solid").unwrap_or(group.solid),
                one_way: is_set(&own, "one_way").unwrap_or(group.one_way),
                draw_layer: own
                    .get("layer")
                    .and_then(Json::as_f64)
                    .map(|layer| layer as i32)
                    .or(group.draw_layer),
                content: Content::Stamps(Vec::new()),
            };
            layer.content = match node.name.as_str() {
                "group" => {
                    self.layers(node, &layer)?;
                    continue;
                }
                "layer" => self.cells(node).map_err(|fault| fault.at(|| node.location()))?,
                "objectgroup" => self.objects(node, layer.offset)?,
                _ => {
                    let Some((pixels, key)) = self.picture(node, self.file)? else { continue };
                    let repeat = ["repeatx", "repeaty"].map(|name| node.flag(name, false));
                    Content::Image { image: Arc::new(pixels.cut([0, 0], pixels.size(), key)), repeat }
                }
            };
            if self.map.layers.len() == limits::MAP_LAYERS {
                return Err(
                    node.fault(format!("the map has more than the limit of {} layers", limits::MAP_LAYERS))
                );
            }
            self.map.layers.push(layer);
        }
        Ok(())
    }

    fn cells(&mut self, layer: &Node) -> Result<Content> {
        let content = cells::read(layer)?;
        if let Content::Tiles { ids, .. } = &content {
            self.count_pixels(layer, ids.len())?;
            ids.chunk_by(|a, b| a == b)
                .map(|run| run[0])
                .filter(|id| id.number() != 0)
                .try_for_each(|id| self.tile(id).map(drop))?;
        }
        Ok(content)
    }

    fn tile(&self, id: TileId) -> Result<&Tile> {
        let missing = || Fault::new(format!("tile {} is in none of the map's tilesets", id.number()));
        self.map.tiles.get(&id.number()).ok_or_else(missing)
    }

    /// A template's object, with its tile renumbered for this map.
    fn template(&mut self, file: FileId) -> Result<Rc<Node>> {
        if let Some(object) = self.templates.get(&file) {
            return Ok(object.clone());
        }
        let root = open(self.folders, &file, "template")?;
        let mut object =
            root.child("object").ok_or_else(|| root.fault("the template has no object"))?.clone();
        if let Some(tileset) = root.child("tileset") {
            let known =
                self.referred(tileset, &file, "source")?.and_then(|file| self.tilesets.get(&file).copied());
            let first =
                known.unwrap_or(self.map.tiles.keys().next_back().map_or(1, |last| last.saturating_add(1)));
            if known.is_none() {
                self.tileset(tileset, &file, first)?;
            }
            let id =
                object.number("gid", 0_u32)?.wrapping_sub(tileset.number("firstgid", 1)?).wrapping_add(first);
            object.attributes.insert(0, ("gid".into(), id.to_string()));
        }
        Ok(self.templates.entry(file).or_insert(Rc::new(object)).clone())
    }

    fn objects(&mut self, group: &Node, layer_offset: Vec2) -> Result<Content> {
        let mut stamps = Vec::new();
        for own in group.all("object") {
            let mut node = own.clone();
            if let Some(file) = self.referred(own, self.file, "template")? {
                let template = self.template(file)?;
                node.attributes.extend(template.attributes.iter().cloned());
                node.children.splice(0..0, template.children.iter().cloned());
            }
            let id = TileId(node.number("gid", 0)?);
            let tile = (id.number() != 0)
                .then(|| self.tile(id))
                .transpose()
                .map_err(|fault| fault.at(|| node.location()))?;
            let natural = tile.map_or(Vec2::ZERO, |tile| tile.image.size());
            let size = pair(&node, ["width", "height"], natural)?;
            let scale = if tile.is_some() { vec2(size.x / natural.x, size.y / natural.y) } else { Vec2::ONE };
            let position = pair(&node, ["x", "y"], Vec2::ZERO)?;
            let angle = 0.0 - node.number("rotation", 0.0)?;
            let (anchor, offset) =
                tile.map_or((Vec2::ZERO, Vec2::ZERO), |tile| (tile.anchor, tile.offset.scaled(scale)));
            let turn = Vec2::direction(angle);
            let centre = position + (size.scaled(vec2(0.5, 0.5) - anchor) + offset).turned(turn);

            let prototype = [class(&node), tile.map_or("", |tile| &tile.class)]
                .into_iter()
                .find(|class| !class.is_empty());
            if let Some(prototype) = prototype.map(String::from) {
                let mut fields = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
                if let Some(name) = node.attribute("name") {
                    fields.insert("name".into(), name.into());
                }
                fields.extend(properties(&node)?);
                let centre = centre + layer_offset;
                self.map.objects.push(MapObject {
                    prototype,
                    centre,
                    size,
                    angle,
                    flips: id.flips(),
                    properties: fields,
                    location: node.location(),
                });
            } else if tile.is_some() && node.flag("visible", true) {
                stamps.push((position.y, id, Transform { position: centre, scale, turn }));
            }
        }
        if group.attribute("draworder") != Some("index") {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(Content::Stamps(stamps.into_iter().map(|(_, id, transform)| (id, transform)).collect()))
    }
}
