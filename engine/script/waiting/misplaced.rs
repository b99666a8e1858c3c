//! Finds the waits that would fail, or that nothing would go on from.

use rhai::{ASTNode, Position};

use super::{Awaited, Calls, NEVER_WAITING};
use crate::fault::Fault;
use crate::script::analysis::Program;
use crate::script::syntax::{self, Chain, written_name};

const CURE: &str = "put the waiting in a function of its own, and start that with this.send(\"name\")";

/// For a `wait` that is reached in a function as it was written.
pub fn cannot_wait() -> Fault {
    Fault::new(
        "`update`, `late_update`, `draw` and closures cannot wait, nor can a function whose `this` is a value or another entity",
    )
    .help(CURE)
}

pub fn misplaced_waits(program: &Program, script: usize, is_wait_taken: [bool; 2]) -> Vec<Fault> {
    let can_wait = |function: usize| program.functions[function].resumable.is_some();
    let calls = Calls { program, script, is_wait_taken, can_wait: &can_wait };
    let name = |function: usize| written_name(&program.functions[function].definition.name);
    let mut findings = Vec::new();
    let mut report = |fault: Fault, position: Position| {
        findings.push(fault.at(|| program.scripts[script].location(position)))
    };
    for function in program.functions_of(script) {
        let own_name = function.definition.name.as_str();
        let subject = match own_name {
            _ if function.is_closure() => Some("a closure".to_owned()),
            _ => NEVER_WAITING.contains(&own_name).then(|| format!("`{own_name}`")),
        };
        syntax::walk((&function.body).into(), &mut |node| {
            match (calls.awaited_at(node), &subject) {
                (Some((Awaited::Time, position)), Some(subject)) => {
                    report(Fault::new(format!("{subject} cannot wait")).help(CURE), position)
                }
                (Some((Awaited::Function(callee), position)), Some(subject)) => {
                    let is_message = program.functions[callee].script == script
                        && program.functions[callee].parameters.len() <= 1;
                    let cure = format!("start it with this.send(\"{}\")", name(callee));
                    let fault = Fault::new(format!("`{}` waits, which {subject} cannot", name(callee)));
                    report(fault.help(if is_message { &cure } else { CURE }), position)
                }
                (Some((_, position)), None) if own_name == "on_destroy" => {
                    let fault =
                        Fault::new("a wait ends with its entity, so `on_destroy` never goes on from here");
                    report(fault.help("send a message to an entity that lives on").warning(), position)
                }
                _ => {}
            }
            if let ASTNode::Expr(expr) = node
                && let Some(chain) = Chain::of(expr)
            {
                let on_others = chain.links.iter().skip(calls.awaited_on_this(&chain).is_some().into());
                for (link, callee) in on_others.filter_map(|link| Some((link, calls.awaited_method(link)?))) {
                    let name = name(callee);
                    let fault = Fault::new(format!("`{name}` waits, so it can be a method only of `this`"));
                    let cure = format!(
                        "have an entity run its own with e.send(\"{name}\"), or pass the value as an argument"
                    );
                    report(fault.help(cure), link.expr.position());
                }
            }
            true
        });
    }
    findings
}
