//! Reads statements: what each declares and assigns, and what a block gives.

use rhai::{ASTNode, Expr, Stmt};

use super::Reader;
use super::chains::{Ending, original, path};
use crate::fault::Fault;
use crate::script::analysis::outline::{Original, Root, Source, Usage, only_changes};
use crate::script::syntax::{self, Chain};

/// The variable that a statement changes, if it does nothing else.
fn changed_variable(statement: &Stmt) -> Option<&str> {
    fn of_all<'a>(statements: impl IntoIterator<Item = &'a Stmt>) -> Option<&'a str> {
        let mut names = statements.into_iter().map(changed_variable);
        let first = names.next()??;
        names.all(|name| name == Some(first)).then_some(first)
    }
    match statement {
        Stmt::Assignment(parts) => {
            syntax::variable_name(Chain::of(&parts.1.lhs).map_or(&parts.1.lhs, |chain| chain.root))
        }
        Stmt::Expr(expr) => {
            let chain = Chain::of(expr)?;
            syntax::variable_name(chain.root).filter(|_| {
                chain.links.last().and_then(|link| link.method()).is_some_and(|call| only_changes(&call.name))
            })
        }
        Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
            of_all(flow.body.iter().chain(&flow.branch))
        }
        Stmt::For(parts, _) => of_all(&parts.2.body),
        Stmt::Block(block) => of_all(&**block),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    pub(super) fn block(&mut self, block: &'a rhai::StmtBlock, usage: Usage) -> Source {
        let Some((last, others)) = block.statements().split_last() else { return Source::default() };
        let outer = self.locals.len();
        for statement in others {
            self.statement(statement, Usage::Dropped);
        }
        let result = self.statement(last, usage);
        self.locals.truncate(outer);
        result
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt, usage: Usage) -> Source {
        let outer = self.changing;
        self.changing = outer.or_else(|| self.local(changed_variable(statement)?));
        let result = self.statement_parts(statement, usage);
        self.changing = outer;
        result
    }

    fn statement_parts(&mut self, statement: &'a Stmt, usage: Usage) -> Source {
        match statement {
            Stmt::Expr(expr) => return self.expr(expr, usage),
            Stmt::FnCall(call, position) => return self.call(call, None, usage, *position),
            Stmt::Block(block) => return self.block(block, usage),
            Stmt::If(flow, _) => {
                self.expr(&flow.expr, Usage::Used);
                return self.block(&flow.body, usage).or(self.block(&flow.branch, usage));
            }
            Stmt::Switch(parts, _) => {
                self.expr(&parts.0, Usage::Used);
                let mut result = Source::default();
                for arm in &parts.1.expressions {
                    self.expr(&arm.lhs, Usage::Used);
                    result = result.or(self.expr(&arm.rhs, usage));
                }
                return result;
            }
            Stmt::TryCatch(flow, _) => {
                let result = self.block(&flow.body, usage);
                let outer = self.locals.len();
                if let Some(name) = syntax::variable_name(&flow.expr) {
                    self.declare(name, Original::Nothing, Root::Unknown.into());
                }
                self.block(&flow.branch, Usage::Dropped);
                self.locals.truncate(outer);
                return result;
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.repeating(|reader| {
                    reader.expr(&flow.expr, Usage::Used);
                    reader.block(&flow.body, Usage::Dropped);
                });
                // `break` can give anything.
                return Root::Unknown.into();
            }
            Stmt::For(parts, _) => {
                let items = self.expr(&parts.2.expr, Usage::Used);
                let outer = self.locals.len();
                self.repeating(|reader| {
                    if let Some(counter) = &parts.1 {
                        reader.declare(&counter.name, Original::Nothing, Root::Plain.into());
                    }
                    reader.declare(&parts.0.name, Original::Items(path(&parts.2.expr)), items.item());
                    reader.block(&parts.2.body, Usage::Dropped);
                });
                self.locals.truncate(outer);
                return Root::Unknown.into();
            }
            Stmt::Var(parts, ..) => {
                let value = self.expr(&parts.1, Usage::Used);
                // Each use of the variable then stands for the closure, and shows how that is called.
                if let [(Root::Function(body), 0)] = value.0[..] {
                    let variable = self.declare(&parts.0.name, Original::Nothing, Source::default());
                    self.outline.variables[variable].closure = Some(body);
                } else {
                    let first_value = (self.argument(&parts.1).0, value.clone());
                    let variable = self.declare(&parts.0.name, original(&parts.1), value);
                    self.outline.variables[variable].first_value = Some(first_value);
                }
            }
            Stmt::Assignment(parts) => {
                self.assignment(&parts.1.lhs, &parts.1.rhs, parts.0.is_op_assignment())
            }
            Stmt::Return(Some(value), ..) => {
                let value = self.expr(value, Usage::Used);
                self.assign(Root::Returned(self.body).into(), value);
            }
            _ => self.operands(statement.into()),
        }
        Source::default()
    }

    pub(super) fn operands(&mut self, node: ASTNode<'a>) {
        for child in syntax::children(node) {
            if let ASTNode::Expr(expr) = child {
                self.expr(expr, Usage::Used);
            }
        }
    }

    fn assignment(&mut self, target: &'a Expr, value: &'a Expr, reads_first: bool) {
        let mut source = self.expr(value, Usage::Used);
        let chain = Chain::of(target);
        let root = syntax::variable_name(chain.as_ref().map_or(target, |chain| chain.root));
        // A closure has its own copy of a constant.
        if let Some(name) = root.filter(|name| self.constant(name).is_some())
            && self.outline.bodies[self.body].parent.is_none()
        {
            let fault = Fault::new(format!("`{name}` is a constant, and cannot be changed"))
                .help("declare it with `let` to make it a field");
            self.outline.faults.push(fault.at(|| self.location(target.start_position())));
        }
        let place = match chain {
            Some(chain) => self.chain(&chain, Ending::Assigned { value, reads_first }),
            None if let Some(local) = root.and_then(|name| self.local(name)) => {
                self.note_change(local, Vec::new(), target.position());
                Root::Variable(local).into()
            }
            None => self.expr(target, Usage::Used),
        };
        // `+=` on an array adds an item.
        if reads_first {
            source = source.clone().held().or(source);
        }
        self.assign(place, source);
    }
}
