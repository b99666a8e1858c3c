//! Decodes picture files, by their content and not their name.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{Animation, aseprite};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;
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

    pub fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    pub fn color(&self, x: usize, y: usize) -> Color {
        Color::from_rgba(self.0.get_pixel(x as u32, y as u32).0)
    }

    /// The part from `corner`, which must fit, with `key` made clear.
    pub fn cut(&self, corner: [usize; 2], [width, height]: [usize; 2], key: Option<Color>) -> Image {
        Image::from_fn(width, height, |x, y| {
            let color = self.color(corner[0] + x, corner[1] + y);
            if key.is_some_and(|key| (key.0 ^ color.0) << 8 == 0) { Color(0) } else { color }
        })
    }
}

pub struct Picture {
    /// Never empty, and all of one size.
    pub frames: Vec<Pixels>,
    pub animations: Vec<Animation>,
}

impl Picture {
    pub fn still(pixels: Pixels) -> Self {
        Self { frames: vec![pixels], animations: Vec::new() }
    }

    /// Whether the bytes start as a picture does.
    pub fn is_one(bytes: &[u8]) -> bool {
        is_aseprite(bytes) || image::guess_format(bytes).is_ok()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        guarded(|| {
            if is_aseprite(bytes) {
                return aseprite::decode(bytes);
            }
            let (format, ending): (_, &[u8]) = match image::guess_format(bytes) {
                Ok(format @ ImageFormat::Png) => (format, b"IEND"),
                Ok(format @ ImageFormat::Jpeg) => (format, b"\xff\xd9"),
                Ok(format @ (ImageFormat::Gif | ImageFormat::Bmp)) => (format, &bytes[..1]),
                other => {
                    let kind = other.map_or("this kind of".into(), |format| format!("a {format:?}"));
                    return Err(Fault::new(format!("{kind} file cannot be drawn"))
                        .help("save it as PNG, BMP, JPEG, GIF or Aseprite"));
                }
            };
            // The JPEG decoder would paint whatever is missing grey.
            let last_scan = bytes
                .windows(2)
                .rposition(|pair| format == ImageFormat::Jpeg && pair == b"\xff\xda")
                .unwrap_or(0);
            if !bytes[last_scan..].windows(ending.len()).any(|window| window == ending) {
                fail!("the file is cut short");
            }
            let reader = || {
                let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
                reader.no_limits();
                reader
            };
            let (width, height) = reader().into_dimensions().map_err(damaged)?;
            check_size(width as usize, height as usize, 1)?;
            match format {
                ImageFormat::Gif => {
                    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
                    decoder.set_limits(image::Limits::default()).map_err(damaged)?;
                    animated(decoder)
                }
                ImageFormat::Png
                    if let Ok(png) = PngDecoder::new(Cursor::new(bytes))
                        && png.is_apng().unwrap_or(false) =>
                {
                    animated(png.apng().map_err(damaged)?)
                }
                _ => Ok(Self::still(Pixels(reader().decode().map_err(damaged)?.into_rgba8()))),
            }
        })
    }
}

fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

fn animated<'a>(decoder: impl AnimationDecoder<'a>) -> Result<Picture> {
    let mut frames = Vec::new();
    let mut durations = Vec::new();
    for frame in decoder.into_frames() {
        let frame = frame.map_err(damaged)?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        // Browsers show a frame of 10 ms or less for 100 ms, and files are made to look right there.
        durations.push((frames.len() as u32, if seconds <= 0.0105 { 0.1 } else { seconds }));
        let pixels = Pixels(frame.into_buffer());
        check_size(pixels.size()[0], pixels.size()[1], frames.len() + 1)?;
        frames.push(pixels);
    }
    if frames.is_empty() {
        fail!("the picture has no frames");
    }
    let animations = Vec::from_iter(
        (frames.len() > 1).then(|| Animation::new(Animation::WHOLE_FILE, durations, false, false)),
    );
    Ok(Picture { frames, animations })
}

fn damaged(error: ImageError) -> Fault {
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
