//! Compiles expressions and conditions.

use std::rc::Rc;

use rhai::{ASTNode, Expr, FnCallExpr, Position};

use super::{Compiled, Compiler, Place};
use crate::script::code::constants::Constants;
use crate::script::code::{Access, Action, Register, Source, Target};
use crate::script::standard::{Operator, operate};
use crate::script::syntax::{self, Chain, Closure, INF};
use crate::value::{Pointer, Text, Value};

/// A longer literal is built in parts, so that it needs no more registers than this.
const PART: usize = 48;

fn binary_operator(call: &FnCallExpr) -> Option<Operator> {
    Operator::named(&call.name).filter(|_| call.args.len() == 2)
}

impl<'a> Compiler<'a> {
    pub(super) fn local(&self, expr: &Expr) -> Option<Place> {
        let name = syntax::variable_name(expr)?;
        let local = self.scope.locals.iter().rfind(|local| local.name == name);
        local.map(|local| local.place).or((name == "this").then_some(self.scope.this))
    }

    /// The value of a literal or a constant, or of arithmetic on those.
    pub(super) fn known_value(&mut self, expr: &Expr) -> Option<Value> {
        let mut constants = std::mem::take(&mut self.constants);
        let value = self.fold(&mut constants, expr);
        self.constants = constants;
        value
    }

    fn fold(&self, constants: &mut Constants, expr: &Expr) -> Option<Value> {
        constants.literal(expr, &mut |constants, expr| match expr {
            _ if let Some(place) = self.local(expr) => self.code.constant(place.source).cloned(),
            Expr::Variable(parts, ..) => self.global(&parts.2.to_string(), &parts.1),
            Expr::FnCall(call, _) => match (call.name.as_str(), &call.args[..]) {
                ("PI", []) if self.is_rhais(call) => Some(std::f64::consts::PI.into()),
                ("E", []) if self.is_rhais(call) => Some(std::f64::consts::E.into()),
                ("-", [only]) => match self.fold(constants, only)? {
                    Value::Int(number) => Some(number.checked_neg()?.into()),
                    Value::Float(number) => Some((-number).into()),
                    _ => None,
                },
                (_, [a, b]) => {
                    let operator = binary_operator(call)?;
                    // The right side is tried first, since a long sum nests to the left.
                    let b = self.fold(constants, b).filter(Value::is_plain)?;
                    operate(operator, &self.fold(constants, a).filter(Value::is_plain)?, &b, self.meter)
                }
                _ => None,
            },
            _ => None,
        })
    }

    fn global(&self, alias: &str, name: &str) -> Option<Value> {
        let script = self.script();
        let constants = &self.linked[self.program.scripts[script].imported(alias).unwrap_or(script)];
        Some(match name {
            _ if let Some(value) = constants.get(name) => value.clone(),
            "game" => Value::Game,
            "camera" => Value::Camera,
            "INF" => INF.into(),
            _ => {
                let routine = Some(self.program.named(script, name).next()? as u32);
                Value::Function(Rc::new(Pointer { name: name.into(), routine, bound: Vec::new() }))
            }
        })
    }

    /// Where a variable is, or else where the value of the expression has been put.
    pub(super) fn root(&mut self, expr: &'a Expr) -> Compiled<Place> {
        if let Some(place) = self.local(expr) {
            return Ok(place);
        }
        let source = self.operand(expr)?;
        let is_collection = matches!(self.code.constant(source), Some(Value::Array(_) | Value::Map(_)));
        let is_fixed = matches!(expr, Expr::Variable(parts, ..) if !is_collection || !parts.2.is_empty());
        Ok(Place::new(source, if is_fixed { Access::Fixed } else { Access::Copy }))
    }

    /// Where the value is: in a constant or a variable's own register, if it can be.
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Compiled<Source> {
        match self.simple_operand(expr) {
            Some(source) => Ok(source),
            None => self.registers(1).and_then(|to| self.compute(expr, Some(to)).map(|()| to.into())),
        }
    }

    pub(super) fn simple_operand(&mut self, expr: &Expr) -> Option<Source> {
        match self.local(expr) {
            Some(place) => (place.access != Access::Shared).then_some(place.source),
            None => self.known_value(expr).map(|value| self.constant(value)),
        }
    }

    pub(super) fn fresh_operand(&mut self, expr: &'a Expr) -> Compiled<Register> {
        self.registers(1).and_then(|to| self.expression(expr, to).map(|()| to))
    }

    /// As [`operand`](Self::operand), but with a copy of a variable that something in `around` may change.
    pub(super) fn steady_operand<'n>(
        &mut self,
        expr: &'a Expr,
        around: impl IntoIterator<Item = impl Into<ASTNode<'n>>>,
    ) -> Compiled<Source> {
        let changes = |name: &str| {
            let is_changed_in =
                |part| self.summaries.within(self.scope.function, part).changed.contains(name);
            self.summary().changed.contains(name) && around.into_iter().map(Into::into).any(is_changed_in)
        };
        if syntax::variable_name(expr).is_some_and(changes) {
            self.fresh_operand(expr).map(Source::from)
        } else {
            self.operand(expr)
        }
    }

    /// Each as it was when its turn came.
    pub(super) fn operands(&mut self, exprs: &[&'a Expr]) -> Compiled<Vec<Source>> {
        (0..exprs.len())
            .map(|index| self.steady_operand(exprs[index], exprs[index + 1..].iter().copied()))
            .collect()
    }

    /// Rhai reads a variable on the left last, so it sees whatever the right does to it. `spare` is a
    /// register that nothing else needs meanwhile.
    pub(super) fn pair(
        &mut self,
        a: &'a Expr,
        b: &'a Expr,
        spare: Option<Register>,
    ) -> Compiled<[Source; 2]> {
        if self.local(a).is_some() {
            let b = self.operand(b)?;
            return Ok([self.operand(a)?, b]);
        }
        let a = match (self.simple_operand(a), spare) {
            (Some(source), _) => source,
            (None, Some(spare)) => self.compute(a, Some(spare)).map(|()| spare.into())?,
            (None, None) => self.operand(a)?,
        };
        Ok([a, self.operand(b)?])
    }

    pub(super) fn expression(&mut self, expr: &'a Expr, to: Register) -> Compiled {
        self.effect(expr, Some(to))
    }

    /// An expression whose value may not be wanted.
    pub(super) fn effect(&mut self, expr: &'a Expr, to: Option<Register>) -> Compiled {
        let Some(from) = self.simple_operand(expr) else { return self.compute(expr, to) };
        self.copy(to, from);
        Ok(())
    }

    pub(super) fn destination(&mut self, to: Option<Register>) -> Compiled<Register> {
        to.map_or_else(|| self.registers(1), Ok)
    }

    /// Whether it is the newest register and no variable's, so that a part of its value can pass through it.
    fn is_spare(&self, register: Register) -> bool {
        let is_variable = |place: Place| place.source == register.into();
        usize::from(register) + 1 == self.next_register
            && self.scope.exit.is_none_or(|(_, result)| result != Some(register))
            && !self.scope.locals.iter().any(|local| is_variable(local.place))
            && !is_variable(self.scope.this)
            && !is_variable(self.scope.home)
    }

    fn compute(&mut self, expr: &'a Expr, to: Option<Register>) -> Compiled {
        self.releasing(|this| match expr {
            Expr::Stmt(block) => this.block(block.statements(), to),
            Expr::FnCall(call, position) => this.call(expr.into(), call, *position, to),
            _ if let Some(chain) = Chain::of(expr) => this.links(expr, chain.root, &chain.links, to, false),
            _ => this.destination(to).and_then(|to| this.build(expr, to)),
        })
    }

    fn build(&mut self, expr: &'a Expr, to: Register) -> Compiled {
        match expr {
            _ if let Some(closure) = Closure::of(expr.into()) => self.closure(&closure, to)?,
            _ if let Some(place) = self.local(expr) => {
                let path = Rc::new(self.path(place, expr, &[]));
                self.emit(Action::Read { to, path });
            }
            Expr::And(..) | Expr::Or(..) => {
                let otherwise = self.label();
                let end = self.label();
                self.condition(expr, false, otherwise)?;
                self.load(Some(to), true);
                self.emit(Action::Jump { target: end });
                self.place_label(otherwise);
                self.load(Some(to), false);
                self.place_label(end);
            }
            Expr::Coalesce(choices, _) => self.coalesce(choices, to)?,
            Expr::Array(items, _) => self.in_parts(items, to, |this, items, to| {
                Ok(Action::Array { to, items: this.operands(&Vec::from_iter(items))?.into() })
            })?,
            Expr::InterpolatedString(parts, _) => self.in_parts(parts, to, |this, parts, to| {
                let is_empty = |part: &Expr| matches!(part, Expr::StringConstant(text, _) if text.is_empty());
                let parts = Vec::from_iter(parts.iter().filter(|part| !is_empty(part)));
                Ok(Action::Text { to, parts: this.operands(&parts)?.into() })
            })?,
            Expr::Map(parts, _) => self.in_parts(&parts.0, to, |this, entries, to| {
                let values = this.operands(&Vec::from_iter(entries.iter().map(|(_, value)| value)))?;
                let mut entries =
                    Vec::from_iter(entries.iter().map(|(key, _)| Text::from(key.name.as_str())).zip(values));
                entries.sort_by(|a, b| a.0.cmp(&b.0));
                let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
                Ok(Action::Map { to, layout: this.constants.layout(keys), values: values.into() })
            })?,
            _ => return Err(self.refuse("this expression cannot be compiled")),
        }
        Ok(())
    }

    fn in_parts<T>(
        &mut self,
        items: &'a [T],
        to: Register,
        build: impl Fn(&mut Self, &'a [T], Register) -> Compiled<Action>,
    ) -> Compiled {
        let emit = |this: &mut Self, items, to| {
            this.releasing(|this| build(this, items, to).map(|action| this.emit(action)))
        };
        if items.len() <= PART {
            return emit(self, items, to);
        }
        let whole = self.registers(2)?;
        emit(self, &items[..PART], whole)?;
        for items in items[PART..].chunks(PART) {
            emit(self, items, whole + 1)?;
            self.emit(Action::Binary {
                to: whole,
                operator: Operator::Add,
                a: whole.into(),
                b: (whole + 1).into(),
            });
        }
        self.copy(Some(to), whole.into());
        Ok(())
    }

    fn coalesce(&mut self, choices: &'a [Expr], to: Register) -> Compiled {
        let chosen = if self.is_spare(to) { to } else { self.registers(1)? };
        let end = self.label();
        for (index, choice) in choices.iter().enumerate() {
            let is_last = index + 1 == choices.len();
            match Chain::of(choice) {
                Some(chain) => self
                    .releasing(|this| this.links(choice, chain.root, &chain.links, Some(chosen), !is_last))?,
                None => self.expression(choice, chosen)?,
            }
            if !is_last {
                self.emit(Action::IfUnit { value: chosen.into(), when: false, target: end });
            }
        }
        self.place_label(end);
        self.copy(Some(to), chosen.into());
        Ok(())
    }

    /// Returns false, having emitted nothing, for a call that is not of an operator.
    pub(super) fn operator(
        &mut self,
        call: &'a FnCallExpr,
        position: Position,
        to: Option<Register>,
    ) -> Compiled<bool> {
        let sign = ["-", "+", "!"].into_iter().find(|&sign| call.name == sign);
        let action = match (&call.args[..], sign, binary_operator(call)) {
            ([only], Some(sign), _) => {
                Action::Unary { to: self.destination(to)?, sign, from: self.operand(only)? }
            }
            ([a, b], _, Some(operator)) => {
                let to = self.destination(to)?;
                let [a, b] = self.pair(a, b, self.is_spare(to).then_some(to))?;
                Action::Binary { to, operator, a, b }
            }
            _ => return Ok(false),
        };
        self.emit_at(action, position);
        Ok(true)
    }

    /// Jumps to `target` if `expr` is `when`.
    pub(super) fn condition(&mut self, expr: &'a Expr, when: bool, target: Target) -> Compiled {
        let comparison = |expr: &Expr| {
            binary_operator(syntax::call(expr.into())?.0).filter(|operator| operator.compares())
        };
        let is_boolean =
            |expr: &Expr| matches!(expr, Expr::And(..) | Expr::Or(..)) || comparison(expr).is_some();
        self.releasing(|this| {
            match expr {
                _ if let Some(Value::Bool(outcome)) = this.known_value(expr) => {
                    if outcome == when {
                        this.emit(Action::Jump { target });
                    }
                }
                Expr::And(parts, _) | Expr::Or(parts, _) => {
                    // One part that comes out as `decisive` settles the whole.
                    let decisive = matches!(expr, Expr::Or(..));
                    let settled = this.label();
                    for (index, part) in parts.iter().enumerate() {
                        if index + 1 == parts.len() || when == decisive {
                            this.condition(part, when, target)?;
                        } else {
                            this.condition(part, decisive, settled)?;
                        }
                    }
                    this.place_label(settled);
                }
                Expr::FnCall(call, _) if call.name == "!" && is_boolean(&call.args[0]) => {
                    this.condition(&call.args[0], !when, target)?
                }
                Expr::FnCall(call, position) if call.name == "!" => {
                    let value = this.operand(&call.args[0])?;
                    this.emit_at(Action::Test { value, when: !when, is_under_not: true, target }, *position);
                }
                Expr::FnCall(call, position) if let Some(operator) = comparison(expr) => {
                    let [a, b] = this.pair(&call.args[0], &call.args[1], None)?;
                    this.emit_at(Action::Compare { operator, a, b, when, target }, *position);
                }
                _ => {
                    let value = this.operand(expr)?;
                    this.emit_at(Action::Test { value, when, is_under_not: false, target }, expr.position());
                }
            }
            Ok(())
        })
    }
}
