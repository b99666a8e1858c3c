//! The inner loops, written once for every vector width. Each gives the same bits as
//! `color::multiply` and `Blend::apply`, which also finish the rows that vectors cannot.

use fearless_simd::prelude::*;

use super::color::{multiply, over};
use super::draw_list::Placed;
use super::style::DITHER_ORDER;
use super::{Blend, Color, Image};
use crate::math::Run;

/// In pixels.
pub const WIDEST_VECTOR: usize = 16;

/// How a source pixel meets the target. A cheaper mode is chosen where it gives the same result.
pub type Compositing = u8;
/// The source is opaque or clear.
pub const KEYED: Compositing = 0;
pub const BLENDED: Compositing = 1;
/// The source is multiplied by a colour, then blended.
pub const TINTED: Compositing = 2;
/// These two take a tint if there is one.
pub const ADDED: Compositing = 3;
pub const MULTIPLIED: Compositing = 4;
/// The source is opaque or clear, and there is no tint.
pub const MULTIPLIED_KEYED: Compositing = 5;

/// Multiplies the blue and red channels by the two halves of `even`, green and alpha by `odd`.
#[inline(always)]
fn scale<S: Simd>(pixels: S::u32s, even: S::u32s, odd: S::u32s) -> S::u32s {
    let channels: S::u16s = pixels.bitcast();
    let low = (channels & 0xff) * even.bitcast::<S::u16s>() + 128;
    let high = (channels >> 8) * odd.bitcast::<S::u16s>() + 128;
    // (t + t / 256) / 256 divides exactly by 255 over this range. It is also the top half of t × 257, which the
    // compiler makes one instruction on x86.
    if cfg!(target_arch = "x86_64") {
        let is_low_byte = S::u16s::splat(channels.token(), 0xff).bitcast::<S::u8s>().simd_eq(0xff);
        let low: S::u8s = top_half_times_257::<S>(low).bitcast();
        return is_low_byte.select(low, (high + (high >> 8)).bitcast::<S::u8s>()).bitcast();
    }
    (((low + (low >> 8)) >> 8) | ((high + (high >> 8)) & 0xff00)).bitcast()
}

#[inline(always)]
fn top_half_times_257<S: Simd>(mut numbers: S::u16s) -> S::u16s {
    for number in numbers.as_mut_slice() {
        *number = ((u32::from(*number) * 257) >> 16) as u16;
    }
    numbers
}

/// Channel by channel.
#[inline(always)]
fn product<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    scale::<S>(a, b & 0x00ff_00ff, (b >> 8) & 0x00ff_00ff)
}

/// `share` is from 0 to 255.
#[inline(always)]
fn faded<S: Simd>(pixels: S::u32s, share: S::u32s) -> S::u32s {
    let share = share | (share << 16);
    scale::<S>(pixels, share, share)
}

#[inline(always)]
fn blended<S: Simd>(blend: Blend, above: S::u32s, below: S::u32s, backdrop: S::u32s) -> S::u32s {
    let clearness = !above >> 24;
    match blend {
        Blend::Normal => above + faded::<S>(below, clearness),
        Blend::Add => above.bitcast::<S::u8s>().saturating_add(below.bitcast::<S::u8s>()).bitcast(),
        Blend::Multiply => {
            let clearness = clearness | (clearness << 16);
            scale::<S>(below, (above & 0x00ff_00ff) + clearness, ((above >> 8) & 0x00ff_00ff) + clearness)
        }
        Blend::Erase => faded::<S>(backdrop, above >> 24) + faded::<S>(below, clearness),
        Blend::Replace => above + faded::<S>(backdrop, clearness),
        Blend::Mode(mode) => {
            let mut result = below;
            for (below, &above) in result.as_mut_slice().iter_mut().zip(above.as_slice()) {
                *below = mode.lay(above, *below);
            }
            result
        }
    }
}

const fn blend_of(compositing: Compositing) -> Blend {
    match compositing {
        ADDED => Blend::Add,
        MULTIPLIED | MULTIPLIED_KEYED => Blend::Multiply,
        _ => Blend::Normal,
    }
}

#[inline(always)]
fn is_tinted<const COMPOSITING: Compositing>(tint: u32) -> bool {
    COMPOSITING == TINTED || (matches!(COMPOSITING, ADDED | MULTIPLIED) && tint != Color::WHITE.0)
}

#[inline(always)]
fn compose<S: Simd, const COMPOSITING: Compositing>(
    simd: S,
    mut above: S::u32s,
    tint: u32,
    target: &mut [u32],
) {
    let below = S::u32s::from_slice(simd, target);
    if COMPOSITING == KEYED {
        return above.simd_eq(0).select(below, above).store_slice(target);
    }
    if COMPOSITING == MULTIPLIED_KEYED {
        let white = S::u32s::splat(simd, Color::WHITE.0);
        return product::<S>(below, above | above.simd_eq(0).select(white, S::u32s::splat(simd, 0)))
            .store_slice(target);
    }
    if is_tinted::<COMPOSITING>(tint) {
        above = product::<S>(above, S::u32s::splat(simd, tint));
    }
    blended::<S>(const { blend_of(COMPOSITING) }, above, below, below).store_slice(target);
}

#[inline(always)]
fn compose_one<const COMPOSITING: Compositing>(above: u32, tint: u32, below: &mut u32) {
    *below = match COMPOSITING {
        KEYED if above == 0 => *below,
        KEYED => above,
        _ if is_tinted::<COMPOSITING>(tint) => blend_of(COMPOSITING).apply(multiply(above, tint), *below, 0),
        _ => blend_of(COMPOSITING).apply(above, *below, 0),
    };
}

/// All that decides how a row is laid down, for the cases that have no kernel of their own.
#[derive(Clone, Copy)]
pub struct Mix {
    pub tint: u32,
    pub blend: Blend,
    /// As [`Style::left_out`](super::Style::left_out).
    pub left_out: u8,
    pub backdrop: u32,
}

/// Lays `source` over `target`, which is as long and starts at the pixel (`x`, `y`).
#[inline(always)]
pub fn mix<S: Simd>(simd: S, mix: Mix, source: &[u32], [x, y]: [usize; 2], target: &mut [u32]) {
    let Mix { tint, blend, left_out, backdrop } = mix;
    let width = S::u32s::LEN;
    let drawn = 64 - u32::from(left_out);
    let order = &DITHER_ORDER[y % 8];
    let mut sources = source.chunks_exact(width);
    let mut targets = target.chunks_exact_mut(width);
    let mut x = x;
    for (source, target) in (&mut sources).zip(&mut targets) {
        let mut above = S::u32s::from_slice(simd, source);
        let below = S::u32s::from_slice(simd, target);
        if tint != Color::WHITE.0 {
            above = product::<S>(above, S::u32s::splat(simd, tint));
        }
        let mut result = blended::<S>(blend, above, below, S::u32s::splat(simd, backdrop));
        if left_out > 0 {
            result = S::u32s::from_slice(simd, &order[x % 8..][..width]).simd_lt(drawn).select(result, below);
        }
        result.store_slice(target);
        x += width;
    }
    for ((&above, below), x) in sources.remainder().iter().zip(targets.into_remainder()).zip(x..) {
        if order[x % 8] < drawn {
            *below = blend.apply(
                if tint == Color::WHITE.0 { above } else { multiply(above, tint) },
                *below,
                backdrop,
            );
        }
    }
}

/// Lays `source` over `target`, which are equally long.
#[inline(always)]
fn row<S: Simd, const COMPOSITING: Compositing>(simd: S, source: &[u32], tint: u32, target: &mut [u32]) {
    let mut sources = source.chunks_exact(S::u32s::LEN);
    let mut targets = target.chunks_exact_mut(S::u32s::LEN);
    for (source, target) in (&mut sources).zip(&mut targets) {
        compose::<S, COMPOSITING>(simd, S::u32s::from_slice(simd, source), tint, target);
    }
    for (above, below) in sources.remainder().iter().zip(targets.into_remainder()) {
        compose_one::<COMPOSITING>(*above, tint, below);
    }
}

/// A rectangle of source pixels and the place it goes. Both slices are of whole rows, and the target has only
/// those that are drawn on.
pub struct Block<'a> {
    pub source: &'a [u32],
    pub source_stride: usize,
    pub source_column: usize,
    pub target: &'a mut [u32],
    pub target_stride: usize,
    pub target_column: usize,
    pub width: usize,
}

#[inline(always)]
pub fn block<S: Simd, const COMPOSITING: Compositing>(simd: S, block: Block, tint: u32) {
    // Sprites are mostly narrow, and a constant width leaves their rows with no loop at all.
    match block.width {
        16 => rows::<S, COMPOSITING>(simd, block, 16, tint),
        32 => rows::<S, COMPOSITING>(simd, block, 32, tint),
        width => rows::<S, COMPOSITING>(simd, block, width, tint),
    }
}

#[inline(always)]
fn rows<S: Simd, const COMPOSITING: Compositing>(simd: S, block: Block, width: usize, tint: u32) {
    let Block { mut source, mut target, .. } = block;
    // Every row is as long, so its bounds are checked once. `chunks_exact` would cost a division for each block.
    while let Some((to, later_targets)) = target.split_at_mut_checked(block.target_stride)
        && let Some((from, later_sources)) = source.split_at_checked(block.source_stride)
    {
        let from = &from[block.source_column..][..width];
        row::<S, COMPOSITING>(simd, from, tint, &mut to[block.target_column..][..width]);
        source = later_sources;
        target = later_targets;
    }
}

/// Draws a turned or scaled picture in batches. Places in the picture are worked out a vector at a time,
/// fetched one by one, and then laid down a vector at a time. Fetching and laying each vector in turn
/// would stall on reading back what was just stored.
pub struct Sampling {
    /// Places in the picture, and then their pixels.
    texels: [u32; Self::BATCH * WIDEST_VECTOR],
    /// Where in the target each vector goes.
    places: [usize; Self::BATCH],
}

impl Sampling {
    const BATCH: usize = 64;

    pub fn new() -> Self {
        Self { texels: [0; _], places: [0; _] }
    }

    /// `runs` gives each run with the place in `target` where it starts.
    #[inline(always)]
    pub fn draw<S: Simd, const COMPOSITING: Compositing>(
        &mut self,
        simd: S,
        image: &Image,
        Placed { sampler, corner }: &Placed,
        runs: impl Iterator<Item = (usize, Run)>,
        tint: u32,
        target: &mut [u32],
    ) {
        let width = S::u32s::LEN;
        let stride = image.stride() as u32;
        let shift = sampler.shift;
        let lanes = S::u32s::from_fn(simd, |lane| lane as u32);
        let pixels = image.pixels_from(*corner);
        let clear = S::u32s::splat(simd, stride - 1 - u32::from(corner[0]));
        let [du, dv] = sampler.step().map(i32::cast_unsigned);
        let lane_u = lanes * du;
        let lane_v = lanes * dv;
        let mut count = 0;
        for (first, Run { columns, start }) in runs {
            let mut u = lane_u + start[0].cast_unsigned();
            let mut v = lane_v + start[1].cast_unsigned();
            let length = (columns.end - columns.start) as usize;
            let mut done = 0;
            while done < length {
                if count == Self::BATCH {
                    self.lay::<S, COMPOSITING>(simd, pixels, std::mem::take(&mut count), tint, target);
                }
                let inside = lanes.simd_lt((length - done) as u32);
                inside
                    .select((v >> shift) * stride + (u >> shift), clear)
                    .store_slice(&mut self.texels[count * width..][..width]);
                self.places[count] = first + done;
                u += du.wrapping_mul(width as u32);
                v += dv.wrapping_mul(width as u32);
                count += 1;
                done += width;
            }
        }
        self.lay::<S, COMPOSITING>(simd, pixels, count, tint, target);
    }

    /// Lanes past the end of a run are clear, so they may spill into the next row.
    #[inline(always)]
    fn lay<S: Simd, const COMPOSITING: Compositing>(
        &mut self,
        simd: S,
        pixels: &[u32],
        count: usize,
        tint: u32,
        target: &mut [u32],
    ) {
        let texels = &mut self.texels[..count * S::u32s::LEN];
        for vector in texels.chunks_exact_mut(S::u32s::LEN) {
            vector.iter_mut().for_each(|texel| *texel = pixels[*texel as usize]);
        }
        for (above, &place) in texels.chunks_exact(S::u32s::LEN).zip(&self.places) {
            match target.get_mut(place..place + S::u32s::LEN) {
                Some(below) => compose::<S, COMPOSITING>(simd, S::u32s::from_slice(simd, above), tint, below),
                None => above
                    .iter()
                    .zip(&mut target[place..])
                    .for_each(|(above, below)| compose_one::<COMPOSITING>(*above, tint, below)),
            }
        }
    }
}

/// Lays one premultiplied colour over all of `target`.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, color: u32, target: &mut [u32]) {
    let colors = S::u32s::splat(simd, color);
    let mut chunks = target.chunks_exact_mut(S::u32s::LEN);
    if color >> 24 == 255 {
        for chunk in &mut chunks {
            colors.store_slice(chunk);
        }
        return chunks.into_remainder().fill(color);
    }
    for chunk in &mut chunks {
        compose::<S, BLENDED>(simd, colors, 0, chunk);
    }
    for below in chunks.into_remainder() {
        *below = over(color, *below);
    }
}
