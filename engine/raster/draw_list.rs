//! Records a frame's drawing, clipped to the screen.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::shapes::Shape;
use super::{Color, Image};
use crate::math::{PixelRect, Rect, Sampler, Transform, Vec2, pixel};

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
    Shape(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DrawItem {
    /// Left, top, right and bottom: never empty, and inside the screen.
    pub area: [u16; 4],
    /// Premultiplied: the colour of a shape or the tint of an image.
    pub color: u32,
    pub source: DrawSource,
}

#[derive(Default)]
pub struct DrawList {
    screen: PixelRect,
    /// The world pixel at the top left of the screen.
    camera: [i64; 2],
    pub(super) background: Option<Color>,
    pub(super) items: Vec<DrawItem>,
    pub(super) images: Vec<Arc<Image>>,
    pub(super) samplers: Vec<Sampler>,
    pub(super) shapes: Vec<Shape>,
    pub(super) points: Vec<Vec2>,
    covered_pixels: u64,
}

impl DrawList {
    /// Starts a frame. With no background it is painted over what the canvas holds.
    pub fn begin(&mut self, width: usize, height: usize, background: Option<Color>) {
        self.screen = PixelRect::sized(0, 0, width as i64, height as i64);
        self.background = background;
        self.camera = [0, 0];
        self.covered_pixels = 0;
        self.items.clear();
        self.images.clear();
        self.samplers.clear();
        self.shapes.clear();
        self.points.clear();
    }

    pub fn size(&self) -> [usize; 2] {
        [self.screen.width() as usize, self.screen.height() as usize]
    }

    /// Floored apart from what is drawn, so that things never shift against each other.
    pub fn set_camera(&mut self, corner: Vec2) {
        self.camera = [pixel(corner.x), pixel(corner.y)];
    }

    /// The part of the world that is on screen.
    pub fn view(&self) -> PixelRect {
        self.screen.moved(self.camera[0], self.camera[1])
    }

    /// How many pixels the items cover, counting overlaps: a measure of the painting to come.
    pub fn covered_pixels(&self) -> u64 {
        self.covered_pixels
    }

    /// Adds an item if any of `world` is on screen. `source` gets the part that is.
    #[inline(always)]
    fn push(
        &mut self,
        world: PixelRect,
        color: Color,
        source: impl FnOnce(&mut Self, PixelRect) -> DrawSource,
    ) {
        let area = world.moved(-self.camera[0], -self.camera[1]).clipped(self.screen);
        if !area.is_empty() && color.0 >> 24 != 0 {
            self.covered_pixels += (area.width() * area.height()) as u64;
            let source = source(self, area);
            let area = [area.left as u16, area.top as u16, area.right as u16, area.bottom as u16];
            self.items.push(DrawItem { area, color: color.premultiplied(), source });
        }
    }

    #[inline(always)]
    fn keep(&mut self, image: &Arc<Image>) -> u32 {
        let mut index = image.listed_at.load(Relaxed);
        if !self.images.get(index as usize).is_some_and(|listed| Arc::ptr_eq(listed, image)) {
            index = self.images.len() as u32;
            image.listed_at.store(index, Relaxed);
            self.images.push(image.clone());
        }
        index
    }

    /// Draws `image` unturned with its top-left corner at (`x`, `y`).
    #[inline]
    pub fn blit(&mut self, image: &Arc<Image>, x: i64, y: i64, tint: Color) {
        self.push(image.ink.moved(x, y), tint, |list, area| DrawSource::Image {
            image: list.keep(image),
            column: (area.left + list.camera[0] - x) as u16,
            row: (area.top + list.camera[1] - y) as u16,
        });
    }

    /// Draws `image` with its point `pivot` at the transform's position.
    #[inline]
    pub fn sprite(&mut self, image: &Arc<Image>, pivot: Vec2, transform: Transform, tint: Color) {
        if transform.is_plain() {
            let corner = transform.position - pivot;
            self.blit(image, pixel(corner.x), pixel(corner.y), tint);
        } else {
            self.sample(image, pivot, transform, tint);
        }
    }

    #[inline(never)]
    fn sample(&mut self, image: &Arc<Image>, pivot: Vec2, transform: Transform, tint: Color) {
        if let Some(sampler) = Sampler::new(image.width(), image.height(), pivot, transform) {
            self.push(sampler.bounds, tint, |list, _| {
                list.samplers.push(sampler.moved(-list.camera[0], -list.camera[1]));
                DrawSource::Sampled { image: list.keep(image), sampler: list.samplers.len() as u32 - 1 }
            });
        }
    }

    pub fn fill_rect(&mut self, rect: PixelRect, color: Color) {
        self.push(rect, color, |_, _| DrawSource::Flat);
    }

    /// The outermost pixels of `rect`.
    pub fn frame_rect(&mut self, rect: PixelRect, color: Color) {
        if rect.width() <= 2 || rect.height() <= 2 {
            return self.fill_rect(rect, color);
        }
        let sides = PixelRect { top: rect.top + 1, bottom: rect.bottom - 1, ..rect };
        self.fill_rect(PixelRect { bottom: sides.top, ..rect }, color);
        self.fill_rect(PixelRect { top: sides.bottom, ..rect }, color);
        self.fill_rect(PixelRect { right: rect.left + 1, ..sides }, color);
        self.fill_rect(PixelRect { left: rect.right - 1, ..sides }, color);
    }

    #[inline(always)]
    fn shape(&mut self, bounds: Rect, color: Color, shape: Shape) {
        self.push(bounds.grown(2.0).pixels(), color, |list, _| {
            list.shapes.push(shape);
            DrawSource::Shape(list.shapes.len() as u32 - 1)
        });
    }

    fn on_screen(&self, point: Vec2) -> [i64; 2] {
        [pixel(point.x) - self.camera[0], pixel(point.y) - self.camera[1]]
    }

    fn segment(&mut self, from: Vec2, to: Vec2, open: bool, color: Color) {
        let covered = self.covered_pixels;
        self.shape(
            Rect::between(from, to),
            color,
            Shape::Line { from: self.on_screen(from), to: self.on_screen(to), open },
        );
        // A line covers far less than its bounds.
        self.covered_pixels = self.covered_pixels.min(covered + 4 * self.screen.width() as u64);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.segment(from, to, false, color);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f64, filled: bool, color: Color) {
        if radius >= 0.0 {
            let shape = Shape::Circle { centre: self.on_screen(centre), radius, filled };
            self.shape(Rect::between(centre, centre).grown(radius), color, shape);
        }
    }

    pub fn polygon(&mut self, corners: &[Vec2], filled: bool, color: Color) {
        if filled {
            let first = self.points.len();
            let camera = self.view().rect().min;
            self.points.extend(corners.iter().map(|corner| corner.floor() - camera));
            self.shape(
                Rect::around(corners.iter().copied()),
                color,
                Shape::Polygon(first..self.points.len()),
            );
        } else {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                self.segment(*from, *to, true, color);
            }
        }
    }
}
