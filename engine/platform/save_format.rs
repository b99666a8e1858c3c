//! What `save` keeps, as text: `{"format": 1, "values": {...}}`.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use crate::math::fingerprint;
use crate::world::{Saves, Value, from_json, to_json};

const FORMAT: u64 = 1;

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    /// Written by a later version, which must find it as it was.
    Newer,
}

pub fn encode(saves: &Saves) -> String {
    format!("{:#}\n", json!({ "format": FORMAT, "values": to_json(&Value::map((**saves).clone())) }))
}

pub fn decode(bytes: &[u8]) -> Result<Saves, Unreadable> {
    let text = crate::assets::decode_text("", bytes).map_err(|_| Unreadable::Damaged)?;
    let json: Json = serde_json::from_str(&text).map_err(|_| Unreadable::Damaged)?;
    match (json["format"].as_u64(), from_json(&json["values"]).entries()) {
        (Some(FORMAT), Ok(values)) => Ok(Rc::new(values.to_tree())),
        (Some(format), _) if format > FORMAT => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

/// A title as the start of a file name: only letters, digits and dashes, so that it leads nowhere else.
pub fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "game".into() } else { slug }
}

/// The fingerprint keeps apart titles that have the same slug.
pub fn save_name(title: &str) -> String {
    format!("{}-{:08x}", slug(title), fingerprint(title.bytes()) as u32)
}
