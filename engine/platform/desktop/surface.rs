//! Gets frames into a window. minifb takes only whole frames, which it copies again; an X server
//! takes a strip at a time, which saves that memory and that copy.

use minifb::Window;

use super::screen::Link;
use crate::raster::{DrawList, Frame, Painter, Presentation};

pub struct Surface {
    painter: Painter,
    link: Option<Link>,
    /// For minifb, where there is no link. Windows repaints from this memory between frames.
    whole_frame: Vec<u32>,
}

impl Surface {
    pub fn new(window: &Window) -> Self {
        Self { painter: Painter::default(), link: Link::open(window), whole_frame: Vec::new() }
    }

    /// Also takes in the window's events, as [`Window::update`] does.
    pub fn show(
        &mut self,
        window: &mut Window,
        picture: &Frame,
        presentation: Presentation,
        overlay: &DrawList,
    ) -> minifb::Result<()> {
        let [width, height] = overlay.size();
        if let Some(link) = &self.link {
            self.painter.present(picture, presentation, overlay, |top, strip| link.put(width, top, strip));
            link.wait_until_shown();
            window.update();
            return Ok(());
        }
        self.whole_frame.clear();
        self.whole_frame.reserve_exact(width * height);
        self.painter
            .present(picture, presentation, overlay, |_, strip| self.whole_frame.extend_from_slice(strip));
        window.update_with_buffer(&self.whole_frame, width, height)
    }

    /// Whether the last frame must be shown again. Only X11 forgets what a covered window held.
    pub fn was_uncovered(&self) -> bool {
        self.link.as_ref().is_some_and(Link::was_uncovered)
    }
}
