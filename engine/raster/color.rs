//! Colours as people write them, and the scalar pixel arithmetic that the vector kernels must match.

use std::fmt;

use crate::fault::{Fault, Result};

/// `0xAARRGGBB` with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub u32);

impl Color {
    pub const CLEAR: Self = Self(0);
    pub const BLACK: Self = Self(0xff00_0000);
    pub const WHITE: Self = Self(0xffff_ffff);

    pub fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([alpha, red, green, blue]))
    }

    pub fn rgba(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }

    /// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or a CSS name.
    pub fn parse(text: &str) -> Result<Self> {
        let is_simple = text.starts_with('#') || text.bytes().all(|byte| byte.is_ascii_alphabetic());
        // The parser would read a name such as "bad" as hexadecimal digits.
        let is_bare_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match csscolorparser::parse(text) {
            Ok(color) if is_simple && !is_bare_hex => Ok(Self::from_rgba(color.to_rgba8())),
            _ => Err(Fault::new(format!("`{}` is not a colour", crate::fault::shortened(text)))
                .help("write \"#rrggbb\", \"#rrggbbaa\" or a CSS name such as \"tomato\"")
                .suggest(text, Self::names())),
        }
    }

    /// [`parse`](Self::parse) for the forms that are drawn with every frame, which it must agree with.
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Option<Self> {
        let [b'#', digits @ ..] = text else {
            let [red, green, blue] = *csscolorparser::NAMED_COLORS.get(str::from_utf8(text).ok()?.into())?;
            return Some(Self::from_rgba([red, green, blue, 255]));
        };
        let number = digits
            .iter()
            .try_fold(0, |number: u32, &digit| Some(number << 4 | char::from(digit).to_digit(16)?))?;
        match digits.len() {
            6 => Some(Self(0xff00_0000 | number)),
            8 => Some(Self(number.rotate_right(8))),
            _ => None,
        }
    }

    /// `#rrggbb`, with `aa` after it unless it is opaque, as bytes and their number.
    pub fn digits(self) -> ([u8; 9], usize) {
        let number = self.0.rotate_left(8);
        let digit = |index: usize| b"0123456789abcdef"[(number >> (32 - 4 * index) & 15) as usize];
        let bytes = std::array::from_fn(|index| if index == 0 { b'#' } else { digit(index) });
        (bytes, if self.0 >> 24 == 255 { 7 } else { 9 })
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str())
    }

    /// With its alpha multiplied by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f64) -> Self {
        let alpha = (f64::from(self.0 >> 24) * opacity.clamp(0.0, 1.0) + 0.5) as u32;
        Self(alpha << 24 | self.0 & 0x00ff_ffff)
    }

    pub fn tinted(self, tint: Self) -> Self {
        Self(multiply(self.0, tint.0))
    }

    pub fn mixed(self, other: Self, amount: f64) -> Self {
        let from = self.rgba();
        let to = other.rgba();
        let channel =
            |index: usize| (crate::math::lerp(from[index].into(), to[index].into(), amount) + 0.5) as u8;
        Self::from_rgba(std::array::from_fn(channel))
    }

    #[inline]
    pub fn premultiplied(self) -> u32 {
        let alpha = self.0 >> 24;
        if alpha == 255 { self.0 } else { multiply(self.0 | 0xff00_0000, alpha * 0x0101_0101) }
    }

    /// The nearest colour that is `pixel` when it is premultiplied.
    pub fn from_premultiplied(pixel: u32) -> Self {
        let alpha = pixel >> 24;
        if alpha == 255 || alpha == 0 {
            return Self(pixel);
        }
        let channel = |shift: u32| (((pixel >> shift & 255) * 255 + alpha / 2) / alpha).min(255) << shift;
        Self(alpha << 24 | channel(16) | channel(8) | channel(0))
    }

    pub fn alpha(self) -> u32 {
        self.0 >> 24
    }

    pub fn with_alpha(self, alpha: u32) -> Self {
        Self(alpha << 24 | self.0 & 0x00ff_ffff)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (bytes, length) = self.digits();
        f.write_str(str::from_utf8(&bytes[..length]).map_err(|_| fmt::Error)?)
    }
}

/// Channel by channel, `a * b / 255` rounded to the nearest.
#[inline]
pub fn multiply(a: u32, b: u32) -> u32 {
    let channel = |shift: u32| (((a >> shift & 255) * (b >> shift & 255) + 127) / 255) << shift;
    channel(0) | channel(8) | channel(16) | channel(24)
}

/// Lays the pixel `above` over the pixel `below`.
#[inline]
pub fn over(above: u32, below: u32) -> u32 {
    above + multiply(below, (!above >> 24) * 0x0101_0101)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_hexadecimal_forms_are_read() {
        assert_eq!(Color::parse("CornflowerBlue").unwrap().rgba(), [100, 149, 237, 255]);
        assert_eq!(Color::parse("#11223344").unwrap().to_string(), "#11223344");
        assert_eq!(Color::parse("purpel").unwrap_err().help.as_deref(), Some("did you mean `purple`?"));
        assert!(Color::parse("bad").is_err());
    }

    #[test]
    fn half_clear_red_over_blue_is_half_of_each() {
        assert_eq!(over(Color(0x80ff_0000).premultiplied(), 0xff00_00ff), 0xff80_007f);
    }
}
