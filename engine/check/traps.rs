//! Rhai that is legal, and does not do what it seems to.

use super::Survey;
use super::calls::CallSite;
use crate::fault::{Fault, nearest};
use crate::script::{Argument, Hook, Mention, Outline, changes_receiver};
use crate::world::{Property, Value};

pub fn check_call(survey: &Survey, call: &CallSite) -> Option<Fault> {
    let arguments: Vec<&Argument> = call.arguments.iter().map(|(argument, _)| argument).collect();
    let is_degrees = |argument: &Argument| {
        matches!(argument, Argument::Path(path) if path.ends_with(".angle"))
            || matches!(argument, Argument::Int(7..))
    };
    let is_float = |argument: &&Argument| {
        matches!(argument, Argument::Path(path) if ["this.x", "this.y", "this.vx", "this.vy", "this.width", "this.height", "this.angle"].contains(&path.as_str()))
            || **argument == Argument::Float
    };
    Some(match (call.name, &arguments[..]) {
        ("/", &[&Argument::Int(a), &Argument::Int(b)]) if a.checked_rem(b).is_some_and(|rest| rest != 0) => {
            Fault::new(format!("{a} / {b} is {}, as integers divide to an integer", a / b))
                .help(format!("write {a}.0 / {b}"))
                .warning()
        }
        ("*", &[Argument::Quotient(path, divisor), factor])
            if *factor != Argument::Int(*divisor)
                && matches!(declared(survey, path), Some(Value::Int(_))) =>
        {
            Fault::new(format!(
                "`{path}` is an integer, so the division drops its fraction before this multiplies"
            ))
            .help("multiply first, or divide by a float")
            .warning()
        }
        ("print" | "draw_text", &[Argument::Text(text), ..]) if text.contains("${") => no_interpolation(),
        ("after" | "every" | "sequence" | "tween", &[Argument::Path(owner), ..])
            if owner == "this" && call.function == Hook::Destroy.name() =>
        {
            Fault::new("timers end with their entity, so this will never run")
                .help("set it on an entity that lives on")
                .warning()
        }
        ("after" | "every", &[_, _, Argument::Text(name)])
        | ("send", &[_, Argument::Text(name)])
        | ("broadcast", &[Argument::Text(name)])
            if let Some(parameter) = needed_parameter(survey, name) =>
        {
            Fault::new(format!("`{name}` is given no `{parameter}`, so that will be ()"))
                .help("pass it after the function's name")
                .warning()
        }
        ("load", &[Argument::Text(name), _]) if let Some(saved) = saved_instead(survey, name) => {
            Fault::new(format!("nothing saves `{name}`")).help(format!("did you mean `{saved}`?")).warning()
        }
        ("set_paused", _)
            if !call.is_in_test(survey)
                && !survey.assigned.contains(&Property::RunWhenPaused)
                && survey
                    .game
                    .templates
                    .all
                    .iter()
                    .all(|template| !template.entity.shared.run_when_paused) =>
        {
            Fault::new("no entity runs while the game is paused, so nothing can unpause it")
                .help("give one run_when_paused = true")
                .warning()
        }
        ("pressed" | "triggered" | "released" | "repeated", &[Argument::Text(name), ..])
            if !call.is_in_test(survey)
                && survey
                    .game
                    .manifest
                    .bindings
                    .get(name)
                    .is_ok_and(|keys| keys.meets(&survey.game.manifest.quit_buttons)) =>
        {
            Fault::new(format!("`{name}` also ends the game"))
                .help("to have the key for yourself, put quit_keys = [] at the top of game.toml")
                .warning()
        }
        ("/" | "%", &[Argument::Int(_), Argument::Int(0)]) => Fault::new("this divides by zero"),
        ("sin" | "cos" | "tan", &[angle]) if is_degrees(angle) => {
            Fault::new(format!("`{}` takes radians, and this looks like degrees", call.name))
                .help("use direction(degrees), or to_radians()")
                .warning()
        }
        (".." | "..=", ends) if ends.iter().any(is_float) => {
            Fault::new("a range needs integers, and this is a float").help("use to_int()")
        }
        (name, &[Argument::Path(path), ..])
            if changes_receiver(name) && !call.is_method && path.contains('.') =>
        {
            Fault::new(format!("this changes a copy of `{path}`"))
                .help(format!("write {path}.{name}(...)"))
                .warning()
        }
        _ => return None,
    })
}

/// The parameter that every function of this name uses without seeing whether it came.
fn needed_parameter<'a>(survey: &'a Survey, name: &str) -> Option<&'a str> {
    let game = survey.game;
    let symbol = survey.game.catalogue.symbols.find(name)?;
    let needs = game.functions.iter().filter(|function| function.name == symbol).map(|function| {
        let [parameter] = &function.parameters[..] else { return None };
        let is_used = survey.outlines[function.script].mentions.iter().any(|(inside, mention, _)| {
            inside == name && matches!(mention, Mention::Use { local, .. } if local == parameter)
        });
        let text = &game.scripts[function.script].text;
        let is_optional =
            ["??", "== ()", "!= ()"].iter().any(|test| text.contains(&format!("{parameter} {test}")));
        (is_used && !is_optional).then_some(parameter.as_str())
    });
    needs.collect::<Option<Vec<_>>>()?.first().copied()
}

/// A saved name that is near `name` and never loaded, when all saved names are known and `name` is not one.
fn saved_instead<'a>(survey: &'a Survey, name: &str) -> Option<&'a str> {
    let saved = survey.saved.as_ref().filter(|saved| !saved.contains(name))?;
    let loaded = survey.loaded.as_ref()?;
    saved
        .get(nearest(name, &Vec::from_iter(saved))?)
        .filter(|meant| !loaded.contains(*meant))
        .map(String::as_str)
}

pub fn no_interpolation() -> Fault {
    Fault::new("`${...}` is filled in only between backticks")
        .help("write `...` in place of \"...\"")
        .warning()
}

/// A script's starting value for the field at `path`.
fn declared<'a>(survey: &'a Survey, path: &str) -> Option<&'a Value> {
    let (owner, name) = path.split_once('.')?;
    let name = survey.game.catalogue.symbols.find(name)?;
    let mut fields = survey.game.scripts.iter().flat_map(|script| &script.fields);
    match owner {
        "game" => survey.game.starting_state.get(name),
        _ => fields.find(|(field, _)| *field == name).map(|(_, value)| value),
    }
}

/// Whether the array at `path` is known to hold maps, and not entities.
fn holds_maps(survey: &Survey, path: &str) -> bool {
    let starts_so =
        declared(survey, path).is_some_and(|value| matches!(value.items(), Ok([Value::Map(_), ..])));
    starts_so || survey.mentions().any(|mention| matches!(mention, Mention::Call { name, arguments, .. }
        if name == "push" && matches!(&arguments[..], [(Argument::Path(array), _), (Argument::Entries(_), _)] if array == path)))
}

/// Changes to a copy that is never used again, or never put back.
pub fn check_copies(survey: &Survey, outline: &Outline) -> Vec<Fault> {
    let mut findings = Vec::new();
    for (at, (function, start, _)) in outline.mentions.iter().enumerate() {
        let (Mention::Copy { local, .. } | Mention::Item { local, .. }) = start else { continue };
        let later = outline.mentions[at + 1..].iter().take_while(|(other, ..)| other == function).take(500);
        let mut later = later.filter(|(_, mention, _)| match mention {
            Mention::Use { local: named, .. }
            | Mention::Change { local: named }
            | Mention::Edit { local: named }
            | Mention::Copy { local: named, .. }
            | Mention::Item { local: named, .. } => named == local,
            _ => false,
        });
        let is_passed_on =
            later.clone().any(|(_, mention, _)| matches!(mention, Mention::Use { is_whole: true, .. }));
        let (lost, original, cure) = match start {
            Mention::Item { of, .. } => {
                let edit = later.find(|(_, mention, _)| matches!(mention, Mention::Edit { .. }));
                let cure = format!("write `for i in 0..{of}.len()`, and change `{of}[i]`");
                (edit.filter(|_| !is_passed_on && holds_maps(survey, of)), format!("an item of `{of}`"), cure)
            }
            _ => {
                let change = later.last().filter(|(_, mention, _)| matches!(mention, Mention::Change { .. }));
                match start {
                    Mention::Copy { of: Some(of), .. } => {
                        (change, format!("`{of}`"), format!("change `{of}` itself"))
                    }
                    _ => (
                        change.filter(|_| !is_passed_on),
                        "the argument".into(),
                        "return it, or change the field itself".into(),
                    ),
                }
            }
        };
        if let Some((.., location)) = lost {
            let fault = Fault::new(format!("`{local}` is a copy of {original}, so this change is lost"));
            findings.push(fault.help(cure).warning().at(|| location.clone()));
        }
    }
    findings
}
