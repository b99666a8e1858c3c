//! Compiles calls, and chains of properties, indexes and methods.

use std::cell::Cell;

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::code::{Motion, Op, Path, Register, Site, Step, is_temporary};
use super::expressions::twin_call;
use super::{Bindings, Compiled, Compiler, captures};
use crate::script::syntax::{self, Chain, Link};
use crate::script::vm::{Intrinsic, Operator};
use crate::world::Property;

/// What a name with so many arguments stands for.
#[derive(Clone, Copy)]
enum Callee {
    Script(usize),
    Native(usize),
    Rhai,
}

/// A link whose operands have been evaluated.
struct Ready<'a> {
    link: Link<'a>,
    operands: Vec<Register>,
    /// For a method of ours: what it is, and the register for its receiver, which its arguments follow.
    call: Option<(Callee, Register)>,
}

/// Where a chain, or what is left of one, starts. `expr` is the variable, if it is one.
#[derive(Clone, Copy)]
struct Root<'a> {
    register: Register,
    expr: Option<&'a Expr>,
}

impl Compiler<'_> {
    pub(super) fn own_function(&self, script: usize, name: &str, parameters: usize) -> Option<usize> {
        let functions = self.game.functions_of(script);
        let found = functions.binary_search_by(|function| {
            (function.rhai_name.as_str(), function.parameters.len()).cmp(&(name, parameters))
        });
        found.ok().map(|index| self.game.scripts[script].functions.start + index)
    }

    fn callee(&mut self, call: &FnCallExpr, is_method: bool) -> Callee {
        if call.is_qualified() {
            let imported = self.game.scripts[self.script].imported(&call.namespace.to_string());
            let is_public =
                |script: usize| self.game.scripts[script].namespace.is_public(&call.name, call.args.len());
            return imported
                .filter(|&script| is_public(script))
                .and_then(|script| self.own_function(script, &call.name, call.args.len()))
                .map_or(Callee::Rhai, Callee::Script);
        }
        if let Some(function) = self.own_function(self.script, &call.name, call.args.len()) {
            return Callee::Script(function);
        }
        let count = call.args.len() + usize::from(is_method);
        let native = self
            .game
            .settings
            .natives()
            .find(|native| native.name() == call.name && native.arity().contains(&count));
        self.code.natives.extend(native.cloned());
        native.map_or(Callee::Rhai, |_| Callee::Native(self.code.natives.len() - 1))
    }

    /// Evaluates into the registers from `first`. In a call by name, Rhai reads a leading variable last.
    pub(super) fn arguments(&mut self, arguments: &[Expr], first: Register, is_by_name: bool) -> Compiled {
        let turn = usize::from(is_by_name && matches!(arguments.first(), Some(Expr::Variable(..))));
        (0..arguments.len())
            .map(|index| (index + turn) % arguments.len())
            .try_for_each(|index| self.expression(&arguments[index], first + index as Register))
    }

    pub(super) fn call(&mut self, call: &FnCallExpr, position: Position, to: Register) -> Compiled {
        let (count, site) = (call.args.len(), Site { position, ..Site::default() });
        let needs_scope = call.capture_parent_scope
            || matches!(call.name.as_str(), "is_def_var" | "is_shared")
            || call.args.iter().any(captures);
        let is_by_name = !call.is_operator_call();
        match self.callee(call, false) {
            _ if needs_scope => {
                return self.island(
                    Expr::FnCall(Box::new(call.clone()), position),
                    position,
                    Some(to),
                    "this call",
                );
            }
            Callee::Script(function) => {
                let first = self.temporaries(count + 1)?;
                self.arguments(&call.args, first + 1, is_by_name)?;
                self.emit(Op::Running { to: first });
                self.emit_at(Op::Call { to, first, function: function as u32 }, site);
            }
            Callee::Native(native) => {
                let first = self.temporaries(count)?;
                self.arguments(&call.args, first, is_by_name)?;
                self.emit_at(Op::Native { to, first, count: count as u8, native: native as u32 }, site);
            }
            Callee::Rhai => {
                // Rhai hands a leading variable over by reference, so `push(list, 1)` changes `list`.
                let variable =
                    call.args.first().filter(|first| is_by_name && matches!(first, Expr::Variable(..)));
                let is_at_risk = call.args.iter().any(|argument| self.disturbs(argument));
                let mut registers = Vec::new();
                for (index, argument) in call.args.iter().enumerate() {
                    registers.push(
                        self.steady_operand(argument, is_at_risk && (index > 0 || variable.is_none()))?,
                    );
                }
                let mut bindings = Bindings::default();
                let mut twin = twin_call(call, position, &registers, &mut bindings);
                let local = variable
                    .and_then(|variable| self.local(variable).filter(|(_, local)| !local.is_constant));
                bindings.0.first_mut().into_iter().for_each(|first| first.is_written_back = local.is_some());
                if let (Expr::FnCall(twin, _), Some(variable), None) =
                    (&mut twin, variable, self.local(variable.unwrap_or(&Expr::default())))
                {
                    twin.args[0] = variable.clone();
                }
                let path = Path {
                    root: registers.first().copied().unwrap_or(0),
                    is_writable: local.is_some() || registers.first().is_some_and(|&root| is_temporary(root)),
                    steps: Vec::new(),
                };
                let op = match registers[..] {
                    _ if call.is_qualified() || registers.is_empty() => Op::Walk,
                    [from] if call.name == "abs" => Op::Abs { to, from },
                    _ => method(&call.name, to, &registers[1..]),
                };
                self.emit_at(
                    op,
                    Site { path, ..bindings.site(twin, position, Some(to), format!("`{}`", call.name)) },
                );
            }
        }
        Ok(())
    }

    /// Rhai evaluates every index and argument of a chain before it starts on the chain itself.
    fn prepare<'a>(&mut self, chain: &Chain<'a>, is_at_risk: bool) -> Compiled<(Root<'a>, Vec<Ready<'a>>)> {
        let mut ready = Vec::new();
        for &link in &chain.links {
            let operands = link.operands();
            ready.push(match link.method().map(|call| self.callee(call, true)) {
                None | Some(Callee::Rhai) => Ready {
                    link,
                    operands: operands
                        .iter()
                        .map(|operand| self.steady_operand(operand, is_at_risk))
                        .collect::<Compiled<_>>()?,
                    call: None,
                },
                Some(callee) => {
                    let first = self.temporaries(operands.len() + 1)?;
                    self.arguments(operands, first + 1, false)?;
                    Ready {
                        link,
                        operands: (first + 1..).take(operands.len()).collect(),
                        call: Some((callee, first)),
                    }
                }
            });
        }
        Ok((
            Root {
                register: self.operand(chain.root)?,
                expr: Some(chain.root).filter(|root| matches!(root, Expr::Variable(..))),
            },
            ready,
        ))
    }

    fn is_at_risk(&self, chain: &Chain) -> bool {
        let changes_root = chain.links.iter().rev().skip(1).any(|link| link.method().is_some());
        changes_root
            || self.disturbs(chain.root)
            || chain.links.iter().flat_map(Link::operands).any(|operand| self.disturbs(operand))
    }

    /// A variable for a twin to start from.
    pub(super) fn bind_root(&self, variable: &Expr, register: Register, bindings: &mut Bindings) -> Expr {
        match self.local(variable) {
            Some((_, local)) => bindings.add(
                local.name.clone(),
                register,
                variable.position(),
                local.is_constant,
                !local.is_constant,
            ),
            None => variable.clone(),
        }
    }

    /// The path along `links`, and the same chain for a twin.
    fn follow(&self, root: Root, links: &[Ready], bindings: &mut Bindings) -> (Path, Expr) {
        let step = |ready: &Ready| match ready.link.property() {
            Some(name) => {
                let name = self.game.catalogue.symbols.intern(name);
                Some(Step::Key { name, text: self.game.catalogue.symbols.name(name), guess: Cell::new(0) })
            }
            None => ready.link.is_index.then(|| Step::Index(ready.operands[0])),
        };
        let is_writable = root
            .expr
            .is_none_or(|variable| self.local(variable).is_some_and(|(_, local)| !local.is_constant));
        let start = match root.expr {
            Some(variable) => self.bind_root(variable, root.register, bindings),
            None => bindings.input(root.register, Position::NONE),
        };
        let (plain_links, mut operands): (Vec<Link>, _) =
            (links.iter().map(|ready| ready.link).collect(), links.iter().flat_map(|ready| &ready.operands));
        let twin = Chain::rebuild(start, &plain_links, |operand| {
            bindings.input(operands.next().copied().unwrap_or(0), operand.start_position())
        });
        (Path { root: root.register, is_writable, steps: links.iter().filter_map(step).collect() }, twin)
    }

    fn read(&mut self, root: Root, links: &[Ready], to: Register) {
        let (Some(last), object, mut bindings) = (links.last(), root.register, Bindings::default()) else {
            return self.emit(Op::Move { to, from: root.register });
        };
        let (path, twin) = self.follow(root, links, &mut bindings);
        let op = match path.steps[..] {
            _ if let Some(call) = last.link.method() => method(&call.name, to, &last.operands),
            [Step::Key { name, .. }] if let Some(motion) = name.property().and_then(motion) => {
                Op::GetMotion { to, object, motion }
            }
            [Step::Key { name, .. }] if name.property().is_none() => {
                Op::GetField { to, object, name, guess: Cell::new(0) }
            }
            [Step::Index(index)] => Op::GetItem { to, array: object, index },
            _ => Op::Read { to },
        };
        let about = last.link.method().map_or("reading this".into(), |call| format!("`{}`", call.name));
        self.emit_at(op, Site { path, ..bindings.site(twin, last.link.expr.position(), Some(to), about) });
    }

    pub(super) fn chain(&mut self, whole: &Expr, chain: &Chain, to: Register) -> Compiled {
        let is_optional = |link: &Link| link.flags.contains(ASTFlags::NEGATED);
        let has_closure = chain.links.iter().flat_map(Link::operands).any(captures);
        if has_closure || chain.links.iter().any(is_optional) {
            return self.island(
                whole.clone(),
                whole.position(),
                Some(to),
                if has_closure { "a closure" } else { "`?.`" },
            );
        }
        let (mut root, ready) = self.prepare(chain, self.is_at_risk(chain))?;
        let mut parts = ready.split_inclusive(|ready| ready.link.method().is_some()).peekable();
        while let Some(links) = parts.next() {
            let to = if parts.peek().is_some() { self.temporaries(1)? } else { to };
            match links {
                [before @ .., last @ Ready { call: Some((callee, first)), .. }] => {
                    let (first, position, mut bindings) =
                        (*first, last.link.expr.position(), Bindings::default());
                    self.read(root, before, first);
                    let (_, twin) = self.follow(
                        Root { register: first, expr: None },
                        std::slice::from_ref(last),
                        &mut bindings,
                    );
                    let op = match *callee {
                        Callee::Script(function) => Op::Call { to, first, function: function as u32 },
                        Callee::Native(native) => Op::Native {
                            to,
                            first,
                            count: last.operands.len() as u8 + 1,
                            native: native as u32,
                        },
                        Callee::Rhai => Op::Walk,
                    };
                    self.emit_at(op, bindings.site(twin, position, Some(to), "a closure in a map"));
                }
                _ => self.read(root, links, to),
            }
            root = Root { register: to, expr: None };
        }
        Ok(())
    }

    /// `assign` makes the twin from its two sides. Returns false, having emitted nothing, if Rhai must do it.
    pub(super) fn write(
        &mut self,
        chain: &Chain,
        operator: Option<Operator>,
        value: &Expr,
        assign: impl Fn(Expr, Expr) -> Expr,
    ) -> Compiled<bool> {
        if syntax::variable_name(chain.root).is_none()
            || chain
                .links
                .iter()
                .any(|link| link.method().is_some() || link.flags.contains(ASTFlags::NEGATED))
        {
            return Ok(false);
        }
        let is_at_risk = self.is_at_risk(chain);
        let from = self.steady_operand(value, is_at_risk)?;
        let ((root, links), mut bindings) = (self.prepare(chain, is_at_risk)?, Bindings::default());
        let ((path, target), object) = (self.follow(root, &links, &mut bindings), root.register);
        let op = match (&path.steps[..], operator) {
            ([Step::Key { name, .. }], None | Some(Operator::Add | Operator::Subtract))
                if let Some(motion) = name.property().and_then(motion) =>
            {
                match operator {
                    None => Op::SetMotion { object, motion, from },
                    Some(Operator::Add) => Op::AddToMotion { object, motion, from },
                    Some(_) => Op::SubtractFromMotion { object, motion, from },
                }
            }
            (&[Step::Key { name, .. }], _) if name.property().is_none() => {
                Op::SetField { object, operator, from, name, guess: Cell::new(0) }
            }
            (&[Step::Index(index)], None) if path.is_writable => Op::SetItem { array: object, index, from },
            _ => Op::Write { operator, from },
        };
        let twin = assign(target, bindings.input(from, value.position()));
        self.emit_at(
            op,
            Site { path, ..bindings.site(twin, chain.root.position(), None, "this assignment") },
        );
        Ok(true)
    }
}

fn method(name: &str, to: Register, arguments: &[Register]) -> Op {
    let argument = |index: usize| arguments.get(index).copied().unwrap_or(0);
    Intrinsic::named(name, arguments.len()).map_or(Op::Walk, |intrinsic| Op::Method {
        to,
        intrinsic,
        arguments: [argument(0), argument(1)],
    })
}

fn motion(property: Property) -> Option<Motion> {
    [Motion::X, Motion::Y, Motion::Vx, Motion::Vy].get(property as usize).copied()
}
