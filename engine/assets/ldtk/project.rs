//! An LDtk project: its definitions, and its levels with their names and their places in the world.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::format::{self, Definitions, Level, World};
use crate::assets::data::read_json;
use crate::assets::tile_map::Neighbour;
use crate::fault::{Fault, Result};
use crate::math::{Rect, Vec2, vec2};

pub const CURE: &str = "open the project in LDtk, and save it again";

pub struct PlacedLevel {
    /// What follows the `#`.
    pub key: String,
    pub world: String,
    pub area: Rect,
    /// In a world that is a row or a column: the directions of the levels before and after.
    line: Option<[&'static str; 2]>,
    pub level: Level,
}

pub struct Project {
    pub definitions: Definitions,
    pub levels: Vec<PlacedLevel>,
}

impl Project {
    /// `None` for text of another kind.
    pub fn read(label: &str, text: &str) -> Result<Option<Self>> {
        let has = |key: &str| !text.trim_start().starts_with('<') && text.contains(&format!("\"{key}\""));
        if !(has("defs") || has("layerInstances") || has("__header__")) {
            return Ok(None);
        }
        let keys: BTreeMap<String, IgnoredAny> = read_json(label, text, CURE)?;
        if keys.contains_key("layerInstances") {
            let fault = Fault::new(
                "this is one level of an LDtk project, and its tiles are described in the project",
            );
            return Err(fault
                .help("name the project and the level, as in \"world.ldtk#Cave\"")
                .in_file(label));
        }
        if !keys.contains_key("defs") && !keys.contains_key("__header__") {
            return Ok(None);
        }
        let format::Project { defs, levels, world_layout, worlds } = read_json(label, text, CURE)?;
        let mut project = Self { definitions: defs, levels: Vec::new() };
        let only_world = World { identifier: String::new(), levels, world_layout };
        std::iter::once(only_world).chain(worlds).for_each(|world| project.add_world(world));
        Ok(Some(project))
    }

    fn add_world(&mut self, World { identifier: world, levels, world_layout }: World) {
        // LDtk gives the levels of a row or a column neither places nor neighbours.
        let (line, onwards) = match world_layout.as_deref() {
            Some("LinearHorizontal") => (Some(["w", "e"]), vec2(1.0, 0.0)),
            Some("LinearVertical") => (Some(["n", "s"]), vec2(0.0, 1.0)),
            _ => (None, Vec2::ZERO),
        };
        let earlier = self.levels.len();
        let mut next = Vec2::ZERO;
        for level in levels {
            let size = vec2(level.px_wid.into(), level.px_hei.into());
            let corner = if line.is_some() { next } else { vec2(level.world_x.into(), level.world_y.into()) };
            next += size.scaled(onwards);
            let is_taken = self.levels[..earlier].iter().any(|other| other.key == level.identifier);
            let key =
                if is_taken { format!("{world}/{}", level.identifier) } else { level.identifier.clone() };
            self.levels.push(PlacedLevel {
                key,
                world: world.clone(),
                area: Rect::sized(corner, size),
                line,
                level,
            });
        }
    }

    /// The first, if none is named.
    pub fn find(&self, key: Option<&str>) -> Result<usize> {
        let is_named = |placed: &PlacedLevel| {
            key.is_none_or(|key| {
                key == placed.key || key.split_once('/') == Some((&placed.world, &placed.level.identifier))
            })
        };
        self.levels.iter().position(is_named).ok_or_else(|| match key {
            Some(key) => Fault::unknown("level", key, self.levels.iter().map(|placed| &placed.key)),
            None => Fault::new("the project has no levels").help(CURE),
        })
    }

    pub fn with_iid(&self, iid: &str) -> Option<&PlacedLevel> {
        self.levels.iter().find(|placed| placed.level.iid == iid)
    }

    /// `file` is the project's name as an asset.
    pub fn neighbours(&self, index: usize, file: &str) -> Vec<Neighbour> {
        let own = &self.levels[index];
        let listed = own.level.neighbours.iter().filter(|_| own.line.is_none()).filter_map(|neighbour| {
            let by_uid = || self.levels.iter().find(|placed| Some(placed.level.uid) == neighbour.level_uid);
            Some((
                neighbour.level_iid.as_deref().and_then(|iid| self.with_iid(iid)).or_else(by_uid)?,
                &*neighbour.dir,
            ))
        });
        let in_line = [index.wrapping_sub(1), index + 1].into_iter().zip(own.line.into_iter().flatten());
        let in_line = in_line.filter_map(|(other, direction)| {
            Some((self.levels.get(other).filter(|other| other.world == own.world)?, direction))
        });
        let neighbour = |(other, direction): (&PlacedLevel, &str)| Neighbour {
            map: format!("{file}#{}", other.key),
            direction: direction.into(),
            area: other.area.moved(-own.area.min),
        };
        listed.chain(in_line).map(neighbour).collect()
    }
}
