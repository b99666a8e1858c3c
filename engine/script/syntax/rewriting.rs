//! A way through a syntax tree that can change it.

use rhai::{BinaryExpr, Expr, FlowControl, Stmt, StmtBlock};

pub enum Part<'a> {
    Expr(&'a mut Expr),
    /// With whether it stands inside an expression, and not as the body of a function, a branch or a loop.
    Block(&'a mut StmtBlock, bool),
}

/// Visits every expression and block of a function's body, children first.
pub fn rewrite(body: &mut Expr, visit: &mut dyn FnMut(Part)) {
    Rewriter { visit }.body(body);
}

struct Rewriter<'v> {
    visit: &'v mut dyn FnMut(Part),
}

impl Rewriter<'_> {
    fn body(&mut self, body: &mut Expr) {
        match body {
            Expr::Stmt(block) => self.block(block, false),
            other => self.expression(other),
        }
    }

    fn expressions<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: &mut Expr) {
        match expr {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.expressions(items.iter_mut()),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                self.expressions(items.iter_mut())
            }
            Expr::Map(parts, _) => self.expressions(parts.0.iter_mut().map(|(_, value)| value)),
            Expr::Stmt(block) => self.block(block, true),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.expressions(call.args.iter_mut()),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => self.pair(pair),
            _ => {}
        }
        (self.visit)(Part::Expr(expr));
    }

    fn pair(&mut self, pair: &mut BinaryExpr) {
        self.expressions([&mut pair.lhs, &mut pair.rhs]);
    }

    fn flow(&mut self, flow: &mut FlowControl) {
        self.expression(&mut flow.expr);
        self.block(&mut flow.body, false);
        self.block(&mut flow.branch, false);
    }

    fn block(&mut self, block: &mut StmtBlock, is_in_expression: bool) {
        for statement in block.statements_mut() {
            match statement {
                Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => {
                    self.flow(flow)
                }
                Stmt::For(parts, _) => self.flow(&mut parts.2),
                Stmt::Switch(parts, _) => {
                    self.expression(&mut parts.0);
                    for arm in parts.1.expressions.iter_mut() {
                        self.expression(&mut arm.lhs);
                        self.body(&mut arm.rhs);
                    }
                }
                Stmt::Var(parts, ..) => self.expression(&mut parts.1),
                Stmt::Assignment(parts) => self.pair(&mut parts.1),
                Stmt::FnCall(call, _) => self.expressions(call.args.iter_mut()),
                Stmt::Block(block) => self.block(block, false),
                Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                    self.expression(value)
                }
                _ => {}
            }
        }
        (self.visit)(Part::Block(block, is_in_expression));
    }
}
