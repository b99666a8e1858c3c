//! Functions that wait. Each that can reach a `wait` gains a second, *resumable* form, which is ordinary Rhai and
//! so runs both ways. Hooks, timers and messages start that form, and it calls those of its helpers.
//!
//! At a wait it hands its locals to the engine as plain data, and returns; so does each of its callers. To go on,
//! the outermost is called again. It takes its locals back, and skips to the call that it was in.
//!
//! Every other caller, such as `update` or a closure, reaches the function as it was written, where `wait` is an
//! error.

mod expressions;
mod lining_up;
mod lowering;
mod misplaced;
mod statements;

use rhai::{ASTNode, Expr, FnCallExpr, Position};

pub use lining_up::{likeness, line_up};
pub use misplaced::{cannot_wait, misplaced_waits};

use self::lowering::Lowering;
use crate::assets::Table;
use crate::fault::Result;
use crate::script::analysis::Program;
use crate::script::syntax::{self, Chain, Link};

/// They run in every step or frame.
const NEVER_WAITING: [&str; 3] = ["update", "late_update", "draw"];

/// What a call waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Awaited {
    Time,
    Function(usize),
}

/// A variable that is in scope at a [`Site`].
#[derive(Clone)]
pub struct Local {
    /// One that the script did not declare begins with `$`.
    pub name: String,
    /// A constant is worked out again instead.
    pub is_kept: bool,
    /// Whether any code after the wait may use it.
    pub is_needed: bool,
}

impl Local {
    pub fn is_declared(&self) -> bool {
        !self.name.starts_with('$')
    }

    /// The name under which a function keeps an argument as it came, so that it can be started again.
    pub fn argument(index: usize) -> String {
        format!("$argument {index}")
    }
}

/// A call that can wait.
pub struct Site {
    /// The one that it stands in, as that was written.
    pub function: usize,
    pub position: Position,
    pub awaited: Awaited,
    /// Equal for two calls whose arguments are written alike.
    pub arguments: u64,
    /// In the order that they are kept.
    pub locals: Vec<Local>,
}

/// Tells which calls in a script can wait.
#[derive(Clone, Copy)]
struct Calls<'a> {
    program: &'a Program,
    script: usize,
    /// Whether the Rust program that the engine is part of has a `wait` of its own, with no argument and with one.
    is_wait_taken: [bool; 2],
    can_wait: &'a dyn Fn(usize) -> bool,
}

impl Calls<'_> {
    fn awaited(&self, call: &FnCallExpr) -> Option<Awaited> {
        let function = match call.is_qualified() {
            true => self.program.imported_function(self.script, call),
            false => self.program.function(self.script, &call.name, call.args.len()),
        };
        match function {
            _ if call.capture_parent_scope => None,
            Some(function) => (self.can_wait)(function).then_some(Awaited::Function(function)),
            None if call.name == "wait" && !call.is_qualified() => {
                (self.is_wait_taken.get(call.args.len()) == Some(&false)).then_some(Awaited::Time)
            }
            None => None,
        }
    }

    /// The function of the script's that a link calls, if that can wait.
    fn awaited_method(&self, link: &Link) -> Option<usize> {
        let call = link.method()?;
        let is_typed = |form: usize| self.program.functions[form].this_type.is_some();
        let function = self.program.function(self.script, &call.name, call.args.len())?;
        ((self.can_wait)(function) && !self.program.named(self.script, &call.name).any(is_typed))
            .then_some(function)
    }

    /// For a chain that begins `this.helper()`.
    fn awaited_on_this(&self, chain: &Chain) -> Option<usize> {
        self.awaited_method(&chain.links[0]).filter(|_| syntax::variable_name(chain.root) == Some("this"))
    }

    /// What the node itself waits for, leaving aside those below it, and where.
    fn awaited_at(&self, node: ASTNode) -> Option<(Awaited, Position)> {
        match node {
            _ if let Some((call, position)) = syntax::call(node) => Some((self.awaited(call)?, position)),
            ASTNode::Expr(expr @ Expr::Dot(..)) => {
                let chain = Chain::of(expr)?;
                Some((Awaited::Function(self.awaited_on_this(&chain)?), chain.links[0].expr.position()))
            }
            _ => None,
        }
    }

    fn waits<'n>(&self, node: impl Into<ASTNode<'n>>) -> bool {
        syntax::any(node.into(), |node| self.awaited_at(node).is_some())
    }
}

/// The script's functions that can reach a `wait`, in their order.
fn waiting_functions(program: &Program, script: usize, is_wait_taken: [bool; 2]) -> Vec<usize> {
    let own = program.scripts[script].functions.clone();
    let may_wait = |index: usize| {
        let function = &program.functions[index];
        !function.is_closure() && !NEVER_WAITING.contains(&function.definition.name.as_str())
    };
    let can_wait = |index| own.contains(&index) || program.functions[index].resumable.is_some();
    let calls = Calls { program, script, is_wait_taken, can_wait: &can_wait };
    let mut callers = Table::<usize, Vec<usize>>::default();
    let mut found = Vec::new();
    for function in own.clone().filter(|&function| may_wait(function)) {
        syntax::walk((&program.functions[function].body).into(), &mut |node| {
            match calls.awaited_at(node) {
                Some((Awaited::Function(callee), _)) if own.contains(&callee) => {
                    callers.entry(callee).or_default().push(function)
                }
                Some(_) => found.push(function),
                None => {}
            }
            true
        });
    }
    let mut next = 0;
    while let Some(function) = found.get(next) {
        found.extend(callers.remove(function).unwrap_or_default());
        next += 1;
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Gives the newest script's functions their resumable forms, and adds the calls that wait to `sites`.
pub fn add_resumables(
    program: &mut Program,
    script: usize,
    is_wait_taken: [bool; 2],
    sites: &mut Vec<Site>,
) -> Result<()> {
    let waiting = waiting_functions(program, script, is_wait_taken);
    for &function in &waiting {
        let can_wait =
            |index| waiting.binary_search(&index).is_ok() || program.functions[index].resumable.is_some();
        let calls = Calls { program, script, is_wait_taken, can_wait: &can_wait };
        let body = Lowering::new(calls, function, sites).body(program.functions[function].body.clone())?;
        program.add_resumable(function, body);
    }
    Ok(())
}

/// Every function's body with trace points. They go in before the lowering, so that going on from a wait passes
/// over them as it does over their statements.
pub fn traced_bodies(program: &Program, is_wait_taken: [bool; 2]) -> Result<Vec<Expr>> {
    let mut bodies = vec![Expr::default(); program.functions.len()];
    let mut sites = Vec::new();
    let can_wait = |index: usize| program.functions[index].resumable.is_some();
    for index in program.scripts.iter().flat_map(|script| script.functions.clone()) {
        let function = &program.functions[index];
        bodies[index] = syntax::with_trace_points(&function.body);
        if let Some(resumable) = function.resumable {
            let calls = Calls { program, script: function.script, is_wait_taken, can_wait: &can_wait };
            bodies[resumable] = Lowering::new(calls, index, &mut sites).body(bodies[index].clone())?;
        }
    }
    Ok(bodies)
}
