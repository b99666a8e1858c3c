//! A picture in the form that the kernels read fastest.

use std::sync::atomic::AtomicU32;

use super::Color;
use super::kernels::WIDEST_VECTOR;
use crate::math::{PixelRect, Vec2, vec2};

#[derive(Debug)]
pub struct Image {
    width: usize,
    height: usize,
    /// Rows end in a vector's worth of clear pixels, so a kernel may read past the width.
    pixels: Vec<u32>,
    /// The smallest rectangle outside which all is clear.
    pub(super) ink: PixelRect,
    /// Whether any pixel is neither opaque nor clear.
    pub(super) is_translucent: bool,
    /// Where a draw list last put it among its images. It is only a hint.
    pub(super) listed_at: AtomicU32,
}

impl Image {
    pub fn from_fn(width: usize, height: usize, mut color_at: impl FnMut(usize, usize) -> Color) -> Self {
        let mut image = Self {
            width,
            height,
            pixels: vec![0; (width + WIDEST_VECTOR) * height],
            ink: PixelRect { left: width as i64, top: height as i64, right: 0, bottom: 0 },
            is_translucent: false,
            listed_at: AtomicU32::new(0),
        };
        for (y, row) in image.pixels.chunks_exact_mut(width + WIDEST_VECTOR).enumerate() {
            for (x, pixel) in row[..width].iter_mut().enumerate() {
                *pixel = color_at(x, y).premultiplied();
                if *pixel != 0 {
                    let ink = &mut image.ink;
                    let x = x as i64;
                    let y = y as i64;
                    *ink = PixelRect {
                        left: ink.left.min(x),
                        top: ink.top.min(y),
                        right: ink.right.max(x + 1),
                        bottom: y + 1,
                    };
                    image.is_translucent |= *pixel >> 24 != 255;
                }
            }
        }
        image
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f64, self.height as f64)
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.stride() + x]
    }

    pub(super) fn stride(&self) -> usize {
        self.width + WIDEST_VECTOR
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
