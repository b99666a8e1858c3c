//! Records drawing in flat colour.

use super::{DrawList, DrawSource};
use crate::math::{PixelRect, Rect, Vec2, pixel, vec2};
use crate::raster::shapes::{Sector, Shape};
use crate::raster::{Blend, Color, Outline, Style};

impl DrawList {
    #[inline(always)]
    fn push_flat(&mut self, world: PixelRect, color: Color, source: impl FnOnce(&mut Self) -> DrawSource) {
        let color = self.style.recolor.as_ref().map_or(color, |recolor| recolor.color(color));
        self.push(world, color, false, |list, _| source(list));
    }

    pub fn fill_rect(&mut self, rect: PixelRect, color: Color) {
        self.push_flat(rect, color, |_| DrawSource::Flat);
    }

    /// Puts a colour in place of all that is in the clip, whatever the blend.
    pub fn replace_all(&mut self, color: Color) {
        let style = self.set_style(Style { blend: Blend::Replace, ..self.style.clone() });
        self.fill_rect(self.view(), color);
        self.set_style(style);
    }

    /// Pixels that are set from left to right share an item.
    #[inline]
    pub fn dot(&mut self, point: Vec2, color: Color) {
        let [x, y] = self.in_view(point);
        if self.is_plain
            && self.clip.contains(x, y)
            && let Some(last) = self.items.last_mut()
            && last.area[1..] == [y as u16, x as u16, y as u16 + 1]
            && last.manner == super::PLAIN
        {
            if let DrawSource::Flat = last.source
                && last.area[0] + 1 == last.area[2]
            {
                last.source = DrawSource::Dots(self.dots.len() as u32);
                self.dots.push(std::mem::replace(&mut last.color, Color::WHITE.0));
            }
            if let DrawSource::Dots(_) = last.source {
                last.area[2] += 1;
                self.covered_pixels += 1;
                return self.dots.push(color.premultiplied());
            }
        }
        self.fill_rect(PixelRect::sized(pixel(point.x), pixel(point.y), 1, 1), color);
    }

    /// The outermost `width` pixels of `rect`.
    pub fn frame_rect(&mut self, rect: PixelRect, width: i64, color: Color) {
        if rect.width() <= 2 * width || rect.height() <= 2 * width {
            return self.fill_rect(rect, color);
        }
        let sides = PixelRect { top: rect.top + width, bottom: rect.bottom - width, ..rect };
        self.fill_rect(PixelRect { bottom: sides.top, ..rect }, color);
        self.fill_rect(PixelRect { top: sides.bottom, ..rect }, color);
        self.fill_rect(PixelRect { right: rect.left + width, ..sides }, color);
        self.fill_rect(PixelRect { left: rect.right - width, ..sides }, color);
    }

    #[inline(always)]
    fn shape(&mut self, bounds: Rect, color: Color, shape: Shape) {
        self.push_flat(bounds.grown(2.0).pixels(), color, |list| {
            list.shapes.push(shape);
            DrawSource::Shape(list.shapes.len() as u32 - 1)
        });
    }

    fn segment(&mut self, from: Vec2, to: Vec2, open: bool, color: Color) {
        let covered = self.covered_pixels;
        self.shape(
            Rect::between(from, to),
            color,
            Shape::Line { from: self.in_view(from), to: self.in_view(to), open },
        );
        // A line covers far less than its bounds.
        self.covered_pixels = self.covered_pixels.min(covered + 4 * self.target.width() as u64);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.segment(from, to, false, color);
    }

    /// Lines from each point to the next, `width` pixels wide, with round ends and corners.
    pub fn stroke(&mut self, path: &[Vec2], width: i64, color: Color) {
        // An even width has no middle pixel.
        let shift = Vec2::ONE * if width % 2 == 0 { -0.5 } else { 0.0 };
        let points = self.keep_points(path, shift);
        let reach = width as f64 / 2.0;
        self.shape(Rect::around(path.iter().copied()).grown(reach), color, Shape::Stroke { points, reach });
    }

    pub fn circle(&mut self, centre: Vec2, radius: f64, filled: bool, color: Color) {
        let outline = if filled { Outline::Filled } else { Outline::Width(1.0) };
        self.ellipse(centre, Vec2::ONE * radius, outline, None, color);
    }

    /// With `degrees`, only the part between those two directions.
    pub fn ellipse(
        &mut self,
        centre: Vec2,
        radii: Vec2,
        outline: Outline,
        degrees: Option<[f64; 2]>,
        color: Color,
    ) {
        if radii.x < 0.0 || radii.y < 0.0 || degrees.is_some_and(|[from, to]| from == to) {
            return;
        }
        let sector = degrees.filter(|[from, to]| (to - from).abs() < 360.0).map(|[from, to]| Sector {
            from: Vec2::direction(from.min(to)),
            to: Vec2::direction(from.max(to)),
            is_over_half: (to - from).abs() > 180.0,
        });
        // Squares of more than this would overflow.
        let radii = radii.min(Vec2::ONE * 1e60);
        let shape =
            Shape::Ellipse { centre: self.in_view(centre), radii, outline, sector: sector.map(Box::new) };
        self.shape(Rect::between(centre - radii, centre + radii), color, shape);
    }

    pub fn polygon(&mut self, corners: &[Vec2], filled: bool, color: Color) {
        if filled {
            let points = self.keep_points(corners, Vec2::ZERO);
            self.shape(Rect::around(corners.iter().copied()), color, Shape::Polygon(points));
        } else {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                self.segment(*from, *to, true, color);
            }
        }
    }

    fn keep_points(&mut self, points: &[Vec2], shift: Vec2) -> std::ops::Range<usize> {
        let first = self.points.len();
        let origin = vec2(self.camera[0] as f64, self.camera[1] as f64) - shift;
        self.points.extend(points.iter().map(|point| point.floor() - origin));
        first..self.points.len()
    }
}
