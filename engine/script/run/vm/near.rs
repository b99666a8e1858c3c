//! Reading and writing along paths, for `quick`. Unlike `places`, these never search or copy.

use std::rc::Rc;

use super::Window;
use super::places::{self, source};
use crate::limits;
use crate::math::Vec2;
use crate::script::code::{Access, Key, Path, Source, Step, Way};
use crate::script::run::{Host, Mode};
use crate::value::{EntityId, List, Value};
use crate::world::Entity;

/// Gives up on a path of more than four. Around a real loop the compiler readies all that any step could need,
/// which costs as much as a step does.
macro_rules! for_each_step {
    ($steps:expr, |$step:ident| $body:block) => {
        'steps: {
            let steps: &[Step] = $steps;
            for_each_step!(@ 'steps, steps, $step, $body, 0 1 2 3);
            if steps.len() > 4 {
                return None;
            }
        }
    };
    (@ $label:lifetime, $steps:ident, $step:ident, $body:block, $($index:literal)*) => {$(
        let Some($step) = $steps.get($index) else { break $label };
        $body
    )*};
}

/// The world, and where in it the running entity probably is.
pub struct Near<'a> {
    pub host: &'a mut Host,
    pub own: usize,
}

impl Near<'_> {
    #[inline(always)]
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.host.world.entities.get_near(id, self.own)
    }

    #[inline(always)]
    pub fn entity_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        if self.host.mode == Mode::Play { self.host.world.entities.get_near_mut(id, self.own) } else { None }
    }

    /// An entry of a map, or a field, if it is where it was last time.
    #[inline(always)]
    pub fn keyed<'v>(&'v self, object: &'v Value, key: &Key) -> Option<&'v Value> {
        if let Value::Entity(id) = *object {
            self.entity(id)?.fields.cached(key.name, &key.field)
        } else if let Value::Map(dict) = object {
            dict.cached(&key.entry)
        } else if let Value::Game = object {
            self.host.world.game.cached(key.name, &key.field)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn field_mut(&mut self, owner: &Value, key: &Key) -> Option<&mut Value> {
        let fields = match *owner {
            Value::Entity(id) => &mut self.entity_mut(id)?.fields,
            Value::Game if self.host.mode == Mode::Play => &mut self.host.world.game,
            _ => return None,
        };
        fields.cached_mut(key.name, &key.field)
    }

    #[inline(always)]
    pub fn follow<'v>(
        &'v self,
        registers: &'v Window,
        constants: &'v [Value],
        path: &Path,
    ) -> Option<&'v Value> {
        let mut value = source(registers, constants, path.root);
        for_each_step!(&path.steps, |step| {
            value = match &step.way {
                Way::Key(key) => self.keyed(value, key)?,
                Way::Index(index) => item(value, source(registers, constants, *index))?,
            }
        });
        Some(value)
    }

    /// As [`keyed`](Self::keyed), to be changed.
    #[inline(always)]
    pub fn keyed_mut<'v>(&'v mut self, object: &'v mut Value, key: &Key) -> Option<&'v mut Value> {
        if let Value::Map(_) = object { own_entry(object, key) } else { self.field_mut(object, key) }
    }

    #[inline(always)]
    pub fn place<'v>(
        &'v mut self,
        registers: &'v mut Window,
        constants: &[Value],
        path: &Path,
    ) -> Option<&'v mut Value> {
        if source(registers, constants, path.root).is_owner() {
            let [Step { way: Way::Key(key), .. }, rest @ ..] = &path.steps[..] else { return None };
            let field = self.field_mut(source(registers, constants, path.root), key)?;
            return descend(field, rest, |index| Some(source(registers, constants, index)));
        }
        let root = usize::from(path.root.register().filter(|_| path.access == Access::Variable)?);
        let (below, rest) = registers.split_at_mut(root);
        let (variable, above) = rest.split_first_mut()?;
        descend(variable, &path.steps, |index| places::beside(below, above, constants, index))
    }
}

#[inline(always)]
pub fn item<'a>(array: &'a Value, index: &Value) -> Option<&'a Value> {
    let (Value::Array(list), &Value::Int(index)) = (array, index) else { return None };
    list.0.get(index_of(index)?)
}

#[inline(always)]
pub fn item_mut(array: &mut Value, index: i64) -> Option<&mut Value> {
    own_items(array)?.get_mut(index_of(index)?)
}

/// A negative one comes out too large for any array, which saves a test.
#[inline(always)]
fn index_of(index: i64) -> Option<usize> {
    usize::try_from(index as u64).ok()
}

#[inline(always)]
pub fn own_items(array: &mut Value) -> Option<&mut Vec<Value>> {
    let Value::Array(list) = array else { return None };
    Rc::get_mut(list).map(|List(items)| items)
}

#[inline(always)]
pub fn own_entry<'a>(map: &'a mut Value, key: &Key) -> Option<&'a mut Value> {
    let Value::Map(dict) = map else { return None };
    Rc::get_mut(dict)?.cached_mut(&key.entry)
}

#[inline(always)]
fn descend<'a, 'b>(
    mut value: &'a mut Value,
    steps: &[Step],
    index: impl Fn(Source) -> Option<&'b Value>,
) -> Option<&'a mut Value> {
    for_each_step!(steps, |step| {
        value = match &step.way {
            Way::Key(key) => own_entry(value, key)?,
            &Way::Index(source) => {
                let Value::Int(index) = *index(source)? else { return None };
                item_mut(value, index)?
            }
        }
    });
    Some(value)
}

/// Whether a value is sure to be fit for a place that may be `depth` levels down a field.
#[inline(always)]
pub fn is_fit(value: &Value, depth: Option<usize>) -> bool {
    let is_leaf = |value: &Value| value.is_plain() || matches!(value, Value::Str(text) if text.is_short());
    let children = match value {
        Value::Map(dict) => dict.slots(),
        Value::Array(list) => &list.0,
        _ => return is_leaf(value),
    };
    depth.is_none_or(|depth| depth < limits::NESTING && children.len() <= 16 && children.iter().all(is_leaf))
}

/// The properties `x`, `y`, `vx` and `vy`, by their numbers.
#[inline(always)]
pub fn axis_of(vector: &Vec2, motion: u8) -> f64 {
    *if motion & 1 == 0 { &vector.x } else { &vector.y }
}

#[inline(always)]
pub fn motion_of(entity: &Entity, motion: u8) -> f64 {
    axis_of(if motion & 2 == 0 { &entity.position } else { &entity.velocity }, motion)
}

#[inline(always)]
pub fn motion_mut(entity: &mut Entity, motion: u8) -> &mut f64 {
    let vector = if motion & 2 == 0 { &mut entity.position } else { &mut entity.velocity };
    if motion & 1 == 0 { &mut vector.x } else { &mut vector.y }
}

/// After a write to a watched entity.
#[cold]
#[inline(never)]
pub fn note_motion(host: &mut Host, id: EntityId, motion: u8) {
    if let Some(index) = host.world.entities.index_of(id).filter(|_| motion & 2 == 0) {
        host.world.entities.note_change(index);
    }
}
