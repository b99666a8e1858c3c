//! Compiles calls, and puts small functions in line.

use std::rc::Rc;

use rhai::{ASTNode, Expr, FnCallExpr, Position};

use super::{Compiled, Compiler, Place, Scope};
use crate::script::analysis::{Callback, Leniency};
use crate::script::code::{
    Access, Action, Call, Callee, Core, Fallback, Inlined, Path, Register, Source, TracePoint,
};
use crate::script::standard::{Builtin, Method};
use crate::script::syntax;

/// In nodes of the syntax tree. A call costs about as much as six of them.
const MOST_INLINED: usize = 120;
const DEEPEST_INLINED: usize = 4;
/// Past these, a routine takes no more in line.
const CROWDED_REGISTERS: usize = 100;
const CROWDED_ACTIONS: usize = 3000;

/// A call as it stands in the source.
pub(super) struct Written<'a> {
    pub call: &'a FnCallExpr,
    /// All but the receiver.
    pub arguments: &'a [Expr],
    pub position: Position,
    pub is_method: bool,
    pub has_receiver: bool,
}

impl<'a> Written<'a> {
    pub fn method(call: &'a FnCallExpr, position: Position) -> Self {
        Self { call, arguments: &call.args, position, is_method: true, has_receiver: true }
    }
}

pub(super) enum Plan<'a> {
    Inline(usize),
    Iterate(Method, Option<Callback<'a>>),
    /// With its window, if the arguments are in it already.
    Call(Option<Register>),
}

pub(super) struct Arguments<'a> {
    pub callee: Callee,
    pub plan: Plan<'a>,
    pub sources: Vec<Source>,
    /// The registers from here up were taken for these arguments.
    first_fresh: usize,
}

impl<'a> Compiler<'a> {
    /// Whether no function of the script or the engine, and no map, can stand in for Rhai's own.
    pub(super) fn is_rhais(&self, call: &FnCallExpr) -> bool {
        !call.is_qualified()
            && self.program.named(self.script(), &call.name).is_empty()
            && !self.natives.contains_key(call.name.as_str())
            && !self.summaries.may_be_own_method(&call.name)
    }

    fn callee(&self, written: &Written) -> Callee {
        let call = written.call;
        let count = written.arguments.len() + usize::from(written.has_receiver);
        if call.is_qualified() {
            let function = self.program.imported_function(self.script(), call);
            return function.map_or(Callee::Unknown, |function| Callee::Routine(function as u32));
        }
        let function = self.program.function(self.script(), &call.name, call.args.len());
        let natives = self.natives.get(call.name.as_str()).into_iter().flatten();
        function
            .map(|function| Callee::Routine(function as u32))
            .or_else(|| {
                natives
                    .clone()
                    .find(|(_, native)| native.arity.contains(&count))
                    .map(|&(index, _)| Callee::Native(index as u32))
            })
            .or_else(|| Core::named(&call.name, count).map(Callee::Core))
            .or_else(|| Builtin::named(&call.name, count.checked_sub(1)?).map(Callee::Builtin))
            .unwrap_or(Callee::Unknown)
    }

    fn typed_methods(&self, written: &Written) -> Box<[(String, u32)]> {
        let forms = self.program.named(self.script(), &written.call.name).filter(|_| written.is_method);
        let forms =
            forms.filter(|&index| self.program.functions[index].parameters.len() == written.arguments.len());
        forms
            .filter_map(|index| Some((self.program.functions[index].this_type.clone()?, index as u32)))
            .collect()
    }

    /// A call by name, or of an operator.
    pub(super) fn call(
        &mut self,
        whole: ASTNode,
        call: &'a FnCallExpr,
        position: Position,
        to: Option<Register>,
    ) -> Compiled {
        if self.operator(call, position, to)? {
            return Ok(());
        }
        let plain = Written { call, arguments: &call.args, position, is_method: false, has_receiver: false };
        match self.callee(&plain) {
            _ if call.capture_parent_scope => {
                Err(self.refuse("a call with `!` shares its caller's variables"))
            }
            // A helper has its caller's `this`.
            Callee::Routine(_) if !call.is_qualified() => {
                let written = Written::method(call, position);
                let arguments = self.arguments(&written, whole, true, true)?;
                let mut this = self.scope.home;
                this.fallback = this
                    .fallback
                    .map(|own| Fallback { leniency: own.leniency.max(Leniency::ForValues), ..own });
                let path = self.path(this, &syntax::variable("this", position), &[]);
                self.finish_call(&written, Some(path), arguments, to)
            }
            Callee::Routine(_) | Callee::Native(_) => self.call_without_receiver(&plain, whole, to),
            _ if call.is_qualified() || call.args.is_empty() => self.call_without_receiver(&plain, whole, to),
            // Rhai hands a leading variable over by reference, so `push(list, 1)` changes `list`.
            _ => {
                let written = Written { arguments: &call.args[1..], has_receiver: true, ..plain };
                let mut place = self.root(&call.args[0])?;
                if place.access == Access::Fixed {
                    place.access = Access::Copy;
                }
                let arguments = self.arguments(&written, whole, true, false)?;
                self.finish_call(&written, Some(self.path(place, &call.args[0], &[])), arguments, to)
            }
        }
    }

    fn call_without_receiver(
        &mut self,
        written: &Written<'a>,
        whole: ASTNode,
        to: Option<Register>,
    ) -> Compiled {
        let arguments = self.arguments(written, whole, true, true)?;
        self.finish_call(written, None, arguments, to)
    }

    /// In a call by name, Rhai reads a leading variable last. They go from `first` up, if that is given.
    pub(super) fn arguments_by_name(
        &mut self,
        exprs: &'a [Expr],
        first: Option<Register>,
    ) -> Compiled<Vec<Source>> {
        let turn = usize::from(matches!(exprs.first(), Some(Expr::Variable(..))));
        let order = Vec::from_iter((0..exprs.len()).map(|index| (index + turn) % exprs.len()));
        let Some(first) = first else {
            let mut sources = self.operands(&Vec::from_iter(order.iter().map(|&index| &exprs[index])))?;
            sources.rotate_right(turn);
            return Ok(sources);
        };
        order.into_iter().try_for_each(|index| self.expression(&exprs[index], first + index as Register))?;
        Ok((first..).take(exprs.len()).map(Source::from).collect())
    }

    fn may_inline(&self, written: &Written, function: usize, is_on_variable: bool) -> bool {
        let summary = self.summaries.of(function);
        let depth = std::iter::successors(self.inlined.as_ref(), |call| call.outer.as_ref()).count();
        summary.size <= MOST_INLINED
            && !summary.is_recursive
            // Each copy of a closure is a new routine, into which this function might be copied in turn.
            && !summary.makes_closure
            && function != self.scope.function
            // A wait costs far more than a call.
            && !self.program.can_wait(function)
            // A routine that has a resumable form seldom runs itself.
            && self.program.functions[self.code.routines[self.routine].function].resumable.is_none()
            && depth < DEEPEST_INLINED
            && self.next_register < CROWDED_REGISTERS
            && self.sites.len() < CROWDED_ACTIONS
            && (is_on_variable || !summary.changed.contains("this"))
            && !(written.is_method && self.summaries.may_be_own_method(&written.call.name))
    }

    /// Evaluates the arguments. `is_newest` if no register that is taken after them must outlive the call.
    pub(super) fn arguments(
        &mut self,
        written: &Written<'a>,
        whole: ASTNode,
        is_newest: bool,
        is_on_variable: bool,
    ) -> Compiled<Arguments<'a>> {
        let name = written.call.name.as_str();
        if matches!(name, "is_def_var" | "is_shared" | "get_fn_metadata_list")
            || (name == "is_def_fn" && written.arguments.len() > 1)
        {
            return Err(self.refuse("a script asks about its own variables or functions"));
        }
        let first_fresh = self.next_register;
        let exprs = written.arguments;
        let callee = self.callee(written);
        let is_typed = !self.typed_methods(written).is_empty();
        let method = Method::named(name, exprs.len()).filter(|_| written.has_receiver);
        let plan = match (callee, method) {
            (Callee::Routine(function), _)
                if !is_typed && self.may_inline(written, function as usize, is_on_variable) =>
            {
                Plan::Inline(function as usize)
            }
            (Callee::Builtin(_) | Callee::Unknown, Some(method))
                if !self.is_plain_value(&exprs[method.callback()]) =>
            {
                Plan::Iterate(method, self.summaries.callback(self.script(), written.call, exprs))
            }
            _ if is_newest && !takes_sources(callee, name) => {
                Plan::Call(Some(self.registers(1 + exprs.len())?))
            }
            _ => Plan::Call(None),
        };
        let mut sources = Vec::new();
        match &plan {
            Plan::Call(window) if !written.has_receiver => {
                sources = self.arguments_by_name(exprs, window.map(|window| window + 1))?
            }
            Plan::Inline(_) if !written.has_receiver => sources = self.arguments_by_name(exprs, None)?,
            &Plan::Call(Some(window)) => {
                for (expr, register) in exprs.iter().zip(window + 1..) {
                    self.expression(expr, register)?;
                    sources.push(register.into());
                }
            }
            _ => {
                for (index, expr) in exprs.iter().enumerate() {
                    sources.push(match &plan {
                        Plan::Iterate(method, Some(_)) if method.callback() == index => self.constant(()),
                        _ => self.steady_operand(expr, [whole])?,
                    });
                }
            }
        }
        Ok(Arguments { callee, plan, sources, first_fresh })
    }

    /// Whether it is sure to be neither a function nor the name of one.
    fn is_plain_value(&mut self, expr: &Expr) -> bool {
        let is_range = syntax::call(expr.into()).is_some_and(|(call, _)| call.name.starts_with(".."));
        is_range || self.known_value(expr).is_some_and(|value| value.is_plain())
    }

    pub(super) fn finish_call(
        &mut self,
        written: &Written<'a>,
        receiver: Option<Path>,
        arguments: Arguments<'a>,
        to: Option<Register>,
    ) -> Compiled {
        self.releasing(|this| match arguments.plan {
            Plan::Inline(function) => this.inline(written, function, receiver, &arguments, to),
            Plan::Iterate(method, ref callback) => {
                this.iterate(written, method, callback.as_ref(), receiver, &arguments, to)
            }
            Plan::Call(window) => {
                let to = this.destination(to)?;
                let mut sources = arguments.sources;
                let is_placed = window.is_some() || takes_sources(arguments.callee, &written.call.name);
                let window = window.map_or_else(|| this.registers(1 + sources.len()), Ok)?;
                for (source, register) in sources.iter_mut().zip(window + 1..).filter(|_| !is_placed) {
                    this.copy(Some(register), std::mem::replace(source, register.into()));
                }
                let call = this.describe_call(written, arguments.callee, receiver, &sources, window);
                this.emit_at(Action::Call { to, call }, written.position);
                Ok(())
            }
        })
    }

    pub(super) fn describe_call(
        &self,
        written: &Written,
        callee: Callee,
        receiver: Option<Path>,
        arguments: &[Source],
        window: Register,
    ) -> Rc<Call> {
        let call = written.call;
        let name = if call.is_qualified() {
            format!("{}::{}", call.namespace, call.name)
        } else {
            call.name.to_string()
        };
        Rc::new(Call {
            name: name.into(),
            callee,
            receiver,
            is_method: written.is_method,
            may_be_own: written.is_method && self.summaries.makes_pointers,
            arguments: arguments.into(),
            window,
            typed: self.typed_methods(written),
            first_argument: call.args.first().map_or(Position::NONE, Expr::position),
        })
    }

    fn inline(
        &mut self,
        written: &Written,
        function: usize,
        receiver: Option<Path>,
        arguments: &Arguments,
        to: Option<Register>,
    ) -> Compiled {
        let summary = self.summaries.of(function);
        let this = match receiver {
            Some(path) if path.steps.is_empty() && path.access != Access::Shared => {
                let place = Place::new(path.root, path.access).into_this();
                Place {
                    fallback: path.this.map(|this| Fallback { home: None, ..this }).or(place.fallback),
                    ..place
                }
            }
            Some(path) => {
                let register = self.registers(1)?;
                self.read(path, register);
                Place::new(register, Access::Variable).into_this()
            }
            None => {
                let to = self.registers(1)?;
                if summary.mentioned.contains("this") {
                    self.emit(Action::Running { to });
                }
                Place::new(to, Access::Variable).into_this()
            }
        };
        let scope = Scope { this, home: this, ..Scope::of_routine(function) };
        let definition = &self.program.functions[function].definition;
        self.in_line(scope, definition.name.clone(), written.position, to, |compiler| {
            for (name, &source) in definition.parameters.iter().zip(&arguments.sources) {
                match source.register() {
                    Some(register) if usize::from(register) >= arguments.first_fresh => {
                        compiler.declare(name, register, false)
                    }
                    _ if source != this.source && !summary.changed.contains(name) => {
                        compiler.alias(name, source)
                    }
                    _ => {
                        let register = compiler.registers(1)?;
                        compiler.copy(Some(register), source);
                        compiler.declare(name, register, false);
                    }
                }
            }
            Ok(())
        })
    }

    /// Compiles the body of `scope`'s function here, after `bind` has declared its parameters.
    pub(super) fn in_line(
        &mut self,
        scope: Scope<'a>,
        name: String,
        position: Position,
        to: Option<Register>,
        bind: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled {
        let function = &self.program.functions[scope.function];
        let end = self.label();
        let body = self.body_of(scope.function);
        let caller = self.traced_bodies.map(|_| (self.view(), position));
        let outer_scope =
            std::mem::replace(&mut self.scope, Scope { exit: Some((end, to)), caller, ..scope });
        let outer = self.inlined.clone();
        self.inlined =
            Some(Rc::new(Inlined { name, script: function.script, position, outer: outer.clone() }));
        self.releasing(|this| bind(this).and_then(|()| this.effect(body, to)))?;
        self.place_label(end);
        self.trace(TracePoint::Leave);
        self.inlined = outer;
        self.scope = outer_scope;
        Ok(())
    }
}

/// Whether it has an op that reads its argument from wherever that is.
fn takes_sources(callee: Callee, name: &str) -> bool {
    matches!((callee, name), (Callee::Builtin(_), "push" | "min" | "max"))
}
