//! A loose quadtree. Boxes go to quarters by their centres and each node fits what it holds, so no
//! box is filed twice and empty space is skipped.

use std::ops::Range;

use super::broad::is_full;
use crate::math::Rect;

const LEAF_SIZE: usize = 12;
const DEEPEST: u32 = 64;

#[derive(Default)]
pub struct Quadtree {
    entries: Vec<(Rect, u32)>,
    /// In depth-first order.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Rect,
    entries: Range<usize>,
    /// The node after all of this one's descendants.
    next: usize,
}

impl Quadtree {
    pub fn build(&mut self, boxes: &[Rect]) {
        self.entries.clear();
        self.entries.extend(boxes.iter().copied().zip(0..));
        self.nodes.clear();
        self.add_node(0..boxes.len(), 0);
    }

    fn add_node(&mut self, range: Range<usize>, depth: u32) {
        let entries = &mut self.entries[range.clone()];
        let Some(bounds) = entries.iter().map(|entry| entry.0).reduce(Rect::union) else { return };
        let node = self.nodes.len();
        self.nodes.push(Node { bounds, entries: range.clone(), next: 0 });
        let centres = Rect::around(entries.iter().map(|entry| entry.0.centre()));
        if entries.len() > LEAF_SIZE && depth < DEEPEST && centres.min != centres.max {
            let middle = centres.centre();
            let upper = partition(entries, |rect| rect.centre().y < middle.y);
            let upper_left = partition(&mut entries[..upper], |rect| rect.centre().x < middle.x);
            let lower_left = upper + partition(&mut entries[upper..], |rect| rect.centre().x < middle.x);
            for cut in [0, upper_left, upper, lower_left, range.len()].windows(2) {
                self.add_node(range.start + cut[0]..range.start + cut[1], depth + 1);
            }
        }
        self.nodes[node].next = self.nodes.len();
    }

    fn is_leaf(&self, node: usize) -> bool {
        self.nodes[node].next == node + 1
    }

    /// Visits the leaves that meet `area`, from the node `first` on.
    fn leaves(&self, area: Rect, first: usize, mut visit: impl FnMut(Range<usize>)) {
        let mut at = first;
        while let Some(node) = self.nodes.get(at) {
            let meets = node.bounds.meets(area);
            if meets && self.is_leaf(at) {
                visit(node.entries.clone());
            }
            at = if meets { at + 1 } else { node.next };
        }
    }

    fn scan(&self, area: Rect, entries: Range<usize>, visit: &mut impl FnMut(u32)) {
        self.entries[entries].iter().filter(|entry| entry.0.meets(area)).for_each(|entry| visit(entry.1));
    }

    pub fn query(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        self.leaves(area, 0, |entries| self.scan(area, entries, visit));
    }

    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        for (leaf, node) in self.nodes.iter().enumerate().filter(|&(leaf, _)| self.is_leaf(leaf)) {
            // Looking only at later leaves and entries finds each pair once.
            self.leaves(node.bounds, leaf, |others| {
                for at in node.entries.clone() {
                    if is_full(pairs) {
                        return;
                    }
                    let (rect, index) = self.entries[at];
                    self.scan(rect, others.start.max(at + 1)..others.end, &mut |other| {
                        pairs.push([index, other])
                    });
                }
            });
        }
    }

    pub fn cells(&self) -> Vec<Rect> {
        self.nodes.iter().map(|node| node.bounds).collect()
    }
}

/// Moves the entries that pass to the front, and returns how many they are.
fn partition(entries: &mut [(Rect, u32)], passes: impl Fn(Rect) -> bool) -> usize {
    let mut passed = 0;
    for at in 0..entries.len() {
        let pass = passes(entries[at].0);
        entries.swap(passed, at);
        passed += usize::from(pass);
    }
    passed
}
