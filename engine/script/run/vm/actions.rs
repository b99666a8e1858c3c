//! Does an action in full: for any types, and with its errors.

use rhai::{Dynamic, EvalAltResult};

use super::paths::{Edit, Spot};
use super::places::assign_with;
use super::{Outcome, Running};
use crate::script::code::{Access, Action, Path, Source, Target};
use crate::script::standard::{Operator, Style, compare, operate};
use crate::value::{Text, Value};

impl Running<'_> {
    #[inline(never)]
    pub(super) fn act(&mut self) -> Outcome {
        if let Action::Trace(point) = self.site().action {
            return self.trace(point);
        }
        self.spend(2)?;
        let (to, value) = match self.site().action {
            Action::Move { to, from } => (to, self.fetch(from)),
            Action::Unary { to, sign, from } => (to, self.unary(sign, from)?),
            Action::Binary { to, operator, a, b } => {
                let a = self.fetch(a);
                let b = self.fetch(b);
                (to, self.binary(operator, a, &b)?)
            }
            Action::Text { to, ref parts } => {
                let mut text = Text::default();
                for &part in parts {
                    self.append(&mut text, self.source(part), Style::Plain)?;
                }
                (to, text.into())
            }

            Action::Running { to } => (to, self.host.running.entity.into()),
            Action::Read { to, ref path } => (to, self.read(path)?),
            Action::Write { ref path, operator, from } => {
                self.write(path, operator, from)?;
                return self.jump_if(false, 0);
            }

            Action::Test { value, when, is_under_not, target } => {
                let outcome = self.test(value, is_under_not)?;
                return self.jump_if(outcome == when, target);
            }
            Action::Compare { operator, a, b, when, target } => {
                let outcome = match compare(operator, self.source(a), self.source(b), &self.game.meter) {
                    Some(outcome) => outcome,
                    None => {
                        self.ask_rhai(operator.sign(), &mut [a, b].map(|side| self.source(side).clone()))?
                            == true.into()
                    }
                };
                return self.jump_if(outcome == when, target);
            }
            Action::IfUnit { value, when, target } => {
                return self.jump_if((*self.source(value) == Value::Unit) == when, target);
            }
            Action::Switch { value, ref cases } => {
                let target = cases.target(self.source(value));
                return self.jump_if(target.is_some(), target.unwrap_or(0));
            }
            Action::IfOutside { value, ref range, target } => {
                let is_within = match *self.source(value) {
                    Value::Int(number) => range.contains_int(number),
                    Value::Float(number) => range.contains_float(number),
                    _ => false,
                };
                return self.jump_if(!is_within, target);
            }
            Action::BeginRange { cursor, operator, from, to, target } => {
                let has_items = self.begin_range(cursor, operator, from, to)?;
                return self.jump_if(!has_items, target);
            }
            Action::Begin { state, ref sources, target } => {
                self.begin(state, sources)?;
                return self.jump_if(true, target);
            }

            Action::Call { to, ref call } => return self.call(to, call),
            Action::Iterate { to, ref call, method, ref inline, targets } => {
                return self.iterate(to, call, method, inline.as_deref(), targets);
            }
            Action::CallBack { ref call } => return self.call_back(call),
            Action::EndIteration { to, .. } => (to, self.end_iteration()?),
            Action::Return { from } => return self.return_from(from),
            Action::Throw { from, caught } => return Err(self.throw(from, caught)),
            Action::Trace(_) => unreachable!("it has been done"),
            Action::Array { .. }
            | Action::Map { .. }
            | Action::Closure { .. }
            | Action::Share { .. }
            | Action::Jump { .. }
            | Action::NextInRange { .. }
            | Action::Next { .. }
            | Action::NextItem { .. } => unreachable!("their ops take every case"),
        };
        self.give(to, value)
    }

    pub(super) fn give(&mut self, to: u8, value: Value) -> Outcome {
        self.register(to).set(value);
        self.machine.at += 1;
        Ok(())
    }

    fn jump_if(&mut self, is_taken: bool, target: Target) -> Outcome {
        let next = if is_taken { target as usize } else { self.machine.at + 1 };
        self.spend(self.machine.at.saturating_sub(next).min(u8::MAX.into()))?;
        self.machine.at = next;
        Ok(())
    }

    fn test(&mut self, value: Source, is_under_not: bool) -> Outcome<bool> {
        match self.source(value) {
            Value::Bool(flag) => Ok(*flag),
            _ if is_under_not => Ok(self.unary("!", value)? == false.into()),
            other => Err(self.mismatch("bool", other, self.site().position)),
        }
    }

    pub(super) fn mismatch(
        &self,
        wanted: &str,
        found: &Value,
        position: rhai::Position,
    ) -> Box<EvalAltResult> {
        // Rhai gives the name that Rust has for a type here.
        let hollow = match found {
            Value::Array(_) => Dynamic::from_array(Vec::new()),
            Value::Map(_) => Dynamic::from_map(rhai::Map::new()),
            _ => crate::script::standard::to_dynamic(found).unwrap_or_default(),
        };
        EvalAltResult::ErrorMismatchDataType(wanted.into(), hollow.type_name().into(), position).into()
    }

    fn unary(&mut self, sign: &str, from: Source) -> Outcome<Value> {
        Ok(match (sign, self.source(from)) {
            ("+", number @ (Value::Int(_) | Value::Float(_))) => number.clone(),
            ("-", &Value::Vec2(vector)) => (-vector).into(),
            ("!", Value::Bool(flag)) => (!flag).into(),
            (_, other) => self.ask_rhai(sign, &mut [other.clone()])?,
        })
    }

    pub(super) fn binary(&mut self, operator: Operator, mut a: Value, b: &Value) -> Outcome<Value> {
        let is_growing = matches!(
            (&a, b),
            (Value::Str(_), _) | (Value::Array(_), Value::Array(_)) | (Value::Map(_), Value::Map(_))
        );
        let is_foreign = matches!(a, Value::Foreign(_)) || matches!(b, Value::Foreign(_));
        match (operator, b) {
            (Operator::Add, _) if is_growing && !is_foreign => self.assign(&mut a, operator, b).map(|()| a),
            _ if let Some(result) = operate(operator, &a, b, &self.game.meter) => Ok(result),
            (Operator::Add, Value::Str(_)) if !is_foreign => {
                let mut text = Text::default();
                self.append(&mut text, &a, Style::Plain)?;
                self.append(&mut text, b, Style::Plain).map(|()| text.into())
            }
            _ => self.ask_rhai(operator.sign(), &mut [a, b.clone()]),
        }
    }

    /// `slot += value` and its like.
    fn assign(&mut self, slot: &mut Value, operator: Operator, value: &Value) -> Outcome {
        self.avoid_copying(slot);
        if assign_with(slot, operator, value, &self.game.meter).is_some() {
            return Ok(());
        }
        match (&mut *slot, value) {
            (Value::Str(text), _) if operator == Operator::Add && !matches!(value, Value::Foreign(_)) => {
                self.append(text, value, Style::Plain)
            }
            (Value::Array(_) | Value::Foreign(_), _) | (Value::Str(_), Value::Foreign(_))
                if operator == Operator::Add =>
            {
                let mut values = [slot.clone(), value.clone()];
                let outcome = self.ask_rhai("+=", &mut values).map(|_| std::mem::take(&mut values[0]));
                *slot = outcome.or_else(|_| self.ask_rhai("+", &mut values))?;
                Ok(())
            }
            _ => self.binary(operator, slot.clone(), value).map(|result| slot.set(result)),
        }
    }

    fn write(&mut self, path: &Path, operator: Option<Operator>, from: Source) -> Outcome {
        let mut value = self.fetch(from);
        let is_entity = path.this.is_some() && self.source(path.root).is_owner();
        if path.steps.is_empty() && (is_entity || path.access == Access::Fixed) {
            return Err(EvalAltResult::ErrorAssignmentToConstant(path.name.to_string(), path.position).into());
        }
        let anchor = self.anchor(path);
        let mut change =
            |this: &mut Self, slot: &mut Value, spot: Spot| match operator.filter(|_| !spot.is_new) {
                None => this.check_stored(&value, spot).map(|()| slot.set(std::mem::take(&mut value))),
                Some(operator) => {
                    if matches!(slot, Value::Array(_) | Value::Map(_)) {
                        this.check_stored(&value, spot)?;
                    }
                    this.assign(slot, operator, &value)
                }
            };
        self.edit(
            path,
            &anchor,
            &mut Edit { is_assignment: true, reads: operator.is_some(), change: &mut change },
        )
    }
}
