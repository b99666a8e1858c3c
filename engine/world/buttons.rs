//! The names of keys, mouse buttons and gamepad controls, and the actions that stand for them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::assets::Table;
use crate::fault::{Fault, Result};

pub const PADS: u8 = 4;

#[rustfmt::skip]
const KEYS: [&str; 106] = [
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "insert", "delete", "home", "end", "page_up", "page_down", "menu", "pause_break",
    "apostrophe", "backquote", "backslash", "comma", "equal", "left_bracket", "minus", "period",
    "right_bracket", "semicolon", "slash", "num_lock", "caps_lock", "scroll_lock",
    "left_shift", "right_shift", "left_ctrl", "right_ctrl", "left_alt", "right_alt", "left_super", "right_super",
    "numpad_0", "numpad_1", "numpad_2", "numpad_3", "numpad_4", "numpad_5", "numpad_6", "numpad_7",
    "numpad_8", "numpad_9", "numpad_dot", "numpad_slash", "numpad_asterisk", "numpad_minus",
    "numpad_plus", "numpad_enter", "mouse_left", "mouse_right", "mouse_middle",
];

#[rustfmt::skip]
const PAD_CONTROLS: [&str; 24] = [
    "a", "b", "x", "y", "back", "start", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger",
    "stick_click", "aim_click", "dpad_left", "dpad_right", "dpad_up", "dpad_down",
    "stick_left", "stick_right", "stick_up", "stick_down", "aim_left", "aim_right", "aim_up", "aim_down",
];

/// A key, a mouse button, or one control of one pad. A stick is four buttons, one for each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button(u8);

impl Button {
    pub const COUNT: usize = KEYS.len() + PADS as usize * PAD_CONTROLS.len();

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn key(name: &str) -> Option<Self> {
        KEYS.iter().position(|key| *key == name).map(|index| Self(index as u8))
    }

    /// A key as window systems spell it: `PageDown`, `Numpad3`.
    pub fn from_camel_case(camel: &str) -> Option<Self> {
        let starts_word = |at: usize, c: char| {
            at > 0 && (c.is_uppercase() || (c.is_ascii_digit() && camel.starts_with("Numpad")))
        };
        let letters = camel
            .char_indices()
            .flat_map(|(at, c)| starts_word(at, c).then_some('_').into_iter().chain(c.to_lowercase()));
        Self::key(&String::from_iter(letters))
    }

    /// Pads count from 0.
    pub fn of_pad(pad: u8, control: &str) -> Option<Self> {
        let index = PAD_CONTROLS.iter().position(|known| *known == control).filter(|_| pad < PADS)?;
        Some(Self((KEYS.len() + usize::from(pad) * PAD_CONTROLS.len() + index) as u8))
    }

    pub fn name(self) -> String {
        match self.index().checked_sub(KEYS.len()) {
            None => KEYS[self.index()].into(),
            Some(index) => {
                format!("pad{}_{}", index / PAD_CONTROLS.len() + 1, PAD_CONTROLS[index % PAD_CONTROLS.len()])
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ButtonSet([u64; 4]);

impl ButtonSet {
    pub fn set(&mut self, button: Button, present: bool) {
        let word = &mut self.0[button.index() / 64];
        let bit = button.index() % 64;
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    pub fn contains(&self, button: Button) -> bool {
        self.0[button.index() / 64] >> (button.index() % 64) & 1 == 1
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Button> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let button = Button((word * 64) as u8 + self.0[word].trailing_zeros() as u8);
            self.set(button, false);
            Some(button)
        })
    }
}

impl FromIterator<Button> for ButtonSet {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        let mut set = Self::default();
        buttons.into_iter().for_each(|button| set.set(button, true));
        set
    }
}

/// What each name stands for, in one game.
#[derive(Clone)]
pub struct KeyBindings {
    buttons: Table<String, ButtonSet>,
    /// Each with the key that it lists first.
    actions: Table<String, (ButtonSet, Option<Button>)>,
}

impl Default for KeyBindings {
    fn default() -> Self {
        let mut buttons: Table<String, ButtonSet> = Table::default();
        for button in (0..Button::COUNT as u8).map(Button) {
            let name = button.name();
            let mut names = vec![name.clone()];
            if let Some((pad, control)) = name.split_once('_').filter(|(pad, _)| pad.starts_with("pad")) {
                // `pad_a` is any pad's, and `pad_left` is the d-pad's or the stick's.
                let way = control
                    .strip_prefix("dpad_")
                    .or(control.strip_prefix("stick_"))
                    .filter(|&way| way != "click");
                names.push(format!("pad_{control}"));
                if let Some(way) = way {
                    names.extend([format!("pad_{way}"), format!("{pad}_{way}")]);
                }
            }
            let either_side = name.strip_prefix("left_").or(name.strip_prefix("right_"));
            if let Some(key) = either_side.filter(|&key| key != "bracket") {
                names.push(key.into());
            }
            names.into_iter().for_each(|name| buttons.entry(name).or_default().set(button, true));
        }
        Self { buttons, actions: Table::default() }
    }
}

impl KeyBindings {
    /// An action may take the name of a key, and then stands in for it.
    pub fn bind(&mut self, action: &str, buttons: &[Button]) {
        self.actions
            .insert(action.to_lowercase(), (buttons.iter().copied().collect(), buttons.first().copied()));
    }

    pub fn get(&self, name: &str) -> Result<ButtonSet> {
        let look_up = |name: &str| {
            self.actions.get(name).map(|(set, _)| set).or_else(|| self.buttons.get(name)).copied()
        };
        look_up(name).or_else(|| look_up(&name.to_lowercase())).ok_or_else(|| {
            let usual = [
                ("return", "enter"),
                ("esc", "escape"),
                ("control", "ctrl"),
                (" ", "space"),
                ("mouse", "mouse_left"),
                ("click", "mouse_left"),
                ("left_click", "mouse_left"),
                ("right_click", "mouse_right"),
                ("mouse1", "mouse_left"),
                ("mouse2", "mouse_right"),
                ("mouse3", "mouse_middle"),
                ("lmb", "mouse_left"),
                ("rmb", "mouse_right"),
                ("mouse_button_left", "mouse_left"),
                ("mouse_button_right", "mouse_right"),
                ("lshift", "left_shift"),
                ("rshift", "right_shift"),
                ("lctrl", "left_ctrl"),
                ("rctrl", "right_ctrl"),
            ];
            let meant = usual
                .iter()
                .find(|(alias, _)| alias.eq_ignore_ascii_case(name))
                .map_or(name, |(_, meant)| meant)
                .to_lowercase();
            // As browsers and other engines spell them.
            let meant = meant.trim_start_matches("arrow").trim_start_matches("key_");
            Fault::new(format!("there is no key or action named `{}`", crate::fault::shortened(name)))
                .help("name an action under [input] in game.toml")
                .suggest(meant, self.names())
        })
    }

    /// The buttons of a key's name, even if an action has taken it.
    pub fn key(&self, name: &str) -> Result<ButtonSet> {
        match self.buttons.get(&name.to_lowercase()) {
            Some(buttons) => Ok(*buttons),
            None => self.get(name).and(Err(Fault::new(format!("`{name}` is an action, and not a key"))
                .help(format!("for its keys, write bindings({})", crate::fault::quoted(name))))),
        }
    }

    /// The one button that makes `pressed(name)` true.
    pub fn button(&self, name: &str) -> Result<Button> {
        let any = self.get(name)?.iter().next();
        let first = self.actions.get(&name.to_lowercase()).and_then(|&(_, first)| first);
        first.or(any).ok_or_else(|| Fault::new(format!("the action `{name}` has no keys")))
    }

    /// A recording holds real keys, so there a key's name is that key even if an action has taken it.
    pub fn recorded_button(&self, name: &str) -> Result<Button> {
        let key = self.buttons.get(&name.to_lowercase()).and_then(|set| set.iter().next());
        key.map_or_else(|| self.button(name), Ok)
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.actions.keys().chain(self.buttons.keys()).map(String::as_str).collect()
    }

    /// Every button that any action names.
    pub fn bound(&self) -> ButtonSet {
        self.actions.values().flat_map(|(set, _)| set.iter()).collect()
    }
}
