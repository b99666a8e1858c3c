//! Makes syntax trees that no text was parsed for.

use rhai::{
    ASTFlags, BinaryExpr, Engine, Expr, FlowControl, FnCallExpr, FnCallHashes, Ident, Module, Namespace,
    OpAssignment, Position, ScriptFuncDef, Stmt, StmtBlock, Token,
};

use super::rewriting::{Part, rewrite};
use super::variable;

const NOWHERE: Position = Position::NONE;

/// What Rhai finds a function by. It tells this only to whoever adds one to a module.
fn hash(name: &str, parameters: usize) -> u64 {
    thread_local! {
        static MODEL: ScriptFuncDef = {
            let parsed = Engine::new_raw().compile("fn model() {}").expect("the model is valid");
            ScriptFuncDef::clone(parsed.iter_fn_def().next().expect("the model is a function"))
        };
    }
    let mut function = MODEL.with(Clone::clone);
    function.name = name.into();
    function.params = vec!["".into(); parameters].into();
    Module::new().set_script_fn(function)
}

/// Of a function or an operator.
pub fn call_expr(name: &str, arguments: impl IntoIterator<Item = Expr>) -> FnCallExpr {
    let arguments = Vec::from_iter(arguments);
    FnCallExpr {
        namespace: Namespace::NONE,
        name: name.into(),
        hashes: FnCallHashes::from_hash(hash(name, arguments.len())),
        args: arguments.into(),
        capture_parent_scope: false,
        op_token: Token::lookup_symbol_from_syntax(name),
    }
}

pub fn call(name: &str, arguments: impl IntoIterator<Item = Expr>, position: Position) -> Expr {
    call_expr(name, arguments).into_fn_call_expr(position)
}

pub fn integer(number: i64) -> Expr {
    Expr::IntegerConstant(number, NOWHERE)
}

pub fn unit() -> Expr {
    Expr::Unit(NOWHERE)
}

pub fn named(name: &str) -> Expr {
    variable(name, NOWHERE)
}

pub fn compare(name: &str, sign: &str, number: usize) -> Expr {
    call(sign, [named(name), integer(number as i64)], NOWHERE)
}

pub fn both(a: Expr, b: Expr) -> Expr {
    Expr::And(Box::new([a, b].into_iter().collect()), NOWHERE)
}

pub fn either(a: Expr, b: Expr) -> Expr {
    Expr::Or(Box::new([a, b].into_iter().collect()), NOWHERE)
}

/// `a ?? b`
pub fn or_else(a: Expr, b: Expr) -> Expr {
    Expr::Coalesce(Box::new([a, b].into_iter().collect()), NOWHERE)
}

pub fn item(array: &str, index: usize) -> Expr {
    let pair = BinaryExpr { lhs: named(array), rhs: integer(index as i64) };
    Expr::Index(Box::new(pair), ASTFlags::BREAK, NOWHERE)
}

pub fn statement(expr: Expr) -> Stmt {
    Stmt::Expr(Box::new(expr))
}

pub fn statements(statements: impl IntoIterator<Item = Stmt>) -> StmtBlock {
    StmtBlock::new(statements, NOWHERE, NOWHERE)
}

/// An error in what is done with its value is shown at `position`.
pub fn block_at(statements: impl IntoIterator<Item = Stmt>, position: Position) -> Expr {
    Expr::Stmt(Box::new(StmtBlock::new(statements, position, position)))
}

pub fn declare(name: &str, value: Expr) -> Stmt {
    declare_as(ASTFlags::empty(), name, value)
}

pub fn constant(name: &str, value: Expr) -> Stmt {
    declare_as(ASTFlags::CONSTANT, name, value)
}

fn declare_as(flags: ASTFlags, name: &str, value: Expr) -> Stmt {
    let position = value.start_position();
    let name = Ident { name: name.into(), pos: position };
    Stmt::Var(Box::new((name, value, None)), flags, position)
}

pub fn assign(name: &str, value: Expr) -> Stmt {
    let sides = BinaryExpr { lhs: named(name), rhs: value };
    Stmt::Assignment(Box::new((OpAssignment::new_assignment(NOWHERE), sides)))
}

pub fn flow(
    condition: Expr,
    body: impl IntoIterator<Item = Stmt>,
    branch: impl IntoIterator<Item = Stmt>,
) -> Box<FlowControl> {
    Box::new(FlowControl { expr: condition, body: statements(body), branch: statements(branch) })
}

pub fn when(condition: Expr, body: impl IntoIterator<Item = Stmt>) -> Stmt {
    Stmt::If(flow(condition, body, []), NOWHERE)
}

/// `if condition { a } else { b }`
pub fn choice(condition: Expr, a: Expr, b: Expr) -> Expr {
    let position = a.start_position();
    block_at([Stmt::If(flow(condition, [statement(a)], [statement(b)]), NOWHERE)], position)
}

pub fn leave() -> Stmt {
    Stmt::Return(None, ASTFlags::empty(), NOWHERE)
}

pub fn throw(value: Expr) -> Stmt {
    Stmt::Return(Some(Box::new(value)), ASTFlags::BREAK, NOWHERE)
}

/// The parser notes how far back each variable was declared, which is wrong once others are put between.
pub fn find_variables_by_name(expr: &mut Expr) {
    rewrite(expr, &mut |part| match part {
        Part::Expr(Expr::Variable(parts, short_index, _)) => (parts.0, *short_index) = (None, None),
        Part::Expr(_) => {}
        Part::Block(block, _) => {
            for statement in block.statements_mut() {
                match statement {
                    Stmt::Var(parts, ..) => parts.2 = None,
                    Stmt::Share(shared) => shared.iter_mut().for_each(|(_, index)| *index = None),
                    _ => {}
                }
            }
        }
    });
}
