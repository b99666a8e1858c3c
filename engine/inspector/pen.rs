//! The overlay's colours, type and boxes.

use crate::assets::{Font, Layout};
use crate::math::{PixelRect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList};

pub const PAPER: Color = Color(0xe010_1420);
pub const TROUBLE: Color = Color(0xf058_1420);
pub const TEXT: Color = Color(0xfff0_f0f0);
pub const DIM: Color = Color(0xff9c_a6bc);
pub const WARM: Color = Color(0xffff_d866);
pub const GOOD: Color = Color(0xff6c_e29c);
pub const BAD: Color = Color(0xffff_7c84);

/// For small, ordinary and very large windows.
pub struct Fonts([Font; 3]);

impl Default for Fonts {
    fn default() -> Self {
        Self([10, 14, 20].map(Font::built_in))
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
        let font = &fonts.0
            [usize::from(width >= 560 && height >= 340) + usize::from(width >= 1500 && height >= 900)];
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

    /// On one line, and cut to `width`.
    pub fn fitted(&mut self, x: i64, y: i64, width: i64, text: &str, color: Color) {
        let room = (width / self.column).max(1) as usize;
        let mut shown = crate::fault::printable(text).replace('\n', " ");
        if shown.chars().nth(room).is_some() {
            shown = shown.chars().take(room - 1).chain(['~']).collect();
        }
        self.text(x, y, &shown, color);
    }

    /// Takes a box of so many lines off the bottom of `free`.
    pub fn strip_below(&mut self, free: &mut PixelRect, lines: i64) -> PixelRect {
        let area = PixelRect { top: free.bottom - lines * self.line - 3 * self.margin / 2, ..*free };
        free.bottom = area.top;
        self.list.fill_rect(area, PAPER);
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
