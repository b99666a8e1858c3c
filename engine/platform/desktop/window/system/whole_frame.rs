//! Frames by way of minifb, which takes them only whole.

use minifb::Window;

use crate::platform::desktop::window::Showing;
use crate::raster::Painter;

#[derive(Default)]
pub struct WholeFrame {
    painter: Painter,
    /// Windows repaints from this memory between frames.
    pixels: Vec<u32>,
}

impl WholeFrame {
    pub fn show(&mut self, window: &mut Window, frame: &Showing) -> minifb::Result<()> {
        let [width, height] = frame.overlay.size();
        self.pixels.clear();
        self.pixels.reserve_exact(width * height);
        self.painter.present(&frame.picture, frame.presentation, &frame.overlay, |_, strip| {
            self.pixels.extend_from_slice(strip);
        });
        window.update_with_buffer(&self.pixels, width, height)
    }
}
