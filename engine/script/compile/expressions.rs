//! Compiles expressions, in Rhai's order of evaluation.

use rhai::{ASTNode, Expr, FlowControl, FnCallExpr, Position, Stmt, StmtBlock};

use super::code::{Branch, Op, Register, THIS, Three, is_temporary};
use super::{Bindings, Compiled, Compiler, Label, captures};
use crate::script::interpreter::{INF, to_value};
use crate::script::syntax::{self, Chain};
use crate::script::vm::Operator;
use crate::world::{Text, Value};

/// A call like `call`, of variables that hold `registers`.
pub(super) fn twin_call(
    call: &FnCallExpr,
    position: Position,
    registers: &[Register],
    bindings: &mut Bindings,
) -> Expr {
    let args = call
        .args
        .iter()
        .zip(registers)
        .map(|(argument, &register)| bindings.input(register, argument.position()))
        .collect();
    Expr::FnCall(Box::new(FnCallExpr { args, ..call.clone() }), position)
}

impl Compiler<'_> {
    /// The value of a literal, or of a constant from the top level of a script.
    fn known_value(&self, expr: &Expr) -> Option<Value> {
        let Expr::Variable(parts, ..) = expr else {
            let is_literal = |node| matches!(node, ASTNode::Expr(expr) if expr.is_constant() && !matches!(expr, Expr::InterpolatedString(..)));
            return to_value(
                &expr
                    .get_literal_value(None)
                    .filter(|_| !syntax::any(expr.into(), |node| !is_literal(node)))?,
            )
            .ok();
        };
        let (script, name) = (&self.game.scripts[self.script], parts.1.as_str());
        let imported = script.imported(&parts.2.to_string());
        let constants = &imported.map_or(script, |imported| &self.game.scripts[imported]).constants;
        match name {
            _ if self.local(expr).is_some() => None,
            _ if let Some((_, value)) = constants.iter().find(|(known, _)| known == name) => {
                Some(value.clone())
            }
            "game" => Some(Value::Game),
            "camera" => Some(Value::Camera),
            "INF" => Some(INF.into()),
            _ => None,
        }
    }

    /// A register that holds the value. It is a variable's own if it can be.
    pub(super) fn operand(&mut self, expr: &Expr) -> Compiled<Register> {
        match (self.local(expr), self.known_value(expr)) {
            (Some((register, _)), _) => Ok(register),
            (_, Some(value)) => self.constant(value),
            _ if syntax::variable_name(expr) == Some("this") => Ok(THIS),
            _ => self.temporaries(1).and_then(|to| self.compute(expr, to).map(|()| to)),
        }
    }

    /// Whether evaluating `expr` could write to a local variable.
    pub(super) fn disturbs(&self, expr: &Expr) -> bool {
        let changes =
            |call: &FnCallExpr| !call.is_operator_call() && !crate::script::vm::only_reads(&call.name);
        syntax::any(expr.into(), |node| match node {
            ASTNode::Stmt(Stmt::Assignment(_) | Stmt::Share(_)) => true,
            ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => {
                self.local(chain.root).is_some()
                    && chain.links.iter().filter_map(|link| link.method()).any(changes)
            }
            _ => syntax::call(node).is_some_and(|(call, _)| {
                call.capture_parent_scope
                    || (changes(call) && call.args.first().is_some_and(|first| self.local(first).is_some()))
            }),
        })
    }

    /// As [`operand`](Self::operand), but with a copy of a variable if `is_at_risk`.
    pub(super) fn steady_operand(&mut self, expr: &Expr, is_at_risk: bool) -> Compiled<Register> {
        if is_at_risk && self.local(expr).is_some() {
            self.temporaries(1).and_then(|to| self.expression(expr, to).map(|()| to))
        } else {
            self.operand(expr)
        }
    }

    /// Rhai reads a variable on the left last, so it sees whatever the right does to it.
    fn pair(&mut self, call: &FnCallExpr) -> Compiled<[Register; 2]> {
        Ok([self.operand(&call.args[0])?, self.operand(&call.args[1])?])
    }

    /// Writes `to` last of all, so `to` may be a variable that `expr` reads.
    pub(super) fn expression(&mut self, expr: &Expr, to: Register) -> Compiled {
        let is_built_up = matches!(
            expr,
            Expr::Array(..) | Expr::Map(..) | Expr::InterpolatedString(..) | Expr::Coalesce(..)
        );
        let is_named = self.local(expr).is_some()
            || self.known_value(expr).is_some()
            || syntax::variable_name(expr) == Some("this");
        if is_named || (is_built_up && !is_temporary(to)) {
            return self.releasing(|this| this.operand(expr).map(|from| this.emit(Op::Move { to, from })));
        }
        self.compute(expr, to)
    }

    fn compute(&mut self, expr: &Expr, to: Register) -> Compiled {
        self.releasing(|this| match expr {
            Expr::Stmt(block) if !captures(expr) => this.block(block.statements(), Some(to)),
            Expr::FnCall(call, position) if call.is_operator_call() && call.name != "contains" => {
                this.operator(call, *position, to)
            }
            Expr::FnCall(call, position) => this.call(call, *position, to),
            Expr::And(..) | Expr::Or(..) => {
                let (otherwise, end) = (this.label(), this.label());
                this.condition(expr, false, otherwise)?;
                this.load(Some(to), true.into())?;
                this.emit(Op::Jump { target: end });
                this.place(otherwise);
                this.load(Some(to), false.into()).map(|()| this.place(end))
            }
            Expr::Coalesce(choices, _) => {
                let (end, unit) = (this.label(), this.constant(Value::Unit)?);
                for choice in choices.iter() {
                    this.expression(choice, to)?;
                    this.emit(Op::IfSame(Branch { a: to, b: unit, when: false, target: end }));
                }
                this.place(end);
                Ok(())
            }
            Expr::Array(items, _) => {
                this.load(Some(to), Value::array([(); 0]))?;
                items.iter().try_for_each(|item| {
                    this.releasing(|this| {
                        this.operand(item).map(|from| this.emit(Op::Push { array: to, from }))
                    })
                })
            }
            Expr::Map(parts, _) => {
                this.load(Some(to), Value::map([] as [(Text, Value); 0]))?;
                parts.0.iter().try_for_each(|(key, value)| {
                    this.releasing(|this| {
                        let (from, key) = (this.operand(value)?, this.constant(key.name.as_str().into())?);
                        this.emit(Op::Insert { map: to, key, from });
                        Ok(())
                    })
                })
            }
            Expr::InterpolatedString(parts, position) => {
                this.load(Some(to), "".into())?;
                parts.iter().try_for_each(|part| {
                    this.releasing(|this| {
                        let (from, mut bindings) = (this.operand(part)?, Bindings::default());
                        let twin = Expr::InterpolatedString(
                            [bindings.input(to, *position), bindings.input(from, part.position())].into(),
                            *position,
                        );
                        this.emit_at(
                            Op::Append { text: to, from },
                            bindings.site(twin, part.position(), Some(to), "writing out this value"),
                        );
                        Ok(())
                    })
                })
            }
            _ if let Some(chain) = Chain::of(expr) => this.chain(expr, &chain, to),
            _ => this.island(expr.clone(), expr.position(), Some(to), "this expression"),
        })
    }

    fn operator(&mut self, call: &FnCallExpr, position: Position, to: Register) -> Compiled {
        let registers = if let [only] = &call.args[..] { [self.operand(only)?; 2] } else { self.pair(call)? };
        let ([a, b], mut bindings) = (registers, Bindings::default());
        let op = match (call.name.as_str(), call.args.len()) {
            ("-", 1) => Op::Negate { to, from: a },
            ("!", 1) => Op::Not { to, from: a },
            (name, 2) if let Some(operator) = Operator::named(name) => operator.op(to, a, b),
            _ => Op::Walk,
        };
        let twin = twin_call(call, position, &registers, &mut bindings);
        self.emit_at(op, bindings.site(twin, position, Some(to), format!("`{}` on these types", call.name)));
        Ok(())
    }

    /// Jumps to `target` if `expr` is `when`.
    pub(super) fn condition(&mut self, expr: &Expr, when: bool, target: Label) -> Compiled {
        let operator = |expr: &Expr| {
            syntax::call(expr.into())
                .filter(|(call, _)| call.is_operator_call() && call.args.len() == 2)
                .and_then(|(call, _)| Operator::named(&call.name))
        };
        let is_boolean = |expr: &Expr| {
            matches!(expr, Expr::And(..) | Expr::Or(..)) || operator(expr).is_some_and(Operator::compares)
        };
        self.releasing(|this| {
            let mut bindings = Bindings::default();
            match expr {
                Expr::And(parts, _) | Expr::Or(parts, _) => {
                    // One part that comes out as `decisive` settles the whole.
                    let (decisive, settled) = (matches!(expr, Expr::Or(..)), this.label());
                    for (index, part) in parts.iter().enumerate() {
                        let is_last = index + 1 == parts.len();
                        if is_last || when == decisive {
                            this.condition(part, when, target)?
                        } else {
                            this.condition(part, decisive, settled)?
                        }
                    }
                    this.place(settled);
                }
                Expr::FnCall(call, _) if call.name == "!" && is_boolean(&call.args[0]) => {
                    this.condition(&call.args[0], !when, target)?
                }
                Expr::FnCall(call, position) if is_boolean(expr) => {
                    let [a, b] = this.pair(call)?;
                    let (branch, swapped) =
                        (Branch { a, b, when, target }, Branch { a: b, b: a, when, target });
                    let op = match operator(expr) {
                        Some(Operator::Less) => Op::IfLess(branch),
                        Some(Operator::Greater) => Op::IfLess(swapped),
                        Some(Operator::LessOrEqual) => Op::IfLessOrEqual(branch),
                        Some(Operator::GreaterOrEqual) => Op::IfLessOrEqual(swapped),
                        Some(Operator::Equal) => Op::IfEqual(branch),
                        _ => Op::IfUnequal(branch),
                    };
                    let twin = twin_call(call, *position, &[a, b], &mut bindings);
                    this.emit_at(
                        op,
                        bindings.site(twin, *position, None, format!("`{}` on these types", call.name)),
                    );
                }
                _ => {
                    let a = this.operand(expr)?;
                    let flow = FlowControl {
                        expr: bindings.input(a, expr.position()),
                        body: StmtBlock::NONE,
                        branch: StmtBlock::NONE,
                    };
                    let twin = syntax::block([Stmt::If(Box::new(flow), expr.position())]);
                    this.emit_at(
                        Op::If(Branch { a, b: a, when, target }),
                        bindings.site(twin, expr.position(), None, "this condition"),
                    );
                }
            }
            Ok(())
        })
    }
}

impl Operator {
    pub(super) fn op(self, to: Register, a: Register, b: Register) -> Op {
        let registers = Three { to, a, b };
        match self {
            Self::Add => Op::Add(registers),
            Self::Subtract => Op::Subtract(registers),
            Self::Multiply => Op::Multiply(registers),
            Self::Divide => Op::Divide(registers),
            Self::Remainder => Op::Remainder(registers),
            _ => Op::Binary(self, registers),
        }
    }
}
