//! One character at one size and style, and the pictures of it that have been needed.

use std::cell::OnceCell;
use std::sync::Arc;

use super::FontChoice;
use super::face::Bitmap;
use crate::limits;
use crate::math::{Vec2, vec2};
use crate::raster::{Color, Image};

#[derive(Clone, Copy, PartialEq)]
pub enum GlyphPart {
    Letter,
    /// The letter in white.
    Shape,
    /// What an outline adds to that.
    Outline,
}

pub struct Glyph {
    /// Styled, but not yet scaled. Its images are made only if it comes on screen.
    pub bitmap: Bitmap,
    scale: usize,
    /// The width of its outline, before scaling.
    reach: usize,
    pub images: [OnceCell<Arc<Image>>; 3],
    /// From the pen on the baseline to the letter's corner.
    offset: Vec2,
    pub advance: f64,
    /// The room it needs above and below the baseline. Only a fallback glyph needs more than its font.
    pub room: [f64; 2],
}

impl Glyph {
    /// Scales a bitmap, smears it rightwards for bold, and leans it for italic. `unit` is the width of an outline.
    pub fn styled(bitmap: &Bitmap, scale: usize, choice: &FontChoice, size: u32, unit: usize) -> Self {
        let height = bitmap.height();
        let scale = scale.min(4 * limits::FONT_SIZE as usize / bitmap.width.max(height).max(1)).max(1);
        let weight = if choice.bold { (size as usize / 24 / scale).max(1) } else { 0 };
        let lean = |y: usize| if choice.italic { (bitmap.top - y as i64 - 1).div_euclid(4) } else { 0 };
        let least_lean = lean(height.saturating_sub(1));
        let width = bitmap.width + weight + (lean(0) - least_lean) as usize;
        let color_at = |x: usize, y: usize| {
            let x = x as i64 - (lean(y) - least_lean);
            let smeared = (x - weight as i64).max(0)..(x + 1).min(bitmap.width as i64);
            let colors = smeared.map(|x| bitmap.pixels[y * bitmap.width + x as usize]);
            colors.max_by_key(|color| color.0).unwrap_or_default()
        };
        let is_blank = bitmap.pixels.iter().all(|color| color.alpha() == 0);
        Self {
            bitmap: Bitmap::from_fn(width, if is_blank { 0 } else { height }, bitmap.top, color_at),
            scale,
            reach: (unit / scale).max(1),
            images: Default::default(),
            offset: vec2((bitmap.left + least_lean) as f64, -bitmap.top as f64) * scale as f64,
            advance: (bitmap.advance + weight as f64) * scale as f64,
            room: [0.0; 2],
        }
    }

    #[inline(always)]
    fn margin(&self, part: GlyphPart) -> usize {
        if part == GlyphPart::Outline { self.reach } else { 0 }
    }

    /// From the pen on the baseline to the corner of a part's image.
    #[inline(always)]
    pub fn offset(&self, part: GlyphPart) -> Vec2 {
        self.offset - Vec2::ONE * (self.margin(part) * self.scale) as f64
    }

    pub fn size(&self, part: GlyphPart) -> Vec2 {
        let [width, height] =
            [self.bitmap.width, self.bitmap.height()].map(|side| side + 2 * self.margin(part));
        vec2(width as f64, height as f64) * self.scale as f64
    }

    pub fn image(&self, part: GlyphPart) -> &Arc<Image> {
        self.images[part as usize].get_or_init(|| {
            let outline = (part == GlyphPart::Outline).then(|| self.outline());
            let bitmap = outline.as_ref().unwrap_or(&self.bitmap);
            let in_white = |color: Color| Color::WHITE.with_alpha(color.alpha());
            let is_white = bitmap.pixels.iter().all(|&color| color.alpha() == 0 || color == in_white(color));
            let is_stencil = is_white || part == GlyphPart::Shape;
            let color_at = |x: usize, y: usize| {
                let color = bitmap.pixels[y / self.scale * bitmap.width + x / self.scale];
                if is_stencil { in_white(color) } else { color }
            };
            let size = self.size(part);
            let mut image = Image::from_fn(size.x as usize, size.y as usize, color_at);
            image.is_stencil = is_stencil;
            Arc::new(image)
        })
    }

    /// The letter spread sideways and then down, less what the letter hides.
    fn outline(&self) -> Bitmap {
        let Self { ref bitmap, reach, .. } = *self;
        let width = bitmap.width + 2 * reach;
        let height = bitmap.height();
        let near = |at: usize, side: usize| at.saturating_sub(2 * reach)..(at + 1).min(side);
        let strongest =
            |alphas: &mut dyn Iterator<Item = u32>| Color::WHITE.with_alpha(alphas.max().unwrap_or(0));
        let alpha = |x: usize, y: usize| bitmap.pixels[y * bitmap.width + x].alpha();
        let wide = Bitmap::from_fn(width, height, 0, |x, y| {
            strongest(&mut near(x, bitmap.width).map(|x| alpha(x, y)))
        });
        Bitmap::from_fn(width, height + 2 * reach, 0, |x, y| {
            let [letter_x, letter_y] = [x, y].map(|at| at.wrapping_sub(reach));
            if letter_x < bitmap.width && letter_y < height && alpha(letter_x, letter_y) == 255 {
                return Color::CLEAR;
            }
            strongest(&mut near(y, height).map(|y| wide.pixels[y * width + x].alpha()))
        })
    }
}
