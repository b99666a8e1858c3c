//! What a map's file says beside its tiles: its objects, its own properties and its neighbours.

use serde_json::Value as Json;

use super::tiles::map;
use super::{Arguments, Native, natives_list};
use crate::assets::{MapObject, Properties, TileMap};
use crate::fault::Result;
use crate::script::Host;
use crate::world::{Entity, EntityId, MapValues, Value};

pub const NATIVES: &[Native] = natives_list! {
    Reads "m.objects(name?)"
    "All that its editor has placed, or those with this name, class, layer or id. Each has `id`, `name`, `class`, `layer`, `shape`, `points`, `x`, `y`, `width`, `height`, `angle`, `visible`, `text`, `properties` and `entity`: see [Maps](maps.md#objects)."
    r#"let patrols = find("level").objects("patrol");"#
    objects;

    Reads "e.object_info()"
    "The object of a map that the entity was made from, as `objects` gives it; or `()`."
    "let corners = this.object_info()?.points;"
    object_info;

    Reads "m.map_info()"
    "The map's own `class` and `properties`, and those of its `layers` and `tilesets` by name. A level of LDtk has `name`, `world`, `world_x`, `world_y`, `depth` and `neighbours`, each with `map`, `direction`, `x`, `y`, `width` and `height`."
    r#"let exits = find("level").map_info().neighbours;"#
    map_info;
};

fn describe(
    host: &Host,
    owner: &Entity,
    map: &TileMap,
    object: &MapObject,
    entity: Option<EntityId>,
) -> Result<Value> {
    let values = MapValues::of(owner);
    let points = object.shape.points();
    host.spend(60 + 4 * (points.len() + object.properties.len() + object.defaults.len()))?;
    let in_world = |point| values.transform.apply(object.transform().apply(point)).bounded();
    let centre = values.transform.apply(object.centre).bounded();
    let size = object.size.scaled(owner.shared.scale).bounded();
    Ok(Value::map([
        ("id", values.value(&object.id)),
        ("name", object.name.as_str().into()),
        ("class", object.class.as_str().into()),
        ("layer", map.layers[object.layer].name().into()),
        ("shape", object.shape.kind.into()),
        ("points", Value::array(points.into_iter().map(in_world))),
        ("x", centre.x.into()),
        ("y", centre.y.into()),
        ("width", size.x.abs().into()),
        ("height", size.y.abs().into()),
        ("angle", object.angle.into()),
        ("visible", object.visible.into()),
        ("text", object.text.as_deref().into()),
        ("properties", values.table(object.defaults.iter().chain(&object.properties))),
        ("entity", entity.filter(|&id| host.world.entities.is_alive(id)).into()),
    ]))
}

fn objects(host: &mut Host, given: Arguments) -> Result<Value> {
    let (owner, map) = map(host, given)?;
    let key = match given.given(1) {
        None => Json::Null,
        Some(Value::Str(name)) => (**name).into(),
        Some(id) => id.whole()?.into(),
    };
    host.spend(map.objects.len() / 4)?;
    let is_wanted = |object: &MapObject| {
        let is_named =
            |name| object.name == name || object.class == name || map.layers[object.layer].is_named(name);
        key.is_null() || key == object.id || key.as_str().is_some_and(is_named)
    };
    let found =
        map.objects.iter().enumerate().filter(|(_, object)| is_wanted(object)).map(|(index, object)| {
            let entity = owner.shared.spawned.as_ref().and_then(|spawned| spawned.entity_of(map, index));
            describe(host, owner, map, object, entity)
        });
    found.collect::<Result<Vec<_>>>().map(Value::array)
}

fn object_info(host: &mut Host, given: Arguments) -> Result<Value> {
    let index = given.index(host, 0)?;
    let entities = &host.world.entities;
    let id = entities[index].id;
    // A map is older than its objects, and mostly among the oldest of all.
    let found = entities[..][..index].iter().enumerate().find_map(|(passed, owner)| {
        let spawned = owner.shared.spawned.as_ref()?;
        Some((passed, owner, spawned, spawned.object_of(id)?))
    });
    host.spend(found.as_ref().map_or(index, |found| found.0) / 8)?;
    let Some((_, owner, spawned, object)) = found else { return Ok(Value::Unit) };
    // A path that has been redrawn since is given as it now is.
    let today =
        owner.shared.map.as_deref().filter(|map| !std::ptr::eq(*map, &*spawned.map) && !object.id.is_null());
    let redrawn = today.and_then(|map| Some((map, map.objects.iter().find(|other| other.id == object.id)?)));
    let (map, object) = redrawn.unwrap_or((&spawned.map, object));
    describe(host, owner, map, object, Some(id))
}

fn map_info(host: &mut Host, given: Arguments) -> Result<Value> {
    let (owner, map) = map(host, given)?;
    host.spend(100 + 20 * (map.layers.len() + map.neighbours.len()))?;
    let values = MapValues::of(owner);
    let described = |info: &Properties| {
        let properties = info.get("properties").and_then(Json::as_object).into_iter().flatten();
        let class = info.get("class").and_then(Json::as_str).unwrap_or("");
        [("class", class.into()), ("properties", values.table(properties))]
    };
    let layers = map.layers.iter().map(|layer| (layer.name(), Value::map(described(&layer.info))));
    let neighbours = map.neighbours.iter().map(|neighbour| {
        // Where an entity like this one would stand, to show that level beside it.
        let place = owner.transform().apply(neighbour.area.min).bounded();
        let size = neighbour.area.size().scaled(owner.shared.scale).bounded();
        let numbers = [("x", place.x), ("y", place.y), ("width", size.x.abs()), ("height", size.y.abs())];
        let names =
            [("map", neighbour.map.as_str().into()), ("direction", neighbour.direction.as_str().into())];
        Value::map(names.into_iter().chain(numbers.map(|(key, number)| (key, Value::from(number)))))
    });
    let others = map.info.iter().filter(|(key, _)| !["class", "properties"].contains(&key.as_str()));
    let lists = [("layers", Value::map(layers)), ("neighbours", Value::array(neighbours))];
    Ok(Value::map(
        others.map(|(key, json)| (key.as_str(), values.value(json))).chain(described(&map.info)).chain(lists),
    ))
}
