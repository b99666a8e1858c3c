//! What a function may do to its variables, to `this` and to fields. Variables go by name alone, so two
//! of one name share their answers: each answer may err, but only on the safe side.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, FnCallExpr, Stmt};

use super::Program;
use super::own_methods::method_keys;
use crate::script::standard::{self, Method, Passing};
use crate::script::syntax::{self, Chain, Closure, Link};
use crate::value::Text;

/// The names of the fields that code may touch, as a Bloom filter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    names: [u64; 8],
    /// It calls a function pointer or sends a message, so it may touch anything.
    pub is_unbounded: bool,
}

impl Reach {
    pub const UNBOUNDED: Self = Self { names: [0; 8], is_unbounded: true };

    /// Two bits. The hash is of bytes alone, so it is the same on every machine.
    fn bits(name: &[u8]) -> [usize; 2] {
        let hash = name
            .iter()
            .fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        [hash as usize % 512, (hash >> 16) as usize % 512]
    }

    fn add(&mut self, name: &str) {
        Self::bits(name.as_bytes()).into_iter().for_each(|bit| self.names[bit / 64] |= 1 << (bit % 64));
    }

    fn join(&mut self, other: &Self) {
        self.names.iter_mut().zip(other.names).for_each(|(own, other)| *own |= other);
        self.is_unbounded |= other.is_unbounded;
    }

    pub fn has(&self, name: &Text) -> bool {
        self.is_unbounded
            || Self::bits(name.as_bytes()).into_iter().all(|bit| self.names[bit / 64] >> (bit % 64) & 1 == 1)
    }
}

/// When `this.name` is the entity's, though `this` is something else that has no `name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leniency {
    Never,
    /// In a helper, which has its caller's `this`: unless that is an entity itself.
    ForValues,
    /// In a callback that has its item as `this`.
    Always,
}

#[derive(Default)]
pub struct Summary {
    /// The variables that it reads or writes, with `this` if it or a helper uses that.
    pub mentioned: BTreeSet<String>,
    pub changed: BTreeSet<String>,
    /// The variables that a closure captures, unless that is a [`Callback`].
    pub escaping: BTreeSet<String>,
    /// The variables that any closure captures.
    pub captured: BTreeSet<String>,
    pub reach: Reach,
    /// In nodes of the syntax tree.
    pub size: usize,
    pub is_recursive: bool,
    /// It has a closure that is not a [`Callback`].
    pub makes_closure: bool,
}

/// A closure that is written as the argument of a method such as `filter`, and so ends with that call.
pub struct Callback<'a> {
    pub closure: Closure<'a>,
    pub method: Method,
    pub function: usize,
    /// For an array and for a map. At least one is there.
    pub passing: [Option<Passing>; 2],
}

impl<'a> Callback<'a> {
    /// `arguments` leaves out the receiver.
    pub fn of(program: &Program, script: usize, call: &FnCallExpr, arguments: &'a [Expr]) -> Option<Self> {
        let is_own = program
            .named(script, &call.name)
            .any(|own| program.functions[own].parameters.len() == call.args.len());
        let method =
            Method::named(&call.name, arguments.len()).filter(|_| !is_own && !call.is_qualified())?;
        let closure = Closure::of((&arguments[method.callback()]).into())?;
        let function = program.named(script, &closure.name).next()?;
        let parameters = program.functions[function].parameters.len() - closure.captures.len();
        let passing = [false, true].map(|on_map| method.passing(on_map, parameters));
        // One that suits only a map is rare, and is left to be a closure like any other.
        passing[0].is_some().then_some(Self { closure, method, function, passing })
    }
}

/// The summary of every function, each worked out when it is first asked for.
pub struct Summaries<'a> {
    program: &'a Program,
    /// Whether a function of the engine with this name may run a script, or touch fields by their names.
    is_far_reaching: &'a dyn Fn(&str) -> bool,
    /// The keys under which a map may hold a closure, and so have a method of its own.
    method_keys: BTreeSet<String>,
    /// Whether a function can be a value anywhere in the game.
    pub makes_pointers: bool,
    known: Vec<OnceCell<Summary>>,
    is_underway: Vec<Cell<bool>>,
    depth: Cell<usize>,
    /// Stands in for a function that is still being worked out.
    worst: Summary,
}

impl<'a> Summaries<'a> {
    /// `is_provided` tells whether the engine or Rhai has a function of this name and number of arguments.
    pub fn new(
        program: &'a Program,
        is_far_reaching: &'a dyn Fn(&str) -> bool,
        is_provided: &dyn Fn(&str, usize) -> bool,
    ) -> Self {
        let this = BTreeSet::from(["this".to_owned()]);
        let method_keys = method_keys(program, is_provided);
        Self {
            program,
            is_far_reaching,
            makes_pointers: method_keys.is_some(),
            method_keys: method_keys.unwrap_or_default(),
            known: program.functions.iter().map(|_| OnceCell::new()).collect(),
            is_underway: vec![Cell::new(false); program.functions.len()],
            depth: Cell::new(0),
            worst: Summary {
                mentioned: this.clone(),
                changed: this,
                reach: Reach::UNBOUNDED,
                ..Summary::default()
            },
        }
    }

    pub fn may_be_own_method(&self, name: &str) -> bool {
        self.method_keys.contains(name)
    }

    pub fn callback<'e>(
        &self,
        script: usize,
        call: &FnCallExpr,
        arguments: &'e [Expr],
    ) -> Option<Callback<'e>> {
        Callback::of(self.program, script, call, arguments).filter(|_| !self.may_be_own_method(&call.name))
    }

    pub fn of(&self, function: usize) -> &Summary {
        const DEEPEST: usize = 40;
        if let Some(summary) = self.known[function].get() {
            return summary;
        }
        // What a closure captures must be exact, and closures nest no deeper than expressions do.
        let is_named = !self.program.functions[function].is_closure();
        if is_named && (self.is_underway[function].get() || self.depth.get() > DEEPEST) {
            return &self.worst;
        }
        self.is_underway[function].set(true);
        self.depth.set(self.depth.get() + 1);
        let summary = self.within(function, (&self.program.functions[function].body).into());
        self.depth.set(self.depth.get() - 1);
        self.known[function].get_or_init(|| summary)
    }

    /// Of a part of a function.
    pub fn within(&self, function: usize, node: ASTNode) -> Summary {
        let script = self.program.functions[function].script;
        let mut reader = Reader {
            summaries: self,
            function,
            script,
            summary: Summary::default(),
            calls_itself_on: Vec::new(),
        };
        reader.node(node);
        let is_whole = self.known[function].get().is_none();
        if !is_whole || reader.summary.changed.contains("this") {
            reader.summary.changed.extend(reader.calls_itself_on);
        }
        reader.summary
    }
}

struct Reader<'a> {
    summaries: &'a Summaries<'a>,
    function: usize,
    script: usize,
    summary: Summary,
    /// The variables that it is its own method of. They change if `this` does.
    calls_itself_on: Vec<String>,
}

impl Reader<'_> {
    fn node(&mut self, node: ASTNode) {
        self.summary.size += 1;
        match node {
            _ if let Some(closure) = Closure::of(node) => self.closure(&closure, true),
            ASTNode::Expr(expr) if let Some(name) = syntax::variable_name(expr) => {
                self.summary.mentioned.insert(name.into());
            }
            ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => self.chain(&chain),
            _ if let Some((call, _)) = syntax::call(node) => self.call(call),
            _ => {
                if let ASTNode::Stmt(Stmt::Assignment(parts)) = node {
                    self.change(Chain::of(&parts.1.lhs).map_or(&parts.1.lhs, |chain| chain.root));
                }
                syntax::children(node).into_iter().for_each(|child| self.node(child));
            }
        }
    }

    fn change(&mut self, root: &Expr) {
        self.summary.changed.extend(syntax::variable_name(root).map(String::from));
    }

    fn closure(&mut self, closure: &Closure, escapes: bool) {
        let Some(function) = self.summaries.program.named(self.script, &closure.name).next() else { return };
        let inner = self.summaries.of(function);
        let summary = &mut self.summary;
        for name in
            closure.captures.iter().copied().chain(["this"]).filter(|&name| inner.mentioned.contains(name))
        {
            summary.mentioned.insert(name.into());
            summary.captured.insert(name.into());
            if inner.changed.contains(name) {
                summary.changed.insert(name.into());
            }
            if escapes || inner.escaping.contains(name) {
                summary.escaping.insert(name.into());
            }
        }
        summary.reach.join(&inner.reach);
        summary.size += inner.size;
        summary.makes_closure |= escapes || inner.makes_closure;
    }

    fn chain(&mut self, chain: &Chain) {
        self.node(chain.root.into());
        let mut receiver = Some(chain.root);
        for link in &chain.links {
            self.summary.size += 1;
            match link.method() {
                Some(call) => self.method(call, receiver.take(), &call.args, true),
                None => self.step(link),
            }
        }
    }

    fn step(&mut self, link: &Link) {
        match link.expr {
            _ if let Some(name) = link.property() => self.summary.reach.add(name),
            Expr::StringConstant(name, _) => self.summary.reach.add(name),
            index => self.node(index.into()),
        }
    }

    fn call(&mut self, call: &FnCallExpr) {
        let program = self.summaries.program;
        let own = program.function(self.script, &call.name, call.args.len()).filter(|_| !call.is_qualified());
        if let Some(function) = own.or_else(|| program.imported_function(self.script, call)) {
            let this = syntax::variable("this", rhai::Position::NONE);
            if own.is_some()
                && function != self.function
                && self.summaries.of(function).mentioned.contains("this")
            {
                self.node((&this).into());
            }
            self.script_function(function, own.map(|_| &this));
            return call.args.iter().for_each(|argument| self.node(argument.into()));
        }
        if let Some((first, rest)) = call.args.split_first() {
            self.node(first.into());
            self.method(call, Some(first), rest, false);
        } else {
            self.summary.reach.is_unbounded |= (self.summaries.is_far_reaching)(&call.name);
        }
    }

    fn script_function(&mut self, function: usize, receiver: Option<&Expr>) {
        if function == self.function {
            self.summary.is_recursive = true;
            return self.calls_itself_on.extend(receiver.and_then(syntax::variable_name).map(String::from));
        }
        let callee = self.summaries.of(function);
        self.summary.reach.join(&callee.reach);
        if let Some(receiver) = receiver.filter(|_| callee.changed.contains("this")) {
            self.change(receiver);
        }
    }

    /// `receiver` is the start of the path that it is called on, unless it is called on a result.
    fn method(&mut self, call: &FnCallExpr, receiver: Option<&Expr>, arguments: &[Expr], is_method: bool) {
        let program = self.summaries.program;
        let name = call.name.as_str();
        let callback = self.summaries.callback(self.script, call, arguments);
        for (index, argument) in arguments.iter().enumerate() {
            match &callback {
                Some(callback) if callback.method.callback() == index => {
                    self.closure(&callback.closure, false)
                }
                _ => self.node(argument.into()),
            }
        }
        let own = program.named(self.script, name);
        let own = Vec::from_iter(
            own.filter(|&own| is_method && program.functions[own].parameters.len() == arguments.len()),
        );
        own.iter().for_each(|&function| self.script_function(function, receiver));

        let takes_pointer =
            name == "call" || (callback.is_none() && Method::named(name, arguments.len()).is_some());
        let is_unknown =
            (is_method && self.summaries.may_be_own_method(name)) || (own.is_empty() && takes_pointer);
        self.summary.reach.is_unbounded |=
            is_unknown || (own.is_empty() && (self.summaries.is_far_reaching)(name));
        let changes_items = callback.is_some_and(|callback| {
            callback.passing.iter().flatten().any(|passing| passing.is_bound)
                && self.summaries.of(callback.function).changed.contains("this")
        });
        let is_builtin_change = own.is_empty() && standard::changes_receiver(name, arguments.len());
        if let Some(receiver) = receiver.filter(|_| is_unknown || changes_items || is_builtin_change) {
            self.change(receiver);
        }
    }
}
