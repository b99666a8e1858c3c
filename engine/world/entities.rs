//! Every entity, oldest first, and the handles that scripts hold to them.

use std::ops::Deref;

use super::lookup::Lookup;
use super::tasks::Tasks;
use super::{Catalogue, Entity, EntityId, Flash, Pace, Property, Symbol, Value};
use crate::fault::{Fault, Result, fail};
use crate::limits;

/// As a slice, its indexes hold until [`remove_dead`](Self::remove_dead). Changes go through its methods, which
/// keep searches right and children in their places.
#[derive(Clone, Default)]
pub struct Entities {
    pub(super) list: Vec<Entity>,
    /// Where in `list` each slot's entity is.
    slots: Vec<u32>,
    free_slots: Vec<u32>,
    created: u64,
    /// Destroyed, and waiting for the end of the step.
    pub dying: Vec<EntityId>,
    pub(super) lookup: Lookup,
    /// Whether any may be flashing.
    has_flashes: bool,
    /// Working memory.
    family: Vec<usize>,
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
        let index = self.list.len();
        self.slots[slot as usize] = index as u32;
        self.lookup.tags.set(index, &entity, true);
        self.list.push(entity);
        self.lookup.note_change(index, &mut self.list);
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

    /// Not for changing its tags or its shape. Whoever moves it must heed its `is_watched`.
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

    /// Writes a property or a field.
    pub fn set(&mut self, index: usize, name: Symbol, value: &Value, catalogue: &Catalogue) -> Result<()> {
        let entity = &mut self.list[index];
        let Some(property) = name.property() else { return entity.set(name, value, catalogue) };
        let changes_tags = matches!(property, Property::Tags | Property::Map);
        if changes_tags {
            self.lookup.tags.set(index, entity, false);
        }
        let outcome = property.set(entity, value, catalogue);
        if changes_tags {
            self.lookup.tags.set(index, entity, true);
        }
        self.note_change(index);
        outcome
    }

    /// Not for moving it, or changing its shape or its tags.
    pub fn in_place(&mut self, index: usize) -> &mut Entity {
        &mut self.list[index]
    }

    pub fn flash(&mut self, index: usize, flash: Flash) {
        self.list[index].flash = flash;
        self.has_flashes = true;
    }

    /// At the start of a step, so that a flash shows in as many frames as it has steps.
    pub fn advance_flashes(&mut self, pace: Pace) {
        if std::mem::take(&mut self.has_flashes) {
            for entity in self.list.iter_mut().filter(|entity| entity.flash.steps_left > 0) {
                entity.flash.steps_left = entity.flash.steps_left.saturating_sub(pace.whole_steps_of(entity));
                self.has_flashes = true;
            }
        }
    }

    pub fn tasks_mut(&mut self, index: usize) -> &mut Tasks {
        self.list[index].tasks_mut()
    }

    /// For any change but of tags.
    pub fn all_to_move(&mut self) -> &mut [Entity] {
        self.lookup.forget_places();
        &mut self.list
    }

    pub fn all_mut(&mut self) -> &mut [Entity] {
        self.lookup.forget_all();
        &mut self.list
    }

    /// To be called when an entity has moved, or its shape has changed.
    #[inline(never)]
    pub fn note_change(&mut self, index: usize) {
        let entity = &mut self.list[index];
        entity.is_watched = entity.has_family();
        if entity.is_watched {
            self.follow_parent(index);
            self.for_each_descendant(index, |entities, child| {
                entities.follow_parent(child);
                entities.lookup.note_change(child, &mut entities.list);
            });
        }
        self.lookup.note_change(index, &mut self.list);
    }

    /// Visits all that is attached to `root`, at any depth, with parents before their children.
    pub(super) fn for_each_descendant(&mut self, root: usize, mut visit: impl FnMut(&mut Self, usize)) {
        let mut family = std::mem::take(&mut self.family);
        family.push(root);
        let mut next = 0;
        while let Some(&parent) = family.get(next) {
            family.extend(self[parent].children().iter().filter_map(|&id| self.index_of(id)));
            next += 1;
        }
        family.drain(..).skip(1).for_each(|index| visit(self, index));
        self.family = family;
    }

    /// What is attached to it goes too.
    pub fn destroy(&mut self, index: usize) {
        if !self.list[index].alive {
            return;
        }
        self.mark_dead(index);
        if self.list[index].has_family() {
            self.for_each_descendant(index, Self::mark_dead);
        }
    }

    fn mark_dead(&mut self, index: usize) {
        let entity = &mut self.list[index];
        if std::mem::take(&mut entity.alive) {
            self.dying.push(entity.id);
            self.lookup.tags.set(index, entity, false);
            self.lookup.note_change(index, &mut self.list);
        }
    }

    pub fn remove_dead(&mut self) {
        let Some(first) = self.dying.iter().min().and_then(|&oldest| self.index_of(oldest)) else { return };
        // Until now a child's `on_destroy` could ask what it was attached to.
        for at in 0..self.dying.len() {
            let parent = self.get(self.dying[at]).and_then(|entity| Some(entity.attachment()?.parent));
            if let Some(child) = parent.filter(|&id| self.is_alive(id)).and(self.index_of(self.dying[at])) {
                self.detach(child);
            }
        }
        self.lookup.forget_all();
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
