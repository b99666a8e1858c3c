//! Calls to AppKit, on the window that minifb made.

#![allow(unsafe_code, reason = "minifb gives its window only as an address")]

use std::cell::Cell;

use objc2::rc::Retained;
use objc2::{AnyThread, MainThreadMarker};
use objc2_app_kit::{
    NSApplication, NSImage, NSScreen, NSWindow, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSData, NSSize};

use super::whole_frame::WholeFrame;
use crate::platform::Icon;
use crate::platform::desktop::window::Showing;
use crate::platform::desktop::window::input::Messages;

pub fn prepare() {}

pub struct Screen(MainThreadMarker);

impl Screen {
    pub fn open() -> Result<Self, String> {
        MainThreadMarker::new().map(Self).ok_or("macOS opens one only on the main thread".into())
    }

    /// In points, as a window's size is.
    pub fn size(&self) -> [usize; 2] {
        let size =
            NSScreen::mainScreen(self.0).map_or(NSSize::new(1280.0, 800.0), |screen| screen.frame().size);
        [size.width as usize, size.height as usize]
    }

    /// A program that is not in a bundle always has a terminal for the message.
    pub fn alert(_message: &str) {}
}

pub struct Native {
    window: Retained<NSWindow>,
    thread: MainThreadMarker,
    wants_pointer: Cell<bool>,
    /// AppKit counts the calls that hide it, so each must be a change.
    has_pointer: Cell<bool>,
    frame: WholeFrame,
}

impl Native {
    pub fn new(screen: &Screen, window: &mut minifb::Window, _: &Messages) -> Self {
        // SAFETY: minifb's handle is its live `NSWindow`, and this is the main thread.
        let window = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) };
        let window = window.expect("an open window has a handle");
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        Self {
            window,
            thread: screen.0,
            wants_pointer: Cell::new(true),
            has_pointer: Cell::new(true),
            frame: WholeFrame::default(),
        }
    }

    /// Also takes in the window's events, as `Window::update` does.
    pub fn show(&mut self, window: &mut minifb::Window, frame: &Showing) -> minifb::Result<()> {
        self.frame.show(window, frame)
    }

    pub fn was_uncovered(&self) -> bool {
        false
    }

    pub fn resize(&self, [width, height]: [usize; 2]) {
        // minifb overrides `setContentSize`, so this goes by the frame.
        let mut content = self.window.contentRectForFrameRect(self.window.frame());
        content.size = NSSize::new(width as f64, height as f64);
        self.window.setFrame_display(self.window.frameRectForContentRect(content), true);
        self.window.center();
    }

    /// The system's own, which has no title bar.
    pub fn set_fullscreen(&mut self, _is_on: bool) {
        self.window.toggleFullScreen(None);
    }

    /// The window's green button changes it too.
    pub fn is_fullscreen(&self) -> bool {
        self.window.styleMask().contains(NSWindowStyleMask::FullScreen)
    }

    pub fn set_icon(&self, icon: &Icon) {
        let image = NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(&icon.png(256)));
        // SAFETY: it takes an image, or none for the program's own.
        unsafe { NSApplication::sharedApplication(self.thread).setApplicationIconImage(image.as_deref()) };
    }

    pub fn show_pointer(&self, _: &mut minifb::Window, is_shown: bool) {
        self.wants_pointer.set(is_shown);
    }

    /// minifb's allows for a title bar even where there is none. A hidden pointer is hidden on the whole screen, so
    /// this also brings it back when it leaves the picture.
    pub fn pointer(&self, window: &mut minifb::Window) -> Option<(f32, f32)> {
        let size = self.window.contentRectForFrameRect(self.window.frame()).size;
        let point = self.window.mouseLocationOutsideOfEventStream();
        let is_inside = (0.0..size.width).contains(&point.x) && (0.0..size.height).contains(&point.y);
        let is_shown = self.wants_pointer.get() || !is_inside || !self.window.isKeyWindow();
        if self.has_pointer.replace(is_shown) != is_shown {
            window.set_cursor_visibility(is_shown);
        }
        Some((point.x as f32, (size.height - point.y) as f32))
    }

    /// minifb's is inverted, and misses a loss of focus.
    pub fn is_active(&self, _: &mut minifb::Window) -> bool {
        self.window.isKeyWindow()
    }
}
