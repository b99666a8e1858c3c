//! What the panel lists: `game`, the camera and the entities, or one entity, as a tree.

use std::collections::{BTreeMap, BTreeSet};

use super::pen::{short_number, wrap};
use crate::debug::{Key, Target, child_count, children, entity_name, summary};
use crate::script::Host;
use crate::world::{Entity, EntityId, Timer, Value, Wait};

/// How many items of an array, or entities, are listed until more are asked for.
const PAGE: usize = 200;
/// A longer string opens, to be read whole.
const SHORT_STRING: usize = 16;

#[derive(Clone, Default, PartialEq)]
pub enum Role {
    #[default]
    Plain,
    Heading,
    /// Of the list, which a click selects.
    Entity(EntityId),
    /// It stands for the items that are not listed yet, in the branch that it names.
    More,
}

#[derive(Clone, Default)]
pub struct Row {
    pub depth: i64,
    pub label: String,
    pub role: Role,
    pub value: Option<Value>,
    /// In place of a value.
    pub note: String,
    /// Names the row from one frame to the next.
    pub id: String,
    /// There is none for a row that does not open.
    pub is_open: Option<bool>,
    pub target: Option<Target>,
    /// Whether `id` is something that Rhai can assign to.
    pub is_writable: bool,
}

impl Row {
    pub fn shown_value(&self, host: &Host) -> String {
        match &self.value {
            Some(Value::Float(number)) => short_number(*number),
            Some(Value::Vec2(vector)) => {
                format!("vec2({}, {})", short_number(vector.x), short_number(vector.y))
            }
            Some(Value::Array(list)) if self.is_open == Some(true) => format!("array of {}", list.0.len()),
            Some(Value::Map(dict)) if self.is_open == Some(true) => format!("map of {}", dict.len()),
            Some(value) if self.role != Role::Heading => summary(host, value),
            _ => self.note.clone(),
        }
    }

    /// What a notch of the wheel adds to it, if it is a number that can be changed.
    pub fn notch(&self) -> Option<f64> {
        let is_pixels = ["x", "y", "vx", "vy", "angle"].contains(&self.label.as_str());
        match self.value.as_ref().filter(|_| self.is_writable)? {
            Value::Float(number) if number.abs() <= 2.0 && !is_pixels => Some(0.1),
            Value::Float(_) | Value::Int(_) => Some(1.0),
            _ => None,
        }
    }
}

/// Which branches the user has opened or closed, and asked for more of.
#[derive(Default)]
pub struct Branches {
    toggled: BTreeSet<String>,
    extra_pages: BTreeMap<String, usize>,
}

impl Branches {
    pub fn toggle(&mut self, id: &str) {
        if !self.toggled.remove(id) {
            self.toggled.insert(id.into());
        }
    }

    pub fn show_more(&mut self, id: &str) {
        *self.extra_pages.entry(id.into()).or_default() += 1;
    }

    fn room(&self, id: &str) -> usize {
        PAGE << self.extra_pages.get(id).map_or(0, |&pages| pages.min(16))
    }
}

pub struct Lister<'a> {
    pub host: &'a Host,
    pub branches: &'a Branches,
    /// Of the panel.
    pub columns: usize,
    pub rows: Vec<Row>,
}

impl Lister<'_> {
    /// Returns whether it is open.
    fn heading(&mut self, label: &str, note: String, starts_open: bool) -> bool {
        let is_open = starts_open != self.branches.toggled.contains(label);
        self.rows.push(Row {
            label: label.into(),
            id: label.into(),
            role: Role::Heading,
            note,
            is_open: Some(is_open),
            ..Row::default()
        });
        is_open
    }

    fn note(&mut self, depth: i64, label: String, note: String) {
        self.rows.push(Row { depth, label, note, ..Row::default() });
    }

    fn more(&mut self, depth: i64, id: &str, count: usize) {
        if let Some(unlisted @ 1..) = count.checked_sub(self.branches.room(id)) {
            self.rows.push(Row {
                depth,
                label: format!("{unlisted} more"),
                id: id.into(),
                role: Role::More,
                ..Row::default()
            });
        }
    }

    /// Adds `row`, and what lies under it if it is open.
    fn branch(&mut self, mut row: Row, value: Value) {
        let is_long = matches!(&value, Value::Str(text) if text.len() > SHORT_STRING);
        let count = child_count(self.host, &value);
        row.is_open = (count > 0 || is_long).then(|| self.branches.toggled.contains(&row.id));
        row.value = Some(value.clone());
        self.rows.push(row.clone());
        match &value {
            _ if row.is_open != Some(true) => {}
            Value::Str(text) => {
                let lines = wrap(text, self.columns.saturating_sub(row.depth as usize + 3));
                let count = lines.len();
                lines
                    .into_iter()
                    .take(self.branches.room(&row.id))
                    .for_each(|line| self.note(row.depth + 1, line, String::new()));
                self.more(row.depth + 1, &row.id, count);
            }
            _ => {
                self.parts(&row, &value, 0..self.branches.room(&row.id));
                self.more(row.depth + 1, &row.id, count);
            }
        }
    }

    fn parts(&mut self, parent: &Row, value: &Value, which: std::ops::Range<usize>) {
        for (key, part) in children(self.host, value).take(which.end).skip(which.start) {
            let is_read_only = matches!((value, &key), (Value::Entity(_), Key::Name(name))
                if self.host.game.catalogue.symbols.intern(name).property().is_some_and(|property| !property.is_writable()));
            let row = Row {
                depth: parent.depth + 1,
                label: key.label(),
                id: format!("{}{key}", parent.id),
                target: Target::within(value, parent.target.as_ref(), &key),
                is_writable: parent.is_writable && !is_read_only,
                ..Row::default()
            };
            self.branch(row, part);
        }
    }

    fn owner(&mut self, name: &str, value: &Value, which: std::ops::Range<usize>) {
        self.parts(&Row { id: name.into(), is_writable: true, ..Row::default() }, value, which);
    }

    fn shared_state(&mut self) {
        for (name, value, starts_open) in [("camera", Value::Camera, false), ("game", Value::Game, true)] {
            if self.heading(name, String::new(), starts_open) {
                self.owner(name, &value, 0..usize::MAX);
            }
        }
    }

    pub fn entity(&mut self, entity: &Entity) {
        let game = &self.host.game;
        let behaviours = &game.templates.all[entity.template as usize].behaviours;
        let names = Vec::from_iter(
            behaviours
                .iter()
                .map(|&script| game.catalogue.symbols.name(game.scripts[script].name).to_string()),
        );
        let this = Value::Entity(entity.id);
        let fields = entity.fields.iter().count();
        if self.heading("fields", names.join(", "), true) {
            self.owner("this", &this, 0..fields);
        }
        for (number, (timer, wait)) in entity.tasks.iter().flat_map(|tasks| tasks.waits()).enumerate() {
            self.wait(number, timer, wait);
        }
        if self.heading("properties", String::new(), true) {
            self.owner("this", &this, fields..usize::MAX);
        }
        self.shared_state();
    }

    /// Each call that it is in, the outermost first, with its line and its locals.
    fn wait(&mut self, number: usize, timer: &Timer, wait: &Wait) {
        let game = &self.host.game;
        let seconds = timer.steps_left * game.manifest.dt();
        if !self.heading(
            "waiting",
            if wait.is_one_step { "a step".into() } else { format!("{seconds:.2} s") },
            true,
        ) {
            return;
        }
        for frame in wait.frames.iter().rev() {
            let site = game.site_of(frame);
            let file = game.scripts[game.functions[site.function].script].file.name();
            let function = game.function_name(site.function);
            self.note(
                1,
                format!("in {}", &*function),
                format!("{file}:{}", site.position.line().unwrap_or(0)),
            );
            for (name, value) in game.declared_locals(frame) {
                let id = format!("wait {number} {} {name}", &*function);
                self.branch(Row { depth: 2, label: name.into(), id, ..Row::default() }, value.clone());
            }
        }
    }

    /// With a filter, only the entities that have it in their name, a behaviour or a tag.
    pub fn overview(&mut self, filter: &str) {
        let host = self.host;
        let symbols = &host.game.catalogue.symbols;
        let filter = filter.trim().to_lowercase();
        if filter.is_empty() {
            self.shared_state();
        }
        let matches = |entity: &&Entity| {
            let behaviours = host.game.templates.all[entity.template as usize].behaviours.iter();
            let mut names =
                behaviours.map(|&script| host.game.scripts[script].name).chain(entity.shared.all_tags());
            filter.is_empty()
                || entity_name(host, entity).to_lowercase().contains(&filter)
                || names.any(|name| symbols.name(name).to_lowercase().contains(&filter))
        };
        let found = Vec::from_iter(host.world.entities.iter().filter(matches));
        let of_all =
            if filter.is_empty() { String::new() } else { format!(" of {}", host.world.entities.len()) };
        let note = format!("{}{of_all} in {}", found.len(), &*symbols.name(host.world.scene));
        if !self.heading("entities", note, true) && filter.is_empty() {
            return;
        }
        for entity in found.iter().take(self.branches.room("entities")) {
            let mut waits = entity.tasks.iter().flat_map(|tasks| tasks.waits());
            let waiting =
                waits.find_map(|(_, wait)| wait.frames.last()).map(|frame| host.game.site_of(frame).function);
            let note = waiting.map_or_else(
                || format!("{:.0}, {:.0}", entity.position.x, entity.position.y),
                |function| format!("in {}", &*host.game.function_name(function)),
            );
            self.rows.push(Row {
                depth: 1,
                label: entity_name(host, entity),
                note,
                role: Role::Entity(entity.id),
                ..Row::default()
            });
        }
        self.more(1, "entities", found.len());
    }
}
