//! Tiled's XML and JSON files as one tree, in the shape of the XML, so that one reader serves both.

use std::rc::Rc;
use std::str::FromStr;

use serde_json::Value as Json;

use crate::fault::{Fault, Location, Result, fail, shortened};
use crate::limits;

#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    pub file: Rc<str>,
    /// 0 in JSON, whose reader keeps no positions.
    line: usize,
}

impl Node {
    /// `kind` names the root of a JSON file.
    pub fn parse(file: &str, text: &str, kind: &str) -> Result<Self> {
        let broken = |line: usize, column: usize, error: &dyn std::fmt::Display| {
            Fault::new(format!("the file is damaged or cut short: {error}"))
                .at(|| Location::new(file, text, line, column))
        };
        let root = match text.trim_start().as_bytes().first() {
            Some(b'<') => {
                if xml_depth(text) > limits::NESTING {
                    fail!("the file nests deeper than the limit of {}", limits::NESTING);
                }
                let options = roxmltree::ParsingOptions {
                    allow_dtd: !text.contains("<!ENTITY"),
                    nodes_limit: 4_000_000,
                    ..Default::default()
                };
                let document = roxmltree::Document::parse_with_options(text, options);
                let document = document
                    .map_err(|error| broken(error.pos().row as usize, error.pos().col as usize, &error))?;
                from_xml(document.root_element(), &file.into(), &mut (0, 1))
            }
            Some(b'{') => {
                let json = serde_json::from_str(&quote_tile_arrays(text))
                    .map_err(|error| broken(error.line(), error.column(), &error))?;
                from_json(kind, &json, &file.into())
            }
            None => fail!("the file is empty"),
            _ => {
                return Err(Fault::new(format!("this is not a Tiled {kind}"))
                    .help("save it from Tiled as XML or JSON"));
            }
        };
        if root.name == kind {
            Ok(root)
        } else {
            fail!("this is a `{}`, not a Tiled {kind}", shortened(&root.name))
        }
    }

    pub fn location(&self) -> Location {
        Location { file: self.file.to_string(), line: self.line, column: 1, source_line: String::new() }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(|| self.location())
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    pub fn number<T: FromStr + Into<f64> + Copy>(&self, name: &str, default: T) -> Result<T> {
        let Some(text) = self.attribute(name) else { return Ok(default) };
        let number = text.parse().ok().filter(|&number: &T| number.into().abs() < 1e12);
        number.ok_or_else(|| self.fault(format!("`{name}` cannot be `{}`", shortened(text))))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.attribute(name).map_or(default, |text| matches!(text, "1" | "true"))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }
}

/// The XML reader recurses, so depth is checked first.
fn xml_depth(text: &str) -> usize {
    let changes = text.as_bytes().windows(2).map(|pair| match pair {
        b"</" | b"/>" => -1,
        [b'<', next] => isize::from(!matches!(next, b'!' | b'?')),
        _ => 0,
    });
    changes
        .fold((0_usize, 0), |(depth, deepest), change| {
            (depth.saturating_add_signed(change), deepest.max(depth))
        })
        .1
}

/// `reached` is a byte offset and its line, so that lines are counted only once.
fn from_xml(element: roxmltree::Node, file: &Rc<str>, reached: &mut (usize, usize)) -> Node {
    let start = element.range().start;
    *reached = (start, reached.1 + element.document().input_text()[reached.0..start].matches('\n').count());
    Node {
        name: element.tag_name().name().into(),
        attributes: element
            .attributes()
            .map(|attribute| (attribute.name().into(), attribute.value().into()))
            .collect(),
        text: element.text().unwrap_or("").into(),
        file: file.clone(),
        line: reached.1,
        children: element
            .children()
            .filter(roxmltree::Node::is_element)
            .map(|child| from_xml(child, file, reached))
            .collect(),
    }
}

/// Turns `"data": [1, 2]` into `"data": "1, 2"`. As JSON values, tiles would take 18 times the memory.
fn quote_tile_arrays(text: &str) -> String {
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

fn from_json(name: &str, json: &Json, file: &Rc<str>) -> Node {
    let blank = |name: &str| Node { name: name.into(), file: file.clone(), ..Node::default() };
    let mut node = blank(name);
    for (key, value) in json.as_object().into_iter().flatten() {
        let items = value.as_array().into_iter().flatten();
        let each = |name| items.clone().map(move |item| from_json(name, item, file));
        match (key.as_str(), value) {
            ("layers", _) => node.children.extend(items.map(|layer| {
                let kind = layer["type"].as_str().unwrap_or("");
                from_json(if kind == "tilelayer" { "layer" } else { kind }, layer, file)
            })),
            ("tilesets", _) => node.children.extend(each("tileset")),
            ("tiles", _) => node.children.extend(each("tile")),
            ("objects", _) => node.children.extend(each("object")),
            ("properties", _) => {
                node.children.push(Node { children: each("property").collect(), ..blank(key) })
            }
            ("animation", _) => node.children.push(Node { children: each("frame").collect(), ..blank(key) }),
            ("tileset" | "object" | "tileoffset", Json::Object(_)) => {
                node.children.push(from_json(key, value, file))
            }
            ("data", Json::String(text)) if name == "chunk" => node.text.clone_from(text),
            ("data" | "chunks", _) => {
                let attributes = [("encoding", "csv"), ("compression", "")]
                    .map(|(key, usual)| (key.into(), json[key].as_str().unwrap_or(usual).into()));
                let text = value.as_str().unwrap_or("").into();
                node.children.push(Node {
                    attributes: attributes.into(),
                    text,
                    children: each("chunk").collect(),
                    ..blank("data")
                });
            }
            ("image", Json::String(source)) => {
                let attributes = vec![
                    ("source".into(), source.clone()),
                    ("trans".into(), json["transparentcolor"].as_str().unwrap_or("").into()),
                ];
                node.children.push(Node { attributes, ..blank(key) });
            }
            (_, Json::String(text)) => node.attributes.push((key.clone(), text.clone())),
            _ => node.attributes.push((key.clone(), value.to_string())),
        }
    }
    node
}
