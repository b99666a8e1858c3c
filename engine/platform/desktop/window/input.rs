//! What the user does in the window, as messages to the game's thread.

use std::sync::mpsc;

use minifb::{InputCallback, Key, MouseButton, Window};

use super::Message;
use super::system::Native;
use crate::session::UserInput;
use crate::world::{Button, Event};

/// Once the game's thread has ended, nothing that is sent matters.
#[derive(Clone)]
pub struct Messages(pub mpsc::Sender<Message>);

impl Messages {
    pub fn send(&self, message: Message) {
        let _ = self.0.send(message);
    }

    pub fn event(&self, event: Event) {
        self.send(Message::Input(UserInput::Event(event)));
    }
}

/// Polling would miss a tap between two frames, so every key comes through here.
pub struct Keyboard {
    messages: Messages,
    /// Windows and macOS send UTF-16, in which a rarer character has two halves.
    first_half: Option<u16>,
}

impl Keyboard {
    pub fn new(messages: Messages) -> Self {
        Self { messages, first_half: None }
    }

    fn typed(&mut self, code: u32) -> Option<char> {
        let typed = match (self.first_half.take(), code) {
            (_, 0xd800..0xdc00) => {
                self.first_half = Some(code as u16);
                None
            }
            (Some(first), 0xdc00..0xe000) => char::decode_utf16([first, code as u16]).next()?.ok(),
            // macOS sends these for the arrow and function keys.
            (_, 0xf700..0xf800) => None,
            _ => char::from_u32(code),
        };
        typed.filter(|c| !c.is_control())
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = self.typed(code) {
            self.messages.event(Event::Typed(typed));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if let Some(button) = button(key) {
            self.messages.event(if is_down { Event::Down(button) } else { Event::Up(button) });
        }
    }
}

/// Our names are minifb's, in snake case.
fn button(key: Key) -> Option<Button> {
    Button::from_camel_case(
        &format!("{key:?}").replace("Key", "").replace("NumPad", "Numpad").replace("Pause", "PauseBreak"),
    )
}

/// What can only be polled, as it last stood.
#[derive(Default)]
pub struct Polled {
    size: [usize; 2],
    is_active: bool,
    is_fullscreen: bool,
    pointer: Option<(f32, f32)>,
    buttons: [bool; 3],
    /// What the wheel has turned short of a whole notch.
    wheel: f32,
    /// minifb reads the pointer before the buttons, so a click waits one poll to land where it was made.
    clicks: Vec<Event>,
}

/// In minifb's units. On X11 half comes with a press and half with its release, perhaps a poll apart.
const NOTCH: f32 = if cfg!(windows) { 12.0 } else { 2.0 };

impl Polled {
    fn whole_notches(&mut self, turned: f32) -> i64 {
        self.wheel += turned;
        let notches = (self.wheel / NOTCH).trunc();
        self.wheel -= notches * NOTCH;
        notches as i64
    }

    /// Returns whether anything had changed.
    pub fn report(&mut self, window: &mut Window, native: &mut Native, messages: &Messages) -> bool {
        let mut changes = Vec::new();
        let is_fullscreen = native.is_fullscreen();
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            changes.push(UserInput::Event(Event::Fullscreen(is_fullscreen)));
        }
        let size = native.size(window).map(|side| side.max(1));
        if std::mem::replace(&mut self.size, size) != size {
            changes.push(UserInput::Resized(size));
        }
        // Only a change means anything: with no window manager it is never active.
        let is_active = native.is_active(window);
        if std::mem::replace(&mut self.is_active, is_active) != is_active {
            changes.push(if is_active { UserInput::Focused } else { UserInput::Event(Event::Blur) });
        }
        let pointer = native.pointer(window);
        if let Some((x, y)) = pointer
            && pointer != self.pointer
        {
            self.pointer = pointer;
            changes.push(UserInput::Event(Event::Mouse(x as i64, y as i64)));
        }
        changes.extend(self.clicks.drain(..).map(UserInput::Event));
        let buttons = [
            (MouseButton::Left, "mouse_left"),
            (MouseButton::Right, "mouse_right"),
            (MouseButton::Middle, "mouse_middle"),
        ];
        for (was_down, (which, name)) in self.buttons.iter_mut().zip(buttons) {
            let is_down = native.is_down(window, which);
            if std::mem::replace(was_down, is_down) != is_down {
                self.clicks.extend(Button::key(name).map(if is_down { Event::Down } else { Event::Up }));
            }
        }
        let notches = self.whole_notches(window.get_scroll_wheel().map_or(0.0, |(_, turned)| turned));
        if notches != 0 {
            self.clicks.push(Event::Wheel(notches));
        }
        let has_changed = !changes.is_empty() || !self.clicks.is_empty();
        for change in changes {
            messages.send(Message::Input(change));
        }
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notch_that_is_split_between_polls_counts_once() {
        let mut polled = Polled::default();
        let turns = [0.5, 0.5, 1.0, -1.5, -0.5];
        assert_eq!(turns.map(|notches| polled.whole_notches(notches * NOTCH)), [0, 1, 1, -1, -1]);
    }

    #[test]
    fn halves_of_a_character_are_joined_and_arrow_keys_type_nothing() {
        let mut keyboard = Keyboard::new(Messages(mpsc::channel().0));
        let codes = [0x61, 0xf700, 0xd83d, 0xde00, 0xde00, 0x0d, 0xd83d, 0xe9];
        assert_eq!(String::from_iter(codes.into_iter().filter_map(|code| keyboard.typed(code))), "a😀é");
    }

    #[test]
    fn keys_have_the_names_that_scripts_use() {
        let keys = [
            Key::Key7,
            Key::Z,
            Key::F10,
            Key::PageDown,
            Key::NumPad3,
            Key::NumPadEnter,
            Key::NumLock,
            Key::Pause,
            Key::LeftCtrl,
        ];
        let names = [
            "7",
            "z",
            "f10",
            "page_down",
            "numpad_3",
            "numpad_enter",
            "num_lock",
            "pause_break",
            "left_ctrl",
        ];
        assert_eq!(keys.map(|key| button(key).unwrap().name()), names);
    }
}
