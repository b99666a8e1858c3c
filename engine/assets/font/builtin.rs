//! The fonts that need no file: two of our own, X11's misc-fixed, and Unifont for every character that they lack.

use std::cell::RefCell;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{
    MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_13, iso_8859_15,
};
use embedded_graphics::prelude::*;
use unifont_bitmap::Unifont;

use super::face::{Bitmap, Bitmaps, Face};

pub struct PixelFont {
    pub name: &'static str,
    /// Paragraphs, each a line of characters over the rows of their glyphs, all parted by spaces.
    drawing: &'static str,
    /// The rows above the baseline, with and without the gap between lines.
    ascent: i64,
    capital_height: i64,
    descent: i64,
    space: f64,
}

pub const BUILT_IN: [PixelFont; 2] = [
    PixelFont {
        name: "tiny",
        drawing: include_str!("tiny.txt"),
        ascent: 5,
        capital_height: 5,
        descent: 1,
        space: 3.0,
    },
    PixelFont {
        name: "chunky",
        drawing: include_str!("chunky.txt"),
        ascent: 8,
        capital_height: 7,
        descent: 2,
        space: 4.0,
    },
];

impl Face {
    pub fn built_in(name: &str) -> Option<Self> {
        let &PixelFont { drawing, ascent, capital_height, descent, space, .. } =
            BUILT_IN.iter().find(|font| font.name == name)?;
        let mut font = Bitmaps { ascent, descent, borrows_from_default: true, ..Bitmaps::default() };
        font.glyphs.insert(' ', Bitmap { advance: space, ..Bitmap::default() });
        let lines = Vec::from_iter(drawing.lines().map(|line| Vec::from_iter(line.split_whitespace())));
        for (characters, rows) in lines.split(Vec::is_empty).filter_map(<[_]>::split_first) {
            for (index, c) in characters.iter().flat_map(|word| word.chars()).enumerate() {
                let is_set = |x: usize, y: usize| rows[y][index].as_bytes()[x] == b'#';
                let glyph = Bitmap::from_bits(rows[0][index].len(), rows.len(), capital_height, is_set);
                font.glyphs.insert(c, Bitmap { advance: glyph.advance + 1.0, ..glyph });
            }
        }
        Some(Self::Bitmaps(font))
    }
}

macro_rules! sizes {
    ($($font:ident),*) => {
        [$(&[iso_8859_1::$font, iso_8859_2::$font, iso_8859_5::$font, iso_8859_7::$font, iso_8859_9::$font, iso_8859_13::$font, iso_8859_15::$font]),*]
    };
}

/// From small to large, each in several alphabets.
const SIZES: [&[MonoFont]; 8] =
    sizes!(FONT_4X6, FONT_5X8, FONT_6X10, FONT_6X12, FONT_7X14, FONT_9X15, FONT_9X18, FONT_10X20);

pub struct Fixed {
    alphabets: &'static [MonoFont<'static>],
    pub scale: usize,
}

impl Fixed {
    /// The tallest size that fits, at a whole scale; of equals, the most detailed.
    pub fn fitting(size: u32) -> Self {
        let scaled = |alphabets: &'static [MonoFont]| Self {
            alphabets,
            scale: (size / alphabets[0].character_size.height) as usize,
        };
        let best = SIZES.into_iter().map(scaled).max_by_key(|fixed| fixed.height() * fixed.scale);
        best.filter(|fixed| fixed.scale > 0).unwrap_or(Self { alphabets: SIZES[0], scale: 1 })
    }

    pub fn height(&self) -> usize {
        self.alphabets[0].character_size.height as usize
    }

    pub fn ascent(&self) -> usize {
        self.alphabets[0].baseline as usize + 1
    }

    pub fn glyph(&self, c: char) -> Option<Bitmap> {
        // A character that an alphabet lacks maps to its question mark.
        let font = self
            .alphabets
            .iter()
            .find(|font| c == '?' || font.glyph_mapping.index(c) != font.glyph_mapping.index('?'))?;
        let cell = font.character_size;
        let index = font.glyph_mapping.index(c) as u32;
        let columns = font.image.size().width / cell.width;
        let corner =
            Point::new((index % columns * cell.width) as i32, (index / columns * cell.height) as i32);
        let is_set = |x, y| {
            font.image.pixel(corner + Point::new(x as i32, y as i32)).is_some_and(|pixel| pixel.is_on())
        };
        Some(Bitmap::from_bits(cell.width as usize, self.height(), self.ascent() as i64, is_set))
    }
}

/// Unpacks its pages as they are needed.
#[derive(Default)]
pub struct Fallback(RefCell<Option<Box<Unifont>>>);

impl Fallback {
    pub const HEIGHT: u32 = 16;

    pub fn glyph(&self, c: char) -> Bitmap {
        let mut unifont = self.0.borrow_mut();
        let bitmap = unifont.get_or_insert_with(|| Box::new(Unifont::open())).load_bitmap(c.into());
        let width = if bitmap.is_wide() { 16 } else { 8 };
        let bytes = bitmap.get_bytes();
        Bitmap::from_bits(width, 16, 14, |x, y| bytes[(y * width + x) / 8] << (x % 8) >= 0x80)
    }
}
