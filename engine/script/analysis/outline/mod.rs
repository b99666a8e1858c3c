//! What a script defines and mentions, free of Rhai's types, for the loader, `check` and the editor.
//!
//! One pass reads each function in the order that it runs, and each closure where it stands. Beside the
//! mentions it notes where values come from ([`Source`]), and what is done to each local ([`Variable`]).
//! It draws no conclusions: those need the whole game, and are for `check`.

mod reader;

use std::collections::{BTreeMap, BTreeSet};

use crate::fault::{Fault, Location};

/// What is known of an argument without running.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    Int(i64),
    Float,
    /// A map literal: each key, where it stands, and its value.
    Entries(Vec<(String, Location, (Argument, Location))>),
    /// An array literal.
    Items(Vec<(Argument, Location)>),
    /// A variable or a chain of properties, such as `this.angle`.
    Path(String),
    /// A path divided by a whole number.
    Quotient(String, i64),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    This,
    Game,
    Camera,
    Other,
}

/// Something that a value starts from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Root {
    /// A number, a boolean, a vector or an array.
    Plain,
    Text,
    Map,
    /// Or `game` or `camera`, which are not copied either.
    Entity,
    Unknown,
    /// Indexes the outline's variables.
    Variable(usize),
    /// Any field, constant or map's key of this name.
    Field(String),
    /// What the call with this index among the mentions gives.
    Call(usize),
    /// A pointer to a body.
    Function(usize),
    /// A body's `this`.
    This(usize),
    /// What a body returns.
    Returned(usize),
}

/// All that a value may be. Each root has a depth: 1 for an array or map that holds it, -1 for an item of it.
#[derive(Clone, Debug, Default)]
pub struct Source(pub Vec<(Root, i8)>);

impl From<Root> for Source {
    fn from(root: Root) -> Self {
        Self(vec![(root, 0)])
    }
}

impl Source {
    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// What holds this value.
    pub fn held(self) -> Self {
        self.deeper(1)
    }

    pub fn item(self) -> Self {
        self.deeper(-1)
    }

    fn deeper(mut self, levels: i8) -> Self {
        self.0.iter_mut().for_each(|(_, depth)| *depth = depth.saturating_add(levels));
        self.0.sort_unstable();
        self.0.dedup();
        self
    }
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Dropped,
    Used,
    /// It ends a body, so it is used if a caller uses it.
    Last,
}

#[derive(Clone, Debug)]
pub enum Mention {
    /// Operators are calls too. A method's receiver is its first argument.
    Call {
        module: Option<String>,
        name: String,
        is_method: bool,
        arguments: Vec<(Argument, Location)>,
        /// One for each argument.
        sources: Vec<Source>,
        usage: Usage,
    },
    Read {
        owner: Owner,
        name: String,
        /// It stands left of `??`, and so may be missing.
        is_optional: bool,
    },
    Write {
        owner: Owner,
        name: String,
        value: (Argument, Location),
    },
    /// `+=` or one of its like. A `Read` comes with it.
    Update {
        owner: Owner,
        name: String,
    },
    /// What stands in the brackets of `a[i]`.
    Index(Argument, Source),
    /// `\n` between backticks.
    EscapeInBackticks,
}

impl Mention {
    /// The arguments that name keys, if it calls one of the engine's functions that read them.
    pub fn key_arguments(&self) -> Option<impl Iterator<Item = &Argument>> {
        let Self::Call { name, arguments, .. } = self else { return None };
        let count = match name.as_str() {
            "pressed" | "triggered" | "released" | "repeated" => 1,
            "axis" => 2,
            _ => return None,
        };
        Some(arguments.iter().take(count).map(|(argument, _)| argument))
    }
}

impl Argument {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// The top level, a function or a closure.
#[derive(Default)]
pub struct Body {
    /// The function that it is or stands in, which is empty at the top level.
    pub function: String,
    /// Indexes the variables. What a closure captures is not among them.
    pub parameters: Vec<usize>,
    /// For a closure, the body that it stands in.
    pub parent: Option<usize>,
}

/// What a local variable starts as a copy of.
pub enum Original {
    Nothing,
    Argument,
    /// A path, such as `this.items`.
    Field(String),
    /// An item of the path, taken by its index.
    Indexed(String),
    /// Each item of a loop, with their path if they have one.
    Items(Option<String>),
}

/// A value that a change passes through. If any of them is an entity, the change outlives the variable.
pub enum Holder {
    OfProperty(Source),
    /// With the source of the index.
    OfItem(Source, Source),
}

pub struct Change {
    pub location: Location,
    /// Empty if the variable itself is assigned, or is the receiver of `method`.
    pub holders: Vec<Holder>,
    /// The one of Rhai's methods that makes the change, if it is not an assignment.
    pub method: Option<String>,
    /// The method gives a value, and the body ends with it.
    pub is_result: bool,
    pub body: usize,
    /// A read from this time on may see it. In a loop, that is the loop's start.
    seen_from: usize,
}

pub struct Variable {
    pub name: String,
    pub original: Original,
    /// What its `let` gives it.
    pub first_value: Option<(Argument, Source)>,
    /// The body that declares it.
    pub body: usize,
    pub changes: Vec<Change>,
    /// Whether it is ever read as a whole, and not just looked into.
    pub is_passed_on: bool,
    /// Times count the declarations, loops, reads and changes so far.
    declared_at: usize,
    last_read: Option<usize>,
    /// The body of the closure that it is declared as.
    closure: Option<usize>,
}

impl Variable {
    pub fn is_read(&self) -> bool {
        self.last_read.is_some()
    }

    /// The changes that no read can follow.
    pub fn unread_changes(&self) -> impl Iterator<Item = &Change> + Clone {
        self.changes.iter().filter(|change| self.last_read.is_none_or(|read| read < change.seen_from))
    }
}

/// Rhai's methods that change their receiver and give `()`, each with its arguments.
const CHANGES_ONLY: [(&str, &str); 22] = [
    ("append", "more"),
    ("chop", "length"),
    ("clear", ""),
    ("crop", "start, length"),
    ("dedup", ""),
    ("fill_with", "other"),
    ("insert", "index, item"),
    ("make_lower", ""),
    ("make_upper", ""),
    ("mixin", "other"),
    ("pad", "length, item"),
    ("push", "item"),
    ("replace", "old, fresh"),
    ("reverse", ""),
    ("set", "key, value"),
    ("set_bit", "bit, value"),
    ("sort", ""),
    ("sort_by", "compare"),
    ("sort_desc", ""),
    ("splice", "start, length, items"),
    ("trim", ""),
    ("truncate", "length"),
];

/// Those that change it and give what they took out.
const CHANGES_AND_GIVES: [(&str, &str); 5] =
    [("drain", "test"), ("pop", ""), ("remove", "key"), ("retain", "test"), ("shift", "")];

/// Whether a method of Rhai's changes its receiver and gives `()`.
pub fn only_changes(method: &str) -> bool {
    CHANGES_ONLY.iter().any(|&(name, _)| name == method)
}

/// The arguments of a method of Rhai's that changes its receiver, as a hint would name them.
pub fn changing_method(method: &str) -> Option<&'static str> {
    CHANGES_ONLY.iter().chain(&CHANGES_AND_GIVES).find(|(name, _)| *name == method).map(|&(_, list)| list)
}

#[derive(Default)]
pub struct Outline {
    /// Functions, fields and constants, where each is defined.
    pub definitions: Vec<(String, Location)>,
    /// Each with the index of the body that it is in.
    pub mentions: Vec<(usize, Mention, Location)>,
    /// The top level is the first.
    pub bodies: Vec<Body>,
    pub variables: Vec<Variable>,
    /// Each place that is given a value, and that value.
    pub assignments: Vec<(Source, Source)>,
    /// The names of the functions that an import does not give.
    pub private: BTreeSet<String>,
    /// Unknown variables, and assignments to constants.
    pub faults: Vec<Fault>,
    /// The bodies of the functions of each name.
    functions: BTreeMap<String, Vec<usize>>,
    /// Indexes `definitions`.
    last_definitions: BTreeMap<String, usize>,
    file: String,
}

impl Outline {
    pub fn definition(&self, name: &str) -> Location {
        let last = self.last_definitions.get(name);
        last.map_or(Location::file(&self.file), |&index| self.definitions[index].1.clone())
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }

    /// The bodies of the functions of that name.
    pub fn functions_named(&self, name: &str) -> &[usize] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.mentions.iter().filter_map(|(_, mention, _)| match mention {
            Mention::Read { name, .. } | Mention::Write { name, .. } => Some(name.as_str()),
            _ => None,
        })
    }
}
