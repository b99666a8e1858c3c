//! Bitmap fonts in the Glyph Bitmap Distribution Format.

use super::charset::Charset;
use super::face::{Bitmap, Bitmaps};
use crate::fault::{Fault, Location, Result, shortened};
use crate::limits;
use crate::raster::Color;

const LARGEST: i64 = limits::FONT_SIZE as i64;

fn numbers<const COUNT: usize>(text: &str, allowed: std::ops::RangeInclusive<i64>) -> Option<[i64; COUNT]> {
    let numbers: Option<Vec<i64>> = text
        .split_whitespace()
        .take(COUNT)
        .map(|word| word.parse().ok().filter(|n| allowed.contains(n)))
        .collect();
    numbers?.try_into().ok()
}

pub fn is_one(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("COMMENT"));
    lines.next().is_some_and(|line| line.starts_with("STARTFONT"))
}

/// A file may be several fonts joined. The first gives the line's height, and the others the letters that it lacks.
pub fn parse(file: &str, text: &str) -> Result<Bitmaps> {
    let mut lines = text.lines().map(str::trim).zip(1..);
    let mut font = parse_one(file, text, &mut lines)?;
    while lines.any(|(line, _)| line.starts_with("STARTFONT")) {
        match parse_one(file, text, &mut lines) {
            Ok(mut other) => {
                other.glyphs.extend(font.glyphs);
                font.glyphs = other.glyphs;
                font.warnings.append(&mut other.warnings);
            }
            Err(fault) => font.warnings.push(fault.prefixed("a joined font is left out").warning()),
        }
    }
    Ok(font)
}

fn parse_one<'a>(
    file: &str,
    text: &str,
    lines: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<Bitmaps> {
    let mut font = Bitmaps::default();
    let mut glyphs = Vec::new();
    let mut charset = ["", ""];
    let mut charset_line = 0;
    let mut depth = 1;
    let mut code = None;
    let mut advance = None;
    let mut bounds = [0; 4];
    while let Some((line, number)) = lines.next() {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let wrong = |number, expected: &str| {
            Fault::new(format!("expected {expected}")).at(|| Location::new(file, text, number, 1))
        };
        let no_size = || wrong(number, &format!("whole numbers of pixels, at most {LARGEST}"));
        let size = || numbers(rest, -LARGEST..=LARGEST).map(|[size]| size).ok_or_else(no_size);
        match keyword {
            // An X11 name ends with the character set. The properties come later, and have the last word.
            "FONT"
                if let [_, .., registry, encoding] = Vec::from_iter(rest.trim().splitn(15, '-'))[..]
                    && rest.matches('-').count() == 14 =>
            {
                charset = [registry, encoding];
                charset_line = number;
            }
            "CHARSET_REGISTRY" | "CHARSET_ENCODING" => {
                charset[usize::from(keyword == "CHARSET_ENCODING")] = rest.trim().trim_matches('"');
                charset_line = number;
            }
            "SIZE" => depth = rest.split_whitespace().nth(3).and_then(grey_depth).unwrap_or(depth),
            "BITS_PER_PIXEL" => {
                depth = grey_depth(rest.trim()).ok_or_else(|| wrong(number, "1, 2, 4 or 8"))?
            }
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
            "ENCODING" => code = numbers(rest, 0..=0x10_ffff).map(|[code]| code as u32),
            "BITMAP" => {
                let [width, height, left, bottom] = bounds;
                let mut rows = Vec::new();
                for (row, number) in lines.by_ref().take(height as usize) {
                    let digits: Option<Vec<u32>> = row.chars().map(|digit| digit.to_digit(16)).collect();
                    let digits = digits.filter(|digits| digits.len() * 4 >= width as usize * depth);
                    let expected = || wrong(number, &format!("a row of {width} pixels in hexadecimal"));
                    rows.push(digits.ok_or_else(expected)?);
                }
                let bitmap = Bitmap::from_fn(width as usize, rows.len(), height + bottom, |x, y| {
                    shade(&rows[y], x, depth)
                });
                let advance = advance.unwrap_or(width) as f64;
                glyphs.extend(code.take().map(|code| (code, Bitmap { left, advance, ..bitmap })));
            }
            "ENDFONT" if font.ascent + font.descent > 0 => {
                let known = Charset::named(charset[0], charset[1]);
                if known.is_none() && glyphs.iter().any(|&(code, _)| code > 127) {
                    font.warnings
                        .push(unknown_charset(charset).at(|| Location::new(file, text, charset_line, 1)));
                }
                let charset = known.unwrap_or(Charset::Unicode);
                let keyed =
                    glyphs.into_iter().filter_map(|(code, glyph)| Some((charset.character(code)?, glyph)));
                return Ok(Bitmaps { glyphs: keyed.collect(), ..font });
            }
            "ENDFONT" => return Err(wrong(number, "a FONTBOUNDINGBOX before the end")),
            _ => {}
        }
    }
    Err(Fault::new("the file is cut short: it has no ENDFONT").in_file(file))
}

/// Bits to a pixel.
fn grey_depth(text: &str) -> Option<usize> {
    text.parse().ok().filter(|depth| [1, 2, 4, 8].contains(depth))
}

/// Of a pixel in a row of hexadecimal digits.
fn shade(digits: &[u32], x: usize, depth: usize) -> Color {
    let level =
        (x * depth..(x + 1) * depth).fold(0, |level, bit| level << 1 | digits[bit / 4] >> (3 - bit % 4) & 1);
    if level == 0 { Color::CLEAR } else { Color::WHITE.with_alpha(level * 255 / ((1 << depth) - 1)) }
}

fn unknown_charset(charset: [&str; 2]) -> Fault {
    let name = shortened(&charset.join("-"));
    Fault::new(format!(
        "the `CHARSET_REGISTRY` {name} is not known, so its glyphs are numbered as in Unicode"
    ))
    .help("save the font with the encoding ISO10646-1")
    .warning()
}
