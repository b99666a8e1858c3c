//! Finds the movers that are near each other, tag by tag, so that pairs no `hits` names cost nothing.

use super::movers::{Mover, Movers};
use crate::collision::{BroadPhase, Method};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::Rect;
use crate::world::{Entity, SharedProperties, Symbol};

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
    boxes: Vec<Rect>,
    broad: BroadPhase,
    /// Working memory for sorting.
    unsorted: Vec<[u32; 2]>,
    starts: Vec<u32>,
}

pub(super) fn check_count(pairs: usize) -> Result<()> {
    if pairs > limits::CONTACTS {
        let message = format!("more pairs of entities meet than the limit of {}", limits::shown::CONTACTS);
        return Err(Fault::new(message).help("spread them out, or narrow their `hits`"));
    }
    Ok(())
}

impl PairFinder {
    /// Pairs the movers that `take_part`, by how far each could `reach`. Two that are both `idle` may be left out.
    pub(super) fn find(
        &mut self,
        movers: &Movers,
        entities: &[Entity],
        method: Method,
        take_part: fn(&SharedProperties) -> bool,
        idle: fn(&Mover) -> bool,
        reach: impl Fn(u32) -> Rect,
    ) -> Result<()> {
        self.pairs.clear();
        self.sort_into_groups(movers, entities, take_part);
        for Group { seekers, targets } in self
            .tags_in_use
            .iter()
            .map(|tag| &self.groups[tag.index()])
            .filter(|group| !group.targets.is_empty())
        {
            if targets.iter().chain(seekers).all(|&mover| idle(&movers[mover as usize])) {
                continue;
            }
            let (filed, asking) =
                if seekers.len() < targets.len() { (seekers, targets) } else { (targets, seekers) };
            self.boxes.clear();
            self.boxes.extend(filed.iter().map(|&mover| reach(mover).finite()));
            self.broad.build(method, &self.boxes);
            let first = self.pairs.len();
            if seekers == targets {
                self.broad.pairs(&mut self.pairs);
                self.pairs[first..].iter_mut().for_each(|pair| *pair = pair.map(|at| filed[at as usize]));
            } else {
                for &mover in asking {
                    if self.pairs.len() <= limits::CONTACTS {
                        self.broad
                            .query(reach(mover).finite(), |at| self.pairs.push([mover, filed[at as usize]]));
                    }
                }
            }
            check_count(self.pairs.len())?;
        }
        self.sort_pairs(movers.len());
        Ok(())
    }

    /// Counts them into buckets by the older of each, which leaves little to compare.
    fn sort_pairs(&mut self, movers: usize) {
        self.unsorted.clear();
        let distinct = self.pairs.iter().filter(|[a, b]| a != b);
        self.unsorted.extend(distinct.map(|&[a, b]| [a.min(b), a.max(b)]));
        self.pairs.truncate(self.unsorted.len());
        let shift = (movers / (2 * self.pairs.len() + 1) + 1).ilog2();
        self.starts.clear();
        self.starts.resize((movers >> shift) + 1, 0);
        self.unsorted.iter().for_each(|pair| self.starts[(pair[0] >> shift) as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &pair in &self.unsorted {
            let start = &mut self.starts[(pair[0] >> shift) as usize];
            *start -= 1;
            self.pairs[*start as usize] = pair;
        }
        for bucket in self.pairs.chunk_by_mut(|a, b| a[0] >> shift == b[0] >> shift) {
            bucket.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        }
        self.pairs.dedup();
    }

    fn sort_into_groups(
        &mut self,
        movers: &Movers,
        entities: &[Entity],
        take_part: fn(&SharedProperties) -> bool,
    ) {
        for tag in self.tags_in_use.drain(..) {
            self.groups[tag.index()].seekers.clear();
            self.groups[tag.index()].targets.clear();
        }
        let runs = || movers.runs(entities).filter(|(_, shared)| take_part(shared));
        for (run, shared) in runs() {
            for &tag in &shared.hits {
                if self.groups.len() <= tag.index() {
                    self.groups.resize_with(tag.index() + 1, Group::default);
                }
                let seekers = &mut self.groups[tag.index()].seekers;
                if seekers.is_empty() {
                    self.tags_in_use.push(tag);
                }
                seekers.extend(run.clone());
            }
        }
        for (run, shared) in runs() {
            shared.all_tags().for_each(|tag| {
                if let Some(group) =
                    self.groups.get_mut(tag.index()).filter(|group| !group.seekers.is_empty())
                {
                    group.targets.extend(run.clone());
                }
            });
        }
    }

    /// How many pairs were near enough to test, and the cells of the last index that was built.
    pub fn report(&self) -> (usize, Vec<Rect>) {
        (self.pairs.len(), self.broad.cells())
    }
}
