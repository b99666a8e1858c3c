//! Parts of a picture that have pivots and nine-patches, and how they become a sprite's equal frames.

use image::RgbaImage;

use super::picture::{Picture, Pixels, check_size};
use crate::fault::{Fault, Result, fail};
use crate::math::{PixelRect, Vec2, pixel, vec2};

/// A named rectangle of an Aseprite file, which can move from frame to frame.
#[derive(Clone)]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Clone, Copy)]
pub struct SliceKey {
    /// It holds until the next key.
    pub first_frame: usize,
    pub area: PixelRect,
    /// What a nine-patch stretches. This and the pivot are from the area's corner.
    pub middle: Option<PixelRect>,
    pub pivot: Option<Vec2>,
}

/// A frame to be: a rectangle of some pixels, in a box that may be larger.
#[derive(Clone, Copy)]
pub struct Cutout<'a> {
    pub source: &'a Pixels,
    /// Its corner in the source, and its size when it is upright.
    pub area: PixelRect,
    /// Whether it lies in the source turned a quarter clockwise.
    pub is_turned: bool,
    /// From the box's corner.
    pub offset: [i64; 2],
    pub box_size: [i64; 2],
    /// This and the middle are from the box's corner.
    pub pivot: Option<Vec2>,
    pub middle: Option<PixelRect>,
}

impl<'a> Cutout<'a> {
    pub fn of(source: &'a Pixels, area: PixelRect) -> Self {
        let box_size = [area.width(), area.height()];
        Self { source, area, is_turned: false, offset: [0, 0], box_size, pivot: None, middle: None }
    }

    pub fn whole(source: &'a Pixels) -> Self {
        Self::of(source, PixelRect::of_size(source.size()))
    }

    fn pivot(&self) -> Vec2 {
        self.pivot.unwrap_or(vec2(self.box_size[0] as f64, self.box_size[1] as f64) / 2.0)
    }

    /// Its box, from the pixel that its pivot is in.
    fn about_pivot(&self) -> PixelRect {
        PixelRect::sized(-pixel(self.pivot().x), -pixel(self.pivot().y), self.box_size[0], self.box_size[1])
    }

    /// `corner` is where its box goes in a frame of `size`.
    fn framed(&self, size: [usize; 2], corner: [i64; 2]) -> Pixels {
        let Self { source, area, .. } = *self;
        Pixels(RgbaImage::from_fn(size[0] as u32, size[1] as u32, |x, y| {
            let x = i64::from(x) - corner[0] - self.offset[0];
            let y = i64::from(y) - corner[1] - self.offset[1];
            let is_inside = area.contains(area.left + x, area.top + y);
            let [x, y] = if self.is_turned { [area.height() - 1 - y, x] } else { [x, y] };
            let [x, y] = [area.left + x, area.top + y];
            match is_inside && PixelRect::of_size(source.size()).contains(x, y) {
                true => source.0[(x as u32, y as u32)],
                false => [0; 4].into(),
            }
        }))
    }
}

impl Picture {
    /// Its frames are just large enough to hold every cutout with their pivots in one place.
    pub fn aligned(cutouts: &[Cutout]) -> Result<Self> {
        let shown = || cutouts.iter().filter(|cutout| !cutout.about_pivot().is_empty());
        let Some(first) = shown().next() else { fail!("the picture has no pixels") };
        let all =
            shown().fold(first.about_pivot().rect(), |all, cutout| all.union(cutout.about_pivot().rect()));
        let all = all.pixels();
        let size = [all.width(), all.height()].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        check_size(size[0], size[1], cutouts.len())?;
        let corner =
            |cutout: &Cutout| [cutout.about_pivot().left - all.left, cutout.about_pivot().top - all.top];
        let [x, y] = corner(first);
        Ok(Self {
            pivot: Some(first.pivot() + vec2(x as f64, y as f64)),
            middle: first.middle.map(|middle| middle.moved(x, y)),
            ..Self::of_frames(cutouts.iter().map(|cutout| cutout.framed(size, corner(cutout))).collect())
        })
    }

    /// With the pivot and nine-patch of a slice, and with `crops` only what is inside it.
    pub fn sliced(&self, name: &str, crops: bool) -> Result<Self> {
        let slice = self.slices.iter().find(|slice| slice.name == name && !slice.keys.is_empty());
        let slice = slice.ok_or_else(|| {
            Fault::unknown("slice", name, self.slices.iter().map(|slice| &slice.name))
                .help_or("draw one with Aseprite's slice tool")
        })?;
        let cutouts = self.frames.iter().enumerate().map(|(frame, pixels)| {
            let key = slice.keys.iter().rfind(|key| key.first_frame <= frame).unwrap_or(&slice.keys[0]);
            if crops {
                return Cutout { pivot: key.pivot, middle: key.middle, ..Cutout::of(pixels, key.area) };
            }
            let key =
                slice.keys.iter().find(|other| key.area.is_empty() && !other.area.is_empty()).unwrap_or(key);
            let area = key.area.rect();
            Cutout {
                pivot: Some(area.min + key.pivot.unwrap_or(area.size() / 2.0)),
                middle: key.middle.map(|middle| middle.moved(key.area.left, key.area.top)),
                ..Cutout::whole(pixels)
            }
        });
        let aligned = Self::aligned(&Vec::from_iter(cutouts))?;
        Ok(Self { animations: self.animations.clone(), warnings: self.warnings.clone(), ..aligned })
    }
}
