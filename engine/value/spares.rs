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

/// Leaves `()` in its place.
#[inline(never)]
pub fn discard(value: &mut Value) {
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
    if values.iter().all(Value::is_plain) {
        values.drain(..).for_each(std::mem::forget);
    } else {
        discard_nested(values);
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
        values.drain(..).for_each(std::mem::forget);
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
