//! Starts and ends the methods that take a callback. The loop between is compiled code.

use std::rc::Rc;

use super::loans::Borrower;
use super::{CallKind, Machine, Outcome, Running, Window, places};
use crate::script::analysis::Reach;
use crate::script::code::{Access, Action, Call, Code, InlineCallback, Register, Target};
use crate::script::run::Host;
use crate::script::run::interpreter::names_a_test;
use crate::script::standard::{Iteration, Method, Passing, Registers, changes_receiver};
use crate::value::{Pointer, Value};

pub struct Underway {
    pub iteration: Iteration,
    /// Where in the stack its registers start.
    pub first: usize,
    /// The callback, unless that is in line, and how many arguments it is given.
    pub pointer: Option<Rc<Pointer>>,
    pub arguments: usize,
    has_loan: bool,
}

/// What an iteration needs to know of its callback.
struct Callback {
    pointer: Option<Rc<Pointer>>,
    arguments: usize,
    passing: Passing,
    changes_this: bool,
    reach: Reach,
    sees_root: bool,
}

impl Machine {
    /// The usual case of `iterate`: a callback in line, and an array that neither it nor the method changes.
    #[inline(never)]
    pub(super) fn begin_reading(&mut self, host: &Host, code: &Code) -> Option<()> {
        let Action::Iterate { ref call, method, inline: Some(ref callback), targets, .. } =
            code.sites[self.at].action
        else {
            return None;
        };
        let passing = callback.passing[0]?;
        let changes_items = method.changes_receiver() || (passing.is_bound && callback.changes_this);
        (!changes_items).then_some(())?;
        let path = call.receiver.as_ref()?;
        let registers = places::window(&mut self.stack, self.base);
        let list =
            places::look(&host.world, registers, &code.constants, path.root, &path.steps, |receiver| {
                if let Value::Array(list) = receiver { Some(list.clone()) } else { None }
            })?;
        let receiver = Value::Array(list);
        let further = call
            .arguments
            .get(1 - method.callback())
            .map(|&further| places::source(registers, &code.constants, further));
        let iteration = Iteration::new(method, passing, false, &receiver, further)?;
        registers[usize::from(call.window)].set(receiver);
        let first = self.base + usize::from(call.window) - 1;
        self.iterations.push(Underway { iteration, first, pointer: None, arguments: 0, has_loan: false });
        self.at = targets[0] as usize;
        Some(())
    }
}

/// The usual case of `end_iteration`, with nothing to give back. `registers` start at `base`.
#[inline(never)]
pub fn end_reading(
    iterations: &mut Vec<Underway>,
    registers: &mut Window,
    base: usize,
    to: Register,
) -> Option<()> {
    let underway = iterations.last_mut().filter(|underway| !underway.has_loan)?;
    let own: &mut Registers = registers[underway.first - base..].first_chunk_mut()?;
    let result = underway.iteration.finish(own);
    own[1..].iter_mut().for_each(Value::release);
    registers[usize::from(to)].set_by_parts(result);
    iterations.truncate(iterations.len() - 1);
    Some(())
}

impl Running<'_> {
    /// The function pointer that an argument is, or names.
    fn given_pointer(&self, call: &Call, method: Method, receiver: &Value) -> Option<Rc<Pointer>> {
        let takes_names =
            !matches!(method, Method::ForEach | Method::Find | Method::FindMap | Method::Zip | Method::Order);
        match (self.source(call.arguments[method.callback()]), receiver) {
            (Value::Function(pointer), _) => Some(pointer.clone()),
            (given @ Value::Str(name), Value::Array(list))
                if takes_names && rhai::is_valid_function_name(name) =>
            {
                let is_name = method != Method::IndexOf
                    || (names_a_test(self.game, self.site().script, name) && !list.0.contains(given));
                is_name.then(|| Rc::new(Pointer { name: name.clone(), routine: None, bound: Vec::new() }))
            }
            _ => None,
        }
    }

    fn pointed_callback(&self, call: &Call, method: Method, receiver: &Value) -> Option<Callback> {
        let pointer = self.given_pointer(call, method, receiver)?;
        let on_map = matches!(receiver, Value::Map(_));
        let least = method.least_parameters(on_map);
        let found = (least..=least + 2)
            .find_map(|count| Some((count, method.passing(on_map, count)?, self.resolve(&pointer, count)?)));
        let sees_root = call.receiver.as_ref().is_some_and(|path| path.access == Access::Shared);
        Some(match found {
            Some((arguments, passing, routine)) => {
                let pointer = Some(Rc::new(Pointer {
                    routine: Some(routine),
                    name: pointer.name.clone(),
                    bound: pointer.bound.clone(),
                }));
                let routine = &self.code.routines[routine as usize];
                Callback {
                    pointer,
                    arguments,
                    passing,
                    changes_this: routine.changes_this,
                    reach: routine.reach,
                    sees_root,
                }
            }
            None => Callback {
                changes_this: changes_receiver(&pointer.name, least),
                pointer: Some(pointer),
                arguments: least,
                passing: method.passing(on_map, least)?,
                reach: Reach::UNBOUNDED,
                sees_root,
            },
        })
    }

    pub(super) fn iterate(
        &mut self,
        to: Register,
        call: &Call,
        method: Method,
        inline: Option<&InlineCallback>,
        targets: [Target; 2],
    ) -> Outcome {
        let Some(path) = &call.receiver else { return self.call(to, call) };
        let mut receiver = self.read(path)?;
        let on_map = matches!(receiver, Value::Map(_));
        let callback = match inline {
            _ if places::has_own_method(&receiver, call) => None,
            Some(&InlineCallback { passing, changes_this, reach, sees_root }) => passing[usize::from(on_map)]
                .map(|passing| Callback {
                    pointer: None,
                    arguments: 0,
                    passing,
                    changes_this,
                    reach,
                    sees_root,
                }),
            None => self.pointed_callback(call, method, &receiver),
        };
        let further = call.arguments.get(1 - method.callback()).map(|&source| self.source(source));
        let started = callback.and_then(|callback| {
            Some((
                Iteration::new(method, callback.passing, callback.changes_this, &receiver, further)?,
                callback,
            ))
        });
        let Some((iteration, callback)) = started else {
            return match receiver {
                _ if inline.is_none() => {
                    drop(receiver);
                    self.call(to, call)
                }
                // With no entries, it is never found out that the callback does not suit.
                Value::Map(ref dict) if dict.is_empty() && method.takes_maps() => self.give(to, receiver),
                _ => Err(self.unfit_callback(call, method, receiver)),
            };
        };

        let register = self.machine.base + usize::from(call.window);
        let has_loan = iteration.changes_receiver();
        if has_loan {
            if method.changes_receiver() {
                self.check_may_change(call, path)?;
            }
            let borrower =
                Borrower { reach: &callback.reach, sees_root: callback.sees_root, lends_items: true };
            receiver = self.lend(path, receiver, register, &borrower)?;
            self.avoid_copying(&receiver);
        }
        self.machine.stack[register].set(receiver);
        let Callback { pointer, arguments, .. } = callback;
        self.machine.iterations.push(Underway {
            iteration,
            first: register - 1,
            pointer,
            arguments,
            has_loan,
        });
        self.machine.at = targets[usize::from(on_map)] as usize;
        Ok(())
    }

    /// The error for a callback in line, when the receiver turns out not to take it.
    fn unfit_callback(&mut self, call: &Call, method: Method, receiver: Value) -> Box<rhai::EvalAltResult> {
        if matches!(receiver, Value::Map(_)) && method.takes_maps() {
            return self.raise(crate::script::run::interpreter::unfit_closure());
        }
        let mut values = Vec::from_iter(
            [receiver].into_iter().chain(call.arguments.iter().map(|&source| self.source(source).clone())),
        );
        values[1 + method.callback()] =
            Value::Function(Rc::new(Pointer { name: "".into(), routine: None, bound: Vec::new() }));
        let fault = || crate::fault::Fault::new(format!("`{}` cannot take a closure here", call.name));
        self.ask_rhai(&call.name, &mut values).err().unwrap_or_else(|| self.raise(fault()))
    }

    pub(super) fn call_back(&mut self, call: &Call) -> Outcome {
        let Some(Underway { pointer: Some(pointer), arguments, iteration, .. }) =
            self.machine.iterations.last()
        else {
            unreachable!("only an iteration with a pointer calls back")
        };
        let kind = if iteration.passing.is_bound { CallKind::Callback } else { CallKind::Plain };
        self.call_pointer(
            &pointer.clone(),
            call.window + 1,
            *arguments,
            call.window - 1,
            iteration.passing.is_bound,
            kind,
        )
    }

    fn own_registers(&mut self, underway: &Underway) -> &mut Registers {
        self.machine.stack[underway.first..]
            .first_chunk_mut()
            .expect("an iteration's registers are in its frame")
    }

    pub(super) fn end_iteration(&mut self) -> Outcome<Value> {
        let Some(mut underway) = self.machine.iterations.pop() else { return Ok(Value::Unit) };
        let has_loan = underway.has_loan;
        let registers = self.own_registers(&underway);
        let result = underway.iteration.finish(registers);
        registers[2..].iter_mut().for_each(Value::release);
        if has_loan {
            self.repay()?
        } else {
            registers[1].release()
        }
        Ok(result)
    }

    /// Ends those whose registers are from `first` up, after an error.
    pub(super) fn abandon_iterations(&mut self, first: usize) {
        while let Some(underway) = self.machine.iterations.pop_if(|underway| underway.first >= first) {
            let has_loan = underway.has_loan;
            let registers = self.own_registers(&underway);
            underway.iteration.abandon(registers);
            if has_loan {
                // The error in hand is the one to report.
                let _ = self.repay();
            }
        }
    }
}
