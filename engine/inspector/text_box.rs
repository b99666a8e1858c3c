//! One line of text that is being typed.

use super::pen::{COOL, Pen, TEXT};
use crate::math::PixelRect;

#[derive(Default)]
pub struct TextBox {
    pub text: String,
    /// In bytes.
    cursor: usize,
    /// Whether all from the cursor on is selected, so that the next key replaces it.
    has_selection: bool,
}

impl TextBox {
    pub fn set(&mut self, text: String) {
        *self = Self { cursor: text.len(), text, has_selection: false };
    }

    pub fn select_from(&mut self, start: usize) {
        self.cursor = start;
        self.has_selection = true;
    }

    fn delete_selection(&mut self) -> bool {
        if self.has_selection {
            self.text.truncate(self.cursor);
        }
        std::mem::take(&mut self.has_selection)
    }

    pub fn type_char(&mut self, c: char) {
        self.delete_selection();
        self.text.insert(self.cursor, c);
        self.cursor += c.len_utf8();
    }

    pub fn press(&mut self, key: &str) {
        let before = self.text.floor_char_boundary(self.cursor.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.cursor + 1);
        self.cursor = match key {
            "backspace" | "delete" if self.delete_selection() => self.cursor,
            "backspace" => {
                self.text.replace_range(before..self.cursor, "");
                before
            }
            "delete" => {
                self.text.replace_range(self.cursor..after, "");
                self.cursor
            }
            "left" if self.has_selection => self.cursor,
            "right" if self.has_selection => self.text.len(),
            "left" => before,
            "right" => after,
            "home" => 0,
            "end" => self.text.len(),
            _ => return,
        };
        self.has_selection = false;
    }

    /// With its cursor, which it keeps in sight.
    pub fn draw(&self, pen: &mut Pen, x: i64, y: i64, width: i64) {
        let (before, after) = self.text.split_at(self.cursor);
        let room = (width / pen.column - (after.len() as i64).clamp(1, 8)).max(1) as usize;
        let start = before.char_indices().nth_back(room - 1).map_or(0, |(start, _)| start);
        let used = pen.fitted(x, y, width, &before[start..], TEXT);
        if self.has_selection {
            let selected = pen.width_of(after).min(width - used);
            pen.list.fill_rect(PixelRect::sized(x + used, y, selected, pen.line), COOL.faded(0.35));
        }
        pen.fitted(x + used, y, width - used, after, TEXT);
        pen.list.fill_rect(PixelRect::sized(x + used, y, pen.column / 7 + 1, pen.line), COOL);
    }
}
