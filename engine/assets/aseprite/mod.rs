//! Aseprite files: the visible layers flattened, frame by frame, with their tags and slices.

mod document;
mod flatten;

use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection;

use self::document::{Document, damaged};
use super::Animation;
use super::picture::{Picture, check_size};
use super::slices::{Slice, SliceKey};
use crate::fault::{Fault, Result};
use crate::math::{PixelRect, vec2};

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let document = Document::read(bytes)?;
    let header = &document.header;
    check_size(header.width.into(), header.height.into(), document.frames.len())?;
    let mut picture = Picture::of_frames(flatten::frames(&document)?);
    let seconds = Vec::from_iter(document.frames.iter().map(|frame| frame.seconds));
    for tag in &document.tags {
        let direction = tag.animation_direction;
        let tag = Tag {
            name: tag.name,
            frames: [*tag.frames.start(), *tag.frames.end()].map(usize::from),
            is_reversed: matches!(
                direction,
                AnimationDirection::Reverse | AnimationDirection::PingPongReverse
            ),
            is_ping_pong: matches!(
                direction,
                AnimationDirection::PingPong | AnimationDirection::PingPongReverse
            ),
            passes: tag.animation_repeat,
        };
        picture.animations.push(tag.animation(&seconds).ok_or_else(|| damaged("a tag is on no frame"))?);
    }
    if picture.animations.is_empty() {
        picture.animations.extend(Animation::of_whole_file(seconds));
    }
    picture.slices = document.slices.iter().map(slice).collect();
    picture.warnings = unused_fields(&document);
    Ok(picture)
}

fn unused_fields(document: &Document) -> Vec<Fault> {
    let mut warnings = Vec::new();
    let [across, down] = [document.header.pixel_width, document.header.pixel_height];
    if across != down && across.min(down) > 0 {
        let fault =
            Fault::new(format!("its pixel aspect ratio of {across}:{down} is shown as square pixels"));
        warnings.push(fault.help("set it to 1:1 in Sprite > Properties, and use `scale_x` or `scale_y`"));
    }
    if document.has_own_profile {
        let fault =
            Fault::new("its colour profile is not applied, so its colours may differ from the editor's");
        warnings.push(fault.help("convert it to sRGB in Sprite > Properties"));
    }
    warnings.extend(document.has_user_data.then(unread_user_data));
    warnings
}

pub fn unread_user_data() -> Fault {
    Fault::new("its user data does not reach scripts")
        .help("put what the game needs in a prototype's fields, and clear the user data in Aseprite")
}

/// As the file has it, and the atlas that Aseprite exports.
pub struct Tag<'a> {
    pub name: &'a str,
    /// The first and the last.
    pub frames: [usize; 2],
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// With 0 it loops.
    pub passes: u16,
}

impl Tag<'_> {
    /// `seconds` has every frame's duration. `None` if the tag is on none of them.
    pub fn animation(&self, seconds: &[f64]) -> Option<Animation> {
        let timed = |frame: usize| Some((frame as u32, *seconds.get(frame)?));
        let mut steps = Vec::from_iter((self.frames[0]..=self.frames[1]).map_while(timed));
        if self.is_reversed {
            steps.reverse();
        }
        match self.passes {
            _ if steps.is_empty() => None,
            0 => Some(Animation::new(self.name, steps, false, self.is_ping_pong)),
            _ => Some(Animation::new(self.name, self.repeated(&steps), true, false)),
        }
    }

    /// Aseprite counts each direction of a ping-pong as one pass.
    fn repeated(&self, steps: &[(u32, f64)]) -> Vec<(u32, f64)> {
        let mut all = steps.to_vec();
        for pass in (1..self.passes).take(crate::limits::FRAMES / steps.len()) {
            match (self.is_ping_pong, pass % 2) {
                (false, _) => all.extend(steps),
                (true, 0) => all.extend(&steps[1..]),
                (true, _) => all.extend(steps.iter().rev().skip(1)),
            }
        }
        all
    }
}

fn slice(chunk: &SliceChunk) -> Slice {
    let area = |x: i32, y: i32, width: u32, height: u32| {
        PixelRect::sized(x.into(), y.into(), width.into(), height.into())
    };
    let keys = chunk.slice_keys.iter().map(|key| SliceKey {
        first_frame: key.frame_number as usize,
        area: area(key.x, key.y, key.width, key.height),
        middle: key.nine_patch.as_ref().map(|middle| area(middle.x, middle.y, middle.width, middle.height)),
        pivot: key.pivot.as_ref().map(|pivot| vec2(pivot.x.into(), pivot.y.into())),
    });
    Slice { name: chunk.name.into(), keys: keys.collect() }
}
