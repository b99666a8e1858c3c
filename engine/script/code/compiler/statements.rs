//! Compiles statements. Each can be asked for its value, since in Rhai every block has one.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{ASTFlags, Expr, FlowControl, Ident, OpAssignment, Stmt, SwitchCasesCollection};

use super::{Compiled, Compiler, Loop};
use crate::script::code::{Access, Action, Cases, Handler, Register, Source, Target, TracePoint};
use crate::script::standard::{Operator, to_value};
use crate::script::syntax::{self, Chain, Closure};
use crate::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt], to: Option<Register>) -> Compiled {
        if let Some(closure) = Closure::of_block(statements) {
            return to.map_or(Ok(()), |to| self.closure(&closure, to));
        }
        let Some((last, before)) = statements.split_last() else {
            self.load(to, ());
            return Ok(());
        };
        let outer_locals = self.scope.locals.len();
        let outer_position = self.position;
        self.releasing(|this| {
            for (statement, to) in before.iter().map(|statement| (statement, None)).chain([(last, to)]) {
                this.position = statement.position().or_else(this.position);
                if let Stmt::Var(parts, flags, _) = statement {
                    this.variable(&parts.0, &parts.1, flags.contains(ASTFlags::CONSTANT), outer_locals)?;
                    this.load(to, ());
                } else {
                    this.releasing(|this| this.statement(statement, to))?;
                }
            }
            Ok(())
        })?;
        self.scope.locals.truncate(outer_locals);
        self.position = outer_position;
        Ok(())
    }

    /// `block_start` is how many of the variables are from outside its block.
    fn variable(
        &mut self,
        name: &'a Ident,
        value: &'a Expr,
        is_constant: bool,
        block_start: usize,
    ) -> Compiled {
        let name = name.name.as_str();
        if !self.summary().changed.contains(name)
            && let Some(value) = self.known_value(value)
        {
            let source = self.constant(value);
            self.alias(name, source);
            return Ok(());
        }
        // A second `let` of a name in one block takes over the first one's register.
        let earlier = self.scope.locals[block_start..]
            .iter()
            .rfind(|local| local.name == name && local.has_own_register);
        let register =
            earlier.and_then(|local| local.place.source.register()).map_or_else(|| self.registers(1), Ok)?;
        self.expression(value, register)?;
        self.declare(name, register, is_constant);
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt, to: Option<Register>) -> Compiled {
        match statement {
            Stmt::Noop(position) => {
                if !position.is_none() {
                    self.trace(TracePoint::Statement);
                }
                self.load(to, ())
            }
            Stmt::Expr(expr) => self.effect(expr, to)?,
            Stmt::FnCall(call, position) => self.call(statement.into(), call, *position, to)?,
            Stmt::Block(block) => self.block(block.statements(), to)?,
            Stmt::Assignment(parts) => {
                self.assignment(&parts.0, &parts.1.lhs, &parts.1.rhs)?;
                self.load(to, ());
            }
            Stmt::If(flow, _) => self.choice(flow, to)?,
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1, to)?,
            Stmt::While(flow, _) => self.repeat(flow, true, true, to)?,
            Stmt::Do(flow, flags, _) => self.repeat(flow, false, !flags.contains(ASTFlags::NEGATED), to)?,
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, to)?,
            Stmt::BreakLoop(value, flags, _) => {
                let &Loop { again, end, result } =
                    self.scope.loops.last().ok_or_else(|| self.refuse("`break` is outside a loop's body"))?;
                let is_break = flags.contains(ASTFlags::BREAK);
                self.leave(
                    value.as_deref(),
                    result.filter(|_| is_break),
                    if is_break { end } else { again },
                )?;
            }
            Stmt::Return(value, flags, position) => match self.scope.exit {
                _ if flags.contains(ASTFlags::BREAK) => {
                    let from = self.operand_or_unit(value.as_deref())?;
                    self.emit_at(Action::Throw { from, caught: self.scope.caught }, *position);
                }
                Some((end, result)) => self.leave(value.as_deref(), result, end)?,
                None => {
                    let from = self.operand_or_unit(value.as_deref())?;
                    self.emit_return(from);
                }
            },
            Stmt::TryCatch(flow, _) => self.attempt(flow, to)?,
            _ => return Err(self.refuse("this statement cannot be compiled")),
        }
        Ok(())
    }

    fn operand_or_unit(&mut self, value: Option<&'a Expr>) -> Compiled<Source> {
        match value {
            Some(value) => self.operand(value),
            None => Ok(self.constant(())),
        }
    }

    fn leave(&mut self, value: Option<&'a Expr>, to: Option<Register>, target: Target) -> Compiled {
        match value {
            Some(value) => self.effect(value, to)?,
            None => self.load(to, ()),
        }
        self.emit(Action::Jump { target });
        Ok(())
    }

    fn choice(&mut self, flow: &'a FlowControl, to: Option<Register>) -> Compiled {
        // `if c { continue; }` needs no jump round a jump.
        if let ([Stmt::BreakLoop(None, flags, _)], true, None) =
            (flow.body.statements(), flow.branch.is_empty(), to)
            && let Some(&Loop { again, end, result: None }) = self.scope.loops.last()
        {
            return self.condition(
                &flow.expr,
                true,
                if flags.contains(ASTFlags::BREAK) { end } else { again },
            );
        }
        let otherwise = self.label();
        let end = self.label();
        self.condition(&flow.expr, false, otherwise)?;
        self.block(flow.body.statements(), to)?;
        if to.is_some() || !flow.branch.is_empty() {
            self.emit(Action::Jump { target: end });
        }
        self.place_label(otherwise);
        self.block(flow.branch.statements(), to)?;
        self.place_label(end);
        Ok(())
    }

    fn assignment(&mut self, kind: &OpAssignment, target: &'a Expr, value: &'a Expr) -> Compiled {
        let operator = kind.get_op_assignment_info().and_then(|(.., sign)| Operator::named(sign));
        if let Some(chain) = Chain::of(target) {
            return self.write(target, &chain, operator, value, kind.position());
        }
        let place = self.root(target)?;
        if let (Some(register), Access::Variable, None, None) =
            (place.source.register(), place.access, place.fallback, operator)
        {
            return self.expression(value, register);
        }
        let from = self.operand(value)?;
        let mut path = self.path(place, target, &[]);
        if path.access == Access::Copy {
            path.access = Access::Fixed;
        }
        self.emit_at(Action::Write { path: Rc::new(path), operator, from }, kind.position());
        Ok(())
    }

    fn attempt(&mut self, flow: &'a FlowControl, to: Option<Register>) -> Compiled {
        let variable = syntax::variable_name(&flow.expr);
        let caught = self.registers(2)?;
        let catch = self.label();
        let end = self.label();
        let handler = Handler {
            target: Cell::new(catch),
            caught,
            has_variable: variable.is_some(),
            inlined: self.inlined.clone(),
        };

        let outer_handler = self.handler.replace(Rc::new(handler));
        let outer_caught = self.scope.caught.take();
        self.block(flow.body.statements(), to)?;
        self.handler = outer_handler;
        self.emit(Action::Jump { target: end });

        self.place_label(catch);
        self.scope.caught = Some(caught);
        let outer_locals = self.scope.locals.len();
        if let Some(name) = variable {
            self.declare(name, caught + 1, false);
        }
        self.block(flow.branch.statements(), None)?;
        self.scope.locals.truncate(outer_locals);
        self.scope.caught = outer_caught;
        self.load(to, ());
        self.place_label(end);
        Ok(())
    }

    fn switch(
        &mut self,
        subject: &'a Expr,
        switch: &'a SwitchCasesCollection,
        to: Option<Register>,
    ) -> Compiled {
        let is_certain = |arm: usize| matches!(switch.expressions[arm].lhs, Expr::BoolConstant(true, _));
        let value = if switch.ranges.is_empty() {
            self.operand(subject)?
        } else {
            // A guard could change a variable before the ranges are tried.
            self.fresh_operand(subject)?.into()
        };
        let arms = Vec::from_iter(switch.expressions.iter().map(|_| self.label()));
        let ranges = self.label();
        let end = self.label();

        let mut listed = Vec::from_iter(switch.cases.values());
        listed.sort_by_key(|case| case.blocks.first().copied());
        let mut cases = Cases::default();
        let mut guarded = Vec::new();
        for case in listed {
            let target = if is_certain(case.blocks[0]) { arms[case.blocks[0]] } else { self.label() };
            if !is_certain(case.blocks[0]) {
                guarded.push((target, &case.blocks));
            }
            match to_value(&case.value).map_err(|_| self.refuse("a case is too large"))? {
                Value::Int(number) => cases.integers.push((number, target)),
                Value::Str(text) => cases.strings.push((text, target)),
                other => cases.others.push((other, target)),
            }
        }
        cases.integers.sort_unstable();
        cases.strings.sort_unstable();
        self.emit(Action::Switch { value, cases: Rc::new(cases) });

        self.place_label(ranges);
        for range in &switch.ranges {
            let next = self.label();
            self.emit(Action::IfOutside { value, range: range.clone(), target: next });
            self.condition(&switch.expressions[range.index()].lhs, true, arms[range.index()])?;
            self.place_label(next);
        }
        if switch.def_case.is_none() {
            self.load(to, ());
        }
        self.emit(Action::Jump { target: switch.def_case.map_or(end, |arm| arms[arm]) });
        // These come after the ranges, so going back to them pays as a loop does. That does no harm.
        for (label, candidates) in guarded {
            self.place_label(label);
            for &arm in candidates {
                self.condition(&switch.expressions[arm].lhs, true, arms[arm])?;
            }
            self.emit(Action::Jump { target: ranges });
        }
        for (index, (arm, &label)) in switch.expressions.iter().zip(&arms).enumerate() {
            self.place_label(label);
            self.releasing(|this| this.effect(&arm.rhs, to))?;
            if index + 1 < arms.len() {
                self.emit(Action::Jump { target: end });
            }
        }
        self.place_label(end);
        Ok(())
    }
}
