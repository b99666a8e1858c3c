//! Bitmap fonts in the Glyph Bitmap Distribution Format.

use super::face::{Bitmap, Bitmaps};
use crate::fault::{Fault, Location, Result};
use crate::limits;

const LARGEST: i64 = limits::FONT_SIZE as i64;

fn numbers<const COUNT: usize>(text: &str, allowed: std::ops::RangeInclusive<i64>) -> Option<[i64; COUNT]> {
    let numbers: Option<Vec<i64>> = text
        .split_whitespace()
        .take(COUNT)
        .map(|word| word.parse().ok().filter(|n| allowed.contains(n)))
        .collect();
    numbers?.try_into().ok()
}

pub fn parse(file: &str, text: &str) -> Result<Bitmaps> {
    let mut font = Bitmaps::default();
    let mut code = None;
    let mut advance = None;
    let mut bounds = [0; 4];
    let mut lines = text.lines().map(str::trim).zip(1..);
    while let Some((line, number)) = lines.next() {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let wrong = |number, expected: &str| {
            Fault::new(format!("expected {expected}")).at(|| Location::new(file, text, number, 1))
        };
        let no_size = || wrong(number, &format!("whole numbers of pixels, at most {LARGEST}"));
        let size = || numbers(rest, -LARGEST..=LARGEST).map(|[size]| size).ok_or_else(no_size);
        match keyword {
            "FONTBOUNDINGBOX" | "BBX" => {
                bounds = numbers(rest, -LARGEST..=LARGEST)
                    .filter(|&[w, h, ..]: &[i64; 4]| w >= 0 && h >= 0)
                    .ok_or_else(no_size)?;
                if keyword != "BBX" {
                    font.ascent = bounds[1] + bounds[3];
                    font.descent = -bounds[3];
                }
            }
            "FONT_ASCENT" => font.ascent = size()?,
            "FONT_DESCENT" => font.descent = size()?,
            "DWIDTH" => advance = Some(size()?),
            "ENCODING" => code = numbers(rest, 0..=0x10_ffff).and_then(|[code]| char::from_u32(code as u32)),
            "BITMAP" => {
                let [width, height, left, bottom] = bounds;
                let mut rows = Vec::new();
                for (row, number) in lines.by_ref().take(height as usize) {
                    let digits: Option<Vec<u32>> = row.chars().map(|digit| digit.to_digit(16)).collect();
                    let digits = digits.filter(|digits| digits.len() as i64 * 4 >= width);
                    rows.push(
                        digits.ok_or_else(|| {
                            wrong(number, &format!("a row of {width} pixels in hexadecimal"))
                        })?,
                    );
                }
                let bitmap = Bitmap::from_bits(width as usize, rows.len(), height + bottom, |x, y| {
                    rows[y][x / 4] & 8 >> (x % 4) != 0
                });
                if let Some(c) = code.take() {
                    font.glyphs
                        .insert(c, Bitmap { left, advance: advance.unwrap_or(width) as f64, ..bitmap });
                }
            }
            "ENDFONT" if font.ascent + font.descent > 0 => return Ok(font),
            "ENDFONT" => return Err(wrong(number, "a FONTBOUNDINGBOX before the end")),
            _ => {}
        }
    }
    Err(Fault::new("the file is cut short: it has no ENDFONT").in_file(file))
}
