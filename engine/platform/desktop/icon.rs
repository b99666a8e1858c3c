//! A game's icon, at the sizes that systems ask for.

use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::raster::{Color, Image};

#[derive(Clone)]
pub struct Icon(pub Arc<Image>);

impl PartialEq for Icon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Icon {
    /// The picture in the middle of a clear square, as large as it goes.
    pub fn square(&self, side: u32) -> RgbaImage {
        let [width, height] = self.0.sides().map(|length| length as u32);
        let longest = width.max(height).max(1);
        // Whole pixels first keep pixel art crisp. Premultiplied, what is clear cannot bleed into the rest.
        let times = side.div_ceil(longest);
        let premultiplied = RgbaImage::from_fn(width * times, height * times, |x, y| {
            Rgba(self.0.pixel((x / times) as usize, (y / times) as usize).to_le_bytes())
        });
        let [width, height] = [width, height].map(|length| (length * side / longest).max(1));
        let mut fitted = imageops::resize(&premultiplied, width, height, FilterType::Triangle);
        for pixel in fitted.pixels_mut() {
            pixel.0 = Color::from_premultiplied(u32::from_le_bytes(pixel.0)).rgba();
        }
        let mut square = RgbaImage::new(side, side);
        imageops::replace(&mut square, &fitted, ((side - width) / 2).into(), ((side - height) / 2).into());
        square
    }

    pub fn png(&self, side: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.square(side).write_with_encoder(PngEncoder::new(&mut bytes)).expect("memory can be written");
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_picture_stays_crisp_in_the_middle_of_its_square() {
        let colors = [[255, 0, 0, 255], [0, 0, 255, 255]];
        let square = Icon(Image::from_fn(2, 1, |x, _| Color::from_rgba(colors[x])).into()).square(16);
        for (x, y, pixel) in square.enumerate_pixels() {
            assert_eq!(pixel.0, if (4..12).contains(&y) { colors[x as usize / 8] } else { [0; 4] });
        }
    }
}
