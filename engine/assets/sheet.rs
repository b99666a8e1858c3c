//! A sprite: equal frames, a collision mask for each, and animations over them.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::picture::{Picture, check_size};
use super::specs::SheetSpec;
use crate::collision::Mask;
use crate::fault::{Fault, Result, fail};
use crate::math::Vec2;
use crate::raster::Image;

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

#[derive(Debug)]
pub struct Sheet {
    pub name: Rc<str>,
    pub size: Vec2,
    pub animations: Vec<Animation>,
    frames: Vec<(Arc<Image>, OnceCell<Mask>)>,
}

impl Sheet {
    pub(super) fn new(name: &str, picture: Picture, spec: &SheetSpec) -> Result<Self> {
        let [width, height] = picture.frames[0].size();
        let size = spec.frame_size.unwrap_or([width, height]);
        if width % size[0] != 0 || height % size[1] != 0 {
            fail!(
                "`{name}` is {width}x{height}, which is not a whole number of {}x{} frames",
                size[0],
                size[1]
            );
        }
        check_size(size[0], size[1], width / size[0] * (height / size[1]) * picture.frames.len())?;
        let mut frames = Vec::new();
        for pixels in picture.frames {
            let corners =
                (0..height).step_by(size[1]).flat_map(|y| (0..width).step_by(size[0]).map(move |x| [x, y]));
            frames.extend(
                corners.map(|corner| (Arc::new(pixels.cut(corner, size, spec.color_key)), OnceCell::new())),
            );
        }
        let animations = spec
            .animations
            .iter()
            .map(|(key, animation)| animation.build(&key.name))
            .chain(picture.animations)
            .collect();
        let sheet = Self { name: name.into(), size: frames[0].0.size(), animations, frames };
        for animation in &sheet.animations {
            for &(frame, _) in &animation.steps {
                sheet
                    .checked_frame(frame.into())
                    .map_err(|fault| fault.prefixed(format!("animation `{}`", animation.name)))?;
            }
        }
        Ok(sheet)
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
        mask.get_or_init(|| {
            Mask::from_fn(image.width(), image.height(), |x, y| image.pixel(x, y) >> 24 >= 128)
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
