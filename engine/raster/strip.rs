//! Paints the items that reach into one band of the canvas.

use fearless_simd::{Level, dispatch, prelude::*};

use super::draw_list::{DrawItem, DrawList, DrawSource};
use super::kernels::{self, BLENDED, Block, Compositing, KEYED, Sampling, TINTED};
use super::{Color, Image};
use crate::math::PixelRect;

pub struct Strip<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// The canvas row that `pixels` starts at.
    top: usize,
    sampling: Sampling,
}

impl<'a> Strip<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, top: usize) -> Self {
        Self { pixels, width, top, sampling: Sampling::new() }
    }

    pub fn paint(&mut self, level: Level, list: &DrawList, items: &[u32]) {
        dispatch!(level, simd => self.paint_with(simd, list, items));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&mut self, simd: S, list: &DrawList, items: &[u32]) {
        if let Some(background) = list.background {
            // Stores that straddle cache lines would halve the speed.
            let aligned_from = self.pixels.as_ptr().align_offset(64).min(self.pixels.len());
            let (head, rest) = self.pixels.split_at_mut(aligned_from);
            head.fill(background.0 | Color::BLACK.0);
            kernels::fill(simd, background.0 | Color::BLACK.0, rest);
        }
        let bottom = self.top + self.pixels.len() / self.width;
        for &index in items {
            let item = &list.items[index as usize];
            let [left, top, right, end] = item.area.map(i64::from);
            let area =
                PixelRect { left, top: top.max(self.top as i64), right, bottom: end.min(bottom as i64) };
            match item.source {
                DrawSource::Flat => {
                    for y in area.top..area.bottom {
                        kernels::fill(simd, item.color, self.span(y, left, right));
                    }
                }
                DrawSource::Shape(shape) => list.shapes[shape as usize].spans(
                    &list.points,
                    area,
                    #[inline(always)]
                    |y, columns| {
                        let left = columns.start.max(left);
                        let right = columns.end.min(right);
                        if left < right {
                            kernels::fill(simd, item.color, self.span(y, left, right));
                        }
                    },
                ),
                DrawSource::Image { image, .. } | DrawSource::Sampled { image, .. } => {
                    let image = &list.images[image as usize];
                    match (item.color == Color::WHITE.0, image.is_translucent) {
                        (true, false) => self.image::<S, KEYED>(simd, list, item, image, area),
                        (true, true) => self.image::<S, BLENDED>(simd, list, item, image, area),
                        (false, _) => self.image::<S, TINTED>(simd, list, item, image, area),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn span(&mut self, y: i64, left: i64, right: i64) -> &mut [u32] {
        let row = (y as usize - self.top) * self.width;
        &mut self.pixels[row + left as usize..row + right as usize]
    }

    /// Rounds a run up to whole vectors where the row has room; the extra source pixels are clear.
    #[inline(always)]
    fn padded<S: Simd>(&self, left: i64, length: i64) -> usize {
        (length as usize).next_multiple_of(S::u32s::LEN).min(self.width - left as usize)
    }

    #[inline(always)]
    fn image<S: Simd, const COMPOSITING: Compositing>(
        &mut self,
        simd: S,
        list: &DrawList,
        item: &DrawItem,
        image: &Image,
        area: PixelRect,
    ) {
        match item.source {
            DrawSource::Image { column, row, .. } => {
                let row = usize::from(row) + area.top as usize - usize::from(item.area[1]);
                let block = Block {
                    source: &image.pixels()[row * image.stride() + usize::from(column)..],
                    source_stride: image.stride(),
                    width: self.padded::<S>(area.left, area.width()),
                    height: area.height() as usize,
                    target_stride: self.width,
                    target: &mut self.pixels
                        [(area.top as usize - self.top) * self.width + area.left as usize..],
                };
                kernels::block::<S, COMPOSITING>(simd, block, item.color);
            }
            DrawSource::Sampled { sampler, .. } => {
                let sampler = &list.samplers[sampler as usize];
                let top = self.top;
                let width = self.width;
                let runs = (area.top..area.bottom).filter_map(
                    #[inline(always)]
                    |y| {
                        let run = sampler.run(y, area.left..area.right)?;
                        Some(((y as usize - top) * width + run.columns.start as usize, run))
                    },
                );
                self.sampling.draw::<S, COMPOSITING>(simd, image, sampler, runs, item.color, self.pixels);
            }
            DrawSource::Flat | DrawSource::Shape(_) => {}
        }
    }
}
