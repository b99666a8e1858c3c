//! Stable sorts. One by a script's comparison ends whatever that answers.

use std::cmp::Ordering;

use super::Meter;
use crate::fault::{Fault, Result};
use crate::value::Value;

/// By the items' own order. Integers and floats may be mixed.
pub fn sort(items: &mut [Value], is_descending: bool, meter: &Meter) -> Result<()> {
    let [first, _, ..] = &*items else { return Ok(()) };
    let is_number = |item: &Value| item.as_float().is_some_and(|number| !number.is_nan());
    let has_order = |item: &Value| {
        is_number(item) || matches!(item, Value::Str(_) | Value::Char(_) | Value::Bool(_) | Value::Unit)
    };
    if let Some(item) = items.iter().find(|item| !has_order(item)) {
        return Err(Fault::new(format!("{} has no order to sort by", item.describe()))
            .help("give a comparison: items.sort(|a, b| a.y - b.y)"));
    }
    let is_alike = |item: &&Value| std::mem::discriminant(*item) == std::mem::discriminant(first);
    if let Some(item) = items.iter().find(|item| !(is_alike(item) || is_number(item) && is_number(first))) {
        return Err(Fault::new(format!("{} cannot be sorted with {}", item.describe(), first.describe()))
            .help("make the items one type, or give a comparison"));
    }
    meter.charge(items.len());
    let directed = |order: Ordering| if is_descending { order.reverse() } else { order };
    if items.iter().all(|item| matches!(item, Value::Int(_))) {
        let number = |item: &Value| if let Value::Int(number) = *item { number } else { 0 };
        let mut numbers = Vec::from_iter(items.iter().map(number));
        numbers.sort_unstable();
        if is_descending {
            numbers.reverse();
        }
        items.iter_mut().zip(numbers).for_each(|(item, number)| item.set(Value::Int(number)));
        return Ok(());
    }
    items.sort_by(|a, b| {
        directed(match (a, b) {
            (Value::Str(a), Value::Str(b)) => a.cmp(b),
            (Value::Char(a), Value::Char(b)) => a.cmp(b),
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            _ => a.as_float().partial_cmp(&b.as_float()).unwrap_or(Ordering::Equal),
        })
    });
    Ok(())
}

/// Whether a comparison's answer puts its first argument before its second.
#[inline]
pub fn is_before(answer: &Value) -> Result<bool> {
    match *answer {
        Value::Int(number) => Ok(number < 0),
        Value::Float(number) if !number.is_nan() => Ok(number < 0.0),
        Value::Bool(flag) => Ok(flag),
        // An `if` with no `else`.
        Value::Unit => Ok(false),
        _ => Err(answer
            .mismatch("a number or true or false from the comparison")
            .help("write |a, b| a.y - b.y")),
    }
}

/// A merge sort that asks one question at a time, so that the answer can come from a script.
#[derive(Default)]
pub struct Sorter {
    /// Indexes of the items, in sorted runs of `width`.
    runs: Vec<u32>,
    merged: Vec<u32>,
    width: usize,
    /// The two runs in hand are `left..middle` and `right..end`.
    left: usize,
    middle: usize,
    right: usize,
    end: usize,
    /// Whether the question is if the two runs are in order already, as after a sort a step ago.
    is_probing: bool,
}

impl Sorter {
    pub fn new(count: usize) -> Self {
        Self {
            runs: (0..count as u32).collect(),
            merged: Vec::with_capacity(count),
            width: 1,
            ..Self::default()
        }
    }

    /// Is the first of these two items before the second? `None` when the order is known.
    #[inline]
    pub fn question(&mut self) -> Option<[usize; 2]> {
        while self.left == self.middle || self.right == self.end {
            self.next_runs()?;
        }
        let earlier = if self.is_probing { self.middle - 1 } else { self.left };
        Some([self.runs[self.right] as usize, self.runs[earlier] as usize])
    }

    #[inline]
    pub fn answer(&mut self, is_before: bool) {
        if std::mem::take(&mut self.is_probing) {
            if !is_before {
                self.merged.extend_from_slice(&self.runs[self.left..self.middle]);
                self.left = self.middle;
            }
            return;
        }
        self.merged.push(self.runs[if is_before { self.right } else { self.left }]);
        self.right += usize::from(is_before);
        self.left += usize::from(!is_before);
    }

    fn next_runs(&mut self) -> Option<()> {
        let count = self.runs.len();
        self.merged.extend(self.runs[self.left..self.middle].iter().chain(&self.runs[self.right..self.end]));
        if self.end == count {
            std::mem::swap(&mut self.runs, &mut self.merged);
            self.merged.clear();
            self.width *= 2;
            self.end = 0;
        }
        self.left = self.end;
        self.middle = (self.left + self.width).min(count);
        self.right = self.middle;
        self.end = (self.middle + self.width).min(count);
        self.is_probing = self.width >= 4;
        (self.width < count).then_some(())
    }

    /// Puts the items in order, once there are no more questions.
    pub fn arrange<T: Default>(&self, items: &mut Vec<T>) {
        *items = self.runs.iter().map(|&index| std::mem::take(&mut items[index as usize])).collect();
    }
}
