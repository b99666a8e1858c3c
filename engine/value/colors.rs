//! Scripts name their colours again in every frame, so the latest are remembered. No result depends on which.

use std::cell::Cell;

use super::Text;
use crate::fault::Result;
use crate::raster::Color;

thread_local! {
    // No string has these words.
    static RECENT: [Cell<([u64; 2], Color)>; 256] =
        const { [const { Cell::new(([u64::MAX; 2], Color::BLACK)) }; 256] };
}

#[inline]
pub fn named(text: &Text) -> Result<Color> {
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
