//! Every entity, oldest first, and the handles that scripts hold to them.

use std::ops::{Deref, DerefMut};

use super::{Entity, EntityId};
use crate::fault::{Fault, Result, fail};
use crate::limits;

/// As a slice, its indexes hold until [`remove_dead`](Self::remove_dead).
#[derive(Clone, Default)]
pub struct Entities {
    list: Vec<Entity>,
    /// Where in `list` each slot's entity is.
    slots: Vec<u32>,
    free_slots: Vec<u32>,
    created: u64,
    /// Destroyed, and waiting for the end of the step.
    pub dying: Vec<EntityId>,
}

impl Entities {
    pub fn add(&mut self, mut entity: Entity) -> Result<EntityId> {
        if self.list.len() >= limits::ENTITIES {
            fail!("there are more entities than the limit of {}", limits::shown::ENTITIES);
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(0);
            self.slots.len() as u32 - 1
        });
        self.created += 1;
        let id = EntityId::new(self.created, slot);
        entity.id = id;
        self.slots[slot as usize] = self.list.len() as u32;
        self.list.push(entity);
        Ok(id)
    }

    #[inline]
    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        let index = *self.slots.get(id.slot())? as usize;
        (self.list.get(index)?.id == id).then_some(index)
    }

    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.list.get(*self.slots.get(id.slot())? as usize).filter(|entity| entity.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.list.get_mut(*self.slots.get(id.slot())? as usize).filter(|entity| entity.id == id)
    }

    /// As [`get`](Self::get), and quicker if it is at `likely`.
    #[inline(always)]
    pub fn get_near(&self, id: EntityId, likely: usize) -> Option<&Entity> {
        self.list.get(likely).filter(|entity| entity.id == id).or_else(|| {
            std::hint::cold_path();
            self.get(id)
        })
    }

    #[inline(always)]
    pub fn get_near_mut(&mut self, id: EntityId, likely: usize) -> Option<&mut Entity> {
        if self.list.get(likely).is_some_and(|entity| entity.id == id) {
            return self.list.get_mut(likely);
        }
        std::hint::cold_path();
        self.get_mut(id)
    }

    /// The index of an entity that has not left the world.
    pub fn present(&self, id: EntityId) -> Result<usize> {
        self.index_of(id).ok_or_else(|| {
            Fault::new("this entity was destroyed in an earlier step")
                .help("test `.alive` before using an entity that you have kept")
        })
    }

    pub fn is_alive(&self, id: EntityId) -> bool {
        self.get(id).is_some_and(|entity| entity.alive)
    }

    pub fn destroy(&mut self, index: usize) {
        if std::mem::take(&mut self.list[index].alive) {
            self.dying.push(self.list[index].id);
        }
    }

    pub fn remove_dead(&mut self) {
        let Some(first) = self.dying.iter().min().and_then(|&oldest| self.index_of(oldest)) else { return };
        self.free_slots.extend(self.dying.drain(..).map(|id| id.slot() as u32));
        self.list.retain(|entity| entity.alive);
        for (index, entity) in self.list.iter().enumerate().skip(first) {
            self.slots[entity.id.slot()] = index as u32;
        }
    }

    /// Removes everything, with no `on_destroy`.
    pub fn clear(&mut self) {
        *self = Self { created: self.created, ..Self::default() };
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.list) + size_of_val(&*self.slots) + size_of_val(&*self.free_slots)
    }
}

impl Deref for Entities {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.list
    }
}

impl DerefMut for Entities {
    fn deref_mut(&mut self) -> &mut [Entity] {
        &mut self.list
    }
}
