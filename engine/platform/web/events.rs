//! What a browser reports, as the engine's events.

use serde_json::Value as Json;

use crate::math::pixel;
use crate::platform::pads::{PadChange, Pads};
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

#[derive(Default)]
pub struct Controls {
    pads: Pads,
    plugged_in: Vec<u64>,
    mouse_buttons: u64,
}

impl Controls {
    pub fn translate(&mut self, happening: &Json, dead_zone: f64) -> Vec<Event> {
        let text = happening[1].as_str().unwrap_or("");
        let whole = happening[1].as_u64().unwrap_or(0);
        let number = |json: &Json| json.as_f64().unwrap_or(0.0);
        match happening[0].as_str().unwrap_or("") {
            "down" => Vec::from_iter(key(text).map(Event::Down)),
            "up" => Vec::from_iter(key(text).map(Event::Up)),
            "type" => text.chars().map(Event::Typed).collect(),
            "mouse" => vec![Event::Mouse(pixel(number(&happening[1])), pixel(number(&happening[2])))],
            "wheel" => vec![Event::Wheel(number(&happening[1]) as i64)],
            "blur" => vec![Event::Blur],
            "buttons" => {
                let changed = std::mem::replace(&mut self.mouse_buttons, whole) ^ whole;
                let buttons = ["mouse_left", "mouse_right", "mouse_middle"]
                    .into_iter()
                    .flat_map(Button::key)
                    .zip([1, 2, 4]);
                let event =
                    |(button, bit)| if whole & bit == 0 { Event::Up(button) } else { Event::Down(button) };
                buttons.filter(|(_, bit)| changed & bit != 0).map(event).collect()
            }
            "pad" => {
                let arrival = (!self.plugged_in.contains(&whole)).then_some(PadChange::Connected);
                self.plugged_in.extend(arrival.map(|_| whole));
                let buttons =
                    (0..16).map(|at| PadChange::Control(PAD_BUTTONS[at], number(&happening[2][at])));
                let axes = (0..4)
                    .map(|at| PadChange::Axis(["stick", "aim"][at / 2], at % 2, number(&happening[3][at])));
                let changes = arrival.into_iter().chain(buttons).chain(axes);
                changes.flat_map(|change| self.pads.apply(whole, change, dead_zone)).collect()
            }
            "unplug" => {
                self.plugged_in.retain(|&pad| pad != whole);
                self.pads.apply(whole, PadChange::Disconnected, dead_zone)
            }
            _ => Vec::new(),
        }
    }
}
