//! The tie between a map's objects and the entities that were made from them.

use std::rc::Rc;

use serde_json::Value as Json;

use super::{Entities, Entity, EntityId, Value, from_json};
use crate::assets::{Content, MapObject, POINT, Properties, REFERENCE, Scenery, Table, TileMap};
use crate::math::{Transform, vec2};

/// The map's entity holds this, so that the others can go on sharing their prototypes' properties.
pub struct Spawned {
    /// As it was then. A reload can have changed it since.
    pub map: Rc<TileMap>,
    /// Each entity with the index of its object, oldest first.
    pub entities: Vec<(EntityId, usize)>,
    /// Those that are scenery with a picture, in the order that they are drawn.
    pub scenery: Vec<(EntityId, usize)>,
    /// By their objects' ids, as JSON.
    pub by_id: Table<String, EntityId>,
}

impl Spawned {
    pub fn object_of(&self, entity: EntityId) -> Option<&MapObject> {
        let at = self.entities.binary_search_by_key(&entity.serial(), |(id, _)| id.serial()).ok()?;
        Some(&self.map.objects[self.entities[at].1])
    }

    /// `map` is today's version, and `index` the object's place in it.
    pub fn entity_of(&self, map: &TileMap, index: usize) -> Option<EntityId> {
        match &map.objects[index].id {
            Json::Null => {
                Some(self.entities[self.entities.binary_search_by_key(&index, |entry| entry.1).ok()?].0)
            }
            id => self.by_id.get(&id.to_string()).copied(),
        }
    }
}

/// Turns the properties in a map's file into values of the world that it stands in.
#[derive(Clone, Copy)]
pub struct MapValues<'a> {
    pub transform: Transform,
    pub spawned: Option<&'a Spawned>,
}

impl<'a> MapValues<'a> {
    pub fn of(map: &'a Entity) -> Self {
        Self { transform: map.map_transform(), spawned: map.shared.spawned.as_deref() }
    }

    pub fn value(self, json: &Json) -> Value {
        match json {
            Json::Array(items) => Value::array(items.iter().map(|item| self.value(item))),
            _ if let Some((x, y)) = json[POINT][0].as_f64().zip(json[POINT][1].as_f64()) => {
                self.transform.apply(vec2(x, y)).bounded().into()
            }
            _ if let Some(id) = json.get(REFERENCE) => {
                self.spawned.and_then(|spawned| spawned.by_id.get(&id.to_string()).copied()).into()
            }
            _ => from_json(json),
        }
    }

    pub fn table<'b>(self, properties: impl IntoIterator<Item = (&'b String, &'b Json)>) -> Value {
        let merged =
            Properties::from_iter(properties.into_iter().map(|(name, json)| (name.clone(), json.clone())));
        Value::map(merged.iter().map(|(name, json)| (name.as_str(), self.value(json))))
    }

    /// Whether its value depends on which entities there are.
    pub fn has_reference(json: &Json) -> bool {
        json.get(REFERENCE).is_some()
            || json.as_array().is_some_and(|items| items.iter().any(Self::has_reference))
    }
}

impl Entity {
    /// The scenery that its map draws, where the editor does, each with its index. One that a script has made more
    /// than a picture in that layer is drawn as any entity is, unless the layer is hidden.
    pub fn scenery<'a>(&'a self, entities: &'a Entities) -> impl Iterator<Item = (usize, Scenery<'a>)> {
        let spawned = self.shared.spawned.iter();
        let listed = spawned
            .flat_map(|spawned| spawned.scenery.iter().map(|&(id, at)| (id, &spawned.map.objects[at])));
        listed.filter_map(move |(id, object)| {
            let index = entities.index_of(id)?;
            let entity = &entities[index];
            let shared = &entity.shared;
            let layer = self.shared.map.as_ref()?.layers.get(object.layer)?;
            let is_only_a_picture = shared.map.is_none()
                && (shared.text.is_none() || shared.layout.reveal == Some(0))
                && shared.y_sort != Some(true)
                && !entity.has_style();
            let is_hidden = !self.shared.shows(layer);
            let is_in_place = matches!(layer.content, Content::Stamps(_))
                && shared.layer == layer.draw_layer.unwrap_or(self.shared.layer)
                && shared.screen == self.shared.screen;
            let sheet = shared
                .sprite
                .as_ref()
                .filter(|_| entity.visible && (is_hidden || (is_only_a_picture && is_in_place)))?;
            let on_map = self.pose().local(&entity.pose(), &entity.pose()).transform();
            let scenery = Scenery {
                layer: object.layer,
                stamps_under: object.picture.as_ref()?.order[0],
                image: sheet.image(entity.frame),
                pivot: shared.pivot(),
                transform: Transform { position: on_map.position + self.shared.pivot(), ..on_map },
                tint: shared.tint(),
            };
            Some((index, scenery))
        })
    }
}
