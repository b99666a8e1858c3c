//! The objects of a layer, with their templates.

use std::borrow::Cow;
use std::rc::Rc;

use super::Reader;
use super::node::Node;
use crate::assets::tile_map::{ObjectPicture, Shape, Tile};
use crate::assets::{Content, FileId, Layer, MapObject, TileId};
use crate::fault::{Result, shortened};
use crate::math::{Transform, Vec2, vec2};

/// Above any number that a map gives to a tile.
const SPARE_NUMBERS: u32 = 1 << 27;

/// An object's place and shape, and nothing more.
pub fn outline(node: &Node, tile: Option<&Tile>) -> Result<MapObject> {
    let natural = tile.map_or(Vec2::ZERO, Tile::size);
    // Before Tiled 0.12 a tile object had no size, which JSON wrote as 0.
    let size = node.pair(["width", "height"], natural)?;
    let size =
        vec2(if size.x == 0.0 { natural.x } else { size.x }, if size.y == 0.0 { natural.y } else { size.y });
    let angle = 0.0 - node.number("rotation", 0.0)?;
    let (anchor, offset) = tile
        .map_or((Vec2::ZERO, Vec2::ZERO), |tile| (tile.anchor, tile.offset.scaled(tile.scale_to_fit(size))));
    let to_centre = size.scaled(vec2(0.5, 0.5) - anchor) + offset;
    let centre = node.pair(["x", "y"], Vec2::ZERO)? + to_centre.turned(Vec2::direction(angle));
    let kinds = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
    // An object's own comes after its template's.
    let marker = node.children.iter().rfind(|child| kinds.contains(&child.name.as_str()));
    let shape = match marker.map(|marker| (marker.name.as_str(), marker)) {
        _ if tile.is_some() => Shape::rectangle("tile", size),
        Some(("ellipse", _)) => Shape::ellipse(size),
        Some(("capsule", _)) => Shape::capsule(size),
        Some(("point", _)) => Shape::rectangle("point", size),
        Some(("polygon", marker)) => Shape::polygon(points(marker, to_centre)?),
        Some(("polyline", marker)) => Shape::polyline(points(marker, to_centre)?),
        Some(_) => Shape::rectangle("text", size),
        None => Shape::rectangle("rectangle", size),
    };
    let text = marker.filter(|marker| marker.name == "text").map(|marker| marker.text.clone());
    Ok(MapObject { angle, shape, text, ..MapObject::rectangle("", centre, size, node.location()) })
}

fn points(marker: &Node, from: Vec2) -> Result<Vec<Vec2>> {
    let point = |text: &str| {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e12);
        let point = text.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?) - from));
        point.ok_or_else(|| {
            marker.fault(format!("`points` cannot hold `{}`", shortened(text))).help("write each as x,y")
        })
    };
    marker
        .attribute("points")
        .filter(|text| !text.trim().is_empty())
        .unwrap_or("0,0")
        .split_whitespace()
        .map(point)
        .collect()
}

impl Reader<'_> {
    /// A template's object, with its tile renumbered for this map.
    fn template(&mut self, file: FileId) -> Result<Rc<Node>> {
        if let Some(object) = self.templates.get(&file) {
            return Ok(object.clone());
        }
        let root = Node::open(self.folders, &file, "template")?;
        let mut object =
            root.child("object").ok_or_else(|| root.fault("the template has no object"))?.clone();
        // A tile's own shape can come from a template, which must not lead back here.
        self.templates.insert(file.clone(), Rc::new(object.clone()));
        if let Some(tileset) = root.child("tileset") {
            let known =
                tileset.referred(self.folders, "source")?.and_then(|file| self.tilesets.get(&file).copied());
            let after_all = self.tiles.keys().next_back().map_or(1, |last| last.saturating_add(1));
            let has_gaps = self.missing.values().any(Option::is_some);
            let first = known.unwrap_or(if has_gaps { after_all.max(SPARE_NUMBERS) } else { after_all });
            if known.is_none() {
                self.tileset(tileset, first)?;
            }
            let id =
                object.number("gid", 0_u32)?.wrapping_sub(tileset.number("firstgid", 1)?).wrapping_add(first);
            object.attributes.insert(0, ("gid".into(), id.to_string()));
        }
        let object = Rc::new(object);
        self.templates.insert(file, object.clone());
        Ok(object)
    }

    pub(super) fn with_template<'a>(&mut self, own: &'a Node) -> Result<Cow<'a, Node>> {
        let Some(file) = own.referred(self.folders, "template")? else { return Ok(Cow::Borrowed(own)) };
        let template = self.template(file)?;
        let mut node = own.clone();
        node.attributes.extend(template.attributes.iter().cloned());
        node.children.splice(0..0, template.children.iter().cloned());
        Ok(Cow::Owned(node))
    }

    fn object(&self, node: &Node) -> Result<MapObject> {
        let id = TileId(node.number("gid", 0)?);
        let tile = node.blame((id.number() != 0).then(|| self.tile(id)).transpose())?;
        let class =
            [node.class(), tile.map_or("", |tile| &tile.class)].into_iter().find(|class| !class.is_empty());
        let mut properties = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
        let name = node.attribute("name");
        properties.extend(name.map(|name| ("name".into(), name.into())));
        properties.extend(self.classes.properties(node)?);
        let object = outline(node, tile)?;
        let picture = |tile: &Tile| ObjectPicture {
            key: id.number().to_string(),
            scale: tile.scale_to_fit(object.size),
            order: [0; 2],
        };
        Ok(MapObject {
            id: node.attribute("id").and_then(|id| id.parse::<u32>().ok()).into(),
            name: name.unwrap_or("").into(),
            class: class.unwrap_or("").into(),
            layer: self.map.layers.len(),
            tile: id,
            picture: tile.map(picture),
            visible: node.flag("visible", true)?,
            opacity: node.number("opacity", 1.0_f64)?.clamp(0.0, 1.0),
            properties,
            defaults: self.classes.defaults(class.unwrap_or(""))?,
            ..object
        })
    }

    /// The layer shows the tile objects that have no class. The others become entities.
    pub(super) fn objects(&mut self, group: &Node, layer: &Layer) -> Result<Content> {
        let mut pictured = Vec::new();
        for own in group.all("object") {
            let node = self.with_template(own)?;
            let mut object = self.object(&node)?;
            object.centre += layer.offset;
            if object.picture.is_some() {
                pictured.push((node.number("y", 0.0_f64)?, self.map.objects.len()));
            }
            if object.text.is_some() && object.visible && layer.visible {
                let cure = "hide them in Tiled; a script can read them with `objects`, and draw them";
                object.missing_picture = Some(node.fault("`text` objects are not drawn").help(cure));
            }
            if let Some(fault) = object.missing_picture.take_if(|_| object.class.is_empty()) {
                self.map.warn(fault);
            }
            self.map.objects.push(object);
        }
        if group.attribute("draworder") != Some("index") {
            pictured.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let mut stamps = Vec::new();
        for (rank, (_, index)) in pictured.into_iter().enumerate() {
            let object = &mut self.map.objects[index];
            let transform = object.transform();
            let Some(picture) = &mut object.picture else { continue };
            picture.order = [stamps.len(), rank];
            if object.class.is_empty() && object.visible {
                stamps.push((object.tile, Transform { scale: picture.scale, ..transform }, object.opacity));
            }
        }
        Ok(Content::Stamps(stamps))
    }
}
