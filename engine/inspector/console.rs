//! A line to type Rhai into, under all that earlier lines gave.

use std::collections::VecDeque;

use super::pen::{BAD, COOL, DIM, GOOD, Pen, wrap};
use super::text_box::TextBox;
use crate::fault::Result;
use crate::math::PixelRect;
use crate::raster::Color;

/// While it does not have the keyboard.
const FEWEST_LINES: usize = 2;
/// Of earlier results. The newest is kept whatever its size.
const LOG_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Console {
    pub has_focus: bool,
    pub area: PixelRect,
    pub line: TextBox,
    history: Vec<String>,
    recalled: usize,
    log: VecDeque<(String, Color)>,
    /// The log, broken to `columns`.
    lines: Vec<(String, Color)>,
    columns: usize,
    /// How many lines lie below those that are shown, and how many are shown.
    scroll: usize,
    page: usize,
    /// How many entries of the log the newest line made, until they have been drawn.
    unseen: usize,
}

impl Console {
    pub fn log(&mut self, code: &str, outcome: &Result<String>) {
        let mut bytes: usize = self.log.iter().map(|(text, _)| text.len()).sum();
        while bytes > LOG_BYTES {
            bytes -= self.log.pop_front().map_or(bytes, |(text, _)| text.len());
        }
        let earlier = self.log.len();
        self.log.push_back((format!("> {code}"), DIM));
        match outcome {
            Ok(result) if result == "()" => {}
            Ok(result) => self.log.push_back((result.clone(), GOOD)),
            Err(fault) => self
                .log
                .extend([&fault.message].into_iter().chain(&fault.help).map(|text| (text.clone(), BAD))),
        }
        self.unseen = self.log.len() - earlier;
        self.columns = 0;
    }

    /// Offers an assignment, ready for a new value to be typed.
    pub fn propose(&mut self, path: &str, value: &str) {
        self.line.set(format!("{path} = {value}"));
        self.line.select_from(path.len() + 3);
        self.has_focus = true;
    }

    pub fn scroll_up(&mut self, lines: isize) {
        self.scroll = self.scroll.saturating_add_signed(lines);
    }

    /// Returns the line when it is entered.
    pub fn press(&mut self, key: &str) -> Option<String> {
        match key {
            "escape" => self.has_focus = false,
            "page_up" => self.scroll_up(self.page as isize),
            "page_down" => self.scroll_up(-(self.page as isize)),
            "up" | "down" => {
                self.recalled = self
                    .recalled
                    .saturating_add_signed(if key == "up" { -1 } else { 1 })
                    .min(self.history.len());
                self.line.set(self.history.get(self.recalled).cloned().unwrap_or_default());
            }
            "enter" | "numpad_enter" if !self.line.text.trim().is_empty() => {
                let code = std::mem::take(&mut self.line).text;
                self.history.retain(|earlier| *earlier != code);
                self.history.push(code.clone());
                self.recalled = self.history.len();
                return Some(code);
            }
            _ => self.line.press(key),
        }
        None
    }

    /// Gives the lines to show.
    fn lay_out(&mut self, columns: usize, most_lines: usize) -> std::ops::Range<usize> {
        let broken = |(text, color): &(String, Color)| {
            Vec::from_iter(wrap(text, columns).into_iter().map(|line| (line, *color)))
        };
        if std::mem::replace(&mut self.columns, columns) != columns {
            self.lines = self.log.iter().flat_map(broken).collect();
        }
        self.page = self.lines.len().min(most_lines);
        if self.unseen > 0 {
            // A long result is read from its start.
            let newest = self.log.iter().rev().take(std::mem::take(&mut self.unseen)).flat_map(broken);
            self.scroll = newest.count().saturating_sub(self.page);
        }
        self.scroll = self.scroll.min(self.lines.len() - self.page);
        let end = self.lines.len() - self.scroll;
        end - self.page..end
    }

    pub fn draw(&mut self, pen: &mut Pen, free: &mut PixelRect) {
        let width = free.width() - 2 * pen.margin;
        let most_lines = if self.has_focus {
            (free.height() * 3 / 5 / pen.line - 1).max(1) as usize
        } else {
            FEWEST_LINES
        };
        let shown = self.lay_out((width / pen.column).max(2) as usize, most_lines);
        self.area = pen.strip_below(free, shown.len() as i64 + 1);
        let left = self.area.left + pen.margin;
        let mut y = self.area.top + pen.margin;
        for (line, color) in &self.lines[shown.clone()] {
            pen.text(left, y, line, *color);
            y += pen.line;
        }
        pen.scroll_bar(PixelRect { top: self.area.top + 2, bottom: y, ..self.area }, shown, self.lines.len());
        if !self.has_focus {
            pen.fitted(left, y, width, "> Tab to type Rhai here", DIM);
            return;
        }
        let used = pen.text(left, y, "> ", COOL);
        self.line.draw(pen, left + used, y, width - used);
        if self.line.text.is_empty() && self.scroll > 0 {
            pen.flush_right(
                left + 2 * used,
                left + width,
                y,
                &format!("{} more: Page Down", self.scroll),
                DIM,
            );
        }
    }

    #[cfg(test)]
    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().rev().skip(self.scroll).take(self.page).rev().map(|(line, _)| line.as_str())
    }
}
