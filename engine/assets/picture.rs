//! Decodes picture files, by their content and not their name.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::slices::Slice;
use super::{Animation, apng, aseprite};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;
use crate::math::{PixelRect, Vec2};
use crate::raster::{Color, Image};

/// Straight-alpha pixels, before they are cut into frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels(pub RgbaImage);

impl Pixels {
    pub fn from_fn(width: usize, height: usize, color_at: impl Fn(usize, usize) -> Color) -> Result<Self> {
        check_size(width, height, 1)?;
        Ok(Self(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            color_at(x as usize, y as usize).rgba().into()
        })))
    }

    pub fn of_image(image: &Image) -> Result<Self> {
        Self::from_fn(image.width(), image.height(), |x, y| Color::from_premultiplied(image.pixel(x, y)))
    }

    pub fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    pub fn color(&self, x: usize, y: usize) -> Color {
        Color::from_rgba(self.0.get_pixel(x as u32, y as u32).0)
    }

    /// The part from `corner`, which must fit, with `key` made clear.
    pub fn cut(&self, corner: [usize; 2], [width, height]: [usize; 2], key: Option<Color>) -> Image {
        let rows = self.0.as_raw().as_chunks::<4>().0.chunks(self.size()[0]).skip(corner[1]).take(height);
        let mut image = Image::clear([width, height]);
        for (y, row) in rows.enumerate() {
            for (pixel, &rgba) in image.row_mut(y).iter_mut().zip(&row[corner[0]..][..width]) {
                let color = Color::from_rgba(rgba);
                // Most of a sprite is clear, and an image starts so.
                if rgba[3] != 0 && key.is_none_or(|key| (key.0 ^ color.0) << 8 != 0) {
                    *pixel = color.premultiplied();
                }
            }
        }
        image.measured()
    }
}

#[derive(Default)]
pub struct Picture {
    /// Never empty, and all of one size.
    pub frames: Vec<Pixels>,
    pub animations: Vec<Animation>,
    pub pivot: Option<Vec2>,
    /// What a nine-patch stretches.
    pub middle: Option<PixelRect>,
    pub slices: Vec<Slice>,
    pub warnings: Vec<Fault>,
    /// It holds unless the game times the picture itself.
    pub loop_warning: Option<Fault>,
}

impl Picture {
    pub fn of_frames(frames: Vec<Pixels>) -> Self {
        Self { frames, ..Self::default() }
    }

    /// Each frame comes with its seconds. Browsers show one of 10 ms or less for 100 ms, and files are made to look
    /// right there.
    pub fn as_a_browser_plays(frames: Vec<(Pixels, f64)>) -> Result<Self> {
        if frames.is_empty() {
            fail!("the picture has no frames");
        }
        let timed = frames
            .into_iter()
            .map(|(pixels, seconds)| (pixels, if seconds <= 0.0105 { 0.1 } else { seconds }));
        let (frames, seconds) = timed.unzip();
        Ok(Self { animations: Vec::from_iter(Animation::of_whole_file(seconds)), ..Self::of_frames(frames) })
    }

    /// Whether the bytes start as a picture does.
    pub fn is_one(bytes: &[u8]) -> bool {
        is_aseprite(bytes) || image::guess_format(bytes).is_ok()
    }

    /// The right way up, if a camera has noted which that is.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        guarded(|| decode(bytes, true))
    }

    /// Its first frame, as Tiled shows it: not turned.
    pub fn decode_as_stored(bytes: &[u8]) -> Result<Pixels> {
        Ok(guarded(|| decode(bytes, false))?.frames.swap_remove(0))
    }
}

fn decode(bytes: &[u8], turns_upright: bool) -> Result<Picture> {
    if is_aseprite(bytes) {
        return aseprite::decode(bytes);
    }
    let (format, whole) = match image::guess_format(bytes) {
        Ok(format @ ImageFormat::Png) => {
            (format, bytes.windows(4).any(|word| word == b"IEND").then_some(bytes))
        }
        Ok(format @ ImageFormat::Jpeg) => (format, whole_jpeg(bytes)),
        Ok(format @ (ImageFormat::Gif | ImageFormat::Bmp)) => (format, Some(bytes)),
        other => {
            let kind = other.map_or("this kind of".into(), |format| format!("a {format:?}"));
            return Err(Fault::new(format!("{kind} file cannot be drawn"))
                .help("save it as PNG, BMP, JPEG, GIF or Aseprite"));
        }
    };
    let Some(bytes) = whole else { fail!("the file is cut short") };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize, 1)?;
    match format {
        ImageFormat::Gif => decode_gif(bytes),
        ImageFormat::Png if let Some(animated) = apng::decode(bytes)? => Ok(animated),
        _ => {
            let orientation =
                decoder.orientation().ok().filter(|_| turns_upright && format == ImageFormat::Jpeg);
            let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
            if let Some(orientation) = orientation {
                image.apply_orientation(orientation);
            }
            Ok(Picture::of_frames(vec![Pixels(image.into_rgba8())]))
        }
    }
}

fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// Up to its end marker, if it has one: the decoder would paint whatever is missing grey. A thumbnail has markers
/// of its own, and a phone may put a film after the end.
fn whole_jpeg(bytes: &[u8]) -> Option<&[u8]> {
    let mut at = 2;
    loop {
        at += match *bytes.get(at..)? {
            [0xff, 0xd9, ..] => return Some(&bytes[..at + 2]),
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
    }
}

fn decode_gif(bytes: &[u8]) -> Result<Picture> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    decoder.set_limits(image::Limits::default()).map_err(damaged)?;
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        let frame = frame.map_err(damaged)?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        let pixels = Pixels(frame.into_buffer());
        check_size(pixels.size()[0], pixels.size()[1], frames.len() + 1)?;
        frames.push((pixels, seconds));
    }
    Picture::as_a_browser_plays(frames)
}

pub fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the picture is damaged or cut short: {error}")).help("export it again")
}

pub fn check_size(width: usize, height: usize, frames: usize) -> Result<()> {
    if width == 0 || height == 0 || frames == 0 {
        fail!("the picture has no pixels");
    }
    if width.max(height) > limits::IMAGE_SIDE {
        fail!("the picture is {width}x{height}; the limit is {} a side", limits::IMAGE_SIDE);
    }
    if frames > limits::FRAMES {
        fail!("the picture has more than the limit of {} frames", limits::FRAMES);
    }
    if (width * height).saturating_mul(frames) > limits::IMAGE_PIXELS {
        fail!("the picture has more than the limit of {}", limits::shown::IMAGE_PIXELS);
    }
    Ok(())
}
