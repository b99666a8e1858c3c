//! The software renderer. A frame is recorded as a [`DrawList`], then painted strip by strip.
//!
//! Every pixel, in pictures and on the canvas, is a `u32` of the form `0xAARRGGBB` with the alpha
//! multiplied into the colour. The canvas is always opaque.

mod canvas;
mod color;
mod draw_list;
mod image;
mod kernels;
mod painter;
mod shapes;
mod strip;
#[cfg(test)]
mod tests;

pub use canvas::{Canvas, Viewport};
pub use color::Color;
pub use draw_list::DrawList;
pub use image::Image;
pub use painter::Painter;
