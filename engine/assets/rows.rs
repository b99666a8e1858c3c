//! Rows of characters, as typed pictures and maps are written.

use std::collections::BTreeMap;

use crate::fault::{Fault, Result};
use crate::schema::forms::value_type;
use crate::schema::{Form, Span};

pub struct Rows {
    pub lines: Vec<Vec<char>>,
    /// The string that each line is in.
    spans: Vec<Span>,
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
    }
}

/// An array of strings, or one string of several lines.
pub fn rows() -> Form<Rows> {
    Form::new(value_type(&["array", "string"], "lines of text", None), |item| {
        let mut rows = Rows { lines: Vec::new(), spans: Vec::new() };
        for string in item.one_or_more() {
            for line in unindented_lines(&string.string()?) {
                rows.lines.push(line.chars().collect());
                rows.spans.push(string.span.clone());
            }
        }
        Ok(rows)
    })
}

/// A block in triple quotes may be indented, and padded with blank lines.
fn unindented_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.split('\n').map(str::trim_end).collect();
    if lines.len() == 1 {
        return lines;
    }
    lines.retain(|line| !line.is_empty());
    let indent = lines.iter().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min();
    lines.into_iter().map(|line| &line[indent.unwrap_or(0)..]).collect()
}

impl Rows {
    pub fn width(&self) -> usize {
        self.lines.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Every character but `.` and space must be among `meanings`, which stand under the key `table`.
    pub fn check_characters<T>(&self, table: &str, meanings: &BTreeMap<char, T>) -> Result<()> {
        for ((line, span), row) in self.lines.iter().zip(&self.spans).zip(1..) {
            if let Some(stray) = line.iter().find(|c| !meanings.contains_key(c) && !matches!(c, '.' | ' ')) {
                let message =
                    format!("`rows`: row {row} has the character {stray:?}, which is not in the `{table}`");
                return span.blame(Err(Fault::new(message)));
            }
        }
        Ok(())
    }
}
