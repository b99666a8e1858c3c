//! How what is drawn meets what is there.

use super::color::{multiply, over};
use super::{BlendMode, Recolor};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    /// It leaves what is clear as it is.
    Multiply,
    /// Towards the target's backdrop, by the opacity of what is drawn.
    Erase,
    /// The backdrop with the pixel over it, whatever was there. Only for flat colour.
    Replace,
    /// For the layers of maps. It is worked out a pixel at a time.
    Mode(BlendMode),
}

impl Blend {
    pub const NAMED: [(&str, Self); 4] =
        [("normal", Self::Normal), ("add", Self::Add), ("multiply", Self::Multiply), ("erase", Self::Erase)];

    /// Its place among the named ones, if it has one.
    pub(super) const fn number(self) -> u32 {
        match self {
            Self::Normal => 0,
            Self::Add => 1,
            Self::Multiply => 2,
            Self::Erase => 3,
            Self::Replace | Self::Mode(_) => u32::MAX,
        }
    }

    /// The scalar twin of the kernels. `backdrop` is what a target holds before anything is drawn.
    #[inline(always)]
    pub(super) fn apply(self, above: u32, below: u32, backdrop: u32) -> u32 {
        let spread = |alpha: u32| alpha * 0x0101_0101;
        match self {
            Self::Normal => over(above, below),
            Self::Add => {
                let [above, below] = [above, below].map(u32::to_le_bytes);
                u32::from_le_bytes(std::array::from_fn(|channel| {
                    above[channel].saturating_add(below[channel])
                }))
            }
            Self::Multiply => multiply(below, above + spread(!above >> 24)),
            Self::Erase => multiply(backdrop, spread(above >> 24)) + multiply(below, spread(!above >> 24)),
            Self::Replace => over(above, backdrop),
            Self::Mode(mode) => mode.lay(above, below),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub blend: Blend,
    /// How many of every 64 pixels are left out.
    pub left_out: u8,
    pub recolor: Option<Recolor>,
}

impl Style {
    /// Draws the share `amount` of the pixels.
    pub fn set_dither(&mut self, amount: f64) {
        self.left_out = 64 - (amount.clamp(0.0, 1.0) * 64.0 + 0.5) as u8;
    }

    /// With the blend and the recolouring of `fallback`, where it has none of its own.
    #[inline]
    pub fn or(&self, fallback: Self) -> Self {
        Self {
            blend: if self.blend == Blend::Normal { fallback.blend } else { self.blend },
            left_out: self.left_out,
            recolor: self.recolor.clone().or(fallback.recolor),
        }
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.blend == Blend::Normal && self.left_out == 0 && self.recolor.is_none()
    }
}

/// Bayer's pattern: the order in which the pixels of each 8×8 square are drawn. Each row is repeated, so that a
/// vector can be read from any column.
pub(super) static DITHER_ORDER: [[u32; 24]; 8] = {
    let mut order = [[0; 24]; 8];
    let mut at = 0;
    while at < 8 * 24 {
        let y = at / 24;
        let x = at % 24;
        let mut bit = 0;
        while bit < 3 {
            order[y][x] = order[y][x] << 2 | (((x ^ y) >> bit & 1) << 1 | y >> bit & 1) as u32;
            bit += 1;
        }
        at += 1;
    }
    order
};
