//! Calls to AppKit, on the window that minifb made.

#![allow(unsafe_code, reason = "minifb gives its window only as an address")]

use std::cell::Cell;

use objc2::rc::Retained;
use objc2::runtime::ProtocolObject;
use objc2::{AnyThread, DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSEvent, NSImage, NSScreen, NSWindow,
    NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSData, NSObject, NSObjectProtocol, NSSize};

use super::whole_frame::WholeFrame;
use crate::platform::Icon;
use crate::platform::desktop::window::input::Messages;
use crate::platform::desktop::window::{Message, Showing};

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

define_class!(
    /// Left alone, Cmd+Q would end the process at once, before the last save is written.
    // SAFETY: `NSObject` asks nothing of a subclass.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Messages]
    struct Quitter;

    // SAFETY: it asks nothing either.
    unsafe impl NSObjectProtocol for Quitter {}

    // SAFETY: the method has the protocol's signature.
    unsafe impl NSApplicationDelegate for Quitter {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().send(Message::Closed);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

pub struct Native {
    /// The application holds it only weakly.
    _quitter: Retained<Quitter>,
    window: Retained<NSWindow>,
    thread: MainThreadMarker,
    wants_pointer: Cell<bool>,
    /// AppKit counts the calls that hide it, so each must be a change.
    has_pointer: Cell<bool>,
    frame: WholeFrame,
}

impl Native {
    pub fn new(screen: &Screen, window: &mut minifb::Window, messages: &Messages) -> Self {
        // SAFETY: minifb's handle is its live `NSWindow`, and this is the main thread.
        let window = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) };
        let window = window.expect("an open window has a handle");
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        // SAFETY: this is `NSObject`'s own `init`.
        let quitter: Retained<Quitter> =
            unsafe { msg_send![super(Quitter::alloc(screen.0).set_ivars(messages.clone())), init] };
        NSApplication::sharedApplication(screen.0).setDelegate(Some(ProtocolObject::from_ref(&*quitter)));
        Self {
            _quitter: quitter,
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
        // minifb overrides `setContentSize` and `contentRectForFrameRect`, which then allow for no title bar.
        let inner = self.window.contentLayoutRect().size;
        let mut frame = self.window.frame();
        frame.size.width += width as f64 - inner.width;
        frame.size.height += height as f64 - inner.height;
        self.window.setFrame_display(frame, true);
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

    /// minifb's changes only when an edge is dragged.
    pub fn size(&self, _: &minifb::Window) -> [usize; 2] {
        let size = self.window.contentLayoutRect().size;
        [size.width as usize, size.height as usize]
    }

    /// minifb never hears of the middle one.
    pub fn is_down(&self, window: &minifb::Window, button: minifb::MouseButton) -> bool {
        match button {
            minifb::MouseButton::Middle => {
                NSEvent::pressedMouseButtons() & 4 != 0 && self.window.isKeyWindow()
            }
            _ => window.get_mouse_down(button),
        }
    }

    /// minifb's allows for a title bar even where there is none. A hidden pointer is hidden on the whole screen, so
    /// this also brings it back when it leaves the picture.
    pub fn pointer(&self, window: &mut minifb::Window) -> Option<(f32, f32)> {
        let size = self.window.contentLayoutRect().size;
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
