//! Rhai that is legal, and does not do what it seems to.

use super::Survey;
use super::calls::CallSite;
use crate::fault::Fault;
use crate::script::{Argument, Hook, JOINING_CURE, Root, Usage, changing_method, only_changes};
use crate::world::{Property, Value};

pub fn check_call(survey: &Survey, call: &CallSite) -> Vec<Fault> {
    let checks =
        [check_arguments, super::floats::check_range, check_late_timer, check_result, check_for_each];
    checks.into_iter().filter_map(|check| check(survey, call)).collect()
}

fn check_arguments(survey: &Survey, call: &CallSite) -> Option<Fault> {
    // Where `this` may be a map, nothing is known of its keys.
    let is_unknown = |argument: &Argument| {
        matches!(argument, Argument::Path(path) | Argument::Quotient(path, _)
            if call.site.may_bind_this && path.starts_with("this.") && changing_method(call.name).is_none())
    };
    let arguments = call.arguments.iter().map(|(argument, _)| argument);
    let arguments = Vec::from_iter(
        arguments.map(|argument| if is_unknown(argument) { &Argument::Unknown } else { argument }),
    );
    let is_degrees = |argument: &Argument| {
        matches!(argument, Argument::Path(path) if path.ends_with(".angle"))
            || matches!(argument, Argument::Int(7..))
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
        ("after" | "every", &[_, _, Argument::Text(name)])
        | ("send", &[_, Argument::Text(name)])
        | ("broadcast", &[Argument::Text(name)])
            if let Some(Some(parameter)) = survey.needed_parameters.get(name) =>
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
                && !survey.runs_when_paused =>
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
        ("..", &[Argument::Text(_), _] | &[_, Argument::Text(_)]) => {
            Fault::new("a range needs integers, and this is a string").help(JOINING_CURE)
        }
        (".." | "..=", &[&Argument::Int(from), &Argument::Int(to)]) if from > to => {
            Fault::new("a range counts only upwards, so this one is empty")
                .help(format!("to count down to {to}, write range({from}, {}, -1)", to.saturating_sub(1)))
                .warning()
        }
        (name, &[Argument::Path(path), ..])
            if let Some(list) = changing_method(name)
                && !call.is_method
                && call.module.is_none()
                && path.contains('.')
                && !survey.redefines(call.site.script, name) =>
        {
            Fault::new(format!("this changes a copy of `{path}`"))
                .help(format!("write `{path}.{name}({list})`"))
                .warning()
        }
        _ => return None,
    })
}

fn check_late_timer(_: &Survey, call: &CallSite) -> Option<Fault> {
    let is_late = matches!(call.name, "after" | "every" | "sequence" | "tween")
        && matches!(call.arguments, [(Argument::Path(owner), _), ..] if owner == "this")
        && call.site.function == Hook::Destroy.name()
        && !call.site.may_bind_this;
    is_late.then(|| {
        Fault::new("timers end with their entity, so this will never run")
            .help("set it on an entity that lives on")
            .warning()
    })
}

/// A use of the `()` that a method gives when it changes its receiver.
fn check_result(survey: &Survey, call: &CallSite) -> Option<Fault> {
    let name = call.name;
    let script = call.site.script;
    let flow = &survey.flow;
    let receiver = call.sources.first()?;
    let gives_nothing = only_changes(name)
        || name == "for_each"
        || (name == "remove" && flow.kinds(script, receiver).is_text());
    let is_used = || match call.usage {
        Usage::Dropped => false,
        Usage::Used => true,
        // Beside another result, a last `()` may well be meant.
        Usage::Last => {
            flow.result_is_used(script, call.site.body) && flow.returns_nothing(script, call.site.body)
        }
    };
    if !gives_nothing || !is_used() || call.module.is_some() || survey.redefines(script, name) {
        return None;
    }
    let cure = match name {
        "make_upper" => "for a changed copy, write `text.to_upper()`",
        "make_lower" => "for a changed copy, write `text.to_lower()`",
        "crop" => "for a changed copy, write `text.sub_string(start, length)`",
        "for_each" => "for an array of results, write `items.map(|item| item * 2)`",
        _ => "call it on a variable in a statement of its own, and then use the variable",
    };
    Some(Fault::new(format!("`{name}` changes its value in place, and gives ()")).help(cure).warning())
}

/// `items.for_each(|item| item.x += 1)`.
fn check_for_each(survey: &Survey, call: &CallSite) -> Option<Fault> {
    let ("for_each", [_, callback]) = (call.name, call.sources) else { return None };
    let [(Root::Function(body), 0)] = callback.0[..] else { return None };
    let outline = &survey.outlines[call.site.script];
    let [parameter] = outline.bodies[body].parameters[..] else { return None };
    let parameter = &outline.variables[parameter];
    let change = parameter.changes.iter().find(|change| !change.holders.is_empty())?;
    let fault =
        Fault::new(format!("`for_each` gives the index as `{}`, and the item as `this`", parameter.name));
    let fault = fault.help("write `items.for_each(|| this.x += 1)`").warning().at(|| change.location.clone());
    Some(fault).filter(|_| !survey.redefines(call.site.script, call.name))
}

/// A saved name that is near `name` and never loaded, when all saved names are known and `name` is not one.
fn saved_instead(survey: &Survey, name: &str) -> Option<String> {
    let saved = survey.saved.as_ref().filter(|saved| !saved.contains(name))?;
    let loaded = survey.loaded.as_ref()?;
    saved.nearest(name).filter(|meant| !loaded.contains(meant))
}

pub fn no_interpolation() -> Fault {
    Fault::new("`${...}` is filled in only between backticks")
        .help("put backticks in place of the quotes")
        .warning()
}

pub fn no_escapes() -> Fault {
    Fault::new("between backticks, `\\n` is a backslash and an n")
        .help("write ${\"\\n\"} in its place")
        .warning()
}

/// A script's starting value for the field at `path`.
pub fn declared<'a>(survey: &'a Survey, path: &str) -> Option<&'a Value> {
    let (owner, name) = path.split_once('.')?;
    let values = if owner == "game" { &survey.game_values } else { &survey.entity_values };
    values.get(&survey.game.catalogue.symbols.find(name)?).copied()
}
