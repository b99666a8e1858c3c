//! One bit for each pixel of a picture, compared 64 at a time.

use std::ops::Range;
use std::rc::Rc;

use crate::math::{PixelRect, Rect, Sampler, Transform, Vec2, pixel};

#[derive(Clone, Debug)]
pub struct Mask {
    width: usize,
    height: usize,
    /// Bands 64 pixels wide, each stored top to bottom, so that comparing walks straight through
    /// memory. Bit 0 is the leftmost pixel.
    words: Vec<u64>,
    /// In place of those for a mask that changes: the same words in pages, which its copies share.
    pages: Vec<Rc<[u64; PAGE]>>,
}

const PAGE: usize = 64;

impl Mask {
    pub fn from_fn(width: usize, height: usize, is_set: impl Fn(usize, usize) -> bool) -> Self {
        let mut words = vec![0; width.div_ceil(64) * height];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            words[x / 64 * height + y] |= u64::from(is_set(x, y)) << (x % 64);
        }
        Self { width, height, words, pages: Vec::new() }
    }

    /// A clear one that can be [updated](Self::update).
    pub fn changeable(width: usize, height: usize) -> Self {
        let clear = Rc::new([0; PAGE]);
        let pages = vec![clear; width.div_ceil(64) * height.div_ceil(PAGE)];
        Self { width, height, words: Vec::new(), pages }
    }

    /// Asks again about the pixels of `area`, which lies inside it.
    pub fn update(&mut self, area: PixelRect, is_set: impl Fn(usize, usize) -> bool) {
        for band in area.left as usize / 64..(area.right as usize).div_ceil(64) {
            let columns = (area.left as usize).max(64 * band)..(area.right as usize).min(64 * band + 64);
            for y in area.top as usize..area.bottom as usize {
                let old = self.at(band, y);
                let with =
                    |word: u64, x: usize| word & !(1 << (x % 64)) | u64::from(is_set(x, y)) << (x % 64);
                let word = columns.clone().fold(old, with);
                if word != old {
                    let page = self.page(band, y);
                    Rc::make_mut(&mut self.pages[page])[y % PAGE] = word;
                }
            }
        }
    }

    fn page(&self, band: usize, y: usize) -> usize {
        band * self.height.div_ceil(PAGE) + y / PAGE
    }

    #[inline(always)]
    fn at(&self, band: usize, y: usize) -> u64 {
        self.words
            .get(band * self.height + y)
            .copied()
            .unwrap_or_else(|| self.pages[self.page(band, y)][y % PAGE])
    }

    fn bands(&self) -> i64 {
        self.width.div_ceil(64) as i64
    }

    fn band(&self, band: i64) -> &[u64] {
        &self.words[band as usize * self.height..][..self.height]
    }

    /// Whether `other`, with its corner at (`x`, `y`), shares a set pixel with this mask at (0, 0). `None` if
    /// either is changeable.
    #[inline(never)]
    pub fn overlaps(&self, other: &Self, x: i64, y: i64) -> Option<bool> {
        let top = y.max(0);
        let bottom = (y + other.height as i64).min(self.height as i64);
        if top >= bottom {
            return Some(false);
        }
        if self.width <= 64 && other.width <= 64 {
            let ours = self.words.get(top as usize..bottom as usize)?;
            let theirs = other.words.get((top - y) as usize..(bottom - y) as usize)?;
            return Some(x.abs() < 64 && bands_overlap(ours, theirs, x));
        }
        self.overlaps_in_bands(other, x, y, top..bottom)
    }

    #[inline(never)]
    fn overlaps_in_bands(&self, other: &Self, x: i64, y: i64, rows: Range<i64>) -> Option<bool> {
        let overlaps = |their_band: i64| {
            let left = x + their_band * 64;
            ((left >> 6).max(0)..=((left + 63) >> 6).min(self.bands() - 1)).any(|band| {
                let ours = &self.band(band)[rows.start as usize..rows.end as usize];
                bands_overlap(ours, &other.band(their_band)[(rows.start - y) as usize..], left - band * 64)
            })
        };
        (self.pages.is_empty() && other.pages.is_empty()).then(|| (0..other.bands()).any(overlaps))
    }

    /// The 64 pixels from (`x`, `y`) rightwards. All outside the mask is clear.
    fn word(&self, x: i64, y: i64) -> u64 {
        let at = |band: i64| {
            let inside = (0..self.bands()).contains(&band) && (0..self.height as i64).contains(&y);
            if inside { u128::from(self.at(band as usize, y as usize)) } else { 0 }
        };
        ((at((x >> 6) + 1) << 64 | at(x >> 6)) >> (x & 63)) as u64
    }
}

#[inline(always)]
fn bands_overlap(ours: &[u64], theirs: &[u64], offset: i64) -> bool {
    // Each band is brought to the other's left edge without a branch on which of them that is.
    let our_shift = offset.max(0);
    let their_shift = (-offset).max(0);
    let shared = |ours: &[u64], theirs: &[u64]| {
        ours.iter().zip(theirs).fold(0, |all, (a, b)| all | (a >> our_shift) & (b >> their_shift))
    };
    if ours.len() < 8 {
        return shared(ours, theirs) != 0;
    }
    // Eight rows between tests: the loop vectorises, and its exit is mispredicted less often.
    let theirs = &theirs[..ours.len()];
    let last = ours.len() - 8;
    let mut blocks = ours.as_chunks::<8>().0.iter().zip(theirs.as_chunks::<8>().0);
    shared(&ours[last..], &theirs[last..]) != 0 || blocks.any(|(ours, theirs)| shared(ours, theirs) != 0)
}

/// A mask where its picture is drawn.
#[derive(Clone, Copy, Debug)]
pub struct PlacedMask<'a> {
    mask: &'a Mask,
    pivot: Vec2,
    transform: Transform,
    /// `None` for a mask that is only moved, or scaled to nothing.
    sampler: Option<Sampler>,
    pub(super) area: PixelRect,
}

impl<'a> PlacedMask<'a> {
    #[inline(always)]
    pub fn new(mask: &'a Mask, pivot: Vec2, transform: Transform) -> Self {
        let corner = transform.position - pivot;
        let (sampler, area) = if transform.is_plain() {
            (None, PixelRect::sized(pixel(corner.x), pixel(corner.y), mask.width as i64, mask.height as i64))
        } else {
            let sampler = Sampler::new(mask.width, mask.height, pivot, transform);
            (sampler, sampler.map(|sampler| sampler.bounds).unwrap_or_default())
        };
        Self { mask, pivot, transform, sampler, area }
    }

    pub(super) fn moved(&self, by: Vec2) -> Self {
        Self::new(
            self.mask,
            self.pivot,
            Transform { position: self.transform.position + by, ..self.transform },
        )
    }

    /// How far flooring has moved the picture from where its position says.
    pub(super) fn snap(&self) -> Vec2 {
        self.transform.snapped(self.pivot).position - self.transform.position
    }

    /// The quick answer, when neither mask is turned, scaled or flipped.
    #[inline(always)]
    pub(super) fn plainly_overlaps(&self, other: &Self) -> Option<bool> {
        (self.transform.is_plain() && other.transform.is_plain()).then(|| {
            self.mask.overlaps(other.mask, other.area.left - self.area.left, other.area.top - self.area.top)
        })?
    }

    /// Up to 64 world pixels from (`x`, `y`) rightwards, ending before `right`.
    pub(super) fn word(&self, x: i64, right: i64, y: i64) -> u64 {
        let Some(sampler) = &self.sampler else {
            let word =
                if self.area.is_empty() { 0 } else { self.mask.word(x - self.area.left, y - self.area.top) };
            return word & bits_between(0, right - x);
        };
        let Some(run) = sampler.run(y, x..right.min(x + 64)) else { return 0 };
        let bit = |(u, v): (usize, usize)| self.mask.at(u / 64, v) >> (u % 64) & 1;
        sampler
            .texels(&run)
            .zip(run.columns)
            .fold(0, |word, (texel, column)| word | bit(texel) << (column - x))
    }

    /// For a changeable mask, a ramp one pixel wide up each step in `region` that is no taller than `tallest`.
    pub(super) fn ramps(&self, region: PixelRect, tallest: i64) -> Vec<[Vec2; 3]> {
        let region = self.searched(PixelRect { bottom: region.bottom + tallest, ..region });
        let rows = if self.mask.pages.is_empty() { 0..0 } else { region.top..region.bottom };
        let places = rows.flat_map(|y| (region.left..region.right).step_by(64).map(move |x| (x, y)));
        let mut ramps = Vec::new();
        for (x, y, way) in places.flat_map(|(x, y)| [(x, y, -1), (x, y, 1)]) {
            let word = |dx: i64, rise: i64| self.word(x + dx, region.right + dx, y - rise);
            // The columns with ground below, and so far up nothing but a wall beside them.
            let mut walled = word(0, -1);
            for height in 1..=tallest {
                walled &= !word(0, height - 1) & word(way, height - 1);
                let mut steps = walled & !word(way, height);
                while steps != 0 {
                    let left = x + i64::from(steps.trailing_zeros());
                    steps &= steps - 1;
                    let [top_left, top_right, bottom_right, bottom_left] =
                        PixelRect::sized(left, y + 1 - height, 1, height).rect().corners();
                    ramps.push([if way > 0 { top_right } else { top_left }, bottom_right, bottom_left]);
                }
            }
        }
        ramps
    }

    /// As much of `region` as is worth going through.
    fn searched(&self, region: PixelRect) -> PixelRect {
        const WIDEST: i64 = 2048;
        let region = region.clipped(self.area);
        let x = (region.left + region.right) / 2;
        let y = (region.top + region.bottom) / 2;
        region.clipped(PixelRect::sized(x - WIDEST / 2, y - WIDEST / 2, WIDEST, WIDEST))
    }

    /// The set pixels inside `region` as boxes: one for each run, joined with equal runs above it.
    pub(super) fn boxes(&self, region: PixelRect) -> Vec<Rect> {
        let region = self.searched(region);
        let mut finished: Vec<PixelRect> = Vec::new();
        let mut above: Vec<PixelRect> = Vec::new();
        for y in region.top..region.bottom {
            let mut row: Vec<PixelRect> = Vec::new();
            for x in (region.left..region.right).step_by(64) {
                let mut word = self.word(x, region.right, y);
                while word != 0 {
                    let first = i64::from(word.trailing_zeros());
                    let end = first + i64::from((word >> first).trailing_ones());
                    word &= !bits_between(first, end);
                    match row.last_mut().filter(|run| run.right == x + first) {
                        Some(run) => run.right = x + end,
                        None => row.push(PixelRect::sized(x + first, y, end - first, 1)),
                    }
                }
            }
            for old in above {
                match row.binary_search_by_key(&(old.left, old.right), |run| (run.left, run.right)) {
                    Ok(same) => row[same].top = old.top,
                    Err(_) => finished.push(old),
                }
            }
            above = row;
        }
        finished.into_iter().chain(above).map(PixelRect::rect).collect()
    }
}

/// A word with the bits from `first` up to `end` set, as far as it has them.
pub(super) fn bits_between(first: i64, end: i64) -> u64 {
    let below = |bit: i64| ((1u128 << bit.clamp(0, 64)) - 1) as u64;
    below(end) & !below(first)
}
