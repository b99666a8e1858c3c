//! Requests to the X server, on a connection beside minifb's own. A frame goes there a strip at a time, which saves
//! minifb's copy of it.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::errors::ConnectError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, AtomEnum, ButtonPressEvent, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, Gcontext, ImageFormat, ImageOrder, PropMode,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::Icon;
use crate::platform::desktop::window::Showing;
use crate::platform::desktop::window::input::Messages;
use crate::raster::{Color, Painter};

/// Goes before the game's thread starts, and after the screen is open. minifb crashes if the input method that
/// `XMODIFIERS` names cannot be opened, so then Xlib's own is named in its place.
#[allow(
    unsafe_code,
    reason = "only Xlib can say whether it will open one, and it takes the name only from the environment"
)]
pub fn prepare() {
    use std::ptr::{null, null_mut};

    let Some(xlib) = std::env::var_os("XMODIFIERS").and_then(|_| x11_dl::xlib::Xlib::open().ok()) else {
        return;
    };
    // SAFETY: each handle is checked before use and closed once. The variable is set already, so its place in the
    // environment is only overwritten, and no thread of ours is yet reading it.
    unsafe {
        (xlib.XInitThreads)();
        let display = (xlib.XOpenDisplay)(null());
        if display.is_null() {
            return;
        }
        (xlib.XSetLocaleModifiers)(c"".as_ptr());
        let method = (xlib.XOpenIM)(display, null_mut(), null_mut(), null_mut());
        if method.is_null() {
            std::env::set_var("XMODIFIERS", "@im=none");
        } else {
            (xlib.XCloseIM)(method);
        }
        (xlib.XCloseDisplay)(display);
    }
}

/// A server resets when its last client leaves, and turns away those that come meanwhile. So this one stays.
pub struct Screen {
    connection: RustConnection,
    root: xproto::Screen,
    format: PixelFormat,
}

fn connect() -> Result<(RustConnection, usize), ConnectError> {
    // The program before this one may have just left.
    let is_resetting = |error: &ConnectError| match error {
        ConnectError::IoError(error) => {
            matches!(
                error.kind(),
                ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof
            )
        }
        error => matches!(error, ConnectError::Incomplete { .. }),
    };
    for _ in 0..40 {
        match x11rb::connect(None) {
            Err(error) if is_resetting(&error) => std::thread::sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
    x11rb::connect(None)
}

impl Screen {
    pub fn open() -> Result<Self, String> {
        let (connection, number) =
            connect().map_err(|error| format!("the X server cannot be reached ({error})"))?;
        let setup = connection.setup();
        let root = setup.roots.get(number).ok_or("the X server has no such screen")?.clone();
        let depth = root.root_depth;
        // minifb crashes on any other.
        let is_32_bits =
            setup.pixmap_formats.iter().any(|format| format.depth == depth && format.bits_per_pixel == 32);
        let mut visuals = root.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let Some(visual) = visuals.find(|visual| visual.visual_id == root.root_visual && is_32_bits) else {
            return Err(format!("the screen has {depth}-bit colour; set it to 24 or 30 bits"));
        };
        let format = PixelFormat {
            masks: [visual.red_mask, visual.green_mask, visual.blue_mask],
            is_swapped: (setup.image_byte_order == ImageOrder::LSB_FIRST) != cfg!(target_endian = "little"),
        };
        Ok(Self { connection, root, format })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.root.width_in_pixels.into(), self.root.height_in_pixels.into()]
    }

    /// There is always a terminal or a log for the message.
    pub fn alert(_message: &str) {}

    fn atom(&self, name: &str) -> Option<xproto::Atom> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }
}

#[derive(PartialEq)]
struct PixelFormat {
    /// Red, green and blue.
    masks: [u32; 3],
    is_swapped: bool,
}

impl PixelFormat {
    const OURS: Self = Self { masks: [0xff_0000, 0xff00, 0xff], is_swapped: false };

    fn convert(&self, pixel: u32) -> u32 {
        // A level said four times over is the same share of any number of bits.
        let placed = |mask: u32, shift: u32| {
            ((pixel >> shift & 0xff) * 0x0101_0101).unbounded_shr(mask.leading_zeros()) & mask
        };
        let converted = placed(self.masks[0], 16) | placed(self.masks[1], 8) | placed(self.masks[2], 0);
        if self.is_swapped { converted.swap_bytes() } else { converted }
    }
}

/// A request that fails means that the window has gone, which minifb reports.
pub struct Native<'a> {
    screen: &'a Screen,
    window: xproto::Window,
    context: Gcontext,
    is_fullscreen: bool,
    painter: Painter,
    converted: Vec<u32>,
    is_uncovered: bool,
    /// Left, middle and right: whether each is down as last told, and then after each change since.
    buttons: [VecDeque<bool>; 3],
}

/// minifb keeps only how the buttons stand after all events, which loses a short click. Only one client can hear a
/// window's clicks, so a clear window of ours lies over it.
fn take_clicks(connection: &RustConnection, parent: xproto::Window) {
    const SIDE: u16 = i16::MAX as u16;
    let Ok(cover) = connection.generate_id() else { return };
    let events = CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
    let _ =
        connection.create_window(0, cover, parent, 0, 0, SIDE, SIDE, 0, WindowClass::INPUT_ONLY, 0, &events);
    let _ = connection.map_window(cover);
}

impl<'a> Native<'a> {
    pub fn new(screen: &'a Screen, window: &mut minifb::Window, _: &Messages) -> Self {
        let connection = &screen.connection;
        let window = window.get_window_handle() as xproto::Window;
        let context = connection.generate_id().unwrap_or_default();
        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        let _ = connection.change_window_attributes(window, &events);
        let _ = connection.create_gc(context, window, &CreateGCAux::new());
        take_clicks(connection, window);
        Self {
            screen,
            window,
            context,
            is_fullscreen: false,
            painter: Painter::default(),
            converted: Vec::new(),
            is_uncovered: false,
            buttons: std::array::from_fn(|_| VecDeque::from([false])),
        }
    }

    /// Also takes in the window's events, as `Window::update` does.
    pub fn show(&mut self, window: &mut minifb::Window, frame: &Showing) -> minifb::Result<()> {
        let Screen { connection, root, format } = self.screen;
        let [width, _] = frame.overlay.size();
        self.painter.present(&frame.picture, frame.presentation, &frame.overlay, |top, strip| {
            let pixels = if *format == PixelFormat::OURS {
                strip
            } else {
                self.converted.clear();
                self.converted.extend(strip.iter().map(|&pixel| format.convert(pixel)));
                &self.converted
            };
            let _ = connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width as u16,
                (pixels.len() / width) as u16,
                0,
                top as i16,
                0,
                root.root_depth,
                bytemuck::cast_slice(pixels),
            );
        });
        // Waiting for the server keeps frames from queueing up there.
        let _ = connection.sync();
        window.update();
        Ok(())
    }

    fn take_events(&mut self) {
        while let Ok(Some(event)) = self.screen.connection.poll_for_event() {
            match event {
                Event::Expose(_) => self.is_uncovered = true,
                Event::ButtonPress(event) => self.note_button(event, true),
                Event::ButtonRelease(event) => self.note_button(event, false),
                _ => {}
            }
        }
    }

    fn note_button(&mut self, event: ButtonPressEvent, is_down: bool) {
        if let 1..=3 = event.detail {
            return self.buttons[usize::from(event.detail) - 1].push_back(is_down);
        }
        // The wheel's turns come as buttons too, and minifb loses none of those.
        let connection = &self.screen.connection;
        let passed_on = ButtonPressEvent { event: self.window, ..event };
        let _ = connection.send_event(false, self.window, EventMask::NO_EVENT, passed_on);
        let _ = connection.flush();
    }

    /// Whether the last frame must be shown again, since X11 forgets what a covered window held.
    pub fn was_uncovered(&mut self) -> bool {
        self.take_events();
        std::mem::take(&mut self.is_uncovered)
    }

    pub fn resize(&self, [width, height]: [usize; 2]) {
        let size = ConfigureWindowAux::new().width(width as u32).height(height as u32);
        let _ = self.screen.connection.configure_window(self.window, &size);
        let _ = self.screen.connection.flush();
    }

    /// Asks the window manager.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.is_fullscreen = is_on;
        let Screen { connection, root, .. } = self.screen;
        let atoms = self.screen.atom("_NET_WM_STATE").zip(self.screen.atom("_NET_WM_STATE_FULLSCREEN"));
        let Some((state, fullscreen)) = atoms else { return };
        let request = ClientMessageEvent::new(32, self.window, state, [is_on.into(), fullscreen, 0, 1, 0]);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = connection.send_event(false, root.root, listeners, request);
        let _ = connection.flush();
    }

    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub fn set_icon(&self, icon: &Icon) {
        let Some(property) = self.screen.atom("_NET_WM_ICON") else { return };
        let mut numbers = Vec::new();
        for side in [32, 64] {
            numbers.extend([side, side]);
            numbers.extend(icon.square(side).pixels().map(|pixel| Color::from_rgba(pixel.0).0));
        }
        let connection = &self.screen.connection;
        let _ = connection.change_property32(
            PropMode::REPLACE,
            self.window,
            property,
            AtomEnum::CARDINAL,
            &numbers,
        );
        let _ = connection.flush();
    }

    pub fn show_pointer(&self, window: &mut minifb::Window, is_shown: bool) {
        window.set_cursor_visibility(is_shown);
    }

    pub fn size(&self, window: &minifb::Window) -> [usize; 2] {
        window.get_size().into()
    }

    /// Each call tells one change, so that none is lost.
    pub fn is_down(&mut self, window: &minifb::Window, button: minifb::MouseButton) -> bool {
        self.take_events();
        let states = &mut self.buttons[button as usize];
        if states.len() > 1 {
            states.pop_front();
        }
        // A program can send its clicks straight to minifb's window.
        states[0] || window.get_mouse_down(button)
    }

    pub fn pointer(&self, window: &mut minifb::Window) -> Option<(f32, f32)> {
        window.get_unscaled_mouse_pos(minifb::MouseMode::Pass)
    }

    pub fn is_active(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_the_same_share_of_ten_bits() {
        let deep = PixelFormat { masks: [0x3ff << 20, 0x3ff << 10, 0x3ff], is_swapped: false };
        assert_eq!(deep.convert(0xffff_8000), 1023 << 20 | 514 << 10);
        let reversed = PixelFormat { masks: [0xff, 0xff00, 0xff_0000], is_swapped: true };
        assert_eq!(reversed.convert(0xff11_2233), 0x1122_3300);
    }
}
