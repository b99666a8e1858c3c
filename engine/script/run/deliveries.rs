//! The script functions that one `create`, `send` or `broadcast` runs. They are given out one at a time, so
//! that the VM can run them on its own stack, and each sees what those before it have done.

use std::ops::Range;

use super::{Game, Hook, Host};
use crate::fault::Result;
use crate::world::{EntityId, Symbol, Value, World};

#[derive(Clone, Copy)]
enum Errand {
    Init,
    Send(Symbol),
    Broadcast(Symbol),
}

pub struct Deliveries {
    errand: Errand,
    /// Of the entities that are still to be done.
    indexes: Range<usize>,
    /// How far through its behaviours the first of them is.
    turn: usize,
    pub argument: Value,
    /// What the call gives.
    pub result: Option<Value>,
}

impl Deliveries {
    fn new(errand: Errand, indexes: Range<usize>, argument: &Value) -> Self {
        Self { errand, indexes, turn: 0, argument: argument.copied(), result: None }
    }

    /// `init`, for every entity from the index `first` on that exists now.
    pub fn init(world: &World, first: usize) -> Self {
        Self::new(Errand::Init, first..world.entities.len(), &Value::Unit)
    }

    /// `name`, in each of an entity's behaviours that has it. The result is the last answer.
    pub fn send(index: usize, name: Symbol, argument: &Value) -> Self {
        Self::new(Errand::Send(name), index..index + 1, argument)
    }

    pub fn broadcast(world: &World, name: Symbol, argument: &Value) -> Self {
        Self::new(Errand::Broadcast(name), 0..world.entities.len(), argument)
    }

    /// The next function, and its `this`.
    pub fn next(&mut self, world: &World, game: &Game) -> Option<(usize, EntityId)> {
        while !self.indexes.is_empty() {
            let entity = &world.entities[self.indexes.start];
            let template = &game.templates.all[entity.template as usize];
            let function = match self.errand {
                Errand::Init => {
                    self.turn += 1;
                    template.hooks(Hook::Init).get(self.turn - 1).copied().filter(|_| entity.alive)
                }
                // One that dies of a message still hears it in its other behaviours.
                Errand::Broadcast(_) if self.turn == 0 && !entity.alive => None,
                Errand::Send(name) | Errand::Broadcast(name) => {
                    template.behaviours.iter().skip(self.turn).find_map(|&script| {
                        self.turn += 1;
                        game.handler(script, name, self.argument != Value::Unit)
                    })
                }
            };
            if let Some(function) = function {
                return Some((function, entity.id));
            }
            self.indexes.start += 1;
            self.turn = 0;
        }
        None
    }

    /// Takes what the last function returned.
    pub fn answer(&mut self, answer: Value) {
        if let Errand::Send(_) = self.errand {
            self.result = Some(answer);
        }
    }

    /// Runs them all, each as a call from Rust.
    pub fn run(mut self, host: &mut Host) -> Result<Option<Value>> {
        let game = host.game.clone();
        while let Some((function, id)) = self.next(&host.world, &game) {
            let answer = host.run(&game, function, Some(id), std::slice::from_ref(&self.argument))?;
            self.answer(answer);
        }
        Ok(self.result)
    }
}
