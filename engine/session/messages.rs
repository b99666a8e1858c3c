//! What goes into a session, and what comes out.

use std::rc::Rc;

use super::PadChange;
use crate::audio::MixerCommand;
use crate::debug::Stride;
use crate::fault::{Fault, Result};
use crate::raster::Frame;
use crate::script::Game;
use crate::world::{Event, Text, Value};

/// What the user does. The session sorts it into the engine's keys, the inspector's and the game's.
pub enum UserInput {
    /// The pointer is in the pixels of the last `Resized`, or before that in the game's.
    Event(Event),
    /// With a number that stands for the device.
    Pad(u64, PadChange),
    Focused,
    Resized([usize; 2]),
    /// What the window showed has been lost.
    Uncovered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Back,
    Forward,
}

/// All but `Pause` are for a debugger that has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DebugCommand {
    Pause,
    GoOn(Stride),
    StepBack,
    /// To the last breakpoint or change of a watched value.
    RunBack,
}

pub enum Command {
    /// The game's files were saved, and this is how they now load.
    Reload(Rc<Game>),
    /// They do not load, or the game cannot start. Whatever was running runs on.
    LoadFailed(Fault),
    /// From the beginning, with the saves as they now are.
    Restart,
    Pause,
    /// Plays on, through any recorded input that lies ahead. A step that failed is tried again.
    Resume,
    /// Plays on, and drops the recorded input that lay ahead.
    TakeOver,
    /// One step now, whatever the time. Where recorded input lies ahead, that stands in for these events.
    Step(Vec<Event>),
    /// Pauses at a step of the history.
    Seek(u64),
    StartScrubbing(Direction),
    StopScrubbing,
    /// Runs a line of Rhai, with the selected entity as `this`.
    Evaluate(String),
    /// Goes back to the step that last changed what is picked in the inspector.
    FindLastChange,
    Debug(DebugCommand),
    /// With no history a failed step is left halfway, and undoing it plays the whole run again.
    UndoFailedStep,
    /// A speaker has come, and knows nothing of what is playing.
    RestartSound,
    /// Shows how something that the shell did has turned out.
    Announce(Result<String>),
    /// Shows how far the shell has got with something.
    ShowProgress(String),
    /// Shows a trouble of the shell's until it is replaced, or ended with `None`.
    ShowTrouble(Option<String>),
    /// Adds a last line to the fault that the game stopped on.
    NoteFault(String),
    Quit,
}

/// What the user has asked to keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Capture {
    Clip,
    Test,
    Screenshot,
}

/// What a session asks its shell to do. A shell passes over those that it has no means for.
pub enum Effect {
    /// A line from the game.
    Print(String),
    Sound(MixerCommand),
    /// The saves that a step changed, in order. `()` forgets a name.
    Store(Vec<(Text, Value)>),
    /// The picture of a step that succeeded, if the session records them.
    Stepped(Frame),
    /// A step failed, and [`Session::fault`](super::Session::fault) says how.
    Failed,
    /// The debugger has stopped, and [`Session::stop`](super::Session::stop) says where.
    Stopped,
    /// It has left its stop, and not by a [`DebugCommand`].
    Continued,
    /// An error or a warning that does not stop the game.
    Report(Fault),
    /// A line from the engine.
    Notice(String),
    /// The user wants a game that has not started to be loaded again.
    LoadAgain,
    Capture(Capture),
    /// The shell answers with [`Event::Fullscreen`].
    Fullscreen(bool),
}
