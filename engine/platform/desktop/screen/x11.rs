//! Requests to the X server, beside minifb's own.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateGCAux, EventMask,
    Gcontext, ImageFormat, ImageOrder, Window,
};
use x11rb::rust_connection::RustConnection;

pub fn size() -> Option<[usize; 2]> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(screen)?;
    Some([screen.width_in_pixels.into(), screen.height_in_pixels.into()])
}

pub fn resize(window: &minifb::Window, [width, height]: [usize; 2]) -> Option<()> {
    let (connection, _) = x11rb::connect(None).ok()?;
    let size = ConfigureWindowAux::new().width(width as u32).height(height as u32);
    connection.configure_window(window.get_window_handle() as u32, &size).ok()?.check().ok()
}

/// Asks the window manager. `None` means that the window must be opened again instead.
pub fn set_fullscreen(window: &minifb::Window, is_on: bool) -> Option<()> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let atom = |name: &str| Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
    let data = [is_on.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
    let request =
        ClientMessageEvent::new(32, window.get_window_handle() as u32, atom("_NET_WM_STATE")?, data);
    let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    connection
        .send_event(false, connection.setup().roots.get(screen)?.root, listeners, request)
        .ok()?
        .check()
        .ok()
}

/// A connection of our own that draws in minifb's window.
pub struct Link {
    connection: RustConnection,
    window: Window,
    context: Gcontext,
    depth: u8,
}

impl Link {
    /// minifb opens a window only where a pixel takes 32 bits, which leaves the byte order to check.
    pub fn open(window: &minifb::Window) -> Option<Self> {
        let (connection, _) = x11rb::connect(None).ok()?;
        let ours = if cfg!(target_endian = "little") { ImageOrder::LSB_FIRST } else { ImageOrder::MSB_FIRST };
        if connection.setup().image_byte_order != ours {
            return None;
        }
        let window = window.get_window_handle() as Window;
        let context = connection.generate_id().ok()?;
        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection.change_window_attributes(window, &events).ok()?;
        connection.create_gc(context, window, &CreateGCAux::new()).ok()?;
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        Some(Self { connection, window, context, depth })
    }

    /// A failure means that the window has gone, which minifb reports.
    pub fn put(&self, width: usize, top: usize, pixels: &[u32]) {
        let Self { connection, window, context, depth } = self;
        let columns = width as u16;
        let rows = (pixels.len() / width) as u16;
        let bytes = bytemuck::cast_slice(pixels);
        let _ = connection.put_image(
            ImageFormat::Z_PIXMAP,
            *window,
            *context,
            columns,
            rows,
            0,
            top as i16,
            0,
            *depth,
            bytes,
        );
    }

    /// The server answers in order, so any question will do. It keeps frames from queueing up there.
    pub fn wait_until_shown(&self) {
        let _ = self.connection.get_input_focus().map(|question| question.reply());
    }

    pub fn was_uncovered(&self) -> bool {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?);
        events.filter(|event| matches!(event, Event::Expose(_))).count() > 0
    }
}
