//! Compiles a function's syntax tree into register code.

mod calls;
pub mod code;
mod expressions;
mod statements;

pub use code::{Code, Refusal};
use rhai::{ASTFlags, ASTNode, Expr, Position, Stmt};

use self::code::{Binding, FIRST_CONSTANT, FIRST_TEMPORARY, Op, Register, Site, Twin};
use super::syntax::{self, Chain};
use super::{Function, Game};
use crate::world::Value;

type Compiled<T = ()> = Result<T, Refusal>;

/// A place in the code that may not have been reached yet.
type Label = u32;

struct Local {
    name: String,
    is_constant: bool,
}

struct Loop {
    again: Label,
    end: Label,
    result: Option<Register>,
}

struct Compiler<'a> {
    game: &'a Game,
    script: usize,
    code: Code,
    /// In the order of Rhai's own scope, so that its variables can be handed over as they are.
    locals: Vec<Local>,
    next_temporary: Register,
    labels: Vec<u32>,
    loops: Vec<Loop>,
    /// Of the statement being compiled.
    position: Position,
}

pub fn compile(game: &Game, function: &Function) -> Compiled<Code> {
    let (ops, sites, constants, natives, spare_frames) = Default::default();
    let code = Code { ops, sites, constants, natives, used: [1, FIRST_TEMPORARY], spare_frames };
    let (locals, labels, loops) = Default::default();
    let mut compiler = Compiler {
        game,
        script: function.script,
        code,
        locals,
        next_temporary: FIRST_TEMPORARY,
        labels,
        loops,
        position: Position::NONE,
    };
    if game.scripts[function.script].namespace.has_typed_methods() {
        return Err(compiler.refuse("the file has a method for a type"));
    }
    for parameter in &function.parameters {
        compiler.declare(parameter, false)?;
    }
    let result = compiler.operand(&function.body)?;
    compiler.emit(Op::Return { from: result });
    let Compiler { mut code, labels, .. } = compiler;
    code.ops.iter_mut().filter_map(Op::target_mut).for_each(|target| *target = labels[*target as usize]);
    take_short_cuts(&mut code.ops);
    Ok(code)
}

/// Rewrites an operation that only leads to a jump or a return. Nothing moves, so no target changes.
fn take_short_cuts(ops: &mut [Op]) {
    for at in (0..ops.len() - 1).rev() {
        ops[at] = match (&ops[at], &ops[at + 1]) {
            (&Op::Jump { target }, _) if let Op::Return { from } = ops[target as usize] => {
                Op::Return { from }
            }
            (&Op::Jump { target }, _) if let Op::Jump { target } = ops[target as usize] => {
                Op::Jump { target }
            }
            (&Op::Move { to, from }, &Op::Return { from: result }) if to == result => Op::Return { from },
            _ => continue,
        };
    }
}

/// Gathers the variables of a twin while its syntax is being put together.
#[derive(Default)]
struct Bindings(Vec<Binding>);

impl Bindings {
    fn add(
        &mut self,
        name: String,
        register: Register,
        position: Position,
        is_constant: bool,
        is_written_back: bool,
    ) -> Expr {
        let variable = syntax::variable(&name, position);
        self.0.push(Binding { name, register: Some(register), is_constant, is_written_back });
        variable
    }

    /// A variable with a name that no script can have.
    fn input(&mut self, register: Register, position: Position) -> Expr {
        self.add(format!("${}", self.0.len()), register, position, false, false)
    }

    fn site(
        self,
        expr: Expr,
        position: Position,
        result: Option<Register>,
        about: impl Into<String>,
    ) -> Site {
        Site {
            position,
            twin: Some(Box::new(Twin { expr, bindings: self.0 })),
            result,
            about: about.into(),
            ..Site::default()
        }
    }
}

impl Compiler<'_> {
    fn refuse(&self, reason: &'static str) -> Refusal {
        Refusal::new(self.position, reason)
    }

    fn emit(&mut self, op: Op) {
        self.emit_at(op, Site { position: self.position, ..Site::default() });
    }

    fn emit_at(&mut self, op: Op, site: Site) {
        self.code.ops.push(op);
        self.code.sites.push(site);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.code.ops.len() as u32;
    }

    /// The register that the next local will have.
    fn next_local(&mut self) -> Compiled<Register> {
        let register =
            Register::try_from(self.locals.len() + 1).ok().filter(|&register| register < FIRST_TEMPORARY);
        let register = register.ok_or_else(|| self.refuse("it has too many variables"))?;
        self.code.used[0] = self.code.used[0].max(register + 1);
        Ok(register)
    }

    fn declare(&mut self, name: &str, is_constant: bool) -> Compiled<Register> {
        let register = self.next_local()?;
        self.locals.push(Local { name: name.into(), is_constant });
        Ok(register)
    }

    fn local(&self, expr: &Expr) -> Option<(Register, &Local)> {
        let name = syntax::variable_name(expr)?;
        self.locals
            .iter()
            .rposition(|local| local.name == name)
            .map(|index| (index as Register + 1, &self.locals[index]))
    }

    /// The first of `count` in a row.
    fn temporaries(&mut self, count: usize) -> Compiled<Register> {
        let first = self.next_temporary;
        let end = Register::try_from(usize::from(first) + count).ok().filter(|&end| end <= FIRST_CONSTANT);
        self.next_temporary = end.ok_or_else(|| self.refuse("an expression is too large"))?;
        self.code.used[1] = self.code.used[1].max(self.next_temporary);
        Ok(first)
    }

    /// Frees the temporaries that `compile` takes.
    fn releasing(&mut self, compile: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        let first_free = self.next_temporary;
        compile(self)?;
        self.next_temporary = first_free;
        Ok(())
    }

    fn constant(&mut self, value: Value) -> Compiled<Register> {
        let constants = &mut self.code.constants;
        let registers = usize::from(Register::MAX - FIRST_CONSTANT) + 1;
        let index = constants.iter().take(registers).position(|known| *known == value).unwrap_or_else(|| {
            constants.push(value);
            constants.len() - 1
        });
        if index < registers {
            return Ok(FIRST_CONSTANT + index as Register);
        }
        let to = self.temporaries(1)?;
        self.emit(Op::Load { to, constant: index as u32 });
        Ok(to)
    }

    fn load(&mut self, to: Option<Register>, value: Value) -> Compiled {
        let Some(to) = to else { return Ok(()) };
        self.releasing(|this| this.constant(value).map(|from| this.emit(Op::Move { to, from })))
    }

    /// Leaves `expr` to Rhai as it stands, with the locals that it names copied in and out.
    fn island(&mut self, expr: Expr, position: Position, result: Option<Register>, about: &str) -> Compiled {
        if leaves((&expr).into(), false) {
            return Err(Refusal::new(
                position,
                "`return`, `break` or `continue` is inside something that runs in Rhai",
            ));
        }
        if keeps_closure((&expr).into(), false) {
            // It could go on sharing a variable after the variable has been copied back.
            return Err(Refusal::new(position, "a closure that captures variables is kept"));
        }
        let (mut names, mut sees_all) = (Vec::new(), false);
        syntax::walk((&expr).into(), &mut |node| {
            names.extend(if let ASTNode::Expr(expr) = node { syntax::variable_name(expr) } else { None });
            sees_all |= syntax::call(node).is_some_and(|(call, _)| call.capture_parent_scope);
            true
        });
        let bindings = self.locals.iter().zip(1..).map(|(Local { name, is_constant }, register)| {
            let register = (sees_all || names.contains(&name.as_str())).then_some(register);
            Binding { name: name.clone(), register, is_constant: *is_constant, is_written_back: !is_constant }
        });
        let site = Bindings(bindings.collect()).site(expr, position, result, about);
        self.emit_at(Op::Walk, site);
        Ok(())
    }
}

/// Whether control can jump out of `node`.
fn leaves(node: ASTNode, in_loop: bool) -> bool {
    match node {
        ASTNode::Stmt(Stmt::Return(_, flags, _)) if !flags.contains(ASTFlags::BREAK) => true,
        ASTNode::Stmt(Stmt::BreakLoop(..)) if !in_loop => true,
        _ => {
            let in_loop =
                in_loop || matches!(node, ASTNode::Stmt(Stmt::While(..) | Stmt::Do(..) | Stmt::For(..)));
            syntax::children(node).into_iter().any(|child| leaves(child, in_loop))
        }
    }
}

/// Whether `expr` makes a closure that captures a local variable, or some other name.
fn captures(expr: &Expr) -> bool {
    matches!(expr, Expr::Stmt(block) if matches!(block.statements().first(), Some(Stmt::Share(_))))
}

/// Whether a capturing closure in `node` goes anywhere but to a method that only calls it.
fn keeps_closure(node: ASTNode, is_used_at_once: bool) -> bool {
    const CALLERS: [&str; 20] = [
        "map",
        "filter",
        "reduce",
        "reduce_rev",
        "some",
        "all",
        "find",
        "find_map",
        "index_of",
        "for_each",
        "sort",
        "sort_by",
        "order",
        "order_by",
        "dedup",
        "drain",
        "retain",
        "zip",
        "min",
        "max",
    ];
    match node {
        ASTNode::Expr(expr) if captures(expr) => !is_used_at_once,
        ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => {
            let in_link = |link: &syntax::Link| {
                let calls = link.method().is_some_and(|call| CALLERS.contains(&call.name.as_str()));
                link.operands().iter().any(|operand| keeps_closure(operand.into(), calls))
            };
            keeps_closure(chain.root.into(), false) || chain.links.iter().any(in_link)
        }
        _ => syntax::children(node).into_iter().any(|child| keeps_closure(child, false)),
    }
}
