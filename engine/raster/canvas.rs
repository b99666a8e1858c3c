//! The frame buffer, and its whole-number enlargement to a window.

use super::Color;
use crate::math::{PixelRect, pixel};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Color::BLACK.0; width * height] }
    }

    /// The contents are unspecified after a change of size.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.pixels.reserve_exact((width * height).saturating_sub(self.pixels.len()));
        self.pixels.resize(width * height, Color::BLACK.0);
    }

    pub fn get(&self, x: i64, y: i64) -> Option<Color> {
        let inside = PixelRect::sized(0, 0, self.width as i64, self.height as i64).contains(x, y);
        inside.then(|| Color(self.pixels[y as usize * self.width + x as usize]))
    }

    /// Three bytes a pixel.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8]).collect()
    }

    /// Fills `rows`, a window's rows from `top` down, with this picture at the largest whole scale
    /// and black bars around it.
    pub(super) fn enlarge(&self, window: [usize; 2], top: usize, rows: &mut [u32]) {
        let Viewport { area, grow, shrink } = Viewport::fit([self.width, self.height], window);
        let [left, first, right, end] =
            [area.left, area.top, area.right, area.bottom].map(|edge| edge as usize);
        let mut above: Option<&[u32]> = None;
        for (y, row) in (top..).zip(rows.chunks_exact_mut(window[0])) {
            if !(first..end).contains(&y) {
                row.fill(Color::BLACK.0);
            } else if let Some(above) = above.filter(|_| !(y - first).is_multiple_of(grow)) {
                row.copy_from_slice(above);
            } else {
                let source = &self.pixels[(y - first) / grow * shrink * self.width..][..self.width];
                row[..left].fill(Color::BLACK.0);
                row[right..].fill(Color::BLACK.0);
                enlarge_row(source, grow, shrink, &mut row[left..right]);
            }
            above = Some(row);
        }
    }
}

fn enlarge_row(source: &[u32], grow: usize, shrink: usize, row: &mut [u32]) {
    match (grow, shrink) {
        (1, 1) => row.copy_from_slice(source),
        (1, _) => row.iter_mut().zip(source.iter().step_by(shrink)).for_each(|(to, from)| *to = *from),
        (2, _) => repeat_each::<2>(source, row),
        (3, _) => repeat_each::<3>(source, row),
        (4, _) => repeat_each::<4>(source, row),
        _ => row.chunks_exact_mut(grow).zip(source).for_each(|(to, from)| to.fill(*from)),
    }
}

/// With the count known at compile time this becomes a vector shuffle.
fn repeat_each<const TIMES: usize>(source: &[u32], row: &mut [u32]) {
    row.as_chunks_mut::<TIMES>().0.iter_mut().zip(source).for_each(|(to, from)| *to = [*from; TIMES]);
}

/// Where a game's screen lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub area: PixelRect,
    pub grow: usize,
    /// More than 1 only in a window smaller than the game, which then shows every nth pixel.
    shrink: usize,
}

impl Viewport {
    pub fn fit(game: [usize; 2], window: [usize; 2]) -> Self {
        let grow = (window[0] / game[0]).min(window[1] / game[1]).max(1);
        let shrink = game[0].div_ceil(window[0]).max(game[1].div_ceil(window[1]));
        let [width, height] = game.map(|side| (side * grow).div_ceil(shrink) as i64);
        let area =
            PixelRect::sized((window[0] as i64 - width) / 2, (window[1] as i64 - height) / 2, width, height);
        Self { area, grow, shrink }
    }

    /// Window pixels to one game pixel.
    pub fn scale(&self) -> f64 {
        self.grow as f64 / self.shrink as f64
    }

    /// The game pixel under a window pixel. Over a bar it lies outside the game's screen.
    pub fn to_game(self, x: i64, y: i64) -> [i64; 2] {
        [x - self.area.left, y - self.area.top].map(|offset| pixel(offset as f64 / self.scale()))
    }
}
