//! Looks into a run, at any statement of its history, without touching it.
//!
//! The run itself never stops inside a step. A step is pure, so a [`Place`] in it is only a count of moments. To find
//! a place, the step is run on a copy of the world, in traced code, with an observer. To stop there, it is run on a
//! copy again, as far as that count. Going back is stopping at an earlier one.

mod breakpoints;
mod debugger;
mod forward;
mod plot;
mod rerun;
mod search;
mod stop;
#[cfg(test)]
mod tests;
mod traps;
mod values;

pub use breakpoints::{Breakpoint, BreakpointSpec};
pub use debugger::{Debugger, Stride};
pub use plot::Plot;
pub use rerun::Reruns;
pub use search::{Found, Search};
pub use stop::{Reason, Stop};
pub use traps::{Change, Traps, Watch};
pub use values::{Key, Target, child_count, children, entity_name, literal, summary, type_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// With none, it is in the start of the run, where the first scene's `init`s are.
    pub step: Option<u64>,
    pub count: u64,
}
