//! Parses a script, with two small additions to its text that keep promises stock Rhai would break:
//!
//! - `helper()` becomes `this.helper()`, so that a helper has its caller's `this`.
//! - `this.queue.pop().x` becomes `(this.queue.pop()).x`. Otherwise Rhai forgets to write the field back.

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::interpreter::Interpreter;
use super::parse_errors::explain;
use super::syntax::{self, Chain};
use crate::fault::{Fault, Location, Result};
use crate::limits;

/// What was added, before which line and column of the file, in order.
#[derive(Default)]
pub struct Insertions(Vec<(usize, usize, &'static str)>);

impl Insertions {
    /// The place in the file of a position in the rewritten text.
    pub fn location(&self, file: &str, text: &str, position: Position) -> Location {
        let line = position.line().unwrap_or(0);
        let mut column = position.position().unwrap_or(1);
        let on_line = self.0[self.0.partition_point(|&(at, ..)| at < line)..]
            .iter()
            .take_while(|&&(at, ..)| at == line);
        for &(_, at, added) in on_line {
            if column > at {
                column = column.saturating_sub(added.len()).max(at);
            }
        }
        Location::new(file, text, line, column)
    }

    fn apply(&self, text: &str) -> String {
        let mut rewritten = String::with_capacity(text.len());
        let mut pending = self.0.iter().peekable();
        for (line, number) in text.split('\n').zip(1..) {
            for (c, column) in line.chars().chain(['\n']).zip(1..) {
                rewritten.extend(
                    std::iter::from_fn(|| pending.next_if(|next| (next.0, next.1) <= (number, column)))
                        .map(|next| next.2),
                );
                rewritten.push(c);
            }
        }
        rewritten
    }
}

pub struct Parsed {
    pub ast: AST,
    /// Each function's name in Rhai, its parameters and its body. Closures are among them.
    pub functions: Vec<(String, Vec<String>, Expr)>,
    pub insertions: Insertions,
}

pub fn parse(interpreter: &Interpreter, file: &str, text: &str) -> Result<Parsed> {
    let parse_with = |insertions: Insertions| -> Result<_> {
        let (mut ast, parentheses) = interpreter
            .parse(&insertions.apply(text))
            .map_err(|error| explain(&error, text, insertions.location(file, text, error.position())))?;
        ast.set_source(file);
        Ok((Parsed { functions: functions(&ast), ast, insertions }, parentheses))
    };
    if text.lines().count() > limits::SCRIPT_LINES {
        return Err(Fault::new(format!(
            "the script has more lines than the limit of {}",
            limits::shown::SCRIPT_LINES
        ))
        .help("split it with `import`")
        .in_file(file));
    }
    let (plain, parentheses) = parse_with(Insertions::default())?;
    if plain.functions.len() + plain.ast.statements().len() > limits::SCRIPT_NAMES {
        return Err(Fault::new(format!(
            "the script has more functions, fields and constants than the limit of {}",
            limits::shown::SCRIPT_NAMES
        ))
        .help("split it with `import`")
        .in_file(file));
    }
    let insertions = insertions(&plain, &parentheses);
    if insertions.0.iter().any(|&(_, column, _)| column > limits::SCRIPT_COLUMNS) {
        return Err(Fault::new(format!(
            "a call stands past the limit of column {}",
            limits::shown::SCRIPT_COLUMNS
        ))
        .help("break the line")
        .in_file(file));
    }
    if insertions.0.is_empty() { Ok(plain) } else { Ok(parse_with(insertions)?.0) }
}

/// Sorted by name. A function's body can be reached only by walking.
fn functions(ast: &AST) -> Vec<(String, Vec<String>, Expr)> {
    let read = |definition: &rhai::Shared<rhai::ScriptFuncDef>| {
        let mut alone = rhai::Module::new();
        alone.set_script_fn(definition.clone());
        let mut statements: Vec<Stmt> = Vec::new();
        AST::new([], alone).walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push((*statement).clone());
            }
            true
        });
        (
            definition.name.to_string(),
            definition.params.iter().map(ToString::to_string).collect(),
            syntax::block(statements),
        )
    };
    let mut functions: Vec<(String, Vec<String>, Expr)> = ast.iter_fn_def().map(read).collect();
    functions.sort_by(|a, b| (&a.0, a.1.len()).cmp(&(&b.0, b.1.len())));
    functions
}

fn insertions(parsed: &Parsed, parentheses: &[(Position, bool)]) -> Insertions {
    const TAKES_AND_CHANGES: [&str; 7] = ["pop", "shift", "remove", "drain", "retain", "split", "take"];
    let mut insertions = Vec::new();
    let mut insert = |at: Position, offset: usize, text| {
        if let Some((line, column)) = at.line().zip(at.position()) {
            insertions.push((line, column + offset, text));
        }
    };
    let roots = parsed
        .ast
        .statements()
        .iter()
        .map(ASTNode::from)
        .chain(parsed.functions.iter().map(|(.., body)| body.into()));
    for root in roots {
        syntax::walk(root, &mut |node| {
            if let Some((call, position)) = syntax::call(node) {
                let is_own = parsed
                    .functions
                    .binary_search_by(|(name, parameters, _)| {
                        (name.as_str(), parameters.len()).cmp(&(&call.name, call.args.len()))
                    })
                    .is_ok();
                if is_own && !call.is_qualified() && !call.is_operator_call() && !call.capture_parent_scope {
                    insert(position, 0, "this.");
                }
            } else if let ASTNode::Expr(expr) = node
                && let Some(Chain { root, links }) =
                    Chain::of(expr).filter(|chain| syntax::variable_name(chain.root).is_some())
            {
                for link in links[..links.len() - 1].iter().skip(1).filter(|link| {
                    link.method().is_some_and(|call| TAKES_AND_CHANGES.contains(&call.name.as_str()))
                }) {
                    let mut depth = 0;
                    let after_name =
                        &parentheses[parentheses.partition_point(|(at, _)| *at < link.expr.position())..];
                    let closing = after_name.iter().find(|(_, opens)| {
                        depth += if *opens { 1 } else { -1 };
                        depth == 0
                    });
                    if let Some(&(closing, _)) = closing {
                        insert(root.position(), 0, "(");
                        insert(closing, 1, ")");
                    }
                }
            }
            true
        });
    }
    insertions.sort_unstable();
    Insertions(insertions)
}
