//! A sprite: equal frames, a collision mask for each, and animations over them.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;

use super::picture::{Picture, Pixels, check_size};
use super::specs::SheetSpec;
use crate::collision::Mask;
use crate::fault::{Fault, Result, fail};
use crate::math::{PixelRect, Vec2};
use crate::raster::{Color, Image, Patchwork, Window};

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub name: Rc<str>,
    /// Each frame, and the time at which it gives way to the next. Never empty.
    steps: Vec<(u32, f64)>,
    pub once: bool,
}

impl Animation {
    /// The name of the animation in a file that has timing but no names, such as a GIF.
    pub const WHOLE_FILE: &str = "default";

    /// `steps` are frames with their durations.
    pub fn new(name: &str, mut steps: Vec<(u32, f64)>, once: bool, ping_pong: bool) -> Self {
        if ping_pong && steps.len() > 1 {
            // In a loop the next round shows the first frame, so the way back stops short of it.
            let back = steps[usize::from(!once)..steps.len() - 1].to_vec();
            steps.extend(back.into_iter().rev());
        }
        let mut elapsed = 0.0;
        for (_, time) in &mut steps {
            elapsed += *time;
            *time = elapsed;
        }
        Self { name: name.into(), steps, once }
    }

    /// Of every frame in turn, if there are several.
    pub fn of_whole_file(seconds: Vec<f64>) -> Option<Self> {
        (seconds.len() > 1).then(|| Self::new(Self::WHOLE_FILE, (0..).zip(seconds).collect(), false, false))
    }

    /// The frames that it shows, and itself for a sheet of only those, where it plays by itself.
    pub(super) fn alone(&self) -> (Vec<u32>, Self) {
        let mut frames = IndexSet::new();
        let steps =
            self.steps.iter().map(|&(frame, end)| (frames.insert_full(frame).0 as u32, end)).collect();
        (frames.into_iter().collect(), Self { name: Self::WHOLE_FILE.into(), steps, once: self.once })
    }

    /// The frame shown `seconds` after the start, and how many times the end has been reached.
    pub fn at(&self, seconds: f64) -> (u32, u64) {
        // Without the nudge, rounding would hold some frames for a step too long.
        let seconds = seconds + 1e-9;
        let (last, length) = self.steps[self.steps.len() - 1];
        let rounds = (seconds / length) as u64;
        if self.once && rounds > 0 {
            return (last, 1);
        }
        let within = seconds - rounds as f64 * length;
        (self.steps.iter().find(|&&(_, end)| within < end).map_or(last, |&(frame, _)| frame), rounds)
    }
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: Rc<str>,
    pub size: Vec2,
    /// Its middle, unless its file says.
    pub pivot: Vec2,
    /// The left, top, right and bottom that a nine-patch does not stretch.
    pub borders: [i64; 4],
    pub warnings: Vec<Fault>,
    pub animations: Vec<Animation>,
    frames: Vec<(Arc<Image>, OnceCell<Mask>)>,
    /// The size of the picture that the frames were cut from: in an animated file, the first.
    pub whole_size: [usize; 2],
    whole: OnceCell<Arc<Image>>,
    /// That picture as it was read, where premultiplying has lost some of it.
    original: Option<Pixels>,
}

/// The corners of the frames of `size` in a picture.
fn frame_corners(
    name: &str,
    whole: [usize; 2],
    size: [usize; 2],
    pictures: usize,
) -> Result<Vec<[usize; 2]>> {
    let [width, height] = whole;
    if width % size[0] != 0 || height % size[1] != 0 {
        fail!("`{name}` is {width}x{height}, which is not a whole number of {}x{} frames", size[0], size[1]);
    }
    check_size(size[0], size[1], width / size[0] * (height / size[1]) * pictures)?;
    Ok((0..height).step_by(size[1]).flat_map(|y| (0..width).step_by(size[0]).map(move |x| [x, y])).collect())
}

impl Sheet {
    pub(super) fn new(name: &str, picture: Picture, spec: &SheetSpec) -> Result<Self> {
        let whole_size = picture.frames[0].size();
        let size = spec.frame_size.unwrap_or(whole_size);
        let corners = frame_corners(name, whole_size, size, picture.frames.len())?;
        let mut frames = Vec::new();
        let mut original = None;
        for pixels in picture.frames {
            frames.extend(
                corners
                    .iter()
                    .map(|&corner| (Arc::new(pixels.cut(corner, size, spec.color_key)), OnceCell::new())),
            );
            if frames.len() == corners.len() && frames.iter().any(|(image, _)| image.is_translucent()) {
                original = Some(pixels);
            }
        }
        let animations = spec
            .animations
            .iter()
            .map(|(key, animation)| animation.build(&key.name))
            .chain(picture.animations)
            .collect();
        let size = frames[0].0.size();
        let is_timed_here = spec.animations.iter().any(|(key, _)| key.name == Animation::WHOLE_FILE);
        // What a file says of its picture does not hold for the frames that are cut from it.
        let is_uncut = corners.len() == 1;
        let whole = frames[0].0.bounds();
        let middle = picture
            .middle
            .map(|middle| middle.clipped(whole))
            .filter(|middle| is_uncut && !middle.is_empty());
        let middle = middle.unwrap_or(whole);
        let sheet = Self {
            name: name.into(),
            size,
            pivot: picture.pivot.filter(|_| is_uncut).unwrap_or(size / 2.0),
            borders: [middle.left, middle.top, whole.right - middle.right, whole.bottom - middle.bottom],
            warnings: picture
                .warnings
                .into_iter()
                .chain(picture.loop_warning.filter(|_| !is_timed_here))
                .collect(),
            animations,
            frames,
            whole_size,
            whole: OnceCell::new(),
            original,
        };
        for animation in &sheet.animations {
            for &(frame, _) in &animation.steps {
                sheet
                    .checked_frame(frame.into())
                    .map_err(|fault| fault.prefixed(format!("animation `{}`", animation.name)))?;
            }
        }
        Ok(sheet)
    }

    /// Its images only stand in for the canvas's pixels, which are the world's. It keeps the `animations` that
    /// it has the frames for.
    pub(super) fn of_canvas(
        name: &str,
        whole_size: [usize; 2],
        size: [usize; 2],
        animations: &[Animation],
    ) -> Result<Self> {
        let canvas = Arc::<str>::from(name);
        let image =
            |corner, size| Arc::new(Image::standing_in(Window { canvas: canvas.clone(), corner }, size));
        let corners = frame_corners(name, whole_size, size, 1)?;
        let frames = Vec::from_iter(corners.into_iter().map(|corner| (image(corner, size), OnceCell::new())));
        let fits = |animation: &&Animation| {
            animation.steps.iter().all(|&(frame, _)| (frame as usize) < frames.len())
        };
        Ok(Self {
            name: name.into(),
            size: frames[0].0.size(),
            pivot: frames[0].0.size() / 2.0,
            borders: [0; 4],
            warnings: Vec::new(),
            animations: animations.iter().filter(fits).cloned().collect(),
            frames,
            whole_size,
            whole: image([0, 0], whole_size).into(),
            original: None,
        })
    }

    pub fn is_canvas(&self) -> bool {
        self.frames[0].0.window.is_some()
    }

    /// Whether the two have the same size, frames and animations.
    pub fn is_cut_like(&self, other: &Self) -> bool {
        (self.whole_size, self.size, &self.animations) == (other.whole_size, other.size, &other.animations)
    }

    /// The picture before it was cut into frames.
    pub fn whole(&self) -> &Arc<Image> {
        self.whole.get_or_init(|| {
            let [width, height] = self.frames[0].0.sides();
            if [width, height] == self.whole_size {
                return self.frames[0].0.clone();
            }
            let mut whole = Image::clear(self.whole_size);
            let columns = self.whole_size[0] / width;
            for (index, (image, _)) in self.frames.iter().enumerate() {
                whole.paste(image, (index % columns * width) as i64, (index / columns * height) as i64);
            }
            Arc::new(whole.measured())
        })
    }

    /// Of a pixel inside the whole picture, which is not a canvas.
    pub fn color(&self, x: usize, y: usize) -> Color {
        match (self.whole().pixel(x, y), &self.original) {
            (1.., Some(original)) => original.color(x, y),
            (pixel, _) => Color(pixel),
        }
    }

    /// For a canvas: brings the masks up to date with an area of its pixels.
    pub fn update_masks(&mut self, pixels: &Patchwork, area: PixelRect) {
        let [width, height] = self.frames[0].0.sides();
        for row in area.top as usize / height..(area.bottom as usize).div_ceil(height) {
            for column in area.left as usize / width..(area.right as usize).div_ceil(width) {
                let frame = row * (self.whole_size[0] / width) + column;
                let left = column * width;
                let top = row * height;
                let within =
                    area.moved(-(left as i64), -(top as i64)).clipped(PixelRect::of_size([width, height]));
                self.mask(frame as u32);
                if let Some(mask) = self.frames[frame].1.get_mut() {
                    mask.update(within, |x, y| is_solid(pixels.pixel(left + x, top + y)));
                }
            }
        }
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn checked_frame(&self, frame: i64) -> Result<u32> {
        if !(0..self.frames.len() as i64).contains(&frame) {
            fail!("`{}` has no frame {frame}; its frames are 0 to {}", self.name, self.frames.len() - 1);
        }
        Ok(frame as u32)
    }

    /// A reload can shorten a sheet under an entity, which then shows the last frame.
    fn frame(&self, frame: u32) -> &(Arc<Image>, OnceCell<Mask>) {
        &self.frames[(frame as usize).min(self.frames.len() - 1)]
    }

    pub fn image(&self, frame: u32) -> &Arc<Image> {
        &self.frame(frame).0
    }

    pub fn mask(&self, frame: u32) -> &Mask {
        let (image, mask) = self.frame(frame);
        mask.get_or_init(|| match image.window {
            Some(_) => Mask::changeable(image.width(), image.height()),
            None => Mask::from_fn(image.width(), image.height(), |x, y| is_solid(image.pixel(x, y))),
        })
    }

    pub fn find_animation(&self, name: &str) -> Result<usize> {
        self.animations.iter().position(|animation| *animation.name == *name).ok_or_else(|| {
            Fault::new(format!("`{}` has no animation named `{name}`", self.name))
                .help(format!("describe it under [sprite.\"{}\"] in game.toml", self.name))
                .suggest(name, self.animations.iter().map(|animation| &*animation.name))
        })
    }
}

fn is_solid(pixel: u32) -> bool {
    pixel >> 24 >= 128
}
