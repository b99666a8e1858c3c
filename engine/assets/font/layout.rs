//! Text in lines: broken, measured and drawn.

use unicode_width::UnicodeWidthChar;

use super::Font;
use super::glyph::GlyphPart;
use crate::math::{Rect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList};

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
    pub outline: Option<Color>,
    pub shadow: Option<Color>,
    /// How many characters show, if not all. The rest still take their room.
    pub reveal: Option<usize>,
}

impl Layout {
    /// The operations that drawing `text` counts as.
    pub fn work(&self, text: &str) -> usize {
        (4 * text.len()) << (u8::from(self.outline.is_some()) + u8::from(self.shadow.is_some()))
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// Where it starts in the whole text.
    start: usize,
    width: f64,
    room: [f64; 2],
}

impl Font {
    /// Lines break at `\n` and, to fit `wrap`, at spaces, around a wide character, or failing those anywhere.
    /// The spaces at such a break take no room.
    fn lines<'a>(&'a self, whole: &'a str, wrap: f64) -> impl Iterator<Item = Line<'a>> {
        let mut rest = Some(whole);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let start = whole.len() - text.len();
            let mut width = 0.0;
            let mut room = self.room;
            let mut before = None;
            let mut last_break = None;
            for (at, c) in text.char_indices() {
                let so_far = || Line { text: &text[..at], start, width, room };
                if c == '\n' {
                    rest = Some(&text[at + 1..]);
                    return Some(so_far());
                }
                let (advance, needed) = self.with_glyph(c, |glyph| (glyph.advance, glyph.room));
                let new_width = width + self.kerning(before, c) + advance;
                if wrap > 0.0 {
                    if before != Some(' ') && (c == ' ' || (at > 0 && c.width() == Some(2))) {
                        last_break = Some(so_far());
                    }
                    if new_width > wrap && at > 0 {
                        let line = last_break.unwrap_or_else(so_far);
                        let after = text[line.text.len()..].trim_start_matches(' ');
                        rest = after.strip_prefix('\n').or(Some(after).filter(|after| !after.is_empty()));
                        return Some(line);
                    }
                }
                width = new_width;
                room = [0, 1].map(|side| if needed[side] > room[side] { needed[side] } else { room[side] });
                before = Some(c);
            }
            Some(Line { text, start, width, room })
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
        let shown =
            layout.reveal.and_then(|count| text.char_indices().nth(count)).map_or(text.len(), |(at, _)| at);
        let mut pass = |part: GlyphPart, pivot: Vec2, color: Color| {
            let mut top = 0.0;
            for line in self.lines(text, layout.wrap).take_while(|line| line.start < shown) {
                let pen = vec2(-line.width * layout.align.share(), top + line.room[0]).floor() - pivot;
                let text = &line.text[..line.text.len().min(shown - line.start)];
                self.draw_line(list, text, part, pen, transform, color);
                top += line.room[0] + line.room[1];
            }
        };
        let as_faint = |other: Color| other.tinted(Color::WHITE.with_alpha(color.alpha()));
        if let Some(shadow) = layout.shadow.map(as_faint) {
            let pivot = pivot - Vec2::ONE * self.unit as f64;
            pass(GlyphPart::Shape, pivot, shadow);
            if layout.outline.is_some() {
                pass(GlyphPart::Outline, pivot, shadow);
            }
        }
        if let Some(outline) = layout.outline {
            pass(GlyphPart::Outline, pivot, as_faint(outline));
        }
        pass(GlyphPart::Letter, pivot, color);
    }

    /// `pen` is on the baseline, measured from the transform's position.
    fn draw_line(
        &self,
        list: &mut DrawList,
        text: &str,
        part: GlyphPart,
        mut pen: Vec2,
        transform: Transform,
        color: Color,
    ) {
        let view = list.view().rect().grown(2.0);
        let mut before = None;
        for c in text.chars() {
            pen.x += self.kerning(before.replace(c), c);
            pen.x += self.with_glyph(c, |glyph| {
                let corner = pen + glyph.offset(part);
                let outline =
                    || Rect::sized(corner, glyph.size(part)).corners().map(|corner| transform.apply(corner));
                let is_worth_making =
                    || !glyph.bitmap.pixels.is_empty() && Rect::around(outline()).meets(view);
                if let Some(image) =
                    glyph.images[part as usize].get().or_else(|| is_worth_making().then(|| glyph.image(part)))
                {
                    list.sprite(image, -corner, transform, color);
                }
                glyph.advance
            });
        }
    }
}
