//! Finds the movers that are near each other, tag by tag, so that pairs no `hits` names cost nothing.

use super::Mover;
use crate::collision::{BroadPhase, Method};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::Rect;
use crate::world::{Entity, Symbol};

#[derive(Default)]
struct Group {
    /// The movers that list the tag in `hits`.
    seekers: Vec<u32>,
    /// The movers that have the tag.
    targets: Vec<u32>,
}

#[derive(Default)]
pub struct PairFinder {
    /// The movers found, each pair once, the older first, in order.
    pub(super) pairs: Vec<[u32; 2]>,
    groups: Vec<Group>,
    tags_in_use: Vec<Symbol>,
    reaches: Vec<Option<Rect>>,
    boxes: Vec<Rect>,
    broad: BroadPhase,
}

/// Which movers to pair, and how far each could reach.
pub(super) trait Search {
    fn seeks(&self, entity: &Entity) -> bool;
    fn is_sought(&self, entity: &Entity) -> bool;
    fn reach(&self, mover: &Mover, entity: &Entity) -> Rect;
}

impl PairFinder {
    pub(super) fn find(
        &mut self,
        movers: &[Mover],
        entities: &[Entity],
        method: Method,
        search: &impl Search,
    ) -> Result<()> {
        self.pairs.clear();
        self.sort_into_groups(movers, entities, search);
        self.reaches.clear();
        self.reaches.resize(movers.len(), None);
        let mut reach = |mover: u32| {
            let known = &mut self.reaches[mover as usize];
            let mover = &movers[mover as usize];
            *known.get_or_insert_with(|| {
                let reach = search.reach(mover, &entities[mover.index]);
                if reach.size().is_finite() { reach } else { Rect::default().grown(1e301) }
            })
        };
        for Group { seekers, targets } in self
            .tags_in_use
            .iter()
            .map(|tag| &self.groups[tag.index()])
            .filter(|group| !group.targets.is_empty())
        {
            let (filed, asking) =
                if seekers.len() < targets.len() { (seekers, targets) } else { (targets, seekers) };
            self.boxes.clear();
            self.boxes.extend(filed.iter().map(|&mover| reach(mover)));
            self.broad.build(method, &self.boxes);
            let first = self.pairs.len();
            if seekers == targets {
                self.broad.pairs(&mut self.pairs);
                self.pairs[first..].iter_mut().for_each(|pair| *pair = pair.map(|at| filed[at as usize]));
            } else {
                for &mover in asking {
                    if self.pairs.len() <= limits::CONTACTS {
                        self.broad.query(reach(mover), |at| self.pairs.push([mover, filed[at as usize]]));
                    }
                }
            }
            if self.pairs.len() > limits::CONTACTS {
                let message =
                    format!("more pairs of entities meet than the limit of {}", limits::shown::CONTACTS);
                return Err(Fault::new(message).help("spread them out, or narrow their `hits`"));
            }
        }
        self.pairs.retain_mut(|pair| {
            *pair = [pair[0].min(pair[1]), pair[0].max(pair[1])];
            pair[0] != pair[1]
        });
        self.pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        self.pairs.dedup();
        Ok(())
    }

    fn sort_into_groups(&mut self, movers: &[Mover], entities: &[Entity], search: &impl Search) {
        for tag in self.tags_in_use.drain(..) {
            self.groups[tag.index()].seekers.clear();
            self.groups[tag.index()].targets.clear();
        }
        let numbered = || movers.iter().map(|mover| &entities[mover.index]).zip(0..);
        for (entity, mover) in numbered().filter(|(entity, _)| search.seeks(entity)) {
            for &tag in &entity.shared.hits {
                if self.groups.len() <= tag.index() {
                    self.groups.resize_with(tag.index() + 1, Group::default);
                }
                let seekers = &mut self.groups[tag.index()].seekers;
                if seekers.is_empty() {
                    self.tags_in_use.push(tag);
                }
                seekers.push(mover);
            }
        }
        for (entity, mover) in numbered().filter(|(entity, _)| search.is_sought(entity)) {
            entity.shared.all_tags().for_each(|tag| {
                if let Some(group) =
                    self.groups.get_mut(tag.index()).filter(|group| !group.seekers.is_empty())
                {
                    group.targets.push(mover);
                }
            });
        }
    }

    /// How many pairs were near enough to test, and the cells of the last index that was built.
    pub fn report(&self) -> (usize, Vec<Rect>) {
        (self.pairs.len(), self.broad.cells())
    }
}
