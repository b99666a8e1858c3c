//! Reads one level of an LDtk project.

mod entities;
mod format;
mod icon;
mod layers;
mod project;
mod tileset;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::json;

use self::entities::Look;
use self::format::{LayerKind, Level, TilesetDefinition};
use self::project::CURE;
pub use self::project::Project;
pub use self::tileset::Tileset;
use super::data::read_json;
use super::picture::Picture;
use super::tile_map::{Budget, Properties};
use super::{Assets, Content, FileId, Layer, TileMap};
use crate::fault::{Fault, Result, shortened};
use crate::limits;
use crate::math::{PixelRect, Rect, Vec2, pixel, vec2};
use crate::raster::Color;

/// For a level with no layers.
const USUAL_GRID: f64 = 16.0;

struct Reader<'a> {
    assets: &'a Assets,
    project: &'a Project,
    /// The project's. Every path starts from it, even in a level's own file.
    file: &'a FileId,
    /// The project's name as an asset.
    file_name: &'a str,
    /// What messages call the file that the level is in.
    label: String,
    level: &'a Level,
    /// The names that `game.toml` makes solid or one-way.
    solid_names: Vec<&'a str>,
    map: TileMap,
    /// The key of each picture that has been made for an entity.
    looks: BTreeMap<Look, String>,
    budget: Budget,
}

/// `key` is the end of `name` that names a level.
pub fn read(
    assets: &Assets,
    project: &Project,
    file: &FileId,
    name: &str,
    key: Option<&str>,
) -> Result<TileMap> {
    let folders = &assets.folders;
    let index = project.find(key)?;
    let placed = &project.levels[index];
    let mut label = folders.label(file);
    let own_file: Level;
    let mut level = &placed.level;
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        let file = folders.find_beside(file, path).map_err(|fault| fault.in_file(&label))?;
        label = folders.label(&file);
        own_file = read_json(&label, &folders.read_text(&file, limits::FILE_BYTES)?, CURE)?;
        level = &own_file;
    }
    let file_name = &name[..name.len() - key.map_or(0, |key| key.len() + 1)];
    let tables = &assets.specs.map;
    let spec = tables
        .for_file(&format!("{file_name}#{}", placed.key))
        .or(tables.for_file(name))
        .or(tables.for_file(file_name));
    let spec = spec.map(|(spec, _)| spec);
    let listed = spec.iter().flat_map(|spec| spec.solid.iter().chain(&spec.one_way));
    let entities = || project.definitions.entities.iter();
    let map = TileMap {
        project_tags: entities()
            .flat_map(|entity| entity.tags.iter().chain([&entity.identifier]))
            .cloned()
            .collect(),
        project_fields: entities()
            .flat_map(|entity| &entity.field_defs)
            .map(|field| field.identifier.clone())
            .collect(),
        size: Some(size(level)),
        neighbours: project.neighbours(index, file_name),
        ..TileMap::empty(name, Vec2::ONE, PixelRect::default())
    };
    let mut reader = Reader {
        assets,
        project,
        file,
        file_name,
        label,
        level,
        solid_names: listed.map(|named| named.name.as_str()).collect(),
        map,
        looks: BTreeMap::new(),
        budget: Budget::default(),
    };
    let blame = |fault: Fault, label: &str| match fault.location {
        Some(_) => fault,
        None => fault.prefixed(format!("level `{}`", shortened(&placed.key))).in_file(label),
    };
    let fields = reader.read_level().map_err(|fault| blame(fault, &reader.label))?;
    let mut map = reader.map;
    let corner = placed.area.min;
    let info = [
        ("name", json!(level.identifier)),
        ("world", json!(placed.world)),
        ("world_x", json!(corner.x)),
        ("world_y", json!(corner.y)),
        ("depth", json!(level.world_depth)),
        ("properties", fields.into()),
    ];
    map.info = info.into_iter().map(|(key, value)| (key.into(), value)).collect();
    if let Some(spec) = spec {
        let tags = project.definitions.tilesets.iter().flat_map(|tileset| &tileset.enum_tags);
        map.make_solid(spec, &Vec::from_iter(tags.map(|tag| tag.enum_value_id.clone())))?;
    }
    choose_grid(&mut map, size(level)).map_err(|fault| blame(fault, &reader.label))?;
    Ok(map)
}

fn size(level: &Level) -> Vec2 {
    vec2(level.px_wid.into(), level.px_hei.into())
}

fn color(text: &str) -> Result<Color> {
    Color::parse(text).map_err(|fault| fault.help(CURE))
}

/// Layers can differ in their grids and their tiles. Functions that name no layer go by the finest that is solid,
/// or else by the top IntGrid.
fn choose_grid(map: &mut TileMap, size: Vec2) -> Result<()> {
    let layers = || map.layers.iter().rev().filter(|layer| !layer.cells().is_empty());
    let is_solid = |layer: &&Layer| map.tiles_of(layer).values().any(|tile| tile.is_solid_in(layer, false));
    let chosen = (layers().filter(is_solid).min_by(|a, b| a.cell_size.x.total_cmp(&b.cell_size.x)))
        .or_else(|| layers().find(|layer| !layer.tile_tags.is_empty()))
        .or_else(|| layers().next());
    let cell_size = chosen.or(map.layers.last()).map_or(Vec2::ONE * USUAL_GRID, |layer| layer.cell_size);
    map.tiles = chosen.and_then(|layer| layer.own_tiles.clone()).unwrap_or_default();
    map.cell_size = cell_size;
    map.cells = Rect::sized(Vec2::ZERO, size / cell_size.x).pixels();
    super::tile_map::check_cells(map.cells).map(drop)
}

impl<'a> Reader<'a> {
    /// Gives the level's own fields.
    fn read_level(&mut self) -> Result<Properties> {
        let level = self.level;
        self.map.background = level.color.as_deref().map(color).transpose()?;
        self.add_background()?;
        let layers = level
            .layer_instances
            .as_ref()
            .ok_or_else(|| Fault::new("it has no `layerInstances`").help(CURE))?;
        let top_entities = layers.iter().position(|layer| layer.kind == LayerKind::Entities);
        for (place, instance) in layers.iter().enumerate().rev() {
            let layer = self.layer(instance).map_err(|fault| match fault.location {
                Some(_) => fault,
                None => fault.prefixed(format!("layer `{}`", shortened(&instance.name))),
            })?;
            self.map
                .add_layer(Layer { is_in_front: top_entities.is_some_and(|top| place < top), ..layer })?;
        }
        self.fields(&level.field_instances, None)
    }

    fn add_background(&mut self) -> Result<()> {
        let level = self.level;
        let Some(path) = &level.bg_rel_path else { return Ok(()) };
        let folders = &self.assets.folders;
        let pixels =
            folders.decode(&folders.find_beside(self.file, path)?, Picture::decode)?.frames.swap_remove(0);
        self.budget.spend(pixels.0.len() / 4)?;
        let whole = PixelRect::of_size(pixels.size());
        let mut offset = Vec2::ZERO;
        let content = if level.bg_pos.as_deref() == Some("Repeat") {
            let pivot = vec2(level.bg_pivot_x.into(), level.bg_pivot_y.into());
            offset = (size(level) - whole.rect().size()).scaled(pivot).bounded().floor();
            let within = Some(Rect::sized(-offset, size(level)).pixels());
            Content::Image {
                image: Arc::new(pixels.cut([0, 0], pixels.size(), None)),
                repeat: [true; 2],
                within,
            }
        } else {
            let Some(place) = &level.picture_place else { return Ok(()) };
            let [x, y, width, height] = place.crop_rect;
            let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| pixel(edge + 0.5));
            let crop = PixelRect { left, top, right, bottom }.clipped(whole);
            if crop.is_empty() {
                return Err(
                    Fault::new(format!("none of its background `{path}` is in its `cropRect`")).help(CURE)
                );
            }
            let image = pixels.cut(
                [crop.left, crop.top].map(|at| at as usize),
                [crop.width(), crop.height()].map(|side| side as usize),
                None,
            );
            let corner = vec2(place.top_left_px[0].into(), place.top_left_px[1].into());
            let size = vec2(width * place.scale[0], height * place.scale[1]);
            Content::Backdrop { image: Arc::new(image), area: Rect::sized(corner.bounded(), size.bounded()) }
        };
        self.map.add_layer(Layer {
            offset,
            ..Layer::plain(vec!["background".into()], Vec2::ONE * USUAL_GRID, content)
        })
    }

    fn tileset_definition(&self, uid: i64) -> Result<&'a TilesetDefinition> {
        let definition = self.project.definitions.tilesets.iter().find(|tileset| tileset.uid == uid);
        definition.ok_or_else(|| Fault::new(format!("there is no tileset with the uid {uid}")).help(CURE))
    }

    /// The fault is a warning if the project has no picture for it.
    fn tileset(&mut self, uid: i64) -> Result<Rc<Tileset>> {
        let definition = self.tileset_definition(uid)?;
        let name = shortened(&definition.identifier);
        let Some(path) = &definition.rel_path else {
            let reason = if definition.embed_atlas.is_some() {
                "is an `embedAtlas` inside LDtk"
            } else {
                "has no picture"
            };
            let fault = Fault::new(format!("the tileset `{name}` {reason}, so its tiles are not drawn"));
            let label = self.assets.folders.label(self.file);
            return Err(fault.help("use a tileset with a picture of your own").in_file(&label).warning());
        };
        let folders = &self.assets.folders;
        let read = || Tileset::read(folders, &folders.find_beside(self.file, path)?, definition);
        let tileset = self.assets.ldtk_tilesets.get(folders, &(self.file.clone(), uid), read)?;
        if let Some(width) = definition.px_wid.filter(|&width| width != tileset.pixels.size()[0]) {
            let fault = Fault::new(format!(
                "the picture of the tileset `{name}` is no longer its `pxWid` of {width}"
            ));
            self.map.warn(fault.help(CURE).in_file(&folders.label(self.file)));
        }
        Ok(tileset)
    }
}
