//! The ops that make a value from what their action lists.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use super::Window;
use super::places::{fetch, source};
use crate::script::code::{Action, Code};
use crate::script::standard::{self, Meter};
use crate::value::{Dict, List, Pointer, Value};

#[inline(never)]
pub fn array(registers: &mut Window, code: &Code, at: usize) -> Option<()> {
    let site = &code.sites[at];
    let Action::Array { to, ref items } = site.action else { return None };
    let mut list = List::with_capacity(items.len());
    List::unshared(&mut list).extend(items.iter().map(|&item| fetch(registers, code, site, item)));
    registers[usize::from(to)].set(Value::Array(list));
    Some(())
}

#[inline(never)]
pub fn map(registers: &mut Window, code: &Code, at: usize) -> Option<()> {
    let site = &code.sites[at];
    let Action::Map { to, ref layout, ref values } = site.action else { return None };
    let mut dict = Dict::laid_out(layout);
    Dict::unshared(&mut dict)
        .values_mut()
        .extend(values.iter().map(|&value| fetch(registers, code, site, value)));
    registers[usize::from(to)].set(Value::Map(dict));
    Some(())
}

#[inline(never)]
pub fn text(registers: &mut Window, code: &Code, at: usize, meter: &Meter) -> Option<()> {
    let Action::Text { to, ref parts } = code.sites[at].action else { return None };
    let text = standard::joined(parts.iter().map(|&part| source(registers, &code.constants, part)), meter)?;
    registers[usize::from(to)].set(Value::Str(text));
    Some(())
}

/// Also the variables that one shares.
#[inline(never)]
pub fn closure(registers: &mut Window, code: &Code, at: usize) -> Option<()> {
    let site = &code.sites[at];
    let (to, value) = match site.action {
        Action::Closure { to, routine, ref name, ref captures } => {
            let bound = captures.iter().map(|&capture| fetch(registers, code, site, capture)).collect();
            (to, Value::Function(Rc::new(Pointer { name: name.clone(), routine: Some(routine), bound })))
        }
        Action::Share { variable } => {
            (variable, Value::Variable(Rc::new(RefCell::new(take(&mut registers[usize::from(variable)])))))
        }
        _ => return None,
    };
    registers[usize::from(to)].set(value);
    Some(())
}
