//! Boxes that can be searched nearest first while they are moved, added and removed.
//!
//! They lie in a few balanced trees, each several times smaller than the last. A box that moves a little
//! stretches its leaf. One that is new or has gone far waits in a short list, which becomes a tree when it is
//! full, and trees of like size merge. So no order of changes and searches is quadratic.

use crate::math::{Rect, Vec2};

const LEAF_SIZE: usize = 8;
const MOST_WAITING: usize = 16;
/// A tree is kept apart from the newer ones if it is this many times their size.
const MERGE_RATIO: usize = 8;

/// Inside out, so that nothing meets it.
const NOWHERE: Rect = Rect::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN);
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    rect: Rect,
    /// `ABSENT` once it has been removed.
    item: u32,
}

/// Node 1 is the root, the children of `n` are `2n` and `2n + 1`, and each leaf has an equal run of entries.
#[derive(Clone, Copy)]
struct Tree {
    first_entry: usize,
    entries: usize,
    first_node: usize,
    /// A power of two.
    leaves: usize,
}

impl Tree {
    /// Where in the forest's entries a leaf's run starts.
    fn start(&self, leaf: usize) -> usize {
        self.first_entry + (leaf as u64 * self.entries as u64).div_ceil(self.leaves as u64) as usize
    }
}

/// What a search is for.
pub trait Probe {
    /// No item in `rect` can be nearer than this.
    fn distance(&self, rect: Rect) -> f64;

    /// Only items up to this distance are still of interest.
    fn limit(&self) -> f64;

    /// With the distance of its box.
    fn visit(&mut self, item: u32, distance: f64);
}

#[derive(Default)]
pub struct BoxTrees {
    /// Those of each tree in turn, and then those that wait.
    entries: Vec<Entry>,
    trees: Vec<Tree>,
    nodes: Vec<Rect>,
    /// For each leaf among `nodes`, how far its boxes may stray.
    ranges: Vec<Rect>,
    /// Where each item is in `entries`.
    places: Vec<u32>,
}

impl BoxTrees {
    /// Items are small numbers, each given once.
    pub fn build(&mut self, boxes: impl Iterator<Item = (u32, Rect)>) {
        self.trees.clear();
        self.places.clear();
        self.entries.clear();
        self.entries.extend(boxes.map(|(item, rect)| Entry { rect, item }));
        self.plant(0);
    }

    /// Moves, adds or, with no `rect`, removes an item.
    pub fn set(&mut self, item: u32, rect: Option<Rect>) {
        if let Some(&place) = self.places.get(item as usize).filter(|&&place| place != ABSENT) {
            if rect.is_some_and(|rect| self.stretch(place as usize, rect)) {
                return;
            }
            self.entries[place as usize] = Entry { rect: NOWHERE, item: ABSENT };
            self.places[item as usize] = ABSENT;
        }
        let Some(rect) = rect else { return };
        self.entries.push(Entry { rect, item });
        self.note_place(self.entries.len() - 1);
        let mut first = self.first_waiting();
        if self.entries.len() - first >= MOST_WAITING {
            let total = self.entries.len();
            while let Some(tree) = self.trees.pop_if(|tree| tree.entries < MERGE_RATIO * (total - first)) {
                first = tree.first_entry;
            }
            self.plant(first);
        }
    }

    /// Visits every item within the probe's limit, which may shrink as it goes, and mostly the nearer first.
    pub fn search(&self, probe: &mut impl Probe) {
        for tree in &self.trees {
            if probe.distance(self.nodes[tree.first_node + 1]) <= probe.limit() {
                self.descend(tree, 1, probe);
            }
        }
        scan(&self.entries[self.first_waiting()..], probe);
    }

    fn descend(&self, tree: &Tree, node: usize, probe: &mut impl Probe) {
        if let Some(leaf) = node.checked_sub(tree.leaves) {
            return scan(&self.entries[tree.start(leaf)..tree.start(leaf + 1)], probe);
        }
        let distances = [0, 1].map(|side| probe.distance(self.nodes[tree.first_node + 2 * node + side]));
        let nearer = usize::from(distances[1] < distances[0]);
        for side in [nearer, 1 - nearer] {
            if distances[side] <= probe.limit() {
                self.descend(tree, 2 * node + side, probe);
            }
        }
    }

    fn first_waiting(&self) -> usize {
        self.trees.last().map_or(0, |tree| tree.first_entry + tree.entries)
    }

    fn note_place(&mut self, place: usize) {
        let item = self.entries[place].item as usize;
        if self.places.len() <= item {
            self.places.resize(item + 1, ABSENT);
        }
        self.places[item] = place as u32;
    }

    /// Returns false if `rect` is too far from the entry's leaf.
    fn stretch(&mut self, place: usize, rect: Rect) -> bool {
        if let Some(tree) = self.trees.iter().find(|tree| place < tree.first_entry + tree.entries) {
            let leaf = (place - tree.first_entry) as u64 * tree.leaves as u64 / tree.entries as u64;
            let mut node = tree.leaves + leaf as usize;
            if !self.ranges[tree.first_node + node].holds(rect) {
                return false;
            }
            while node > 0 && !self.nodes[tree.first_node + node].holds(rect) {
                self.nodes[tree.first_node + node] = self.nodes[tree.first_node + node].union(rect);
                node /= 2;
            }
        }
        self.entries[place].rect = rect;
        true
    }

    /// Makes a tree of the entries from `first_entry` on.
    fn plant(&mut self, first_entry: usize) {
        self.entries.extract_if(first_entry.., |entry| entry.item == ABSENT).for_each(drop);
        let entries = self.entries.len() - first_entry;
        if entries == 0 {
            return;
        }
        let first_node = self.trees.last().map_or(0, |tree| tree.first_node + 2 * tree.leaves);
        let leaves = entries.div_ceil(LEAF_SIZE).next_power_of_two();
        let tree = Tree { first_entry, entries, first_node, leaves };
        self.trees.push(tree);
        self.nodes.resize(first_node + 2 * leaves, NOWHERE);
        self.ranges.resize(first_node + 2 * leaves, NOWHERE);
        self.split(&tree, 1, 0, leaves);
        (first_entry..self.entries.len()).for_each(|place| self.note_place(place));
    }

    /// Fills in `node`, which has `leaves` from `first_leaf` on under it.
    fn split(&mut self, tree: &Tree, node: usize, first_leaf: usize, leaves: usize) -> Rect {
        let start = tree.start(first_leaf);
        let entries = &mut self.entries[start..tree.start(first_leaf + leaves)];
        let bounds = if leaves == 1 {
            let bounds = entries.iter().fold(NOWHERE, |all, entry| all.union(entry.rect));
            self.ranges[tree.first_node + node] =
                bounds.grown(bounds.size().x.max(bounds.size().y) / 2.0 + 2.0);
            bounds
        } else {
            let sample = entries.iter().step_by(entries.len().div_ceil(16));
            let spread = Rect::around(sample.map(|entry| entry.rect.min)).size();
            let across = |corner: Vec2| if spread.x > spread.y { corner.x } else { corner.y };
            let half = leaves / 2;
            let middle = tree.start(first_leaf + half) - start;
            entries.select_nth_unstable_by(middle, |a, b| across(a.rect.min).total_cmp(&across(b.rect.min)));
            let before = self.split(tree, 2 * node, first_leaf, half);
            before.union(self.split(tree, 2 * node + 1, first_leaf + half, half))
        };
        self.nodes[tree.first_node + node] = bounds;
        bounds
    }
}

#[inline]
fn scan(entries: &[Entry], probe: &mut impl Probe) {
    for entry in entries {
        let distance = probe.distance(entry.rect);
        if distance <= probe.limit() && entry.item != ABSENT {
            probe.visit(entry.item, distance);
        }
    }
}
