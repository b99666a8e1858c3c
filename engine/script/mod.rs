//! Loads and runs behaviour scripts. This is the only module that touches Rhai.
//!
//! ```text
//! syntax → standard → analysis → waiting → code → run
//! ```
//!
//! Each uses only those before it. Rhai is the parser and the definition of the language: with compiling
//! off its interpreter runs a game, and must give what the VM gives.

mod analysis;
mod code;
mod run;
mod standard;
mod syntax;
#[cfg(test)]
mod tests;
mod waiting;

pub use analysis::outline::{
    Argument, Change, Holder, Mention, Original, Outline, Owner, Root, Source, Usage, Variable,
    changing_method, only_changes,
};
pub use run::{
    CAMERA_PARTS, CAMERA_PROPERTIES, DebugMark, DebugMarks, DebugShape, FLOAT_IN_RANGE_CURE, Game, Hook,
    Host, JOINING_CURE, Mode, Moment, MomentKind, Observer, Origin, Output, Phase, Profile, Project,
    Settings, StackFrame, Template, Traced, WaitKey, api, builtin_functions, changed_while_drawing,
    no_game_field, unknown_function,
};
pub use standard::type_name;
pub use syntax::{GLOBALS, StatementLines};
pub use waiting::{Awaited, Local, likeness, line_up};
