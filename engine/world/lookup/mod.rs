//! Finds entities by tag and by place without trying every one. It is only a cache: it is made when it is first
//! needed, kept up as scripts change things, and left out of a copy of the world. No answer depends on it.

mod queries;
mod tags;

use self::tags::TagLists;
use super::{Entities, Entity, Symbol};
use crate::collision::{BoxTrees, Probe};
use crate::math::Rect;

/// So few entities are quicker to try than to look up.
const FEW: usize = 16;
/// Building trees costs about as much as this many searches without them.
const SCANS_BEFORE_BUILDING: u32 = 6;
const MOST_SPACES: usize = 64;
const MOST_CHANGES_KEPT: usize = 4096;

/// The part of an entity that a search looks at.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Pivot,
    Shape,
}

/// The entities with a tag, or all of them, by one part.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    part: Part,
    tag: Option<Symbol>,
}

impl Subject {
    #[inline]
    fn rect(self, entity: &Entity) -> Option<Rect> {
        match self.part {
            _ if !entity.alive => None,
            Part::Pivot => Some(Rect { min: entity.position, max: entity.position }),
            // The margin covers the skin, and the flooring of a mask.
            Part::Shape => {
                (entity.active && entity.shared.has_shape()).then(|| entity.reach().grown(1.0).finite())
            }
        }
    }
}

struct Space {
    subject: Subject,
    /// Since the entities last moved.
    scans: u32,
    trees: BoxTrees,
}

impl Space {
    fn is_built(&self) -> bool {
        self.scans > SCANS_BEFORE_BUILDING
    }
}

#[derive(Default)]
pub(super) struct Lookup {
    pub tags: TagLists,
    spaces: Vec<Space>,
    has_trees: bool,
    /// Entities that the trees have yet to hear of.
    changed: Vec<u32>,
}

impl Clone for Lookup {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lookup {
    /// Any entity may have moved.
    pub fn forget_places(&mut self) {
        self.spaces.iter_mut().for_each(|space| space.scans = 0);
        self.has_trees = false;
        self.changed.clear();
    }

    pub fn forget_all(&mut self) {
        self.forget_places();
        self.tags.forget();
    }

    #[inline]
    pub fn note_change(&mut self, index: usize, list: &mut [Entity]) {
        if self.has_trees && self.changed.last() != Some(&(index as u32)) {
            self.changed.push(index as u32);
            if self.changed.len() >= MOST_CHANGES_KEPT {
                self.update_trees(list);
            }
        }
    }

    fn update_trees(&mut self, list: &mut [Entity]) {
        for index in self.changed.drain(..) {
            let entity = &mut list[index as usize];
            entity.is_watched = true;
            for space in self.spaces.iter_mut().filter(|space| space.is_built()) {
                let has_tag = space.subject.tag.is_none_or(|tag| entity.shared.has_tag(tag));
                space.trees.set(index, space.subject.rect(entity).filter(|_| has_tag));
            }
        }
    }

    /// Where among `spaces` the subject's trees are, if they are worth having.
    fn prepare(&mut self, subject: Subject, list: &mut [Entity]) -> Option<usize> {
        if subject.tag.map_or(list.len(), |tag| self.tags.of(tag, list).length()) <= FEW {
            return None;
        }
        self.update_trees(list);
        let at = self.spaces.iter().position(|space| space.subject == subject).or_else(|| {
            if self.spaces.len() < MOST_SPACES {
                self.spaces.push(Space { subject, scans: 0, trees: BoxTrees::default() });
                return Some(self.spaces.len() - 1);
            }
            self.spaces.iter().position(|space| space.scans == 0)
        })?;
        let space = &mut self.spaces[at];
        if space.is_built() {
            return Some(at);
        }
        space.subject = subject;
        space.scans += 1;
        if !space.is_built() {
            return None;
        }
        let (tagged, all) = self.tags.candidates(subject.tag, list);
        space.trees.build(tagged.chain(all).filter_map(|index| {
            list[index].is_watched = true;
            Some((index as u32, subject.rect(&list[index])?))
        }));
        self.has_trees = true;
        Some(at)
    }
}

/// A search that is ready to be made.
struct Search<'a> {
    list: &'a [Entity],
    lookup: &'a mut Lookup,
    subject: Subject,
    space: Option<usize>,
}

impl Search<'_> {
    fn run(self, probe: &mut impl Probe) {
        if let Some(space) = self.space {
            return self.lookup.spaces[space].trees.search(probe);
        }
        let (tagged, all) = self.lookup.tags.candidates(self.subject.tag, self.list);
        for index in tagged.chain(all) {
            let distance = self.subject.rect(&self.list[index]).map(|rect| probe.distance(rect));
            if let Some(distance) = distance.filter(|&distance| distance <= probe.limit()) {
                probe.visit(index as u32, distance);
            }
        }
    }
}

impl Entities {
    fn search(&mut self, part: Part, tag: Option<Symbol>) -> Search<'_> {
        let subject = Subject { part, tag };
        let space = self.lookup.prepare(subject, &mut self.list);
        Search { list: &self.list, lookup: &mut self.lookup, subject, space }
    }
}
