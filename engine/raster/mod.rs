//! The software renderer. Drawing is recorded as a [`DrawList`], then painted strip by strip.
//!
//! Every pixel is a `u32` of the form `0xAARRGGBB` with the alpha multiplied into the colour. A [`Frame`] is
//! always opaque; an [`Image`] need not be, and can be painted on too.

mod blend_modes;
mod color;
mod draw_list;
mod flood;
mod frame;
mod image;
mod kernels;
mod painter;
mod palette;
mod patchwork;
mod recolor;
mod rows;
mod shapes;
mod strip;
mod style;
#[cfg(test)]
mod tests;
mod texture;
mod viewport;
mod zoom;

pub use blend_modes::BlendMode;
pub use color::Color;
pub use draw_list::{DrawList, Part};
pub use flood::flood;
pub use frame::Frame;
pub use image::{Image, Window};
pub use painter::Painter;
pub use palette::Palette;
pub use patchwork::{PatchSet, Patchwork};
pub use recolor::Recolor;
pub use shapes::Outline;
pub use style::{Blend, Style};
pub use texture::{FloorView, Vertex};
pub use viewport::{Filter, Fit, Presentation, Viewport};
