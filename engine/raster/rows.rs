//! Paints any item in any manner, a row at a time: fetch, magnify, recolour, and then mix with the target.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::draw_list::{DrawItem, DrawList, DrawSource, Placed};
use super::kernels::{self, Mix};
use super::recolor::RecentColors;
use super::zoom::Zoom;
use super::{Blend, Color};
use crate::math::PixelRect;

/// The rows of a target from `top` on, and the part of them that an item may touch.
pub struct Band<'a> {
    pub level: Level,
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub top: usize,
    pub area: PixelRect,
}

impl Band<'_> {
    fn lay(&mut self, mix: Mix, source: &[u32], left: i64, rows: Range<i64>) {
        let x = left as usize;
        let is_copy = mix.blend == Blend::Replace && mix.left_out == 0 && mix.backdrop == 0;
        for y in rows.start as usize..rows.end as usize {
            let target = &mut self.pixels[(y - self.top) * self.width + x..][..source.len()];
            if is_copy {
                target.copy_from_slice(source);
            } else {
                dispatch!(self.level, simd => kernels::mix(simd, mix, source, [x, y], target));
            }
        }
    }

    /// Where a stretch of a row of the world shows, if it does. It lies in what the area shows.
    fn place(&self, zoom: Option<&Zoom>, y: i64, columns: Range<i64>) -> Option<PixelRect> {
        let world = PixelRect { left: columns.start, top: y, right: columns.end, bottom: y + 1 };
        let place = Some(world).filter(|world| !world.is_empty())?;
        Some(zoom.map_or(place, |zoom| zoom.magnified(place).clipped(self.area)))
            .filter(|place| !place.is_empty())
    }
}

/// Working memory.
#[derive(Default)]
pub struct Rows {
    fetched: Vec<u32>,
    magnified: Vec<u32>,
}

impl Rows {
    #[inline(never)]
    pub fn paint(&mut self, list: &DrawList, item: &DrawItem, mut band: Band) {
        let manner = &list.manners[item.manner as usize];
        let style = &manner.style;
        let zoom = manner.is_zoomed.then_some(&list.zoom);
        let in_world = |area: PixelRect| zoom.map_or(area, |zoom| zoom.reduced(area));
        let world = in_world(band.area);
        let mix =
            Mix { tint: item.color, blend: style.blend, left_out: style.left_out, backdrop: list.backdrop() };

        if let DrawSource::Flat | DrawSource::Shape(_) = item.source {
            let mix = Mix { tint: Color::WHITE.0, ..mix };
            let area = band.area;
            self.fetched.clear();
            self.fetched.resize(area.width() as usize, item.color);
            let DrawSource::Shape(shape) = item.source else {
                return band.lay(mix, &self.fetched, area.left, area.top..area.bottom);
            };
            let span: &mut dyn FnMut(i64, Range<i64>) = &mut |y, columns| {
                if let Some(place) =
                    band.place(zoom, y, columns.start.max(world.left)..columns.end.min(world.right))
                {
                    band.lay(
                        mix,
                        &self.fetched[..place.width() as usize],
                        place.left,
                        place.top..place.bottom,
                    );
                }
            };
            return list.shapes[shape as usize].spans(&list.points, world, span);
        }

        let first_row = in_world(item.rect()).top;
        let mut recolor = style.recolor.as_ref().map(|recolor| (recolor, RecentColors::new()));
        self.fetched.resize(world.width() as usize, 0);
        for y in world.top..world.bottom {
            if band.place(zoom, y, world.left..world.right).is_none() {
                continue;
            }
            let filled =
                fetch(list, item.source, [world.left, y], (y - first_row) as usize, &mut self.fetched);
            let columns = world.left + filled.start as i64..world.left + filled.end as i64;
            let Some(place) = band.place(zoom, y, columns) else { continue };
            let row = match zoom {
                None => &mut self.fetched[filled],
                Some(zoom) => {
                    let shown = &zoom.across.shown[place.left as usize..place.right as usize];
                    self.magnified.clear();
                    self.magnified
                        .extend(shown.iter().map(|&x| self.fetched[x as usize - world.left as usize]));
                    &mut self.magnified[..]
                }
            };
            if let Some((recolor, recent)) = &mut recolor {
                recolor.apply(row, recent);
            }
            band.lay(mix, row, place.left, place.top..place.bottom);
        }
    }
}

/// Puts in `row` a picture's pixels from (`left`, `y`) on, which is `rows_down` from the top of its item. Returns
/// the part that it has filled.
fn fetch(
    list: &DrawList,
    source: DrawSource,
    [left, y]: [i64; 2],
    rows_down: usize,
    row: &mut [u32],
) -> Range<usize> {
    let length = row.len();
    match source {
        DrawSource::Image { image, column, row: first } => {
            let pixels = list.images[image as usize].row(usize::from(first) + rows_down);
            row.copy_from_slice(&pixels[column.into()..][..length]);
        }
        DrawSource::Dots(first) => row.copy_from_slice(&list.dots[first as usize..][..length]),
        DrawSource::Sampled { image, sampler } => {
            let image = &list.images[image as usize];
            let Placed { sampler, corner } = &list.samplers[sampler as usize];
            let Some(run) = sampler.run(y, left..left + length as i64) else { return 0..0 };
            let filled = (run.columns.start - left) as usize..(run.columns.end - left) as usize;
            let pixels = image.pixels_from(*corner);
            let stride = image.stride();
            for (pixel, (u, v)) in row[filled.clone()].iter_mut().zip(sampler.texels(&run)) {
                *pixel = pixels[v * stride + u];
            }
            return filled;
        }
        DrawSource::Textured { image, texture } => {
            return list.textures[texture as usize].fetch(&list.images[image as usize], left, y, row);
        }
        DrawSource::Flat | DrawSource::Shape(_) => return 0..0,
    }
    0..length
}
