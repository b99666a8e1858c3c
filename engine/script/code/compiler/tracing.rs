//! What the compiler adds to traced code. In any other, none of it emits anything.

use std::rc::Rc;

use rhai::Expr;

use super::Compiler;
use crate::script::code::{Action, RegisterSet, ScopeView, Source, TracePoint};

impl<'a> Compiler<'a> {
    pub(super) fn body_of(&self, function: usize) -> &'a Expr {
        self.traced_bodies.map_or(&self.program.functions[function].body, |bodies| &bodies[function])
    }

    pub(super) fn trace(&mut self, point: TracePoint) {
        if self.traced_bodies.is_some() {
            self.emit(Action::Trace(point));
        }
    }

    pub(super) fn emit_return(&mut self, from: Source) {
        self.trace(TracePoint::Leave);
        self.emit(Action::Return { from });
    }

    /// What is in scope now. Most actions share it with the one before.
    pub(super) fn view(&self) -> Rc<ScopeView> {
        let scope = &self.scope;
        let this = self.summary().mentioned.contains("this").then_some(scope.this.source);
        let fallback = this.and(scope.this.fallback);
        let declared = scope.locals.iter().filter(|local| !local.name.starts_with('$'));
        let locals = Vec::from_iter(declared.map(|local| (local.name, local.place.source)));
        let address = |caller: &Option<(Rc<ScopeView>, _)>| caller.as_ref().map(|(view, _)| Rc::as_ptr(view));
        let is_same = |last: &&Rc<ScopeView>| {
            (last.function, last.this, last.fallback, address(&last.caller))
                == (scope.function, this, fallback, address(&scope.caller))
                && last.locals.iter().map(|(name, source)| (&**name, *source)).eq(locals.iter().copied())
        };
        self.code.views.last().filter(is_same).cloned().unwrap_or_else(|| {
            let locals = locals.iter().map(|&(name, source)| (name.into(), source)).collect();
            Rc::new(ScopeView {
                function: scope.function,
                this,
                fallback,
                locals,
                caller: scope.caller.clone(),
            })
        })
    }

    /// For the action that is being emitted. Gives the registers that must keep their values through it.
    pub(super) fn record_view(&mut self) -> RegisterSet {
        if self.traced_bodies.is_none() {
            return RegisterSet::default();
        }
        let view = self.view();
        self.code.views.push_mut(view).registers()
    }
}
