//! Where a debugger finds the variables of traced code.

use std::rc::Rc;

use rhai::Position;

use super::{Fallback, RegisterSet, Source};
use crate::value::Text;

/// What is in scope at an op.
pub struct ScopeView {
    pub function: usize,
    /// With none, the function never uses it.
    pub this: Option<Source>,
    pub fallback: Option<Fallback>,
    /// In the order that they were declared.
    pub locals: Vec<(Text, Source)>,
    /// If the function is in line: what is in scope at its call, and where that is.
    pub caller: Option<(Rc<Self>, Position)>,
}

impl ScopeView {
    /// It, and each that it is in line in.
    pub fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |view| view.caller.as_ref().map(|(caller, _)| &**caller))
    }

    pub(super) fn registers(&self) -> RegisterSet {
        let sources = self.outwards().flat_map(|view| {
            let home = view.fallback.and_then(|fallback| fallback.home);
            view.locals.iter().map(|&(_, source)| source).chain(view.this).chain(home)
        });
        let mut registers = RegisterSet::default();
        sources.filter_map(Source::register).for_each(|register| registers.add(register));
        registers
    }
}
