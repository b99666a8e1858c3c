//! Tiled's XML and JSON files as one tree, in the shape of the XML, so that one reader serves both.

use std::rc::Rc;
use std::str::FromStr;

use super::json::{Converter, quote_tile_arrays, refuse_other_than_map};
use crate::assets::{FileId, Folders};
use crate::fault::{Fault, Location, Result, fail, shortened};
use crate::limits;
use crate::math::{Vec2, vec2};
use crate::raster::Color;

/// The file that a node is in. The paths in the node start from there.
pub struct Source {
    pub id: FileId,
    label: String,
    pub asset_folder: String,
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    pub source: Rc<Source>,
    /// 0 in JSON, whose reader keeps no positions.
    pub line: usize,
}

/// Tiled writes `#rrggbb` or `#aarrggbb`, sometimes without the `#`.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    u32::from_str_radix(digits, 16)
        .ok()
        .map(|value| Color(if digits.len() == 8 { value } else { value | Color::BLACK.0 }))
}

pub fn parse_flag(text: &str) -> Option<bool> {
    let text = text.trim().to_lowercase();
    text.parse().ok().or_else(|| text.parse::<f64>().ok().map(|number| number != 0.0))
}

impl Node {
    pub fn open(folders: &Folders, file: &FileId, kind: &str) -> Result<Self> {
        Self::parse(folders, file, &folders.read_text(file, limits::FILE_BYTES)?, kind)
    }

    /// `kind` names the root of a JSON file.
    pub fn parse(folders: &Folders, file: &FileId, text: &str, kind: &str) -> Result<Self> {
        let source = Rc::new(Source {
            id: file.clone(),
            label: folders.label(file),
            asset_folder: folders.asset_folder(file),
        });
        Self::from_text(&source, text, kind).map_err(|fault| fault.in_file(&source.label))
    }

    fn from_text(source: &Rc<Source>, text: &str, kind: &str) -> Result<Self> {
        let broken = |line: usize, column: usize, error: &dyn std::fmt::Display| {
            Fault::new(format!("the file is damaged or cut short: {error}"))
                .help("mend it here, or save it again from Tiled")
                .at(|| Location::new(&source.label, text, line, column))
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
                from_xml(document.root_element(), source, &mut (0, 1))
            }
            Some(b'{') => {
                let json = serde_json::from_str(&quote_tile_arrays(text))
                    .map_err(|error| broken(error.line(), error.column(), &error))?;
                if kind == "map" {
                    refuse_other_than_map(&json)?;
                }
                Converter(source.clone()).element(kind, &json)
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
        Location {
            file: self.source.label.as_str().into(),
            line: self.line,
            column: 1,
            source_line: "".into(),
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(|| self.location())
    }

    pub fn blame<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|fault| fault.at(|| self.location()))
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    pub fn number<T: FromStr + Into<f64> + Copy>(&self, name: &str, default: T) -> Result<T> {
        let Some(text) = self.attribute(name) else { return Ok(default) };
        // Some tools write 12 as 12.0.
        let number = text
            .strip_suffix(".0")
            .unwrap_or(text)
            .parse()
            .ok()
            .filter(|&number: &T| number.into().abs() < 1e12);
        number.ok_or_else(|| self.refusal(name, "a number"))
    }

    fn refusal(&self, name: &str, expected: &str) -> Fault {
        let text = shortened(self.attribute(name).unwrap_or(""));
        self.fault(format!("`{name}` cannot be `{text}`")).help(format!("make it {expected}"))
    }

    pub fn count(&self, name: &str, default: usize) -> Result<usize> {
        self.number(name, default as u16).map(usize::from)
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        self.attribute(name)
            .map(|text| parse_color(text).ok_or_else(|| self.refusal(name, "a colour")))
            .transpose()
    }

    /// Of an object or a tile.
    pub fn class(&self) -> &str {
        self.attribute("class").or(self.attribute("type")).unwrap_or("")
    }

    /// The file that an attribute names.
    pub fn referred(&self, folders: &Folders, name: &str) -> Result<Option<FileId>> {
        self.blame(self.attribute(name).map(|path| folders.find_beside(&self.source.id, path)).transpose())
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        self.attribute(name)
            .map_or(Some(default), parse_flag)
            .ok_or_else(|| self.refusal(name, "true or false"))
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
fn from_xml(element: roxmltree::Node, source: &Rc<Source>, reached: &mut (usize, usize)) -> Node {
    let start = element.range().start;
    *reached = (start, reached.1 + element.document().input_text()[reached.0..start].matches('\n').count());
    Node {
        name: element.tag_name().name().into(),
        attributes: element
            .attributes()
            .map(|attribute| (attribute.name().into(), attribute.value().into()))
            .collect(),
        text: element.text().unwrap_or("").into(),
        source: source.clone(),
        line: reached.1,
        children: element
            .children()
            .filter(roxmltree::Node::is_element)
            .map(|child| from_xml(child, source, reached))
            .collect(),
    }
}
