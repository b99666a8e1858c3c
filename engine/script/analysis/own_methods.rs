//! Finds the method calls that may reach a closure in a map, which Rhai prefers to any function.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, Stmt};

use super::{Callback, Program};
use crate::script::syntax::{self, Chain, Closure, Link};

/// The keys that are given something that may be a function pointer, if the game makes any. A key that is
/// worked out is taken to be any string in the scripts, or any name that no function has.
pub fn method_keys(program: &Program, is_provided: &dyn Fn(&str, usize) -> bool) -> Option<BTreeSet<String>> {
    let mut keys = BTreeSet::new();
    let mut computable = BTreeSet::new();
    let mut computes_keys = false;
    let mut called = BTreeSet::new();
    let mut makes_pointers = false;
    for (index, script) in program.scripts.iter().enumerate() {
        let bodies = program.functions_of(index).iter().map(|function| (&function.body).into());
        let mut callbacks = BTreeSet::new();
        let mut visit = |node: ASTNode| {
            let mut note = |key: Option<&str>, value: &Expr| {
                if may_be_pointer(value) {
                    computes_keys |= key.is_none();
                    keys.extend(key.map(String::from));
                }
            };
            match node {
                _ if let Some(closure) = Closure::of(node) => {
                    makes_pointers |= !callbacks.contains(&closure.position);
                    return false;
                }
                ASTNode::Expr(Expr::Map(parts, _)) => {
                    parts.0.iter().for_each(|(key, value)| note(Some(&key.name), value));
                    computable.extend(parts.0.iter().map(|(key, _)| key.name.to_string()));
                }
                ASTNode::Expr(Expr::StringConstant(text, _)) => drop(computable.insert(text.to_string())),
                ASTNode::Stmt(Stmt::Assignment(parts)) if let Some(chain) = Chain::of(&parts.1.lhs) => {
                    match chain.links[chain.links.len() - 1].expr {
                        Expr::Property(property, _) => note(Some(&property.2), &parts.1.rhs),
                        Expr::IntegerConstant(..) => {}
                        key => note(literal(key), &parts.1.rhs),
                    }
                }
                ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => {
                    for call in chain.links.iter().filter_map(Link::method) {
                        called.insert(call.name.to_string());
                        callbacks.extend(
                            Callback::of(program, index, call, &call.args)
                                .map(|found| found.closure.position),
                        );
                        if program.named(index, &call.name).is_empty()
                            && !is_provided(&call.name, call.args.len() + 1)
                        {
                            computable.insert(call.name.to_string());
                        }
                        if let ("set", [key, value]) = (call.name.as_str(), &call.args[..]) {
                            note(literal(key), value);
                        }
                    }
                }
                ASTNode::Expr(expr) if let Some(name) = syntax::variable_name(expr) => {
                    makes_pointers |= !program.named(index, name).is_empty();
                }
                _ => makes_pointers |= syntax::call(node).is_some_and(|(call, _)| call.name == "Fn"),
            }
            true
        };
        for root in script.top_level.iter().map(ASTNode::from).chain(bodies) {
            syntax::walk(root, &mut visit);
        }
    }
    if computes_keys {
        keys.append(&mut computable);
    }
    keys.retain(|key| called.contains(key));
    makes_pointers.then_some(keys)
}

fn literal(key: &Expr) -> Option<&str> {
    if let Expr::StringConstant(key, _) = key { Some(key) } else { None }
}

fn may_be_pointer(expr: &Expr) -> bool {
    match expr {
        Expr::FnCall(call, _) => !call.is_operator_call(),
        Expr::Array(..) | Expr::Map(..) | Expr::InterpolatedString(..) | Expr::And(..) | Expr::Or(..) => {
            false
        }
        Expr::DynamicConstant(..) => true,
        _ => !expr.is_constant(),
    }
}
