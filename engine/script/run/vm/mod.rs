//! Runs compiled code. `quick` is the main loop, and does the usual case of each op, in line or through a
//! helper. It leaves any other to `actions`, which does a step in full, for any types and with its errors.
//!
//! Calls are frames on the machine's own stack. Only a function of the engine that runs scripts, such
//! as `create`, nests another machine.

mod actions;
mod building;
mod calls;
mod frames;
mod functions;
mod iterations;
mod loans;
mod medium;
mod messages;
mod near;
mod paths;
mod places;
mod quick;
mod sequences;
mod simple;
mod tracing;
mod turns;
mod unwinding;

use std::iter::repeat;

use rhai::EvalAltResult;

use self::iterations::Underway;
use self::loans::Loan;
use self::messages::Sender;
use self::quick::Stop;
pub use self::tracing::Stack;
pub use self::turns::Turns;
use super::interpreter::{explain, placed, raise_at};
use super::{Game, Host};
use crate::fault::{Fault, Result};
use crate::script::code::{Code, Register, Routine, Site, Source};
use crate::script::standard::copying_work;
use crate::world::{EntityId, Value};

/// Errors keep Rhai's form until they leave the machine, since `catch` shows that to scripts.
type Outcome<T = ()> = std::result::Result<T, Box<EvalAltResult>>;

/// A frame's registers, and whatever lies after them.
type Window = [Value; 256];

#[derive(Clone, Copy, PartialEq)]
enum CallKind {
    Plain,
    /// Its `this` is the item of an iteration.
    Callback,
    /// Its `this` must go back to where it came from.
    Loan,
    /// It is one of a [`Sender`]'s, so another entity is running.
    Message,
}

/// Where a call goes back to.
#[derive(Clone, Copy)]
struct Frame {
    site: u32,
    base: u32,
    to: Register,
    kind: CallKind,
}

#[derive(Default)]
pub struct Machine {
    stack: Vec<Value>,
    /// The running routine has none until it calls.
    frames: Vec<Frame>,
    /// The next op, and where its frame's registers start.
    at: usize,
    base: usize,
    /// No register from here up holds memory.
    high: usize,
    /// The first routine.
    function: usize,
    /// What a register held until just now, for `quick` to free in one place.
    garbage: Value,
    /// Where the first routine's `this` probably is among the entities.
    own: usize,
    loans: Vec<Loan>,
    iterations: Vec<Underway>,
    senders: Vec<Sender>,
}

impl Machine {
    /// Makes room for a routine's registers at `base`, and for those of any call that it starts.
    #[inline(always)]
    fn begin(&mut self, routine: &Routine, base: usize) {
        #[cold]
        fn grow(stack: &mut Vec<Value>, length: usize) {
            stack.resize(length, Value::Unit);
        }
        self.at = routine.entry as usize;
        self.base = base;
        if base + routine.registers > self.high {
            self.high = base + routine.registers;
            if self.stack.len() < self.high + 256 {
                grow(&mut self.stack, self.high + 256);
            }
        }
    }

    /// A reference left behind would make the next change to an array copy it.
    #[inline(always)]
    fn release_all(&mut self) {
        let high = std::mem::take(&mut self.high);
        self.stack[..high].iter_mut().for_each(Value::release);
    }

    #[inline(always)]
    fn call(&mut self, routine: &Routine, site: usize, window: Register, to: Register, kind: CallKind) {
        self.frames.push(Frame { site: site as u32, base: self.base as u32, to, kind });
        self.begin(routine, self.base + usize::from(window));
    }
}

/// Runs a function to its end. It is given as many of `arguments` as it has parameters for.
#[inline]
pub fn run(
    host: &mut Host,
    game: &Game,
    code: &Code,
    function: usize,
    this: Option<EntityId>,
    arguments: &[Value],
    result: Option<&mut Value>,
) -> Result<()> {
    let mut machine = host.machines.pop().unwrap_or_default();
    let routine = &code.routines[function];
    machine.function = function;
    machine.begin(routine, 0);
    machine.own = this.and_then(|id| host.world.entities.index_of(id)).unwrap_or(usize::MAX);
    machine.stack[0].set(this.into());
    for (register, argument) in
        machine.stack[1..=routine.parameters].iter_mut().zip(arguments.iter().chain(repeat(&Value::Unit)))
    {
        register.set_by_parts(argument.copied());
    }
    game.meter.charge(routine.cost.into());
    let outcome = finish(&mut machine, host, game, code, &mut Turns::none());
    if let (&Ok(from), Some(result)) = (&outcome, result) {
        *result = places::source(places::window(&mut machine.stack, 0), &code.constants, from).clone();
    }
    machine.release_all();
    host.machines.push(machine);
    outcome.map(drop)
}

pub fn run_turns(host: &mut Host, game: &Game, code: &Code, mut turns: Turns) -> Result<()> {
    let mut machine = host.machines.pop().unwrap_or_default();
    let has_any = turns.begin_next(&mut machine, host, game, code);
    let outcome = if has_any { finish(&mut machine, host, game, code, &mut turns).map(drop) } else { Ok(()) };
    machine.release_all();
    host.machines.push(machine);
    outcome
}

/// Returns where the last result is.
#[inline(always)]
fn finish(
    machine: &mut Machine,
    host: &mut Host,
    game: &Game,
    code: &Code,
    turns: &mut Turns,
) -> Result<Source> {
    match quick::run(machine, host, game, code, turns) {
        Stop::Returned(from) => Ok(from),
        stop => Running { machine, host, game, code }.finish(stop, turns),
    }
}

struct Running<'a> {
    machine: &'a mut Machine,
    host: &'a mut Host,
    game: &'a Game,
    code: &'a Code,
}

impl<'a> Running<'a> {
    /// Returns where the result is.
    #[inline(never)]
    fn finish(mut self, mut stop: Stop, turns: &mut Turns) -> Result<Source> {
        loop {
            let outcome = match stop {
                Stop::Returned(from) => return Ok(from),
                Stop::Action => self.act(),
                Stop::OutOfFuel(target) => self.spend(0).map(|()| self.machine.at = target as usize),
                Stop::Failed(fault) => Err(self.raise(fault)),
            };
            if let Err(error) = &outcome
                && self.host.tracer.is_some()
            {
                self.trace_error(error);
            }
            if let Err(error) = outcome.or_else(|error| self.unwind(error)) {
                let function = &self.game.functions[self.machine.function];
                let fault = explain(self.game, Some(function.script), *error)
                    .in_file(&self.game.scripts[function.script].label);
                return Err(fault.leaving(&self.game.catalogue.symbols.name(function.name)));
            }
            stop = quick::run(self.machine, self.host, self.game, self.code, turns);
        }
    }

    fn site(&self) -> &'a Site {
        &self.code.sites[self.machine.at]
    }

    fn routine(&self) -> &'a Routine {
        &self.code.routines[self.site().routine as usize]
    }

    fn raise(&self, fault: Fault) -> Box<EvalAltResult> {
        raise_at(fault, self.site().position)
    }

    /// A limit is an error that `try` cannot catch.
    fn halt(&self, fault: Fault) -> Box<EvalAltResult> {
        EvalAltResult::ErrorTerminated(rhai::Dynamic::from(fault), self.site().position).into()
    }

    fn spend(&self, operations: usize) -> Outcome {
        self.game.meter.spend(operations).map_err(|fault| self.halt(fault))
    }

    fn register(&mut self, register: Register) -> &mut Value {
        &mut self.machine.stack[self.machine.base + usize::from(register)]
    }

    fn source(&self, source: Source) -> &Value {
        match source.register() {
            Some(register) => &self.machine.stack[self.machine.base + usize::from(register)],
            None => &self.code.constants[source.constant_index()],
        }
    }

    /// Moves it out if this is its last use.
    fn fetch(&mut self, source: Source) -> Value {
        match source.register() {
            Some(register) if self.site().movable.has(register) => std::mem::take(self.register(register)),
            _ => self.source(source).copied(),
        }
    }

    /// Before a change to `value`: if that would copy it, first lets go of the references that nothing will
    /// read again, which are often the only others.
    fn avoid_copying(&mut self, value: &Value) {
        const WORTH_A_LOOK: usize = 4;
        const FRAMES_LOOKED_AT: usize = 16;
        if copying_work(value) < WORTH_A_LOOK {
            return;
        }
        let registers = self.routine().registers;
        let Machine { stack, frames, at, base, high, .. } = &mut *self.machine;
        let mut end = *base + registers;
        stack[end..(*high).min(end + 1024)].iter_mut().for_each(Value::release);
        let callers = frames
            .iter()
            .rev()
            .take(FRAMES_LOOKED_AT)
            .map(|frame| (frame.site as usize, frame.base as usize));
        for (site, base) in [(*at, *base)].into_iter().chain(callers) {
            let live = &self.code.sites[site].live;
            for (register, value) in (0..=Register::MAX).zip(&mut stack[base..end]) {
                if !value.is_plain() && !live.has(register) {
                    value.release();
                }
            }
            end = base;
        }
        self.game.meter.charge(copying_work(value));
    }
}
