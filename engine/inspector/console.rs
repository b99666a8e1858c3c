//! A line to type Rhai into, with what earlier lines gave.

use super::pen::{BAD, DIM, GOOD, Pen, TEXT, WARM};
use crate::math::PixelRect;

const LINES_SHOWN: usize = 4;

#[derive(Default)]
pub struct Console {
    pub has_focus: bool,
    pub area: PixelRect,
    line: String,
    /// Where a proposed value starts, which the next key replaces.
    selected_from: Option<usize>,
    history: Vec<String>,
    recalled: usize,
    log: Vec<(String, bool)>,
}

impl Console {
    pub fn log(&mut self, line: String, is_fault: bool) {
        self.log.drain(..self.log.len().saturating_sub(LINES_SHOWN - 1));
        self.log.push((line, is_fault));
    }

    /// Offers an assignment, ready for a new value to be typed.
    pub fn propose(&mut self, path: &str, value: &str) {
        self.line = format!("{path} = {value}");
        self.selected_from = Some(path.len() + 3);
        self.has_focus = true;
    }

    pub fn type_char(&mut self, c: char) {
        self.line.truncate(self.selected_from.take().unwrap_or(usize::MAX));
        self.line.push(c);
    }

    /// Returns the line when it is entered.
    pub fn press(&mut self, key: &str) -> Option<String> {
        match key {
            "backspace" if let Some(from) = self.selected_from.take() => self.line.truncate(from),
            "backspace" => {
                self.line.pop();
            }
            "right" | "end" => self.selected_from = None,
            "escape" => self.has_focus = false,
            "up" | "down" => {
                self.recalled = if key == "up" {
                    self.recalled.saturating_sub(1)
                } else {
                    (self.recalled + 1).min(self.history.len())
                };
                self.line = self.history.get(self.recalled).cloned().unwrap_or_default();
                self.selected_from = None;
            }
            "enter" | "numpad_enter" if !self.line.trim().is_empty() => {
                self.history.push(self.line.clone());
                self.recalled = self.history.len();
                self.selected_from = None;
                return Some(std::mem::take(&mut self.line));
            }
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, pen: &mut Pen, free: &mut PixelRect) {
        self.area = pen.strip_below(free, self.log.len() as i64 + 1);
        let left = self.area.left + pen.margin;
        let width = self.area.width() - 2 * pen.margin;
        let mut y = self.area.top + pen.margin;
        for (line, is_fault) in &self.log {
            pen.fitted(left, y, width, line, if *is_fault { BAD } else { GOOD });
            y += pen.line;
        }
        if !self.has_focus {
            return pen.fitted(left, y, width, "> Tab to type Rhai here", DIM);
        }
        let (typed, selected) = self.line.split_at(self.selected_from.unwrap_or(self.line.len()));
        let hidden = typed.chars().count().saturating_sub((width / pen.column - 12).max(1) as usize);
        let used = pen.text(left, y, &format!("> {}", typed.chars().skip(hidden).collect::<String>()), TEXT);
        pen.fitted(left + used, y, width - used, &format!("{selected}_"), WARM);
    }
}
