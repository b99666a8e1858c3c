//! Faults: what went wrong, where, and how to mend it. Every layer reports through this one type.

use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};

use unicode_width::UnicodeWidthStr;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Returns a formatted [`Fault`] from the enclosing function.
macro_rules! fail {
    ($($format:tt)*) => { return Err($crate::fault::Fault::new(format!($($format)*))) };
}
pub(crate) use fail;

/// A point in a file. Lines and columns count from 1; line 0 means the whole file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub source_line: String,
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

/// The known name that `name` is most likely a mistake for, if any is close.
pub fn nearest<'a, S: AsRef<str>>(name: &str, known: &'a [S]) -> Option<&'a str> {
    let name = shortened(name).to_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    let distance = |known: &str| {
        let known = known.to_lowercase();
        // Leaving off a file's ending is one mistake, however long the ending is.
        let is_stem = known.rsplit_once('.').is_some_and(|(stem, _)| name.split('.').next() == Some(stem));
        strsim::osa_distance(&name, &known).min(if is_stem { 1 } else { usize::MAX })
    };
    let scored = known.iter().map(|known| (distance(known.as_ref()), known.as_ref()));
    scored.filter(|&(distance, _)| distance <= allowed).min().map(|(_, known)| known)
}

/// The words that a script cannot use as a name: Rhai's keywords, and those that it keeps for itself.
const KEYWORDS: &str = "as async await break call catch const continue curry debug do else eval export \
    false fn Fn for if import in is is_def_fn is_def_var is_shared let loop nil null print private protected \
    public return super switch this throw true try type_of until var while yield";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a hint can put `name` into Rhai as it stands.
pub fn is_plain_name(name: &str) -> bool {
    name.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !is_keyword(name)
}

/// `text` as a string of Rhai or TOML.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `name` as a key of TOML.
pub fn toml_key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.into() } else { quoted(name) }
}

/// The calls that a signature allows: `f(a, b?)` gives `f(a) or f(a, b)`.
pub fn call_forms(signature: &str) -> String {
    let (head, list) = signature.trim_end_matches(')').split_once('(').unwrap_or((signature, ""));
    let required = list.split(',').filter(|name| !name.ends_with('?')).count();
    let names = Vec::from_iter(list.split(',').map(|name| name.trim().trim_end_matches('?')));
    let form = |count| format!("{head}({})", names[..count].join(", "));
    Vec::from_iter((required..=names.len()).map(form)).join(" or ")
}

/// The start of `text`, short enough to quote in a message.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` with its control characters spelt out, so that a game cannot command the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => safe.push_str("    "),
            '\n' => safe.push(c),
            _ if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') => {
                let _ = write!(safe, "{}", c.escape_unicode());
            }
            _ => safe.push(c),
        }
    }
    safe
}

/// The cure for a line that a word processor has typeset, if it looks like one.
pub fn confusable_help(line: &str) -> Option<&'static str> {
    line.chars().find_map(|c| match c {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some("this line has curly quotes; type straight ones (\")")
        }
        '−' | '–' | '—' => Some("this line has a typeset dash; type a plain minus (-)"),
        '\u{a0}' | '\u{202f}' | '\u{3000}' => {
            Some("this line has a no-break or wide space; type a plain space")
        }
        '\u{200b}' | '\u{feff}' => Some("this line has an invisible character; type it again"),
        '\0' | '\u{1a}' => Some("this line has a NUL or Ctrl-Z character; delete it"),
        '\u{ff01}'..='\u{ff5e}' => Some("this line has full-width punctuation; type the plain kind"),
        _ => None,
    })
}

thread_local! {
    static DECODING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs another crate's decoder, turning its panic over a damaged file into a fault.
pub fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = DECODING.replace(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    DECODING.set(outer);
    outcome.unwrap_or_else(|_| Err(Fault::new("the file is damaged").help("export it again")))
}

/// Keeps the panics that [`guarded`] catches from being printed.
pub fn silence_guarded_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !DECODING.get() {
            report(panic);
        }
    }));
}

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

    #[test]
    fn escape_codes_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\r"), "a\\u{1b}[2J\\u{d}");
    }

    #[test]
    fn a_distant_name_is_not_suggested() {
        assert_eq!(nearest("zebra", &["space", "enter"]), None);
        assert_eq!(nearest("ship", &["ship.png", "shot.png"]), Some("ship.png"));
    }
}
