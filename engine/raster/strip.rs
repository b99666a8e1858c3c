//! Paints the items that reach into one band of a target, each with the quickest kernel that suits it.

use fearless_simd::{Level, dispatch, prelude::*};

use super::draw_list::{DrawItem, DrawList, DrawSource, ONLY_ADDED, ONLY_MULTIPLIED, PLAIN};
use super::kernels::{
    self, ADDED, BLENDED, Block, Compositing, KEYED, MULTIPLIED, MULTIPLIED_KEYED, Sampling, TINTED,
};
use super::recolor::RecentColors;
use super::rows::{Band, Rows};
use super::{Blend, Color, Image};
use crate::math::PixelRect;

pub struct Strip<'a> {
    pixels: &'a mut [u32],
    /// From one row to the next. Only clear pixels may be laid beyond an item's area.
    width: usize,
    /// The target's row that `pixels` starts at.
    top: usize,
    sampling: Sampling,
    rows: &'a mut Rows,
}

impl<'a> Strip<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, top: usize, rows: &'a mut Rows) -> Self {
        Self { pixels, width, top, sampling: Sampling::new(), rows }
    }

    pub fn paint(&mut self, level: Level, list: &DrawList, items: &[u32]) {
        let Some(recolor) = &list.last_recolor else { return self.paint_items(level, list, true, items) };
        let (under, over) = items.split_at(items.partition_point(|&index| index < list.first_over_recolor));
        self.paint_items(level, list, true, under);
        recolor.apply(self.pixels, &mut RecentColors::new());
        // A swap for a colour that is not opaque lets the background through.
        if recolor.pairs().iter().any(|[_, to]| to.alpha() < 255) {
            let backdrop = list.backdrop();
            self.pixels.iter_mut().for_each(|pixel| *pixel = Blend::Replace.apply(*pixel, 0, backdrop));
        }
        self.paint_items(level, list, false, over);
    }

    #[inline(never)]
    fn paint_items(&mut self, level: Level, list: &DrawList, is_first: bool, items: &[u32]) {
        dispatch!(level, simd => self.paint_with(simd, list, is_first, items));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&mut self, simd: S, list: &DrawList, is_first: bool, items: &[u32]) {
        if is_first && list.background.is_some() {
            // Stores that straddle cache lines would halve the speed.
            let aligned_from = self.pixels.as_ptr().align_offset(64).min(self.pixels.len());
            let (head, rest) = self.pixels.split_at_mut(aligned_from);
            head.fill(list.backdrop());
            kernels::fill(simd, list.backdrop(), rest);
        }
        let bottom = self.top + self.pixels.len() / self.width;
        for &index in items {
            let item = &list.items[index as usize];
            let [left, top, right, end] = item.area.map(i64::from);
            let area =
                PixelRect { left, top: top.max(self.top as i64), right, bottom: end.min(bottom as i64) };
            if item.manner != PLAIN {
                let DrawSource::Image { image, .. } = item.source else {
                    self.by_rows(simd.level(), list, item, area);
                    continue;
                };
                let image = &list.images[image as usize];
                match item.manner {
                    ONLY_ADDED => self.block::<S, ADDED>(simd, item, image, area),
                    ONLY_MULTIPLIED if item.color == Color::WHITE.0 && !image.is_translucent => {
                        self.block::<S, MULTIPLIED_KEYED>(simd, item, image, area)
                    }
                    ONLY_MULTIPLIED => self.block::<S, MULTIPLIED>(simd, item, image, area),
                    _ => self.by_rows(simd.level(), list, item, area),
                }
                continue;
            }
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
                DrawSource::Dots(_) | DrawSource::Textured { .. } => {
                    self.by_rows(simd.level(), list, item, area)
                }
            }
        }
    }

    fn by_rows(&mut self, level: Level, list: &DrawList, item: &DrawItem, area: PixelRect) {
        self.rows.paint(
            list,
            item,
            Band { level, pixels: self.pixels, width: self.width, top: self.top, area },
        );
    }

    #[inline(always)]
    fn span(&mut self, y: i64, left: i64, right: i64) -> &mut [u32] {
        let row = (y as usize - self.top) * self.width;
        &mut self.pixels[row + left as usize..row + right as usize]
    }

    #[inline(always)]
    fn block<S: Simd, const COMPOSITING: Compositing>(
        &mut self,
        simd: S,
        item: &DrawItem,
        image: &Image,
        area: PixelRect,
    ) {
        let DrawSource::Image { column, row, .. } = item.source else { return };
        let row = usize::from(row) + area.top as usize - usize::from(item.area[1]);
        // A run is rounded up to whole vectors only where the extra source pixels are clear, so not at a clip.
        let is_cut = i64::from(column) + area.width() < image.ink.right;
        let width = area.width() as usize;
        let padded = width.next_multiple_of(S::u32s::LEN).min(self.width - area.left as usize);
        let rows = area.top as usize - self.top..area.bottom as usize - self.top;
        let block = Block {
            source: &image.pixels()[row * image.stride()..],
            source_stride: image.stride(),
            source_column: column.into(),
            target: &mut self.pixels[rows.start * self.width..rows.end * self.width],
            target_stride: self.width,
            target_column: area.left as usize,
            width: if is_cut { width } else { padded },
        };
        kernels::block::<S, COMPOSITING>(simd, block, item.color);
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
        let DrawSource::Sampled { sampler, .. } = item.source else {
            return self.block::<S, COMPOSITING>(simd, item, image, area);
        };
        let placed = &list.samplers[sampler as usize];
        let sampler = placed.sampler;
        let top = self.top;
        let width = self.width;
        let runs = (area.top..area.bottom).filter_map(
            #[inline(always)]
            |y| {
                let run = sampler.run(y, area.left..area.right)?;
                Some(((y as usize - top) * width + run.columns.start as usize, run))
            },
        );
        self.sampling.draw::<S, COMPOSITING>(simd, image, placed, runs, item.color, self.pixels);
    }
}
