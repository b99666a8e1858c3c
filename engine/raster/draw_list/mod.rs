//! Records the drawing for one target, clipped, with the camera and the style that each item had.

mod pictures;
mod shapes;

use std::sync::Arc;

pub use pictures::Part;

use super::recolor::Copies;
use super::shapes::Shape;
use super::texture::Texture;
use super::zoom::Zoom;
use super::{Blend, Color, Frame, Image, Painter, Recolor, Style};
use crate::math::{PixelRect, Plane, Sampler, Vec2, pixel};

#[derive(Clone, Copy, Debug)]
pub(super) enum DrawSource {
    Flat,
    /// An image, and which of its pixels lies at the top left of the item's area.
    Image {
        image: u32,
        column: u16,
        row: u16,
    },
    Sampled {
        image: u32,
        sampler: u32,
    },
    Textured {
        image: u32,
        texture: u32,
    },
    Shape(u32),
    /// Pixels that were set side by side, from this one of the list's dots on.
    Dots(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DrawItem {
    /// Left, top, right and bottom: never empty, and inside the target.
    pub area: [u16; 4],
    /// Premultiplied: the colour of a shape or the tint of an image.
    pub color: u32,
    pub source: DrawSource,
    /// Indexes the list's manners.
    pub manner: u32,
}

impl DrawItem {
    pub fn rect(&self) -> PixelRect {
        let [left, top, right, bottom] = self.area.map(i64::from);
        PixelRect { left, top, right, bottom }
    }
}

/// How a part of an image is turned and scaled, and where in the image it starts.
pub(super) struct Placed {
    pub sampler: Sampler,
    pub corner: [u16; 2],
}

/// What is left to do to an item as it is painted.
pub(super) struct Manner {
    pub style: Style,
    pub is_zoomed: bool,
}

// A list's first manners are those with nothing but a blend.
pub(super) const PLAIN: u32 = Blend::Normal.number();
pub(super) const ONLY_ADDED: u32 = Blend::Add.number();
pub(super) const ONLY_MULTIPLIED: u32 = Blend::Multiply.number();

/// Positions are given in the world. Items, samplers and shapes count from the camera's pixel.
#[derive(Default)]
pub struct DrawList {
    target: PixelRect,
    /// The world pixel at the top left of the target.
    camera: [i64; 2],
    is_zoomed: bool,
    /// What may be drawn on, counted from the camera's pixel.
    clip: PixelRect,
    style: Style,
    /// What pictures are placed on, in place of the world.
    plane: Option<Plane>,
    /// Whether there is no zoom, style or plane.
    is_plain: bool,
    copies: Copies,
    /// The images before this one stand in for nothing.
    replaced: usize,
    covered_pixels: u64,
    pub(super) background: Option<Color>,
    /// For the whole target, when the items before `first_over_recolor` are painted.
    pub last_recolor: Option<Recolor>,
    pub(super) first_over_recolor: u32,
    /// There is one zoomed view to a list.
    pub(super) zoom: Zoom,
    pub(super) items: Vec<DrawItem>,
    pub(super) manners: Vec<Manner>,
    pub(super) images: Vec<Arc<Image>>,
    pub(super) samplers: Vec<Placed>,
    pub(super) textures: Vec<Texture>,
    pub(super) shapes: Vec<Shape>,
    pub(super) points: Vec<Vec2>,
    pub(super) dots: Vec<u32>,
}

impl DrawList {
    /// Starts afresh. With no background it is painted over what the target holds.
    pub fn begin(&mut self, width: usize, height: usize, background: Option<Color>) {
        self.target = PixelRect::of_size([width, height]);
        self.background = background;
        self.last_recolor = None;
        self.style = Style::default();
        self.plane = None;
        self.set_camera(Vec2::ZERO, 1.0);
        self.forget_items();
    }

    /// Lets go of every picture too.
    pub fn forget_items(&mut self) {
        self.covered_pixels = 0;
        self.replaced = 0;
        self.first_over_recolor = u32::MAX;
        self.copies.forget_if_full();
        self.items.clear();
        self.manners.truncate(Blend::NAMED.len());
        if self.manners.is_empty() {
            self.manners.extend(
                Blend::NAMED.map(|(_, blend)| Manner {
                    style: Style { blend, ..Style::default() },
                    is_zoomed: false,
                }),
            );
        }
        self.images.clear();
        self.samplers.clear();
        self.textures.clear();
        self.shapes.clear();
        self.points.clear();
        self.dots.clear();
    }

    /// What is drawn from now on lies over the recoloured target.
    pub fn end_recoloring(&mut self) {
        self.first_over_recolor = self.items.len() as u32;
    }

    /// Paints the items so far, which stand in for nothing, and puts the picture in their place.
    pub fn flatten(&mut self, painter: &mut Painter) -> Arc<Image> {
        let mut frame = Frame::default();
        let last_recolor = self.last_recolor.take();
        painter.paint(self, &mut frame);
        self.last_recolor = last_recolor;
        let mut image = Image::clear(self.size());
        (0..frame.height).for_each(|y| image.row_mut(y).copy_from_slice(frame.row(y)));
        let covered = self.covered_pixels;
        self.forget_items();
        self.covered_pixels = covered;
        self.push_item(self.target, Color::WHITE, DrawSource::Image { image: 0, column: 0, row: 0 }, PLAIN);
        self.images.push_mut(Arc::new(image)).clone()
    }

    pub fn size(&self) -> [usize; 2] {
        [self.target.width() as usize, self.target.height() as usize]
    }

    /// What erasing goes back to.
    pub(super) fn backdrop(&self) -> u32 {
        self.background.map_or(0, |background| background.with_alpha(255).0)
    }

    /// `corner` is floored apart from what is drawn, so that things never shift against each other. Ends any clip.
    pub fn set_camera(&mut self, corner: Vec2, zoom: f64) {
        self.is_zoomed = zoom != 1.0 && !self.target.is_empty();
        self.camera = match self.is_zoomed {
            true => self.zoom.set(corner, zoom, self.size()),
            false => [pixel(corner.x), pixel(corner.y)],
        };
        self.set_clip(None);
        self.note_change();
    }

    /// In the world.
    pub fn set_clip(&mut self, clip: Option<PixelRect>) {
        let all = self.unclipped();
        let clip = clip.map_or(all, |clip| self.counted_from_camera(clip).clipped(all));
        self.clip = if clip.is_empty() { PixelRect::default() } else { clip };
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Returns the one before.
    #[inline]
    pub fn set_style(&mut self, style: Style) -> Style {
        let before = std::mem::replace(&mut self.style, style);
        self.note_change();
        before
    }

    /// Runs `draw`, whose pictures lie on `plane`.
    pub fn on_plane(&mut self, plane: Option<Plane>, draw: impl FnOnce(&mut Self)) {
        if plane.is_some() {
            self.plane = plane;
            self.note_change();
            draw(self);
            self.plane = None;
            self.note_change();
        }
    }

    #[inline]
    fn note_change(&mut self) {
        self.is_plain = !self.is_zoomed && self.plane.is_none() && self.style.is_plain();
    }

    /// Runs `draw` in the target's own pixels, within the same clip.
    pub fn without_camera<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let view = (self.camera, self.is_zoomed, self.clip);
        self.clip = self.on_target(self.clip);
        self.camera = [0, 0];
        self.is_zoomed = false;
        self.note_change();
        let result = draw(self);
        (self.camera, self.is_zoomed, self.clip) = view;
        self.note_change();
        result
    }

    /// The part of the world, or of the plane, that can be drawn on.
    pub fn view(&self) -> PixelRect {
        self.seen_in(self.clip)
    }

    /// The whole target, whatever the clip.
    pub fn whole_view(&self) -> PixelRect {
        self.seen_in(self.unclipped())
    }

    /// The whole target, counted from the camera's pixel.
    fn unclipped(&self) -> PixelRect {
        if self.is_zoomed { self.zoom.reduced(self.target) } else { self.target }
    }

    fn seen_in(&self, in_view: PixelRect) -> PixelRect {
        let world = in_view.moved(self.camera[0], self.camera[1]);
        self.plane.map_or(world, |plane| plane.seen_in(world))
    }

    /// The first pixel of the target that shows a point, unless that is clipped.
    pub fn target_pixel(&self, point: Vec2) -> Option<[i64; 2]> {
        let [x, y] = self.in_view(point);
        let place = self.clip.contains(x, y).then(|| self.on_target(PixelRect::sized(x, y, 1, 1)))?;
        Some([place.left, place.top])
    }

    /// How many pixels the items cover, counting overlaps: a measure of the painting to come.
    pub fn covered_pixels(&self) -> u64 {
        self.covered_pixels
    }

    /// The part of the target that each item may touch.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = PixelRect> {
        self.items.iter().map(DrawItem::rect)
    }

    fn counted_from_camera(&self, world: PixelRect) -> PixelRect {
        world.moved(-self.camera[0], -self.camera[1])
    }

    fn in_view(&self, point: Vec2) -> [i64; 2] {
        [pixel(point.x) - self.camera[0], pixel(point.y) - self.camera[1]]
    }

    fn on_target(&self, in_view: PixelRect) -> PixelRect {
        if self.is_zoomed { self.zoom.magnified(in_view) } else { in_view }
    }

    /// Adds an item if any of `world` shows. `source` gets the part that does.
    #[inline(always)]
    fn push(
        &mut self,
        world: PixelRect,
        color: Color,
        is_recolored: bool,
        source: impl FnOnce(&mut Self, PixelRect) -> DrawSource,
    ) {
        let mut shown = self.counted_from_camera(world).clipped(self.clip);
        if shown.is_empty() || (color.alpha() == 0 && self.style.blend != Blend::Replace) {
            return;
        }
        let mut area = shown;
        let mut manner = PLAIN;
        if !self.is_plain {
            if self.is_zoomed {
                area = self.zoom.magnified(shown);
                if area.is_empty() {
                    return;
                }
                shown = self.zoom.reduced(area);
            }
            manner = self.manner(is_recolored);
        }
        self.covered_pixels += ((shown.width() - area.width()).max(0) * area.height()) as u64;
        let source = source(self, shown);
        self.push_item(area, color, source, manner);
    }

    #[inline(always)]
    fn push_item(&mut self, area: PixelRect, color: Color, source: DrawSource, manner: u32) {
        self.covered_pixels += (area.width() * area.height()) as u64;
        let area = [area.left as u16, area.top as u16, area.right as u16, area.bottom as u16];
        self.items.push(DrawItem { area, color: color.premultiplied(), source, manner });
    }

    /// `is_recolored` says whether the style's recolouring is still to be done.
    #[inline(never)]
    fn manner(&mut self, is_recolored: bool) -> u32 {
        let Style { blend, left_out, .. } = self.style;
        let recolor = self.style.recolor.as_ref().filter(|_| is_recolored);
        let suits = |known: &Manner| {
            (known.style.blend, known.style.left_out, known.is_zoomed) == (blend, left_out, self.is_zoomed)
                && known.style.recolor.as_ref() == recolor
        };
        if self.manners.get(blend.number() as usize).is_some_and(suits) {
            return blend.number();
        }
        if !self.manners.last().is_some_and(suits) {
            let style = Style { blend, left_out, recolor: recolor.cloned() };
            self.manners.push(Manner { style, is_zoomed: self.is_zoomed });
        }
        self.manners.len() as u32 - 1
    }
}
