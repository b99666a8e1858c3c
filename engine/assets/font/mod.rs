//! Fonts: a face of any kind at one size and style, which makes its glyphs as they are needed.

mod bdf;
mod bmfont;
mod builtin;
mod charset;
mod face;
mod glyph;
mod layout;

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::rc::Rc;

use ab_glyph::{Font as _, FontVec, ScaleFont};
pub use builtin::{BUILT_IN, Fallback};
pub use face::Face;
pub use layout::{Align, Layout};
use unicode_width::UnicodeWidthChar;

use self::builtin::Fixed;
use self::face::Bitmap;
use self::glyph::Glyph;
use super::Table;
use crate::fault::guarded;
use crate::limits;
use crate::raster::Color;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontChoice {
    /// The built-in font when there is none.
    pub file: Option<crate::value::Text>,
    /// In pixels. When there is none: a bitmap font's own size, 16 for outlines, 10 built in.
    pub size: Option<u32>,
    pub bold: bool,
    pub italic: bool,
    pub smooth: bool,
}

/// Unusual glyphs are forgotten once a font holds this many pixels of them.
const PIXELS_KEPT: usize = 1 << 20;

pub struct Font {
    choice: FontChoice,
    face: Option<Rc<Face>>,
    fallback: Rc<Fallback>,
    size: u32,
    /// The width of an outline, and the offset of a shadow.
    unit: usize,
    room: [f64; 2],
    ascii: Box<[OnceCell<Box<Glyph>>; 128]>,
    others: RefCell<Table<char, Glyph>>,
    pixels_kept: Cell<usize>,
}

impl Font {
    pub fn built_in(size: u32) -> Self {
        Self::new(FontChoice { size: Some(size), ..FontChoice::default() }, None, Rc::default())
    }

    pub(super) fn new(choice: FontChoice, face: Option<Rc<Face>>, fallback: Rc<Fallback>) -> Self {
        let size = choice.size.unwrap_or(match face.as_deref() {
            None => 10,
            Some(Face::Bitmaps(font)) => (font.ascent + font.descent) as u32,
            Some(Face::Outlines(_)) => 16,
        });
        let room = match face.as_deref() {
            None => {
                let fixed = Fixed::fitting(size);
                [fixed.ascent(), fixed.height() - fixed.ascent()].map(|side| (side * fixed.scale) as f64)
            }
            Some(Face::Bitmaps(font)) => {
                [font.ascent, font.descent].map(|side| (side * font.scale(size) as i64) as f64)
            }
            Some(Face::Outlines(font)) => {
                let font = em_scaled(font, size);
                [font.ascent(), font.line_gap() - font.descent()]
                    .map(|side| (f64::from(side) - 0.01).ceil().max(0.0).min(4.0 * f64::from(size)))
            }
        };
        let unit = match face.as_deref() {
            None => Fixed::fitting(size).scale,
            Some(Face::Bitmaps(font)) => font.scale(size),
            Some(Face::Outlines(_)) => (size as usize / 16).max(1),
        };
        let ascii = Box::new([const { OnceCell::new() }; 128]);
        Self {
            choice,
            face,
            fallback,
            size,
            unit,
            room,
            ascii,
            others: RefCell::default(),
            pixels_kept: Cell::new(0),
        }
    }

    #[inline(always)]
    fn with_glyph<T>(&self, c: char, apply: impl FnOnce(&Glyph) -> T) -> T {
        let other;
        apply(match self.ascii.get(c as usize) {
            Some(glyph) => glyph.get_or_init(|| Box::new(self.make_glyph(c))),
            None => {
                other = self.other_glyph(c);
                &other
            }
        })
    }

    fn other_glyph(&self, c: char) -> RefMut<'_, Glyph> {
        let mut others = self.others.borrow_mut();
        if self.pixels_kept.get() > PIXELS_KEPT {
            others.clear();
            self.pixels_kept.set(0);
        }
        let make = || {
            let glyph = self.make_glyph(c);
            self.pixels_kept.update(|kept| kept + glyph.bitmap.pixels.len());
            glyph
        };
        RefMut::map(others, |others| others.entry(c).or_insert_with(make))
    }

    fn make_glyph(&self, c: char) -> Glyph {
        if c == '\t' || c.is_control() {
            let advance = if c == '\t' { 4.0 * self.make_glyph(' ').advance } else { 0.0 };
            let mut glyph = self.styled(&Bitmap::default(), 1, self.room);
            glyph.advance = advance;
            return glyph;
        }
        let own = match self.face.as_deref() {
            None => Some(Fixed::fitting(self.size)).and_then(|fixed| Some((fixed.glyph(c)?, fixed.scale))),
            Some(Face::Bitmaps(font)) => {
                let borrowed = || {
                    let height = (font.ascent + font.descent) as u32;
                    if font.borrows_from_default { Fixed::fitting(height).glyph(c) } else { None }
                };
                font.glyphs.get(&c).cloned().or_else(borrowed).map(|bitmap| (bitmap, font.scale(self.size)))
            }
            Some(Face::Outlines(font)) => {
                guarded(|| Ok(self.outline(font, c))).ok().flatten().map(|bitmap| (bitmap, 1))
            }
        };
        let mut room = self.room;
        let (bitmap, scale) = own.unwrap_or_else(|| {
            let mut bitmap = self.fallback.glyph(c);
            let scale = ((self.size + 4) / Fallback::HEIGHT).max(1) as usize;
            if c.width() == Some(0) {
                // An accent goes over the letter before it.
                bitmap.left = -(bitmap.width as i64);
                bitmap.advance = 0.0;
            }
            if is_symbol(c) {
                let depth = bitmap.lower_to(room[0] as i64 / scale as i64);
                room[1] = room[1].max(depth as f64 * scale as f64);
            } else {
                room = [room[0].max(14.0 * scale as f64), room[1].max(2.0 * scale as f64)];
            }
            (bitmap, scale)
        });
        self.styled(&bitmap, scale, room)
    }

    fn outline(&self, font: &FontVec, c: char) -> Option<Bitmap> {
        let font = em_scaled(font, self.size);
        let glyph = Some(font.scaled_glyph(c)).filter(|glyph| glyph.id.0 != 0)?;
        let mut bitmap = Bitmap { advance: f64::from(font.h_advance(glyph.id)).round(), ..Bitmap::default() };
        let largest = 4.0 * limits::FONT_SIZE as f32;
        if let Some(outline) = font
            .outline_glyph(glyph)
            .filter(|outline| outline.px_bounds().width().max(outline.px_bounds().height()) < largest)
        {
            let bounds = outline.px_bounds();
            bitmap.width = bounds.width() as usize;
            bitmap.left = bounds.min.x as i64;
            bitmap.top = -bounds.min.y as i64;
            bitmap.pixels = vec![Color::CLEAR; bitmap.width * bounds.height() as usize];
            outline.draw(|x, y, coverage| {
                let level = if self.choice.smooth { coverage } else { f32::from(coverage >= 0.45) };
                let alpha = (level * 255.0 + 0.5) as u8;
                bitmap.pixels[y as usize * bitmap.width + x as usize] = Color::WHITE.with_alpha(alpha.into());
            });
        }
        Some(bitmap)
    }

    fn styled(&self, bitmap: &Bitmap, scale: usize, room: [f64; 2]) -> Glyph {
        let mut glyph = Glyph::styled(bitmap, scale, &self.choice, self.size, self.unit);
        glyph.room = room;
        glyph
    }

    #[inline(always)]
    fn kerning(&self, before: Option<char>, c: char) -> f64 {
        let (Some(face), Some(before)) = (self.face.as_deref(), before) else { return 0.0 };
        kerning(face, self.size, [before, c])
    }
}

/// Whether it stands by itself, so that it can move without spoiling a word or a drawing: punctuation, arrows, shapes
/// and emoji, but not accents, Braille or the parts of boxes.
fn is_symbol(c: char) -> bool {
    matches!(
        c,
        '\u{2000}'..='\u{20cf}'
            | '\u{2100}'..='\u{24ff}'
            | '\u{25a0}'..='\u{27ff}'
            | '\u{2900}'..='\u{2bff}'
            | '\u{1f000}'..='\u{1faff}'
    )
}

fn kerning(face: &Face, size: u32, pair: [char; 2]) -> f64 {
    match face {
        Face::Bitmaps(font) => font.kerning.get(&pair).map_or(0.0, |amount| amount * font.scale(size) as f64),
        Face::Outlines(font) => {
            f64::from(em_scaled(font, size).kern(font.glyph_id(pair[0]), font.glyph_id(pair[1]))).round()
        }
    }
}

/// Sizes are pixels to the em, as in other programs, so that a pixel font is crisp at its stated size.
fn em_scaled(font: &FontVec, size: u32) -> ab_glyph::PxScaleFont<&FontVec> {
    font.as_scaled(size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0))
}
