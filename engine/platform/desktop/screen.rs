//! What minifb cannot do: measure the screen, fill it, and resize a window.

#[cfg(target_os = "linux")]
mod x11 {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask};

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
}

#[cfg(target_os = "linux")]
pub use x11::{resize, set_fullscreen, size};

#[cfg(not(target_os = "linux"))]
pub fn size() -> Option<[usize; 2]> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn set_fullscreen(_: &minifb::Window, _: bool) -> Option<()> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn resize(_: &minifb::Window, _: [usize; 2]) -> Option<()> {
    None
}
