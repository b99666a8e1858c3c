//! Lowers each kind of statement that has a wait in it, so that going on leads back into the right branch.

use rhai::{Expr, FlowControl, Ident, Position, Stmt, SwitchCasesCollection};

use super::lowering::Lowering;
use crate::script::syntax::{self, build};

impl Lowering<'_> {
    pub(super) fn statement(&mut self, statement: &Stmt) -> Stmt {
        let mut lowered = statement.clone();
        match &mut lowered {
            _ if !self.calls.waits(statement) => self.note_uses(statement),
            Stmt::If(flow, _) => self.choice(flow),
            Stmt::While(flow, _) => self.repeating(|this| this.choice(flow)),
            Stmt::Do(flow, ..) => self.repeating(|this| this.do_loop(flow)),
            Stmt::For(parts, position) if parts.2.body.iter().any(|inner| self.calls.waits(inner)) => {
                return self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, *position);
            }
            Stmt::For(parts, _) => {
                parts.2.expr = self.expression(&parts.2.expr);
                parts.2.body.iter().for_each(|inner| self.note_uses(inner));
            }
            Stmt::Switch(parts, position) => return self.switch(&parts.0, &mut parts.1, *position),
            Stmt::TryCatch(flow, _) => self.attempt(flow),
            Stmt::Block(block) => **block = self.block(block),
            Stmt::Var(parts, ..) => parts.1 = self.expression(&parts.1),
            Stmt::Assignment(parts) => return self.assignment(&parts.0, &parts.1),
            Stmt::FnCall(call, position) => {
                return build::statement(self.expression(&Expr::FnCall(call.clone(), *position)));
            }
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                **value = self.expression(value)
            }
            _ => {}
        }
        lowered
    }

    /// `if`, `while` and `loop`. The condition is not asked again on the way to a site in either branch.
    fn choice(&mut self, flow: &mut FlowControl) {
        flow.expr = self.expression(&flow.expr);
        let after_condition = self.last_site();
        flow.body = self.block(&flow.body);
        let after_body = self.last_site();
        flow.branch = self.block(&flow.branch);
        if after_body > after_condition && !flow.expr.is_unit() {
            flow.expr = build::either(Self::is_after(after_condition), flow.expr.take());
        }
        if self.last_site() > after_body {
            flow.expr = build::both(Self::is_up_to(after_body), flow.expr.take());
        }
    }

    fn do_loop(&mut self, flow: &mut FlowControl) {
        let body = self.block(&flow.body);
        flow.body = build::statements([build::when(Self::is_up_to(self.last_site()), body)]);
        flow.expr = self.expression(&flow.expr);
    }

    /// It becomes a `while`, whose place in the items is a variable like any other.
    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        position: Position,
    ) -> Stmt {
        let [items, round] =
            ["items", "round"].map(|purpose| self.temporary(&format!("{purpose} of {}", item.name)));
        let start = flow.expr.start_position();
        let ask = |name| build::call(name, [build::named(&items), build::named(&round)], start);
        let next_round = build::call("+", [build::named(&round), build::integer(1)], start);
        let condition =
            syntax::block([build::assign(&round, next_round), build::statement(ask("$has_item"))]);

        let mut statements = vec![
            build::constant(&items, build::call("$items", [flow.expr.clone()], start)),
            build::declare(&round, build::integer(-1)),
        ];
        // Rhai words the error for what cannot be stepped through.
        let failing =
            Stmt::For(Box::new((item.clone(), None, *build::flow(Expr::Unit(start), [], []))), position);
        statements
            .push(build::when(build::call("==", [build::named(&items), build::unit()], start), [failing]));
        let mut body = Vec::new();
        // In Rhai all rounds share one variable.
        for (name, value) in
            counter.map(|counter| (counter, build::named(&round))).into_iter().chain([(item, ask("$item"))])
        {
            statements.push(build::declare(&name.name, Expr::Unit(name.pos)));
            body.push(build::assign(&name.name, value));
        }
        body.push(Stmt::Block(Box::new(flow.body.clone())));
        statements.push(Stmt::While(build::flow(condition, body, []), position));
        Stmt::Block(Box::new(self.block(&build::statements(statements))))
    }

    /// It only picks the number of its arm, and `if`s run that. So an edit to a case cannot lead into another.
    fn switch(&mut self, subject: &Expr, cases: &mut SwitchCasesCollection, position: Position) -> Stmt {
        let mut arms = Vec::new();
        for (number, case) in cases.expressions.iter_mut().enumerate() {
            arms.push(std::mem::replace(&mut case.rhs, build::integer(number as i64)));
        }
        let unmatched = build::integer(arms.len() as i64);
        arms.push(build::unit());

        let [value, arm] = ["subject", "arm"].map(|purpose| self.temporary(purpose));
        let lowered = self.scoped(|this, start| {
            let subject = this.expression(subject);
            let subject = build::choice(Self::is_up_to(this.last_site()), subject, this.next_kept());
            this.declare(&value, start);
            for case in cases.expressions.iter_mut().filter(|case| !case.lhs.is_constant()) {
                this.note_uses(&build::named(&value));
                let guard = this.expression(&case.lhs);
                case.lhs = build::both(Self::is_up_to(this.last_site()), guard);
            }
            this.note_uses(&build::named(&value));
            let pick = Stmt::Switch(Box::new((build::named(&value), cases.clone())), position);
            let pick = build::or_else(syntax::block([pick]), unmatched);
            let pick = build::choice(Self::is_up_to(this.last_site()), pick, build::unit());
            let run = this.expression(&numbered_arms(&arm, 0, &arms));
            [build::declare(&value, subject), build::declare(&arm, pick), build::statement(run)]
        });
        Stmt::Block(Box::new(build::statements(lowered)))
    }

    fn attempt(&mut self, flow: &mut FlowControl) {
        flow.body = self.block(&flow.body);
        if !flow.branch.iter().any(|statement| self.calls.waits(statement)) {
            return flow.branch.iter().for_each(|statement| self.note_uses(statement));
        }
        // The way back into a `catch` is to throw what it caught again.
        let again = build::when(Self::is_after(self.last_site()), [build::throw(self.next_kept())]);
        flow.body.statements_mut().insert(0, again);
        let caught = self.temporary("caught");
        let named = syntax::variable_name(&flow.expr).map(|name| build::declare(name, build::named(&caught)));
        let branch = Vec::from_iter(named.into_iter().chain(flow.branch.iter().cloned()));
        flow.expr = build::named(&caught);
        flow.branch = build::statements(self.scoped(|this, start| {
            this.declare(&caught, start);
            this.statements(&branch, start)
        }));
    }
}

/// Runs the one of `arms` that the variable `number` counts to, from `first`.
fn numbered_arms(number: &str, first: usize, arms: &[Expr]) -> Expr {
    if let [only] = arms {
        return only.clone();
    }
    let (earlier, later) = arms.split_at(arms.len() / 2);
    let middle = first + earlier.len();
    build::choice(
        build::compare(number, "<", middle),
        numbered_arms(number, first, earlier),
        numbered_arms(number, middle, later),
    )
}
