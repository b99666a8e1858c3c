//! What a canvas is before anything is painted on it.

use std::rc::Rc;

use super::Sheet;
use crate::fault::{Result, fail};
use crate::limits;
use crate::raster::{Image, Patchwork};

#[derive(Clone)]
pub struct CanvasPlan {
    pub sheet: Rc<Sheet>,
    pub pixels: Patchwork,
}

impl CanvasPlan {
    pub fn check_size([width, height]: [i64; 2]) -> Result<[usize; 2]> {
        if width.min(height) < 1 || width.max(height) > limits::CANVAS_SIDE as i64 {
            fail!(
                "a canvas cannot be {width}x{height}; each side is from 1 to the limit of {}",
                limits::CANVAS_SIDE
            );
        }
        Ok([width as usize, height as usize])
    }

    pub fn clear(name: &str, size: [usize; 2], frame_size: Option<[usize; 2]>) -> Result<Self> {
        let sheet = Sheet::of_canvas(name, size, frame_size.unwrap_or(size), &[])?;
        Ok(Self { sheet: Rc::new(sheet), pixels: Patchwork::clear(size) })
    }

    /// With `image` at its top left.
    pub fn showing(self, image: &Image) -> Self {
        let mut start = Image::clear(self.pixels.size());
        start.paste(image, 0, 0);
        Self { pixels: Patchwork::of(&start), ..self }
    }

    /// With the size, frames and animations of `model`, and its pixels unless it is a canvas too.
    pub fn like(name: &str, model: &Sheet) -> Result<Self> {
        let size = Self::check_size(model.whole_size.map(|side| side as i64))?;
        let sheet = Sheet::of_canvas(name, size, model.image(0).sides(), &model.animations)?;
        let plan = Self { sheet: Rc::new(sheet), pixels: Patchwork::clear(size) };
        Ok(if model.is_canvas() { plan } else { plan.showing(model.whole()) })
    }
}
