//! Rhai's errors as faults, in words that name the cure.

use rhai::{Dynamic, EvalAltResult, Position};

use super::builtin_functions;
use super::foreign_names::cure_for;
use crate::fault::{Fault, shortened};
use crate::script::analysis::pointed_at;
use crate::script::run::Game;
use crate::script::standard::to_dynamic;
use crate::script::syntax::{CLOSURE, sentence, written_name};
use crate::value::Value;

pub const JOINING_CURE: &str = "`..` makes a range; join strings with `+`";
pub const FLOAT_IN_RANGE_CURE: &str =
    "a range holds only integers; use to_int(), or write `x >= low && x < high`";

/// What compiled code has thrown, which stays our own value until it must be shown.
#[derive(Clone)]
pub struct Thrown(pub Value);

/// A fault as an error that Rhai will carry, and put a position on.
pub fn throw(fault: Fault) -> Box<EvalAltResult> {
    Box::new(EvalAltResult::ErrorRuntime(Dynamic::from(fault), Position::NONE))
}

pub fn raise_at(fault: Fault, position: Position) -> Box<EvalAltResult> {
    placed(throw(fault), position)
}

pub fn placed(mut error: Box<EvalAltResult>, position: Position) -> Box<EvalAltResult> {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

pub fn unfit_closure() -> Fault {
    Fault::new("the closure has the wrong number of parameters for this call")
}

/// `script` is where `error`'s own position lies.
pub fn explain(game: &Game, mut script: Option<usize>, mut error: EvalAltResult) -> Fault {
    // A loop, since there may be thousands, and a page has little stack.
    let mut calls = Vec::new();
    while let EvalAltResult::ErrorInFunctionCall(name, source, inner, position) = error {
        calls.push((name, script, position));
        script = game.scripts.iter().position(|script| script.label == source).or(script);
        error = *inner;
    }
    let passing = |fault: Fault, script: Option<usize>, position: Position| match script
        .filter(|_| !position.is_none())
    {
        Some(script) => fault.passing(game.scripts[script].location(position)),
        None => fault,
    };
    let position = error.take_position();
    let fault = passing(reworded(game, script, error), script, position);
    calls.into_iter().rev().fold(fault, |fault, (name, script, position)| {
        let name = if name.contains('$') { "a closure" } else { written_name(pointed_at(&name).0) };
        passing(fault.leaving(name), script, position)
    })
}

fn reworded(game: &Game, script: Option<usize>, error: EvalAltResult) -> Fault {
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) | EvalAltResult::ErrorTerminated(thrown, _) => {
            let thrown = thrown.try_cast_result().map_or_else(Ok, |Thrown(value)| to_dynamic(&value));
            thrown.map_or_else(
                |fault| fault,
                |thrown| {
                    thrown.try_cast_result().unwrap_or_else(|other| {
                        Fault::new(format!("thrown: {}", shortened(&other.to_string())))
                    })
                },
            )
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.starts_with(CLOSURE) => {
            unfit_closure()
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            missing_function(game, script, &sentence(&format!(" {signature}"))[1..])
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            // A constant array or map is shared, and then Rhai names only the cell that holds it.
            let is_collection = matches!(found.as_str(), "array" | "map") || found.contains("RefCell<");
            let found = if is_collection { "an array or a map" } else { &found };
            let fault = Fault::new(sentence(&format!("expected {wanted}, found {found}")));
            match (wanted.as_str(), found) {
                ("i64", "f64") => {
                    fault.help("turn a float into an integer with to_int(); rand_int gives a random one")
                }
                ("bool", _) => {
                    fault.help("a condition must be true or false; compare it, as in `x != 0` or `e != ()`")
                }
                _ => fault,
            }
        }
        EvalAltResult::ErrorDotExpr(message, _) if message.ends_with("'()'") => {
            let name = message.split('\'').nth(1).unwrap_or("");
            Fault::new(format!("() (nothing) has no `{name}`"))
                .help("`find` and a map's missing key give (); test for that first")
        }
        EvalAltResult::ErrorDotExpr(ref message, _)
            if let [_, name, _, kind, ..] = message.split('\'').collect::<Vec<_>>()[..] =>
        {
            let fault = Fault::new(sentence(&format!("a value of type {kind} has no property `{name}`")));
            if ["length", "size", "count"].contains(&name) { fault.help("write .len()") } else { fault }
        }
        other => Fault::new(sentence(&other.to_string())),
    }
}

fn missing_function(game: &Game, script: Option<usize>, signature: &str) -> Fault {
    let (name, types) = signature.split_once(' ').unwrap_or((signature, "()"));
    let is_imported = name.contains("::");
    let (script, name) = match name.rsplit_once("::") {
        Some((alias, name)) => (script.and_then(|script| game.scripts[script].imported(alias)), name),
        None => (script, name),
    };
    let name = written_name(pointed_at(name).0);
    let own = script.into_iter().flat_map(|script| game.functions_of(script));
    let own: Vec<(String, String)> = own
        .map(|function| (written_name(&function.definition.name).into(), function.parameters.join(", ")))
        .collect();
    let natives = game.settings.natives().filter(|_| !is_imported);
    let forms: Vec<String> = natives
        .clone()
        .filter(|native| native.name() == name)
        .map(|native| crate::fault::call_forms(native.signature))
        .chain(
            own.iter().filter(|(own, _)| own == name).map(|(_, parameters)| format!("{name}({parameters})")),
        )
        .collect();
    let builtins = if is_imported { Default::default() } else { builtin_functions() };
    if !forms.is_empty() {
        Fault::new(format!("`{name}` is given the wrong number of arguments"))
            .help(format!("write {}", forms.join(" or ")))
    } else if builtins.iter().any(|(builtin, _)| builtin == name)
        || !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
    {
        let fault = Fault::new(format!("`{name}` cannot take {types}"));
        match name {
            ".." if types.contains("string") => fault.help(JOINING_CURE),
            "contains" if types.contains("range") && types.contains("float") => {
                fault.help(FLOAT_IN_RANGE_CURE)
            }
            ".." | "..=" => fault.help("a range needs integers; use to_int()"),
            _ if types.contains("()") => fault
                .help("() is nothing: `find`, a map's missing key and an argument that was not sent give it"),
            _ => fault,
        }
    } else {
        let known = natives
            .map(|native| native.name().into())
            .chain(own.into_iter().map(|(name, _)| name))
            .chain(builtins.into_iter().map(|(name, _)| name));
        unknown_function(name, known)
    }
}

/// With the way to say here what other languages say with that name.
pub fn unknown_function(name: &str, known: impl IntoIterator<Item = String>) -> Fault {
    // Rhai lists its operators, getters and closures as functions too.
    let is_callable =
        |known: &String| known.starts_with(|c: char| c.is_alphabetic() || c == '_') && !known.contains('$');
    let fault = Fault::unknown("function", name, known.into_iter().filter(is_callable));
    if let Some(cure) = cure_for(name) { fault.help(cure) } else { fault }
}
