//! A script's words, strings and signs, with their places. Rhai's own lexer keeps no ends, and stops at a mistake.

use std::ops::Range;

use crate::fault::is_in_word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// Its text is what stands between the quotes.
    String,
    /// The word that an interpolated string starts with, up to its first `${`.
    Prefix,
    /// The word that one ends with, after its last `}`.
    Suffix,
    /// A number, a character, or a part of a string that cannot be a name.
    Literal,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub range: Range<usize>,
}

const LONG_SIGNS: [&str; 11] = ["::", "#{", "..", "?.", "||", "|=", "==", "=>", "!=", "<=", ">="];

fn word_length(rest: &str) -> usize {
    rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())
}

/// How far it is to the closing quote, or to the end of the line if there is none.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let ends = |c: char| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = c == '\\';
            c == quote || c == '\n'
        }
    };
    rest.find(ends).unwrap_or(rest.len())
}

/// They nest.
fn comment_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while at < rest.len() {
        match &rest.as_bytes()[at..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    rest.len()
}

/// The code inside `${...}` comes between a `{` and a `}`.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    // For each open brace, whether an interpolated string goes on after it.
    let mut braces = Vec::new();
    let mut is_in_template = false;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut push =
            |kind, range: Range<usize>| tokens.push(Token { kind, text: &text[range.clone()], range });
        let hashes = rest.len() - rest.trim_start_matches('#').len();
        let length = match first {
            '`' if is_in_template => {
                is_in_template = false;
                push(Kind::Literal, at..at + 1);
                1
            }
            '$' if is_in_template && rest.starts_with("${") => {
                is_in_template = false;
                braces.push(true);
                push(Kind::Sign, at + 1..at + 2);
                2
            }
            '\\' if is_in_template && rest.starts_with("\\$") => 2,
            _ if is_in_template || first.is_whitespace() => first.len_utf8(),
            '`' => {
                let end = 1 + word_length(&rest[1..]);
                is_in_template = !rest[end..].starts_with('`');
                if !is_in_template {
                    push(Kind::String, at + 1..at + end);
                } else if end > 1 && rest[end..].starts_with("${") {
                    push(Kind::Prefix, at + 1..at + end);
                }
                end + usize::from(!is_in_template)
            }
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => comment_length(rest),
            '"' | '\'' => {
                let inner = quoted_length(&rest[1..], first);
                push(if first == '"' { Kind::String } else { Kind::Literal }, at + 1..at + 1 + inner);
                (inner + 2).min(rest.len())
            }
            '#' if rest[hashes..].starts_with('"') => {
                let ending = format!("\"{}", &rest[..hashes]);
                let length =
                    rest[hashes + 1..].find(&ending).map_or(rest.len(), |inner| inner + 2 * ending.len());
                push(Kind::Literal, at..at + length);
                length
            }
            _ if is_in_word(first) => {
                let length = word_length(rest);
                push(if first.is_ascii_digit() { Kind::Literal } else { Kind::Word }, at..at + length);
                length
            }
            _ => {
                let length =
                    if LONG_SIGNS.iter().any(|sign| rest.starts_with(sign)) { 2 } else { first.len_utf8() };
                match &rest[..length] {
                    "{" | "#{" => braces.push(false),
                    "}" => is_in_template = braces.pop().unwrap_or(false),
                    _ => {}
                }
                push(Kind::Sign, at..at + length);
                let end = length + word_length(&rest[length..]);
                if is_in_template && end > length && rest[end..].starts_with('`') {
                    push(Kind::Suffix, at + length..at + end);
                }
                length
            }
        };
        at += length;
    }
    tokens
}

impl Token<'_> {
    /// Whether it is this sign or word, and not a string of it.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Sign | Kind::Word) && self.text == text
    }
}

/// The name of the call that `offset` is among the arguments of, and how many of those come before it.
pub fn call_at(text: &str, offset: usize) -> Option<(Range<usize>, usize)> {
    let tokens = tokens(&text[..offset]);
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Sign) {
        match token.text {
            "(" | "[" | "{" | "#{" => open.push((index, 0)),
            ")" | "]" | "}" => drop(open.pop()),
            "," if let Some((_, commas)) = open.last_mut() => *commas += 1,
            _ => {}
        }
    }
    open.iter().rev().take_while(|&&(index, _)| !tokens[index].is("{")).find_map(|&(index, commas)| {
        let name = &tokens[index.checked_sub(1)?];
        let is_definition = index > 1 && tokens[index - 2].is("fn");
        let is_call =
            tokens[index].is("(") && name.kind == Kind::Word && !crate::fault::is_keyword(name.text);
        (is_call && !is_definition).then(|| (name.range.clone(), commas))
    })
}
