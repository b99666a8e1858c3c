//! What `quick` calls on when an op must allocate, search, or run a function of Rhai's or the engine's. These
//! raise no error of the language: `None` leaves a case to `actions`, with nothing changed.

use std::rc::Rc;

use super::Window;
use super::near::Near;
use super::places::{self, fetch, follow, source};
use super::simple::{Simple, assign};
use crate::fault::Fault;
use crate::script::code::{Access, Action, Call, Code, Key, Op, Path, Register, Site, Source, Update};
use crate::script::run::Host;
use crate::script::run::api::Native;
use crate::script::standard::{Builtin, Meter, Operator, add_to, compare, copying_work, operate};
use crate::value::Value;

/// `a + b`, `a += b` and their like. A string that is not needed again grows in place.
#[inline(never)]
fn binary(registers: &mut Window, code: &Code, site: &Site, meter: &Meter) -> Option<()> {
    let constants = &code.constants[..];
    let (to, operator, a, b, is_assignment) = match site.action {
        Action::Binary { to, operator, a, b } => (to, operator, a, b, false),
        Action::Write { ref path, operator, from } => {
            (path.root.register()?, operator?, path.root, from, true)
        }
        _ => return None,
    };
    let left = source(registers, constants, a);
    let result = match (left, a.register()) {
        (Value::Str(_), Some(text))
            if operator == Operator::Add && (is_assignment || site.movable.has(text)) =>
        {
            grow(registers, constants, text, b, meter)?;
            if text == to {
                return Some(());
            }
            std::mem::take(&mut registers[usize::from(text)])
        }
        _ if is_assignment => {
            left.is_plain().then_some(())?;
            operate(operator, left, source(registers, constants, b), meter).filter(Value::is_plain)?
        }
        // `actions` adds to these in place.
        (Value::Array(_) | Value::Map(_), _) if operator == Operator::Add => return None,
        _ => operate(operator, left, source(registers, constants, b), meter)?,
    };
    registers[usize::from(to)].set_by_parts(result);
    Some(())
}

fn grow(
    registers: &mut Window,
    constants: &[Value],
    text: Register,
    more: Source,
    meter: &Meter,
) -> Option<()> {
    let (below, rest) = registers.split_at_mut(text.into());
    let (text, above) = rest.split_first_mut().filter(|(text, _)| copying_work(text) < 4)?;
    add_to(text, places::beside(below, above, constants, more)?, meter)
}

/// What `object.key` is, wherever it is to be found, unless it is missing.
#[inline(never)]
pub fn get_key(host: &Host, registers: &mut Window, to: Register, object: Register, key: &Key) -> Option<()> {
    let value = places::read_key(host, &registers[usize::from(object)], key)?;
    registers[usize::from(to)].set_by_parts(value);
    Some(())
}

#[inline(never)]
pub fn get_item(
    registers: &mut Window,
    constants: &[Value],
    to: Register,
    object: Source,
    index: Register,
) -> Option<()> {
    let value = places::read_item(source(registers, constants, object), &registers[usize::from(index)])?;
    registers[usize::from(to)].set_by_parts(value);
    Some(())
}

/// `map[key]`, which is `()` if it is missing.
#[inline(never)]
pub fn look_up<'a>(map: &'a Value, key: &Value) -> Option<&'a Value> {
    const MISSING: &Value = &Value::Unit;
    let (Value::Map(dict), Value::Str(key)) = (map, key) else { return None };
    Some(dict.get(key).unwrap_or(MISSING))
}

#[inline(always)]
fn update_entry(map: &mut Value, key: &Value, update: Update, value: Simple) -> Option<()> {
    let (Value::Map(dict), Value::Str(key)) = (map, key) else { return None };
    let dict = Rc::get_mut(dict)?;
    let slot = if update == Update::SET { dict.entry(key) } else { dict.get_mut(key)? };
    assign(slot, update, value).then_some(())
}

/// `map[key] += 1` and its like.
#[inline(never)]
pub fn set_entry(
    registers: &mut Window,
    constants: &[Value],
    map: Register,
    update: Update,
    key: Source,
    from: Source,
) -> Option<()> {
    let value = Simple::of(source(registers, constants, from))?;
    let (below, rest) = registers.split_at_mut(map.into());
    let (map, above) = rest.split_first_mut()?;
    update_entry(map, places::beside(below, above, constants, key)?, update, value)
}

/// `object.table[key] += 1` and its like.
#[inline(never)]
pub fn set_keyed_entry(mut near: Near, registers: &mut Window, constants: &[Value], op: &Op) -> Option<()> {
    let Op::SetKeyItem { object, update, index, from, ref key } = *op else { return None };
    let value = Simple::of(source(registers, constants, from))?;
    let [object, index] = registers.get_disjoint_mut([object, index].map(usize::from)).ok()?;
    update_entry(near.keyed_mut(object, key)?, index, update, value)
}

/// Gives a variable its own copy of a small map that is shared.
#[inline(never)]
pub fn unshare(variable: &mut Value) -> Option<()> {
    let Value::Map(dict) = variable else { return None };
    (Rc::strong_count(dict) > 1).then(|| places::entries_mut(dict).map(drop))?
}

#[inline(never)]
pub fn get_shared(registers: &mut Window, to: Register, variable: Register) -> Option<()> {
    let Value::Variable(shared) = &registers[usize::from(variable)] else { return None };
    let shared = shared.clone();
    registers[usize::from(to)].set_to(&shared.borrow());
    Some(())
}

#[inline(never)]
pub fn read(
    host: &Host,
    registers: &mut Window,
    constants: &[Value],
    to: Register,
    path: &Path,
) -> Option<()> {
    let value = places::read(host, registers, constants, path)?;
    registers[usize::from(to)].set_by_parts(value);
    Some(())
}

/// Its arguments are the `count` registers from `first`.
#[inline(never)]
pub fn call_native(
    host: &mut Host,
    registers: &mut Window,
    native: &Native,
    to: Register,
    first: usize,
    count: usize,
) -> Result<(), Fault> {
    let result = native.call(host, &registers[first..first + count])?;
    registers[usize::from(to)].set_by_parts(result);
    Ok(())
}

/// Puts the receiver of a method of the engine's before its arguments.
#[inline(never)]
pub fn place_receiver(host: &Host, registers: &mut Window, constants: &[Value], call: &Call) -> Option<()> {
    let path = call.receiver.as_ref()?;
    let receiver =
        follow(&host.world, registers, constants, source(registers, constants, path.root), &path.steps)?;
    let receiver = match *receiver {
        // `this.destroy()` may be meant for the entity.
        _ if path.this.is_some() && path.steps.is_empty() && !receiver.is_owner() => return None,
        Value::Entity(id) => Value::Entity(id),
        Value::Vec2(vector) => Value::Vec2(vector),
        Value::Camera => Value::Camera,
        // A map may have a method of its own.
        _ => return None,
    };
    registers[usize::from(call.window)].set_by_parts(receiver);
    Some(())
}

/// One that only reads, on a variable.
#[inline(never)]
pub fn call_reader(
    registers: &mut Window,
    builtin: &Builtin,
    [to, receiver, window, count]: [u8; 4],
    meter: &Meter,
) -> Option<()> {
    let given = registers.get(usize::from(window) + 1..)?.get(..count.into())?;
    let result = builtin.read(&registers[usize::from(receiver)], given, meter)?;
    registers[usize::from(to)].set_by_parts(result);
    Some(())
}

#[inline(never)]
fn write(host: &mut Host, registers: &mut Window, code: &Code, site: &Site, meter: &Meter) -> Option<()> {
    let Action::Write { ref path, operator, from } = site.action else { return None };
    let constants = &code.constants[..];
    match source(registers, constants, path.root) {
        _ if !path.steps.is_empty() => places::write(host, registers, constants, path, operator, from, meter),
        Value::Variable(shared) => {
            let value = source(registers, constants, from).copied();
            places::assign(&mut shared.borrow_mut(), operator, value, meter)
        }
        _ => (path.access == Access::Variable).then(|| binary(registers, code, site, meter))?,
    }
}

/// A second try at an op whose own case has not held. Returns where to go on.
#[inline(never)]
pub fn retry(
    host: &mut Host,
    registers: &mut Window,
    code: &Code,
    at: usize,
    meter: &Meter,
) -> Option<usize> {
    let site = &code.sites[at];
    let constants = &code.constants[..];
    match site.action {
        Action::Move { to, from } => {
            let value = fetch(registers, code, site, from);
            registers[usize::from(to)].set_by_parts(value)
        }
        Action::Binary { .. } => binary(registers, code, site, meter)?,
        Action::Read { to, ref path } => read(host, registers, constants, to, path)?,
        Action::Write { .. } => write(host, registers, code, site, meter)?,
        Action::Call { .. } => places::call_builtin(host, registers, constants, site, meter)?,
        Action::Switch { value, ref cases } => {
            return Some(
                cases.target(source(registers, constants, value)).map_or(at + 1, |target| target as usize),
            );
        }
        Action::Compare { operator, a, b, when, target } => {
            let [a, b] = [a, b].map(|side| source(registers, constants, side));
            if compare(operator, a, b, meter)? == when {
                let cost = at.saturating_sub(target as usize).min(255);
                return (!meter.runs_out(cost)).then_some(target as usize);
            }
        }
        _ => return None,
    }
    Some(at + 1)
}
