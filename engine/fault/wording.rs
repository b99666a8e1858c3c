//! Names and text as a message needs them: the nearest known name, quoting, and what is safe to print.

use std::fmt::Write;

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

#[cfg(test)]
mod tests {
    use super::*;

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
