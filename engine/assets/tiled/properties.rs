//! Custom properties, and the classes of Tiled's project, which hold the values that a map leaves out.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::node::{Node, parse_color};
use crate::assets::files::asset_name;
use crate::assets::tile_map::Properties;
use crate::assets::{FileId, Folders};
use crate::fault::{Fault, Result, shortened};
use crate::limits;

#[derive(Default)]
pub struct Classes {
    /// Each has its members as its properties.
    by_name: BTreeMap<String, Node>,
    /// Classes can hold each other many times over.
    values_read: Cell<usize>,
    /// Of the first property whose class is not known.
    pub unknown: RefCell<Option<Fault>>,
}

fn listed(node: &Node) -> impl Iterator<Item = &Node> {
    node.all("properties").flat_map(|list| list.all("property"))
}

fn name(property: &Node) -> &str {
    property.attribute("name").unwrap_or("")
}

impl Classes {
    /// From the nearest project in the map's folder, or one above it.
    pub fn of_project_round(folders: &Folders, map: &FileId) -> Result<Self> {
        let above = map.path.rmatch_indices('/').map(|(slash, _)| &map.path[..=slash]).chain([""]);
        let project = |folder: &str| {
            let name = folders
                .names_under(map.root, folder, 0)
                .into_iter()
                .find(|name| name.ends_with(".tiled-project"));
            Some(FileId { root: map.root, path: format!("{folder}{}", name?) })
        };
        let Some(file) = above.into_iter().find_map(project) else { return Ok(Self::default()) };
        let project = Node::open(folders, &file, "project")?;
        let classes = project.children.into_iter().filter(|node| node.attribute("type") == Some("class"));
        Ok(Self { by_name: classes.map(|class| (name(&class).into(), class)).collect(), ..Self::default() })
    }

    pub fn properties(&self, node: &Node) -> Result<Properties> {
        self.members(node, None, 0)
    }

    pub fn defaults(&self, class: &str) -> Result<Properties> {
        self.by_name.get(class).map_or(Ok(Properties::new()), |class| self.properties(class))
    }

    fn members(&self, node: &Node, class: Option<&Node>, depth: usize) -> Result<Properties> {
        let read = |property: &Node| {
            let declared =
                class.and_then(|class| listed(class).find(|member| name(member) == name(property)));
            Ok((name(property).to_owned(), self.value(property, declared, depth)?))
        };
        listed(node).map(read).collect()
    }

    /// JSON leaves out the types of a class's members, so those are `declared` or else guessed.
    fn value(&self, property: &Node, declared: Option<&Node>, depth: usize) -> Result<Json> {
        self.values_read.set(self.values_read.get() + 1);
        if depth > limits::NESTING / 2 || self.values_read.get() > limits::HEAVY_ITEMS {
            let fault = property.fault("the map's properties are too many, or nest too deep");
            return Err(fault.help("look for a class that has itself as a member"));
        }
        let described = |key| property.attribute(key).or_else(|| declared?.attribute(key));
        let text = property.attribute("value").unwrap_or(&property.text);
        let blame = |fault: Fault| fault.prefixed(format!("the property `{}`", shortened(name(property))));
        Ok(match described("type").or(property.attribute("guessed")) {
            Some("bool") => property.flag("value", false).map_err(blame)?.into(),
            Some("int" | "object") if let Ok(whole) = text.parse::<i64>() => whole.into(),
            Some("int" | "object") => (property.number("value", 0.0).map_err(blame)? as i64).into(),
            Some("float") if let Some(number) = text.parse().ok().and_then(serde_json::Number::from_f64) => {
                number.into()
            }
            Some("float") => property.number("value", 0.0).map_err(blame)?.into(),
            Some("color") => parse_color(text).map_or(Json::Null, |color| color.to_string().into()),
            Some("file") => asset_name(&property.source.asset_folder, text).into(),
            Some("list") => {
                property.all("item").map(|item| self.value(item, None, depth + 1)).collect::<Result<_>>()?
            }
            Some("class") => {
                let class = described("propertytype").and_then(|class| self.class(class, property));
                let mut all =
                    class.map_or(Ok(Properties::new()), |class| self.members(class, None, depth + 1))?;
                for given in declared.into_iter().chain([property]) {
                    all.extend(self.members(given, class, depth + 1)?);
                }
                all.into()
            }
            _ => text.into(),
        })
    }

    fn class(&self, class: &str, property: &Node) -> Option<&Node> {
        let found = self.by_name.get(class);
        if found.is_none() {
            self.unknown.borrow_mut().get_or_insert_with(|| {
                let class = shortened(class);
                property
                    .fault(format!(
                        "the `propertytype` {class} is not known, so members at their default are missing"
                    ))
                    .help("put the .tiled-project file in the map's folder, or one above it")
            });
        }
        found
    }
}
