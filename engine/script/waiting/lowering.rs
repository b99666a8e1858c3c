//! Writes a function's resumable form. Statements with no wait in them are left as they are, with their places
//! in the file, and so are the loops and branches round the others.
//!
//! Sites are numbered from 1, in the order that they run. `$at` is the site to go on from, and is 0 from there on
//! and in a fresh call. So whatever stands before site `n + 1` runs only `if $at <= n`, and a `let` that is
//! skipped takes its value from `$kept`:
//!
//! ```text
//! fn init() {             fn init#resumable() {
//!                             let $at = $resume(7);
//!                             let $kept = $kept();
//!     let n = count();        let n = if $at <= 0 { count() } else { $kept[0] };
//!     wait(2);                if $at <= 0 { $wait(1, 2, [n]); return; }
//!                             $at = 0;
//!     print(n);               print(n);
//! }                       }
//! ```

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Ident, Position, Stmt, StmtBlock};

use super::lining_up::fingerprint;
use super::{Awaited, Calls, Local, Site};
use crate::fault::{Fault, Result};
use crate::script::analysis::Summaries;
use crate::script::syntax::{self, Closure, RESUMABLE, build};

const AT: &str = "$at";
const KEPT: &str = "$kept";

/// What follows it makes a name unique, and is no part of the name that a reload goes by.
pub(super) const SERIAL_MARK: char = '@';

/// No hook, timer or message has more.
const MOST_ARGUMENTS: usize = 2;

struct Variable {
    name: String,
    /// When it is last used. Time counts the uses and the waits so far.
    used_until: usize,
    is_fixed: bool,
}

/// A variable in scope. Its place in the scope is its place among the kept locals.
#[derive(Clone)]
struct Slot {
    variable: usize,
    /// Its name, or that of a copy while another variable hides it.
    reached_as: String,
}

pub(super) struct Lowering<'a> {
    pub calls: Calls<'a>,
    function: usize,
    sites: &'a mut Vec<Site>,
    /// For each of this function's sites, its time and the variables in scope.
    scopes: Vec<(usize, Vec<usize>)>,
    variables: Vec<Variable>,
    scope: Vec<Slot>,
    time: usize,
    fault: Option<Fault>,
}

impl<'a> Lowering<'a> {
    pub fn new(calls: Calls<'a>, function: usize, sites: &'a mut Vec<Site>) -> Self {
        Self {
            calls,
            function,
            sites,
            scopes: Vec::new(),
            variables: Vec::new(),
            scope: Vec::new(),
            time: 0,
            fault: None,
        }
    }

    /// `written` is the function's body, with or without trace points.
    pub fn body(mut self, mut written: Expr) -> Result<Expr> {
        let function = &self.calls.program.functions[self.function];
        build::find_variables_by_name(&mut written);
        let Expr::Stmt(written) = written else { unreachable!("a body is a block") };
        let first_site = self.sites.len();

        let restore = |name: &String| build::assign(name, build::item(KEPT, self.declare(name, usize::MAX)));
        let restored = Vec::from_iter(function.parameters.iter().map(restore));
        let arguments = function.parameters.iter().filter(|_| function.parameters.len() <= MOST_ARGUMENTS);
        let arguments = arguments
            .enumerate()
            .map(|(index, name)| build::declare(&Local::argument(index), build::named(name)));
        let lowered = self.statements(&Vec::from_iter(arguments.chain(*written)), 0);

        let number = build::integer(self.function as i64);
        let mut body = vec![build::declare(AT, build::call("$resume", [number], Position::NONE))];
        if !self.variables.is_empty() {
            body.push(build::declare(KEPT, build::call("$kept", [], Position::NONE)));
        }
        if !restored.is_empty() {
            body.push(build::when(Self::is_after(0), restored));
        }
        for (site, (time, scope)) in self.sites[first_site..].iter_mut().zip(self.scopes) {
            let local = |variable: usize| {
                let Variable { name, used_until, is_fixed } = &self.variables[variable];
                let name = name.split(SERIAL_MARK).next().unwrap_or(name).into();
                Local { name, is_kept: !is_fixed, is_needed: *used_until > time && !is_fixed }
            };
            site.locals = scope.into_iter().map(local).collect();
        }
        self.fault.map_or_else(|| Ok(syntax::block(body.into_iter().chain(lowered))), Err)
    }

    /// The number of the last site so far.
    pub fn last_site(&self) -> usize {
        self.sites.len()
    }

    /// Whether the code is running, or is on its way to a site up to this one.
    pub fn is_up_to(site: usize) -> Expr {
        build::compare(AT, "<=", site)
    }

    pub fn is_after(site: usize) -> Expr {
        build::compare(AT, ">", site)
    }

    /// What the next variable to be declared held at the wait.
    pub fn next_kept(&self) -> Expr {
        build::item(KEPT, self.scope.len())
    }

    fn tick(&mut self) -> usize {
        self.time += 1;
        self.time
    }

    /// A name for a variable of our own. `purpose` is to stay the same when the code round it is edited.
    pub fn temporary(&mut self, purpose: &str) -> String {
        format!("${purpose}{SERIAL_MARK}{}", self.tick())
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.scope.iter().rposition(|slot| self.variables[slot.variable].name == name)
    }

    /// Gives its slot, which is that of an earlier one of its name in the block that starts at `block_start`.
    pub fn declare(&mut self, name: &str, block_start: usize) -> usize {
        let earlier = self.slot_of(name).filter(|&slot| slot >= block_start);
        let slot = Slot { variable: self.variables.len(), reached_as: name.into() };
        self.variables.push(Variable { name: name.into(), used_until: 0, is_fixed: false });
        match earlier {
            Some(earlier) => self.scope[earlier] = slot,
            None => self.scope.push(slot),
        }
        earlier.unwrap_or(self.scope.len() - 1)
    }

    /// Notes the variables of code that is left as it is.
    pub fn note_uses<'n>(&mut self, node: impl Into<ASTNode<'n>>) {
        let now = self.tick();
        syntax::walk(node.into(), &mut |node| {
            if let ASTNode::Expr(expr) = node
                && let Some(slot) = syntax::variable_name(expr).and_then(|name| self.slot_of(name))
            {
                self.variables[self.scope[slot].variable].used_until = now;
            }
            true
        });
    }

    /// Lowers code that can run more than once. What it uses anywhere is needed after each of its waits.
    pub fn repeating<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.tick();
        let lowered = lower(self);
        let end = self.tick();
        for slot in &self.scope {
            let used_until = &mut self.variables[slot.variable].used_until;
            *used_until = if *used_until > start { end } else { *used_until };
        }
        lowered
    }

    /// What `lower` declares ends with it. It is told where its variables start.
    pub fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self, usize) -> T) -> T {
        let outer = self.scope.clone();
        let lowered = lower(self, outer.len());
        self.scope = outer;
        lowered
    }

    pub fn block(&mut self, block: &StmtBlock) -> StmtBlock {
        let lowered = self.scoped(|this, start| this.statements(block.statements(), start));
        StmtBlock::new_with_span(lowered, block.span())
    }

    pub fn statements(&mut self, statements: &[Stmt], block_start: usize) -> Vec<Stmt> {
        let last_waiting = statements.iter().rposition(|statement| self.calls.waits(statement));
        let (skipped, rest) = statements.split_at(last_waiting.unwrap_or(0));
        let mut lowered = Vec::new();
        let is_plain = |statement: &Stmt| !matches!(statement, Stmt::Var(..));
        let calls = self.calls;
        // A run of statements shares one test, and ends with any wait.
        for run in skipped.chunk_by(|a, b| is_plain(a) && is_plain(b) && !calls.waits(a) && !calls.waits(b)) {
            if let [Stmt::Var(parts, flags, position)] = run {
                lowered.extend(self.variable(&parts.0, &parts.1, *flags, *position, block_start));
            } else {
                let run = Vec::from_iter(run.iter().map(|statement| self.statement(statement)));
                lowered.push(build::when(Self::is_up_to(self.last_site()), run));
            }
        }
        lowered.extend(rest.iter().map(|statement| self.statement(statement)));
        lowered
    }

    /// A `let` or a `const` that a wait follows.
    fn variable(
        &mut self,
        name: &Ident,
        value: &Expr,
        flags: ASTFlags,
        position: Position,
        block_start: usize,
    ) -> Vec<Stmt> {
        let is_fixed = flags.contains(ASTFlags::CONSTANT) && self.is_fixed(value);
        let mut value = self.expression(value);
        let hidden = self.slot_of(&name.name).filter(|&slot| slot < block_start);
        let slot = self.declare(&name.name, block_start);
        self.variables[self.scope[slot].variable].is_fixed = is_fixed;
        if !is_fixed {
            value = build::choice(Self::is_up_to(self.last_site()), value, build::item(KEPT, slot));
        }
        let mut lowered = Vec::new();
        if let Some(hidden) = hidden {
            self.check_may_copy(name);
            // The value comes first, as it may change the variable that it is about to hide.
            let [first, copy] = ["value", "hidden"].map(|purpose| self.temporary(purpose));
            lowered.push(build::declare(&first, std::mem::replace(&mut value, build::named(&first))));
            lowered.push(build::declare(&copy, build::named(&name.name)));
            self.scope[hidden].reached_as = copy;
        }
        lowered.push(Stmt::Var(Box::new((name.clone(), value, None)), flags, position));
        lowered
    }

    /// Whether it is the same each time. Such a constant is not kept, so after a reload it is as the new text says.
    fn is_fixed(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Variable(..) => syntax::variable_name(expr).is_none_or(|name| match self.slot_of(name) {
                Some(slot) => self.variables[self.scope[slot].variable].is_fixed,
                None => !["this", "game", "camera"].contains(&name),
            }),
            Expr::FnCall(call, _) if call.op_token.is_some() || call.name == "$items" => {
                call.args.iter().all(|argument| self.is_fixed(argument))
            }
            Expr::Array(items, _) => items.iter().all(|item| self.is_fixed(item)),
            _ => expr.is_constant(),
        }
    }

    /// A hidden variable is kept by way of a copy, which would miss what a closure does to it.
    fn check_may_copy(&mut self, name: &Ident) {
        let Calls { program, script, .. } = self.calls;
        let mut closures = Vec::new();
        syntax::walk((&program.functions[self.function].body).into(), &mut |node| {
            let sharing = Closure::of(node).filter(|closure| closure.captures.contains(&&*name.name));
            closures.extend(sharing.and_then(|closure| program.named(script, &closure.name).next()));
            true
        });
        if self.fault.is_some() || closures.is_empty() {
            return;
        }
        let summaries = Summaries::new(program, &|_| true, &|_, _| false);
        let is_changed =
            closures.into_iter().any(|closure| summaries.of(closure).changed.contains(&*name.name));
        if is_changed && summaries.of(self.function).escaping.contains(&*name.name) {
            let message = format!(
                "this `{}` hides another across a wait, and a closure changes one of the two",
                name.name
            );
            let location = program.scripts[self.calls.script].location(name.pos);
            self.fault = Some(Fault::new(message).help("give it a name of its own").at(|| location));
        }
    }

    /// A call that waits, and has no wait among its arguments.
    pub fn site(&mut self, call: &FnCallExpr, awaited: Awaited, position: Position) -> Expr {
        call.args.iter().for_each(|argument| self.note_uses(argument));
        let is_fresh = Self::is_up_to(self.last_site());
        self.sites.push(Site {
            function: self.function,
            position,
            awaited,
            arguments: fingerprint(&call.args),
            locals: Vec::new(),
        });
        let time = self.tick();
        self.scopes.push((time, self.scope.iter().map(|slot| slot.variable).collect()));

        let number = build::integer(self.last_site() as i64);
        let kept = |slot: &Slot| match self.variables[slot.variable].is_fixed {
            true => build::unit(),
            false => build::named(&slot.reached_as),
        };
        let locals = match self.scope.is_empty() {
            true => build::unit(),
            false => Expr::Array(self.scope.iter().map(kept).collect(), position),
        };
        let arrive = build::assign(AT, build::integer(0));
        let stop = |name, arguments: Vec<Expr>| {
            [build::statement(build::call(name, arguments, position)), build::leave()]
        };
        if awaited == Awaited::Time {
            // The time comes before the locals, which working it out may change.
            let stop = match call.args.first() {
                Some(seconds) => stop("$wait", vec![number, seconds.clone(), locals]),
                None => stop("$wait_a_step", vec![number, locals]),
            };
            return build::block_at([build::when(is_fresh, stop), arrive], position);
        }

        let resumable = |arguments: Vec<Expr>| {
            let renamed = build::call_expr(&format!("{}{RESUMABLE}", call.name), arguments);
            FnCallExpr { namespace: call.namespace.clone(), ..renamed }.into_fn_call_expr(position)
        };
        let again = build::statement(resumable(vec![build::unit(); call.args.len()]));
        let result = self.temporary("result");
        // A reload that cannot go on inside the helper leaves no frame for it.
        let is_fresh = build::either(is_fresh, build::call("$is_innermost", [], position));
        let fresh = build::statement(resumable(call.args.to_vec()));
        let value = build::choice(
            is_fresh,
            build::block_at([arrive.clone(), fresh], position),
            syntax::block([arrive, again]),
        );
        let statements = [
            build::declare(&result, value),
            build::when(build::call("$has_stopped", [], position), stop("$stop", vec![number, locals])),
            build::statement(build::named(&result)),
        ];
        build::block_at(statements, position)
    }
}
