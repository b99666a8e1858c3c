//! A picture in the form that the kernels read fastest.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use super::kernels::WIDEST_VECTOR;
use super::recolor::RecentColors;
use super::{Color, Recolor};
use crate::math::{PixelRect, Vec2, vec2};

/// The part of a canvas that an image stands in for.
#[derive(Clone, Debug)]
pub struct Window {
    pub canvas: Arc<str>,
    pub corner: [usize; 2],
}

#[derive(Debug)]
pub struct Image {
    width: usize,
    height: usize,
    /// Rows end in a vector's worth of clear pixels, so a kernel may read past the width.
    pixels: Aligned,
    /// A rectangle outside which all is clear.
    pub(super) ink: PixelRect,
    /// Whether any pixel may be neither opaque nor clear.
    pub(super) is_translucent: bool,
    /// It is white, and its tint is its colour, so that is what recolouring swaps.
    pub is_stencil: bool,
    /// It is drawn only once, so no copy of it is worth keeping.
    pub is_passing: bool,
    /// With one it has no pixels, and a draw list must [replace](super::DrawList::replace_windows) it.
    pub window: Option<Window>,
    /// Where a draw list last put it among its images. It is only a hint.
    pub(super) listed_at: AtomicU32,
}

impl Clone for Image {
    fn clone(&self) -> Self {
        let pixels = self.pixels.clone();
        Self { pixels, window: self.window.clone(), listed_at: AtomicU32::new(0), ..*self }
    }
}

/// Pixels that start on a cache line, since a vector that straddles two is slower to read.
#[derive(Debug, Default)]
struct Aligned {
    all: Vec<u32>,
    start: usize,
}

impl Aligned {
    fn clear(count: usize) -> Self {
        let mut all = vec![0; count + WIDEST_VECTOR];
        let start = all.as_ptr().align_offset(4 * WIDEST_VECTOR).min(WIDEST_VECTOR);
        all.truncate(start + count);
        Self { all, start }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::clear(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.all[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.all[self.start..]
    }
}

impl Image {
    fn without_pixels([width, height]: [usize; 2]) -> Self {
        Self {
            width,
            height,
            pixels: Aligned::default(),
            ink: PixelRect::of_size([width, height]),
            is_translucent: true,
            is_stencil: false,
            is_passing: false,
            window: None,
            listed_at: AtomicU32::new(0),
        }
    }

    /// Ready to be painted on.
    pub fn clear(size: [usize; 2]) -> Self {
        Self { pixels: Aligned::clear((size[0] + WIDEST_VECTOR) * size[1]), ..Self::without_pixels(size) }
    }

    pub fn standing_in(window: Window, size: [usize; 2]) -> Self {
        Self { window: Some(window), ..Self::without_pixels(size) }
    }

    pub fn from_fn(width: usize, height: usize, mut color_at: impl FnMut(usize, usize) -> Color) -> Self {
        let mut image = Self::clear([width, height]);
        for y in 0..height {
            image
                .row_mut(y)
                .iter_mut()
                .enumerate()
                .for_each(|(x, pixel)| *pixel = color_at(x, y).premultiplied());
        }
        image.measured()
    }

    /// With its ink and its translucency found, which makes it quicker to draw and unfit to paint on.
    pub fn measured(mut self) -> Self {
        let mut ink = PixelRect { left: self.width as i64, top: self.height as i64, right: 0, bottom: 0 };
        let mut is_translucent = false;
        for y in 0..self.height {
            let row = self.row(y);
            let Some(first) = row.iter().position(|&pixel| pixel != 0) else { continue };
            let last = row.iter().rposition(|&pixel| pixel != 0).unwrap_or(first);
            ink = PixelRect {
                left: ink.left.min(first as i64),
                top: ink.top.min(y as i64),
                right: ink.right.max(last as i64 + 1),
                bottom: y as i64 + 1,
            };
            is_translucent =
                row.iter().fold(is_translucent, |any, &pixel| any | (1..255).contains(&(pixel >> 24)));
        }
        self.ink = ink;
        self.is_translucent = is_translucent;
        self
    }

    /// Copies `source` with its corner at (`x`, `y`), as far as it fits.
    pub fn paste(&mut self, source: &Self, x: i64, y: i64) {
        let area = source.bounds().moved(x, y).clipped(self.bounds());
        for row in (area.top..area.bottom).filter(|_| !area.is_empty()) {
            let from = &source.row((row - y) as usize)[(area.left - x) as usize..][..area.width() as usize];
            self.row_mut(row as usize)[area.left as usize..area.right as usize].copy_from_slice(from);
        }
    }

    #[cold]
    pub(super) fn recolored(&self, recolor: &Recolor) -> Self {
        let mut copy = self.clone();
        recolor.apply(&mut copy.pixels, &mut RecentColors::new());
        copy.measured()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn sides(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f64, self.height as f64)
    }

    pub fn bounds(&self) -> PixelRect {
        PixelRect::of_size(self.sides())
    }

    pub fn is_translucent(&self) -> bool {
        self.is_translucent
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.stride() + x]
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.stride()..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let start = y * self.stride();
        &mut self.pixels[start..][..self.width]
    }

    pub(super) fn stride(&self) -> usize {
        self.width + WIDEST_VECTOR
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn pixels_from(&self, [x, y]: [u16; 2]) -> &[u32] {
        &self.pixels[usize::from(y) * self.stride() + usize::from(x)..]
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }
}
