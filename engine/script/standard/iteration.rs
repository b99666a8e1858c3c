//! The functions that take a callback. Each is turned inside out, as a state that is advanced between
//! calls, so that the callback can run on the VM's own stack or be compiled in line.

use std::mem::take;
use std::rc::Rc;

use super::{Sorter, clamped, int, is_before};
use crate::fault::Result;
use crate::value::{Dict, List, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    ForEach,
    Map,
    Filter,
    Some,
    All,
    Find,
    FindMap,
    IndexOf,
    Reduce,
    ReduceBackwards,
    Zip,
    Sort,
    Order,
    Dedup,
    Drain,
    Retain,
}

/// How a callback is given its item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passing {
    /// As `this`, and not as a parameter.
    pub is_bound: bool,
    /// Its index follows.
    pub has_index: bool,
}

impl Method {
    /// `count` leaves out the receiver.
    pub fn named(name: &str, count: usize) -> Option<Self> {
        Some(match (name, count) {
            ("for_each", 1) => Self::ForEach,
            ("map", 1) => Self::Map,
            ("filter", 1) => Self::Filter,
            ("some", 1) => Self::Some,
            ("all", 1) => Self::All,
            ("find", 1 | 2) => Self::Find,
            ("find_map", 1 | 2) => Self::FindMap,
            ("index_of", 1 | 2) => Self::IndexOf,
            ("reduce", 1 | 2) => Self::Reduce,
            ("reduce_rev", 1 | 2) => Self::ReduceBackwards,
            ("zip", 2) => Self::Zip,
            ("sort" | "sort_by", 1) => Self::Sort,
            ("order" | "order_by", 1) => Self::Order,
            ("dedup", 1) => Self::Dedup,
            ("drain", 1) => Self::Drain,
            ("retain", 1) => Self::Retain,
            _ => return None,
        })
    }

    /// Which of the arguments after the receiver is the callback.
    pub fn callback(self) -> usize {
        usize::from(self == Self::Zip)
    }

    pub fn changes_receiver(self) -> bool {
        matches!(self, Self::Sort | Self::Dedup | Self::Drain | Self::Retain)
    }

    pub fn takes_maps(self) -> bool {
        matches!(self, Self::Map | Self::Filter | Self::Drain | Self::Retain)
    }

    /// The fewest parameters that a callback can have.
    pub fn least_parameters(self, on_map: bool) -> usize {
        match self {
            Self::Zip | Self::Sort | Self::Order | Self::Dedup => 2,
            Self::Reduce | Self::ReduceBackwards => 1,
            _ => usize::from(on_map),
        }
    }

    /// `None` if a callback cannot have so many parameters.
    pub fn passing(self, on_map: bool, parameters: usize) -> Option<Passing> {
        let further = parameters.checked_sub(self.least_parameters(on_map))?;
        let (is_bound, has_index) = match (self, further) {
            _ if on_map && (further > 1 || !self.takes_maps()) => return None,
            (Self::Sort | Self::Order | Self::Dedup, 0) | (Self::Zip, 0 | 1) => (false, further == 1),
            (Self::ForEach, 0 | 1) => (true, further == 1),
            (Self::Sort | Self::Order | Self::Dedup | Self::Zip | Self::ForEach, _) | (_, 3..) => {
                return None;
            }
            _ => (further == 0, further == 2),
        };
        Some(Passing { is_bound, has_index })
    }
}

/// The callback's last answer, the receiver, and then the callback's `this` and three parameters.
pub type Registers = [Value; 6];

pub struct Iteration {
    method: Method,
    pub passing: Passing,
    /// Whether a bound item must be moved to the callback and back, since the callback may change it.
    lends_items: bool,
    /// The next item, and how many there are.
    next: usize,
    count: usize,
    /// The slot of the item that the callback has, if it has one.
    current: Option<usize>,
    /// The answers or the chosen items.
    gathered: Option<Rc<List>>,
    /// The indexes of the items that are to leave the receiver, in order.
    leaving: Vec<usize>,
    /// The last item that `dedup` has kept.
    kept: usize,
    /// The second array of `zip`.
    other: Value,
    sorter: Option<Box<Sorter>>,
}

impl Iteration {
    /// `further` is the argument beside the callback. `None` if it, or the receiver, has the wrong type.
    pub fn new(
        method: Method,
        passing: Passing,
        changes_this: bool,
        receiver: &Value,
        further: Option<&Value>,
    ) -> Option<Self> {
        let mut count = match receiver {
            Value::Array(list) => list.0.len(),
            Value::Map(dict) if method.takes_maps() => dict.len(),
            _ => return None,
        };
        let mut next = usize::from(method == Method::Dedup);
        match (method, further) {
            (Method::Find | Method::FindMap | Method::IndexOf, Some(start)) => {
                next = clamped(count, int(start)?)
            }
            (Method::Zip, Some(other)) => count = count.min(other.items().ok()?.len()),
            _ => {}
        }
        Some(Self {
            method,
            passing,
            lends_items: passing.is_bound && changes_this,
            next,
            count,
            current: None,
            gathered: match method {
                Method::Map | Method::Zip => Some(List::with_capacity(count)),
                Method::Filter => Some(List::with_capacity(count.min(8))),
                _ => None,
            },
            leaving: Vec::new(),
            kept: 0,
            other: further.cloned().unwrap_or_default(),
            sorter: matches!(method, Method::Sort | Method::Order).then(|| Box::new(Sorter::new(count))),
        })
    }

    pub fn changes_receiver(&self) -> bool {
        self.lends_items || self.method.changes_receiver()
    }

    /// Takes in the callback's answer, and readies its next call. Returns false when there is none.
    #[inline]
    pub fn advance(&mut self, registers: &mut Registers) -> Result<bool> {
        if let Some(sorter) = &mut self.sorter {
            let [answer, receiver, _, first, second, _] = registers;
            if self.current.replace(0).is_some() {
                sorter.answer(is_before(answer)?);
            }
            let Some([a, b]) = sorter.question() else { return Ok(false) };
            first.set_to(&slots(receiver)[a]);
            second.set_to(&slots(receiver)[b]);
            return Ok(true);
        }
        match self.current {
            Some(slot) => {
                if !self.take_answer(slot, registers) {
                    return Ok(false);
                }
            }
            None => {
                registers[0].set(if self.method == Method::Zip { Value::Unit } else { take(&mut self.other) })
            }
        }
        self.current = None;
        if self.next < self.count {
            self.offer_item(registers);
        }
        Ok(self.current.is_some())
    }

    /// Returns false if the answer ends the search.
    #[inline(always)]
    fn take_answer(&mut self, slot: usize, [answer, receiver, this, ..]: &mut Registers) -> bool {
        if self.lends_items {
            slots_mut(receiver)[slot].set(take(this));
        }
        let index = self.next - 1;
        let is_true = matches!(answer, Value::Bool(true));
        match self.method {
            Method::Map | Method::Zip => self.gather(answer),
            Method::Filter if is_true => match receiver {
                Value::Array(list) => self.gather(&list.0[slot]),
                _ => self.leaving.push(index),
            },
            Method::Some | Method::Find | Method::IndexOf => return !is_true,
            Method::All => return is_true,
            Method::FindMap => return matches!(answer, Value::Unit),
            Method::Drain | Method::Dedup if is_true => self.leaving.push(index),
            Method::Dedup => self.kept = index,
            Method::Retain if !is_true => self.leaving.push(index),
            _ => {}
        }
        true
    }

    #[inline(always)]
    fn gather(&mut self, item: &Value) {
        if let Some(list) = &mut self.gathered {
            List::unshared(list).push_mut(Value::Unit).set_to(item);
        }
    }

    /// Where in `receiver` the item belongs that has been moved to the callback, if one has.
    pub fn lent_slot<'v>(&self, receiver: &'v mut Value) -> Option<&'v mut Value> {
        let slot = self.current.filter(|_| self.lends_items && self.sorter.is_none())?;
        slots_mut(receiver).get_mut(slot)
    }

    #[inline(always)]
    fn offer_item(&mut self, [answer, receiver, this, parameters @ ..]: &mut Registers) {
        let mut slot = self.next;
        self.next += 1;
        let mut given = 1;
        match self.method {
            _ if let Value::Map(dict) = receiver => {
                let Some((found, key)) = dict.ranked(slot) else { return };
                slot = found;
                parameters[0].set(key.clone().into());
            }
            Method::Reduce => parameters[0].set(take(answer)),
            Method::ReduceBackwards => {
                slot = self.count - self.next;
                parameters[0].set(take(answer));
            }
            Method::Dedup => parameters[0].set_to(&slots(receiver)[self.kept]),
            _ => given = 0,
        }
        self.current = Some(slot);
        if self.lends_items {
            this.set(take(&mut slots_mut(receiver)[slot]));
        } else if self.passing.is_bound {
            this.set_to(&slots(receiver)[slot]);
        } else {
            parameters[given].set_to(&slots(receiver)[slot]);
            given += 1;
        }
        if self.method == Method::Zip {
            parameters[1].set_to(&slots(&self.other)[slot]);
            given = 2;
        }
        if self.passing.has_index {
            parameters[given].set(slot.into());
        }
    }

    /// The method's result, once [`advance`](Self::advance) has given false.
    pub fn finish(&mut self, [answer, receiver, ..]: &mut Registers) -> Value {
        let found = self.current;
        match self.method {
            Method::Some => found.is_some().into(),
            Method::All => found.is_none().into(),
            Method::Find => found.map(|slot| slots(receiver)[slot].clone()).into(),
            Method::FindMap => found.map(|_| take(answer)).into(),
            Method::IndexOf => found.map_or(Value::Int(-1), Value::from),
            Method::Reduce | Method::ReduceBackwards => take(answer),
            Method::Map if let Value::Map(dict) = receiver => Value::map(
                dict.keys().cloned().zip(self.gathered.iter().flat_map(|list| list.0.iter().cloned())),
            ),
            Method::Filter if let Value::Map(dict) = receiver => {
                let chosen = self.leaving.iter().filter_map(|&rank| dict.ranked(rank));
                Value::map(chosen.map(|(slot, key)| (key.clone(), dict.slots()[slot].clone())))
            }
            Method::Map | Method::Filter | Method::Zip => {
                self.gathered.take().map_or(Value::Unit, Value::Array)
            }
            Method::Sort => {
                self.arrange(receiver);
                Value::Unit
            }
            Method::Order => {
                let mut copy = receiver.clone();
                self.arrange(&mut copy);
                copy
            }
            Method::Drain | Method::Retain => self.remove_leaving(receiver),
            Method::Dedup => {
                self.remove_leaving(receiver);
                Value::Unit
            }
            Method::ForEach => Value::Unit,
        }
    }

    /// Leaves the receiver whole after an error in the callback.
    pub fn abandon(mut self, [_, receiver, this, ..]: &mut Registers) {
        if let Some(slot) = self.current.filter(|_| self.lends_items) {
            slots_mut(receiver)[slot].set(take(this));
        }
        if matches!(self.method, Method::Drain | Method::Retain) {
            // In Rhai a map also loses the entry that failed.
            if self.current.is_some() && matches!(receiver, Value::Map(_)) {
                self.leaving.push(self.next - 1);
            }
            self.remove_leaving(receiver);
        }
    }

    fn arrange(&self, array: &mut Value) {
        if let Some(sorter) = &self.sorter {
            sorter.arrange(slots_mut(array));
        }
    }

    /// Returns what it has removed.
    fn remove_leaving(&mut self, receiver: &mut Value) -> Value {
        if let Value::Map(dict) = receiver {
            let keys =
                Vec::from_iter(self.leaving.iter().filter_map(|&rank| Some(dict.ranked(rank)?.1.clone())));
            return Value::map(keys.iter().map(|key| (key.clone(), Dict::unshared(dict).remove(key).into())));
        }
        let Some(&first) = self.leaving.first() else { return Value::array([(); 0]) };
        let mut leaving = self.leaving.iter().peekable();
        let mut indexes = first..;
        let is_leaving = |_: &mut Value| {
            let index = indexes.next();
            leaving.next_if(|&&next| Some(next) == index).is_some()
        };
        Value::array(slots_mut(receiver).extract_if(first.., is_leaving))
    }
}

#[inline(always)]
fn slots(receiver: &Value) -> &[Value] {
    match receiver {
        Value::Array(list) => &list.0,
        Value::Map(dict) => dict.slots(),
        _ => &[],
    }
}

#[inline]
fn slots_mut(receiver: &mut Value) -> &mut Vec<Value> {
    match receiver {
        Value::Array(list) => List::unshared(list),
        Value::Map(dict) => Dict::unshared(dict).values_mut(),
        _ => unreachable!("only an array or a map starts an iteration"),
    }
}
