//! Makes an entity of a map's object: from the prototype that its class names, or else as scenery.

use serde_json::Value as Json;

use super::Game;
use crate::assets::{MapObject, TileMap};
use crate::fault::{Fault, Result, fail, shortened};
use crate::math::Vec2;
use crate::world::{Entity, MapValues, Property, Symbol, Value};

/// Sets a property or a field.
pub type Setter<'a> = &'a dyn Fn(&mut Entity, Symbol, &Value) -> Result<()>;

/// A text property that spells a number or a flag, as that.
fn unquoted(value: &Value) -> Option<Value> {
    let json = serde_json::from_str(value.text().ok()?).ok();
    json.filter(|json: &Json| json.is_number() || json.is_boolean()).as_ref().map(crate::world::from_json)
}

impl Game {
    /// `owner` is the entity that has `map`. A property that the engine has too, and that does not suit it, is passed
    /// over, and a warning for it goes to `misfits`.
    pub fn object_to_entity(
        &self,
        object: &MapObject,
        (owner, map): (&Entity, &TileMap),
        set: Setter,
        misfits: &mut Vec<Fault>,
    ) -> Result<Entity> {
        let symbols = &self.catalogue.symbols;
        let template = self.templates.for_object(object)?;
        let mut entity =
            template.map_or_else(|| scenery(object, owner, map), |template| template.entity.clone());
        if entity.shared.map.as_ref().is_some_and(|map| map.has_entities()) {
            fail!("a map's object cannot be another map with objects");
        }
        if let Some(picture) =
            object.picture.as_ref().filter(|_| template.is_none_or(|own| own.has_map_picture))
        {
            set(&mut entity, Property::Sprite.into(), &format!("{}#{}", map.name, picture.key).into())?;
            entity.shared_mut().scale = entity.shared.scale.scaled(picture.scale);
        }
        for (property, sign) in
            [(Property::FlipX, object.tile.flips().x), (Property::FlipY, object.tile.flips().y)]
        {
            if sign < 0.0 {
                set(&mut entity, property.into(), &true.into())?;
            }
        }
        if object.opacity < 1.0 {
            entity.shared_mut().alpha = entity.shared.alpha * object.opacity;
        }
        let values = MapValues { transform: owner.map_transform(), spawned: None };
        let is_unset = |name: Symbol, json: &Json| match name.property() {
            Some(property) => {
                !json.is_null() && template.is_none_or(|own| !own.properties.contains_key(&property))
            }
            None => entity.fields.get(name).is_none(),
        };
        let defaults = object.defaults.iter().filter(|(name, _)| !object.properties.contains_key(*name));
        let defaults = defaults
            .map(|(name, json)| (symbols.intern(name), json))
            .filter(|&(name, json)| is_unset(name, json));
        let mut own = Vec::from_iter(
            defaults.chain(object.properties.iter().map(|(name, json)| (symbols.intern(name), json))),
        );
        own.sort_by_key(|(name, _)| name.property().map(Property::setting_order));
        for (name, json) in own {
            let value = values.value(json);
            let Some(property) = name.property() else {
                let value = like_field(entity.fields.get(name), value);
                set(&mut entity, name, &value)?;
                continue;
            };
            match set_property(&mut entity, property, &value, template.is_none(), set) {
                Err(fault) if value != Value::Unit && *json != "" => {
                    misfits.push(misfit(object, property, fault))
                }
                _ => {}
            }
        }
        object.tags.iter().for_each(|tag| entity.add_tag(symbols.intern(tag)));
        if template.is_none() {
            entity.add_tag(symbols.intern(&object.class));
            // The editor does not write a sign's words over it.
            if entity.shared.text.is_some() {
                entity.shared_mut().layout.reveal = Some(0);
            }
        }
        let pose = owner.pose();
        let corner = if pose.is_plain() { pose.position } else { Vec2::ZERO } - owner.shared.pivot();
        entity.fit(corner, object, template.is_none());
        if !pose.is_plain() {
            entity.set_pose(pose.carrying(&entity.pose()));
        }
        Ok(entity)
    }
}

fn scenery(object: &MapObject, owner: &Entity, map: &TileMap) -> Entity {
    let mut entity = Entity { visible: object.visible, ..Entity::blank() };
    let shared = entity.shared_mut();
    shared.layer = map.layers[object.layer].draw_layer.unwrap_or(owner.shared.layer);
    shared.screen = owner.shared.screen;
    entity.collide_as_box();
    entity
}

/// A text property is read as a number or a flag where the prototype's field is one.
fn like_field(field: Option<&Value>, value: Value) -> Value {
    match (field, unquoted(&value)) {
        (Some(Value::Float(_)), Some(Value::Int(whole))) => (whole as f64).into(),
        (Some(Value::Int(_) | Value::Float(_)), Some(number @ (Value::Int(_) | Value::Float(_)))) => number,
        (Some(Value::Bool(_)), Some(flag @ Value::Bool(_))) => flag,
        _ => value,
    }
}

fn set_property(
    entity: &mut Entity,
    property: Property,
    value: &Value,
    is_scenery: bool,
    set: Setter,
) -> Result<()> {
    match property {
        Property::X | Property::Y => fail!("an object stands where the editor has it"),
        // A door's `map` and a key's `color` say what they are for, far more often than how they look.
        Property::Map | Property::Color if is_scenery => fail!("scenery looks as it does in the editor"),
        _ => {}
    }
    let mut changed = entity.clone();
    if let Err(fault) = set(&mut changed, property.into(), value) {
        let Some(value) = unquoted(value) else { return Err(fault) };
        set(&mut changed, property.into(), &value).map_err(|_| fault)?;
    }
    if property == Property::Map && changed.shared.map.as_ref().is_some_and(|map| map.has_entities()) {
        fail!("an object cannot show another map with objects");
    }
    *entity = changed;
    Ok(())
}

fn misfit(object: &MapObject, property: Property, reason: Fault) -> Fault {
    let name = property.name();
    let class = shortened(&object.class);
    let reason = reason.message.strip_prefix(&format!("`{name}`: ")).unwrap_or(&reason.message);
    let fault = Fault::new(format!(
        "in the class `{class}`, the property `{name}` does not suit the engine's, and is passed over: {reason}"
    ));
    let cure =
        format!("rename the property in the editor, or read it as `this.object_info().properties.{name}`");
    fault.help(cure).warning().at(|| object.location.clone())
}
