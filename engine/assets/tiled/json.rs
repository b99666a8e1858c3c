//! Tiled's JSON, in today's layout or that of 1.1 and before, in the shape of its XML.

use std::rc::Rc;

use serde_json::Value as Json;

use super::node::{Node, Source};
use crate::assets::data::{items, unquoted};
use crate::fault::{Fault, Result, shortened};

const TEXTS: [&str; 8] =
    ["name", "class", "type", "template", "source", "mode", "backgroundcolor", "tintcolor"];

/// Turns `"data": [1, 2]` into `"data": "1, 2"`. As JSON values, tiles would take 18 times the memory.
pub fn quote_tile_arrays(text: &str) -> String {
    let mut parts = text.split("\"data\"");
    let mut quoted = parts.next().unwrap_or("").to_owned();
    for part in parts {
        quoted.push_str("\"data\"");
        let array = part
            .trim_start_matches([' ', '\t', '\n', ':'])
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'));
        match array.filter(|(numbers, _)| numbers.bytes().all(|byte| b"0123456789, \t\n".contains(&byte))) {
            Some((numbers, rest)) => {
                let line_breaks = "\n".repeat(numbers.matches('\n').count());
                quoted.extend([":\"", &numbers.replace(['\n', '\t'], " "), "\"", &line_breaks, rest]);
            }
            None => quoted.push_str(part),
        }
    }
    quoted
}

/// Refuses another of Tiled's files that is taken for a map.
pub fn refuse_other_than_map(json: &Json) -> Result<()> {
    let has = |key: &str| json.get(key).is_some() && json.get("layers").is_none();
    let (kind, cure) = if json["type"] == "world" || has("maps") || has("patterns") {
        let first =
            json["maps"][0]["fileName"].as_str().map(|name| format!(", such as `{}`", shortened(name)));
        ("a Tiled world, which only lists maps", format!("name one of its maps{}", first.unwrap_or_default()))
    } else if json["type"] == "tileset" || has("tilecount") || has("tiles") {
        ("a Tiled tileset", "name a map that uses it".into())
    } else if json["type"] == "template" {
        ("a Tiled template", "name a map that uses it".into())
    } else if has("folders") {
        ("a Tiled project", "name one of its maps".into())
    } else if has("frames") {
        ("an atlas", "show it with `sprite`".into())
    } else {
        return Ok(());
    };
    Err(Fault::new(format!("this is {kind}, and not a map")).help(cure))
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

pub struct Converter(pub Rc<Source>);

impl Converter {
    fn node<const N: usize>(&self, name: &str, attributes: [(&str, String); N], children: Vec<Node>) -> Node {
        let attributes = attributes.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Node { name: name.into(), attributes, children, text: String::new(), source: self.0.clone(), line: 0 }
    }

    pub fn element(&self, name: &str, json: &Json) -> Node {
        let mut node = self.node(name, [], Vec::new());
        for (key, value) in entries(json) {
            let each = |name| items(value).map(move |item| self.element(name, item));
            let children = &mut node.children;
            match (key.as_str(), value) {
                ("layers", _) => children.extend(items(value).map(|layer| {
                    let kind = layer["type"].as_str().unwrap_or("");
                    self.element(if kind == "tilelayer" { "layer" } else { kind }, layer)
                })),
                ("tilesets", _) => children.extend(each("tileset")),
                ("tiles", Json::Array(_)) => children.extend(each("tile")),
                (
                    "tiles" | "tileproperties" | "tilepropertytypes" | "propertytypes" | "terrains"
                    | "wangsets",
                    _,
                ) => {}
                ("objects", _) => children.extend(each("object")),
                ("propertyTypes", _) => children.extend(each("class")),
                ("properties" | "members", _) => {
                    children.push(self.properties(value, &json["propertytypes"]))
                }
                ("animation", _) => children.push(self.node(key, [], each("frame").collect())),
                ("tileset" | "object" | "objectgroup" | "tileoffset", Json::Object(_)) => {
                    children.push(self.element(key, value))
                }
                ("ellipse" | "capsule" | "point", _) if unquoted(value) == "true" => {
                    children.push(self.node(key, [], Vec::new()))
                }
                ("polygon" | "polyline", Json::Array(points)) => {
                    let points = points
                        .iter()
                        .map(|point| format!("{},{} ", unquoted(&point["x"]), unquoted(&point["y"])));
                    children.push(self.node(key, [("points", points.collect())], Vec::new()));
                }
                ("text", Json::Object(_)) => {
                    children.push(Node { text: unquoted(&value["text"]), ..self.node(key, [], Vec::new()) })
                }
                ("data", _) if name == "chunk" => node.text = tile_text(value),
                ("data" | "chunks", _) if !value.is_null() => {
                    let encoding = json["encoding"].as_str().unwrap_or("csv").into();
                    let attributes =
                        [("encoding", encoding), ("compression", unquoted(&json["compression"]))];
                    let (text, chunks) = match key == "data" {
                        true => (tile_text(value), Vec::new()),
                        false => (String::new(), each("chunk").collect()),
                    };
                    children.push(Node { text, ..self.node("data", attributes, chunks) });
                }
                ("image", Json::String(source)) => {
                    let attributes =
                        [("source", source.clone()), ("trans", unquoted(&json["transparentcolor"]))];
                    children.push(self.node(key, attributes, Vec::new()));
                }
                // No text is as good as none, but no number is refused where it is read.
                (_, Json::Null) if !TEXTS.contains(&key.as_str()) => {
                    node.attributes.push((key.clone(), "null".into()))
                }
                _ => node.attributes.push((key.clone(), unquoted(value))),
            }
        }
        node.children.extend(self.tiles_by_id(json));
        node
    }

    /// The old layout keeps a tile's properties, their types and all else about it in three objects.
    fn tiles_by_id(&self, set: &Json) -> Vec<Node> {
        let only_with_properties =
            entries(&set["tileproperties"]).filter(|(id, _)| set["tiles"].get(id).is_none());
        let tile = |(id, _): (&String, &Json)| {
            let mut tile = self.element("tile", &set["tiles"][id]);
            tile.attributes.insert(0, ("id".into(), id.clone()));
            tile.children.push(self.properties(&set["tileproperties"][id], &set["tilepropertytypes"][id]));
            tile
        };
        entries(&set["tiles"]).chain(only_with_properties).map(tile).collect()
    }

    /// A list of descriptions, or else values by name with their `types` apart.
    fn properties(&self, json: &Json, types: &Json) -> Node {
        let described = items(json).map(|property| self.described("property", property));
        let by_name = entries(json).map(|(name, value)| {
            self.property("property", [name.clone(), unquoted(&types[name]), String::new()], value)
        });
        self.node("properties", [], described.chain(by_name).collect())
    }

    fn described(&self, element: &str, json: &Json) -> Node {
        if json.get("value").is_none() && json.get("name").is_none() {
            return self.property(element, Default::default(), json);
        }
        let class = json.get("propertytype").unwrap_or(&json["propertyType"]);
        self.property(element, [&json["name"], &json["type"], class].map(unquoted), &json["value"])
    }

    fn property(&self, element: &str, [name, kind, class]: [String; 3], value: &Json) -> Node {
        let (guessed, own_text, children) = match value {
            Json::Array(all) => {
                ("list", String::new(), all.iter().map(|item| self.described("item", item)).collect())
            }
            Json::Object(_) => ("class", String::new(), vec![self.properties(value, &Json::Null)]),
            Json::Bool(_) => ("bool", unquoted(value), Vec::new()),
            Json::Number(number) => {
                (if number.is_i64() { "int" } else { "float" }, unquoted(value), Vec::new())
            }
            _ => ("string", unquoted(value), Vec::new()),
        };
        let attributes = [
            ("name", name),
            ("type", kind),
            ("propertytype", class),
            ("guessed", guessed.into()),
            ("value", own_text),
        ];
        self.node(element, attributes, children)
    }
}

/// An array gets here only if it has more than digits in it.
fn tile_text(data: &Json) -> String {
    let number = |item: &Json| {
        item.as_f64()
            .filter(|number| number.fract() == 0.0)
            .map_or_else(|| unquoted(item), |number| number.to_string())
    };
    data.as_array().map_or_else(|| unquoted(data), |all| Vec::from_iter(all.iter().map(number)).join(","))
}
