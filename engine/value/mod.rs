//! The values that scripts keep in the world. Strings, arrays and maps are shared until written,
//! so copying a value, or a whole world, is cheap.

mod colors;
mod dict;
mod spares;
#[cfg(test)]
mod tests;
mod text;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

pub use dict::{CachedKey, Dict, Layout, RECORD_KEYS};
pub use text::Text;

use crate::collision::Polygon;
use crate::fault::{Fault, Result, fail, shortened};
use crate::limits;
use crate::math::{Vec2, vec2};

/// Handles sort by age. A serial is not used twice, so a stale handle is always noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(u64);

const SLOT_BITS: u32 = 20;

impl EntityId {
    pub fn new(serial: u64, slot: u32) -> Self {
        Self(serial << SLOT_BITS | u64::from(slot))
    }

    /// Counts from 1, in the order of creation.
    pub fn serial(self) -> u64 {
        self.0 >> SLOT_BITS
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 & ((1 << SLOT_BITS) - 1)) as usize
    }
}

#[derive(Clone, Debug, Default)]
pub struct List(pub Vec<Value>);

impl List {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Rc<Self> {
        let spare = if capacity <= 8 { spares::take_list() } else { None };
        spare.unwrap_or_else(|| Rc::new(Self(Vec::with_capacity(capacity))))
    }

    /// Copies it first, if it is shared.
    #[inline]
    pub fn unshared(list: &mut Rc<Self>) -> &mut Vec<Value> {
        #[inline(never)]
        fn copy(list: &mut Rc<List>) {
            // A long array keeps its room to grow, or each copy that history forces would double at the next push.
            let mut copy =
                List::with_capacity(if list.0.len() > 1024 { list.0.capacity() } else { list.0.len() });
            Rc::make_mut(&mut copy).0.extend(list.0.iter().map(Value::copied));
            *list = copy;
        }
        if Rc::strong_count(list) > 1 {
            copy(list);
        }
        &mut Rc::get_mut(list).expect("there are no weak references to an array").0
    }
}

/// A closure, or a function by its name.
#[derive(Clone, Debug)]
pub struct Pointer {
    pub name: Text,
    /// Its compiled code. With none, the name is looked up where it is called.
    pub routine: Option<u32>,
    /// What a closure has captured, and then the arguments that `curry` has fixed.
    pub bound: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    Char(char),
    Vec2(Vec2),
    Entity(EntityId),
    Game,
    Camera,
    Str(Text),
    Array(Rc<List>),
    Map(Rc<Dict>),
    // None of the rest can be kept as state.
    Range(i64, i64),
    InclusiveRange(i64, i64),
    Function(Rc<Pointer>),
    /// A variable that a closure shares with its maker. Scripts only ever see what it holds.
    Variable(Rc<RefCell<Value>>),
    /// One of Rhai's own, such as a blob.
    Foreign(Rc<dyn Any>),
}

impl Value {
    pub fn array(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let items = items.into_iter();
        let mut list = List::with_capacity(items.size_hint().0);
        List::unshared(&mut list).extend(items.map(Into::into));
        Self::Array(list)
    }

    pub fn map(entries: impl IntoIterator<Item = (impl Into<Text>, Self)>) -> Self {
        Self::Map(Rc::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    /// Whether it can be state, and owns no memory.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        use Value::*;
        matches!(self, Unit | Bool(_) | Int(_) | Float(_) | Char(_) | Vec2(_) | Entity(_) | Game | Camera)
    }

    /// Whether it has properties and fields, which belong to the world and not to the value.
    #[inline]
    pub fn is_owner(&self) -> bool {
        matches!(self, Self::Entity(_) | Self::Game | Self::Camera)
    }

    /// Assigns, keeping the call to the destructor out of the way of numbers.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        let value = std::mem::ManuallyDrop::new(value);
        self.release();
        self.overwrite(std::mem::ManuallyDrop::into_inner(value));
    }

    /// Writes over a value that owns no memory.
    #[inline(always)]
    pub fn overwrite(&mut self, value: Self) {
        std::mem::forget(std::mem::replace(self, value));
    }

    /// As [`set`](Self::set), for a value that has just been written in parts. To read it whole would stall
    /// the processor.
    #[inline(always)]
    pub fn set_by_parts(&mut self, value: Self) {
        match value {
            Self::Int(number) => self.set(Self::Int(number)),
            Self::Float(number) => self.set(Self::Float(number)),
            Self::Bool(flag) => self.set(Self::Bool(flag)),
            Self::Unit => self.set(Self::Unit),
            Self::Vec2(vector) => self.set(Self::Vec2(vector)),
            Self::Array(list) => return self.set(Self::Array(list)),
            other => return self.set(other),
        }
        std::mem::forget(value);
    }

    /// Assigns a clone, made in its place.
    #[inline(always)]
    pub fn set_to(&mut self, other: &Self) {
        #[inline(never)]
        fn of_any_type(slot: &mut Value, other: &Value) {
            slot.release();
            match other {
                Value::Map(dict) => slot.overwrite(Value::Map(dict.clone())),
                Value::Array(list) => slot.overwrite(Value::Array(list.clone())),
                Value::Str(text) => slot.overwrite(Value::Str(text.clone())),
                Value::Function(pointer) => slot.overwrite(Value::Function(pointer.clone())),
                Value::Variable(variable) => slot.overwrite(Value::Variable(variable.clone())),
                _ => slot.overwrite(other.clone()),
            }
        }
        match *other {
            Self::Int(number) => self.set(Self::Int(number)),
            Self::Float(number) => self.set(Self::Float(number)),
            _ => of_any_type(self, other),
        }
    }

    /// Lets go of any memory that it holds.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.is_plain() {
            std::hint::cold_path();
            spares::discard(self);
        }
    }

    /// A clone that makes no call for a number.
    #[inline(always)]
    pub fn copied(&self) -> Self {
        if let Self::Int(number) = *self {
            Self::Int(number)
        } else if let Self::Float(number) = *self {
            Self::Float(number)
        } else if let Self::Vec2(vector) = *self {
            Self::Vec2(vector)
        } else {
            self.clone()
        }
    }

    /// For the types that can be state.
    #[inline(always)]
    pub fn copied_without_call(&self) -> Option<Self> {
        Some(match self {
            Self::Map(dict) => Self::Map(dict.clone()),
            Self::Array(list) => Self::Array(list.clone()),
            Self::Str(text) => Self::Str(text.clone()),
            Self::Vec2(vector) => Self::Vec2(*vector),
            Self::Entity(id) => Self::Entity(*id),
            Self::Char(c) => Self::Char(*c),
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Unit => Self::Unit,
            _ => return None,
        })
    }

    /// Infinity and NaN too.
    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self {
            Some(number)
        } else if let Self::Int(number) = *self {
            Some(number as f64)
        } else {
            None
        }
    }

    /// For a message: "the string "a"", "an array".
    pub fn describe(&self) -> String {
        match self {
            Self::Unit => "() (nothing)".into(),
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => format!("the number {value}"),
            Self::Float(value) if value.is_finite() => format!("the number {value:?}"),
            Self::Float(value) => if value.is_nan() { "NaN" } else { "infinity" }.into(),
            Self::Char(value) => format!("the character {value:?}"),
            Self::Str(text) => format!("the string {:?}", shortened(text)),
            Self::Vec2(_) => "a vector".into(),
            Self::Entity(_) => "an entity".into(),
            Self::Game => "`game`".into(),
            Self::Camera => "`camera`".into(),
            Self::Array(_) => "an array".into(),
            Self::Map(_) => "a map".into(),
            _ => "a closure, range or blob".into(),
        }
    }

    #[cold]
    pub fn mismatch(&self, expected: &str) -> Fault {
        Fault::new(format!("expected {expected}, found {}", self.describe()))
    }

    #[inline]
    pub fn number(&self) -> Result<f64> {
        match *self {
            Self::Int(number) => Ok(number as f64),
            Self::Float(number) if number.is_finite() => Ok(number),
            Self::Float(_) => Err(self.mismatch("a finite number").help("look for a division by zero")),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub fn number_in(&self, low: f64, high: f64) -> Result<f64> {
        match self.number()? {
            number if (low..=high).contains(&number) => Ok(number),
            _ if high == f64::MAX => Err(self.mismatch(&format!("{low} or more"))),
            _ => Err(self.mismatch(&format!("a number from {low} to {high}"))),
        }
    }

    /// A float is rounded down.
    pub fn whole(&self) -> Result<i64> {
        if let Self::Int(number) = *self { Ok(number) } else { self.number().map(crate::math::pixel) }
    }

    pub fn flag(&self) -> Result<bool> {
        if let Self::Bool(flag) = *self { Ok(flag) } else { Err(self.mismatch("true or false")) }
    }

    pub fn text(&self) -> Result<&Text> {
        match self {
            Self::Str(text) => Ok(text),
            Self::Function(_) | Self::Foreign(_) => {
                Err(self.mismatch("a string").help("name a function in quotes: this.after(1, \"explode\")"))
            }
            _ => Err(self.mismatch("a string")),
        }
    }

    pub fn items(&self) -> Result<&[Self]> {
        if let Self::Array(list) = self { Ok(&list.0) } else { Err(self.mismatch("an array")) }
    }

    pub fn entries(&self) -> Result<&Dict> {
        if let Self::Map(dict) = self { Ok(dict) } else { Err(self.mismatch("a map")) }
    }

    pub fn entity(&self) -> Result<EntityId> {
        match *self {
            Self::Entity(id) => Ok(id),
            Self::Unit => Err(self
                .mismatch("an entity")
                .help("`find` gives () when there is none, so test for that first")),
            _ => Err(self.mismatch("an entity")),
        }
    }

    #[inline]
    pub fn point(&self) -> Result<Vec2> {
        match self {
            Self::Vec2(point) if point.is_finite() => Ok(*point),
            _ => self.point_of_other(),
        }
    }

    fn point_of_other(&self) -> Result<Vec2> {
        match self {
            Self::Vec2(_) => fail!("expected a finite vector, found one with NaN or infinity in it"),
            Self::Array(list) if let [x, y] = &list.0[..] => Ok(vec2(x.number()?, y.number()?)),
            _ => Err(self.mismatch("a vector or [x, y]")),
        }
    }

    pub fn polygon(&self) -> Result<Polygon> {
        Polygon::new(self.items()?.iter().map(Self::point).collect::<Result<_>>()?)
    }

    /// The option that this string names.
    pub fn choice<T: Copy>(&self, kind: &str, options: &[(&str, T)]) -> Result<T> {
        let name = self.text()?;
        let found = options.iter().find(|(option, _)| option.as_bytes() == name.as_bytes());
        found
            .map(|&(_, option)| option)
            .ok_or_else(|| Fault::unknown(kind, name, options.iter().map(|(name, _)| name)))
    }

    /// `None` for `()` and the empty string, which both mean "none".
    pub fn some(&self) -> Option<&Self> {
        Some(self)
            .filter(|_| !matches!(self, Self::Unit) && !matches!(self, Self::Str(text) if text.is_empty()))
    }

    /// Refuses what cannot be state, to be kept `depth` levels down. Returns the items it holds.
    #[inline]
    pub fn check_storable(&self, depth: usize) -> Result<usize> {
        let mut items = 0;
        if !self.is_plain() {
            self.count_items(depth, &mut items)?;
        }
        Ok(items)
    }

    fn count_items(&self, depth: usize, items: &mut usize) -> Result<()> {
        let children = match self {
            Self::Array(list) => &list.0,
            Self::Map(dict) => dict.slots(),
            // However much it is shared here, it is copied when it is written out.
            Self::Str(text) => {
                *items += text.len() / 32;
                return Self::check_size(0, *items);
            }
            _ => {
                return Err(Fault::new("a closure, range or blob cannot be kept as state")
                    .help("to run code later, name a function in a timer: this.after(1, \"explode\")"));
            }
        };
        *items += children.len();
        Self::check_size(depth, *items)?;
        children
            .iter()
            .filter(|child| !child.is_plain())
            .try_for_each(|child| child.count_items(depth + 1, items))
    }

    /// For an array or map `depth` levels down in a value of `items` items.
    #[inline]
    pub fn check_size(depth: usize, items: usize) -> Result<()> {
        if depth >= limits::NESTING {
            fail!("the value nests deeper than the limit of {}", limits::NESTING);
        }
        if items > limits::VALUE_ITEMS {
            fail!("the value holds more than the limit of {} items", limits::shown::VALUE_ITEMS);
        }
        Ok(())
    }

    /// Roughly the memory that a stored value holds beyond what it shares with `earlier`.
    pub fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        match (self, earlier) {
            (Self::Array(a), Some(Self::Array(b))) if Rc::ptr_eq(a, b) => 0,
            (Self::Map(a), Some(Self::Map(b))) if Rc::ptr_eq(a, b) => 0,
            (Self::Str(text), Some(Self::Str(earlier))) => text.heap_bytes(Some(earlier)),
            (Self::Str(text), _) => text.heap_bytes(None),
            (Self::Array(list), _) => {
                let before = earlier.and_then(|earlier| earlier.items().ok()).unwrap_or_default();
                let items = list.0.iter().enumerate().filter(|(_, item)| !item.is_plain());
                48 + list.0.capacity() * size_of::<Self>()
                    + items.map(|(at, item)| item.heap_bytes(before.get(at))).sum::<usize>()
            }
            (Self::Map(dict), _) => {
                let before = earlier.and_then(|earlier| earlier.entries().ok());
                100 + dict
                    .iter()
                    .map(|(key, item)| 64 + item.heap_bytes(before.and_then(|before| before.get(key))))
                    .sum::<usize>()
            }
            _ => 0,
        }
    }
}

/// Exactly the same data, of the same type. A script's `==` is looser.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) | (Self::Game, Self::Game) | (Self::Camera, Self::Camera) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Vec2(a), Self::Vec2(b)) => [a.x, a.y].map(f64::to_bits) == [b.x, b.y].map(f64::to_bits),
            (Self::Entity(a), Self::Entity(b)) => a == b,
            (Self::Str(a), Self::Str(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => Rc::ptr_eq(a, b) || a.0 == b.0,
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b) || a == b,
            (Self::Range(a, b), Self::Range(c, d))
            | (Self::InclusiveRange(a, b), Self::InclusiveRange(c, d)) => a == c && b == d,
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            (Self::Foreign(a), Self::Foreign(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        spares::discard_all(&mut self.0);
    }
}

impl Drop for Pointer {
    fn drop(&mut self) {
        spares::discard_all(&mut self.bound);
    }
}

macro_rules! conversions {
    ($($type:ty => $make:expr),* $(,)?) => {
        $(impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                $make(value)
            }
        })*
    };
}

conversions! {
    () => |()| Value::Unit,
    bool => Value::Bool,
    i64 => Value::Int,
    usize => |count| Value::Int(count as i64),
    f64 => Value::Float,
    char => Value::Char,
    Vec2 => Value::Vec2,
    EntityId => Value::Entity,
    Text => Value::Str,
    String => |text| Value::Str(Text::from(text)),
    &str => |text| Value::Str(Text::from(text)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unit, Into::into)
    }
}
