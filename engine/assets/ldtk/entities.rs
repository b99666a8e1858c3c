//! LDtk's entities, their pictures and their fields.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Reader;
use super::format::{EntityDefinition, EntityInstance, Field, LayerInstance, TileRect};
use super::icon::Icon;
use super::project::CURE;
use crate::assets::MapObject;
use crate::assets::files::asset_name;
use crate::assets::tile_map::{ObjectPicture, POINT, Properties, REFERENCE, Shape};
use crate::fault::{Fault, Location, Result, shortened};
use crate::math::{Vec2, vec2};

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
        // An entity's tile is often only an icon for the editor, which the game need not have.
        let key = entity.tile.map(|tile| self.picture(entity, definition, (definition.uid, tile, sides)));
        let missing_picture = key.clone().and_then(Result::err).map(|fault| fault.in_file(&self.label));
        // A field that is not set leaves the prototype's value.
        let fields = self.fields(&entity.field_instances, Some(layer))?;
        let (defaults, properties) = fields.into_iter().partition(|(_, value)| value.is_null());
        let order = [0, self.map.objects.len()];
        Ok(MapObject {
            id: entity.iid.clone().into(),
            tags: entity.tags.clone(),
            layer: self.map.layers.len(),
            anchor,
            shape: if definition.render_mode == "Ellipse" { Shape::ellipse(size) } else { rectangle.shape },
            picture: key.and_then(Result::ok).map(|key| ObjectPicture { key, scale: Vec2::ONE, order }),
            missing_picture,
            properties,
            defaults,
            ..rectangle
        })
    }

    /// Gives the key of an entity's picture, which those that look alike share.
    fn picture(
        &mut self,
        entity: &EntityInstance,
        definition: &EntityDefinition,
        look: Look,
    ) -> Result<String> {
        if let Some(key) = self.looks.get(&look) {
            return Ok(key.clone());
        }
        let (_, rect, sides) = look;
        let icon = Icon::new(self.tileset(rect.tileset_uid)?, rect, sides, entity.pivot, definition);
        let icon = icon.map_err(|fault| {
            fault.prefixed(format!("the tile of `{}` is not drawn", shortened(&entity.class)))
        })?;
        let is_first = !self.map.pictures.contains_key(&entity.class);
        let other = || entity.iid.clone().unwrap_or_else(|| format!("{}:{}", entity.class, self.looks.len()));
        let key = if is_first { entity.class.clone() } else { other() };
        self.map.pictures.insert(key.clone(), Box::new(move || icon.paint()));
        self.looks.insert(look, key.clone());
        Ok(key)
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
