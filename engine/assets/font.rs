//! Text: glyphs from any kind of font, laid out in lines, measured and drawn.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use ab_glyph::{Font as _, FontVec, ScaleFont};
use unicode_width::UnicodeWidthChar;

use super::bdf::Bdf;
use super::builtin_font::{Fallback, Fixed};
use super::{Table, decode_text};
use crate::fault::{Fault, Result, guarded};
use crate::limits;
use crate::math::{Rect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList, Image};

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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

impl Align {
    /// How much of a line lies to the left of its anchor.
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub align: Align,
    /// The width at which lines break, or 0 for none.
    pub wrap: f64,
}

/// A glyph's coverage. `top` is the height of its first row above the baseline.
#[derive(Clone)]
pub struct Bitmap {
    pub width: usize,
    pub coverage: Vec<u8>,
    pub left: i64,
    pub top: i64,
    pub advance: f64,
}

impl Bitmap {
    pub fn from_bits(width: usize, height: usize, top: i64, is_set: impl Fn(usize, usize) -> bool) -> Self {
        let coverage =
            (0..width * height).map(|at| if is_set(at % width, at / width) { 255 } else { 0 }).collect();
        Self { width, coverage, left: 0, top, advance: width as f64 }
    }
}

pub enum Face {
    Bitmaps(Bdf),
    Outlines(FontVec),
}

impl Face {
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self> {
        if !matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf")) {
            let text =
                decode_text(file, bytes).ok().filter(|text| text.trim_start().starts_with("STARTFONT"));
            let text = text.ok_or_else(|| {
                Fault::new("this is not a kind of font that can be drawn").help("use TTF, OTF or BDF")
            })?;
            return Bdf::parse(file, &text).map(Self::Bitmaps);
        }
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
}

/// Unusual glyphs are forgotten once a font holds this many pixels of them.
const PIXELS_KEPT: usize = 4 << 20;

struct Glyph {
    /// Styled, but not yet scaled. Its `image` is made only if it comes on screen.
    bitmap: Bitmap,
    scale: usize,
    image: OnceCell<Arc<Image>>,
    /// From the pen on the baseline to the image's corner.
    offset: Vec2,
    advance: f64,
    /// The room it needs above and below the baseline. Only a fallback glyph needs more than its font.
    room: [f64; 2],
}

impl Glyph {
    fn size(&self) -> Vec2 {
        vec2(self.bitmap.width as f64, (self.bitmap.coverage.len() / self.bitmap.width.max(1)) as f64)
            * self.scale as f64
    }

    fn image(&self) -> &Arc<Image> {
        self.image.get_or_init(|| {
            let Self { bitmap, scale, .. } = self;
            let size = self.size();
            let color = |x: usize, y: usize| {
                Color::from_rgba([255, 255, 255, bitmap.coverage[y / scale * bitmap.width + x / scale]])
            };
            Arc::new(Image::from_fn(size.x as usize, size.y as usize, color))
        })
    }
}

pub struct Font {
    choice: FontChoice,
    face: Option<Rc<Face>>,
    fallback: Rc<Fallback>,
    size: u32,
    room: [f64; 2],
    ascii: Box<[OnceCell<Box<Glyph>>; 128]>,
    others: RefCell<Table<char, Glyph>>,
    pixels_kept: Cell<usize>,
}

struct Line<'a> {
    text: &'a str,
    width: f64,
    room: [f64; 2],
}

impl Font {
    pub fn built_in(size: u32) -> Self {
        Self::new(FontChoice { size: Some(size), ..FontChoice::default() }, None, Rc::default())
    }

    pub(super) fn new(choice: FontChoice, face: Option<Rc<Face>>, fallback: Rc<Fallback>) -> Self {
        let size = choice.size.unwrap_or(match face.as_deref() {
            None => 10,
            Some(Face::Bitmaps(bdf)) => (bdf.ascent + bdf.descent) as u32,
            Some(Face::Outlines(_)) => 16,
        });
        let room = match face.as_deref() {
            None => {
                let fixed = Fixed::fitting(size);
                [fixed.ascent(), fixed.height() - fixed.ascent()].map(|side| (side * fixed.scale) as f64)
            }
            Some(Face::Bitmaps(bdf)) => {
                [bdf.ascent, bdf.descent].map(|side| (side * bdf_scale(bdf, size) as i64) as f64)
            }
            Some(Face::Outlines(font)) => {
                let font = em_scaled(font, size);
                [font.ascent(), font.line_gap() - font.descent()]
                    .map(|side| (f64::from(side) - 0.01).ceil().max(0.0).min(4.0 * f64::from(size)))
            }
        };
        let ascii = Box::new([const { OnceCell::new() }; 128]);
        Self {
            choice,
            face,
            fallback,
            size,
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
            self.pixels_kept.update(|kept| kept + glyph.bitmap.coverage.len());
            glyph
        };
        RefMut::map(others, |others| others.entry(c).or_insert_with(make))
    }

    fn make_glyph(&self, c: char) -> Glyph {
        if c == '\t' || c.is_control() {
            let advance = if c == '\t' { 4.0 * self.make_glyph(' ').advance } else { 0.0 };
            return Glyph { advance, ..self.styled(&Bitmap::from_bits(0, 0, 0, |_, _| false), 1) };
        }
        let own = match self.face.as_deref() {
            None => Some(Fixed::fitting(self.size)).and_then(|fixed| Some((fixed.glyph(c)?, fixed.scale))),
            Some(Face::Bitmaps(bdf)) => {
                bdf.glyphs.get(&c).map(|bitmap| (bitmap.clone(), bdf_scale(bdf, self.size)))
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
            room = [room[0].max(14.0 * scale as f64), room[1].max(2.0 * scale as f64)];
            (bitmap, scale)
        });
        Glyph { room, ..self.styled(&bitmap, scale) }
    }

    fn outline(&self, font: &FontVec, c: char) -> Option<Bitmap> {
        let font = em_scaled(font, self.size);
        let glyph = Some(font.scaled_glyph(c)).filter(|glyph| glyph.id.0 != 0)?;
        let mut bitmap = Bitmap {
            width: 0,
            coverage: Vec::new(),
            left: 0,
            top: 0,
            advance: f64::from(font.h_advance(glyph.id)).round(),
        };
        let largest = 4.0 * limits::FONT_SIZE as f32;
        if let Some(outline) = font
            .outline_glyph(glyph)
            .filter(|outline| outline.px_bounds().width().max(outline.px_bounds().height()) < largest)
        {
            let bounds = outline.px_bounds();
            bitmap.width = bounds.width() as usize;
            bitmap.left = bounds.min.x as i64;
            bitmap.top = -bounds.min.y as i64;
            bitmap.coverage = vec![0; bitmap.width * bounds.height() as usize];
            outline.draw(|x, y, coverage| {
                let level = if self.choice.smooth { coverage } else { f32::from(coverage >= 0.45) };
                bitmap.coverage[y as usize * bitmap.width + x as usize] = (level * 255.0 + 0.5) as u8;
            });
        }
        Some(bitmap)
    }

    /// Scales a bitmap, smears it rightwards for bold, and leans it for italic.
    fn styled(&self, bitmap: &Bitmap, scale: usize) -> Glyph {
        let height = bitmap.coverage.len() / bitmap.width.max(1);
        let scale = scale.min(4 * limits::FONT_SIZE as usize / bitmap.width.max(height).max(1)).max(1);
        let weight = if self.choice.bold { (self.size as usize / 24 / scale).max(1) } else { 0 };
        let lean = |y: usize| if self.choice.italic { (bitmap.top - y as i64 - 1).div_euclid(4) } else { 0 };
        let least_lean = lean(height.saturating_sub(1));
        let width = bitmap.width + weight + (lean(0) - least_lean) as usize;
        let coverage = |x: usize, y: usize| {
            let x = x as i64 - (lean(y) - least_lean);
            let smeared = (x - weight as i64).max(0)..(x + 1).min(bitmap.width as i64);
            smeared.map(|x| bitmap.coverage[y * bitmap.width + x as usize]).max().unwrap_or(0)
        };
        let is_blank = bitmap.coverage.iter().all(|&level| level == 0);
        let coverage = (0..if is_blank { 0 } else { width * height })
            .map(|at| coverage(at % width, at / width))
            .collect();
        Glyph {
            bitmap: Bitmap { width, coverage, ..*bitmap },
            scale,
            image: OnceCell::new(),
            offset: vec2((bitmap.left + least_lean) as f64, -bitmap.top as f64) * scale as f64,
            advance: (bitmap.advance + weight as f64) * scale as f64,
            room: self.room,
        }
    }

    #[inline(always)]
    fn kerning(&self, before: Option<char>, c: char) -> f64 {
        let (Some(Face::Outlines(font)), Some(before)) = (self.face.as_deref(), before) else { return 0.0 };
        outline_kerning(font, self.size, before, c)
    }

    /// Lines break at `\n` and, to fit `wrap`, at a space, around a wide character, or failing those anywhere.
    fn lines<'a>(&'a self, text: &'a str, wrap: f64) -> impl Iterator<Item = Line<'a>> {
        let mut rest = Some(text);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut width = 0.0;
            let mut room = self.room;
            let mut before = None;
            let mut last_break = None;
            for (at, c) in text.char_indices() {
                let width_before = width;
                let (advance, needed) = self.with_glyph(c, |glyph| (glyph.advance, glyph.room));
                width += self.kerning(before, c) + advance;
                if wrap > 0.0 || c == '\n' {
                    let is_too_long = wrap > 0.0 && width > wrap && at > 0;
                    if c == '\n'
                        || c == ' '
                        || (at > 0 && c.width() == Some(2))
                        || (is_too_long && last_break.is_none())
                    {
                        let line = Line { text: &text[..at], width: width_before, room };
                        last_break = Some((line, at + usize::from(c == '\n' || c == ' ')));
                    }
                    if let Some((line, next)) = last_break.take_if(|_| c == '\n' || is_too_long) {
                        rest = Some(&text[next..]);
                        return Some(line);
                    }
                }
                room = [0, 1].map(|side| if needed[side] > room[side] { needed[side] } else { room[side] });
                before = Some(c);
            }
            Some(Line { text, width, room })
        })
    }

    pub fn measure(&self, text: &str, wrap: f64) -> Vec2 {
        self.lines(text, wrap)
            .fold(Vec2::ZERO, |size, line| vec2(size.x.max(line.width), size.y + line.room[0] + line.room[1]))
    }

    /// Draws with `pivot`, measured from the anchor of the first line's top, at the transform's position.
    pub fn draw(
        &self,
        list: &mut DrawList,
        text: &str,
        layout: Layout,
        pivot: Vec2,
        transform: Transform,
        color: Color,
    ) {
        let transform = transform.snapped(pivot);
        let mut top = 0.0;
        let view = list.view().rect().grown(2.0);
        for line in self.lines(text, layout.wrap) {
            let mut pen = vec2(-line.width * layout.align.share(), top + line.room[0]).floor();
            let mut before = None;
            for c in line.text.chars() {
                pen.x += self.kerning(before.replace(c), c);
                pen.x += self.with_glyph(c, |glyph| {
                    let corner = pen + glyph.offset - pivot;
                    let outline =
                        || Rect::sized(corner, glyph.size()).corners().map(|corner| transform.apply(corner));
                    let is_worth_making =
                        || !glyph.bitmap.coverage.is_empty() && Rect::around(outline()).meets(view);
                    if let Some(image) =
                        glyph.image.get().or_else(|| is_worth_making().then(|| glyph.image()))
                    {
                        list.sprite(image, -corner, transform, color);
                    }
                    glyph.advance
                });
            }
            top += line.room[0] + line.room[1];
        }
    }
}

fn outline_kerning(font: &FontVec, size: u32, before: char, c: char) -> f64 {
    f64::from(em_scaled(font, size).kern(font.glyph_id(before), font.glyph_id(c))).round()
}

fn bdf_scale(bdf: &Bdf, size: u32) -> usize {
    (i64::from(size) / (bdf.ascent + bdf.descent)).max(1) as usize
}

/// Sizes are pixels to the em, as in other programs, so that a pixel font is crisp at its stated size.
fn em_scaled(font: &FontVec, size: u32) -> ab_glyph::PxScaleFont<&FontVec> {
    font.as_scaled(size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0))
}
