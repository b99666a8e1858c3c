//! Animated PNG. `image` has a reader too, which refuses 16 bits and brings back what a frame has disposed of.

use std::io::Cursor;

use image::{Pixel, Rgba, RgbaImage};
use png::{BlendOp, DisposeOp, Reader, Transformations};

use super::picture::{Picture, Pixels, check_size, damaged};
use crate::fault::{Fault, Result};

/// `None` for a still picture.
pub fn decode(bytes: &[u8]) -> Result<Option<Picture>> {
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let Some(animation) = reader.info().animation_control else { return Ok(None) };
    let (width, height) = reader.info().size();
    check_size(width as usize, height as usize, animation.num_frames as usize)?;
    // A first picture with no frame control is only for readers that cannot animate.
    if reader.info().frame_control.is_none() {
        next_picture(&mut reader)?;
    }
    let mut canvas = RgbaImage::new(width, height);
    let mut frames = Vec::new();
    for _ in 0..animation.num_frames {
        let part = next_picture(&mut reader)?;
        let control = reader.info().frame_control.unwrap_or_default();
        let mut shown = canvas.clone();
        for (x, y, above) in part.enumerate_pixels() {
            let place = (x + control.x_offset, y + control.y_offset);
            let below = shown.get_pixel_mut_checked(place.0, place.1);
            let below = below.ok_or_else(|| damaged("a frame lies outside it"))?;
            match control.blend_op {
                BlendOp::Source => *below = *above,
                BlendOp::Over => below.blend(above),
            }
            match control.dispose_op {
                DisposeOp::None => canvas[place] = *below,
                DisposeOp::Background => canvas[place] = Rgba([0; 4]),
                DisposeOp::Previous => {}
            }
        }
        let parts_of_a_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        frames.push((Pixels(shown), f64::from(control.delay_num) / f64::from(parts_of_a_second)));
    }
    let mut picture = Picture::as_a_browser_plays(frames)?;
    if animation.num_plays > 0 && animation.num_frames > 1 {
        let fault =
            Fault::new(format!("it loops for ever, though its `num_plays` is {}", animation.num_plays));
        let cure = "export it to loop, or give its [sprite] table `animations.default` with `once = true`";
        picture.loop_warning = Some(fault.help(cure));
    }
    Ok(Some(picture))
}

fn next_picture(reader: &mut Reader<Cursor<&[u8]>>) -> Result<RgbaImage> {
    let mut bytes = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("it is too large"))?];
    let output = reader.next_frame(&mut bytes).map_err(damaged)?;
    let sample_bytes = output.bit_depth as usize / 8;
    let samples = output.color_type.samples();
    Ok(RgbaImage::from_fn(output.width, output.height, |x, y| {
        let pixel = &bytes[y as usize * output.line_size + x as usize * samples * sample_bytes..];
        let sample = |at: usize| match sample_bytes {
            1 => pixel[at],
            _ => ((u32::from(u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]])) + 128) / 257) as u8,
        };
        let [red, green, blue] = if samples < 3 { [0; 3] } else { [0, 1, 2] }.map(sample);
        Rgba([red, green, blue, if samples % 2 == 0 { sample(samples - 1) } else { 255 }])
    }))
}
