//! What can be known of scripts without running them.

pub mod outline;
mod own_methods;
mod program;
mod summary;

pub use program::{Function, Program, Script, pointed_at};
pub use summary::{Callback, Leniency, Reach, Summaries, Summary};
