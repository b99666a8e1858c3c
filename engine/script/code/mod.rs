//! Compiles a game's functions for the VM, in three passes.
//!
//! 1. `compiler` turns each syntax tree into [`Action`]s on a frame of registers. An action says all that
//!    there is to do, for any types. Small helpers and callbacks are compiled in line.
//! 2. `liveness` finds which registers each action leaves needed, so that a value can be moved and not shared.
//! 3. `op` picks for each action an [`Op`], which does the common case quickly or else nothing.
//!
//! *Traced* code is a second compilation, for the debugger. It has a trace point before each statement and each
//! return, knows where every variable is, and keeps each for as long as it is in scope.

mod action;
mod compiler;
mod constants;
mod liveness;
mod op;
mod view;

use std::rc::Rc;

use rhai::Position;

pub use action::*;
pub use compiler::compile;
pub use liveness::RegisterSet;
pub use op::{Op, Update};
pub use view::ScopeView;

use crate::script::analysis::Reach;
use crate::value::Value;

/// All of a game's compiled code.
#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// One for each op.
    pub sites: Vec<Site>,
    pub constants: Vec<Value>,
    /// One for each of the game's functions, and then one for each place where a closure is made.
    pub routines: Vec<Routine>,
    /// In traced code, one for each op.
    pub views: Vec<Rc<ScopeView>>,
}

impl Code {
    fn constant(&self, source: Source) -> Option<&Value> {
        self.constants.get(source.constant_index()).filter(|_| source.register().is_none())
    }
}

/// Its registers are `this`, the parameters, what it has captured, and then its own.
#[derive(Clone, Default)]
pub struct Routine {
    pub function: usize,
    pub script: usize,
    pub entry: u32,
    pub registers: usize,
    pub parameters: usize,
    /// How many of a pointer's bound values are captures.
    pub captures: usize,
    /// Whether the first two of those are the `this` of the function that it stands in, and its maker's `this`.
    pub captures_this: bool,
    pub changes_this: bool,
    pub reach: Reach,
    /// In operations. A call pays as if each ran once, and loops pay for going round.
    pub cost: u16,
}

/// What the compiler needs to know of a function of the engine.
pub struct Signature {
    pub name: &'static str,
    pub arity: std::ops::RangeInclusive<usize>,
    /// It may run a script, or touch fields by their names.
    pub is_far_reaching: bool,
}

/// Why a game runs in Rhai's interpreter.
pub struct Refusal {
    pub script: usize,
    pub position: Position,
    pub reason: &'static str,
}
