//! Aseprite files: the visible layers flattened, frame by frame, and the tags as animations.

use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

use super::Animation;
use super::picture::{Picture, Pixels, check_size};
use crate::fault::{Fault, Result, fail};

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    if bytes.first_chunk().is_none_or(|&size| u32::from_le_bytes(size) as usize > bytes.len()) {
        fail!("the file is cut short");
    }
    let damaged = || {
        Fault::new("the Aseprite file is damaged, or has a tilemap layer")
            .help("convert tilemap layers to ordinary ones")
    };
    let mut file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let (width, height) = file.size();
    check_size(width.into(), height.into(), file.frames.len())?;
    for image in &file.images {
        check_size(image.width.max(1).into(), image.height.max(1).into(), 1)?;
    }

    // The loader knows nothing of hidden groups or of a cel's own opacity, so both go into the layers.
    let mut groups_shown: Vec<bool> = Vec::new();
    for (layer, chunk) in file.layers.iter_mut().zip(&file.file.layers) {
        groups_shown.truncate(chunk.child_level.into());
        layer.visible &= groups_shown.last().copied().unwrap_or(true);
        groups_shown.push(layer.visible);
    }
    let mut frames = Vec::new();
    for index in 0..file.frames.len() {
        for ((layer, chunk), cel) in
            file.layers.iter_mut().zip(&file.file.layers).zip(&file.file.frames[index].cels)
        {
            let cel_opacity = cel.as_ref().map_or(255, |cel| u32::from(cel.opacity));
            layer.opacity = ((u32::from(chunk.opacity) * cel_opacity + 127) / 255) as u8;
        }
        let mut pixels = RgbaImage::new(width.into(), height.into());
        file.render_frame(index, &mut pixels, &LayerSelection::Visible).map_err(|_| damaged())?;
        frames.push(Pixels(pixels));
    }

    let timed = |index: u16| {
        Some((u32::from(index), f64::from(file.frames.get(usize::from(index))?.duration.max(1)) / 1000.0))
    };
    let mut animations = Vec::new();
    for tag in &file.tags {
        let mut steps: Vec<_> = tag.range.clone().map_while(timed).collect();
        if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
            steps.reverse();
        }
        let ping_pong =
            matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse);
        match tag.repeat {
            _ if steps.is_empty() => return Err(damaged()),
            None => animations.push(Animation::new(&tag.name, steps, false, ping_pong)),
            Some(passes) => {
                animations.push(Animation::new(&tag.name, repeated(&steps, passes, ping_pong), true, false))
            }
        }
    }
    if animations.is_empty() && frames.len() > 1 {
        animations.push(Animation::new(
            Animation::WHOLE_FILE,
            (0..=u16::MAX).map_while(timed).collect(),
            false,
            false,
        ));
    }
    Ok(Picture { frames, animations })
}

/// Aseprite counts each direction of a ping-pong as one pass.
fn repeated(steps: &[(u32, f64)], passes: u16, ping_pong: bool) -> Vec<(u32, f64)> {
    let mut all = steps.to_vec();
    for pass in (1..passes).take(crate::limits::FRAMES / steps.len()) {
        match (ping_pong, pass % 2) {
            (false, _) => all.extend(steps),
            (true, 0) => all.extend(&steps[1..]),
            (true, _) => all.extend(steps.iter().rev().skip(1)),
        }
    }
    all
}
