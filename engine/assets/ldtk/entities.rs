//! LDtk's entities, their pictures and their fields.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::format::{EntityDefinition, EntityInstance, Field, LayerInstance, TileRect};
use super::project::CURE;
use super::{Reader, Tileset};
use crate::assets::MapObject;
use crate::assets::files::asset_name;
use crate::assets::picture::Pixels;
use crate::assets::tile_map::{ObjectPicture, POINT, Properties, REFERENCE, Shape};
use crate::fault::{Fault, Location, Result, shortened};
use crate::math::{Vec2, pixel, vec2};
use crate::raster::Color;

/// The uid of an entity's definition, its tile and its size.
pub type Look = (i64, TileRect, [u32; 2]);

impl Reader<'_> {
    pub(super) fn add_entities(&mut self, layer: &LayerInstance) -> Result<()> {
        for entity in &layer.entity_instances {
            let object = self.object(entity, layer).map_err(|fault| match fault.location {
                Some(_) => fault,
                None => fault.prefixed(format!("the `{}` at {:?}", shortened(&entity.class), entity.px)),
            })?;
            self.map.objects.push(object);
        }
        Ok(())
    }

    fn object(&mut self, entity: &EntityInstance, layer: &LayerInstance) -> Result<MapObject> {
        let undefined = EntityDefinition::default();
        let definitions = &self.project.definitions.entities;
        let definition = definitions.iter().find(|known| known.uid == entity.def_uid).unwrap_or(&undefined);
        let sides = [
            entity.width.unwrap_or(definition.width.into()),
            entity.height.unwrap_or(definition.height.into()),
        ];
        let size = vec2(sides[0].into(), sides[1].into());
        let anchor = vec2(entity.pivot[0].into(), entity.pivot[1].into()).bounded();
        let place = vec2(entity.px[0].into(), entity.px[1].into())
            + vec2(layer.offset_x.into(), layer.offset_y.into());
        let centre = (place + size.scaled(vec2(0.5, 0.5) - anchor)).bounded();
        let rectangle = MapObject::rectangle(&entity.class, centre, size, Location::file(&self.label));
        let look = entity.tile.map(|tile| (definition.uid, tile, sides));
        // An entity's tile is often only an icon for the editor, which the game need not have.
        let (key, missing_picture) = match look.map(|look| (look, self.tileset(look.1.tileset_uid))) {
            None => (None, None),
            Some((look, Ok(tileset))) => (self.picture(entity, definition, look, &tileset)?, None),
            Some((_, Err(fault))) => (None, Some(fault.in_file(&self.label))),
        };
        let order = [0, self.map.objects.len()];
        Ok(MapObject {
            id: entity.iid.clone().into(),
            tags: entity.tags.clone(),
            layer: self.map.layers.len(),
            anchor,
            shape: if definition.render_mode == "Ellipse" { Shape::ellipse(size) } else { rectangle.shape },
            picture: key.map(|key| ObjectPicture { key, scale: Vec2::ONE, order }),
            missing_picture,
            properties: self.fields(&entity.field_instances, Some(layer))?,
            ..rectangle
        })
    }

    /// Paints an entity's tile as the editor shows it, and gives the picture's key.
    fn picture(
        &mut self,
        entity: &EntityInstance,
        definition: &EntityDefinition,
        look: Look,
        tileset: &Tileset,
    ) -> Result<Option<String>> {
        if let Some(key) = self.looks.get(&look) {
            return Ok(Some(key.clone()));
        }
        let (_, rect, sides) = look;
        let [left, top, tile_sides @ ..] = rect.area();
        let mode = definition.tile_render_mode.as_str();
        let sides = if mode == "FullSizeUncropped" { tile_sides } else { sides.map(i64::from) };
        if sides.iter().chain(&tile_sides).any(|&side| side <= 0) {
            return Ok(None);
        }
        let stretch = [0, 1].map(|axis| sides[axis] as f64 / tile_sides[axis] as f64);
        let border = |at: usize| definition.nine_slice_borders.get(at).map_or(0, |&border| i64::from(border));
        // Which of the tile's columns, or rows, shows at one of the picture's.
        let source = |axis: usize, at: i64| {
            let [side, tile_side] = [sides[axis], tile_sides[axis]];
            let scale = match mode {
                "Stretch" => stretch[axis],
                "Cover" => stretch[0].max(stretch[1]),
                "Repeat" => return at % tile_side,
                "NineSlice" => {
                    let [near, far] = if axis == 0 { [border(3), border(1)] } else { [border(0), border(2)] };
                    return match at {
                        _ if at < near => at,
                        _ if at >= side - far => at - side + tile_side,
                        _ => near + (at - near) % (tile_side - near - far).max(1),
                    };
                }
                "FullSizeCropped" | "FullSizeUncropped" | "Crop" => 1.0,
                _ => stretch[0].min(stretch[1]),
            };
            let pivot = f64::from(entity.pivot[axis]);
            pixel((at as f64 + 0.5 - pivot * side as f64) / scale + pivot * tile_side as f64)
        };
        let [width, height] = sides.map(|side| side as usize);
        self.budget.spend(width.saturating_mul(height))?;
        let pixels = Pixels::from_fn(width, height, |x, y| {
            let [x, y] = [source(0, x as i64), source(1, y as i64)];
            let is_inside = (0..tile_sides[0]).contains(&x) && (0..tile_sides[1]).contains(&y);
            let color = if is_inside { tileset.color(left + x, top + y) } else { Color::CLEAR };
            color.faded(definition.tile_opacity.unwrap_or(1.0))
        })?;
        let is_first = !self.map.pictures.contains_key(&entity.class);
        let other = || entity.iid.clone().unwrap_or_else(|| format!("{}:{}", entity.class, self.looks.len()));
        let key = if is_first { entity.class.clone() } else { other() };
        self.map.pictures.insert(key.clone(), pixels);
        self.looks.insert(look, key.clone());
        Ok(Some(key))
    }

    /// `layer` has the grid that points are on.
    pub(super) fn fields(&self, fields: &[Field], layer: Option<&LayerInstance>) -> Result<Properties> {
        let read = |field: &Field| {
            let kind = field.kind.trim_start_matches("Array<").trim_end_matches('>');
            let value = self.value(kind, &field.value, layer).ok_or_else(|| {
                let [name, value] = [&field.name, &field.value.to_string()].map(|text| shortened(text));
                Fault::new(format!("the field `{name}` cannot be {value}, as its type is {kind}")).help(CURE)
            })?;
            Ok((field.name.clone(), value))
        };
        fields.iter().map(read).collect()
    }

    fn asset_name(&self, path: &str) -> String {
        asset_name(&self.assets.folders.asset_folder(self.file), path)
    }

    fn value(&self, kind: &str, value: &Json, layer: Option<&LayerInstance>) -> Option<Json> {
        Some(match (kind, value) {
            (_, Json::Null) => Json::Null,
            (_, Json::Array(items)) => {
                items.iter().map(|item| self.value(kind, item, layer)).collect::<Option<_>>()?
            }
            ("Int", _) => value.as_i64()?.into(),
            ("Float", _) => value.as_f64()?.into(),
            ("Bool", _) => value.as_bool()?.into(),
            ("Color", _) => value.as_str()?.to_lowercase().into(),
            ("FilePath", _) => self.asset_name(value.as_str()?).into(),
            ("Point", _) => {
                let layer = layer.or(self.level.layer_instances.as_ref()?.first())?;
                let middle = |key: &str, offset: i32| {
                    Some((value[key].as_f64()? + 0.5) * f64::from(layer.grid_size.get()) + f64::from(offset))
                };
                json!({ POINT: [middle("cx", layer.offset_x)?, middle("cy", layer.offset_y)?] })
            }
            ("EntityRef", _) if value["levelIid"] == self.level.iid.as_str() => {
                json!({ REFERENCE: value["entityIid"] })
            }
            ("EntityRef", _) => match self.project.with_iid(value["levelIid"].as_str()?) {
                Some(other) => {
                    json!({ "map": format!("{}#{}", self.file_name, other.key), "id": value["entityIid"] })
                }
                None => Json::Null,
            },
            ("Tile", _) => {
                let rect = TileRect::deserialize(value).ok()?;
                let path = self.tileset_definition(rect.tileset_uid).ok()?.rel_path.as_deref();
                let sprite = path.map(|path| self.asset_name(path));
                json!({ "sprite": sprite, "source": rect.area() })
            }
            _ => value.clone(),
        })
    }
}
