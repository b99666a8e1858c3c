//! Frees values. Small arrays and maps are kept, empty, for the next that is made, since scripts make
//! and drop them by the thousand. No result depends on what is kept.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Dict, List, Value};

const MOST_SPARES: usize = 2048;
/// A spare with more room would be wasted on a pair of numbers.
const MOST_ROOM: usize = 12;
/// Below this, values wait in a list. A loop of `a = [a]` would overflow the stack otherwise.
const DEEPEST: usize = 16;

struct Spares {
    lists: RefCell<Vec<Rc<List>>>,
    dicts: RefCell<Vec<Rc<Dict>>>,
    depth: Cell<usize>,
    waiting: RefCell<Vec<Value>>,
}

thread_local! {
    static SPARES: Spares = const {
        Spares {
            lists: RefCell::new(Vec::new()),
            dicts: RefCell::new(Vec::new()),
            depth: Cell::new(0),
            waiting: RefCell::new(Vec::new()),
        }
    };
}

#[inline]
pub fn take_list() -> Option<Rc<List>> {
    SPARES.with(|spares| spares.lists.borrow_mut().pop())
}

#[inline]
pub fn take_dict() -> Option<Rc<Dict>> {
    SPARES.with(|spares| spares.dicts.borrow_mut().pop())
}

/// Leaves `()` in its place. Most often something else still holds the value, and this needs no more.
#[inline(never)]
pub fn discard(value: &mut Value) {
    let is_shared = match value {
        Value::Map(dict) => Rc::strong_count(dict) > 1,
        Value::Array(list) => Rc::strong_count(list) > 1,
        Value::Str(text) => text.is_short(),
        Value::Function(pointer) => Rc::strong_count(pointer) > 1,
        Value::Variable(variable) => Rc::strong_count(variable) > 1,
        _ => false,
    };
    if !is_shared {
        return free(value);
    }
    // Told again that it is shared, the compiler leaves out the call that would free it.
    match std::mem::take(value) {
        Value::Map(dict) if Rc::strong_count(&dict) > 1 => drop(dict),
        Value::Array(list) if Rc::strong_count(&list) > 1 => drop(list),
        Value::Function(pointer) if Rc::strong_count(&pointer) > 1 => drop(pointer),
        Value::Variable(variable) if Rc::strong_count(&variable) > 1 => drop(variable),
        short => std::mem::forget(short),
    }
}

#[inline(never)]
fn free(value: &mut Value) {
    match std::mem::take(value) {
        Value::Array(mut spare) => {
            if let Some(List(items)) = Rc::get_mut(&mut spare).filter(|list| list.0.capacity() <= MOST_ROOM) {
                discard_all(items);
                let _ = SPARES.try_with(|spares| keep(&spares.lists, spare));
            }
        }
        Value::Map(mut spare) => {
            if let Some(dict) = Rc::get_mut(&mut spare).filter(|dict| dict.values.capacity() <= MOST_ROOM) {
                discard_all(&mut dict.values);
                let _ = SPARES.try_with(|spares| keep(&spares.dicts, spare));
            }
        }
        Value::Str(text) => drop(text),
        other => drop(other),
    }
}

#[inline]
fn keep<T>(spares: &RefCell<Vec<T>>, spare: T) {
    let mut spares = spares.borrow_mut();
    if spares.len() < MOST_SPARES {
        spares.push(spare);
    }
}

/// Leaves it empty.
#[inline]
pub fn discard_all(values: &mut Vec<Value>) {
    if values.iter().all(owns_nothing) {
        forget_all(values);
    } else {
        discard_nested(values);
    }
}

#[inline(always)]
fn owns_nothing(value: &Value) -> bool {
    value.is_plain() || matches!(value, Value::Str(text) if text.is_short())
}

/// The compiler makes this one store.
#[inline(always)]
fn forget_all(values: &mut Vec<Value>) {
    while let Some(value) = values.pop() {
        std::mem::forget(value);
    }
}

fn discard_nested(values: &mut Vec<Value>) {
    let _ = SPARES.try_with(|spares| {
        let depth = spares.depth.get();
        if depth >= DEEPEST {
            return spares.waiting.borrow_mut().append(values);
        }
        spares.depth.set(depth + 1);
        values.iter_mut().filter(|value| !value.is_plain()).for_each(discard);
        forget_all(values);
        if depth == 0 {
            let next = || spares.waiting.borrow_mut().pop();
            while let Some(mut value) = next() {
                discard(&mut value);
            }
        }
        spares.depth.set(depth);
    });
    values.clear();
}
