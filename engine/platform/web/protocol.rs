//! The JSON that the page and the engine exchange. `player.js` is the other end.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Request {
    Start {
        start: StartRequest,
    },
    Dump {
        #[serde(rename = "dump")]
        _dump: IgnoredAny,
    },
    Play(PlayRequest),
}

#[derive(Deserialize)]
pub struct StartRequest {
    pub seed: u64,
    /// The text in local storage.
    pub saved: Option<String>,
    /// The text of an input file.
    pub input: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PlayRequest {
    pub seconds: f64,
    /// Whether to play all the recorded input at once.
    pub finish: bool,
    #[serde(rename = "happenings")]
    pub events: Vec<PageEvent>,
}

/// An array: the name, and then the fields in order.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum PageEvent {
    Down {
        code: String,
    },
    Up {
        code: String,
    },
    Type {
        text: String,
    },
    Mouse {
        x: f64,
        y: f64,
    },
    /// A bit for each mouse button that is down.
    Buttons {
        held: u32,
    },
    Wheel {
        notches: f64,
    },
    Pad {
        index: u64,
        buttons: Vec<f64>,
        axes: Vec<f64>,
    },
    Unplug {
        index: u64,
    },
    Fullscreen {
        is_on: bool,
    },
    Blur,
    Focus,
    /// The browser now allows sound.
    Listening,
    /// Browsers send odd events, such as a key with no code from a form's autofill.
    #[serde(untagged)]
    Malformed(IgnoredAny),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    Opened { size: [usize; 2], pointer: bool, fills: bool, scanlines: bool, save_name: String },
    Started { save: SaveCondition },
    Played(Played),
    Dump(serde_json::Value),
    Failed { error: String, printed: Vec<String> },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SaveCondition {
    Whole,
    Damaged,
    Newer,
}

#[derive(Default, Serialize)]
pub struct Played {
    pub step: u64,
    pub waiting: bool,
    pub printed: Vec<String>,
    /// The text to store, if the saves have changed.
    pub saves: Option<String>,
    /// What the game has asked for, if it has.
    pub fullscreen: Option<bool>,
    pub quit: bool,
    pub error: Option<String>,
}
