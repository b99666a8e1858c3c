//! Runs one hook for many entities. Leaving the VM between them would cost as much as a short hook does.

use super::Machine;
use crate::script::code::Code;
use crate::script::run::host::Caller;
use crate::script::run::{Game, Hook, Host, Template};
use crate::value::Value;
use crate::world::Pace;

pub struct Turns<'a> {
    /// The indexes of the entities that are yet to have their turn.
    entities: std::slice::Iter<'a, (i32, u32, u32)>,
    /// What is left of the present entity's.
    functions: &'a [usize],
    hook: Hook,
    dt: f64,
    pace: Pace,
    templates: &'a [Template],
}

impl<'a> Turns<'a> {
    /// `hook` takes `dt`. `order` is as [`Host::order`].
    pub fn new(game: &'a Game, hook: Hook, order: &'a [(i32, u32, u32)], pace: Pace) -> Self {
        let templates = &game.templates.all;
        Self { entities: order.iter(), functions: &[], hook, dt: game.manifest.dt(), pace, templates }
    }

    pub(super) fn none() -> Self {
        Self {
            entities: [].iter(),
            functions: &[],
            hook: Hook::Update,
            dt: 0.0,
            pace: Pace::default(),
            templates: &[],
        }
    }

    /// Returns false, having changed nothing that a result is in, if there is none left.
    #[inline(always)]
    pub(super) fn begin_next(
        &mut self,
        machine: &mut Machine,
        host: &mut Host,
        game: &Game,
        code: &Code,
    ) -> bool {
        let entities = &host.world.entities[..];
        let (function, entity) = loop {
            match self.functions {
                [function, rest @ ..] if entities[machine.own].alive => {
                    self.functions = rest;
                    break (*function, &entities[machine.own]);
                }
                _ => {
                    let Some(&(.., index)) = self.entities.next() else { return false };
                    let entity = &entities[index as usize];
                    self.functions = &[];
                    if entity.takes_part(self.pace.is_stopped)
                        && let [function, rest @ ..] =
                            self.templates[entity.template as usize].hooks(self.hook)
                    {
                        machine.own = index as usize;
                        self.functions = rest;
                        break (*function, entity);
                    }
                }
            }
        };
        let routine = &code.routines[function];
        machine.release_all();
        machine.function = function;
        machine.begin(routine, 0);
        if let [this, dt, ..] = &mut machine.stack[..] {
            this.overwrite(Value::Entity(entity.id));
            let steps = if self.pace.is_full_speed() { 1.0 } else { self.pace.steps_of(entity) };
            dt.overwrite(Value::Float(self.dt * steps));
        }
        host.running =
            Caller { entity: Some(entity.id), script: routine.script, pen: host.running.pen.unused() };
        game.meter.charge(routine.cost.into());
        true
    }
}
