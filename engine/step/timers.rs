//! Counts down timers and waits, and runs those that are due.

use super::in_update_order;
use crate::fault::Result;
use crate::script::{Game, Host};
use crate::world::{Entity, Pace, ROUNDING, Task, Timer};

pub fn fire(host: &mut Host, game: &Game, existing: usize) -> Result<()> {
    let has_timers = |entity: &Entity| entity.tasks.as_ref().is_some_and(|tasks| !tasks.timers.is_empty());
    // A pause that is set halfway takes hold from the next phase.
    let pace = host.world.pace();
    in_update_order(host, existing, has_timers, |host, order| {
        order.iter().try_for_each(|&(.., index)| fire_for(host, game, index as usize, pace))
    })
}

#[inline]
fn fire_for(host: &mut Host, game: &Game, index: usize, pace: Pace) -> Result<()> {
    let entity = &host.world.entities[index];
    if !entity.takes_part(pace.is_stopped) {
        return Ok(());
    }
    let steps = if pace.is_full_speed() { 1.0 } else { pace.steps_of(entity) };
    let step = host.world.step;
    let timers = &mut host.world.entities.tasks_mut(index).timers;
    let mut is_any_due = false;
    for timer in timers.iter_mut().filter(|timer| timer.set_in_step < step) {
        timer.count_down(steps);
        is_any_due |= timer.is_due();
    }
    if is_any_due { run_due(host, game, index) } else { Ok(()) }
}

#[inline(never)]
fn run_due(host: &mut Host, game: &Game, index: usize) -> Result<()> {
    // Each call may set or cancel timers, so the list is searched afresh.
    while host.world.entities[index].alive {
        let timers = &mut host.world.entities.tasks_mut(index).timers;
        // Above full speed, one step can hold several moments.
        let due = (0..timers.len()).filter(|&timer| timers[timer].is_due());
        let is_earlier = |a: usize, b: usize| timers[a].steps_left < timers[b].steps_left - ROUNDING;
        let Some(due) = due.reduce(|first, other| if is_earlier(other, first) { other } else { first })
        else {
            break;
        };
        let Timer { steps_left, task, .. } = &mut timers[due];
        match task {
            Task::Resume(_) => host.resume(game, index, due)?,
            Task::Call(call) => {
                let call = call.clone();
                match call.interval {
                    Some(interval) => *steps_left += interval as f64,
                    None => drop(timers.remove(due)),
                }
                host.call_back(index, call.function, call.script, &call.argument)?
            }
        }
    }
    Ok(())
}
