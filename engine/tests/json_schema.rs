//! Writes the declared keys of `game.toml` as a JSON Schema, for editors.

use serde_json::{Map, Value as Json, json};

use crate::schema::{Key, KeyType, ValueType, read_document};
use crate::world::manifest::top_keys;
use crate::world::to_json;

pub fn page() -> String {
    let mut schema = of_table(top_keys());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    format!("{schema:#}\n")
}

fn of_table(keys: Vec<Key>) -> Json {
    let properties = Map::from_iter(keys.iter().map(|key| (key.name.into(), of_key(key))));
    let mut schema = json!({ "type": "object", "additionalProperties": false, "properties": properties });
    let required = Vec::from_iter(keys.iter().filter(|key| key.is_required).map(|key| key.name));
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn of_key(key: &Key) -> Json {
    let mut schema = match &key.takes {
        KeyType::Value(value) => of_value(value),
        KeyType::Table(keys) => of_table(keys()),
        KeyType::NamedTables(keys) => json!({ "type": "object", "additionalProperties": of_table(keys()) }),
        KeyType::ListOfTables(keys) => json!({ "type": "array", "items": of_table(keys()) }),
    };
    schema["description"] = key.doc.into();
    if let Some(toml) = key.default {
        let default = read_document("", format!("a = {toml}"), |root| root.entries()?[0].value());
        schema["default"] = to_json(&default.unwrap());
    }
    schema
}

fn of_value(value: &ValueType) -> Json {
    let mut schema = match &value.types[..] {
        [only] => json!({ "type": only }),
        several => json!({ "type": several }),
    };
    if let Some([low, high]) = value.range {
        schema["minimum"] = low.into();
        schema["maximum"] = high.into();
    }
    if !value.choices.is_empty() {
        schema["enum"] = value.choices.clone().into();
    }
    schema
}

#[test]
fn a_key_reaches_the_schema_with_its_range_and_default() {
    let schema: Json = serde_json::from_str(&page()).unwrap();
    let dead_zone = &schema["properties"]["dead_zone"];
    assert_eq!([&dead_zone["minimum"], &dead_zone["maximum"], &dead_zone["default"]], [0.0, 0.9, 0.2]);
    assert_eq!(
        schema["properties"]["sprite"]["additionalProperties"]["properties"]["animations"]["additionalProperties"]
            ["required"],
        json!(["frames"])
    );
}
