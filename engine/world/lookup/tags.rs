//! For each tag, the living entities that have it.

use std::ops::Range;

use crate::world::{Entity, Symbol};

#[derive(Default)]
pub struct TagList {
    /// Indexes in order, each with whether it still counts. Taking one out would shift the rest.
    members: Vec<(u32, bool)>,
    /// None before this one counts.
    first: usize,
    pub count: usize,
}

impl TagList {
    /// Oldest first.
    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        self.members[self.first..].iter().filter(|member| member.1).map(|member| member.0 as usize)
    }

    /// What it costs to go through.
    pub fn length(&self) -> usize {
        self.members.len() - self.first
    }

    #[inline]
    fn set(&mut self, index: u32, counts: bool) {
        if counts && self.members.last().is_none_or(|last| last.0 < index) {
            self.members.push((index, true));
            self.count += 1;
            return;
        }
        let at = self.members.binary_search_by_key(&index, |member| member.0).unwrap_or_else(|at| {
            self.members.insert(at, (index, false));
            at
        });
        self.count = self.count + usize::from(counts) - usize::from(self.members[at].1);
        self.members[at].1 = counts;
        if at <= self.first && counts {
            self.first = at;
        }
        while self.members.get(self.first).is_some_and(|member| !member.1) {
            self.first += 1;
        }
    }
}

static NONE: TagList = TagList { members: Vec::new(), first: 0, count: 0 };

#[derive(Default)]
pub struct TagLists {
    /// By symbol.
    lists: Vec<TagList>,
    in_use: Vec<Symbol>,
    is_built: bool,
}

impl TagLists {
    pub fn forget(&mut self) {
        self.is_built = false;
    }

    /// Enters an entity under each tag that it now has, or strikes it out.
    #[inline]
    pub fn set(&mut self, index: usize, entity: &Entity, counts: bool) {
        if !self.is_built {
            return;
        }
        entity.shared.all_tags().for_each(|tag| {
            if self.lists.len() <= tag.index() {
                self.lists.resize_with(tag.index() + 1, TagList::default);
            }
            let list = &mut self.lists[tag.index()];
            if list.members.is_empty() {
                self.in_use.push(tag);
            }
            list.set(index as u32, counts && entity.alive);
        });
    }

    #[inline]
    pub fn of(&mut self, tag: Symbol, entities: &[Entity]) -> &TagList {
        if !self.is_built {
            self.build(entities);
        }
        self.lists.get(tag.index()).unwrap_or(&NONE)
    }

    /// The indexes with the tag, or with no tag, all: one of the two is empty.
    pub fn candidates<'a>(
        &'a mut self,
        tag: Option<Symbol>,
        entities: &[Entity],
    ) -> (impl Iterator<Item = usize> + use<'a>, Range<usize>) {
        match tag {
            Some(tag) => (self.of(tag, entities).indexes(), 0..0),
            None => (NONE.indexes(), 0..entities.len()),
        }
    }

    #[inline(never)]
    fn build(&mut self, entities: &[Entity]) {
        for tag in self.in_use.drain(..) {
            let list = &mut self.lists[tag.index()];
            list.members.clear();
            list.first = 0;
            list.count = 0;
        }
        self.is_built = true;
        for (index, entity) in entities.iter().enumerate() {
            self.set(index, entity, true);
        }
    }
}
