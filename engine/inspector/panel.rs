//! The panel down the right of the window: a title or a filter, and under that the rows.

use super::pen::{COOL, DIM, EDGE, GOOD, PAPER, Pen, RAISED, SAND, TEXT, WARM};
use super::rows::{Branches, Lister, Role, Row};
use super::text_box::TextBox;
use crate::debug::{Target, entity_name};
use crate::math::PixelRect;
use crate::raster::Color;
use crate::script::Host;
use crate::world::{EntityId, Value};

#[derive(Default)]
pub struct Panel {
    pub area: PixelRect,
    pub scroll: usize,
    pub filter: TextBox,
    pub has_focus: bool,
    pub branches: Branches,
    /// Those on screen.
    pub rows: Vec<Row>,
    /// Where the rows start, under the title.
    pub first_top: i64,
    pub line: i64,
    pub values_left: i64,
}

fn value_color(value: Option<&Value>) -> Color {
    match value {
        Some(Value::Int(_) | Value::Float(_) | Value::Vec2(_)) => GOOD,
        Some(Value::Str(_) | Value::Char(_)) => SAND,
        Some(Value::Bool(true) | Value::Entity(_)) => COOL,
        Some(Value::Bool(false) | Value::Unit) | None => DIM,
        _ => TEXT,
    }
}

impl Panel {
    pub fn row_at(&self, y: i64) -> Option<&Row> {
        self.rows.get(usize::try_from((y - self.first_top).div_euclid(self.line.max(1))).ok()?)
    }

    /// Over a number it gives the line that changes it. Anywhere else it scrolls.
    pub fn turn_wheel(&mut self, x: i64, y: i64, notches: i64) -> Option<String> {
        let row = self.row_at(y).filter(|_| x >= self.values_left);
        let change = row.and_then(|row| Some(format!("{} += {}", row.id, row.notch()? * notches as f64)));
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
        picked: Option<&Target>,
        pointer: [i64; 2],
    ) {
        let columns = (free.width() / pen.column * 3 / 10).clamp(36, 52);
        self.area = PixelRect { left: free.right - (columns * pen.column).min(free.width() / 2), ..*free };
        free.right = self.area.left;
        pen.list.fill_rect(self.area, PAPER);
        self.line = pen.line + 1;
        self.first_top = self.area.top + pen.margin + self.line;

        let entity = selected.and_then(|id| host.world.entities.get(id));
        let columns = (self.area.width() / pen.column - 1).max(0) as usize;
        let mut lister = Lister { host, branches: &self.branches, columns, rows: Vec::new() };
        match entity {
            Some(entity) => lister.entity(entity),
            None => lister.overview(&self.filter.text),
        }
        let count = lister.rows.len();
        let room = ((self.area.bottom - self.first_top) / self.line).max(0) as usize;
        // Of all the rows, so that the column stays where it is as they scroll.
        let labelled = lister
            .rows
            .iter()
            .filter(|row| row.role != Role::Heading && (row.value.is_some() || !row.note.is_empty()));
        let widest =
            labelled.map(|row| (row.depth + 3) * pen.column + pen.width_of(&row.label)).max().unwrap_or(0);
        self.values_left =
            self.area.left + widest.clamp(self.area.width() * 2 / 5, self.area.width() * 11 / 20);
        self.scroll = self.scroll.min(count.saturating_sub(room));
        self.rows = lister.rows.into_iter().skip(self.scroll).take(room).collect();

        self.draw_title(pen, entity.map(|entity| entity_name(host, entity)));
        for (row, top) in self.rows.iter().zip((self.first_top..).step_by(self.line as usize)) {
            let line = PixelRect { top, bottom: top + self.line, ..self.area };
            if row.role == Role::Heading {
                pen.list.fill_rect(line, RAISED.faded(0.7));
            } else if picked.is_some() && row.target.as_ref() == picked {
                pen.list.fill_rect(line, COOL.faded(0.25));
            }
            let can_be_clicked = row.role != Role::Plain || row.is_open.is_some() || row.target.is_some();
            if can_be_clicked && line.contains(pointer[0], pointer[1]) {
                pen.list.fill_rect(line, Color::WHITE.faded(0.1));
            }
            self.draw_row(pen, line, row, host);
        }
        pen.scroll_bar(
            PixelRect { top: self.first_top, ..self.area },
            self.scroll..self.scroll + self.rows.len(),
            count,
        );
        pen.list.fill_rect(PixelRect { right: self.area.left + 1, ..self.area }, EDGE);
    }

    fn draw_title(&self, pen: &mut Pen, selected: Option<String>) {
        let bar = PixelRect { bottom: self.first_top - 1, ..self.area };
        let left = bar.left + pen.margin;
        let right = bar.right - pen.margin;
        let y = (bar.top + bar.bottom - pen.line + 1) / 2;
        pen.list.fill_rect(bar, RAISED);
        pen.list
            .fill_rect(PixelRect { top: bar.bottom - 1, ..bar }, if self.has_focus { COOL } else { EDGE });
        match selected {
            Some(name) => {
                let used = pen.fitted(left, y, right - left, &name, TEXT);
                pen.flush_right(left + used + pen.column, right, y, "< all", COOL);
            }
            None if self.has_focus => self.filter.draw(pen, left, y, right - left),
            None => {
                let typed = self.filter.text.as_str();
                let (text, color) = if typed.is_empty() { ("Filter entities", DIM) } else { (typed, TEXT) };
                pen.fitted(left, y, right - left, text, color);
            }
        }
    }

    fn draw_row(&self, pen: &mut Pen, line: PixelRect, row: &Row, host: &Host) {
        let indent = |depth: i64| line.left + pen.column / 2 + 1 + depth * pen.column;
        let [arrow, left] = [indent(row.depth), indent(row.depth) + pen.column * 3 / 2];
        let guides = Vec::from_iter((1..row.depth).map(|depth| indent(depth) + pen.column / 2));
        let right = line.right - pen.margin;
        for x in guides {
            pen.list.fill_rect(PixelRect { left: x, right: x + 1, ..line }, EDGE);
        }
        if let Some(is_open) = row.is_open {
            pen.arrow(arrow, line.top, is_open, if row.role == Role::Heading { WARM } else { DIM });
        }
        let value = row.shown_value(host);
        let color = match row.role {
            Role::Heading => WARM,
            Role::More => COOL,
            Role::Plain if value.is_empty() => SAND,
            Role::Plain | Role::Entity(_) => TEXT,
        };
        let label_right = if value.is_empty() || row.role == Role::Heading {
            right
        } else {
            self.values_left.max(left + 5 * pen.column)
        };
        let used = pen.fitted(left, line.top, label_right - left - pen.column / 2, &row.label, color);
        let values_left = self.values_left.max(left + used + pen.column / 2);
        pen.fitted(values_left, line.top, right - values_left, &value, value_color(row.value.as_ref()));
    }
}
