//! Calls to Windows, and a window procedure that sees each message before minifb's does.

#![allow(unsafe_code, reason = "Win32 has no safe interface, and minifb leaves these calls out")]

use std::cell::{Cell, RefCell};
use std::ptr::null_mut;

use minifb::MouseButton;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromRect,
};
use windows_sys::Win32::System::Console::{GetStdHandle, STD_ERROR_HANDLE};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_F4};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::whole_frame::WholeFrame;
use crate::platform::Icon;
use crate::platform::desktop::window::input::Messages;
use crate::platform::desktop::window::{Message, Showing};
use crate::session::UserInput;
use crate::world::{Button, Event};

/// Without this, Windows enlarges the window's pixels by a fraction, and blurs them.
pub fn prepare() {
    // SAFETY: it takes a constant. It fails, harmlessly, where a manifest has said the same.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

pub struct Screen;

impl Screen {
    pub fn open() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn size(&self) -> [usize; 2] {
        // SAFETY: it takes a constant.
        [SM_CXSCREEN, SM_CYSCREEN].map(|side| unsafe { GetSystemMetrics(side) }.max(1) as usize)
    }

    /// Shows a message that would otherwise go nowhere.
    pub fn alert(message: &str) {
        let text = Vec::from_iter(message.encode_utf16().chain([0]));
        // SAFETY: the text ends in a zero, and outlives the call.
        unsafe {
            if GetStdHandle(STD_ERROR_HANDLE).is_null() {
                MessageBoxW(null_mut(), text.as_ptr(), null_mut(), MB_ICONERROR);
            }
        }
    }
}

// A window procedure is given no state of ours. It runs on the thread that opened the window.
thread_local! {
    static MINIFB_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static MESSAGES: RefCell<Option<Messages>> = const { RefCell::new(None) };
    /// A bit for each mouse button that has gone down since it was last polled.
    static CLICKED: Cell<u8> = const { Cell::new(0) };
    static HAS_POINTER: Cell<bool> = const { Cell::new(true) };
}

fn send(input: UserInput) {
    MESSAGES.with_borrow(|messages| {
        if let Some(messages) = messages {
            messages.send(Message::Input(input));
        }
    });
}

/// The keys that minifb has no scan codes for.
fn missing_key(lparam: LPARAM) -> Option<Button> {
    Button::key(match lparam >> 16 & 0x1ff {
        0x038 => "left_alt",
        0x138 => "right_alt",
        0x15b => "left_super",
        0x15c => "right_super",
        _ => return None,
    })
}

unsafe extern "system" fn procedure(window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM) -> LRESULT {
    /// Left, right and middle, in a mouse message's `wparam`.
    const HELD_BUTTONS: WPARAM = 0x13;
    const ALT_IS_DOWN: LPARAM = 1 << 29;
    // SAFETY: Windows passes a live window, with `WM_DPICHANGED` the address of a rectangle, and with
    // `WM_WINDOWPOSCHANGING` that of a position which we may change.
    unsafe {
        match message {
            WM_SYSKEYDOWN if wparam == usize::from(VK_F4) && lparam & ALT_IS_DOWN != 0 => {
                PostMessageW(window, WM_CLOSE, 0, 0);
                return 0;
            }
            WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP if let Some(button) = missing_key(lparam) => {
                let is_down = matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN);
                let event = if is_down { Event::Down(button) } else { Event::Up(button) };
                send(UserInput::Event(event));
            }
            // No frame is shown while the window is dragged, so a game that waits for focus should wait.
            WM_ENTERSIZEMOVE => send(UserInput::Event(Event::Blur)),
            WM_EXITSIZEMOVE => send(UserInput::Focused),
            // With Alt, a letter is a shortcut and not text.
            WM_SYSCHAR => return 0,
            // A window hears of a button that is let go outside it only while it has the capture.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => {
                SetCapture(window);
                let button = match message {
                    WM_LBUTTONDOWN => MouseButton::Left,
                    WM_RBUTTONDOWN => MouseButton::Right,
                    _ => MouseButton::Middle,
                };
                CLICKED.set(CLICKED.get() | 1 << button as u8);
            }
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if wparam & HELD_BUTTONS == 0 => _ = ReleaseCapture(),
            WM_SETCURSOR if !HAS_POINTER.get() && lparam as u32 & 0xffff == HTCLIENT => {
                SetCursor(null_mut());
                return 1;
            }
            WM_WINDOWPOSCHANGING if style(window) & (WS_CAPTION | WS_MINIMIZE) == 0 => {
                keep_filling_a_screen(window, &mut *(lparam as *mut WINDOWPOS));
            }
            WM_DPICHANGED if style(window) & WS_CAPTION != 0 => {
                place(window, *(lparam as *const RECT));
                return 0;
            }
            _ => {}
        }
        CallWindowProcW(MINIFB_PROCEDURE.get(), window, message, wparam, lparam)
    }
}

fn style(window: HWND) -> WINDOW_STYLE {
    // SAFETY: it checks the handle.
    unsafe { GetWindowLongW(window, GWL_STYLE) as WINDOW_STYLE }
}

fn outer_rect(window: HWND) -> RECT {
    let mut outer = RECT::default();
    // SAFETY: it fills in a rectangle, and checks the handle.
    unsafe { GetWindowRect(window, &mut outer) };
    outer
}

fn monitor_at(rect: RECT) -> MONITORINFO {
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: it fills in a structure that states its own size.
    unsafe { GetMonitorInfoW(MonitorFromRect(&rect, MONITOR_DEFAULTTONEAREST), &mut monitor) };
    monitor
}

/// A fullscreen window can still be sent to another screen. Under Wine, a late answer to an earlier move would shrink it.
fn keep_filling_a_screen(window: HWND, to: &mut WINDOWPOS) {
    const STAYS: u32 = SWP_NOMOVE | SWP_NOSIZE;
    if to.flags & STAYS == STAYS {
        return;
    }
    let now = outer_rect(window);
    let (left, top) = if to.flags & SWP_NOMOVE == 0 { (to.x, to.y) } else { (now.left, now.top) };
    let (width, height) = if to.flags & SWP_NOSIZE == 0 {
        (to.cx, to.cy)
    } else {
        (now.right - now.left, now.bottom - now.top)
    };
    let screen = monitor_at(RECT { left, top, right: left + width, bottom: top + height }).rcMonitor;
    (to.x, to.y) = (screen.left, screen.top);
    (to.cx, to.cy) = (screen.right - screen.left, screen.bottom - screen.top);
    to.flags &= !STAYS;
}

fn place(window: HWND, RECT { left, top, right, bottom }: RECT) {
    let flags = SWP_NOZORDER | SWP_NOOWNERZORDER | SWP_FRAMECHANGED;
    // SAFETY: it takes numbers, and checks the handle.
    unsafe { SetWindowPos(window, null_mut(), left, top, right - left, bottom - top, flags) };
}

pub struct Native {
    window: HWND,
    /// The style and place to go back to, while it fills the screen.
    windowed: Option<(WINDOW_STYLE, WINDOWPLACEMENT)>,
    frame: WholeFrame,
}

impl Native {
    pub fn new(_: &Screen, window: &mut minifb::Window, messages: &Messages) -> Self {
        // minifb hears no message before its first update.
        window.update();
        let native =
            Self { window: window.get_window_handle(), windowed: None, frame: WholeFrame::default() };
        MESSAGES.set(Some(messages.clone()));
        // SAFETY: ours has a window procedure's signature, and what it replaces is one.
        unsafe {
            let replaced = SetWindowLongPtrW(native.window, GWLP_WNDPROC, procedure as *const () as _);
            MINIFB_PROCEDURE.set(std::mem::transmute::<isize, WNDPROC>(replaced as _));
        }
        native.resize(window.get_size().into());
        // Windows may have made it smaller than minifb asked for, and believes.
        let mut inner = RECT::default();
        // SAFETY: one fills in a rectangle, and the other sends numbers.
        unsafe {
            GetClientRect(native.window, &mut inner);
            SendMessageW(native.window, WM_SIZE, 0, (inner.bottom << 16 | inner.right) as LPARAM);
        }
        native
    }

    /// Also takes in the window's events, as `Window::update` does.
    pub fn show(&mut self, window: &mut minifb::Window, frame: &Showing) -> minifb::Result<()> {
        self.frame.show(window, frame)
    }

    pub fn was_uncovered(&self) -> bool {
        false
    }

    /// Also puts it in the middle of its screen, where Windows would leave a large one partly off it.
    pub fn resize(&self, size: [usize; 2]) {
        let outer = outer_rect(self.window);
        let mut inner = RECT::default();
        // SAFETY: it fills in a rectangle.
        unsafe { GetClientRect(self.window, &mut inner) };
        let width = size[0] as i32 + outer.right - outer.left - inner.right;
        let height = size[1] as i32 + outer.bottom - outer.top - inner.bottom;
        let room = monitor_at(outer).rcWork;
        let left = room.left + (room.right - room.left - width).max(0) / 2;
        let top = room.top + (room.bottom - room.top - height).max(0) / 2;
        place(self.window, RECT { left, top, right: left + width, bottom: top + height });
    }

    pub fn set_fullscreen(&mut self, is_on: bool) {
        let window = self.window;
        // SAFETY: the placement states its own size, and the style is the window's own with or without its frame.
        unsafe {
            if is_on {
                let style = style(window);
                let mut placement =
                    WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
                GetWindowPlacement(window, &mut placement);
                self.windowed = Some((style, placement));
                SetWindowLongW(window, GWL_STYLE, (style & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE)) as i32);
                place(window, monitor_at(outer_rect(window)).rcMonitor);
            } else if let Some((style, placement)) = self.windowed.take() {
                SetWindowLongW(window, GWL_STYLE, (style & !WS_MAXIMIZE) as i32);
                SetWindowPlacement(window, &placement);
                SetWindowPos(
                    window,
                    null_mut(),
                    0,
                    0,
                    0,
                    0,
                    SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED,
                );
            }
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    pub fn set_icon(&self, icon: &Icon) {
        const FORMAT: u32 = 0x0003_0000;
        for (kind, metric) in [(ICON_SMALL, SM_CXSMICON), (ICON_BIG, SM_CXICON)] {
            // SAFETY: the bytes outlive the call that copies them, and the icon that is replaced was made here.
            unsafe {
                let side = GetSystemMetrics(metric).max(16);
                let png = icon.png(side as u32);
                let made = CreateIconFromResourceEx(png.as_ptr(), png.len() as u32, 1, FORMAT, side, side, 0);
                DestroyIcon(SendMessageW(self.window, WM_SETICON, kind as WPARAM, made as LPARAM) as HICON);
            }
        }
    }

    /// minifb's way counts its calls, and hides the pointer over the title bar too.
    pub fn show_pointer(&self, _: &mut minifb::Window, is_shown: bool) {
        HAS_POINTER.set(is_shown);
        // SAFETY: the cursor is the system's arrow, or none.
        unsafe { SetCursor(if is_shown { LoadCursorW(null_mut(), IDC_ARROW) } else { null_mut() }) };
    }

    pub fn size(&self, window: &minifb::Window) -> [usize; 2] {
        window.get_size().into()
    }

    /// A touch screen presses and lets go within one poll, and that counts too.
    pub fn is_down(&self, window: &minifb::Window, button: MouseButton) -> bool {
        let bit = 1 << button as u8;
        CLICKED.replace(CLICKED.get() & !bit) & bit != 0 || window.get_mouse_down(button)
    }

    pub fn pointer(&self, window: &mut minifb::Window) -> Option<(f32, f32)> {
        window.get_unscaled_mouse_pos(minifb::MouseMode::Pass)
    }

    pub fn is_active(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }
}
