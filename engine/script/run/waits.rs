//! Stops a function at a `wait`, and takes it up again. This is the engine's side of what `waiting` writes.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Game, Host};
use crate::fault::{Fault, Result};
use crate::script::waiting::Local;
use crate::value::List;
use crate::world::{EntityId, Symbol, Task, Timer, Value, Wait, WaitFrame};

/// None of it lasts beyond the hook that it is for.
#[derive(Default)]
pub struct Waits {
    /// The frames that are yet to be entered again, the outermost last.
    resuming: SmallVec<[WaitFrame; 1]>,
    /// The locals of the one that has just been.
    kept: Value,
    resumed: Option<Resumed>,
    /// The functions that have been cancelled on its entity meanwhile, or `None` for all. A wait in one is its end.
    cancelled: Vec<Option<Symbol>>,
    stopping: Option<Stopping>,
}

/// The hook that is going on from a wait.
struct Resumed {
    entity: EntityId,
    depth: u16,
    /// At a time scale, the steps by which it is late. Its next wait is as much shorter.
    overshoot: f64,
}

/// A hook that has reached a wait, and is returning through its callers.
#[derive(Clone, Copy)]
struct Stopping {
    depth: u16,
    /// Where its entity is, unless it is never to go on.
    index: Option<usize>,
}

impl Host {
    /// Goes on from a wait, which is that one of the timers of the entity at `index`.
    #[inline]
    pub fn resume(&mut self, game: &Game, index: usize, timer: usize) -> Result<()> {
        if self.tracer.is_some() {
            self.trace_resumption(index, timer)?;
        }
        let timers = &mut self.world.entities.tasks_mut(index).timers;
        let overshoot = -timers[timer].steps_left;
        // The list of frames is empty between hooks. To swap the two is quicker than to move the whole timer.
        if let Task::Resume(wait) = &mut timers[timer].task {
            std::mem::swap(&mut wait.frames, &mut self.waits.resuming);
        }
        if timer + 1 == timers.len() {
            timers.truncate(timer)
        } else {
            drop(timers.remove(timer))
        }
        let Some(outermost) = self.waits.resuming.last() else { return Ok(()) };
        let function = game.site_of(outermost).function;
        let entity = self.world.entities[index].id;
        let depth = self.running.pen.next().depth();
        self.waits.resumed = Some(Resumed { entity, depth, overshoot });
        let outcome = self.run_into(game, game.entry(function), Some(entity), &[], None);
        self.waits.resuming.clear();
        self.waits.resumed = None;
        self.waits.cancelled.clear();
        outcome
    }

    /// If the running hook is that one, and not a message that it has led to.
    #[inline]
    fn running_resumed(&self) -> Option<&Resumed> {
        self.waits.resumed.as_ref().filter(|resumed| resumed.depth == self.running.pen.depth())
    }

    /// At the start of a resumable function: the site to go on from, or 0 in a fresh call.
    #[inline]
    pub(super) fn enter_resumable(&mut self, function: usize) -> u32 {
        self.waits.stopping = None;
        let Some(frame) = self.waits.resuming.last_mut() else {
            if self.running_resumed().is_some() {
                // This call began after the cancelling.
                self.waits.cancelled.retain(|&name| name != Some(self.game.functions[function].name));
            }
            return 0;
        };
        let site = frame.site;
        if !frame.locals.is_plain() {
            self.waits.kept = std::mem::take(&mut frame.locals);
        }
        self.waits.resuming.truncate(self.waits.resuming.len() - 1);
        site
    }

    #[inline]
    pub(super) fn take_kept_locals(&mut self) -> Value {
        std::mem::take(&mut self.waits.kept)
    }

    pub(super) fn is_in_innermost_frame(&self) -> bool {
        self.waits.resuming.is_empty()
    }

    /// With no `steps`, it is for the next step.
    #[inline]
    pub(super) fn begin_wait(&mut self, site: u32, steps: Option<u64>, locals: &Value) -> Result<()> {
        let depth = self.running.pen.depth();
        let overshoot = self.running_resumed().map_or(0.0, |resumed| resumed.overshoot);
        let steps_left = steps.map_or(1.0, |steps| steps as f64 - overshoot);
        let index = self.running.entity.and_then(|id| self.world.entities.index_of(id));
        self.waits.stopping = Some(Stopping { depth, index });
        let Some(index) = index else { return Ok(()) };
        let set_in_step = self.world.step;
        let tasks = self.world.entities.tasks_mut(index);
        tasks.check_room().inspect_err(|_| self.waits.stopping = None)?;
        // This builds it in its place. `push` builds it on the stack, and the copy stalls the processor.
        tasks.timers.extend(std::iter::once_with(|| {
            let frames = SmallVec::from_buf([WaitFrame::at(site)]);
            Timer {
                steps_left,
                set_in_step,
                task: Task::Resume(Wait { frames, is_one_step: steps.is_none() }),
            }
        }));
        self.fill_frame(index, site, locals)?;
        if self.tracer.is_some() && self.waits.stopping.is_some_and(|stopping| stopping.index.is_some()) {
            return self.trace_wait(index);
        }
        Ok(())
    }

    /// Whether the helper that has just returned did so at a wait.
    #[inline]
    pub(super) fn is_stopping(&self) -> bool {
        self.waits.stopping.is_some_and(|stopping| stopping.depth == self.running.pen.depth())
    }

    /// Adds a caller to the wait that has just begun.
    pub(super) fn add_frame(&mut self, site: u32, locals: &Value) -> Result<()> {
        let Some(Stopping { index: Some(index), .. }) = self.waits.stopping else { return Ok(()) };
        let Some(frames) = self.newest_frames(index) else { return Ok(()) };
        frames.push(WaitFrame::at(site));
        self.fill_frame(index, site, locals)
    }

    #[inline(always)]
    fn newest_frames(&mut self, index: usize) -> Option<&mut SmallVec<[WaitFrame; 1]>> {
        match &mut self.world.entities.tasks_mut(index).timers.last_mut()?.task {
            Task::Resume(wait) => Some(&mut wait.frames),
            Task::Call(_) => None,
        }
    }

    /// Gives the newest frame its locals, unless its function has been cancelled.
    #[inline(always)]
    fn fill_frame(&mut self, index: usize, site: u32, locals: &Value) -> Result<()> {
        if !self.waits.cancelled.is_empty() && self.drop_if_cancelled(index, site) {
            return Ok(());
        }
        let Value::Array(list) = locals else { return Ok(()) };
        if !list.0.iter().all(Value::is_plain) {
            return self.keep_locals(index, site, list);
        }
        if let Some(frame) = self.newest_frames(index).and_then(|frames| frames.last_mut()) {
            frame.locals.overwrite(Value::Array(list.clone()));
        }
        Ok(())
    }

    /// For the newest frame, when some of them are more than numbers. If they cannot be kept, there is no wait.
    #[inline(never)]
    fn keep_locals(&mut self, index: usize, site: u32, locals: &Rc<List>) -> Result<()> {
        let mut frame = WaitFrame { locals: Value::Array(locals.clone()), ..WaitFrame::at(site) };
        if let Err(fault) = self.make_storable(&mut frame, locals) {
            self.world.entities.tasks_mut(index).timers.pop();
            self.waits.stopping = None;
            return Err(fault);
        }
        if let Some(newest) = self.newest_frames(index).and_then(|frames| frames.last_mut()) {
            *newest = frame;
        }
        Ok(())
    }

    /// Reaches a function that is going on from a wait just now. With no name, it spares the one that asks.
    pub(super) fn cancel_resumed(&mut self, entity: EntityId, name: Option<Symbol>) {
        let is_its_own = self.waits.resumed.as_ref().is_some_and(|resumed| resumed.entity == entity);
        let is_spared = name.is_none() && self.running_resumed().is_some();
        if is_its_own && !is_spared && !self.waits.cancelled.contains(&name) {
            self.waits.cancelled.push(name);
        }
    }

    #[cold]
    fn drop_if_cancelled(&mut self, index: usize, site: u32) -> bool {
        let name = self.game.functions[self.game.site_of(&WaitFrame::at(site)).function].name;
        let is_cancelled = self.running_resumed().is_some()
            && self.waits.cancelled.iter().any(|which| which.is_none_or(|which| which == name));
        if is_cancelled {
            self.world.entities.tasks_mut(index).timers.pop();
            self.waits.stopping = Some(Stopping { depth: self.running.pen.depth(), index: None });
        }
        is_cancelled
    }

    fn make_storable(&self, frame: &mut WaitFrame, locals: &Rc<List>) -> Result<()> {
        let interpreter = &self.game.interpreter;
        for (slot, (value, local)) in locals.0.iter().zip(&self.game.site_of(frame).locals).enumerate() {
            let stand_in = match value {
                Value::Range(..) | Value::InclusiveRange(..) => continue,
                Value::Foreign(_) if interpreter.type_name(value) == "error" => {
                    interpreter.display(value).into()
                }
                _ => match value.check_storable(0) {
                    Ok(items) => {
                        // The check costs far less an item than an operation does.
                        self.spend(items / 8)?;
                        continue;
                    }
                    Err(fault) if local.is_needed => return Err(cannot_keep(local, fault)),
                    Err(_) => {
                        frame.has_dropped_locals = true;
                        Value::Unit
                    }
                },
            };
            if let Value::Array(kept) = &mut frame.locals {
                List::unshared(kept)[slot] = stand_in;
            }
        }
        Ok(())
    }
}

#[cold]
fn cannot_keep(local: &Local, reason: Fault) -> Fault {
    let subject = if local.is_declared() { format!("`{}`", local.name) } else { "a value".into() };
    Fault::new(format!("{subject} is used after this wait, but {}", reason.message))
        .help("make it after the wait, or keep a function's name as a string")
}
