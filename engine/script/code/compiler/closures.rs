//! Compiles closures. One that is only a method's callback becomes the body of a loop, and uses its
//! maker's variables where they are. Any other becomes a routine, and captures them.

use std::rc::Rc;

use rhai::Position;

use super::calls::{Arguments, Written};
use super::{Compiled, Compiler, Local, Place, Scope};
use crate::script::analysis::{Callback, Leniency};
use crate::script::code::{
    Access, Action, Call, Fallback, InlineCallback, Inlined, Path, Register, Target, liveness,
};
use crate::script::standard::Method;
use crate::script::syntax::Closure;

impl<'a> Compiler<'a> {
    pub(super) fn closure(&mut self, closure: &Closure<'a>, to: Register) -> Compiled {
        let function = self.program.named(self.script(), &closure.name).next();
        let function = function.ok_or_else(|| self.refuse("this closure cannot be compiled"))?;
        let captures_this = self.summaries.of(function).mentioned.contains("this");
        let mut sources =
            if captures_this { vec![self.scope.home.source, self.scope.this.source] } else { Vec::new() };
        let mut captures = Vec::new();
        for local in closure
            .captures
            .iter()
            .filter_map(|&name| self.scope.locals.iter().rfind(|local| local.name == name))
        {
            let has_own_register = local.place.source.register().is_some();
            sources.extend(has_own_register.then_some(local.place.source));
            captures.push(Local { has_own_register, ..local.clone() });
        }
        let parameters = &self.program.functions[function].parameters[closure.captures.len()..];
        let routine = self.add_routine(
            function,
            parameters.iter().map(String::as_str).collect(),
            captures,
            captures_this,
        );
        let name = self.program.pointer_name(function).into();
        self.emit(Action::Closure { to, routine, name, captures: sources.into() });
        Ok(())
    }

    pub(super) fn iterate(
        &mut self,
        written: &Written<'a>,
        method: Method,
        callback: Option<&Callback<'a>>,
        receiver: Option<Path>,
        arguments: &Arguments,
        to: Option<Register>,
    ) -> Compiled {
        let result = self.registers(1)?;
        let window = self.registers(6)? + 1;
        let inline = callback.map(|callback| {
            let summary = self.summaries.of(callback.function);
            let sees = |path: &Path| match path.this {
                Some(_) => summary.mentioned.contains("this"),
                None => summary.mentioned.contains(&*path.name),
            };
            let changes_this = summary.changed.contains("this");
            Box::new(InlineCallback {
                passing: callback.passing,
                changes_this,
                reach: summary.reach,
                sees_root: receiver.as_ref().is_some_and(sees),
            })
        });
        let call = self.describe_call(written, arguments.callee, receiver, &arguments.sources, window);

        // With one parameter, an array's callback has its maker's `this`, and a map's has the value.
        let binds =
            callback.map_or([None; 2], |callback| callback.passing.map(|passing| Some(passing?.is_bound)));
        let uses_this =
            callback.is_some_and(|callback| self.summaries.of(callback.function).mentioned.contains("this"));
        let has_two_forms = uses_this && binds[1].is_some() && binds[0] != binds[1];
        let first = self.label();
        let targets = [first, if has_two_forms { self.label() } else { first }];
        let end = self.label();
        self.emit_at(
            Action::Iterate { to: result, call: call.clone(), method, inline, targets },
            written.position,
        );
        for form in (0..=usize::from(has_two_forms)).rev() {
            self.emit(Action::Jump { target: end });
            self.iteration(&call, callback, binds[form] == Some(true), targets[form], written.position)?;
            self.emit_at(Action::EndIteration { to: result, call: call.clone() }, written.position);
        }
        self.place_label(end);
        self.copy(to, result.into());
        Ok(())
    }

    fn iteration(
        &mut self,
        call: &Rc<Call>,
        callback: Option<&Callback<'a>>,
        is_bound: bool,
        next: Target,
        position: Position,
    ) -> Compiled {
        let top = self.label();
        self.place_label(top);
        let outer = self.inlined.clone();
        self.inlined = Some(Rc::new(Inlined {
            name: call.name.to_string(),
            script: self.script(),
            position,
            outer: outer.clone(),
        }));
        let outer_borrowing = self.borrowing;
        self.borrowing = liveness::with_iteration(outer_borrowing, call);
        match callback {
            Some(callback) => self.callback_body(callback, call.window, is_bound, position)?,
            None => self.emit_at(Action::CallBack { call: call.clone() }, position),
        }
        self.borrowing = outer_borrowing;
        self.inlined = outer;
        self.place_label(next);
        self.emit_at(Action::NextItem { call: call.clone(), target: top }, position);
        Ok(())
    }

    fn callback_body(
        &mut self,
        callback: &Callback<'a>,
        window: Register,
        is_bound: bool,
        position: Position,
    ) -> Compiled {
        let Scope { mut this, mut home, .. } = self.scope;
        home = Place { fallback: home.into_this().fallback, ..home };
        if is_bound {
            this = Place::new(window + 1, Access::Variable);
            this.fallback = Some(Fallback { leniency: Leniency::Always, inherits: false, home: None });
        }
        this.fallback = this.fallback.map(|fallback| Fallback { home: Some(home.source), ..fallback });
        let locals = self.scope.locals.clone();
        let scope = Scope { locals, this, home, ..Scope::of_routine(callback.function) };
        let parameters =
            &self.program.functions[callback.function].parameters[callback.closure.captures.len()..];
        let answer = (callback.method != Method::ForEach).then_some(window - 1);
        self.in_line(scope, self.program.pointer_name(callback.function), position, answer, |this| {
            parameters
                .iter()
                .zip(window + 2..)
                .for_each(|(name, register)| this.declare(name, register, false));
            Ok(())
        })
    }
}
