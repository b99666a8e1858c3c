//! Lets an [`Observer`] follow a step, statement by statement. The step is pure, so the moments come in the same
//! order every time, and a count of them names a place in it.

use std::any::Any;
use std::ops::ControlFlow;

use super::api::Native;
use super::{Game, Host, Mode, Phase, interpreter, vm};
use crate::fault::{Fault, Result, is_in_word};
use crate::script::analysis::Leniency;
use crate::script::code::{Code, Refusal, compile};
use crate::script::waiting::traced_bodies;
use crate::world::{EntityId, Task, Text, Timer, Value};

/// Tells one wait from the others, from when it begins until it goes on.
#[derive(Clone, Debug, PartialEq)]
pub struct WaitKey {
    pub entity: EntityId,
    pub set_in_step: u64,
    site: u32,
    locals: Value,
}

impl WaitKey {
    /// With how many calls it waits in.
    fn of(entity: EntityId, timer: &Timer) -> Option<(Self, usize)> {
        let Task::Resume(wait) = &timer.task else { return None };
        let innermost = wait.frames.first()?;
        let key = Self {
            entity,
            set_in_step: timer.set_in_step,
            site: innermost.site,
            locals: innermost.locals.clone(),
        };
        Some((key, wait.frames.len()))
    }

    pub fn is_pending(&self, host: &Host) -> bool {
        let tasks = host.world.entities.get(self.entity).and_then(|entity| entity.tasks.as_ref());
        let mut timers = tasks.iter().flat_map(|tasks| &tasks.timers);
        timers.any(|timer| Self::of(self.entity, timer).is_some_and(|(key, _)| key == *self))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MomentKind {
    /// The engine is about to begin it.
    Phase(Phase),
    /// It is about to run.
    Statement { function: usize, line: usize, column: usize },
    /// A function has ended, and its caller is about to go on.
    Leave,
    /// One that no `catch` will take.
    Error,
    /// The running function has begun to wait. This and the next are only news: they have no count of their own.
    Wait(WaitKey),
    /// With how many calls it waited in.
    Resume(WaitKey, usize),
}

impl MomentKind {
    pub fn is_counted(&self) -> bool {
        !matches!(self, Self::Wait(_) | Self::Resume(..))
    }
}

/// A call that is under way.
#[derive(Clone, Debug, PartialEq)]
pub struct StackFrame {
    pub function: usize,
    pub line: usize,
    pub column: usize,
    pub this: Value,
    /// Whose hook it is part of.
    pub entity: Option<EntityId>,
    /// When a name that `this` lacks is looked for in `home`, and then in the entity.
    pub(super) leniency: Leniency,
    pub(super) home: Option<Value>,
    /// Those that can be reached by name, in the order that they were declared.
    pub locals: Vec<(Text, Value)>,
    /// Whether the engine called it: as a hook, a timer or a message.
    pub is_hook: bool,
}

impl StackFrame {
    /// For evaluating something with only a `this`.
    pub fn outside_scripts(this: Value) -> Self {
        let entity = this.entity().ok();
        Self {
            function: usize::MAX,
            line: 0,
            column: 0,
            this,
            entity,
            leniency: Leniency::Never,
            home: None,
            locals: Vec::new(),
            is_hook: true,
        }
    }
}

pub struct Moment<'a> {
    pub kind: MomentKind,
    /// From 0, in each step.
    pub count: u64,
    pub phase: Phase,
    /// How many calls are under way, with one that is being left.
    pub depth: usize,
    pub host: &'a mut Host,
    stack: Option<vm::Stack<'a>>,
}

impl Moment<'_> {
    /// Innermost first. One that is being left is not among them.
    pub fn frames(&self) -> impl Iterator<Item = StackFrame> {
        let frames = self.stack.iter().flat_map(|stack| stack.frames(self.host.running.entity));
        frames.skip(usize::from(self.kind == MomentKind::Leave))
    }

    pub fn entity(&self) -> Option<EntityId> {
        self.host.running.entity
    }

    /// Tells a running hook from the messages that it sends.
    pub fn hook_level(&self) -> u16 {
        self.host.running.pen.depth()
    }
}

pub trait Observer: Any {
    /// To break ends the step there, with a fault.
    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()>;

    /// Whether the step is known to get beyond this count. Then no time limit may cut it short, however slow it is.
    fn has_been_beyond(&self, _count: u64) -> bool {
        false
    }
}

pub struct Tracer {
    observer: Box<dyn Observer>,
    next_count: u64,
    phase: Phase,
    /// Of the code that is running.
    depth: usize,
    /// An error is on its way out, and has been shown.
    pub(super) is_unwinding: bool,
    /// The host's depth when the observer broke, or when a machine last added to `outer_frames`.
    pub(super) halted_at: Option<usize>,
    pub(super) outer_frames: Vec<StackFrame>,
}

/// How an observed step ended.
pub struct Traced<O> {
    pub observer: O,
    /// It is `Ok` if the observer broke.
    pub outcome: Result<()>,
    /// Where it broke in a script that a function of the engine had called: the calls that led to that function.
    pub outer_frames: Vec<StackFrame>,
}

impl Host {
    pub fn trace<O: Observer>(
        &mut self,
        observer: O,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Traced<O> {
        self.tracer = Some(Box::new(Tracer {
            observer: Box::new(observer),
            next_count: 0,
            phase: Phase::Start,
            depth: 0,
            is_unwinding: false,
            halted_at: None,
            outer_frames: Vec::new(),
        }));
        let outcome = work(self).and_then(|()| self.enter_phase(Phase::End));
        let tracer = self.tracer.take().expect("whatever takes the tracer puts it back");
        let observer: Box<dyn Any> = tracer.observer;
        Traced {
            observer: *observer.downcast().expect("it is the observer that was given"),
            outcome: if tracer.halted_at.is_some() { Ok(()) } else { outcome },
            outer_frames: tracer.outer_frames,
        }
    }

    pub fn untraced<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let tracer = self.tracer.take();
        let result = work(self);
        self.tracer = tracer;
        result
    }

    #[inline]
    pub fn enter_phase(&mut self, phase: Phase) -> Result<()> {
        if self.tracer.is_some() { self.observe(MomentKind::Phase(phase), None) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn trace_wait(&mut self, index: usize) -> Result<()> {
        let entity = &self.world.entities[index];
        let newest = entity.tasks.as_ref().and_then(|tasks| WaitKey::of(entity.id, tasks.timers.last()?));
        newest.map_or(Ok(()), |(key, _)| self.observe(MomentKind::Wait(key), None))
    }

    #[cold]
    pub(super) fn trace_resumption(&mut self, index: usize, timer: usize) -> Result<()> {
        let entity = &self.world.entities[index];
        let due = entity.tasks.as_ref().and_then(|tasks| WaitKey::of(entity.id, &tasks.timers[timer]));
        due.map_or(Ok(()), |(key, calls)| self.observe(MomentKind::Resume(key, calls), None))
    }

    #[inline(never)]
    pub(super) fn observe(&mut self, kind: MomentKind, stack: Option<vm::Stack>) -> Result<()> {
        let Some(mut tracer) = self.tracer.take() else { return Ok(()) };
        if tracer.halted_at.is_none() {
            if let MomentKind::Phase(phase) = kind {
                tracer.phase = phase;
                tracer.depth = 0;
            }
            let depth = stack.map_or(tracer.depth, |stack| self.depth + stack.depth());
            tracer.depth = depth - usize::from(kind == MomentKind::Leave);
            tracer.is_unwinding = kind == MomentKind::Error;
            let count = tracer.next_count;
            tracer.next_count += u64::from(kind.is_counted());
            let watchdog = &self.game.meter.watchdog;
            if count % 64 == 63 && tracer.observer.has_been_beyond(count) && !watchdog.is_interrupting() {
                watchdog.begin();
            }
            let mut moment = Moment { kind, count, phase: tracer.phase, depth, host: self, stack };
            if tracer.observer.see(&mut moment).is_break() {
                tracer.halted_at = Some(self.depth);
            }
        }
        let is_halted = tracer.halted_at.is_some();
        self.tracer = Some(tracer);
        if is_halted { Err(Fault::new("the debugger stopped here")) } else { Ok(()) }
    }

    /// Evaluates `code` as if it stood in `frame`, and refuses whatever would change the run.
    pub fn look(&mut self, code: &str, frame: Option<&StackFrame>) -> Result<Value> {
        let game = self.game.clone();
        let script =
            frame.and_then(|frame| game.functions.get(frame.function)).map(|function| function.script);
        let mode = std::mem::replace(&mut self.mode, Mode::Look);
        let caller = self.running;
        let sent = self.outbox.len();
        let rng = self.draw_rng.clone();
        self.running = caller.calling(frame.and_then(|frame| frame.entity), script.unwrap_or(usize::MAX));
        let no_frame = StackFrame::outside_scripts(Value::Unit);
        let result =
            game.meter.aside(|| interpreter::evaluate(self, script, code, frame.unwrap_or(&no_frame)));
        self.mode = mode;
        self.running = caller;
        self.outbox.truncate(sent);
        self.draw_rng = rng;
        let lacks_this = frame.is_none() && code.split(|c| !is_in_word(c)).any(|word| word == "this");
        result.map_err(|fault| match lacks_this {
            true => {
                Fault::new("there is no `this` here, since no script is running").help("use find(\"name\")")
            }
            false => fault,
        })
    }
}

impl Game {
    pub(super) fn traced_code(&self) -> Result<&Code, &Fault> {
        let refused = |refusal: &Refusal| {
            let message =
                format!("the debugger cannot stop in this game's scripts, because {}", refusal.reason);
            Fault::new(message)
                .help("write this line another way, so that the game can be compiled")
                .at(|| self.scripts[refusal.script].location(refusal.position))
        };
        let compile = || {
            if let Err(Some(refusal)) = &self.code {
                return Err(refused(refusal));
            }
            let bodies = traced_bodies(self, self.settings.is_wait_taken())?;
            let natives = Vec::from_iter(self.natives.iter().map(Native::for_compiler));
            let symbols = &self.catalogue.symbols;
            compile(self, &natives, symbols, &self.meter, Some(&bodies)).map_err(|refusal| refused(&refusal))
        };
        self.traced_code.get_or_init(|| self.meter.aside(compile)).as_ref()
    }

    /// Fails if an observer would see only the phases of its steps.
    pub fn check_traceable(&self) -> Result<()> {
        self.traced_code().map(drop).map_err(Fault::clone)
    }

    /// For a tool's own work, which must not count against the step's.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.meter.aside(work)
    }

    /// As a call stack shows it.
    pub fn function_name(&self, function: usize) -> Text {
        let function = &self.functions[function];
        if function.is_closure() { "closure".into() } else { self.catalogue.symbols.name(function.name) }
    }
}
