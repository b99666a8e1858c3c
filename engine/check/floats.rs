//! Floats where Rhai takes only integers: in an index, at an end of a range, and before `in` a range.

use super::calls::CallSite;
use super::{Site, Survey};
use crate::fault::Fault;
use crate::script::{Argument, FLOAT_IN_RANGE_CURE, Mention, Root, Source};

/// How many calls and variables a value is followed back through, so that the work stays linear.
const DEEPEST: usize = 6;

const FLOAT_PROPERTIES: [&str; 7] = ["x", "y", "vx", "vy", "width", "height", "angle"];

/// An expression, as the outline has it.
type Operand<'a> = (&'a Argument, &'a Source);

pub fn check_index(survey: &Survey, site: Site, index: Operand) -> Option<Fault> {
    is_float(survey, site, index, DEEPEST)
        .then(|| Fault::new("an index needs an integer, and this is a float").help("use to_int()"))
}

pub fn check_range(survey: &Survey, call: &CallSite) -> Option<Fault> {
    let is_float = |operand| is_float(survey, call.site, operand, DEEPEST);
    let is_range = |source| matches!(call_of(survey, call.site, source), Some((".." | "..=", _)));
    match (call.name, &operands(call.arguments, call.sources)[..]) {
        (".." | "..=", &[from, to]) if is_float(from) || is_float(to) => {
            Some(Fault::new("a range needs integers, and this is a float").help("use to_int()"))
        }
        ("contains", &[(_, range), item]) if is_range(range) && is_float(item) => {
            Some(Fault::new("a float cannot be looked for in a range").help(FLOAT_IN_RANGE_CURE))
        }
        _ => None,
    }
}

fn operands<'a, T>(arguments: &'a [(Argument, T)], sources: &'a [Source]) -> Vec<Operand<'a>> {
    arguments.iter().map(|(argument, _)| argument).zip(sources).collect()
}

/// The name and the operands, if the value is only ever that of one call of Rhai's or the engine's.
fn call_of<'a>(survey: &'a Survey, site: Site, source: &Source) -> Option<(&'a str, Vec<Operand<'a>>)> {
    let [(Root::Call(index), 0)] = source.0[..] else { return None };
    let (_, mention, _) = &survey.outlines[site.script].mentions[index];
    let Mention::Call { module: None, name, arguments, sources, .. } = mention else { return None };
    let is_own = survey.function_names[site.script].contains(name)
        || survey.callable.contains(name)
        || survey.game.settings.registered.iter().any(|native| native.name() == name);
    (!is_own).then(|| (name.as_str(), operands(arguments, sources)))
}

/// Whether it is sure to be one, or else a vector made with one.
fn is_float(survey: &Survey, site: Site, (argument, source): Operand, depth: usize) -> bool {
    let is_float = |operand| depth > 0 && is_float(survey, site, operand, depth - 1);
    match (argument, &source.0[..]) {
        (Argument::Float, _) => return true,
        (Argument::Path(path), _) if let Some(name) = path.strip_prefix("this.") => {
            return !site.may_bind_this && FLOAT_PROPERTIES.contains(&name);
        }
        (Argument::Path(_), &[(Root::Variable(index), 0)]) => {
            let variable = &survey.outlines[site.script].variables[index];
            let value = variable.first_value.as_ref().filter(|_| variable.changes.is_empty());
            return value.is_some_and(|(argument, source)| is_float((argument, source)));
        }
        _ => {}
    }
    let Some((name, given)) = call_of(survey, site, source) else { return false };
    match (name, &given[..]) {
        ("mouse_x" | "mouse_y" | "time" | "rand" | "sqrt" | "sin" | "cos" | "to_float", _) => true,
        // These give an integer for an integer.
        ("floor" | "ceiling" | "round" | "int" | "abs" | "-", &[only]) => is_float(only),
        ("-" | "*" | "/" | "%", &[left, right]) => is_float(left) || is_float(right),
        // A string and a float add up to a string, which is a map's index.
        ("+", &[(Argument::Int(_), _), other] | &[other, (Argument::Int(_), _)]) => is_float(other),
        ("+", &[left, right]) => is_float(left) && is_float(right),
        _ => false,
    }
}
