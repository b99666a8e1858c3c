//! A loaded game, the world that its scripts act on, and the two ways of running them. These use one
//! another, since a script calls the engine and the engine calls scripts.

mod access;
pub mod api;
mod debug_marks;
mod deliveries;
mod game;
mod hook;
mod host;
mod interpreter;
mod loader;
mod objects;
mod pens;
mod phase;
mod spawning;
mod template;
mod trace;
mod vm;
mod waits;

pub use access::{CAMERA_PARTS, CAMERA_PROPERTIES, changed_while_drawing, no_game_field};
pub use debug_marks::{DebugMark, DebugMarks, DebugShape};
pub use game::{Game, Project, Settings};
pub use hook::Hook;
pub use host::{Host, Mode, Output, Profile};
pub use interpreter::{FLOAT_IN_RANGE_CURE, JOINING_CURE, builtin_functions, unknown_function};
pub use phase::Phase;
pub use template::{Origin, Template};
pub use trace::{Moment, MomentKind, Observer, StackFrame, Traced, WaitKey};
