//! Compiles chains of properties, indexes and methods. Rhai evaluates every index and argument of a
//! chain before it starts on the chain itself.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Expr, Position};

use super::calls::{Arguments, Written};
use super::{Compiled, Compiler, Place};
use crate::script::code::{Access, Action, Key, Path, Register, Source, Step, Target, Way};
use crate::script::standard::Operator;
use crate::script::syntax::{self, Chain, Link};
use crate::value::CachedKey;

/// A property, or an index that has been evaluated.
pub(super) type Ready<'a> = (Link<'a>, Option<Source>);

impl<'a> Compiler<'a> {
    pub(super) fn path(&self, place: Place, root: &Expr, links: &[Ready]) -> Path {
        let step = |&(link, index): &Ready| {
            let way = index.map(Way::Index).unwrap_or_else(|| {
                let name = self.symbols.intern(link.property().unwrap_or(""));
                Way::Key(Rc::new(Key {
                    name,
                    field: Cell::new(0),
                    entry: CachedKey::new(self.symbols.name(name)),
                }))
            });
            Step { way, position: link.expr.start_position(), bracket: link.position }
        };
        Path {
            root: place.source,
            access: place.access,
            steps: links.iter().map(step).collect(),
            this: place.fallback,
            is_soft: false,
            name: if let Expr::Variable(parts, ..) = root { parts.1.as_str() } else { "" }.into(),
            position: root.start_position(),
        }
    }

    pub(super) fn read(&mut self, path: Path, to: Register) {
        if path.steps.is_empty() && path.access != Access::Shared {
            self.copy(Some(to), path.root);
        } else {
            self.emit(Action::Read { to, path: Rc::new(path) });
        }
    }

    fn ready(&mut self, link: Link<'a>, around: &Expr) -> Compiled<Ready<'a>> {
        Ok((link, link.is_index.then(|| self.steady_operand(link.expr, [around])).transpose()?))
    }

    /// For `?.`: jumps if what has been reached so far is `()`.
    fn jump_if_unit(&mut self, reached: Path, target: Target) -> Compiled {
        self.releasing(|this| {
            let value = this.registers(1)?;
            this.read(reached, value);
            this.emit(Action::IfUnit { value: value.into(), when: true, target });
            Ok(())
        })
    }

    /// `links` are those of `whole`, or the first of them. If `is_soft`, a missing field reads as `()`.
    pub(super) fn links(
        &mut self,
        whole: &'a Expr,
        root: &'a Expr,
        links: &[Link<'a>],
        to: Option<Register>,
        is_soft: bool,
    ) -> Compiled {
        let mut steps = Vec::new();
        let mut calls: Vec<Option<(Written, Arguments)>> = Vec::new();
        for (at, &link) in links.iter().enumerate() {
            steps.push(self.ready(link, whole)?);
            calls.push(match link.method() {
                Some(call) => {
                    let written = Written::method(call, link.expr.position());
                    // A callee's frame covers every register above its window.
                    let is_newest = links[at + 1..].iter().all(|later| later.operands().is_empty());
                    let is_on_variable =
                        at == 0 && self.local(root).is_some_and(|place| place.access == Access::Variable);
                    let arguments = self.arguments(&written, whole.into(), is_newest, is_on_variable)?;
                    Some((written, arguments))
                }
                None => None,
            });
        }

        let mut place = self.root(root)?;
        let mut start = 0;
        let nothing = links.iter().any(Link::is_optional).then(|| self.label());
        let path = |this: &Self, place, steps: &[Ready]| Path { is_soft, ..this.path(place, root, steps) };
        for (at, call) in calls.into_iter().enumerate() {
            if let Some(nothing) = nothing.filter(|_| links[at].is_optional()) {
                self.jump_if_unit(path(self, place, &steps[start..at]), nothing)?;
            }
            let Some((written, arguments)) = call else { continue };
            let is_last = at + 1 == links.len();
            let result = if is_last { to } else { Some(self.registers(1)?) };
            self.finish_call(&written, Some(path(self, place, &steps[start..at])), arguments, result)?;
            place = Place::new(result.unwrap_or(0), Access::Copy);
            start = at + 1;
        }
        if start < links.len() || links.is_empty() {
            let to = self.destination(to)?;
            self.read(path(self, place, &steps[start..]), to);
        }
        if let Some(nothing) = nothing {
            let end = self.label();
            self.emit(Action::Jump { target: end });
            self.place_label(nothing);
            self.load(to, ());
            self.place_label(end);
        }
        Ok(())
    }

    pub(super) fn write(
        &mut self,
        target: &'a Expr,
        chain: &Chain<'a>,
        operator: Option<Operator>,
        value: &'a Expr,
        position: Position,
    ) -> Compiled {
        if chain.links.iter().any(|link| link.method().is_some()) {
            return Err(self.refuse("this assigns to the result of a method"));
        }
        let from = if syntax::variable_name(value).is_some()
            && syntax::variable_name(value) == syntax::variable_name(chain.root)
        {
            self.fresh_operand(value)?.into()
        } else {
            self.steady_operand(value, [target])?
        };
        let steps: Vec<Ready> =
            chain.links.iter().map(|&link| self.ready(link, target)).collect::<Compiled<_>>()?;
        let place = self.root(chain.root)?;
        let end = self.label();
        for at in (0..steps.len()).filter(|&at| chain.links[at].is_optional()) {
            self.jump_if_unit(self.path(place, chain.root, &steps[..at]), end)?;
        }
        let path = Rc::new(self.path(place, chain.root, &steps));
        self.emit_at(Action::Write { path, operator, from }, position);
        self.place_label(end);
        Ok(())
    }
}
