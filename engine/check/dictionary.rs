//! A set of names that can suggest one for a mistake without comparing it with them all.

use crate::fault::{Fault, nearest};

/// Up to this many names, all are compared.
const FEW: usize = 256;
/// How many are compared on each side of where a name would stand.
const NEIGHBOURS: usize = 8;

#[derive(Default)]
pub struct Dictionary {
    sorted: Vec<String>,
    /// Indexes `sorted`, in the order of the names spelt backwards.
    by_ending: Vec<usize>,
}

impl<S: Into<String>> FromIterator<S> for Dictionary {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut sorted = Vec::from_iter(names.into_iter().map(Into::<String>::into));
        sorted.sort();
        sorted.dedup();
        let mut by_ending = Vec::from_iter(0..sorted.len());
        by_ending.sort_by(|&a, &b| sorted[a].bytes().rev().cmp(sorted[b].bytes().rev()));
        Self { sorted, by_ending }
    }
}

impl Dictionary {
    pub fn contains(&self, name: &str) -> bool {
        self.sorted.binary_search_by(|known| known.as_str().cmp(name)).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.sorted.iter().map(String::as_str)
    }

    /// The names that `name` may be a mistake for. A slip leaves a name's start or its end whole, so of many
    /// names these are the ones that start or end most like it.
    pub fn candidates(&self, name: &str) -> Vec<&str> {
        let count = self.sorted.len();
        if count <= FEW {
            return self.iter().collect();
        }
        let around = |at: usize| at.saturating_sub(NEIGHBOURS)..(at + NEIGHBOURS).min(count);
        let by_start = self.sorted.partition_point(|known| known.as_str() < name);
        let by_end =
            self.by_ending.partition_point(|&known| self.sorted[known].bytes().rev().lt(name.bytes().rev()));
        let indexes = around(by_start).chain(self.by_ending[around(by_end)].iter().copied());
        indexes.map(|index| self.sorted[index].as_str()).collect()
    }

    pub fn nearest(&self, name: &str) -> Option<String> {
        nearest(name, &self.candidates(name)).map(String::from)
    }

    pub fn unknown(&self, kind: &str, name: &str) -> Fault {
        Fault::unknown(kind, name, self.candidates(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_many_names_a_slip_at_either_end_is_found_in_a_few_comparisons() {
        let names = (0..10_000).map(|number| format!("field{number}")).chain(["shield".into()]);
        let dictionary = Dictionary::from_iter(names);
        for slip in ["dhield", "sheild", "shiel"] {
            assert_eq!(dictionary.nearest(slip).as_deref(), Some("shield"));
            assert!(dictionary.candidates(slip).len() <= 4 * NEIGHBOURS);
        }
    }
}
