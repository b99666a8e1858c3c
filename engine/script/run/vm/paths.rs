//! Follows `a.b[i].c` in full, to read or to change what is at the end.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::places::{fields_mut, indexed, keyed};
use super::{CallKind, Frame, Outcome, Running, placed, raise_at};
use crate::script::analysis::Leniency;
use crate::script::code::{Access, Action, Code, Fallback, Path, Source, Step, Way};
use crate::script::run::access::{StandIn, Wanted};
use crate::script::standard::{self, Builtin, index_into};
use crate::value::{Dict, List, Value};
use crate::world::Symbol;

/// What a change along a path is a change to.
#[derive(Clone)]
pub enum Anchor {
    /// The last entity, `game` or `camera` on the way, and the step that names its field.
    Field(Value, usize),
    /// By its place in the stack.
    Register(usize),
    Shared(Rc<RefCell<Value>>),
    Copy(Value),
    Fixed,
}

/// Where a value that is being changed lies.
#[derive(Clone, Copy)]
pub struct Spot {
    /// How far down a field, if it is in one and nothing will check the field afterwards.
    pub depth: Option<usize>,
    /// Of the field's name.
    pub position: Position,
    /// It is a missing field that was named by a string, where Rhai takes `+=` for `=`.
    pub is_new: bool,
}

pub struct Edit<'e, 'a> {
    /// It may add a key to a map.
    pub is_assignment: bool,
    /// It needs the old value.
    pub reads: bool,
    pub change: &'e mut dyn FnMut(&mut Running<'a>, &mut Value, Spot) -> Outcome,
}

/// For a path in the routine that the last of `callers` called.
pub(super) fn leniency_of(fallback: Fallback, code: &Code, callers: &[Frame]) -> Leniency {
    if fallback.inherits {
        fallback.leniency.max(inherited_leniency(code, callers))
    } else {
        fallback.leniency
    }
}

/// How that routine came by its `this`.
fn inherited_leniency(code: &Code, callers: &[Frame]) -> Leniency {
    let mut leniency = Leniency::Never;
    for frame in callers.iter().rev() {
        let caller = match (frame.kind, &code.sites[frame.site as usize].action) {
            (CallKind::Callback, _) => return Leniency::Always,
            (CallKind::Plain | CallKind::Loan, Action::Call { call, .. })
                if call.is_method && *call.name != *"call" =>
            {
                call.receiver.as_ref().filter(|path| path.steps.is_empty()).and_then(|path| path.this)
            }
            _ => None,
        };
        let Some(caller) = caller else { break };
        leniency = leniency.max(caller.leniency);
        if !caller.inherits {
            break;
        }
    }
    leniency
}

impl<'a> Running<'a> {
    /// What is to be `this` for a path, if its own `this` lacks what is wanted.
    pub(super) fn stand_in(&self, path: &Path, wanted: Wanted) -> Option<(StandIn, Option<Source>)> {
        let fallback = path.this?;
        let this = self.source(path.root);
        if self.host.has(this, wanted) {
            return None;
        }
        let leniency = leniency_of(fallback, self.code, &self.machine.frames);
        let home = fallback.home.map(|home| self.source(home));
        Some((self.host.stand_in(this, home, leniency, wanted)?, fallback.home))
    }

    /// Where a path starts, unless that is the running entity.
    fn root(&self, path: &Path) -> Option<(Source, Access)> {
        let Some(Step { way: Way::Key(key), .. }) = path.steps.first() else {
            return Some((path.root, path.access));
        };
        match self.stand_in(path, Wanted::Name(key.name)) {
            None => Some((path.root, path.access)),
            Some((StandIn::Home, Some(home))) => {
                Some((home, if self.routine().captures_this { Access::Fixed } else { Access::Variable }))
            }
            Some(_) => None,
        }
    }

    fn root_value(&self, root: Option<(Source, Access)>) -> Value {
        match root.map(|(source, _)| self.source(source)) {
            Some(Value::Variable(shared)) => shared.borrow().copied(),
            Some(value) => value.copied(),
            None => self.host.running.entity.into(),
        }
    }

    pub(super) fn read(&mut self, path: &Path) -> Outcome<Value> {
        let mut value = self.root_value(self.root(path));
        for step in &path.steps {
            value = self.step(&value, step, path.is_soft)?;
        }
        Ok(value)
    }

    /// What a step finds without making it: an item, an entry or a field.
    pub(super) fn existing<'v>(&'v self, value: &'v Value, step: &Step) -> Option<&'v Value> {
        match (value, &step.way) {
            (_, Way::Key(key)) => keyed(&self.host.world, value, key),
            (Value::Array(list), &Way::Index(index)) if let Value::Int(index) = *self.source(index) => {
                list.0.get(index_into(list.0.len(), index)?)
            }
            (_, &Way::Index(index)) if value.is_owner() => {
                let name = self.game.catalogue.symbols.find(self.source(index).text().ok()?)?;
                self.host.fields(value)?.get(name)
            }
            (_, &Way::Index(index)) => indexed(value, self.source(index)),
        }
    }

    /// The field that a step names, and where its errors belong.
    fn field(&self, owner: &Value, step: &Step) -> Outcome<Option<(Symbol, Position)>> {
        Ok(match &step.way {
            _ if !owner.is_owner() => None,
            Way::Key(key) => Some((key.name, step.position)),
            &Way::Index(index) => {
                let Value::Str(name) = self.source(index) else { return Ok(None) };
                let name = self.game.catalogue.symbols.intern(name);
                self.check_not_lent(owner, name).map_err(|fault| raise_at(fault, step.bracket))?;
                Some((name, step.bracket))
            }
        })
    }

    fn step(&mut self, value: &Value, step: &Step, is_soft: bool) -> Outcome<Value> {
        if let Some((name, position)) = self.field(value, step)? {
            return self.host.read_softly(value, name, is_soft).map_err(|fault| raise_at(fault, position));
        }
        if let Some(found) = self.existing(value, step) {
            return Ok(found.copied());
        }
        let index = match &step.way {
            Way::Key(_) if matches!(value, Value::Map(_)) => return Ok(Value::Unit),
            Way::Key(key) => {
                let found = standard::property(value, key.entry.text.as_bytes(), &self.game.meter);
                return found.map_or_else(
                    || {
                        self.ask_rhai_at(
                            &format!("get${}", key.entry.text),
                            &mut [hollow(value)],
                            step.position,
                        )
                    },
                    Ok,
                );
            }
            &Way::Index(index) => self.source(index).clone(),
        };
        let on_text =
            |name| Builtin::named(name, 1)?.read(value, std::slice::from_ref(&index), &self.game.meter);
        match (value, &index) {
            (Value::Map(_), Value::Str(_)) => Ok(Value::Unit),
            (Value::Str(_), Value::Int(_)) if let Some(c @ Value::Char(_)) = on_text("get") => Ok(c),
            (Value::Str(_), Value::Range(0.., 0..)) if let Some(part) = on_text("sub_string") => Ok(part),
            (Value::Foreign(own), &Value::Int(index))
                if let Some(byte) = byte_of(own.downcast_ref(), index) =>
            {
                Ok(byte)
            }
            _ => self.ask_rhai_to_index(&mut value.clone(), step, index, None),
        }
    }

    /// Puts back a part that [`step`](Self::step) has made.
    fn put(&mut self, value: &mut Value, step: &Step, part: Value) -> Outcome {
        let index = match (&mut *value, &step.way, part.as_float()) {
            (Value::Vec2(vector), Way::Key(key), Some(number)) if key.name.index() < 2 => {
                *(if key.name.index() == 0 { &mut vector.x } else { &mut vector.y }) = number;
                return Ok(());
            }
            (_, Way::Key(key), _) => {
                return self
                    .ask_rhai_at(
                        &format!("set${}", key.entry.text),
                        &mut [hollow(value), part],
                        step.position,
                    )
                    .map(drop);
            }
            (_, &Way::Index(index), _) => self.source(index).clone(),
        };
        if let (Value::Str(text), &Value::Int(at @ 0..), Value::Char(_), Some(set)) =
            (&*value, &index, &part, Builtin::named("set", 2))
            && index_into(text.characters(), at).is_some()
        {
            set.change(value, &mut [index, part], &self.game.meter);
            return Ok(());
        }
        self.ask_rhai_to_index(value, step, index, Some(part)).map(drop)
    }

    fn ask_rhai_to_index(
        &mut self,
        value: &mut Value,
        step: &Step,
        index: Value,
        new: Option<Value>,
    ) -> Outcome<Value> {
        if let (Value::Array(list), &Value::Int(index)) = (&*value, &index) {
            return Err(EvalAltResult::ErrorArrayBounds(list.0.len(), index, step.position).into());
        }
        let mut object = hollow(value);
        let result = crate::script::run::interpreter::index(
            self.host,
            &mut object,
            &index,
            new.as_ref(),
            [step.position, step.bracket],
        );
        let result = result.map_err(|error| placed(error, self.site().position))?;
        self.site().has_left.set(true);
        *value = object;
        Ok(result)
    }

    pub(super) fn anchor(&self, path: &Path) -> Anchor {
        let root = self.root(path);
        let start = self.root_value(root);
        let mut owner = None;
        let mut value = &start;
        for (at, step) in path.steps.iter().enumerate() {
            if value.is_owner() {
                owner = Some((value, at));
            }
            let Some(next) = self.existing(value, step).filter(|_| at + 1 < path.steps.len()) else { break };
            value = next;
        }
        match (owner, root.map(|(source, access)| (source.register(), access, self.source(source)))) {
            (Some((owner, at)), _) => Anchor::Field(owner.clone(), at),
            (_, Some((_, _, Value::Variable(shared)))) => Anchor::Shared(shared.clone()),
            (_, Some((Some(register), Access::Variable, _))) => {
                Anchor::Register(self.machine.base + usize::from(register))
            }
            (_, Some((_, Access::Fixed, _))) => Anchor::Fixed,
            _ => Anchor::Copy(start.clone()),
        }
    }

    /// Gives `edit` what is at the end of a path. Its root is taken out meanwhile, so nothing shares it.
    pub(super) fn edit(&mut self, path: &Path, anchor: &Anchor, edit: &mut Edit<'_, 'a>) -> Outcome {
        let spot = Spot { depth: None, position: self.site().position, is_new: false };
        match anchor {
            Anchor::Field(owner, at) => self.edit_field(owner, &path.steps[*at..], edit),
            &Anchor::Register(register) => {
                let mut value = take(&mut self.machine.stack[register]);
                let depth = path.this.and_then(|_| self.machine.depth_in_field(register));
                let outcome = self.descend(&mut value, &path.steps, edit, Spot { depth, ..spot });
                self.machine.stack[register].set(value);
                outcome
            }
            Anchor::Shared(shared) => {
                let mut value = shared.take();
                let outcome = self.descend(&mut value, &path.steps, edit, spot);
                shared.replace(value);
                outcome
            }
            Anchor::Copy(value) => self.descend(&mut value.clone(), &path.steps, edit, spot),
            Anchor::Fixed => {
                Err(EvalAltResult::ErrorAssignmentToConstant(path.name.to_string(), path.position).into())
            }
        }
    }

    fn edit_field(&mut self, owner: &Value, steps: &[Step], edit: &mut Edit<'_, 'a>) -> Outcome {
        let (step, rest) = (&steps[0], &steps[1..]);
        let Some((name, position)) = self.field(owner, step)? else {
            return self.descend(
                &mut owner.clone(),
                steps,
                edit,
                Spot { depth: None, position: step.bracket, is_new: false },
            );
        };
        let cache = std::cell::Cell::new(0);
        let cache = if let Way::Key(key) = &step.way { &key.field } else { &cache };
        let mut spot = Spot { depth: Some(0), position, is_new: false };
        if let Some(mut value) =
            fields_mut(self.host, owner).and_then(|fields| fields.find_mut(name, cache)).map(take)
        {
            let outcome = self.descend(&mut value, rest, edit, spot);
            if let Some(field) = fields_mut(self.host, owner).and_then(|fields| fields.find_mut(name, cache))
            {
                field.set(value);
            }
            return outcome;
        }
        // A property, a new field, or a time when the world must not change.
        spot.depth = None;
        let is_whole = rest.is_empty() && edit.is_assignment;
        let mut value = match (!is_whole || edit.reads).then(|| self.host.read(owner, name)) {
            Some(Ok(value)) => value,
            Some(Err(fault)) if !is_whole || matches!(step.way, Way::Key(_)) => {
                return Err(raise_at(fault, position));
            }
            _ => {
                spot.is_new = true;
                Value::Unit
            }
        };
        self.descend(&mut value, rest, edit, spot)?;
        self.host.write(owner, name, &value).map_err(|fault| raise_at(fault, position))
    }

    fn descend(
        &mut self,
        value: &mut Value,
        steps: &[Step],
        edit: &mut Edit<'_, 'a>,
        mut spot: Spot,
    ) -> Outcome {
        let Some((step, rest)) = steps.split_first() else { return (edit.change)(self, value, spot) };
        spot.depth = spot.depth.map(|depth| depth + 1);
        let is_whole = rest.is_empty() && edit.is_assignment;
        let index = if let Way::Index(index) = step.way { self.source(index).copied() } else { Value::Unit };
        self.avoid_copying(value);
        let part = match (&mut *value, &step.way, &index) {
            (Value::Array(list), _, &Value::Int(index)) => {
                index_into(list.0.len(), index).map(|index| &mut List::unshared(list)[index])
            }
            (Value::Map(dict), Way::Key(key), _) if is_whole => {
                Some(Dict::unshared(dict).cached_entry(&key.entry))
            }
            (Value::Map(dict), Way::Key(key), _) => Dict::unshared(dict).find_mut(&key.entry),
            (Value::Map(dict), _, Value::Str(key)) if is_whole => Some(Dict::unshared(dict).entry(key)),
            (Value::Map(dict), _, Value::Str(key)) => Dict::unshared(dict).get_mut(key),
            _ => None,
        };
        if let Some(part) = part {
            return self.descend(part, rest, edit, spot);
        }
        let before = if is_whole && !edit.reads { Value::Unit } else { self.step(value, step, false)? };
        let mut part = before.clone();
        self.descend(&mut part, rest, edit, Spot { depth: None, ..spot })?;
        // A change to a map's missing entry is a change to a `()` that is nowhere.
        let is_unchanged = part == before || matches!(value, Value::Map(_));
        if is_whole || !is_unchanged { self.put(value, step, part) } else { Ok(()) }
    }

    /// Refuses to put in a field what cannot be state.
    pub(super) fn check_stored(&self, value: &Value, spot: Spot) -> Outcome {
        let Some(depth) = spot.depth else { return Ok(()) };
        self.spend(value.check_storable(depth).map_err(|fault| raise_at(fault, spot.position))?)
    }
}

/// All that Rhai needs of a value to word an error about its type.
fn hollow(value: &Value) -> Value {
    match value {
        Value::Array(_) => Value::array([(); 0]),
        Value::Map(_) => Value::Map(Rc::default()),
        _ => value.clone(),
    }
}

fn byte_of(blob: Option<&Dynamic>, index: i64) -> Option<Value> {
    let blob = blob?.as_blob_ref().ok()?;
    Some(Value::Int(blob[index_into(blob.len(), index)?].into()))
}
