//! The compiler's output: what each step of a function means, whatever the types turn out to be.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Position, RangeCase};

use super::RegisterSet;
use crate::script::analysis::{Leniency, Reach};
use crate::script::standard::{Builtin, Method, Operator, Passing};
use crate::value::{CachedKey, Layout, Text, Value};
use crate::world::Symbol;

/// A byte indexes a frame with no bounds check.
pub type Register = u8;

/// An index into the code. While a routine is being compiled, a label.
pub type Target = u32;

/// A register or a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source(u32);

impl Source {
    const FIRST_CONSTANT: u32 = 256;

    pub fn constant(index: usize) -> Self {
        Self(Self::FIRST_CONSTANT + index as u32)
    }

    #[inline(always)]
    pub fn register(self) -> Option<Register> {
        self.0.try_into().ok()
    }

    /// Only for one that is not a register.
    #[inline(always)]
    pub fn constant_index(self) -> usize {
        self.0.wrapping_sub(Self::FIRST_CONSTANT) as usize
    }
}

impl From<Register> for Source {
    fn from(register: Register) -> Self {
        Self(register.into())
    }
}

/// The name after a dot, with where it was last found in an entity and in a map.
pub struct Key {
    pub name: Symbol,
    pub field: Cell<u32>,
    pub entry: CachedKey,
}

pub enum Way {
    Key(Rc<Key>),
    Index(Source),
}

pub struct Step {
    pub way: Way,
    /// Of the name or the index.
    pub position: Position,
    pub bracket: Position,
}

/// What a change to the start of a path means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Variable,
    /// The register holds a [`Value::Variable`].
    Shared,
    /// A result, or one of a file's constants: a copy changes, and is dropped.
    Copy,
    /// It is an error.
    Fixed,
}

/// For a path that starts at `this`: where to look for a name that `this` lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fallback {
    pub leniency: Leniency,
    /// Whether the way that the routine was called can make it more lenient.
    pub inherits: bool,
    /// In a closure, the `this` of the function that it stands in. It comes before the running entity.
    pub home: Option<Source>,
}

/// `root.a[i].b`, followed in place so that no array or map on the way is copied.
pub struct Path {
    pub root: Source,
    pub access: Access,
    pub steps: Box<[Step]>,
    pub this: Option<Fallback>,
    /// It stands before `??`, so a missing field reads as `()`.
    pub is_soft: bool,
    /// Of the variable, for errors.
    pub name: Text,
    pub position: Position,
}

impl Path {
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        let indexes = self
            .steps
            .iter()
            .filter_map(|step| if let Way::Index(index) = step.way { Some(index) } else { None });
        indexes.chain([self.root]).chain(self.this.and_then(|this| this.home))
    }
}

/// The functions of Rhai's that need more than their arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Core {
    Print,
    Debug,
    ToString,
    ToDebug,
    ToJson,
    TypeOf,
    Pointer,
    Call,
    Curry,
    Take,
    IsDefined,
}

impl Core {
    /// `count` includes a receiver.
    pub fn named(name: &str, count: usize) -> Option<Self> {
        Some(match (name, count) {
            ("print", 0 | 1) => Self::Print,
            ("debug", 0 | 1) => Self::Debug,
            ("to_string", 1) => Self::ToString,
            ("to_debug", 1) => Self::ToDebug,
            ("to_json", 1) => Self::ToJson,
            ("type_of", 1) => Self::TypeOf,
            ("Fn", 1) => Self::Pointer,
            ("call", 1..) => Self::Call,
            ("curry", 1..) => Self::Curry,
            ("take", 1) => Self::Take,
            ("is_def_fn", 2) => Self::IsDefined,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Callee {
    Routine(u32),
    /// Indexes the signatures that the compiler was given.
    Native(u32),
    Core(Core),
    Builtin(&'static Builtin),
    /// Only Rhai can tell.
    Unknown,
}

pub struct Call {
    pub name: Text,
    pub callee: Callee,
    /// A method's receiver, or the first argument of one of Rhai's functions.
    pub receiver: Option<Path>,
    pub is_method: bool,
    /// Whether a map could have a closure of its own for it.
    pub may_be_own: bool,
    pub arguments: Box<[Source]>,
    /// Where the receiver goes, with the arguments after it. All from here up is the callee's.
    pub window: Register,
    /// Routines for one type of `this`, which come before `callee`.
    pub typed: Box<[(String, u32)]>,
    pub first_argument: Position,
}

/// A callback that is compiled in line.
#[derive(Clone, Copy)]
pub struct InlineCallback {
    /// For an array and for a map.
    pub passing: [Option<Passing>; 2],
    pub changes_this: bool,
    pub reach: Reach,
    /// Whether it uses the variable that the receiver is in.
    pub sees_root: bool,
}

/// The cases of a `switch`.
#[derive(Clone, Default)]
pub struct Cases {
    /// These two are sorted.
    pub integers: Vec<(i64, Target)>,
    pub strings: Vec<(Text, Target)>,
    pub others: Vec<(Value, Target)>,
}

impl Cases {
    /// Finds most cases with no call. `None` does not mean that there is none.
    #[inline(always)]
    pub fn likely_target(&self, value: &Value) -> Option<Target> {
        let case = match value {
            // The cases are often consecutive.
            Value::Int(number) => {
                self.integers
                    .get(number.wrapping_sub(self.integers.first()?.0) as usize)
                    .filter(|(case, _)| case == number)?
                    .1
            }
            Value::Str(text) => {
                self.strings.iter().take(8).find(|(case, _)| case.equals_if_short(text) == Some(true))?.1
            }
            _ => return None,
        };
        Some(case)
    }

    pub fn target(&self, value: &Value) -> Option<Target> {
        match value {
            Value::Int(number) => {
                Some(self.integers[self.integers.binary_search_by_key(number, |&(case, _)| case).ok()?].1)
            }
            Value::Str(text) => {
                Some(self.strings[self.strings.binary_search_by(|(case, _)| case.cmp(text)).ok()?].1)
            }
            _ => Some(self.others.iter().find(|(case, _)| case == value)?.1),
        }
    }
}

pub enum Action {
    Move {
        to: Register,
        from: Source,
    },
    Unary {
        to: Register,
        sign: &'static str,
        from: Source,
    },
    Binary {
        to: Register,
        operator: Operator,
        a: Source,
        b: Source,
    },
    Array {
        to: Register,
        items: Box<[Source]>,
    },
    Map {
        to: Register,
        layout: Rc<Layout>,
        values: Box<[Source]>,
    },
    Text {
        to: Register,
        parts: Box<[Source]>,
    },
    Closure {
        to: Register,
        routine: u32,
        name: Text,
        captures: Box<[Source]>,
    },
    /// Makes a variable one that closures can share.
    Share {
        variable: Register,
    },
    /// The entity whose hook is running.
    Running {
        to: Register,
    },
    Read {
        to: Register,
        path: Rc<Path>,
    },
    Write {
        path: Rc<Path>,
        operator: Option<Operator>,
        from: Source,
    },

    Jump {
        target: Target,
    },
    /// Jumps if the value, which must be true or false, is `when`.
    Test {
        value: Source,
        when: bool,
        is_under_not: bool,
        target: Target,
    },
    Compare {
        operator: Operator,
        a: Source,
        b: Source,
        when: bool,
        target: Target,
    },
    IfUnit {
        value: Source,
        when: bool,
        target: Target,
    },
    /// Goes on if no case has the value.
    Switch {
        value: Source,
        cases: Rc<Cases>,
    },
    IfOutside {
        value: Source,
        range: RangeCase,
        target: Target,
    },

    /// Puts the first number in `cursor` and the last in the register after it, or jumps if there are none.
    BeginRange {
        cursor: Register,
        operator: Operator,
        from: Source,
        to: Source,
        target: Target,
    },
    NextInRange {
        cursor: Register,
        target: Target,
    },
    /// Readies three registers from `state` to step through a value, or through `range` of three, and jumps.
    Begin {
        state: Register,
        sources: Box<[Source]>,
        target: Target,
    },
    /// Jumps if there is another item.
    Next {
        state: Register,
        to: Register,
        target: Target,
    },

    Call {
        to: Register,
        call: Rc<Call>,
    },
    /// A call that starts an iteration if it turns out to have a callback, and then jumps: to the second
    /// target for a map. The iteration's registers start one below the call's window.
    Iterate {
        to: Register,
        call: Rc<Call>,
        method: Method,
        inline: Option<Box<InlineCallback>>,
        targets: [Target; 2],
    },
    /// Jumps if the callback is to run again.
    NextItem {
        call: Rc<Call>,
        target: Target,
    },
    /// Calls the iteration's function pointer.
    CallBack {
        call: Rc<Call>,
    },
    EndIteration {
        to: Register,
        call: Rc<Call>,
    },
    Return {
        from: Source,
    },
    /// With `()`, inside a `catch`, it throws again what `caught` holds.
    Throw {
        from: Source,
        caught: Option<Register>,
    },
    /// Only in traced code, where it costs no operations.
    Trace(TracePoint),
}

#[derive(Clone, Copy, PartialEq)]
pub enum TracePoint {
    /// One is about to run.
    Statement,
    /// A function is about to return, even if it is in line.
    Leave,
}

impl Action {
    pub fn for_each_target(&mut self, mut visit: impl FnMut(&mut Target)) {
        match self {
            Self::Jump { target }
            | Self::Test { target, .. }
            | Self::Compare { target, .. }
            | Self::IfUnit { target, .. }
            | Self::IfOutside { target, .. }
            | Self::BeginRange { target, .. }
            | Self::NextInRange { target, .. }
            | Self::Begin { target, .. }
            | Self::Next { target, .. }
            | Self::NextItem { target, .. } => visit(target),
            Self::Iterate { targets, .. } => targets.iter_mut().for_each(visit),
            Self::Switch { cases, .. } => {
                let cases = Rc::make_mut(cases);
                cases.integers.iter_mut().for_each(|(_, target)| visit(target));
                cases.others.iter_mut().for_each(|(_, target)| visit(target));
                cases.strings.iter_mut().for_each(|(_, target)| visit(target));
            }
            _ => {}
        }
    }
}

/// A call that was compiled in line, which an error must still show.
pub struct Inlined {
    pub name: String,
    /// Where the callee is.
    pub script: usize,
    pub position: Position,
    pub outer: Option<Rc<Inlined>>,
}

/// The `catch` that answers for an action.
pub struct Handler {
    pub target: Cell<Target>,
    /// Holds the error. The register after it holds what the script is shown of it, if it has a name for that.
    pub caught: Register,
    pub has_variable: bool,
    /// What the `try` itself is inside.
    pub inlined: Option<Rc<Inlined>>,
}

pub struct Site {
    pub action: Action,
    pub script: usize,
    pub position: Position,
    pub routine: u32,
    pub inlined: Option<Rc<Inlined>>,
    pub handler: Option<Rc<Handler>>,
    /// The registers whose values it, or something after it, needs.
    pub live: RegisterSet,
    /// The registers that it reads for the last time.
    pub movable: RegisterSet,
    /// Whether anything reads the register that it writes.
    pub is_result_used: bool,
    /// Whether Rhai has had to do it.
    pub has_left: Cell<bool>,
}

impl Site {
    pub fn is_trace_point(&self) -> bool {
        matches!(self.action, Action::Trace(_))
    }
}
