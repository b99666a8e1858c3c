//! Lowers expressions that have a wait in them. Whatever Rhai would work out before the wait goes into a variable
//! first, so that it is kept and is not worked out twice.

use rhai::{BinaryExpr, Expr, OpAssignment, Position, Stmt};

use super::Awaited;
use super::lowering::Lowering;
use crate::script::syntax::{self, Chain, Closure, Link, build};

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Expr {
        let mut rest = expr.clone();
        let earlier = match &mut rest {
            _ if !self.calls.waits(expr) => {
                self.note_uses(expr);
                return rest;
            }
            Expr::Stmt(block) => return Expr::Stmt(Box::new(self.block(block))),
            Expr::And(parts, _) => {
                self.in_turn(parts, |part, site| build::either(Self::is_after(site), part));
                return rest;
            }
            Expr::Or(parts, _) => {
                self.in_turn(parts, |part, site| build::both(Self::is_up_to(site), part));
                return rest;
            }
            Expr::Coalesce(parts, _) => {
                self.fallbacks(parts);
                return rest;
            }
            Expr::FnCall(call, position) if !call.args.iter().any(|argument| self.calls.waits(argument)) => {
                let awaited = self.calls.awaited(call).expect("nothing else in it waits");
                return self.site(call, awaited, *position);
            }
            Expr::FnCall(call, _) => {
                // Rhai reads a leading variable last, and may change it. A helper is called as a method of `this`.
                let is_helper =
                    self.calls.program.function(self.calls.script, &call.name, call.args.len()).is_some();
                let is_read_last =
                    matches!(call.args[0], Expr::Variable(..)) && (call.is_qualified() || !is_helper);
                self.work_out_first(call.args.iter_mut().skip(is_read_last.into()).collect(), false)
            }
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
                self.work_out_first(parts.iter_mut().collect(), false)
            }
            Expr::Map(parts, _) => {
                self.work_out_first(parts.0.iter_mut().map(|(_, value)| value).collect(), false)
            }
            _ => return self.chain(expr, |chain| chain),
        };
        self.after(earlier, build::statement(rest), expr.position())
    }

    fn after(&mut self, earlier: Vec<Stmt>, last: Stmt, position: Position) -> Expr {
        self.expression(&build::block_at(earlier.into_iter().chain([last]), position))
    }

    /// Puts a variable in the place of each operand up to the last that waits, or of every one if a wait follows
    /// them. Gives the `let`s.
    fn work_out_first(&mut self, mut operands: Vec<&mut Expr>, is_wait_next: bool) -> Vec<Stmt> {
        if !is_wait_next {
            let last_waiting = operands.iter().rposition(|operand| self.calls.waits(&**operand));
            operands.truncate(last_waiting.map_or(0, |last| last + 1));
        }
        let mut earlier = Vec::new();
        for (index, operand) in operands.into_iter().enumerate() {
            let is_global = matches!(operand, Expr::Variable(..))
                && syntax::variable_name(operand).and_then(|name| self.slot_of(name)).is_none();
            // A closure could not be kept, and making it later makes no difference.
            if !is_global && !operand.is_constant() && Closure::of((&*operand).into()).is_none() {
                earlier.push(self.take_out(operand, &format!("operand {index}")));
            }
        }
        earlier
    }

    fn take_out(&mut self, expr: &mut Expr, purpose: &str) -> Stmt {
        let name = self.temporary(purpose);
        let variable = syntax::variable(&name, expr.start_position());
        build::declare(&name, std::mem::replace(expr, variable))
    }

    /// For the parts of `&&` and `||`. `passed_over` makes one go on to the next, on the way to a later site.
    fn in_turn(&mut self, parts: &mut [Expr], passed_over: impl Fn(Expr, usize) -> Expr) {
        let last_waiting = parts.iter().rposition(|part| self.calls.waits(part)).unwrap_or(0);
        for (index, part) in parts.iter_mut().enumerate() {
            let lowered = self.expression(part);
            *part = if index < last_waiting { passed_over(lowered, self.last_site()) } else { lowered };
        }
    }

    /// A chain reads a missing field as `()` only while it stands right before a `??`.
    fn fallbacks(&mut self, parts: &mut [Expr]) {
        let softly = |chain| build::or_else(chain, build::unit());
        let last_waiting = parts.iter().rposition(|part| self.calls.waits(part)).unwrap_or(0);
        let last = parts.len() - 1;
        for (index, part) in parts.iter_mut().enumerate() {
            let is_waiting_chain = index < last && Chain::of(part).is_some() && self.calls.waits(&*part);
            *part = if is_waiting_chain { self.chain(part, softly) } else { self.expression(part) };
            if index < last_waiting {
                *part = build::choice(Self::is_up_to(self.last_site()), softly(part.take()), build::unit());
            }
        }
    }

    /// Rhai works out every index and argument of a chain, then its root, and then follows it.
    fn chain(&mut self, expr: &Expr, finish: impl FnOnce(Expr) -> Expr) -> Expr {
        let chain = Chain::of(expr).expect("no other kind of expression has parts");
        let own_call = self.calls.awaited_on_this(&chain).zip(chain.links[0].method());
        let mut operands = operands(&chain.links);
        if let (Some((function, call)), [link]) = (own_call, &chain.links[..])
            && !operands.iter().any(|operand| self.calls.waits(operand))
        {
            return self.site(call, Awaited::Function(function), link.expr.position());
        }
        let is_root_waiting = own_call.is_some() || self.calls.waits(chain.root);
        let mut earlier = self.work_out_first(operands.iter_mut().collect(), is_root_waiting);
        let mut operands = operands.into_iter();
        let mut rebuild = |root, links| Chain::rebuild(root, links, |_| operands.next().unwrap_or_default());
        let (in_root, links) = chain.links.split_at(own_call.is_some().into());
        let mut root = rebuild(chain.root.clone(), in_root);
        if is_root_waiting {
            earlier.push(self.take_out(&mut root, "root"));
        }
        let rest = finish(rebuild(root, links));
        self.after(earlier, build::statement(rest), expr.position())
    }

    /// The value comes first, and then the indexes of the place.
    pub(super) fn assignment(&mut self, kind: &OpAssignment, sides: &BinaryExpr) -> Stmt {
        let chain = Chain::of(&sides.lhs);
        let mut value = sides.rhs.clone();
        let mut indexes = chain.as_ref().map_or(Vec::new(), |chain| operands(&chain.links));
        let earlier = self.work_out_first([&mut value].into_iter().chain(&mut indexes).collect(), false);
        let mut indexes = indexes.into_iter();
        let place = chain.map_or(sides.lhs.clone(), |chain| {
            Chain::rebuild(chain.root.clone(), &chain.links, |_| indexes.next().unwrap_or_default())
        });
        let assignment = Stmt::Assignment(Box::new((kind.clone(), BinaryExpr { lhs: place, rhs: value })));
        // Rhai assigns to nothing that a call has given, so no wait is left in it.
        if self.calls.waits(&assignment) {
            return Stmt::Assignment(Box::new((kind.clone(), sides.clone())));
        }
        build::statement(self.after(earlier, assignment, kind.position()))
    }
}

fn operands(links: &[Link]) -> Vec<Expr> {
    links.iter().flat_map(Link::operands).cloned().collect()
}
