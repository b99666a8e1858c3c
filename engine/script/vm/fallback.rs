//! What the main loop has no quick answer for: first the less common cases, then Rhai itself.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, Expr, Scope};

use super::operators::{Operator, bulk, extend, operate};
use super::{Running, fetch, paths};
use crate::fault::Result;
use crate::script::Host;
use crate::script::compile::code::{Branch, Frame, Op, Register, Sequence, Three, is_temporary};
use crate::script::interpreter::{self, RangeCursor, to_dynamic, to_value};
use crate::script::syntax::Chain;
use crate::world::Value;

impl Running<'_> {
    /// Whether the method at `at` is one that its receiver, a map, holds as a closure.
    #[inline(always)]
    pub(super) fn is_closure_call(&self, at: usize, receiver: &Value) -> bool {
        #[cold]
        fn holds_method(map: &crate::world::Dict, twin: &Expr) -> bool {
            let name = Chain::of(twin).and_then(|chain| Some(chain.links.last()?.method()?.name.clone()));
            name.is_some_and(|name| matches!(map.0.get(name.as_str()), Some(Value::Foreign(_))))
        }
        matches!(receiver, Value::Map(map) if self.code.sites[at].twin.as_ref().is_some_and(|twin| holds_method(map, &twin.expr)))
    }

    /// Does the operation at `at`, and returns the one to do next.
    #[inline(never)]
    pub(super) fn fall_back(&self, host: &mut Host, frame: &mut Frame, at: usize) -> Result<usize> {
        let (op, site) = (&self.code.ops[at], &self.code.sites[at]);
        self.game.meter.spend(2).map_err(|fault| self.blame(at, fault))?;
        let (operator, branch) = match *op {
            Op::IfLess(branch) => (Some(Operator::Less), branch),
            Op::IfLessOrEqual(branch) => (Some(Operator::LessOrEqual), branch),
            Op::IfEqual(branch) => (Some(Operator::Equal), branch),
            Op::IfUnequal(branch) => (Some(Operator::Unequal), branch),
            Op::If(branch) | Op::IfWithin(branch) => (None, branch),
            Op::Next { state, to, target } => {
                let Value::Foreign(own) = &frame[usize::from(state) + 1] else { return Ok(at + 1) };
                let Some(item) = own.downcast_ref().and_then(RangeCursor::advance) else { return Ok(at + 1) };
                frame[usize::from(to)] = item;
                self.game.meter.charge(at.saturating_sub(target as usize));
                return Ok(target as usize);
            }
            _ if self.try_slowly(host, frame, at).is_some() => return Ok(at + 1),
            _ => {
                let result = self.walk(host, frame, at)?;
                site.result.into_iter().for_each(|to| frame[usize::from(to)] = result.clone());
                if let Op::Begin { state, .. } = *op {
                    frame[usize::from(state)..]
                        .first_chunk_mut()
                        .and_then(|state| begin(state, Sequence::Items));
                }
                return Ok(at + 1);
            }
        };
        let Branch { a, b, when, target } = branch;
        let (a, b) = (&frame[usize::from(a)], &frame[usize::from(b)]);
        self.game.meter.charge(bulk(a));
        let outcome = match (&site.range, a) {
            (Some(range), Value::Int(number)) => Some(range.contains_int(*number).into()),
            (Some(range), Value::Float(number)) => Some(range.contains_float(*number).into()),
            (Some(_), _) => Some(false.into()),
            (None, _) => operator.and_then(|operator| operate(operator, a, b)),
        };
        let outcome = outcome.map_or_else(|| self.walk(host, frame, at), Ok)?;
        let next = if outcome == Value::Bool(when) { target as usize } else { at + 1 };
        self.game.meter.charge(at.saturating_sub(next));
        Ok(next)
    }

    fn try_slowly(&self, host: &mut Host, frame: &mut Frame, at: usize) -> Option<()> {
        let (site, meter) = (&self.code.sites[at], &*self.game.meter);
        let mut binary = |operator, Three { to, a, b }| {
            let other = frame[usize::from(b)].clone();
            // With no result of its own, it is `+=` or one of its like.
            if site.result.is_none()
                || (operator == Operator::Add && to == a && !frame[usize::from(a)].is_plain())
            {
                return paths::assign(&mut frame[usize::from(a)], Some(operator), &other, meter);
            }
            let result = operate(operator, &frame[usize::from(a)], &other)?;
            meter.charge(bulk(&result));
            [a, b]
                .into_iter()
                .filter(|&used| is_temporary(used))
                .for_each(|used| frame[usize::from(used)] = Value::Unit);
            frame[usize::from(to)] = result;
            Some(())
        };
        let (to, value) = match self.code.ops[at] {
            Op::Add(registers) => return binary(Operator::Add, registers),
            Op::Subtract(registers) => return binary(Operator::Subtract, registers),
            Op::Multiply(registers) => return binary(Operator::Multiply, registers),
            Op::Divide(registers) => return binary(Operator::Divide, registers),
            Op::Binary(operator, registers) => return binary(operator, registers),
            Op::Load { to, constant } => (to, self.code.constants[constant as usize].clone()),
            Op::Running { to } => (to, host.running.0.into()),
            Op::Begin { state, kind } => return begin(frame[usize::from(state)..].first_chunk_mut()?, kind),
            Op::GetMotion { to, .. } | Op::GetItem { to, .. } => return self.read(host, frame, at, to),
            Op::SetMotion { from, .. } | Op::SetItem { from, .. } => {
                return self.write(host, frame, at, None, from);
            }
            Op::AddToMotion { from, .. } => return self.write(host, frame, at, Some(Operator::Add), from),
            Op::SubtractFromMotion { from, .. } => {
                return self.write(host, frame, at, Some(Operator::Subtract), from);
            }

            Op::Push { array, from } => {
                let item = fetch(frame, from);
                let Value::Array(list) = &mut frame[usize::from(array)] else { return None };
                Rc::make_mut(list).0.push(item);
                return Some(());
            }
            Op::Insert { map, key, from } => {
                let (key, item) = (frame[usize::from(key)].text().ok()?.clone(), fetch(frame, from));
                let Value::Map(dict) = &mut frame[usize::from(map)] else { return None };
                Rc::make_mut(dict).0.insert(key, item);
                return Some(());
            }
            Op::Append { text, from } => {
                let part = frame[usize::from(from)].clone();
                return extend(&mut frame[usize::from(text)], &part).map(|work| meter.charge(work));
            }
            _ => return None,
        };
        frame[usize::from(to)] = value;
        Some(())
    }

    #[inline(never)]
    pub(super) fn write(
        &self,
        host: &mut Host,
        frame: &mut Frame,
        at: usize,
        operator: Option<Operator>,
        from: Register,
    ) -> Option<()> {
        let value = super::copy(&frame[usize::from(from)]);
        paths::write(host, &self.game.meter, frame, &self.code.sites[at].path, operator, &value)?;
        drop(fetch(frame, from));
        Some(())
    }

    /// Has Rhai run the twin of the operation at `at`.
    fn walk(&self, host: &mut Host, frame: &mut Frame, at: usize) -> Result<Value> {
        let (site, mut scope) = (&self.code.sites[at], Scope::new());
        let Some(twin) = &site.twin else { return Ok(Value::Unit) };
        site.was_walked.set(true);
        for binding in &twin.bindings {
            let value = binding
                .register
                .map_or(Ok(Dynamic::UNIT), |register| to_dynamic(&frame[usize::from(register)]))
                .map_err(|fault| self.blame(at, fault))?;
            if binding.is_constant {
                scope.push_constant_dynamic(&binding.name, value)
            } else {
                scope.push_dynamic(&binding.name, value)
            };
        }
        let result =
            interpreter::walk(host, self.function.script, &frame[0], &mut scope, &twin.expr, site.position)?;
        // The scope lists its newest variables first, and the twin may have added some.
        let variables = scope.iter_raw().skip(scope.len() - twin.bindings.len());
        for (binding, (.., value)) in
            twin.bindings.iter().rev().zip(variables).filter(|(binding, _)| binding.is_written_back)
        {
            if let Some(register) = binding.register {
                frame[usize::from(register)] = to_value(value).map_err(|fault| self.blame(at, fault))?;
            }
        }
        Ok(result)
    }
}

/// Readies a loop's cursor, end and step, if the VM can step through what they describe.
fn begin(state: &mut [Value; 3], kind: Sequence) -> Option<()> {
    let counted = |first, end: i64, step| {
        // Where the cursor could overflow, Rhai says what happens.
        (step != 0 && end.checked_add(step).is_some()).then(|| [first, end, step].map(Value::Int))
    };
    *state = match (kind, &*state) {
        (Sequence::Items, [_, Value::Array(_), _]) => {
            state[0] = Value::Int(0);
            return Some(());
        }
        (Sequence::Items, [_, Value::Foreign(own), _]) => {
            let own = own.downcast_ref::<Dynamic>()?;
            let bounds = own.read_lock::<Range<i64>>().map(|range| (range.start, range.end)).or_else(|| {
                let range = own.read_lock::<RangeInclusive<i64>>()?;
                Some((*range.start(), range.end().checked_add(1)?))
            });
            bounds.and_then(|(first, end)| counted(first, end, 1)).or_else(|| {
                Some([Value::Unit, Value::Foreign(Rc::new(RangeCursor::over(own)?)), Value::Unit])
            })?
        }
        (Sequence::Range, &[Value::Int(first), Value::Int(end), Value::Int(step)]) => {
            counted(first, end, step)?
        }
        (Sequence::InclusiveRange, &[Value::Int(first), Value::Int(last), _]) => {
            counted(first, last.checked_add(1)?, 1)?
        }
        _ => return None,
    };
    Some(())
}
