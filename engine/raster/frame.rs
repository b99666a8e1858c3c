//! The finished picture of a game's screen.

use super::Color;
use crate::math::PixelRect;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl Frame {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Color::BLACK.0; width * height] }
    }

    /// The contents are unspecified after a change of size.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.pixels.reserve_exact((width * height).saturating_sub(self.pixels.len()));
        self.pixels.resize(width * height, Color::BLACK.0);
    }

    pub fn get(&self, x: i64, y: i64) -> Option<Color> {
        let inside = PixelRect::sized(0, 0, self.width as i64, self.height as i64).contains(x, y);
        inside.then(|| Color(self.pixels[y as usize * self.width + x as usize]))
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Three bytes a pixel.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8]).collect()
    }
}
