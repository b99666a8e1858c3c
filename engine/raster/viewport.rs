//! How a frame is shown in a window: where, how large, and through which filter.

use std::slice::ChunksExactMut;

use super::{Color, Frame};
use crate::math::{PixelRect, pixel};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    /// The largest whole scale.
    #[default]
    Whole,
    /// The largest scale that keeps its shape.
    Fill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Filter {
    #[default]
    None,
    Crt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presentation {
    pub fit: Fit,
    pub filter: Filter,
    /// The part of the window that tools have left for the game, which it then fills.
    pub room: Option<PixelRect>,
}

impl Presentation {
    pub fn viewport(self, game: [usize; 2], window: [usize; 2]) -> Viewport {
        let room = self.room.map(|room| room.clipped(PixelRect::of_size(window)));
        let Some(room) = room.filter(|room| !room.is_empty()) else {
            return Viewport::new(game, window, self.fit);
        };
        let view = Viewport::new(game, [room.width() as usize, room.height() as usize], Fit::Fill);
        Viewport { area: view.area.moved(room.left, room.top), ..view }
    }
}

/// Where a game's screen lies in a window. Its scale is `grow / shrink`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub area: PixelRect,
    grow: usize,
    shrink: usize,
}

impl Viewport {
    pub fn new(game: [usize; 2], window: [usize; 2], fit: Fit) -> Self {
        let tightest = usize::from(window[0] * game[1] > window[1] * game[0]);
        let mut grow = window[tightest];
        let mut shrink = game[tightest];
        if fit == Fit::Whole || grow.is_multiple_of(shrink) {
            // A window that is smaller than the game shows every nth pixel.
            (grow, shrink) = ((grow / shrink).max(1), shrink.div_ceil(grow));
        }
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
        [x - self.area.left, y - self.area.top]
            .map(|offset| pixel(offset as f64 * self.shrink as f64 / self.grow as f64))
    }

    /// The game pixel that a window pixel starts in, and how much of it, in 256ths, lies in the next.
    /// Mixing the two there keeps game pixels equally wide to the eye at any scale.
    fn source_of(&self, offset: usize, side: usize) -> (usize, u32) {
        let start = offset * self.shrink;
        let first = start / self.grow;
        let beyond = (start + self.shrink).saturating_sub((first + 1) * self.grow);
        let is_mixed = self.grow > 1 && first + 1 < side;
        (first, if is_mixed { (beyond * 256 / self.shrink) as u32 } else { 0 })
    }
}

/// Makes the rows of a window from a frame.
#[derive(Default)]
pub(super) struct Enlarger {
    /// For each column of the viewport, what it is mixed from. Empty at a whole scale with no filter.
    columns: Vec<(usize, u32)>,
    /// Two rows of the frame at the window's width, each with its number.
    widened: [(Option<usize>, Vec<u32>); 2],
}

impl Enlarger {
    pub fn begin(&mut self, frame: &Frame, view: Viewport, filter: Filter) {
        self.columns.clear();
        if view.shrink > 1 || filter == Filter::Crt {
            self.columns.extend((0..view.area.width() as usize).map(|x| view.source_of(x, frame.width)));
        }
        for (number, pixels) in &mut self.widened {
            *number = None;
            pixels.resize(self.columns.len(), 0);
        }
    }

    /// Fills `rows`, a window's from `top` down, with black bars round the picture.
    pub fn fill(
        &mut self,
        frame: &Frame,
        view: Viewport,
        filter: Filter,
        top: usize,
        rows: ChunksExactMut<u32>,
    ) {
        let [left, first, right, end] =
            [view.area.left, view.area.top, view.area.right, view.area.bottom].map(|edge| edge as usize);
        let is_whole = self.columns.is_empty();
        let mut above: Option<&[u32]> = None;
        for (y, row) in (top..).zip(rows) {
            if !(first..end).contains(&y) {
                row.fill(Color::BLACK.0);
            } else if let Some(above) = above.filter(|_| is_whole && !(y - first).is_multiple_of(view.grow)) {
                row.copy_from_slice(above);
            } else {
                row[..left].fill(Color::BLACK.0);
                row[right..].fill(Color::BLACK.0);
                if is_whole {
                    repeat(frame.row((y - first) / view.grow), view.grow, &mut row[left..right]);
                } else {
                    self.mix_row(frame, view, filter, y - first, &mut row[left..right]);
                }
            }
            above = Some(row);
        }
    }

    fn mix_row(&mut self, frame: &Frame, view: Viewport, filter: Filter, y: usize, row: &mut [u32]) {
        let (upper, share) = view.source_of(y, frame.height);
        row.copy_from_slice(self.widen(frame, view, filter, upper));
        if share > 0 {
            let lower = self.widen(frame, view, filter, upper + 1);
            row.iter_mut().zip(lower).for_each(|(pixel, &lower)| *pixel = mixed(*pixel, lower, share));
        }
        // At less than twice the size there is no room for a line and its gap.
        if filter == Filter::Crt && view.scale() >= 2.0 {
            let gap = scanline_gap(y as f64 / view.scale(), 1.0 / view.scale());
            // Bright lines spread into their gaps.
            row.iter_mut().for_each(|pixel| *pixel = mixed(*pixel, *pixel >> 2 & 0x003f_3f3f, gap));
        }
    }

    fn widen(&mut self, frame: &Frame, view: Viewport, filter: Filter, y: usize) -> &[u32] {
        let (number, row) = &mut self.widened[y % 2];
        if number.replace(y) == Some(y) {
            return row;
        }
        let source = frame.row(y);
        for (pixel, &(x, share)) in row.iter_mut().zip(&self.columns) {
            *pixel = if share == 0 { source[x] } else { mixed(source[x], source[x + 1], share) };
        }
        if filter == Filter::Crt {
            // A beam takes a moment to change, which smears each pixel into the next.
            let reach = (view.scale() / 3.0).ceil() as usize;
            (reach..row.len()).rev().for_each(|x| row[x] = mixed(row[x], row[x - reach], 88));
        }
        row
    }
}

/// How much, in 256ths, of a stretch of the picture's height lies in the gaps: the last third of each line.
fn scanline_gap(top: f64, height: f64) -> u32 {
    let gaps_above = |y: f64| y.floor() / 3.0 + (y.fract() - 2.0 / 3.0).max(0.0);
    ((gaps_above(top + height) - gaps_above(top)) / height * 170.0 + 0.5) as u32
}

/// Opaque, with `share` 256ths of `b`.
#[inline(always)]
fn mixed(a: u32, b: u32, share: u32) -> u32 {
    let part = |mask: u32| ((a & mask) * (256 - share) + (b & mask) * share) >> 8 & mask;
    Color::BLACK.0 | part(0x00ff_00ff) | part(0x0000_ff00)
}

fn repeat(source: &[u32], times: usize, row: &mut [u32]) {
    match times {
        1 => row.copy_from_slice(source),
        2 => repeat_each::<2>(source, row),
        3 => repeat_each::<3>(source, row),
        4 => repeat_each::<4>(source, row),
        _ => row.chunks_exact_mut(times).zip(source).for_each(|(to, from)| to.fill(*from)),
    }
}

/// With the count known at compile time this becomes a vector shuffle.
fn repeat_each<const TIMES: usize>(source: &[u32], row: &mut [u32]) {
    row.as_chunks_mut::<TIMES>().0.iter_mut().zip(source).for_each(|(to, from)| *to = [*from; TIMES]);
}
