//! The overlay's colours, type and boxes.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::assets::{Font, Layout};
use crate::math::{PixelRect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList};

pub const PAPER: Color = Color(0xf410_1420);
/// For headings and boxes to type in.
pub const RAISED: Color = Color(0xff22_2a40);
pub const EDGE: Color = Color(0xff3a_4566);
pub const TROUBLE: Color = Color(0xf058_1420);
pub const TEXT: Color = Color(0xfff0_f0f0);
pub const DIM: Color = Color(0xff9c_a6bc);
pub const WARM: Color = Color(0xffff_d866);
pub const GOOD: Color = Color(0xff6c_e29c);
pub const COOL: Color = Color(0xff7c_c4ff);
pub const SAND: Color = Color(0xfff0_b98a);
pub const BAD: Color = Color(0xffff_7c84);

/// The size of type for windows of at least so many pixels across and down.
const TYPE_SIZES: [(u32, [usize; 2]); 4] =
    [(10, [0, 0]), (14, [560, 340]), (20, [1500, 900]), (40, [3000, 1700])];

pub struct Fonts([Font; 4]);

impl Default for Fonts {
    fn default() -> Self {
        Self(TYPE_SIZES.map(|(size, _)| Font::built_in(size)))
    }
}

pub struct Pen<'a> {
    pub list: &'a mut DrawList,
    font: &'a Font,
    /// The height of a line, and the width of a character.
    pub line: i64,
    pub column: i64,
    pub margin: i64,
}

impl<'a> Pen<'a> {
    pub fn new(list: &'a mut DrawList, fonts: &'a Fonts, width: usize, height: usize) -> Self {
        let fits = |(_, least): &(u32, [usize; 2])| width >= least[0] && height >= least[1];
        let font = &fonts.0[TYPE_SIZES.iter().rposition(fits).unwrap_or(0)];
        let cell = font.measure("M", 0.0);
        Self { list, font, line: cell.y as i64, column: cell.x as i64, margin: cell.x as i64 }
    }

    fn wrapped(&mut self, x: i64, y: i64, text: &str, wrap: i64, color: Color) {
        let layout = Layout { wrap: wrap as f64, ..Layout::default() };
        self.font.draw(self.list, text, layout, Vec2::ZERO, Transform::at(vec2(x as f64, y as f64)), color);
    }

    /// Returns its width.
    pub fn text(&mut self, x: i64, y: i64, text: &str, color: Color) -> i64 {
        self.wrapped(x, y, text, 0, color);
        self.font.measure(text, 0.0).x as i64
    }

    pub fn width_of(&self, text: &str) -> i64 {
        text.width() as i64 * self.column
    }

    /// On one line, and cut to `width`. Returns its width.
    pub fn fitted(&mut self, x: i64, y: i64, width: i64, text: &str, color: Color) -> i64 {
        let room = (width / self.column).max(0) as usize;
        let start = &text[..text.floor_char_boundary(4 * room + 4)];
        let mut shown = crate::fault::printable(start).replace('\n', " ");
        if shown.width() > room {
            shown.truncate(fitting_bytes(&shown, room.saturating_sub(2)));
            shown += &".."[..room.min(2)];
        }
        self.text(x, y, &shown, color)
    }

    /// Ends at `right`, and is left out if it would start before `left`.
    pub fn flush_right(&mut self, left: i64, right: i64, y: i64, text: &str, color: Color) {
        let x = right - self.width_of(text);
        if x >= left {
            self.text(x, y, text, color);
        }
    }

    /// A small triangle in the cell at `x`, that points down if `is_open` and else to the right.
    pub fn arrow(&mut self, x: i64, y: i64, is_open: bool, color: Color) {
        let size = self.column / 2 + 1;
        let top = y + self.line / 2;
        for row in 0..size {
            let length = 2 * (size - row) - 1;
            let slice = match is_open {
                true => PixelRect::sized(x + row, top - size / 2 + row, length, 1),
                false => PixelRect::sized(x + 1 + row, top - size + 1 + row, 1, length),
            };
            self.list.fill_rect(slice, color);
        }
    }

    /// Down the right of `area`, if the `shown` lines are not all of them.
    pub fn scroll_bar(&mut self, area: PixelRect, shown: Range<usize>, lines: usize) {
        if shown.len() < lines {
            let at = |line: usize| area.top + area.height() * line as i64 / lines as i64;
            let top = at(shown.start).min(area.bottom - self.column);
            let left = area.right - self.column / 3 - 1;
            let thumb =
                PixelRect { left, top, right: area.right - 1, bottom: at(shown.end).max(top + self.column) };
            self.list.fill_rect(thumb, DIM.faded(0.7));
        }
    }

    /// Takes a box of so many lines off the bottom of `free`.
    pub fn strip_below(&mut self, free: &mut PixelRect, lines: i64) -> PixelRect {
        let area = PixelRect { top: free.bottom - lines * self.line - 3 * self.margin / 2, ..*free };
        free.bottom = area.top;
        self.list.fill_rect(area, PAPER);
        self.list.fill_rect(PixelRect { bottom: area.top + 1, ..area }, EDGE);
        area
    }

    /// Takes a box for the paragraphs off the top of `free`.
    pub fn banner(&mut self, free: &mut PixelRect, paragraphs: &[(&str, Color)], paper: Color) {
        let wrap = free.width() - 2 * self.margin;
        let paragraphs = paragraphs.iter().filter(|(text, _)| !text.is_empty());
        let heights: Vec<i64> = paragraphs
            .clone()
            .map(|(text, _)| self.font.measure(text, wrap as f64).y as i64 + self.margin)
            .collect();
        self.list.fill_rect(
            PixelRect { bottom: free.top + self.margin + heights.iter().sum::<i64>(), ..*free },
            paper,
        );
        free.top += self.margin;
        for (&(text, color), height) in paragraphs.zip(heights) {
            self.wrapped(free.left + self.margin, free.top, text, wrap, color);
            free.top += height;
        }
    }

    /// A short message at the bottom left of `free`.
    pub fn toast(&mut self, free: PixelRect, text: &str, color: Color) {
        let text = crate::fault::printable(text);
        let wrap = free.width() - 4 * self.margin;
        let size = self.font.measure(&text, wrap as f64);
        let area = PixelRect::sized(
            free.left + self.margin,
            free.bottom - size.y as i64 - 2 * self.margin,
            size.x as i64 + 2 * self.margin,
            size.y as i64 + self.margin,
        );
        self.list.fill_rect(area, PAPER);
        self.wrapped(area.left + self.margin, area.top + self.margin / 2, &text, wrap, color);
    }
}

/// How much of the start of `text` takes no more than so many columns.
fn fitting_bytes(text: &str, columns: usize) -> usize {
    let mut used = 0;
    let is_too_far = |c: char| {
        used += c.width().unwrap_or(0);
        used > columns
    };
    text.find(is_too_far).unwrap_or(text.len())
}

/// All of `text`, broken after a space where there is one.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in crate::fault::printable(text).split('\n') {
        loop {
            let fitting = fitting_bytes(rest, columns.max(2));
            let space =
                rest[..fitting].rfind(' ').filter(|&space| fitting < rest.len() && space > fitting / 2);
            let (line, more) = rest.split_at(space.map_or(fitting, |space| space + 1));
            lines.push(line.to_owned());
            rest = more;
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// To three places, which is all that a glance can take in.
pub fn short_number(number: f64) -> String {
    let is_ordinary = (0.001..1e9).contains(&number.abs());
    if is_ordinary {
        format!("{:?}", (number * 1000.0).round() / 1000.0)
    } else if number == 0.0 {
        "0.0".into()
    } else {
        format!("{number:.2e}")
    }
}
