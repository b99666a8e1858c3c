//! Lists the selected entity's behaviours, fields and properties, and the shared state.

use super::pen::{DIM, GOOD, PAPER, Pen, TEXT, WARM};
use crate::math::PixelRect;
use crate::raster::Color;
use crate::script::{Game, Host};
use crate::world::{Entity, EntityId, Property, Timer, Value, Wait};

pub struct Row {
    label: String,
    /// What to assign to, or nothing for a heading or a read-only value.
    pub path: String,
    /// As Rhai would read it.
    pub value: String,
    /// What a notch of the wheel adds to it, if it is a number.
    notch: Option<f64>,
    /// What a click selects.
    pub entity: Option<EntityId>,
}

impl Row {
    fn can_be_clicked(&self) -> bool {
        !self.path.is_empty() || self.entity.is_some()
    }
}

#[derive(Default)]
pub struct Panel {
    pub area: PixelRect,
    pub scroll: usize,
    /// Those on screen.
    rows: Vec<Row>,
    first_top: i64,
    line: i64,
    values_left: i64,
}

fn literal(value: &Value, depth: u32) -> String {
    match value {
        Value::Unit => "()".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => {
            format!("{:?}", if number.abs() < 1e9 { (number * 1000.0).round() / 1000.0 } else { *number })
        }
        Value::Char(c) => format!("{c:?}"),
        Value::Str(text) => format!("{:?}", crate::fault::shortened(text)),
        Value::Vec2(vector) => {
            format!("vec2({}, {})", literal(&vector.x.into(), 0), literal(&vector.y.into(), 0))
        }
        Value::Entity(id) => format!("entity#{}", id.serial()),
        Value::Array(list) if depth < 2 && list.0.len() <= 16 => {
            format!("[{}]", Vec::from_iter(list.0.iter().map(|item| literal(item, depth + 1))).join(", "))
        }
        Value::Map(dict) if depth < 2 && dict.len() <= 16 => {
            format!(
                "#{{ {} }}",
                Vec::from_iter(dict.iter().map(|(key, item)| format!("{key}: {}", literal(item, depth + 1))))
                    .join(", ")
            )
        }
        Value::Array(list) => format!("[{} items]", list.0.len()),
        _ => value.describe(),
    }
}

fn heading(label: String) -> Row {
    Row { label, path: String::new(), value: String::new(), notch: None, entity: None }
}

fn row(owner: &str, name: &str, value: &Value) -> Row {
    let notch = match value {
        Value::Float(number) => {
            Some(if number.abs() <= 2.0 && !["x", "y", "vx", "vy", "angle"].contains(&name) {
                0.1
            } else {
                1.0
            })
        }
        Value::Int(_) => Some(1.0),
        _ => None,
    };
    Row {
        label: name.into(),
        path: if owner.is_empty() { String::new() } else { format!("{owner}.{name}") },
        value: literal(value, 0),
        notch,
        entity: None,
    }
}

/// Each call that it is in, the outermost first, with its line and its locals.
fn wait_rows(game: &Game, timer: &Timer, wait: &Wait) -> Vec<Row> {
    let seconds = timer.steps_left * game.manifest.dt();
    let mut rows = vec![heading(if wait.is_one_step {
        "waiting a step".into()
    } else {
        format!("waiting {seconds:.2} s")
    })];
    for frame in wait.frames.iter().rev() {
        let site = game.site_of(frame);
        let function = &game.functions[site.function];
        let file = game.scripts[function.script].file.name();
        let value = format!("{file}:{}", site.position.line().unwrap_or(0));
        rows.push(Row { value, ..heading(format!("in {}", game.catalogue.symbols.name(function.name))) });
        rows.extend(game.declared_locals(frame).map(|(name, value)| row("", &format!("  {name}"), value)));
    }
    rows
}

fn rows(host: &Host, selected: Option<&Entity>) -> Vec<Row> {
    const ALWAYS_FIRST: [Property; 5] =
        [Property::X, Property::Y, Property::Vx, Property::Vy, Property::Angle];
    let symbols = &host.game.catalogue.symbols;
    let mut rows = Vec::new();
    let fields = |owner: &str, fields: &crate::world::Fields| {
        Vec::from_iter(fields.iter().map(|(name, value)| row(owner, &symbols.name(*name), value)))
    };
    if let Some(entity) = selected {
        rows.push(heading(format!(
            "{}#{}",
            entity.shared.prototype.map_or("entity".into(), |name| symbols.name(name)),
            entity.id.serial()
        )));
        let behaviours = &host.game.templates.all[entity.template as usize].behaviours;
        rows.extend(
            behaviours
                .iter()
                .map(|&script| row("", "behaviour", &symbols.name(host.game.scripts[script].name).into())),
        );
        rows.extend(fields("this", &entity.fields));
        for (timer, wait) in entity.tasks.iter().flat_map(|tasks| tasks.waits()) {
            rows.extend(wait_rows(&host.game, timer, wait));
        }
        // Those that say something about this entity come before those left as they were.
        let blank = Entity::blank();
        let mut properties = Property::ALL.to_vec();
        properties.sort_by_key(|&property| {
            !ALWAYS_FIRST.contains(&property)
                && property.get(entity, symbols) == property.get(&blank, symbols)
        });
        rows.push(heading("properties".into()));
        rows.extend(properties.into_iter().map(|property| {
            row(
                if property.is_writable() { "this" } else { "" },
                property.name(),
                &property.get(entity, symbols),
            )
        }));
    } else {
        rows.extend([
            row("", "scene", &symbols.name(host.world.scene).into()),
            row("", "entities", &host.world.entities.len().into()),
        ]);
    }
    rows.push(heading("game".into()));
    rows.extend(fields("game", &host.world.game));
    if selected.is_none() {
        // What has no sprite, text or map can be picked only from here.
        let listed = |entity: &Entity| {
            let first = host.game.templates.all[entity.template as usize].behaviours.first();
            let name = entity.shared.prototype.or(first.map(|&script| host.game.scripts[script].name));
            let mut value = name.map_or("entity".into(), |name| symbols.name(name).to_string());
            let frames =
                entity.tasks.iter().flat_map(|tasks| tasks.waits()).flat_map(|(_, wait)| wait.frames.last());
            for frame in frames.take(1) {
                value += &format!(
                    " in {}",
                    symbols.name(host.game.functions[host.game.site_of(frame).function].name)
                );
            }
            Row { value, entity: Some(entity.id), ..heading(format!("#{}", entity.id.serial())) }
        };
        rows.push(heading("click an entity".into()));
        rows.extend(host.world.entities.iter().take(500).map(listed));
    }
    rows
}

impl Panel {
    pub fn row_at(&self, y: i64) -> Option<&Row> {
        self.rows
            .get(usize::try_from((y - self.first_top).div_euclid(self.line.max(1))).ok()?)
            .filter(|row| row.can_be_clicked())
    }

    /// Over a number it gives the line that changes it. Anywhere else it scrolls.
    pub fn turn_wheel(&mut self, x: i64, y: i64, notches: i64) -> Option<String> {
        let change = self
            .row_at(y)
            .filter(|_| x >= self.values_left)
            .and_then(|row| Some(format!("{} += {}", row.path, row.notch? * notches as f64)));
        if change.is_none() {
            self.scroll = self.scroll.saturating_add_signed(-3 * notches as isize);
        }
        change
    }

    pub fn draw(
        &mut self,
        pen: &mut Pen,
        free: &mut PixelRect,
        host: &Host,
        selected: Option<EntityId>,
        pointer: [i64; 2],
    ) {
        self.area = PixelRect { left: free.right - (34 * pen.column).min(free.width() / 2), ..*free };
        free.right = self.area.left;
        pen.list.fill_rect(self.area, PAPER);
        let left = self.area.left + pen.margin;
        let width = self.area.width() - 2 * pen.margin;
        self.first_top = self.area.top + pen.margin;
        self.line = pen.line + 1;
        self.values_left = left + width * 15 / 32;

        let rows = rows(host, selected.and_then(|id| host.world.entities.get(id)));
        let room = ((self.area.height() - pen.margin) / self.line).max(0) as usize;
        self.scroll = self.scroll.min(rows.len().saturating_sub(room));
        self.rows = rows.into_iter().skip(self.scroll).take(room).collect();
        for (row, y) in self.rows.iter().zip((self.first_top..).step_by(self.line as usize)) {
            let line = PixelRect { top: y, bottom: y + self.line, ..self.area };
            if row.can_be_clicked() && line.contains(pointer[0], pointer[1]) {
                pen.list.fill_rect(line, Color::WHITE.faded(0.15));
            }
            if row.value.is_empty() {
                pen.fitted(left, y, width, &row.label, WARM);
            } else {
                pen.fitted(left, y, self.values_left - left - pen.column, &row.label, DIM);
                pen.fitted(
                    self.values_left,
                    y,
                    left + width - self.values_left,
                    &row.value,
                    if row.notch.is_some() { GOOD } else { TEXT },
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::tests::{scripted, started};

    #[test]
    fn an_entity_shows_each_call_that_it_waits_in_with_its_line_and_locals() {
        let script = "fn init() {\n let mood = 3;\n rest(2);\n}\nfn rest(seconds) {\n wait(seconds);\n}";
        let project = scripted("scene.play.entities = [{ behaviours = ['main'] }]", &[("main", script)]);
        let host = started(&project, true).unwrap();
        let lines = |selected| {
            Vec::from_iter(rows(&host, selected).iter().map(|row| format!("{}|{}", row.label, row.value)))
        };
        let expected =
            ["waiting 2.00 s|", "in init|main.rhai:3", "  mood|3", "in rest|main.rhai:6", "  seconds|2"];
        assert_eq!(lines(host.world.entities.first())[2..7], expected);
        assert_eq!(lines(None).last().unwrap(), "#1|main in init");
    }
}
