//! Swapping colours, and remembering the pictures that it has been done to.

use std::collections::HashMap;
use std::sync::Arc;

use super::color::multiply;
use super::{Color, Image};
use crate::math::fingerprint;

#[derive(Debug)]
pub struct Swaps {
    fingerprint: u64,
    /// Sorted by the first of each, which no two share.
    pairs: Box<[[Color; 2]]>,
}

impl PartialEq for Swaps {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && self.pairs == other.pairs
    }
}

/// So that an `Arc` is equal to itself at once.
impl Eq for Swaps {}

#[derive(Clone, Debug, PartialEq)]
pub enum Recolor {
    /// An opaque colour also stands for itself at any lower opacity, which the pixel keeps.
    Swaps(Arc<Swaps>),
    /// Every colour becomes this one.
    All(Color),
}

impl Recolor {
    /// Of two pairs for one colour, the later counts. `None` if there are none.
    pub fn swapping(mut pairs: Vec<[Color; 2]>) -> Option<Self> {
        pairs.reverse();
        pairs.sort_by_key(|[from, _]| from.0);
        pairs.dedup_by_key(|[from, _]| from.0);
        let fingerprint = fingerprint(pairs.iter().flatten().flat_map(|color| color.0.to_le_bytes()));
        (!pairs.is_empty()).then(|| Self::Swaps(Arc::new(Swaps { fingerprint, pairs: pairs.into() })))
    }

    pub fn pairs(&self) -> &[[Color; 2]] {
        if let Self::Swaps(swaps) = self { &swaps.pairs } else { &[] }
    }

    fn swap_for(&self, color: Color) -> Option<Color> {
        let pairs = self.pairs();
        pairs.binary_search_by_key(&color.0, |[from, _]| from.0).ok().map(|at| pairs[at][1])
    }

    pub fn color(&self, color: Color) -> Color {
        let faded = |to: Color| to.tinted(Color::WHITE.with_alpha(color.alpha()));
        match *self {
            Self::All(to) => faded(to),
            _ => self
                .swap_for(color)
                .or_else(|| self.swap_for(color.with_alpha(255)).map(faded))
                .unwrap_or(color),
        }
    }

    /// A picture that is to be all of one colour keeps only the opacity of its tint.
    #[inline]
    pub(super) fn tint_to_keep(&self, tint: Color) -> Color {
        if let Self::All(_) = self { Color::WHITE.with_alpha(tint.alpha()) } else { tint }
    }

    /// As [`color`](Self::color), for a premultiplied pixel.
    fn pixel(&self, pixel: u32) -> u32 {
        let alpha = pixel >> 24;
        let faded = |to: Color| multiply(to.premultiplied(), alpha * 0x0101_0101);
        match *self {
            _ if alpha == 0 => 0,
            Self::All(to) => faded(to),
            _ if alpha == 255 => self.swap_for(Color(pixel)).map_or(pixel, Color::premultiplied),
            // Those that are not opaque come first.
            _ => (self.pairs().iter())
                .find_map(|&[from, to]| match from.alpha() {
                    255 => (from.with_alpha(alpha).premultiplied() == pixel).then(|| faded(to)),
                    _ => (from.premultiplied() == pixel).then(|| to.premultiplied()),
                })
                .unwrap_or(pixel),
        }
    }

    pub(super) fn apply(&self, pixels: &mut [u32], recent: &mut RecentColors) {
        for pixel in pixels {
            let known = &mut recent.0[(pixel.wrapping_mul(0x9e37_79b1) >> 24) as usize];
            if known[0] != *pixel {
                *known = [*pixel, self.pixel(*pixel)];
            }
            *pixel = known[1];
        }
    }

    fn key(&self) -> u64 {
        match self {
            Self::Swaps(swaps) => swaps.fingerprint,
            Self::All(color) => color.0.into(),
        }
    }
}

/// What one [`Recolor`] has lately made of each pixel.
pub(super) struct RecentColors([[u32; 2]; 256]);

impl RecentColors {
    pub fn new() -> Self {
        Self([[0; 2]; 256])
    }
}

struct Recolored {
    /// Held so that no other picture can get its address.
    _original: Arc<Image>,
    recolor: Recolor,
    copy: Arc<Image>,
}

/// Recoloured copies of small pictures, which then draw as fast as any. No pixel depends on what is here.
#[derive(Default)]
pub(super) struct Copies {
    /// By the address of the original and the [`Recolor::key`].
    known: HashMap<(usize, u64), Recolored, foldhash::fast::FixedState>,
    pixels: usize,
}

impl Copies {
    const LARGEST: usize = 256 * 256;
    const MOST_PIXELS: usize = 4 << 20;

    /// `None` for a picture that is to be recoloured as it is painted.
    #[inline]
    pub fn get(&mut self, image: &Arc<Image>, recolor: &Recolor) -> Option<&Arc<Image>> {
        // Each has its padding and its entry too.
        let size = image.stride() * image.height() + 64;
        if size > Self::LARGEST || image.window.is_some() || image.is_passing {
            return None;
        }
        let has_room = self.pixels <= Self::MOST_PIXELS;
        let key = (Arc::as_ptr(image).addr(), recolor.key());
        if !has_room && !self.known.contains_key(&key) {
            return None;
        }
        let known = self.known.entry(key).or_insert_with(|| {
            self.pixels += size;
            Recolored {
                _original: image.clone(),
                recolor: recolor.clone(),
                copy: Arc::new(image.recolored(recolor)),
            }
        });
        (known.recolor == *recolor).then_some(&known.copy)
    }

    /// To be called between frames, since a frame's list would keep the copies alive anyway.
    pub fn forget_if_full(&mut self) {
        if self.pixels > Self::MOST_PIXELS {
            *self = Self::default();
        }
    }
}
