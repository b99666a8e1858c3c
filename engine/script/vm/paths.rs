//! Follows `a.b[i].c` in place, to read or to change what is at the end. `None` leaves a case to Rhai.

use std::cell::Cell;
use std::rc::Rc;

use super::intrinsics::Intrinsic;
use super::operators::{Operator, bulk, extend, operate};
use crate::script::compile::code::{Frame, Path, Step};
use crate::script::meter::Meter;
use crate::script::{Host, Mode};
use crate::world::{Dict, List, Property, Value};

/// A negative index counts from the end.
#[inline(always)]
pub fn index_into(length: usize, index: i64) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index })
        .ok()
        .filter(|&index| index < length)
}

#[inline(always)]
pub fn unshare<'a>(list: &'a mut Rc<List>, meter: &Meter) -> &'a mut Vec<Value> {
    if Rc::strong_count(list) > 1 {
        meter.charge(list.0.len() / 4);
    }
    &mut Rc::make_mut(list).0
}

fn unshare_map<'a>(dict: &'a mut Rc<Dict>, meter: &Meter) -> &'a mut Dict {
    meter.charge(if Rc::strong_count(dict) > 1 { dict.0.len() } else { 0 });
    Rc::make_mut(dict)
}

/// The key that a step names in a map.
#[inline(always)]
fn key<'a>(step: &'a Step, frame: &'a Frame) -> Option<&'a crate::world::Text> {
    match step {
        Step::Key { text, .. } => Some(text),
        Step::Index(register) => {
            if let Value::Str(text) = &frame[usize::from(*register)] {
                Some(text)
            } else {
                None
            }
        }
    }
}

#[inline(always)]
fn index(step: &Step, frame: &Frame, length: usize) -> Option<usize> {
    let Step::Index(register) = step else { return None };
    if let Value::Int(index) = frame[usize::from(*register)] { index_into(length, index) } else { None }
}

/// Gives what lies at the end of `steps` to `leaf`.
#[inline(always)]
pub fn look<T>(
    host: &Host,
    frame: &Frame,
    start: &Value,
    steps: &[Step],
    leaf: impl FnOnce(&Value) -> Option<T>,
) -> Option<T> {
    let mut value = start;
    for (at, step) in steps.iter().enumerate() {
        value = match (value, step) {
            (Value::Array(list), Step::Index(_)) => &list.0[index(step, frame, list.0.len())?],
            (Value::Entity(id), Step::Key { name, guess, .. }) if name.property().is_none() => {
                host.world.entities.get(*id)?.fields.find(*name, guess)?
            }
            (Value::Game, Step::Key { name, guess, .. }) => host.world.game.find(*name, guess)?,
            (Value::Map(dict), _) => dict.0.get(key(step, frame)?).unwrap_or(&Value::Unit),
            _ => return leaf(&derive(host, frame, value, &steps[at..])?),
        };
    }
    leaf(value)
}

/// The rest of a path whose first step makes a value, and does not find one.
fn derive(host: &Host, frame: &Frame, object: &Value, steps: &[Step]) -> Option<Value> {
    let value = match (object, &steps[0]) {
        (Value::Entity(_) | Value::Camera, Step::Key { name, .. }) => host.read(object, *name).ok()?,
        (Value::Entity(_) | Value::Game, step) => {
            host.read(object, host.game.catalogue.symbols.find(key(step, frame)?)?).ok()?
        }
        (Value::Vec2(vector), Step::Key { name, .. }) if *name == Property::X.into() => vector.x.into(),
        (Value::Vec2(vector), Step::Key { name, .. }) if *name == Property::Y.into() => vector.y.into(),
        (Value::Array(_) | Value::Str(_), Step::Key { text, .. }) if &**text == "len" => {
            Intrinsic::Len.read(object, object, &host.game.meter)?
        }
        (Value::Str(text), step) => {
            host.game.meter.charge(bulk(object));
            Value::Char(text.chars().nth(index(step, frame, text.chars().count())?)?)
        }
        _ => return None,
    };
    if steps.len() == 1 {
        Some(value)
    } else {
        look(host, frame, &value, &steps[1..], |leaf| Some(leaf.clone()))
    }
}

enum Reached<T> {
    Changed(T),
    /// An entity, `game` or `camera`, and how many of the steps are still to take from it.
    Owner(Value, usize),
}

/// `depth` is how far down a field `value` lies, if it is in one.
#[inline(always)]
fn descend<T>(
    mut value: &mut Value,
    mut depth: Option<usize>,
    steps: &[Step],
    frame: &Frame,
    meter: &Meter,
    change: &mut impl FnMut(&mut Value, Option<usize>) -> Option<T>,
) -> Option<Reached<T>> {
    for at in 0..=steps.len() {
        value = match (value, steps.get(at)) {
            (owner @ (Value::Entity(_) | Value::Game | Value::Camera), _) => {
                return Some(Reached::Owner(owner.clone(), steps.len() - at));
            }
            (leaf, None) => return change(leaf, depth).map(Reached::Changed),
            (Value::Array(list), Some(step)) => {
                let index = index(step, frame, list.0.len())?;
                &mut unshare(list, meter)[index]
            }
            (Value::Map(dict), Some(step)) => unshare_map(dict, meter).0.get_mut(key(step, frame)?)?,
            _ => return None,
        };
        depth = depth.map(|depth| depth + 1);
    }
    None
}

/// Gives what lies at the end of `steps` to `change`, unless that is an owner.
#[inline(always)]
fn reach<T>(
    host: &mut Host,
    meter: &Meter,
    frame: &mut Frame,
    path: &Path,
    steps: &[Step],
    mut change: impl FnMut(&Frame, &mut Value, Option<usize>) -> Option<T>,
) -> Option<Reached<T>> {
    let root = usize::from(path.root);
    let mut reached = match frame[root] {
        Value::Entity(id) => Reached::Owner(id.into(), steps.len()),
        Value::Game => Reached::Owner(Value::Game, steps.len()),
        Value::Camera => Reached::Owner(Value::Camera, steps.len()),
        _ if !path.is_writable => return None,
        _ => {
            let mut local = std::mem::take(&mut frame[root]);
            let reached = descend(&mut local, None, steps, frame, meter, &mut |value, depth| {
                change(frame, value, depth)
            });
            frame[root].set(local);
            reached?
        }
    };
    while let Reached::Owner(owner, left @ 1..) = &reached {
        let [Step::Key { name, guess, .. }, rest @ ..] = &steps[steps.len() - left..] else { return None };
        let fields = match owner {
            _ if host.mode != Mode::Play => return None,
            Value::Entity(id) => &mut host.world.entities.get_mut(*id)?.fields,
            Value::Game => &mut host.world.game,
            _ => return None,
        };
        reached =
            descend(fields.find_mut(*name, guess)?, Some(0), rest, frame, meter, &mut |value, depth| {
                change(frame, value, depth)
            })?;
    }
    Some(reached)
}

/// Whether `value` may go inside something that lies at `depth`.
#[inline(always)]
fn may_store(value: &Value, depth: Option<usize>, meter: &Meter) -> Option<()> {
    depth
        .filter(|_| !value.is_plain())
        .map_or(Some(()), |depth| value.check_storable(depth).ok().map(|work| meter.charge(work)))
}

/// The cases of [`assign`] that keep the slot's type. Returns false for any other, having changed nothing.
#[inline(always)]
pub fn assign_alike(slot: &mut Value, operator: Option<Operator>, value: &Value) -> bool {
    // One `match` on all three would become a jump table, which is slower than these tests.
    if let (Value::Int(old), &Value::Int(new)) = (&mut *slot, value) {
        let result = match operator {
            None => Some(new),
            Some(Operator::Add) => old.checked_add(new),
            Some(Operator::Subtract) => old.checked_sub(new),
            Some(_) => None,
        };
        return result.map(|result| *old = result).is_some();
    }
    if let (Value::Float(old), &Value::Float(new)) = (&mut *slot, value) {
        match operator {
            None => *old = new,
            Some(Operator::Add) => *old += new,
            Some(Operator::Subtract) => *old -= new,
            Some(_) => return false,
        }
        return true;
    }
    std::hint::cold_path();
    match (slot, operator, value) {
        (Value::Bool(old), None, Value::Bool(new)) => *old = *new,
        (Value::Str(old), None, Value::Str(new)) => old.clone_from(new),
        _ => return false,
    }
    true
}

/// `slot = value`, or `slot += value` and its like.
#[inline(always)]
pub fn assign(slot: &mut Value, operator: Option<Operator>, value: &Value, meter: &Meter) -> Option<()> {
    match operator {
        _ if assign_alike(slot, operator, value) => {}
        None => slot.set(value.clone()),
        Some(Operator::Add) if !slot.is_plain() => meter.charge(extend(slot, value)?),
        // Rhai has no `+=` that turns a number into a string.
        Some(operator) => slot.set(operate(operator, slot, value).filter(Value::is_plain)?),
    }
    Some(())
}

pub fn write(
    host: &mut Host,
    meter: &Meter,
    frame: &mut Frame,
    path: &Path,
    operator: Option<Operator>,
    value: &Value,
) -> Option<()> {
    let (last, before) = path.steps.split_last()?;
    let reached = reach(host, meter, frame, path, before, |frame, container, depth| {
        may_store(value, depth.map(|depth| depth + 1), meter)?;
        match (container, last) {
            (Value::Array(list), _) => {
                let index = index(last, frame, list.0.len())?;
                assign(&mut unshare(list, meter)[index], operator, value, meter)
            }
            (Value::Map(dict), _) => {
                let (entries, key) = (&mut unshare_map(dict, meter).0, key(last, frame)?);
                match entries.get_mut(key) {
                    Some(slot) => assign(slot, operator, value, meter),
                    None => operator.is_none().then(|| drop(entries.insert(key.clone(), value.clone()))),
                }
            }
            (Value::Vec2(vector), Step::Key { name, .. }) => {
                let axis = [&mut vector.x, &mut vector.y].into_iter().nth(name.index())?;
                let mut slot = Value::Float(*axis);
                assign(&mut slot, operator, value, meter)
                    .and_then(|()| slot.number().ok())
                    .map(|number| *axis = number)
            }
            _ => None,
        }
    })?;
    let Reached::Owner(owner, _) = reached else { return Some(()) };
    let no_guess = Cell::new(0);
    let name = match last {
        Step::Key { name, .. } => *name,
        Step::Index(_) => host.game.catalogue.symbols.intern(key(last, frame)?),
    };
    let fields = match owner {
        Value::Entity(id) if name.property().is_none() => {
            host.world.entities.get_mut(id).map(|entity| &mut entity.fields)
        }
        Value::Game => Some(&mut host.world.game),
        _ => None,
    };
    if host.mode == Mode::Play
        && let Some(slot) = fields.and_then(|fields| {
            fields.find_mut(name, if let Step::Key { guess, .. } = last { guess } else { &no_guess })
        })
    {
        return may_store(value, Some(0), meter).and_then(|()| assign(slot, operator, value, meter));
    }
    let mut new = if operator.is_some() { host.read(&owner, name).ok()? } else { Value::Unit };
    assign(&mut new, operator, value, meter)?;
    host.write(&owner, name, &new).ok()
}

#[inline(always)]
pub fn change(
    host: &mut Host,
    meter: &Meter,
    frame: &mut Frame,
    path: &Path,
    intrinsic: Intrinsic,
    arguments: &[Value; 2],
) -> Option<Value> {
    let reached = reach(host, meter, frame, path, &path.steps, |_, receiver, depth| {
        let depth = depth.map(|depth| depth + usize::from(intrinsic != Intrinsic::Append));
        intrinsic.stored(arguments).map_or(Some(()), |stored| may_store(stored, depth, meter))?;
        intrinsic.change(receiver, arguments, meter)
    })?;
    if let Reached::Changed(result) = reached { Some(result) } else { None }
}
