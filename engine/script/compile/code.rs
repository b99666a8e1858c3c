//! Compiled code: operations on a frame of 256 registers, each with a twin in Rhai's syntax.

use std::cell::{Cell, RefCell};

use rhai::{Expr, Position, RangeCase};

use crate::script::api::Native;
use crate::script::vm::{Intrinsic, Operator};
use crate::world::{Symbol, Text, Value};

/// A byte indexes a [`Frame`] with no bounds check.
pub type Register = u8;
pub type Frame = [Value; 256];

/// `this` is register 0, and parameters and locals follow it.
pub const THIS: Register = 0;
/// A temporary is read once, so its value can be moved.
pub const FIRST_TEMPORARY: Register = 128;
/// Constants are put in a frame when it is made, and stay there.
pub const FIRST_CONSTANT: Register = 192;

pub fn is_temporary(register: Register) -> bool {
    (FIRST_TEMPORARY..FIRST_CONSTANT).contains(&register)
}

/// The four properties that most scripts spend their time on.
#[derive(Clone, Copy, Debug)]
pub enum Motion {
    X,
    Y,
    Vx,
    Vy,
}

#[derive(Clone, Copy, Debug)]
pub struct Three {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

/// Jumps to `target` when a test of `a` and `b` comes out as `when`. Backwards, it pays as `Repeat` does.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub a: Register,
    pub b: Register,
    pub when: bool,
    pub target: u32,
}

/// An operation handles the common types itself. For any other, and for every error, it falls back
/// on its [`Site`] before it has changed anything.
#[derive(Debug)]
#[repr(u8)]
pub enum Op {
    Move {
        to: Register,
        from: Register,
    },
    /// For a constant that found no register.
    Load {
        to: Register,
        constant: u32,
    },
    /// The entity whose hook is running.
    Running {
        to: Register,
    },
    Add(Three),
    Subtract(Three),
    Multiply(Three),
    Divide(Three),
    Remainder(Three),
    Binary(Operator, Three),
    Negate {
        to: Register,
        from: Register,
    },
    Not {
        to: Register,
        from: Register,
    },
    Abs {
        to: Register,
        from: Register,
    },

    Jump {
        target: u32,
    },
    /// A jump backwards, which pays for the operations it passes.
    Repeat {
        target: u32,
    },
    /// Tests that `a` is true.
    If(Branch),
    IfLess(Branch),
    IfLessOrEqual(Branch),
    IfEqual(Branch),
    IfUnequal(Branch),
    /// Tests that they have one type and one value, as `switch` does.
    IfSame(Branch),
    /// Tests that `a` is in the site's range.
    IfWithin(Branch),
    /// Checks a `for` loop's three registers: a cursor, an end or an array, and a step.
    Begin {
        state: Register,
        kind: Sequence,
    },
    /// Jumps back to the body with the next item, if there is one.
    Next {
        state: Register,
        to: Register,
        target: u32,
    },
    Return {
        from: Register,
    },

    GetMotion {
        to: Register,
        object: Register,
        motion: Motion,
    },
    SetMotion {
        object: Register,
        motion: Motion,
        from: Register,
    },
    AddToMotion {
        object: Register,
        motion: Motion,
        from: Register,
    },
    SubtractFromMotion {
        object: Register,
        motion: Motion,
        from: Register,
    },
    GetField {
        to: Register,
        object: Register,
        name: Symbol,
        guess: Cell<u32>,
    },
    SetField {
        object: Register,
        operator: Option<Operator>,
        from: Register,
        name: Symbol,
        guess: Cell<u32>,
    },
    GetItem {
        to: Register,
        array: Register,
        index: Register,
    },
    SetItem {
        array: Register,
        index: Register,
        from: Register,
    },
    /// These three follow the site's path.
    Read {
        to: Register,
    },
    Write {
        operator: Option<Operator>,
        from: Register,
    },
    Method {
        to: Register,
        intrinsic: Intrinsic,
        arguments: [Register; 2],
    },

    /// `this` is in `first`, and the arguments follow it.
    Call {
        to: Register,
        first: Register,
        function: u32,
    },
    Native {
        to: Register,
        first: Register,
        count: u8,
        native: u32,
    },
    /// These build a literal in a temporary.
    Push {
        array: Register,
        from: Register,
    },
    Insert {
        map: Register,
        key: Register,
        from: Register,
    },
    Append {
        text: Register,
        from: Register,
    },
    /// Always falls back.
    Walk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequence {
    Items,
    Range,
    InclusiveRange,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target } | Self::Repeat { target } | Self::Next { target, .. } => Some(target),
            Self::If(branch)
            | Self::IfLess(branch)
            | Self::IfLessOrEqual(branch)
            | Self::IfEqual(branch)
            | Self::IfUnequal(branch)
            | Self::IfSame(branch)
            | Self::IfWithin(branch) => Some(&mut branch.target),
            _ => None,
        }
    }
}

pub enum Step {
    Key { name: Symbol, text: Text, guess: Cell<u32> },
    Index(Register),
}

/// `root.a[i].b`, followed in place so that no array or map on the way is copied.
#[derive(Default)]
pub struct Path {
    pub root: Register,
    /// False for a constant or `this`, through which only an entity can be changed.
    pub is_writable: bool,
    pub steps: Vec<Step>,
}

/// A register that a twin knows as a variable.
pub struct Binding {
    pub name: String,
    /// `None` holds a place for a variable that the twin does not use.
    pub register: Option<Register>,
    pub is_constant: bool,
    pub is_written_back: bool,
}

/// The same work as an operation, for Rhai to do. It keeps the positions of the source.
pub struct Twin {
    pub expr: Expr,
    pub bindings: Vec<Binding>,
}

#[derive(Default)]
pub struct Site {
    pub position: Position,
    pub twin: Option<Box<Twin>>,
    /// Where the twin's result goes.
    pub result: Option<Register>,
    pub path: Path,
    pub range: Option<Box<RangeCase>>,
    /// What to call it in the list of slow lines.
    pub about: String,
    pub was_walked: Cell<bool>,
}

pub struct Code {
    pub ops: Vec<Op>,
    /// One for each operation.
    pub sites: Vec<Site>,
    /// The first of them fill the frame's constant registers.
    pub constants: Vec<Value>,
    pub natives: Vec<Native>,
    /// One past the last local, and one past the last temporary.
    pub used: [Register; 2],
    pub spare_frames: SpareFrames,
}

/// Only recursion needs more than one frame, so the first is kept where it is quickest to reach.
#[derive(Default)]
pub struct SpareFrames {
    first: Cell<Option<Box<Frame>>>,
    others: RefCell<Vec<Box<Frame>>>,
}

impl Code {
    #[inline(always)]
    pub fn take_frame(&self) -> Box<Frame> {
        self.spare_frames.first.take().unwrap_or_else(|| self.another_frame())
    }

    #[inline(always)]
    pub fn return_frame(&self, frame: Box<Frame>) {
        if let Some(other) = self.spare_frames.first.replace(Some(frame)) {
            std::hint::cold_path();
            self.spare_frames.others.borrow_mut().push(other);
        }
    }

    #[cold]
    fn another_frame(&self) -> Box<Frame> {
        let constant =
            |register: usize| self.constants.get(register.checked_sub(FIRST_CONSTANT.into())?).cloned();
        let spare = self.spare_frames.others.borrow_mut().pop();
        spare.unwrap_or_else(|| {
            Box::new(std::array::from_fn(|register| constant(register).unwrap_or_default()))
        })
    }

    pub fn walked_sites(&self) -> impl Iterator<Item = (Position, String)> {
        self.sites.iter().filter(|site| site.was_walked.get()).map(|site| (site.position, site.about.clone()))
    }
}

/// Why a whole function runs in Rhai.
pub struct Refusal {
    pub position: Position,
    pub reason: &'static str,
    pub has_run: Cell<bool>,
}

impl Refusal {
    pub fn new(position: Position, reason: &'static str) -> Self {
        Self { position, reason, has_run: Cell::new(false) }
    }
}
