//! The kinds of font, before they have a size or a style.

use ab_glyph::FontVec;

use super::{bdf, bmfont};
use crate::assets::picture::Picture;
use crate::assets::specs::FontSpec;
use crate::assets::{FileId, Folders, Sheet, Table, decode_text};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;
use crate::raster::Color;

/// A glyph's pixels, which are white unless the font has colours. `top` is the height of its first row above
/// the baseline.
#[derive(Clone, Default)]
pub struct Bitmap {
    pub width: usize,
    pub pixels: Vec<Color>,
    pub left: i64,
    pub top: i64,
    pub advance: f64,
}

impl Bitmap {
    pub fn from_fn(width: usize, height: usize, top: i64, color_at: impl Fn(usize, usize) -> Color) -> Self {
        let pixels = (0..width * height).map(|at| color_at(at % width, at / width)).collect();
        Self { width, pixels, left: 0, top, advance: width as f64 }
    }

    pub fn from_bits(width: usize, height: usize, top: i64, is_set: impl Fn(usize, usize) -> bool) -> Self {
        Self::from_fn(width, height, top, |x, y| if is_set(x, y) { Color::WHITE } else { Color::CLEAR })
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width.max(1)
    }

    /// Moves it down until no ink is over `ascent`. Returns how far the ink then goes below the baseline.
    pub fn lower_to(&mut self, ascent: i64) -> i64 {
        let is_inked = |row: &[Color]| row.iter().any(|color| color.alpha() > 0);
        let rows = || self.pixels.chunks(self.width.max(1));
        let Some((first, last)) = rows().position(is_inked).zip(rows().rposition(is_inked)) else { return 0 };
        self.top = self.top.min(ascent + first as i64);
        last as i64 + 1 - self.top
    }
}

#[derive(Default)]
pub struct Bitmaps {
    pub ascent: i64,
    pub descent: i64,
    pub glyphs: Table<char, Bitmap>,
    /// What to add between two characters.
    pub kerning: Table<[char; 2], f64>,
    /// A character that it lacks comes from the default font, before Unifont.
    pub borrows_from_default: bool,
    pub warnings: Vec<Fault>,
}

impl Bitmaps {
    /// The whole scale at which it fits a height.
    pub fn scale(&self, size: u32) -> usize {
        (i64::from(size) / (self.ascent + self.descent)).max(1) as usize
    }
}

pub enum Face {
    Bitmaps(Bitmaps),
    Outlines(FontVec),
}

impl Face {
    pub fn read(folders: &Folders, file: &FileId) -> Result<Self> {
        let label = folders.label(file);
        let unknown = || Fault::new("this is not a kind of font that can be drawn");
        folders.decode(file, |bytes| match bytes.first_chunk() {
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => Self::outlines(bytes),
            Some([b'B', b'M', b'F', _]) => bmfont::from_binary(bytes)?.load(folders, file).map(Self::Bitmaps),
            _ if Picture::is_one(bytes) => {
                Err(unknown().help("say how the picture is cut into glyphs under [font.NAME] in game.toml"))
            }
            _ => match decode_text(&label, bytes) {
                Ok(text) if bdf::is_one(&text) => bdf::parse(&label, &text),
                Ok(text) if text.trim_start().starts_with('<') => {
                    bmfont::from_xml(&label, &text)?.load(folders, file)
                }
                Ok(text) if text.lines().any(|line| line.starts_with("common ")) => {
                    bmfont::from_text(&label, &text)?.load(folders, file)
                }
                // Only its comments and properties can be other than ASCII, and old ones are seldom UTF-8.
                Err(_)
                    if let Ok(text) = decode_text(&label, String::from_utf8_lossy(bytes).as_bytes())
                        && bdf::is_one(&text) =>
                {
                    bdf::parse(&label, &text)
                }
                Err(fault) if bytes.starts_with(b"info ") => Err(fault),
                _ => Err(unknown().help("use TTF, OTF, BDF or BMFont")),
            }
            .map(Self::Bitmaps),
        })
    }

    fn outlines(bytes: &[u8]) -> Result<Self> {
        // The parser passes over tables that lie beyond the end, and would draw nothing.
        let number =
            |at: usize| bytes.get(at..)?.first_chunk().map(|&number| u64::from(u32::from_be_bytes(number)));
        let tables = if bytes.starts_with(b"ttcf") { 0 } else { number(4).unwrap_or(0) as usize >> 16 };
        let is_whole = (0..tables).all(|table| {
            number(20 + 16 * table)
                .zip(number(24 + 16 * table))
                .is_some_and(|(at, size)| at + size <= bytes.len() as u64)
        });
        let font = guarded(|| Ok(FontVec::try_from_vec(bytes.to_vec()).ok().filter(|_| is_whole)))?;
        font.map(Self::Outlines)
            .ok_or_else(|| Fault::new("the font is damaged or cut short").help("copy it again"))
    }

    /// A font whose glyphs are the cells of a picture.
    pub fn cut_from(sheet: &Sheet, spec: &FontSpec) -> Result<Self> {
        if sheet.is_canvas() {
            fail!("a font cannot be cut from a canvas, as its letters would not follow what is painted");
        }
        let [width, height] = spec.frame_size.unwrap_or(sheet.image(0).sides());
        let [columns, rows] = [sheet.whole_size[0] / width, sheet.whole_size[1] / height];
        let wanted = spec.characters.as_ref().map(|text| Vec::from_iter(text.chars().filter(|&c| c != '\n')));
        let least = wanted.as_ref().map_or(2, Vec::len);
        if columns * rows < least || width.max(height) > limits::FONT_SIZE as usize {
            let message = format!(
                "`{}` holds {} of {width}x{height} pixels, and the font needs {least} glyphs",
                sheet.name,
                columns * rows
            );
            return Err(Fault::new(message).help("give the size of one glyph as `frame_size`"));
        }
        let characters =
            wanted.unwrap_or_else(|| (' '..).take((columns * rows).min(limits::FRAMES)).collect());
        let spacing = spec.spacing.unwrap_or(f64::from(spec.proportional));
        let blank = if spec.proportional { width.div_ceil(2) as f64 } else { width as f64 + spacing };
        let mut font = Bitmaps { ascent: height as i64, ..Bitmaps::default() };
        font.glyphs.insert(' ', Bitmap { advance: blank, ..Bitmap::default() });
        for (index, &c) in characters.iter().enumerate() {
            let color_at = |x, y| sheet.color(index % columns * width + x, index / columns * height + y);
            let is_inked = |&x: &usize| (0..height).any(|y| color_at(x, y).alpha() > 0);
            let Some((first, last)) = (0..width).find(is_inked).zip((0..width).rfind(is_inked)) else {
                continue;
            };
            let kept = if spec.proportional { first..last + 1 } else { 0..width };
            let glyph = Bitmap::from_fn(kept.len(), height, font.ascent, |x, y| color_at(kept.start + x, y));
            font.glyphs.insert(c, Bitmap { advance: glyph.advance + spacing, ..glyph });
        }
        // Many sheets have letters of only one case.
        for (lower, upper) in ('a'..='z').zip('A'..='Z') {
            if let Some(glyph) = font.glyphs.get(&lower).or(font.glyphs.get(&upper)).cloned() {
                font.glyphs.entry(lower).or_insert_with(|| glyph.clone());
                font.glyphs.entry(upper).or_insert(glyph);
            }
        }
        Ok(Self::Bitmaps(font))
    }
}
