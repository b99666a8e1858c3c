//! Loads and runs behaviour scripts. This is the only module that touches Rhai.
//!
//! A function runs in one of two ways. `compile` turns it into register code for `vm`, and `interpreter`
//! has Rhai walk its syntax tree. Rhai defines the language: whatever the VM has no quick answer
//! for, errors included, it hands to the interpreter.

mod access;
pub mod api;
mod compile;
mod game;
mod hook;
mod host;
mod interpreter;
mod loader;
mod meter;
mod outline;
mod parse_errors;
mod rewrite;
mod syntax;
mod template;
#[cfg(test)]
mod tests;
mod vm;

pub use access::{CAMERA_PROPERTIES, changed_while_drawing, no_game_field};
pub use game::{Function, Game, Project, Script, Settings};
pub use hook::Hook;
pub use host::{Host, Mode, Output, Profile};
pub use interpreter::{GLOBALS, unknown_function};
pub use outline::{
    Argument, Change, Holder, Mention, Original, Outline, Owner, Root, Source, Usage, Variable,
    builtin_functions, changing_method, only_changes,
};
pub use template::{Origin, Template};
pub use vm::changes_receiver;
