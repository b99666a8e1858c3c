//! Faults: what went wrong, where, and how to mend it. Every layer reports through this one type.

mod panics;
mod wording;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

pub use panics::{guarded, silence_guarded_panics};
pub use wording::*;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Returns a formatted [`Fault`] from the enclosing function.
macro_rules! fail {
    ($($format:tt)*) => { return Err($crate::fault::Fault::new(format!($($format)*))) };
}
pub(crate) use fail;

/// A point in a file. Lines and columns count from 1; line 0 means the whole file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub file: Arc<str>,
    pub line: usize,
    pub column: usize,
    pub source_line: Arc<str>,
}

impl Location {
    pub fn file(file: &str) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    pub fn new(file: &str, text: &str, line: usize, column: usize) -> Self {
        let source_line = line.checked_sub(1).and_then(|index| text.lines().nth(index)).unwrap_or("");
        Self { file: file.into(), line, column: column.max(1), source_line: source_line.into() }
    }

    pub fn at_byte(file: &str, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self::new(file, text, before.matches('\n').count() + 1, column)
    }

    /// The source line and a caret under the column, cut to what fits a terminal.
    fn excerpt(&self) -> String {
        let skipped = self.column.saturating_sub(80);
        let shown =
            |count| printable(&self.source_line.chars().skip(skipped).take(count).collect::<String>());
        let indent = shown(self.column - 1 - skipped).width();
        let gutter = " ".repeat(self.line.to_string().len());
        format!(" {} | {}\n {gutter} | {}^", self.line, shown(140), " ".repeat(indent))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        if self.line > 0 { write!(f, ":{}:{}", self.line, self.column) } else { Ok(()) }
    }
}

/// A script function that was running, and the place that called it (none for a hook).
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: String,
    pub from: Option<Location>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub message: String,
    pub help: Option<String>,
    pub location: Option<Location>,
    /// Innermost call first.
    pub stack: Vec<Call>,
    /// A last line, on the run that it happened in.
    pub note: Option<String>,
    pub is_warning: bool,
    /// What the failed work printed. It is no part of the text: whoever shows the fault shows these first.
    pub printed: Vec<String>,
}

/// Boxed, so that a `Result` on a hot path stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Details>);

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// "there is no `kind` named `name`", with the nearest of `known` as help.
    pub fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self::new(format!("there is no {kind} named `{}`", shortened(name))).suggest(name, known)
    }

    pub fn suggest<S: AsRef<str>>(self, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let mut known: Vec<String> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
        known.sort();
        known.dedup();
        match nearest(name, &known) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None if (1..=12).contains(&known.len()) => {
                self.help(format!("choose from: {}", known.join(", ")))
            }
            None => self,
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Keeps any help that there already is.
    pub fn help_or(mut self, help: &str) -> Self {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// Names the place, unless a more exact one is already known.
    pub fn at(mut self, location: impl FnOnce() -> Location) -> Self {
        self.location.get_or_insert_with(location);
        self
    }

    /// Notes that the fault came out of the code at `location`, directly or from something it called.
    pub fn passing(mut self, location: Location) -> Self {
        let details = &mut *self;
        match (&details.location, details.stack.last_mut()) {
            (None, _) => details.location = Some(location),
            (_, Some(Call { from: from @ None, .. })) => *from = Some(location),
            _ => details.stack.push(Call { function: "loading".into(), from: Some(location) }),
        }
        self
    }

    /// Notes that the fault ended a call of `function`.
    pub fn leaving(mut self, function: &str) -> Self {
        self.stack.push(Call { function: function.into(), from: None });
        self
    }

    pub fn in_file(self, file: &str) -> Self {
        self.at(|| Location::file(file))
    }

    pub fn prefixed(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    /// With no excerpt or calls, for an editor's small spaces.
    pub fn one_line(&self) -> String {
        let place = self
            .location
            .iter()
            .filter(|location| !location.file.is_empty())
            .map(|location| format!("{location}: "));
        let help = self.help.iter().map(|help| format!("; {help}"));
        place.chain([self.message.clone()]).chain(help).collect()
    }

    pub fn warning(mut self) -> Self {
        self.is_warning = true;
        self
    }
}

impl Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Fault {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const CALLS_SHOWN: usize = 12;
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        let severity = if self.is_warning { "warning" } else { "error" };
        write!(f, "{severity}: {}", printable(&self.message))?;
        if let Some(location) = self.location.as_ref().filter(|location| !location.source_line.is_empty()) {
            write!(f, "\n{}", location.excerpt())?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {}", printable(help))?;
        }
        for call in self.stack.iter().take(CALLS_SHOWN) {
            write!(f, "\n  in {}", printable(&call.function))?;
            if let Some(from) = &call.from {
                write!(f, ", called at {from}")?;
            }
        }
        if self.stack.len() > CALLS_SHOWN {
            write!(f, "\n  and {} more calls", self.stack.len() - CALLS_SHOWN)?;
        }
        if let Some(note) = &self.note {
            write!(f, "\n  note: {}", printable(note))?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn caret_stands_under_the_column_after_wide_characters() {
        let fault = Fault::unknown("key", "spcae", ["space", "enter"])
            .at(|| Location::at_byte("a.rhai", "x\n星 = spcae;", 8));
        let expected = "a.rhai:2:5: error: there is no key named `spcae`\n 2 | 星 = spcae;\n   |      ^\n  help: did you mean `space`?";
        assert_eq!(fault.to_string(), expected);
    }
}
