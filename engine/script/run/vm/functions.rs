//! Calls the functions that are not a script's: the engine's, and Rhai's.

use std::rc::Rc;

use rhai::{EvalAltResult, Position};
use smallvec::SmallVec;

use super::{Outcome, Running, placed};
use crate::script::code::{Callee, Core};
use crate::script::run::access::Wanted;
use crate::script::run::interpreter;
use crate::script::standard::{self, Builtin, Effect, Style};
use crate::value::{Pointer, Text, Value};

/// A call's arguments, with any receiver first.
pub type Values = SmallVec<[Value; 4]>;

impl Running<'_> {
    pub(super) fn callee_named(&self, name: &str, count: usize) -> Callee {
        let native = self
            .game
            .natives
            .iter()
            .position(|native| native.name() == name && native.arity().contains(&count));
        native
            .map(|index| Callee::Native(index as u32))
            .or_else(|| Core::named(name, count).map(Callee::Core))
            .or_else(|| Builtin::named(name, count.checked_sub(1)?).map(Callee::Builtin))
            .unwrap_or(Callee::Unknown)
    }

    pub(super) fn apply(&mut self, callee: Callee, name: &str, values: &mut [Value]) -> Outcome<Value> {
        let meter = &self.game.meter;
        let result = match (callee, &mut *values) {
            (Callee::Native(native), _) => {
                let frames = self.machine.frames.len();
                self.host.depth += frames;
                let result = self.game.natives[native as usize].call(self.host, values);
                self.host.depth -= frames;
                return result.map_err(|fault| self.raise(fault));
            }
            (Callee::Core(core), _) => self.core(core, values)?,
            (_, [owner @ (Value::Entity(_) | Value::Game), Value::Str(field)]) if name == "contains" => {
                let field = self.game.catalogue.symbols.find(field);
                self.host.check_readable(owner).map_err(|fault| self.raise(fault))?;
                Some(field.is_some_and(|field| self.host.has(owner, Wanted::Name(field))).into())
            }
            (_, [Value::Str(text), more]) if name == "append" && !matches!(more, Value::Foreign(_)) => {
                Some(self.append(text, more, Style::Plain)?.into())
            }
            (Callee::Builtin(builtin), [receiver, given @ ..]) => match builtin.effect(receiver) {
                Some(Effect::Reads) => builtin.read(receiver, given, meter),
                _ => builtin.change(receiver, given, meter),
            },
            _ => None,
        };
        result.map_or_else(|| self.ask_rhai(name, values), Ok)
    }

    fn core(&mut self, core: Core, values: &mut [Value]) -> Outcome<Option<Value>> {
        let written = |value: Option<&Value>, style| -> Outcome<Text> {
            let mut text = Text::default();
            value.map_or(Ok(()), |value| self.append(&mut text, value, style)).map(|()| text)
        };
        let first_argument = || match &self.site().action {
            crate::script::code::Action::Call { call, .. } if !call.is_method => call.first_argument,
            _ => self.site().position,
        };
        Ok(Some(match (core, &mut *values) {
            (Core::Print | Core::Debug, _) => {
                let text =
                    written(values.first(), if core == Core::Print { Style::Plain } else { Style::Quoted })?;
                self.host.print(&text).map_err(|fault| self.halt(fault))?.into()
            }
            (Core::ToString, _) => written(values.first(), Style::Plain)?.into(),
            (Core::ToDebug, _) => written(values.first(), Style::Quoted)?.into(),
            (Core::ToJson, [Value::Map(_)]) => written(values.first(), Style::Json)?.into(),
            (Core::TypeOf, [value]) => {
                standard::type_name(value).map_or_else(|| self.type_name(value).into(), Value::from)
            }
            (Core::Take, [value]) => std::mem::take(value),
            (Core::Pointer, [Value::Str(name)]) => {
                rhai::FnPtr::new(&**name).map_err(|error| placed(error, first_argument()))?;
                let routine =
                    self.game.named(self.site().script, name).next().map(|function| function as u32);
                Value::Function(Rc::new(Pointer { name: name.clone(), routine, bound: Vec::new() }))
            }
            (Core::Pointer, [other]) => return Err(self.mismatch("string", other, first_argument())),
            (Core::Curry, [Value::Function(pointer), more @ ..]) => {
                let mut pointer = Pointer::clone(pointer);
                pointer.bound.extend_from_slice(more);
                Value::Function(Rc::new(pointer))
            }
            (Core::Curry, [other, ..]) => {
                return Err(EvalAltResult::ErrorMismatchDataType(
                    "Fn".into(),
                    self.type_name(other),
                    first_argument(),
                )
                .into());
            }
            (Core::IsDefined, [Value::Str(name), Value::Int(count)]) => usize::try_from(*count)
                .is_ok_and(|count| self.game.function(self.site().script, name, count).is_some())
                .into(),
            _ => return Ok(None),
        }))
    }

    pub(super) fn type_name(&self, value: &Value) -> String {
        standard::type_name(value).map_or_else(|| self.game.interpreter.type_name(value), String::from)
    }

    pub(super) fn append(&self, text: &mut Text, value: &Value, style: Style) -> Outcome {
        self.host
            .append(text, value, style)
            .map_err(|fault| self.spend(0).err().unwrap_or_else(|| self.raise(fault)))
    }

    /// Has Rhai call one of its own functions, with copies of the values: for an error, or a rare type.
    pub(super) fn ask_rhai(&mut self, name: &str, values: &mut [Value]) -> Outcome<Value> {
        self.ask_rhai_at(name, values, self.site().position)
    }

    pub(super) fn ask_rhai_at(
        &mut self,
        name: &str,
        values: &mut [Value],
        position: Position,
    ) -> Outcome<Value> {
        self.spend(20)?;
        let result =
            interpreter::call_builtin(self.host, name, values).map_err(|error| placed(error, position))?;
        self.site().has_left.set(true);
        Ok(result)
    }
}
