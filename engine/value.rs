//! The values that scripts keep in the world. Strings, arrays and maps are shared until written,
//! so copying a value, or a whole world, is cheap.

use std::any::Any;
use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::fault::{Fault, Result, fail, shortened};
use crate::limits;
use crate::math::{Vec2, vec2};
use crate::raster::Color;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(pub Rc<String>);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<S: Into<String>> From<S> for Text {
    fn from(text: S) -> Self {
        Self(Rc::new(text.into()))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

#[derive(Clone, Debug, Default)]
pub struct List(pub Vec<Value>);

#[derive(Clone, Debug, Default)]
pub struct Dict(pub BTreeMap<Text, Value>);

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
    /// One of Rhai's own, such as a range or a closure, on its way through compiled code.
    Foreign(Rc<dyn Any>),
}

impl Value {
    pub fn array(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Array(Rc::new(List(items.into_iter().map(Into::into).collect())))
    }

    pub fn map(entries: impl IntoIterator<Item = (impl Into<Text>, Self)>) -> Self {
        Self::Map(Rc::new(Dict(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())))
    }

    /// Whether it owns no memory.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !matches!(self, Self::Str(_) | Self::Array(_) | Self::Map(_) | Self::Foreign(_))
    }

    /// Assigns, keeping the call to the destructor out of the way of numbers.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        #[cold]
        #[inline(never)]
        fn release(value: &mut Value) {
            *value = Value::Unit;
        }
        if !self.is_plain() {
            release(self);
        }
        std::mem::forget(std::mem::replace(self, value));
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
            Self::Foreign(_) => "a closure, range or blob".into(),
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
            Self::Foreign(_) => {
                Err(self.mismatch("a string").help("name a function in quotes: this.after(1, \"explode\")"))
            }
            _ => Err(self.mismatch("a string")),
        }
    }

    pub fn items(&self) -> Result<&[Self]> {
        if let Self::Array(list) = self { Ok(&list.0) } else { Err(self.mismatch("an array")) }
    }

    pub fn entries(&self) -> Result<&BTreeMap<Text, Self>> {
        if let Self::Map(dict) = self { Ok(&dict.0) } else { Err(self.mismatch("a map")) }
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

    pub fn color(&self) -> Result<Color> {
        if let Self::Str(text) = self {
            Color::parse(text)
        } else {
            Err(self.mismatch("a colour such as \"red\""))
        }
    }

    pub fn point(&self) -> Result<Vec2> {
        match self {
            Self::Vec2(point) if point.is_finite() => Ok(*point),
            Self::Vec2(_) => fail!("expected a finite vector, found one with NaN or infinity in it"),
            Self::Array(list) if let [x, y] = &list.0[..] => Ok(vec2(x.number()?, y.number()?)),
            _ => Err(self.mismatch("a vector or [x, y]")),
        }
    }

    /// The option that this string names.
    pub fn choice<T: Copy>(&self, kind: &str, options: &[(&str, T)]) -> Result<T> {
        let name = self.text()?;
        let found = options.iter().find(|(option, _)| *option == &**name);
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
        let mut count = |children: &mut dyn ExactSizeIterator<Item = &Self>| {
            *items += children.len();
            Self::check_size(depth, *items)?;
            children
                .filter(|child| !child.is_plain())
                .try_for_each(|child| child.count_items(depth + 1, items))
        };
        match self {
            Self::Array(list) => count(&mut list.0.iter()),
            Self::Map(dict) => count(&mut dict.0.values()),
            // However much it is shared here, it is copied when it is written out.
            Self::Str(text) => {
                *items += text.len() / 32;
                Self::check_size(0, *items)
            }
            Self::Foreign(_) => Err(Fault::new("a closure, range or blob cannot be kept as state")
                .help("to run code later, name a function in a timer: this.after(1, \"explode\")")),
            _ => Ok(()),
        }
    }

    /// For an array or map `depth` levels down in a value of `items` items.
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
            (Self::Str(a), Some(Self::Str(b))) if Rc::ptr_eq(&a.0, &b.0) => 0,
            (Self::Array(a), Some(Self::Array(b))) if Rc::ptr_eq(a, b) => 0,
            (Self::Map(a), Some(Self::Map(b))) if Rc::ptr_eq(a, b) => 0,
            (Self::Str(text), _) => 48 + text.len(),
            (Self::Array(list), _) => {
                let before = earlier.and_then(|earlier| earlier.items().ok()).unwrap_or_default();
                48 + list
                    .0
                    .iter()
                    .enumerate()
                    .map(|(at, item)| size_of::<Self>() + item.heap_bytes(before.get(at)))
                    .sum::<usize>()
            }
            (Self::Map(dict), _) => {
                let before = earlier.and_then(|earlier| earlier.entries().ok());
                400 + dict
                    .0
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
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b) || a.0 == b.0,
            _ => false,
        }
    }
}

/// Frees nested values with a work list. A loop of `a = [a]` would overflow the stack otherwise.
fn dismantle(mut values: Vec<Value>) {
    while let Some(mut value) = values.pop() {
        match &mut value {
            Value::Array(list) => values.extend(
                Rc::get_mut(list)
                    .into_iter()
                    .flat_map(|list| list.0.drain(..))
                    .filter(|item| !item.is_plain()),
            ),
            Value::Map(dict) => values.extend(
                Rc::get_mut(dict).into_iter().flat_map(|dict| std::mem::take(&mut dict.0).into_values()),
            ),
            _ => {}
        }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        dismantle(std::mem::take(&mut self.0));
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        let nested = std::mem::take(&mut self.0)
            .into_values()
            .filter(|item| matches!(item, Value::Array(_) | Value::Map(_)));
        dismantle(nested.collect());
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
