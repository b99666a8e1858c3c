//! Carries an error out through the calls that led to it, to a `catch` if there is one. On the way it
//! gains what Rhai would add, and every loan goes back.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::{CallKind, Outcome, Running};
use crate::script::code::{Handler, Register, Source};
use crate::script::run::interpreter::{Thrown, explain, throw};
use crate::script::standard::to_value;
use crate::script::syntax::{plain_name, written_name};
use crate::value::Value;

/// What a `catch` keeps, for a `throw` with no value.
type Caught = Cell<Option<Box<EvalAltResult>>>;

impl Running<'_> {
    pub(super) fn throw(&mut self, from: Source, caught: Option<Register>) -> Box<EvalAltResult> {
        let position = self.site().position;
        let value = self.fetch(from);
        if let (Value::Unit, Some(Value::Foreign(kept))) =
            (&value, caught.map(|caught| &*self.register(caught)))
            && let Some(mut error) = kept.downcast_ref().and_then(Caught::take)
        {
            error.set_position(position);
            return error;
        }
        EvalAltResult::ErrorRuntime(Dynamic::from(Thrown(value)), position).into()
    }

    fn leaving(
        &self,
        error: Box<EvalAltResult>,
        name: &str,
        script: usize,
        position: Position,
    ) -> Box<EvalAltResult> {
        EvalAltResult::ErrorInFunctionCall(
            plain_name(name).into(),
            self.game.scripts[script].label.clone(),
            error,
            position,
        )
        .into()
    }

    /// Fails, in the first frame, if nothing catches the error.
    pub(super) fn unwind(&mut self, mut error: Box<EvalAltResult>) -> Outcome {
        let is_catchable = error.unwrap_inner().is_catchable();
        loop {
            let site = self.site();
            let handler = site.handler.as_ref().filter(|_| is_catchable);
            let outside = handler.and_then(|handler| handler.inlined.as_ref());
            let inlined = std::iter::successors(site.inlined.as_ref(), |call| call.outer.as_ref());
            for call in inlined.take_while(|&call| outside.is_none_or(|outside| !Rc::ptr_eq(call, outside))) {
                error = self.leaving(error, &call.name, call.script, call.position);
            }
            self.abandon_iterations(self.machine.base + handler.map_or(0, |handler| handler.caught.into()));
            if let Some(handler) = handler {
                self.catch(handler, error);
                return Ok(());
            }
            let Some(frame) = self.machine.frames.pop() else { return Err(error) };
            let index = self.routine().function;
            let function = &self.game.functions[index];
            self.machine.at = frame.site as usize;
            self.machine.base = frame.base as usize;
            error = if frame.kind == CallKind::Message {
                let fault = explain(self.game, Some(function.script), *error)
                    .in_file(&self.game.scripts[function.script].label)
                    .leaving(written_name(&function.definition.name));
                if is_catchable {
                    super::placed(throw(fault), self.site().position)
                } else {
                    self.halt(fault)
                }
            } else {
                let name = if function.is_closure() {
                    self.game.pointer_name(index)
                } else {
                    function.definition.name.clone()
                };
                self.leaving(error, &name, function.script, self.site().position)
            };
            self.cancel(frame.kind);
        }
    }

    fn catch(&mut self, handler: &Handler, mut error: Box<EvalAltResult>) {
        self.machine.at = handler.target.get() as usize;
        if handler.has_variable {
            *self.register(handler.caught + 1) = match error.unwrap_inner() {
                EvalAltResult::ErrorRuntime(thrown, _) => thrown
                    .read_lock::<Thrown>()
                    .map_or_else(|| to_value(thrown).unwrap_or_default(), |thrown| thrown.0.clone()),
                _ => described(&mut error, &self.game.scripts[self.site().script].label),
            };
        }
        *self.register(handler.caught) = Value::Foreign(Rc::new(Caught::new(Some(error))));
    }
}

/// The map that Rhai shows a `catch` for an error of its own.
fn described(error: &mut EvalAltResult, source: &str) -> Value {
    use EvalAltResult::*;
    let position = error.take_position();
    let kind = match &*error {
        // Writing this one out would write every call inside it too.
        ErrorInFunctionCall(..) => "ErrorInFunctionCall".to_owned(),
        other => format!("{other:?}").split('(').next().unwrap_or("").to_owned(),
    };
    let mut entries: Vec<(&str, Value)> =
        vec![("message", error.to_string().into()), ("source", source.into()), ("error", kind.into())];
    if let Some(line) = position.line() {
        entries.extend([("line", line.into()), ("position", position.position().unwrap_or(0).into())]);
    }
    let text = |text: &String| Value::from(text.as_str());
    match &*error {
        ErrorFunctionNotFound(name, _) | ErrorNonPureMethodCallOnConstant(name, _) => {
            entries.push(("function", text(name)))
        }
        ErrorInFunctionCall(name, source, ..) => {
            entries.extend([("function", text(name)), ("source", text(source))])
        }
        ErrorMismatchDataType(wanted, found, _) => {
            entries.extend([("requested", text(wanted)), ("actual", text(found))])
        }
        ErrorArrayBounds(length, index, _)
        | ErrorStringBounds(length, index, _)
        | ErrorBitFieldBounds(length, index, _) => {
            entries.extend([("length", (*length).into()), ("index", (*index).into())])
        }
        ErrorAssignmentToConstant(name, _) => entries.push(("variable", text(name))),
        ErrorDotExpr(property, _) => entries.push(("property", text(property))),
        ErrorIndexingType(name, _) => entries.push(("type", text(name))),
        _ => {}
    }
    Value::map(entries)
}
