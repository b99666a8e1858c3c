//! Maps. Those with the same keys share one layout, so that code can remember where it found a key.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::{Equivalent, IndexSet};
use smallvec::SmallVec;

use super::{Text, Value, spares};

/// Up to so many keys are quicker to compare than to hash.
const FEW: usize = 8;

/// A map with more keys than this is a table to look things up in, and not a record.
pub const RECORD_KEYS: usize = 24;

/// The number of every layout that is being changed. No cache keeps it.
const UNNUMBERED: u64 = 0;

thread_local! {
    // No result depends on these: the numbers only tell layouts apart.
    static LAYOUTS_MADE: Cell<u64> = const { Cell::new(0) };
    static EMPTY: Rc<Layout> = Layout::new([]);
    static RECENT: RefCell<[Option<Rc<Layout>>; 64]> = const { RefCell::new([const { None }; 64]) };
}

/// Stands for a short string in a search, which then needs no call.
struct ShortKey([u64; 2]);

impl Hash for ShortKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.into_iter().for_each(|word| state.write_u64(word));
    }
}

impl Equivalent<Text> for ShortKey {
    #[inline(always)]
    fn equivalent(&self, text: &Text) -> bool {
        text.words() == Some(self.0)
    }
}

/// A map's keys, in the order of its values.
#[derive(Clone)]
pub struct Layout {
    number: u64,
    keys: IndexSet<Text, FixedState>,
    /// The slots in the order of their keys, which is the only order that a script sees.
    sorted: OnceCell<Box<[u32]>>,
    listed: OnceCell<Value>,
}

impl Layout {
    pub fn new(keys: impl IntoIterator<Item = Text>) -> Rc<Self> {
        LAYOUTS_MADE.set(LAYOUTS_MADE.get() + 1);
        let number = LAYOUTS_MADE.get();
        Rc::new(Self {
            number,
            keys: keys.into_iter().collect(),
            sorted: OnceCell::new(),
            listed: OnceCell::new(),
        })
    }

    /// The same layout as last time, if it can be, so that the records that the engine makes are quick to read.
    fn recent(keys: &[Text]) -> Rc<Self> {
        let new = || Self::new(keys.iter().cloned());
        if keys.len() > RECORD_KEYS {
            return new();
        }
        RECENT.with_borrow_mut(|recent| {
            let place = &mut recent[FixedState::default().hash_one(keys) as usize % recent.len()];
            place.take_if(|layout| !layout.keys.iter().eq(keys));
            place.get_or_insert_with(new).clone()
        })
    }

    pub fn empty() -> Rc<Self> {
        EMPTY.with(Rc::clone)
    }

    #[inline]
    fn slot(&self, key: &Text) -> Option<usize> {
        // Kept apart, so that a search of a few keys saves no registers.
        #[inline(never)]
        fn by_hash(layout: &Layout, key: &Text) -> Option<usize> {
            match key.words() {
                Some(words) => layout.keys.get_index_of(&ShortKey(words)),
                None => layout.keys.get_index_of(key),
            }
        }
        match key.words().map(ShortKey) {
            Some(key) if self.keys.len() <= FEW => self.keys.iter().position(|known| key.equivalent(known)),
            _ => by_hash(self, key),
        }
    }

    fn sorted(&self) -> &[u32] {
        self.sorted.get_or_init(|| {
            let mut slots = Box::from_iter(0..self.keys.len() as u32);
            slots.sort_by_key(|&slot| &self.keys[slot as usize]);
            slots
        })
    }
}

/// A key that is written in a script, with where it was last found.
pub struct CachedKey {
    pub text: Text,
    layout: Cell<u64>,
    slot: Cell<u32>,
    /// A layout's number, and the layout that adding this key made of it.
    extension: RefCell<Option<(u64, Rc<Layout>)>>,
}

impl CachedKey {
    pub fn new(text: Text) -> Self {
        Self { text, layout: Cell::new(u64::MAX), slot: Cell::new(0), extension: RefCell::new(None) }
    }
}

#[derive(Clone)]
pub struct Dict {
    /// The layout's own, kept here to save a load.
    number: u64,
    layout: Rc<Layout>,
    pub(super) values: Vec<Value>,
}

impl Dict {
    /// The caller must push a value for each key onto [`values_mut`](Self::values_mut).
    #[inline]
    pub fn laid_out(layout: &Rc<Layout>) -> Rc<Self> {
        let Some(mut spare) = spares::take_dict() else {
            let values = Vec::with_capacity(layout.keys.len());
            return Rc::new(Self { number: layout.number, layout: layout.clone(), values });
        };
        if !Rc::ptr_eq(&spare.layout, layout) {
            Rc::make_mut(&mut spare).set_layout(layout.clone());
        }
        spare
    }

    fn set_layout(&mut self, layout: Rc<Layout>) {
        self.number = layout.number;
        self.layout = layout;
    }

    /// Copies it first, if it is shared.
    #[inline]
    pub fn unshared(dict: &mut Rc<Self>) -> &mut Self {
        #[inline(never)]
        fn copy(dict: &mut Rc<Dict>) {
            let mut copy = Dict::laid_out(&dict.layout);
            Rc::make_mut(&mut copy).values.extend(dict.values.iter().map(Value::copied));
            *dict = copy;
        }
        if Rc::strong_count(dict) > 1 {
            copy(dict);
        }
        Rc::get_mut(dict).expect("there are no weak references to a map")
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// By slot, which is no order that a result may depend on.
    pub fn slots(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub fn values_mut(&mut self) -> &mut Vec<Value> {
        &mut self.values
    }

    /// The slot that comes at `rank` in the order of the keys, and its key.
    pub fn ranked(&self, rank: usize) -> Option<(usize, &Text)> {
        let slot = *self.layout.sorted().get(rank)? as usize;
        Some((slot, &self.layout.keys[slot]))
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Text, &Value)> + Clone {
        self.layout
            .sorted()
            .iter()
            .map(|&slot| (&self.layout.keys[slot as usize], &self.values[slot as usize]))
    }

    pub fn to_tree(&self) -> BTreeMap<Text, Value> {
        self.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Text> + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// Made only once for a layout that does not change.
    pub fn key_array(&self) -> Value {
        let list = || Value::array(self.keys().cloned());
        if self.number == UNNUMBERED { list() } else { self.layout.listed.get_or_init(list).clone() }
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.iter().map(|(_, value)| value)
    }

    #[inline]
    pub fn get(&self, key: &Text) -> Option<&Value> {
        self.values.get(self.layout.slot(key)?)
    }

    pub fn get_mut(&mut self, key: &Text) -> Option<&mut Value> {
        self.values.get_mut(self.layout.slot(key)?)
    }

    #[inline(always)]
    fn cached_slot(&self, key: &CachedKey) -> Option<usize> {
        #[inline(never)]
        fn search(dict: &Dict, key: &CachedKey) -> Option<usize> {
            let slot = dict.layout.slot(&key.text)?;
            if dict.number != UNNUMBERED {
                key.layout.set(dict.number);
                key.slot.set(slot as u32);
            }
            Some(slot)
        }
        if key.layout.get() == self.number {
            Some(key.slot.get() as usize)
        } else {
            std::hint::cold_path();
            search(self, key)
        }
    }

    /// Only if it is where it was last time.
    #[inline(always)]
    pub fn cached(&self, key: &CachedKey) -> Option<&Value> {
        self.values.get(key.slot.get() as usize).filter(|_| key.layout.get() == self.number)
    }

    #[inline(always)]
    pub fn cached_mut(&mut self, key: &CachedKey) -> Option<&mut Value> {
        self.values.get_mut(key.slot.get() as usize).filter(|_| key.layout.get() == self.number)
    }

    #[inline(always)]
    pub fn find(&self, key: &CachedKey) -> Option<&Value> {
        self.values.get(self.cached_slot(key)?)
    }

    #[inline(always)]
    pub fn find_mut(&mut self, key: &CachedKey) -> Option<&mut Value> {
        let slot = self.cached_slot(key)?;
        self.values.get_mut(slot)
    }

    fn own_keys(&mut self) -> &mut IndexSet<Text, FixedState> {
        let layout = Rc::make_mut(&mut self.layout);
        self.number = UNNUMBERED;
        layout.number = UNNUMBERED;
        layout.sorted.take();
        layout.listed.take();
        &mut layout.keys
    }

    /// The value under `key`, which is added as `()` if it is missing.
    pub fn entry(&mut self, key: &Text) -> &mut Value {
        let slot = self.layout.slot(key).unwrap_or_else(|| {
            self.own_keys().insert(key.clone());
            self.values.push(Value::Unit);
            self.values.len() - 1
        });
        &mut self.values[slot]
    }

    /// As [`entry`](Self::entry), but maps that gain a key at the same place go on sharing a layout.
    pub fn cached_entry(&mut self, key: &CachedKey) -> &mut Value {
        if let Some(slot) = self.cached_slot(key) {
            return &mut self.values[slot];
        }
        if self.number == UNNUMBERED || self.len() >= RECORD_KEYS {
            return self.entry(&key.text);
        }
        let mut extension = key.extension.borrow_mut();
        extension.take_if(|(from, _)| *from != self.number);
        let (_, extended) = extension.get_or_insert_with(|| {
            (self.number, Layout::new(self.layout.keys.iter().chain([&key.text]).cloned()))
        });
        self.set_layout(extended.clone());
        self.values.push_mut(Value::Unit)
    }

    pub fn remove(&mut self, key: &Text) -> Option<Value> {
        let slot = self.layout.slot(key)?;
        self.own_keys().swap_remove_index(slot);
        Some(self.values.swap_remove(slot))
    }
}

impl Default for Dict {
    fn default() -> Self {
        let layout = Layout::empty();
        Self { number: layout.number, layout, values: Vec::new() }
    }
}

/// Of two entries with one key, the later counts.
impl FromIterator<(Text, Value)> for Dict {
    fn from_iter<I: IntoIterator<Item = (Text, Value)>>(entries: I) -> Self {
        let (keys, mut values): (SmallVec<[Text; 16]>, Vec<Value>) = entries.into_iter().unzip();
        let layout = Layout::recent(&keys);
        if layout.keys.len() < keys.len() {
            let given = std::mem::replace(&mut values, vec![Value::Unit; layout.keys.len()]);
            for (slot, value) in keys.iter().filter_map(|key| layout.slot(key)).zip(given) {
                values[slot] = value;
            }
        }
        Self { number: layout.number, layout, values }
    }
}

impl PartialEq for Dict {
    fn eq(&self, other: &Self) -> bool {
        if Rc::ptr_eq(&self.layout, &other.layout) {
            return self.values == other.values;
        }
        self.len() == other.len()
            && self.layout.keys.iter().zip(&self.values).all(|(key, value)| other.get(key) == Some(value))
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        spares::discard_all(&mut self.values);
    }
}

impl fmt::Debug for Dict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
