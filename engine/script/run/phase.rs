//! The parts of a step, as the profile and the debugger name them.

/// A stretch of the engine's own work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Start,
    Console,
    Input,
    Timers,
    Update,
    Move,
    Detect,
    Dispatch,
    LateUpdate,
    Camera,
    Scene,
    Draw,
    End,
}

impl Phase {
    /// In the order that they come.
    pub const ALL: [Self; 13] = [
        Self::Start,
        Self::Console,
        Self::Input,
        Self::Timers,
        Self::Update,
        Self::Move,
        Self::Detect,
        Self::Dispatch,
        Self::LateUpdate,
        Self::Camera,
        Self::Scene,
        Self::Draw,
        Self::End,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Console => "console",
            Self::Input => "input",
            Self::Timers => "timers",
            Self::Update => "update",
            Self::Move => "move",
            Self::Detect => "detect",
            Self::Dispatch => "dispatch",
            Self::LateUpdate => "late update",
            Self::Camera => "camera",
            Self::Scene => "scene",
            Self::Draw => "draw",
            Self::End => "end",
        }
    }

    /// What it does beside calling hooks, or else which hooks it calls.
    pub fn work(self) -> &'static str {
        match self {
            Self::Start => "the starting values of game.toml and the scripts",
            Self::Console => "a line that was typed in the window",
            Self::Input => "keys, the mouse and pads",
            Self::Timers => "timers, and functions that wait",
            Self::Update => "each `update`",
            Self::Move => "velocity, solids, tweens, animations and attachments",
            Self::Detect => "finding what touches what",
            Self::Dispatch => "the hooks for contacts, and for what has ended",
            Self::LateUpdate => "each `late_update`",
            Self::Camera => "following, shaking and tweens",
            Self::Scene => "removing what was destroyed, and changing scene",
            Self::Draw => "sprites, and each `draw`",
            Self::End => "nothing is left to do",
        }
    }
}
