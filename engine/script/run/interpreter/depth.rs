//! Rhai frees a nested value by recursion, so a chain of a million closures or arrays would overflow
//! the stack. Looking at every value as it is made would be too slow, so variables are sampled.

use rhai::{Dynamic, FnPtr};

use crate::assets::Table;
use crate::fault::Result;
use crate::world::Value;

/// Far beyond what can be stored, and far short of what the stack can free.
const RUNAWAY: usize = 10_000;

/// Returns the number of values that it looked at.
pub fn check<'a>(variables: impl Iterator<Item = &'a Dynamic>) -> Result<usize> {
    let mut check = DepthCheck::default();
    variables.into_iter().try_for_each(|variable| check.visit(variable, 0))?;
    Ok(check.visited)
}

#[derive(Default)]
struct DepthCheck {
    visited: usize,
    /// A closure can capture itself.
    captured: Table<*const Dynamic, ()>,
}

impl DepthCheck {
    fn visit(&mut self, value: &Dynamic, depth: usize) -> Result<()> {
        self.visited += 1;
        if depth > RUNAWAY {
            return Value::check_size(depth, 0);
        }
        // What is locked is being changed by a caller, and will be seen there.
        let Some(inner) = value.read_lock::<Dynamic>() else { return Ok(()) };
        if value.is_shared() && self.captured.insert(&raw const *inner, ()).is_some() {
            return Ok(());
        }
        let visit = |child: &Dynamic| self.visit(child, depth + 1);
        if let Ok(array) = inner.as_array_ref() {
            array.iter().try_for_each(visit)
        } else if let Ok(map) = inner.as_map_ref() {
            map.values().try_for_each(visit)
        } else if let Some(closure) = inner.read_lock::<FnPtr>() {
            closure.iter_curry().try_for_each(visit)
        } else {
            Ok(())
        }
    }
}
