//! The JSON that the page and the engine exchange. The scripts in `cli/export/page` are the other end.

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
    /// Asks whether a text from local storage is a save.
    Inspect {
        inspect: String,
    },
    /// Asks for the text to store in place of this one, if there is one.
    Merge {
        #[serde(deserialize_with = "Option::deserialize")]
        merge: Option<String>,
    },
    /// That text has been stored.
    Stored {
        #[serde(rename = "stored")]
        _stored: IgnoredAny,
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
    /// Perhaps only a part of one.
    Wheel {
        notches: f64,
    },
    /// How far the controls for fingers press a key or an action, from 0 to 1.
    Touch {
        key: String,
        amount: f64,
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
    Opened { size: [usize; 2], pointer: bool, fills: bool, scanlines: bool, save_names: Vec<String> },
    Inspected { is_damaged: bool },
    Merged { text: String, is_newer: bool },
    Done {},
    Played(Played),
    Dump(serde_json::Value),
    Failed { error: String, printed: Vec<String> },
}

#[derive(Default, Serialize)]
pub struct Played {
    pub step: u64,
    pub waiting: bool,
    pub printed: Vec<String>,
    pub warnings: Vec<String>,
    pub has_saved: bool,
    pub has_sounded: bool,
    /// What the game has asked for, if it has.
    pub fullscreen: Option<bool>,
    pub quit: bool,
    pub error: Option<String>,
}
