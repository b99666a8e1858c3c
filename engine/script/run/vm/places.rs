//! Reading and writing along paths, for `medium`. These never fail: `None` and false leave a case to `paths`,
//! with nothing changed that a script could see.

use std::mem::take;
use std::rc::Rc;

use super::Window;
use crate::limits;
use crate::script::code::{Access, Action, Call, Callee, Code, Key, Path, Site, Source, Step, Update, Way};
use crate::script::run::{Host, Mode};
use crate::script::standard::{self, Effect, Meter, Operator, add_to, copying_work, index_into, operate};
use crate::value::{Dict, List, Value};
use crate::world::{Fields, Property, World};

#[inline(always)]
pub fn window(stack: &mut [Value], base: usize) -> &mut Window {
    stack[base..].first_chunk_mut().expect("a call makes room for a whole window")
}

#[inline(always)]
pub fn source<'a>(registers: &'a Window, constants: &'a [Value], source: Source) -> &'a Value {
    match source.register() {
        Some(register) => &registers[usize::from(register)],
        None => &constants[source.constant_index()],
    }
}

/// Moves it out if this is its last use.
#[inline(always)]
pub fn fetch(registers: &mut Window, code: &Code, site: &Site, from: Source) -> Value {
    match from.register() {
        Some(from) if !registers[usize::from(from)].is_plain() && site.movable.has(from) => {
            take(&mut registers[usize::from(from)])
        }
        _ => source(registers, &code.constants, from).copied(),
    }
}

/// An entry of a map, or a field.
#[inline(always)]
pub fn keyed<'a>(world: &'a World, object: &'a Value, key: &Key) -> Option<&'a Value> {
    if let Value::Map(dict) = object {
        dict.find(&key.entry)
    } else if let Value::Entity(id) = *object {
        world.entities.get(id)?.fields.find(key.name, &key.field)
    } else if let Value::Game = object {
        world.game.find(key.name, &key.field)
    } else {
        None
    }
}

#[inline(always)]
pub fn indexed<'a>(object: &'a Value, index: &Value) -> Option<&'a Value> {
    if let (Value::Array(list), &Value::Int(index)) = (object, index) {
        list.0.get(usize::try_from(index).ok()?)
    } else if let (Value::Map(dict), Value::Str(key)) = (object, index) {
        entry(dict, key)
    } else {
        None
    }
}

#[inline(never)]
fn entry<'a>(dict: &'a Dict, key: &crate::value::Text) -> Option<&'a Value> {
    dict.get(key)
}

#[inline(always)]
pub fn follow<'a>(
    world: &'a World,
    registers: &'a Window,
    constants: &'a [Value],
    mut value: &'a Value,
    steps: &[Step],
) -> Option<&'a Value> {
    for step in steps {
        value = match &step.way {
            Way::Key(key) => keyed(world, value, key)?,
            Way::Index(index) => indexed(value, source(registers, constants, *index))?,
        };
    }
    Some(value)
}

/// Gives `leaf` what is at the end of a path, which may start in a shared variable.
#[inline(always)]
pub fn look<T>(
    world: &World,
    registers: &Window,
    constants: &[Value],
    root: Source,
    steps: &[Step],
    leaf: impl FnOnce(&Value) -> Option<T>,
) -> Option<T> {
    let root = source(registers, constants, root);
    let shared = if let Value::Variable(variable) = root { Some(variable.try_borrow().ok()?) } else { None };
    leaf(follow(world, registers, constants, shared.as_deref().unwrap_or(root), steps)?)
}

/// A large one that is shared is left to `paths`, which may find that it need not be copied.
#[inline(always)]
pub fn items_mut(list: &mut Rc<List>) -> Option<&mut Vec<Value>> {
    (Rc::strong_count(list) == 1 || list.0.len() < 16).then(|| List::unshared(list))
}

#[inline(always)]
pub fn entries_mut(dict: &mut Rc<Dict>) -> Option<&mut Dict> {
    (Rc::strong_count(dict) == 1 || dict.len() < 16).then(|| Dict::unshared(dict))
}

#[inline(always)]
pub fn fields_mut<'a>(host: &'a mut Host, owner: &Value) -> Option<&'a mut Fields> {
    match *owner {
        _ if host.mode != Mode::Play => None,
        Value::Entity(id) => Some(&mut host.world.entities.get_mut(id)?.fields),
        Value::Game => Some(&mut host.world.game),
        _ => None,
    }
}

#[inline(always)]
fn descend<'a, 'b>(
    mut value: &'a mut Value,
    steps: &[Step],
    index: impl Fn(Source) -> Option<&'b Value>,
) -> Option<&'a mut Value> {
    for step in steps {
        value = match (&step.way, value) {
            (Way::Key(key), Value::Map(dict)) => entries_mut(dict)?.find_mut(&key.entry)?,
            (&Way::Index(source), Value::Array(list)) => {
                let Value::Int(index) = *index(source)? else { return None };
                items_mut(list)?.get_mut(usize::try_from(index).ok()?)?
            }
            (&Way::Index(source), Value::Map(dict)) => {
                let Value::Str(key) = index(source)? else { return None };
                entries_mut(dict)?.get_mut(key)?
            }
            _ => return None,
        };
    }
    Some(value)
}

/// What is at the end of `steps`, in a variable or in a field of the path's root.
#[inline(always)]
pub fn place<'a>(
    host: &'a mut Host,
    registers: &'a mut Window,
    constants: &[Value],
    path: &Path,
    steps: &[Step],
) -> Option<&'a mut Value> {
    if source(registers, constants, path.root).is_owner() {
        let [Step { way: Way::Key(key), .. }, rest @ ..] = steps else { return None };
        let field =
            fields_mut(host, source(registers, constants, path.root))?.find_mut(key.name, &key.field)?;
        return descend(field, rest, |index| Some(source(registers, constants, index)));
    }
    let root = usize::from(path.root.register().filter(|_| path.access == Access::Variable)?);
    let (below, rest) = registers.split_at_mut(root);
    let (variable, above) = rest.split_first_mut()?;
    descend(variable, steps, |index| beside(below, above, constants, index))
}

/// Gives `change` what [`place`] would, or what is at the end of `steps` in a shared variable.
#[inline(always)]
fn with_place<T>(
    host: &mut Host,
    registers: &mut Window,
    constants: &[Value],
    path: &Path,
    steps: &[Step],
    change: impl FnOnce(&mut Value) -> Option<T>,
) -> Option<T> {
    let mut shared;
    change(if let Value::Variable(variable) = source(registers, constants, path.root) {
        shared = variable.try_borrow_mut().ok()?;
        descend(&mut shared, steps, |index| Some(source(registers, constants, index)))?
    } else {
        place(host, registers, constants, path, steps)?
    })
}

/// A register or a constant, while the register between `below` and `above` is borrowed.
#[inline(always)]
pub fn beside<'a>(
    below: &'a [Value],
    above: &'a [Value],
    constants: &'a [Value],
    source: Source,
) -> Option<&'a Value> {
    match source.register().map(usize::from) {
        Some(register) => below.get(register).or_else(|| above.get(register.wrapping_sub(below.len() + 1))),
        None => constants.get(source.constant_index()),
    }
}

#[inline]
pub fn assign(slot: &mut Value, operator: Option<Operator>, value: Value, meter: &Meter) -> Option<()> {
    let Some(operator) = operator else {
        slot.set_by_parts(value);
        return Some(());
    };
    match (&mut *slot, &value) {
        (Value::Int(old), &Value::Int(number)) if operator == Operator::Add => {
            old.checked_add(number).map(|new| *old = new)
        }
        (Value::Float(old), &Value::Float(number)) => {
            standard::float_arithmetic(operator, *old, number).map(|new| *old = new)
        }
        _ => (copying_work(slot) < 4).then(|| assign_with(slot, operator, &value, meter))?,
    }
}

/// `slot += value` and its like, for any types that `standard` knows.
pub fn assign_with(slot: &mut Value, operator: Operator, value: &Value, meter: &Meter) -> Option<()> {
    match slot {
        Value::Str(_) | Value::Array(_) | Value::Map(_) if operator == Operator::Add => {
            add_to(slot, value, meter)
        }
        _ => operate(operator, slot, value, meter).map(|result| slot.set(result)),
    }
}

/// Whether `value` is sure to be fit for where `path` leads, which may be in a field.
#[inline]
fn may_store(value: &Value, root: &Value, path: &Path, meter: &Meter) -> bool {
    match value {
        Value::Str(text) if text.len() < 32 => true,
        _ if value.is_plain() => true,
        _ if root.is_owner() => {
            value.check_storable(path.steps.len()).is_ok_and(|items| meter.spend(items).is_ok())
        }
        // A `this` that is no entity may be on loan from a field.
        _ => path.this.is_none(),
    }
}

/// `None` also if a map lacks the key.
#[inline(always)]
pub fn read_key(host: &Host, object: &Value, key: &Key) -> Option<Value> {
    match *object {
        Value::Entity(id) if let Some(property) = key.name.property() => {
            Some(property.get(host.world.entities.get(id)?, &host.game.catalogue.symbols))
        }
        Value::Map(_) | Value::Entity(_) | Value::Game => keyed(&host.world, object, key).map(Value::copied),
        _ => standard::property(object, key.entry.text.as_bytes(), &host.game.meter),
    }
}

#[inline(always)]
pub fn read_item(object: &Value, index: &Value) -> Option<Value> {
    match (object, index) {
        (Value::Map(dict), Value::Str(key)) => Some(dict.get(key).map_or(Value::Unit, Value::copied)),
        (Value::Array(list), &Value::Int(index)) => Some(list.0[index_into(list.0.len(), index)?].copied()),
        (Value::Str(text), &Value::Int(index)) if text.is_ascii() => {
            Some(text.character(index_into(text.len(), index)?)?.into())
        }
        _ => None,
    }
}

#[inline(always)]
pub fn read(host: &Host, registers: &Window, constants: &[Value], path: &Path) -> Option<Value> {
    let (last, before) = path.steps.split_last()?;
    look(&host.world, registers, constants, path.root, before, |object| match &last.way {
        Way::Key(key) => read_key(host, object, key).or_else(|| {
            // A name that `this` lacks may be the entity's.
            (matches!(object, Value::Map(_)) && (path.this.is_none() || !before.is_empty()))
                .then_some(Value::Unit)
        }),
        &Way::Index(index) => read_item(object, source(registers, constants, index)),
    })
}

/// `owner.key = value` and its like.
#[inline(never)]
fn write_to_owner(
    host: &mut Host,
    owner: &Value,
    key: &Key,
    path: &Path,
    operator: Option<Operator>,
    value: Value,
    meter: &Meter,
) -> Option<()> {
    if let (Some(property), &Value::Entity(id)) = (key.name.property(), owner) {
        let mut new = operator.map_or(Some(Value::Unit), |_| {
            Some(property.get(host.world.entities.get(id)?, &host.game.catalogue.symbols))
        })?;
        assign(&mut new, operator, value, meter)?;
        return host.write(owner, key.name, &new).ok();
    }
    may_store(&value, owner, path, meter).then_some(())?;
    assign(fields_mut(host, owner)?.find_mut(key.name, &key.field)?, operator, value, meter)
}

#[inline(always)]
pub fn write(
    host: &mut Host,
    registers: &mut Window,
    constants: &[Value],
    path: &Path,
    operator: Option<Operator>,
    from: Source,
    meter: &Meter,
) -> Option<()> {
    let value = source(registers, constants, from).copied();
    let (last, before) = path.steps.split_last()?;
    let index = match last.way {
        Way::Index(index) => source(registers, constants, index).copied(),
        Way::Key(ref key) => {
            let owner = |parent: &Value| Some(parent.is_owner().then(|| parent.copied()));
            if let Some(owner) = look(&host.world, registers, constants, path.root, before, owner)? {
                return write_to_owner(host, &owner, key, path, operator, value, meter);
            }
            Value::Unit
        }
    };
    may_store(&value, source(registers, constants, path.root), path, meter).then_some(())?;
    let may_add = operator.is_none() && (path.this.is_none() || !before.is_empty());
    with_place(host, registers, constants, path, before, |parent| {
        let slot = match (parent, &last.way, &index) {
            (Value::Array(list), _, &Value::Int(index)) => {
                let index = index_into(list.0.len(), index)?;
                &mut items_mut(list)?[index]
            }
            (Value::Map(dict), _, Value::Str(key)) if operator.is_none() => entries_mut(dict)?.entry(key),
            (Value::Map(dict), _, Value::Str(key)) => entries_mut(dict)?.get_mut(key)?,
            (Value::Map(dict), Way::Key(key), _) if may_add => entries_mut(dict)?.cached_entry(&key.entry),
            (Value::Map(dict), Way::Key(key), _) => entries_mut(dict)?.find_mut(&key.entry)?,
            (Value::Vec2(vector), Way::Key(key), _) => {
                let axis = match key.name.property()? {
                    Property::X => &mut vector.x,
                    Property::Y => &mut vector.y,
                    _ => return None,
                };
                *axis = Update::of(operator).floats(*axis, value.as_float()?)?;
                return Some(());
            }
            _ => return None,
        };
        assign(slot, operator, value, meter)
    })
}

/// Whether a map has a closure of its own for a method.
#[inline(always)]
pub fn has_own_method(receiver: &Value, call: &Call) -> bool {
    matches!(receiver, Value::Map(dict) if call.may_be_own && matches!(entry(dict, &call.name), Some(Value::Function(_))))
}

#[inline(never)]
pub fn push(
    host: &mut Host,
    registers: &mut Window,
    constants: &[Value],
    call: &Call,
    from: Source,
    meter: &Meter,
) -> Option<()> {
    let path = call.receiver.as_ref()?;
    let item = source(registers, constants, from).copied();
    may_store(&item, source(registers, constants, path.root), path, meter).then_some(())?;
    with_place(host, registers, constants, path, &path.steps, |array| {
        let Value::Array(list) = array else { return None };
        items_mut(list).filter(|items| items.len() < limits::VALUE_ITEMS).map(|items| items.push(item))
    })
}

/// Calls one of Rhai's standard functions on what a path leads to.
#[inline(never)]
pub fn call_builtin(
    host: &mut Host,
    registers: &mut Window,
    constants: &[Value],
    site: &Site,
    meter: &Meter,
) -> Option<()> {
    let Action::Call { to, ref call } = site.action else { return None };
    let Callee::Builtin(builtin) = call.callee else { return None };
    let path = call.receiver.as_ref()?;
    let first = usize::from(call.window) + 1;
    // Those that have an op of their own may have their argument elsewhere.
    let given = match call.arguments[..] {
        [only] => std::slice::from_ref(source(registers, constants, only)),
        _ => &registers[first..first + call.arguments.len()],
    };
    // Passed back through the closures, it would be copied at each, which stalls the processor.
    let mut result = None;
    let effect = look(&host.world, registers, constants, path.root, &path.steps, |receiver| {
        let effect = builtin.effect(receiver).filter(|_| !has_own_method(receiver, call))?;
        if effect == Effect::Reads {
            result = builtin.read(receiver, given, meter);
            return result.is_some().then_some(effect);
        }
        (copying_work(receiver) < 4).then_some(effect)
    })?;
    if effect == Effect::Reads {
        if let Some(root) = path.root.register().filter(|&root| site.movable.has(root)) {
            registers[usize::from(root)].release();
        }
    } else {
        if effect == Effect::Stores
            && !may_store(given.last()?, source(registers, constants, path.root), path, meter)
        {
            return None;
        }
        let mut copies = [const { Value::Unit }; 3];
        copies.iter_mut().zip(given).for_each(|(copy, argument)| copy.set_to(argument));
        with_place(host, registers, constants, path, &path.steps, |receiver| {
            result = builtin.change(receiver, &mut copies[..call.arguments.len()], meter);
            Some(())
        })?;
    }
    registers[usize::from(to)].set_by_parts(result?);
    Some(())
}
