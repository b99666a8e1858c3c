//! Changes a syntax tree so that Rhai keeps the engine's promises:
//!
//! - `helper()` becomes `this.helper()`, so that a helper has its caller's `this`.
//! - A chain becomes a [`Plan`], so that no change made along it is lost.
//! - A pointer, a closure and `alias::name` get names that mean the same in every file.

use std::mem::take;
use std::rc::Rc;

use rhai::{
    ASTFlags, CustomExpr, Dynamic, EvalAltResult, EvalContext, Expr, FnCallExpr, FnCallHashes, FnPtr, Ident,
    Namespace, Position, Stmt, StmtBlock,
};

use super::chains::{self, Plan, Purpose};
use super::functions::HOME;
use super::{Evaluated, State, evaluate_tree};
use crate::script::analysis::{Callback, pointed_at};
use crate::script::run::Game;
use crate::script::standard::{Method, changes_receiver};
use crate::script::syntax::{self, Chain, Closure, Link};

/// The word that Rhai knows our nodes by.
pub const NODE: &str = "run_node";

pub enum Node {
    Chain(Plan),
    /// `Fn(name)`.
    Pointer(Expr),
    /// The body of a `try`.
    Attempt(Expr),
}

impl Node {
    fn at(self, position: Position) -> Expr {
        let custom = CustomExpr {
            inputs: Default::default(),
            tokens: [NODE.into()].into_iter().collect(),
            state: Dynamic::from(Rc::new(self)),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        Expr::Custom(Box::new(custom), position)
    }

    pub fn run(&self, state: &State, context: &mut EvalContext) -> Evaluated {
        match self {
            Self::Chain(plan) => chains::run(state, context, plan),
            Self::Pointer(expr) => {
                let pointer = evaluate_tree(context, expr, true)?;
                let own = pointer
                    .read_lock::<FnPtr>()
                    .zip(state.script())
                    .map(|(pointer, script)| (pointer.fn_name().to_owned(), script));
                let game = state.game()?;
                Ok(own.and_then(|(name, script)| own_pointer(&game, script, &name)).unwrap_or(pointer))
            }
            Self::Attempt(body) => {
                let source = context.source_mut().clone();
                evaluate_tree(context, body, true).map_err(|mut error| {
                    *context.source_mut() = source;
                    let mut inner = &mut *error;
                    while let EvalAltResult::ErrorInFunctionCall(name, _, next, _) = inner {
                        *name = syntax::plain_name(pointed_at(name).0).to_owned();
                        inner = next;
                    }
                    error
                })
            }
        }
    }
}

/// A pointer to a script's function of that name, if it has one.
pub fn own_pointer(game: &Game, script: usize, name: &str) -> Option<Dynamic> {
    Some(FnPtr::new(game.pointer_name(game.named(script, name).next()?)).ok()?.into())
}

#[derive(Clone, Copy)]
pub struct Rewriter<'a> {
    pub game: &'a Game,
    pub script: Option<usize>,
    pub is_closure: bool,
}

impl Rewriter<'_> {
    pub fn expression(self, expr: &mut Expr) {
        if let Some(closure) = self.closure(expr, false) {
            return *expr = closure;
        }
        match expr {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => {
                items.iter_mut().for_each(|item| self.expression(item))
            }
            Expr::And(items, _) | Expr::Or(items, _) => {
                items.iter_mut().for_each(|item| self.expression(item))
            }
            Expr::Coalesce(items, _) => {
                let last = items.len() - 1;
                for (index, item) in items.iter_mut().enumerate() {
                    match Chain::of(item).filter(|_| index < last) {
                        Some(chain) => {
                            *item = self.chain(chain.root, &chain.links, Purpose::SoftRead, item.position())
                        }
                        None => self.expression(item),
                    }
                }
            }
            Expr::Map(parts, _) => parts.0.iter_mut().for_each(|(_, value)| self.expression(value)),
            Expr::Stmt(block) => self.block(block),
            Expr::FnCall(call, position) => *expr = self.call(call, *position),
            Expr::Variable(parts, _, _) if !parts.2.is_empty() => {
                *expr = syntax::variable(&format!("{}::{}", parts.2, parts.1), parts.2.position())
            }
            _ => {
                if let Some(chain) = Chain::of(expr) {
                    *expr = self.chain(chain.root, &chain.links, Purpose::Read, expr.position());
                }
            }
        }
    }

    fn rewritten(self, expr: &Expr) -> Expr {
        let mut expr = expr.clone();
        self.expression(&mut expr);
        expr
    }

    fn block(self, block: &mut StmtBlock) {
        if Closure::of_block(block.statements()).is_some() {
            let closure = self.rewritten(&Expr::Stmt(Box::new(block.clone())));
            if let Expr::Stmt(rewritten) = closure {
                *block = *rewritten;
            }
            return;
        }
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.expression(&mut flow.expr);
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
            }
            Stmt::TryCatch(flow, position) => {
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
                let attempt = Node::Attempt(Expr::Stmt(Box::new(take(&mut flow.body)))).at(*position);
                flow.body.statements_mut().push(Stmt::Expr(Box::new(attempt)));
            }
            Stmt::For(parts, _) => {
                let start = parts.2.expr.start_position();
                self.expression(&mut parts.2.expr);
                if let Expr::Custom(_, position) = &mut parts.2.expr {
                    *position = start;
                }
                self.block(&mut parts.2.body);
            }
            Stmt::Switch(parts, _) => {
                self.expression(&mut parts.0);
                for arm in &mut parts.1.expressions {
                    self.expression(&mut arm.lhs);
                    self.expression(&mut arm.rhs);
                }
            }
            Stmt::Var(parts, ..) => self.expression(&mut parts.1),
            Stmt::Assignment(parts) => {
                self.expression(&mut parts.1.rhs);
                if let Some(chain) = Chain::of(&parts.1.lhs) {
                    let purpose = Purpose::Write(parts.0.clone(), parts.1.rhs.clone());
                    *statement = Stmt::Expr(Box::new(self.chain(
                        chain.root,
                        &chain.links,
                        purpose,
                        parts.0.position(),
                    )));
                }
            }
            Stmt::FnCall(call, position) => *statement = Stmt::Expr(Box::new(self.call(call, *position))),
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                self.expression(value)
            }
            _ => {}
        }
    }

    fn home(self) -> &'static str {
        if self.is_closure { HOME } else { "this" }
    }

    /// `None` if it is no closure, or is one from the console.
    fn closure(self, expr: &Expr, is_callback: bool) -> Option<Expr> {
        let closure = Closure::of(expr.into())?;
        let Some(function) = self.script.and_then(|script| self.game.named(script, &closure.name).next())
        else {
            return Some(expr.clone());
        };
        let position = closure.position;
        let (mut shared, mut arguments) = match expr {
            Expr::Stmt(block) if let [Stmt::Share(shared), Stmt::Expr(curry)] = block.statements() => {
                (shared.to_vec(), syntax::call((&**curry).into())?.0.args[1..].to_vec())
            }
            _ => Default::default(),
        };
        shared.retain(|(variable, _)| variable.name != "this");
        arguments.retain(|argument| syntax::variable_name(argument) != Some("this"));
        let both = [self.home(), "this"];
        if is_callback {
            shared.extend(both.map(|name| (Ident { name: name.into(), pos: position }, None)));
        }
        let both = both.map(|name| syntax::variable(name, position));
        // A block's value is a copy.
        let both =
            both.map(|this| if is_callback { this } else { syntax::block([Stmt::Expr(Box::new(this))]) });
        let pointer = FnPtr::from(self.game.interpreter.entries[function].stub.clone());
        let args = [Expr::DynamicConstant(Box::new(pointer.into()), position)]
            .into_iter()
            .chain(both)
            .chain(arguments);
        let curry = FnCallExpr {
            namespace: Namespace::NONE,
            name: "curry".into(),
            hashes: FnCallHashes::from_native_only(0),
            args: args.collect(),
            capture_parent_scope: false,
            op_token: None,
        };
        let share = (!shared.is_empty()).then(|| Stmt::Share(Box::new(shared.into_iter().collect())));
        Some(syntax::block(share.into_iter().chain([Stmt::FnCall(Box::new(curry), position)])))
    }

    /// `arguments` leaves out any receiver.
    fn arguments(self, call: &FnCallExpr, arguments: &[Expr]) -> Vec<Expr> {
        let callback = self.script.and_then(|script| Callback::of(self.game, script, call, arguments));
        let rewrite = |(index, argument)| {
            let is_callback = callback.as_ref().is_some_and(|callback| callback.method.callback() == index);
            self.closure(argument, is_callback).unwrap_or_else(|| self.rewritten(argument))
        };
        arguments.iter().enumerate().map(rewrite).collect()
    }

    fn call(self, call: &FnCallExpr, position: Position) -> Expr {
        let is_own = self
            .script
            .is_some_and(|script| self.game.function(script, &call.name, call.args.len()).is_some());
        if is_own && !call.is_qualified() && !call.capture_parent_scope {
            let method = Expr::MethodCall(Box::new(call.clone()), position);
            let link = Link { is_index: false, expr: &method, flags: ASTFlags::empty(), position };
            return self.chain(&syntax::variable(self.home(), position), &[link], Purpose::Helper, position);
        }
        let mut rewritten = FnCallExpr {
            args: Default::default(),
            namespace: Namespace::NONE,
            name: call.name.clone(),
            hashes: call.hashes,
            capture_parent_scope: call.capture_parent_scope,
            op_token: call.op_token.clone(),
        };
        if let Some((first, rest)) = call.args.split_first() {
            rewritten.args.extend([self.rewritten(first)].into_iter().chain(self.arguments(call, rest)));
            let may_change =
                changes_receiver(&call.name, rest.len()) || Method::named(&call.name, rest.len()).is_some();
            if may_change && !is_own && !call.is_qualified() && syntax::variable_name(first).is_some() {
                return Node::Chain(Plan::of_call(rewritten, position)).at(position);
            }
        }
        if call.is_qualified() {
            let function = self.script.and_then(|script| self.game.imported_function(script, call));
            let entry = function.map(|function| &self.game.interpreter.entries[function]);
            rewritten.name = entry
                .map_or(format!("{}::{}", call.namespace, call.name).into(), |entry| entry.stub.name.clone());
            rewritten.hashes =
                entry.map_or(FnCallHashes::from_native_only(0), |entry| FnCallHashes::from_hash(entry.hash));
        }
        let expr = Expr::FnCall(Box::new(rewritten), position);
        if call.name == "Fn" { Node::Pointer(expr).at(position) } else { expr }
    }

    fn chain(self, root: &Expr, links: &[Link], purpose: Purpose, position: Position) -> Expr {
        let operands = links.iter().flat_map(|link| match link.method() {
            Some(call) => self.arguments(call, &call.args),
            None => link.operands().iter().map(|index| self.rewritten(index)).collect(),
        });
        Node::Chain(Plan::of_chain(
            self.game,
            self.script,
            self.rewritten(root),
            links,
            operands.collect(),
            purpose,
        ))
        .at(position)
    }
}
