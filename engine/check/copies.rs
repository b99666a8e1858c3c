//! Changes to a copy that is never used again, or never put back.

use super::Survey;
use crate::fault::Fault;
use crate::script::{Change, Holder, Original, Variable};
use crate::world::Value;

pub fn check(survey: &Survey, script: usize) -> Vec<Fault> {
    let variables = survey.outlines[script].variables.iter();
    variables.filter_map(|variable| check_variable(survey, script, variable)).collect()
}

fn check_variable(survey: &Survey, script: usize, variable: &Variable) -> Option<Fault> {
    let change = lost_change(survey, script, variable).or_else(|| edit_of_item(survey, variable))?;
    let is_closure = survey.outlines[script].bodies[variable.body].parent.is_some();
    let (original, cure) = match &variable.original {
        Original::Nothing => return None,
        Original::Argument if is_closure => (
            "the argument".into(),
            "return it; to change each item, write `items.for_each(|| this.x += 1)`".into(),
        ),
        Original::Argument => ("the argument".into(), "return it, or change the field itself".into()),
        Original::Field(of) => (format!("`{of}`"), format!("change `{of}` itself")),
        Original::Indexed(of) => {
            (format!("an item of `{of}`"), "change the item itself, or put this back".into())
        }
        Original::Items(Some(of)) => (
            format!("an item of `{of}`"),
            format!("write `for i in 0..{of}.len() {{ }}`, and change `{of}[i]`"),
        ),
        Original::Items(None) => ("an item".into(), "change the item itself, by its index".into()),
    };
    let fault = Fault::new(format!("`{}` is a copy of {original}, so this change is lost", variable.name));
    Some(fault.help(cure).warning().at(|| change.location.clone()))
}

/// The first change that nothing reads, if none from there on can outlive the variable.
fn lost_change<'a>(survey: &Survey, script: usize, variable: &'a Variable) -> Option<&'a Change> {
    let kinds = |source| survey.flow.kinds(script, source);
    let is_copied = |holder: &'a Holder| match holder {
        Holder::OfProperty(value) => kinds(value).is_plain(),
        // An entity can be indexed too, but only by a name.
        Holder::OfItem(value, index) => {
            kinds(value).is_plain() || !(kinds(value).has_entity() || kinds(index).has_text())
        }
    };
    let is_lost = |change: &'a Change| {
        change.holders.iter().all(is_copied)
            && !change.method.as_ref().is_some_and(|method| survey.redefines(script, method))
            && !(change.is_result && survey.flow.result_may_be_used(script, change.body))
    };
    // A last `y += 10` after a row of draws does no harm.
    let is_a_slip =
        |change: &&Change| !change.holders.is_empty() || change.method.is_some() || !variable.is_read();
    let mut unread = variable.unread_changes();
    if unread.clone().all(is_lost) { unread.find(is_a_slip) } else { None }
}

/// A change to a key of a loop's variable, where the loop is over a field's maps. It is seldom meant to be lost,
/// even if the loop reads it.
fn edit_of_item<'a>(survey: &Survey, variable: &'a Variable) -> Option<&'a Change> {
    let Original::Items(Some(of)) = &variable.original else { return None };
    let starts_with_maps = super::traps::declared(survey, of)
        .is_some_and(|value| matches!(value.items(), Ok([Value::Map(_), ..])));
    let holds_maps = of.contains('.') && (starts_with_maps || survey.given_maps.contains(of));
    let is_edit =
        |change: &&Change| change.method.is_none() && matches!(change.holders[..], [Holder::OfProperty(_)]);
    variable.changes.iter().find(is_edit).filter(|_| holds_maps && !variable.is_passed_on)
}
