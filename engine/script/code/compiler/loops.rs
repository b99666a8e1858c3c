//! Compiles loops. Each has its test at the bottom, so that a round takes one jump.

use std::rc::Rc;

use rhai::{Expr, FlowControl, Ident, Position, Stmt};

use super::{Compiled, Compiler, Local, Loop, Place};
use crate::script::code::{Access, Action, Register, Source, Target};
use crate::script::standard::Operator;
use crate::script::syntax::{self, Chain};

/// A loop's variable, and the register that the loop itself keeps its value in.
struct Fed {
    variable: Place,
    from: Register,
}

impl<'a> Compiler<'a> {
    fn body(
        &mut self,
        statements: &'a [Stmt],
        again: Target,
        end: Target,
        result: Option<Register>,
    ) -> Compiled {
        self.scope.loops.push(Loop { again, end, result });
        self.block(statements, None)?;
        self.scope.loops.pop();
        Ok(())
    }

    /// `while`, `loop` and `do`. It goes round again for as long as its condition is `when`.
    pub(super) fn repeat(
        &mut self,
        flow: &'a FlowControl,
        tests_first: bool,
        when: bool,
        to: Option<Register>,
    ) -> Compiled {
        let [top, again, done, end] = [(); 4].map(|()| self.label());
        let is_while = tests_first && !matches!(flow.expr, Expr::Unit(_));
        if is_while {
            self.emit(Action::Jump { target: again });
        }
        self.place_label(top);
        self.body(flow.body.statements(), again, end, to)?;
        if !tests_first {
            self.condition(&flow.expr, !when, done)?;
        }
        // In Rhai, `continue` in a `do` loop skips the condition.
        self.place_label(again);
        if is_while {
            self.condition(&flow.expr, when, top)?;
        } else {
            self.emit(Action::Jump { target: top });
        }
        self.place_label(done);
        self.load(to, ());
        self.place_label(end);
        Ok(())
    }

    pub(super) fn for_loop(
        &mut self,
        item: &'a Ident,
        counter: Option<&'a Ident>,
        flow: &'a FlowControl,
        to: Option<Register>,
    ) -> Compiled {
        let [top, again, done, end] = [(); 4].map(|()| self.label());
        let range = self.range_of(&flow.expr);
        let state = self.registers(if range.is_some() { 2 } else { 4 })?;
        let current = if range.is_some() { state } else { state + 3 };
        let count = counter.map(|_| self.registers(1)).transpose()?;
        self.load(count, -1_i64);

        let mut fed = Vec::new();
        let mut locals = Vec::new();
        for (name, from, is_kept) in counter
            .zip(count)
            .map(|(name, count)| (name, count, true))
            .into_iter()
            .chain([(item, current, range.is_some())])
        {
            let variable = self.loop_variable(&name.name, from, is_kept)?;
            fed.extend((variable.source != from.into()).then_some(Fed { variable, from }));
            locals.push(Local { name: &name.name, place: variable, has_own_register: true });
        }
        self.releasing(|this| match range {
            Some((operator, ends)) => {
                let [from, to] = this.pair(&ends[0], &ends[1], None)?;
                this.emit_at(
                    Action::BeginRange { cursor: state, operator, from, to, target: done },
                    flow.expr.position(),
                );
                Ok(())
            }
            None => {
                let (sources, position) = this.sequence(&flow.expr)?;
                this.emit_at(Action::Begin { state, sources, target: again }, position);
                Ok(())
            }
        })?;

        self.place_label(top);
        if let Some(count) = count {
            let one = self.constant(1_i64);
            self.emit(Action::Binary { to: count, operator: Operator::Add, a: count.into(), b: one });
        }
        fed.into_iter().for_each(|fed| self.feed(fed, &flow.expr));
        let outer_locals = self.scope.locals.len();
        self.scope.locals.extend(locals);
        self.body(flow.body.statements(), again, end, to)?;
        self.scope.locals.truncate(outer_locals);
        self.place_label(again);
        self.emit(match range {
            Some(_) => Action::NextInRange { cursor: state, target: top },
            None => Action::Next { state, to: current, target: top },
        });
        self.place_label(done);
        self.load(to, ());
        self.place_label(end);
        Ok(())
    }

    /// `is_kept` if the loop reads `from` again, so that the body must not change it.
    fn loop_variable(&mut self, name: &str, from: Register, is_kept: bool) -> Compiled<Place> {
        // In Rhai all rounds share one variable, so a closure sees its last value.
        if self.summary().escaping.contains(name) {
            let variable = self.registers(1)?;
            self.load(Some(variable), ());
            self.emit(Action::Share { variable });
            return Ok(Place::new(variable, Access::Shared));
        }
        let register =
            if is_kept && self.summary().changed.contains(name) { self.registers(1)? } else { from };
        Ok(Place::new(register, Access::Variable))
    }

    fn feed(&mut self, Fed { variable, from }: Fed, source: &Expr) {
        if variable.access == Access::Shared {
            let path = Rc::new(self.path(variable, source, &[]));
            self.emit(Action::Write { path, operator: None, from: from.into() });
        } else {
            self.copy(variable.source.register(), from.into());
        }
    }

    fn range_of(&self, source: &'a Expr) -> Option<(Operator, &'a [Expr])> {
        let (call, _) = syntax::call(source.into())?;
        let operator = Operator::named(&call.name).filter(|_| call.args.len() == 2)?;
        matches!(operator, Operator::Range | Operator::InclusiveRange).then_some((operator, &call.args))
    }

    /// What to step through: the three arguments of `range`, or else one value. And where its errors are.
    fn sequence(&mut self, source: &'a Expr) -> Compiled<(Box<[Source]>, Position)> {
        let start = source.start_position();
        if let Some((call, _)) = syntax::call(source.into())
            && call.name == "range"
            && self.is_rhais(call)
        {
            match &call.args[..] {
                [_, _, _] => return Ok((self.arguments_by_name(&call.args, None)?.into(), start)),
                [range, step] if let Some((Operator::Range, [first, end])) = self.range_of(range) => {
                    return Ok((self.operands(&[first, end, step])?.into(), start));
                }
                _ => {}
            }
        }
        // `text.chars()` has the items that the text has.
        if let Some(chain) = Chain::of(source)
            && let Some((last, before)) = chain.links.split_last()
            && last
                .method()
                .is_some_and(|call| call.name == "chars" && call.args.is_empty() && self.is_rhais(call))
            && !last.is_optional()
        {
            let text = self.registers(1)?;
            self.links(source, chain.root, before, Some(text), false)?;
            return Ok(([text.into(), self.constant("chars")].into(), last.expr.position()));
        }
        Ok(([self.operand(source)?].into(), start))
    }
}
