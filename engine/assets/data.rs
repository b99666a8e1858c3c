//! Files that a script reads as a value: JSON, TOML and plain text. Maps and atlases read their JSON here too.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::Assets;
use crate::fault::{Fault, Location, Result, confusable_help, shortened};
use crate::limits;
use crate::schema::read_document;
use crate::value::Value;

const JSON_RULES: &str =
    "JSON has double quotes round each key and string, no comma after a last item, and no comments";

pub fn load_data(assets: &Assets, name: &str) -> Result<Value> {
    let file = assets.file(name)?;
    let label = assets.folders.label(&file);
    let text = assets.folders.read_text(&file, limits::DATA_BYTES)?;
    let value = match file.path.rsplit('.').next().unwrap_or("").to_lowercase().as_str() {
        "json" => to_value(read_json(&label, &text, JSON_RULES)?),
        "toml" => read_document(&label, text, |table| table.value())?,
        _ => text.into(),
    };
    value.check_storable(0).map_err(|fault| fault.in_file(&label))?;
    Ok(value)
}

/// `cure` is for a file that is wrong in some way that has no better one.
pub fn read_json<T: DeserializeOwned>(label: &str, text: &str, cure: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
        let column = line.char_indices().take_while(|&(at, _)| at < error.column()).count();
        let reason = error.to_string();
        let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
        let what = if error.is_data() { "this cannot be read" } else { "this is not valid JSON" };
        Fault::new(format!("{what}: {}", shortened(reason)))
            .help(confusable_help(line).unwrap_or(cure))
            .at(|| Location::new(label, text, error.line().max(1), column.max(1)))
    })
}

/// With or without its quotes, a number reads the same.
pub fn unquoted(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn items(json: &Json) -> impl Iterator<Item = &Json> + Clone {
    json.as_array().into_iter().flatten()
}

/// No key has a meaning of its own, as some have in a save.
fn to_value(json: Json) -> Value {
    match json {
        Json::Null => Value::Unit,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Int),
        Json::String(text) => text.into(),
        Json::Array(items) => Value::array(items.into_iter().map(to_value)),
        Json::Object(entries) => Value::map(entries.into_iter().map(|(key, item)| (key, to_value(item)))),
    }
}
