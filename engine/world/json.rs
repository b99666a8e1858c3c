//! Values as JSON, for dumps, saves and replays. What JSON lacks is an object with one `$` key.

use serde_json::{Map, Value as Json, json};

use super::{Entity, Fields, Property, Symbols, Value};
use crate::math::vec2;
use crate::raster::{Blend, Color, Recolor};

fn float(number: f64) -> Json {
    if number.is_finite() { number.into() } else { json!({ "$float": number.to_string() }) }
}

pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => float(*number),
        Value::Char(c) => json!({ "$char": c.to_string() }),
        Value::Vec2(point) => json!({ "$vec2": [float(point.x), float(point.y)] }),
        Value::Entity(id) => json!({ "$entity": id.serial() }),
        Value::Str(text) => (**text).into(),
        Value::Array(list) => list.0.iter().map(to_json).collect(),
        Value::Map(dict) => {
            let escaped = |key: &str| if key.starts_with('$') { format!("${key}") } else { key.into() };
            Json::Object(dict.iter().map(|(key, item)| (escaped(key), to_json(item))).collect())
        }
        _ => Json::Null,
    }
}

/// An entity does not outlive its run, so it comes back as `()`.
pub fn from_json(json: &Json) -> Value {
    let float = |json: &Json| json.as_f64().or_else(|| json["$float"].as_str()?.parse().ok());
    match json {
        Json::Null => Value::Unit,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) if let Some(whole) = number.as_i64() => whole.into(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::array(items.iter().map(from_json)),
        _ if let Some(number) = float(json) => number.into(),
        _ if let Some((x, y)) = float(&json["$vec2"][0]).zip(float(&json["$vec2"][1])) => vec2(x, y).into(),
        _ if let Some(c) = json["$char"].as_str().and_then(|text| text.chars().next()) => Value::Char(c),
        Json::Object(entries) if !entries.contains_key("$entity") => Value::map(
            entries
                .iter()
                .map(|(key, item)| (if key.starts_with("$$") { &key[1..] } else { key }, from_json(item))),
        ),
        _ => Value::Unit,
    }
}

/// Sorted by name.
pub fn fields_to_json(fields: &Fields, symbols: &Symbols) -> Json {
    let mut entries: Map<String, Json> =
        fields.iter().map(|(name, value)| (symbols.name(*name).to_string(), to_json(value))).collect();
    entries.sort_keys();
    entries.into()
}

pub fn entity_to_json(entity: &Entity, symbols: &Symbols) -> Json {
    let mut entries = Map::from_iter([("id".into(), entity.id.serial().into())]);
    for property in Property::ALL {
        let json = match property.get(entity, symbols) {
            Value::Vec2(point) => json!([point.x, point.y]),
            value => to_json(&value),
        };
        entries.insert(property.name().into(), json);
    }
    if let Some(degrees) = entity.shared.max_slope {
        entries.insert("max_slope".into(), degrees.into());
    }
    entries.extend(look_to_json(entity).map(|(key, json)| (key.into(), json)));
    if let Some(attachment) = entity.attachment() {
        entries.insert("attached_to".into(), attachment.parent.serial().into());
    }
    entries.insert("fields".into(), fields_to_json(&entity.fields, symbols));
    entries.into()
}

pub fn recolor_to_json(recolor: &Recolor) -> Json {
    recolor.pairs().iter().map(|pair| json!(pair.map(|color| color.to_string()))).collect()
}

/// Of what changes how it is drawn and is no property, all that it has.
fn look_to_json(entity: &Entity) -> impl Iterator<Item = (&'static str, Json)> {
    let shared = &entity.shared;
    let color = |color: Color| Json::from(color.to_string());
    let blend =
        Blend::NAMED.iter().find(|&&(_, blend)| blend == shared.style.blend && blend != Blend::Normal);
    let flash = Some(entity.flash).filter(|flash| flash.steps_left > 0);
    let shown_layers = shared
        .shown_layers
        .as_ref()
        .map(|choices| choices.iter().map(|(name, shown)| (&**name, *shown)).collect());
    let all = [
        ("blend", blend.map(|&(name, _)| name.into())),
        ("recolor", shared.style.recolor.as_ref().map(recolor_to_json)),
        ("flash", flash.map(|flash| json!({ "color": color(flash.color), "steps_left": flash.steps_left }))),
        ("y_sort", shared.y_sort.map(Json::from)),
        ("outline", shared.layout.outline.map(color)),
        ("shadow", shared.layout.shadow.map(color)),
        ("reveal", shared.layout.reveal.map(Json::from)),
        ("shown_layers", shown_layers),
    ];
    all.into_iter().filter_map(|(key, json)| Some((key, json?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_data_survives_a_round_trip_through_text() {
        let numbers =
            Value::array([Value::Int(1), 1.0.into(), 0.1.into(), f64::NEG_INFINITY.into(), i64::MAX.into()]);
        let impostor = Value::map([("$vec2", Value::array([1.0, 2.0]))]);
        let value = Value::array([
            numbers,
            impostor,
            vec2(0.5, -3.0).into(),
            Value::Char('é'),
            "\"\n".into(),
            Value::Unit,
            true.into(),
        ]);
        assert_eq!(from_json(&serde_json::from_str(&to_json(&value).to_string()).unwrap()), value);
    }
}
