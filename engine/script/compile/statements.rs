//! Compiles statements. Each can be asked for its value, since in Rhai every block has one.

use rhai::{
    ASTFlags, BinaryExpr, Expr, FlowControl, FnCallExpr, Ident, OpAssignment, Position, Stmt,
    SwitchCasesCollection,
};

use super::code::{Branch, Op, Register, Sequence, Site};
use super::{Bindings, Compiled, Compiler, Label, Loop};
use crate::script::interpreter::to_value;
use crate::script::syntax::{self, Chain};
use crate::script::vm::Operator;
use crate::world::Value;

impl Compiler<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt], to: Option<Register>) -> Compiled {
        let Some((last, before)) = statements.split_last() else { return self.load(to, Value::Unit) };
        let (outer_locals, outer_position) = (self.locals.len(), self.position);
        for (statement, to) in before.iter().map(|statement| (statement, None)).chain([(last, to)]) {
            self.position = statement.position().or_else(self.position);
            self.releasing(|this| this.statement(statement, to))?;
        }
        self.locals.truncate(outer_locals);
        self.position = outer_position;
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt, to: Option<Register>) -> Compiled {
        let in_rhai = |this: &mut Self, about| {
            this.island(syntax::block([statement.clone()]), statement.position(), to, about)
        };
        match statement {
            Stmt::Noop(_) => {}
            Stmt::Expr(expr) => return self.effect(expr, to),
            Stmt::FnCall(call, position) => return self.effect(&Expr::FnCall(call.clone(), *position), to),
            Stmt::Block(block) => return self.block(block.statements(), to),
            Stmt::Var(parts, flags, _) => {
                let (Ident { name, .. }, value, earlier) = &**parts;
                let is_constant = flags.contains(ASTFlags::CONSTANT);
                // A second `let` of a name in one block takes over the first one's place.
                let index = earlier.map(|back| self.locals.len() - back.get());
                let register = index.map_or_else(|| self.next_local(), |index| Ok(index as Register + 1))?;
                self.expression(value, register)?;
                match index {
                    Some(index) => self.locals[index].is_constant = is_constant,
                    None => drop(self.declare(name, is_constant)?),
                }
            }
            Stmt::Assignment(parts) => {
                if !self.assignment(&parts.0, &parts.1.lhs, &parts.1.rhs)? {
                    return in_rhai(self, "this assignment");
                }
            }
            Stmt::If(flow, _) => {
                let (otherwise, end) = (self.label(), self.label());
                self.condition(&flow.expr, false, otherwise)?;
                self.block(flow.body.statements(), to)?;
                if to.is_some() || !flow.branch.is_empty() {
                    self.emit(Op::Jump { target: end });
                }
                self.place(otherwise);
                self.block(flow.branch.statements(), to)?;
                self.place(end);
                return Ok(());
            }
            Stmt::Switch(parts, _) => return self.switch(&parts.0, &parts.1, to),
            Stmt::While(flow, _) => return self.repeat(flow, true, true, to),
            Stmt::Do(flow, flags, _) => {
                return self.repeat(flow, false, !flags.contains(ASTFlags::NEGATED), to);
            }
            Stmt::For(parts, _) => return self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, to),
            Stmt::BreakLoop(value, flags, _) => {
                let &Loop { again, end, result } =
                    self.loops.last().ok_or_else(|| self.refuse("`break` is outside a loop's body"))?;
                let is_break = flags.contains(ASTFlags::BREAK);
                match value {
                    Some(value) => self.effect(value, result)?,
                    None => self.load(result.filter(|_| is_break), Value::Unit)?,
                }
                self.emit(Op::Jump { target: if is_break { end } else { again } });
                return Ok(());
            }
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => return in_rhai(self, "throw"),
            Stmt::Return(value, ..) => {
                let from = self.operand(value.as_deref().unwrap_or(&Expr::Unit(Position::NONE)))?;
                self.emit(Op::Return { from });
                return Ok(());
            }
            Stmt::TryCatch(..) => return in_rhai(self, "try"),
            _ => return Err(self.refuse("this statement cannot be compiled")),
        }
        self.load(to, Value::Unit)
    }

    /// An expression whose value may not be wanted.
    fn effect(&mut self, expr: &Expr, to: Option<Register>) -> Compiled {
        match (expr, to) {
            (_, Some(to)) => self.expression(expr, to),
            (Expr::Stmt(block), None) if !super::captures(expr) => self.block(block.statements(), None),
            _ => self.operand(expr).map(drop),
        }
    }

    /// Returns false, having emitted nothing, for one that must be left to Rhai.
    fn assignment(&mut self, kind: &OpAssignment, target: &Expr, value: &Expr) -> Compiled<bool> {
        let operator = match kind.get_op_assignment_info() {
            None => None,
            Some((.., name)) if let Some(operator) = Operator::named(name) => Some(operator),
            Some(_) => return Ok(false),
        };
        let assign =
            |lhs, rhs| syntax::block([Stmt::Assignment(Box::new((kind.clone(), BinaryExpr { lhs, rhs })))]);
        if let Some(chain) = Chain::of(target) {
            return self.write(&chain, operator, value, assign);
        }
        let Some((register, _)) = self.local(target).filter(|(_, local)| !local.is_constant) else {
            return Ok(false);
        };
        let Some(operator) = operator else { return self.expression(value, register).map(|()| true) };
        let (from, mut bindings) = (self.operand(value)?, Bindings::default());
        let twin =
            assign(self.bind_root(target, register, &mut bindings), bindings.input(from, value.position()));
        self.emit_at(
            operator.op(register, register, from),
            bindings.site(twin, kind.position(), None, "this operator"),
        );
        Ok(true)
    }

    fn body(&mut self, statements: &[Stmt], again: Label, end: Label, result: Option<Register>) -> Compiled {
        self.loops.push(Loop { again, end, result });
        self.block(statements, None)?;
        self.loops.pop();
        Ok(())
    }

    /// `while`, `loop` and `do`. It goes round again for as long as its condition is `when`.
    fn repeat(
        &mut self,
        flow: &FlowControl,
        tests_first: bool,
        when: bool,
        to: Option<Register>,
    ) -> Compiled {
        let [top, again, done, end] = [(); 4].map(|()| self.label());
        let is_while = tests_first && !matches!(flow.expr, Expr::Unit(_));
        // With its test at the bottom, a `while` takes one jump a round.
        if is_while {
            self.emit(Op::Jump { target: again });
        }
        self.place(top);
        self.body(flow.body.statements(), again, end, to)?;
        if !tests_first {
            self.condition(&flow.expr, !when, done)?;
        }
        // In Rhai, `continue` in a `do` loop skips the condition.
        self.place(again);
        if is_while {
            self.condition(&flow.expr, when, top)?
        } else {
            self.emit(Op::Repeat { target: top })
        }
        self.place(done);
        self.load(to, Value::Unit)?;
        self.place(end);
        Ok(())
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        to: Option<Register>,
    ) -> Compiled {
        let state = self.temporaries(3)?;
        self.begin(&flow.expr, state)?;
        let outer_locals = self.locals.len();
        let counter = counter
            .map(|counter| Ok((self.declare(&counter.name, false)?, self.temporaries(1)?)))
            .transpose()?;
        self.load(counter.map(|(_, count)| count), Value::Int(-1))?;
        let item = self.declare(&item.name, false)?;

        let [top, again, end] = [(); 3].map(|()| self.label());
        self.emit(Op::Jump { target: again });
        self.place(top);
        if let Some((counter, count)) = counter {
            let (zero, one) = (self.constant(Value::Int(0))?, self.constant(Value::Int(1))?);
            self.emit(Operator::Add.op(count, count, one));
            self.emit(Operator::Add.op(counter, count, zero));
        }
        self.body(flow.body.statements(), again, end, to)?;
        self.place(again);
        self.emit(Op::Next { state, to: item, target: top });
        self.load(to, Value::Unit)?;
        self.place(end);
        self.locals.truncate(outer_locals);
        // Holding on to an array would make the next change to it copy it.
        self.load(Some(state + 1), Value::Unit)
    }

    /// Fills a loop's registers. For what the VM cannot step through, the twin gives a range or an array.
    fn begin(&mut self, source: &Expr, state: Register) -> Compiled {
        let mut bindings = Bindings::default();
        let range = syntax::call(source.into()).filter(|(call, _)| {
            let is_range =
                matches!((call.name.as_str(), call.args.len()), (".." | "..=", 2) | ("range", 2 | 3));
            is_range
                && !call.is_qualified()
                && self.own_function(self.script, "range", call.args.len()).is_none()
        });
        let (kind, source) = match range {
            Some((call, position)) => {
                self.load(Some(state + 2), Value::Int(1))?;
                self.arguments(&call.args, state, !call.is_operator_call())?;
                let args = call
                    .args
                    .iter()
                    .zip(state..)
                    .map(|(argument, register)| bindings.input(register, argument.start_position()))
                    .collect();
                (
                    if call.name == "..=" { Sequence::InclusiveRange } else { Sequence::Range },
                    Expr::FnCall(Box::new(FnCallExpr { args, ..call.clone() }), position),
                )
            }
            None => {
                self.expression(source, state + 1)?;
                (Sequence::Items, bindings.input(state + 1, source.start_position()))
            }
        };
        let position = source.start_position();
        let twin = if kind == Sequence::Items { self.gathered(source)? } else { source };
        self.emit_at(
            Op::Begin { state, kind },
            bindings.site(twin, position, Some(state + 1), "this kind of loop"),
        );
        Ok(())
    }

    /// An array of what a loop over `source` would see.
    fn gathered(&mut self, source: Expr) -> Compiled<Expr> {
        let gather =
            self.game.interpreter.parse("let items = []; for item in items { items += [item]; } items");
        let mut statements =
            gather.map_err(|_| self.refuse("this loop cannot be compiled"))?.0.statements().to_vec();
        if let Stmt::For(parts, _) = &mut statements[1] {
            parts.2.expr = source;
        }
        Ok(syntax::block(statements))
    }

    fn switch(&mut self, subject: &Expr, switch: &SwitchCasesCollection, to: Option<Register>) -> Compiled {
        let value = self.temporaries(1)?;
        self.expression(subject, value)?;
        let (arms, end): (Vec<Label>, Label) =
            (switch.expressions.iter().map(|_| self.label()).collect(), self.label());
        let mut cases: Vec<_> = switch.cases.values().collect();
        cases.sort_by_key(|case| case.blocks.first().copied());
        let tests = cases.iter().map(|case| (Ok(&case.value), case.blocks.to_vec()));
        for (test, candidates) in
            tests.chain(switch.ranges.iter().map(|range| (Err(range), vec![range.index()])))
        {
            let is_certain = matches!(switch.expressions[candidates[0]].lhs, Expr::BoolConstant(true, _));
            let next = self.label();
            let branch = |b| Branch {
                a: value,
                b,
                when: is_certain,
                target: if is_certain { arms[candidates[0]] } else { next },
            };
            self.releasing(|this| {
                match test {
                    Ok(case) => {
                        let case =
                            this.constant(to_value(case).map_err(|_| this.refuse("a case is too large"))?)?;
                        this.emit(Op::IfSame(branch(case)));
                    }
                    Err(range) => this.emit_at(
                        Op::IfWithin(branch(value)),
                        Site { range: Some(Box::new(range.clone())), ..Site::default() },
                    ),
                }
                Ok(())
            })?;
            for arm in candidates.into_iter().filter(|_| !is_certain) {
                self.condition(&switch.expressions[arm].lhs, true, arms[arm])?;
            }
            self.place(next);
        }
        if switch.def_case.is_none() {
            self.load(to, Value::Unit)?;
        }
        self.emit(Op::Jump { target: switch.def_case.map_or(end, |arm| arms[arm]) });
        for (arm, label) in switch.expressions.iter().zip(arms) {
            self.place(label);
            self.releasing(|this| this.effect(&arm.rhs, to))?;
            self.emit(Op::Jump { target: end });
        }
        self.place(end);
        Ok(())
    }
}
