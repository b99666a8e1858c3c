//! Records pictures: plain, turned and scaled, in parts, and in perspective.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{DrawList, DrawSource, PLAIN, Placed};
use crate::math::{PixelRect, Plane, Rect, Sampler, Transform, Vec2, pixel, vec2};
use crate::raster::texture::Texture;
use crate::raster::{Blend, Color, FloorView, Image, Recolor, Vertex, Window};

/// A rectangle of an image. What lies outside the image is clear.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub image: &'a Arc<Image>,
    pub area: PixelRect,
}

impl<'a> Part<'a> {
    pub fn all(image: &'a Arc<Image>) -> Self {
        Self { image, area: image.bounds() }
    }
}

/// A picture as the style's recolouring leaves it.
struct Prepared {
    /// Indexes the list's images.
    image: u32,
    tint: Color,
    is_still_to_recolor: bool,
}

#[inline(always)]
fn keep(images: &mut Vec<Arc<Image>>, image: &Arc<Image>) -> u32 {
    let mut index = image.listed_at.load(Relaxed);
    if !images.get(index as usize).is_some_and(|listed| Arc::ptr_eq(listed, image)) {
        index = images.len() as u32;
        image.listed_at.store(index, Relaxed);
        images.push(image.clone());
    }
    index
}

impl DrawList {
    /// Draws `image` unturned with its top-left corner at (`x`, `y`).
    #[inline]
    pub fn blit(&mut self, image: &Arc<Image>, x: i64, y: i64, tint: Color) {
        if !self.is_plain {
            return self.part(Part::all(image), Vec2::ZERO, Transform::at(vec2(x as f64, y as f64)), tint);
        }
        self.blit_plainly(image, x, y, tint);
    }

    #[inline(always)]
    fn blit_plainly(&mut self, image: &Arc<Image>, x: i64, y: i64, tint: Color) {
        let shown = self.counted_from_camera(image.ink.moved(x, y)).clipped(self.clip);
        if !shown.is_empty() && tint.alpha() != 0 {
            let image = keep(&mut self.images, image);
            self.push_item(shown, tint, self.unturned(image, shown, x, y), PLAIN);
        }
    }

    /// The quick way to a picture that is only moved, and has a style of its own. Returns false, having drawn
    /// nothing, where that needs [`set_style`](Self::set_style).
    #[inline]
    pub fn try_styled(
        &mut self,
        image: &Arc<Image>,
        corner: Vec2,
        mut tint: Color,
        blend: Blend,
        recolor: Option<&Recolor>,
    ) -> bool {
        let [x, y] = [pixel(corner.x), pixel(corner.y)];
        let shown = self.counted_from_camera(image.ink.moved(x, y)).clipped(self.clip);
        if !self.is_plain || shown.is_empty() {
            return self.is_plain;
        }
        let mut image = image;
        if let Some(recolor) = recolor {
            let Some(copy) = self.copies.get(image, recolor) else { return false };
            image = copy;
            tint = recolor.tint_to_keep(tint);
        }
        let image = keep(&mut self.images, image);
        self.push_item(shown, tint, self.unturned(image, shown, x, y), blend.number());
        true
    }

    #[inline(always)]
    fn unturned(&self, image: u32, shown: PixelRect, x: i64, y: i64) -> DrawSource {
        let column = (shown.left + self.camera[0] - x) as u16;
        let row = (shown.top + self.camera[1] - y) as u16;
        DrawSource::Image { image, column, row }
    }

    /// Draws `image` with its point `pivot` at the transform's position.
    #[inline]
    pub fn sprite(&mut self, image: &Arc<Image>, pivot: Vec2, transform: Transform, tint: Color) {
        if self.is_plain && transform.is_plain() {
            let corner = transform.position - pivot;
            self.blit_plainly(image, pixel(corner.x), pixel(corner.y), tint);
        } else {
            self.part(Part::all(image), pivot, transform, tint);
        }
    }

    /// As [`sprite`](Self::sprite), with `pivot` measured from the part's corner.
    #[inline(never)]
    pub fn part(&mut self, Part { image, area }: Part, pivot: Vec2, transform: Transform, tint: Color) {
        if transform.is_plain() && self.plane.is_none() {
            let corner = transform.position - pivot;
            let x = pixel(corner.x) - area.left;
            let y = pixel(corner.y) - area.top;
            let world = area.clipped(image.ink).moved(x, y);
            return self
                .push_picture(world, image, tint, |list, image, shown| list.unturned(image, shown, x, y));
        }
        self.sampled(Part { image, area }, pivot, transform.aligned(pivot), tint);
    }

    /// As [`sprite`](Self::sprite), but each pixel shows what lies under its middle, as in a map's editor.
    pub fn sprite_exactly(&mut self, image: &Arc<Image>, pivot: Vec2, transform: Transform, tint: Color) {
        let Transform { position, scale, .. } = transform;
        // Unturned and at its own size, that is only rounding, and a half always goes the same way.
        if transform.turn == vec2(1.0, 0.0) && scale.scaled(scale) == Vec2::ONE {
            self.sprite(image, pivot, Transform { position: position + vec2(0.5, 0.5), ..transform }, tint);
        } else {
            self.sampled(Part::all(image), pivot, transform, tint);
        }
    }

    #[inline(always)]
    fn sampled(&mut self, Part { image, area }: Part, pivot: Vec2, transform: Transform, tint: Color) {
        let inside = area.clipped(image.bounds());
        if inside.is_empty() {
            return;
        }
        let pivot = pivot - (inside.rect().min - area.rect().min);
        let size = [inside.width() as usize, inside.height() as usize];
        let sampler = match &self.plane {
            None => Sampler::exactly(size, pivot, transform),
            Some(plane) => Sampler::on_plane(size, pivot, transform, plane),
        };
        let Some(sampler) = sampler else { return };
        let corner = [inside.left as u16, inside.top as u16];
        self.push_picture(sampler.bounds, image, tint, |list, image, _| {
            list.samplers.push(Placed { sampler: sampler.moved(-list.camera[0], -list.camera[1]), corner });
            DrawSource::Sampled { image, sampler: list.samplers.len() as u32 - 1 }
        });
    }

    /// Stretches a part to `size`, but for `borders` that keep their widths: left, top, right and bottom. They
    /// leave it a middle. `pivot` is measured on the result.
    pub fn nine_patch(
        &mut self,
        part: Part,
        size: Vec2,
        borders: [i64; 4],
        pivot: Vec2,
        transform: Transform,
        tint: Color,
    ) {
        // Along one axis: where each of the three pieces starts and ends, in the image and in the result.
        let cuts = |axis: usize, start: i64, end: i64, length: f64| {
            let length = pixel(length).max(0);
            let [before, after] = [borders[axis], borders[axis + 2]];
            let room = length.min(before + after);
            let far = room * after / (before + after).max(1);
            let near = room - far;
            [
                ([start, start + near], [0, near]),
                ([start + before, end - after], [near, length - far]),
                ([end - far, end], [length - far, length]),
            ]
        };
        let draw = |list: &mut Self, corner: Vec2| {
            for ([top, bottom], [y, end_y]) in cuts(1, part.area.top, part.area.bottom, size.y) {
                for ([left, right], [x, end_x]) in cuts(0, part.area.left, part.area.right, size.x) {
                    let area = PixelRect { left, top, right, bottom };
                    let place = PixelRect { left: x, top: y, right: end_x, bottom: end_y };
                    if !place.is_empty() {
                        let size = place.rect().size();
                        let scale = vec2(size.x / area.width() as f64, size.y / area.height() as f64);
                        let transform = Transform { scale, ..Transform::at(corner + place.rect().min) };
                        list.part(Part { area, ..part }, Vec2::ZERO, transform, tint);
                    }
                }
            }
        };
        if transform.is_plain() {
            draw(self, (transform.position - pivot).floor());
        } else {
            self.on_plane(Plane::new(pivot, transform), |list| draw(list, Vec2::ZERO));
        }
    }

    pub fn textured(&mut self, image: &Arc<Image>, mut vertices: Vec<Vertex>, tint: Color) {
        let world = Rect::around(vertices.iter().map(|vertex| vertex.point)).pixels();
        let camera = vec2(self.camera[0] as f64, self.camera[1] as f64);
        vertices.iter_mut().for_each(|vertex| vertex.point -= camera);
        self.texture(world, image, Texture::polygon(vertices), tint);
    }

    /// It has an eye of its own, and fills the clip.
    pub fn floor(&mut self, image: &Arc<Image>, view: FloorView, tint: Color) {
        self.without_camera(|list| {
            list.texture(list.clip, image, Texture::floor(view, list.clip.rect()), tint)
        });
    }

    fn texture(&mut self, world: PixelRect, image: &Arc<Image>, texture: Texture, tint: Color) {
        self.push_picture(world, image, tint, |list, image, _| {
            list.textures.push(texture);
            DrawSource::Textured { image, texture: list.textures.len() as u32 - 1 }
        });
    }

    #[inline(always)]
    fn push_picture(
        &mut self,
        world: PixelRect,
        image: &Arc<Image>,
        tint: Color,
        source: impl FnOnce(&mut Self, u32, PixelRect) -> DrawSource,
    ) {
        if !self.counted_from_camera(world).clipped(self.clip).is_empty() {
            let Prepared { image, tint, is_still_to_recolor } = self.prepare(image, tint);
            self.push(world, tint, is_still_to_recolor, |list, shown| source(list, image, shown));
        }
    }

    #[inline]
    fn prepare(&mut self, image: &Arc<Image>, tint: Color) -> Prepared {
        let (shown, tint, is_still_to_recolor) = match &self.style.recolor {
            None => (image, tint, false),
            Some(recolor) if image.is_stencil => (image, recolor.color(tint), false),
            Some(recolor) => {
                let copy = self.copies.get(image, recolor);
                (copy.unwrap_or(image), recolor.tint_to_keep(tint), copy.is_none())
            }
        };
        Prepared { image: keep(&mut self.images, shown), tint, is_still_to_recolor }
    }

    /// Puts in place of each image that stands in for a canvas what `look_through` gives, which is as large.
    pub fn replace_windows(&mut self, look_through: &mut dyn FnMut(&Window, [usize; 2]) -> Arc<Image>) {
        for image in &mut self.images[self.replaced..] {
            if let Some(window) = &image.window {
                *image = look_through(window, image.sides());
            }
        }
        self.replaced = self.images.len();
    }
}
