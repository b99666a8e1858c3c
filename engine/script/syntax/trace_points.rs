//! The statements that a debugger can stop at.

use std::rc::Rc;

use rhai::{ASTNode, Expr, Position, Stmt};

use super::rewriting::{Part, rewrite};
use super::{Closure, Parser, children, walk};
use crate::fault::Result;

/// A function's body with a `Noop` before each such statement, placed where that starts.
pub fn with_trace_points(body: &Expr) -> Expr {
    let mut body = body.clone();
    rewrite(&mut body, &mut |part| {
        let Part::Block(block, is_in_expression) = part else { return };
        // Rhai wraps `${x}`, and an `if` that gives a value, in a block that the user did not write.
        if (is_in_expression && block.len() == 1) || Closure::of_block(block.statements()).is_some() {
            return;
        }
        let statements = block.statements_mut();
        for statement in std::mem::take(statements) {
            if !matches!(statement, Stmt::Block(_) | Stmt::Noop(_)) {
                statements.push(Stmt::Noop(start_of((&statement).into())));
            }
            statements.push(statement);
        }
    });
    body
}

/// The line and the column of each, in no order.
fn trace_points(body: &Expr) -> Vec<(usize, usize)> {
    let mut points = Vec::new();
    walk((&with_trace_points(body)).into(), &mut |node| {
        if let ASTNode::Stmt(Stmt::Noop(position)) = node {
            points.extend(line_and_column(*position));
        }
        true
    });
    points
}

pub fn line_and_column(position: Position) -> Option<(usize, usize)> {
    Some((position.line()?, position.position().unwrap_or(1)))
}

/// Rhai places an operator at its sign, and a chain at its first dot.
fn start_of(node: ASTNode) -> Position {
    let own = if let ASTNode::Expr(expr) = node { expr.start_position() } else { node.position() };
    let qualified =
        super::call(node).filter(|(call, _)| call.is_qualified()).map(|(call, _)| call.namespace.position());
    let inner = children(node).into_iter().take(2).map(start_of);
    let known = inner.chain(qualified).chain([own]).filter(|position| !position.is_none());
    known.min_by_key(|&position| line_and_column(position)).unwrap_or(Position::NONE)
}

/// Where the statements of a script's text start, as lines and columns.
pub struct StatementLines {
    /// Those that an observer sees. They are sorted.
    pub in_functions: Vec<(usize, usize)>,
    /// The lines of those that run while the game loads.
    pub at_top_level: Vec<usize>,
}

impl StatementLines {
    pub fn of(file: &str, text: &str) -> Result<Self> {
        let parsed = Parser::new(Rc::new(())).parse(file, text)?;
        let mut in_functions =
            Vec::from_iter(parsed.functions.iter().flat_map(|function| trace_points(&function.body)));
        in_functions.sort_unstable();
        let mut at_top_level = Vec::new();
        for statement in &parsed.top_level {
            walk(statement.into(), &mut |node| {
                at_top_level.extend(node.position().line());
                true
            });
        }
        Ok(Self { in_functions, at_top_level })
    }

    /// Whether it is Rhai that a console could run.
    pub fn check_syntax(code: &str) -> Result<()> {
        Parser::new(Rc::new(())).parse_line(code).map(drop)
    }
}
