//! What a browser reports, as a session's input.

use std::collections::{BTreeMap, BTreeSet};

use super::protocol::PageEvent;
use crate::math::pixel;
use crate::session::{PadChange, UserInput};
use crate::world::{Button, Event};

/// A `KeyboardEvent.code`, which names a key by its place.
fn key(code: &str) -> Option<Button> {
    let code = ["Key", "Digit", "Arrow"].iter().find_map(|start| code.strip_prefix(start)).unwrap_or(code);
    let code = match code {
        "Quote" => "Apostrophe",
        "ContextMenu" => "Menu",
        "Pause" => "PauseBreak",
        "NumpadDecimal" => "NumpadDot",
        "NumpadDivide" => "NumpadSlash",
        "NumpadMultiply" => "NumpadAsterisk",
        "NumpadSubtract" => "NumpadMinus",
        "NumpadAdd" => "NumpadPlus",
        _ => code,
    };
    let sided = ["Left", "Right"].iter().find_map(|side| Some(format!("{side}{}", code.strip_suffix(side)?)));
    Button::from_camel_case(&sided.unwrap_or(code.into()).replace("Control", "Ctrl").replace("Meta", "Super"))
}

/// The buttons of the W3C standard gamepad, in its order.
#[rustfmt::skip]
const PAD_BUTTONS: [&str; 16] = [
    "a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger",
    "back", "start", "stick_click", "aim_click", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
];

/// A page reports how the mouse and the pads stand, so this remembers how they stood.
#[derive(Default)]
pub struct Translator {
    pads: BTreeSet<u64>,
    mouse_buttons: u32,
    /// What the wheel has turned short of a whole notch.
    wheel: f64,
    /// Each key or action that a finger presses, with the button that it stood for then and how far, in percent.
    touched: BTreeMap<String, (Button, u8)>,
}

impl Translator {
    /// `button_of` says what a key or an action stands for now.
    pub fn translate(
        &mut self,
        event: PageEvent,
        button_of: impl Fn(&str) -> Option<Button>,
    ) -> Vec<UserInput> {
        let events = match event {
            PageEvent::Down { code } => Vec::from_iter(key(&code).map(Event::Down)),
            PageEvent::Up { code } => Vec::from_iter(key(&code).map(Event::Up)),
            PageEvent::Type { text } => text.chars().map(Event::Typed).collect(),
            PageEvent::Mouse { x, y } => vec![Event::Mouse(pixel(x), pixel(y))],
            PageEvent::Buttons { held } => self.mouse_changes(held),
            PageEvent::Wheel { notches } => Vec::from_iter(self.turn_wheel(notches)),
            PageEvent::Touch { key, amount } => Vec::from_iter(self.touch(key, amount, button_of)),
            PageEvent::Fullscreen { is_on } => vec![Event::Fullscreen(is_on)],
            PageEvent::Blur => vec![Event::Blur],
            PageEvent::Focus => return vec![UserInput::Focused],
            PageEvent::Pad { index, buttons, axes } => return self.pad_changes(index, &buttons, &axes),
            PageEvent::Unplug { index } => {
                self.pads.remove(&index);
                return vec![UserInput::Pad(index, PadChange::Disconnected)];
            }
            PageEvent::Listening | PageEvent::Malformed(_) => Vec::new(),
        };
        events.into_iter().map(UserInput::Event).collect()
    }

    fn turn_wheel(&mut self, notches: f64) -> Option<Event> {
        let has_turned_back = notches * self.wheel < 0.0;
        self.wheel = notches + if has_turned_back { 0.0 } else { self.wheel };
        // Ten tenths add up to a little less than one.
        let whole = (self.wheel * (1.0 + 1e-6)).trunc();
        self.wheel -= whole;
        (whole != 0.0).then_some(Event::Wheel(whole as i64))
    }

    fn touch(
        &mut self,
        key: String,
        amount: f64,
        button_of: impl Fn(&str) -> Option<Button>,
    ) -> Option<Event> {
        let button = self.touched.remove(&key).map(|(button, _)| button).or_else(|| button_of(&key))?;
        if amount > 0.0 {
            self.touched.insert(key, (button, (amount.min(1.0) * 100.0).round() as u8));
        }
        // Two actions may have one key.
        let percents =
            self.touched.values().filter(|(other, _)| *other == button).map(|&(_, percent)| percent);
        Some(Event::Push(button, percents.max().unwrap_or(0)))
    }

    fn mouse_changes(&mut self, held: u32) -> Vec<Event> {
        let changed = self.mouse_buttons ^ held;
        self.mouse_buttons = held;
        let buttons =
            ["mouse_left", "mouse_right", "mouse_middle"].into_iter().flat_map(Button::key).zip([1, 2, 4]);
        let event = |(button, bit)| if held & bit == 0 { Event::Up(button) } else { Event::Down(button) };
        buttons.filter(|(_, bit)| changed & bit != 0).map(event).collect()
    }

    fn pad_changes(&mut self, index: u64, buttons: &[f64], axes: &[f64]) -> Vec<UserInput> {
        let reading = |values: &[f64], at: usize| values.get(at).copied().unwrap_or(0.0);
        let mut changes = Vec::new();
        if self.pads.insert(index) {
            changes.push(PadChange::Connected);
        }
        changes.extend(
            PAD_BUTTONS.iter().zip(0..).map(|(name, at)| PadChange::Control(name, reading(buttons, at))),
        );
        changes.extend((0..4).map(|at| PadChange::Axis(["stick", "aim"][at / 2], at % 2, reading(axes, at))));
        changes.into_iter().map(|change| UserInput::Pad(index, change)).collect()
    }
}
