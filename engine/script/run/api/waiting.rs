//! `wait`, and the functions that a function's resumable form calls in its place.

use super::effects::steps;
use super::{Arguments, Native, done, natives_list};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::script::run::interpreter::RangeCursor;
use crate::script::standard::to_dynamic;
use crate::script::waiting::cannot_wait;
use crate::script::{Host, Mode};
use crate::world::{Symbol, Value};

pub const NATIVES: &[Native] = natives_list! {
    Pure "wait(seconds?)"
    "[Stops](scripting.md#waiting) this function, and goes on with it later: after so many seconds, rounded as a timer's are, or else in the next step."
    "for i in 0..3 { shoot(); wait(0.5); }"
    |host, _| Err(match host.mode {
        Mode::Load => Fault::new("the top level of a script cannot wait").help("do this in `init`"),
        _ if host.is_in_hook() => cannot_wait(),
        _ => Fault::new("only an entity can wait").help("a test lets time pass with step()"),
    });

    Reads "e.is_waiting(function)"
    "Whether a function of that name has stopped at a `wait` on the entity. `cancel` ends it."
    r#"if !this.is_waiting("shoot") { this.send("shoot"); }"#
    |host, given| {
        let name = timed_function(host, given.text(1)?)?;
        let tasks = given.entity(host, 0)?.tasks.iter();
        Ok(tasks.flat_map(|tasks| tasks.waits()).any(|(_, wait)| host.game.waits_in(wait, name)).into())
    };
};

/// No script can write their names.
pub const INTRINSICS: &[Native] = natives_list! {
    Pure "$resume(function)" "" "" |host, given| Ok(Value::Int(host.enter_resumable(given.at(0).whole()? as usize).into()));
    Pure "$kept()" "" "" |host, _| Ok(host.take_kept_locals());
    Changes "$wait(site, seconds, locals)" "" ""
    |host, given| host.begin_wait(site(given)?, Some(steps(host, given.at(1))?), given.at(2)).map(|()| Value::Unit);
    Changes "$wait_a_step(site, locals)" "" "" |host, given| host.begin_wait(site(given)?, None, given.at(1)).map(|()| Value::Unit);
    Pure "$is_innermost()" "" "" |host, _| Ok(host.is_in_innermost_frame().into());
    Pure "$has_stopped()" "" "" |host, _| Ok(host.is_stopping().into());
    Pure "$stop(site, locals)" "" "" |host, given| host.add_frame(site(given)?, given.at(1)).map(|()| Value::Unit);
    Pure "$items(sequence)" "" "" items;
    Pure "$has_item(items, round)" "" "" |_, given| Ok(item(given)?.is_some().into());
    Pure "$item(items, round)" "" "" |_, given| Ok(item(given)?.into());
};

fn site(given: Arguments) -> Result<u32> {
    given.at(0).whole().map(|site| site as u32)
}

/// One that a timer can call, or that can wait.
pub(super) fn timed_function(host: &Host, name: &str) -> Result<Symbol> {
    let game = &host.game;
    let can_wait =
        |&name: &Symbol| game.wait_sites.iter().any(|site| game.functions[site.function].name == name);
    super::entities::message(host, name)
        .or_else(|fault| game.catalogue.symbols.find(name).filter(can_wait).ok_or(fault))
}

/// What a `for` loop steps through, as plain data; or `()` if it cannot.
fn items(host: &mut Host, given: Arguments) -> Result<Value> {
    let sequence = given.at(0);
    let cursor = match sequence {
        Value::Array(_) | Value::Range(..) | Value::InclusiveRange(..) => return Ok(sequence.clone()),
        Value::Str(text) => return host.spend(text.len()).map(|()| Value::array(text.chars())),
        Value::Map(_) => None,
        _ => RangeCursor::over(&to_dynamic(sequence)?),
    };
    let Some(cursor) = cursor else { return done() };
    let items = Vec::from_iter(std::iter::from_fn(|| cursor.advance()).take(limits::WAITING_ROUNDS + 1));
    if items.len() > limits::WAITING_ROUNDS {
        let fault = Fault::new(format!(
            "a loop that waits has more items than the limit of {}",
            limits::shown::WAITING_ROUNDS
        ));
        return Err(fault.help("count in a variable, with `while`"));
    }
    host.spend(items.len()).map(|()| Value::array(items))
}

fn item(given: Arguments) -> Result<Option<Value>> {
    let round = given.at(1).whole()?;
    Ok(match *given.at(0) {
        Value::Range(first, end) => first.checked_add(round).filter(|&number| number < end).map(Value::Int),
        Value::InclusiveRange(first, last) => {
            first.checked_add(round).filter(|&number| number <= last).map(Value::Int)
        }
        ref items => items.items()?.get(round as usize).cloned(),
    })
}
