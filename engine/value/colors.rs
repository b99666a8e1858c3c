//! Values as colours. Scripts name theirs again in every frame, so the latest are remembered. No result depends
//! on which.

use std::cell::Cell;

use super::{Text, Value};
use crate::fault::{Result, fail};
use crate::limits;
use crate::raster::{Color, Palette, Recolor};

thread_local! {
    // No string has these words.
    static RECENT: [Cell<([u64; 2], Color)>; 256] =
        const { [const { Cell::new(([u64::MAX; 2], Color::BLACK)) }; 256] };
}

impl Value {
    /// A number counts into the palette.
    #[inline]
    pub fn color(&self, palette: &Palette) -> Result<Color> {
        match self {
            Self::Str(text) => named(text),
            Self::Int(index) => palette.color(*index),
            Self::Float(_) => palette.color(self.whole()?),
            _ => Err(self.mismatch("a colour such as \"red\"")),
        }
    }

    /// `()` is clear.
    #[inline]
    pub fn color_or_clear(&self, palette: &Palette) -> Result<Color> {
        if let Self::Unit = self { Ok(Color::CLEAR) } else { self.color(palette) }
    }

    /// `[[from, to], ...]`, or `()` for none.
    pub fn recolor(&self, palette: &Palette) -> Result<Option<Recolor>> {
        let pairs = if let Self::Unit = self { &[] } else { self.items()? };
        if pairs.len() > limits::PALETTE_COLORS {
            fail!("there are more pairs than the limit of {}", limits::PALETTE_COLORS);
        }
        let read = |pair: &Self| match pair.items() {
            Ok([from, to]) => Ok([from.color(palette)?, to.color_or_clear(palette)?]),
            _ => Err(pair
                .mismatch("a pair of colours")
                .help("write [[\"red\", \"blue\"]], with both brackets")),
        };
        pairs.iter().map(read).collect::<Result<_>>().map(Recolor::swapping)
    }
}

impl From<Color> for Value {
    #[inline]
    fn from(color: Color) -> Self {
        let (digits, length) = color.digits();
        str::from_utf8(&digits[..length]).ok().into()
    }
}

#[inline]
fn named(text: &Text) -> Result<Color> {
    let Some(words) = text.words() else { return read(text) };
    let place = ((words[0] ^ words[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
    RECENT.with(|recent| match recent[place].get() {
        (known, color) if known == words => Ok(color),
        _ => read(text).inspect(|&color| recent[place].set((words, color))),
    })
}

#[inline(never)]
fn read(text: &Text) -> Result<Color> {
    Color::from_bytes(text.as_bytes()).map_or_else(|| Color::parse(text), Ok)
}
