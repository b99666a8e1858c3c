//! What the text says around an editor's cursor. The text is often half-typed, so nothing here parses it.

use crate::fault::is_in_word;

#[derive(Debug, PartialEq)]
pub enum Context {
    /// A name, after `owner.` or `owner::` if it has one.
    Name {
        owner: Option<String>,
        is_import: bool,
    },
    /// The name after `fn`.
    NewFunction,
    /// A string that is an argument. A method's receiver is argument 0.
    Argument {
        function: String,
        index: usize,
    },
    /// A string that is given to a property or a key, or is compared with one.
    Value {
        key: String,
    },
    Comment,
}

#[derive(Debug, PartialEq)]
pub struct Cursor {
    pub context: Context,
    /// The bytes of the name or string that it is in.
    pub word: std::ops::Range<usize>,
}

/// What comes before the name that `text` ends in, and that name.
fn last_name(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_in_word).len())
}

struct Bracket {
    at: usize,
    commas: usize,
}

impl Cursor {
    pub fn find(text: &str, offset: usize, is_toml: bool) -> Self {
        let (before, after) = text.split_at(offset);
        let mut brackets = Vec::<Bracket>::new();
        let mut quote = None;
        let mut is_comment = false;
        for (at, c) in before.char_indices() {
            match c {
                '\n' => {
                    quote = None;
                    is_comment = false;
                }
                _ if is_comment => {}
                '"' if !before[..at].ends_with('\\') => quote = quote.xor(Some(at)),
                _ if quote.is_some() => {}
                _ if before[at..].starts_with(if is_toml { "#" } else { "//" }) => is_comment = true,
                '(' | '[' | '{' => brackets.push(Bracket { at, commas: 0 }),
                ')' | ']' | '}' => {
                    brackets.pop();
                }
                ',' if let Some(bracket) = brackets.last_mut() => bracket.commas += 1,
                _ => {}
            }
        }
        if let Some(quote) = quote {
            let word = quote + 1..offset + after.find(['"', '\n']).unwrap_or(after.len());
            return Self { context: string_context(&before[..quote], brackets.last()), word };
        }
        let head = before.trim_end_matches(is_in_word);
        let word = head.len()..text.len() - after.trim_start_matches(is_in_word).len();
        let context =
            match (head.strip_suffix("::"), head.strip_suffix('.').filter(|rest| !rest.ends_with('.'))) {
                _ if is_comment => Context::Comment,
                (Some(rest), _) => Context::Name { owner: Some(last_name(rest).1.into()), is_import: true },
                (_, Some(rest)) => Context::Name { owner: Some(last_name(rest).1.into()), is_import: false },
                _ if last_name(head).1 == "fn" => Context::NewFunction,
                _ => Context::Name { owner: None, is_import: false },
            };
        Self { context, word }
    }
}

fn string_context(before: &str, bracket: Option<&Bracket>) -> Context {
    let key_of = |text: &str| Context::Value {
        key: last_name(text.trim_end().trim_end_matches(['=', '!', ':'])).1.into(),
    };
    match bracket.filter(|_| before.trim_end().ends_with([',', '(', '['])) {
        Some(list) if before[list.at..].starts_with('[') => key_of(&before[..list.at]),
        Some(call) => {
            let (rest, function) = last_name(&before[..call.at]);
            Context::Argument {
                function: function.into(),
                index: call.commas + usize::from(rest.ends_with('.')),
            }
        }
        None => key_of(before),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cursor stands at the `|`.
    fn at(marked: &str) -> (Context, String) {
        let text = marked.replace('|', "");
        let cursor = Cursor::find(&text, marked.find('|').unwrap(), false);
        (cursor.context, text[cursor.word].into())
    }

    #[test]
    fn strings_know_their_call_or_key() {
        let argument = |function: &str, index| Context::Argument { function: function.into(), index };
        assert_eq!(at("this.after(min(1, 2), \"bo|om\")"), (argument("after", 2), "boom".into()));
        assert_eq!(at("f(\"(,\"); // \"\ncreate(\"|"), (argument("create", 0), String::new()));
        assert_eq!(at("this.hits = [\"a\", \"é|\"]"), (Context::Value { key: "hits".into() }, "é".into()));
        assert_eq!(at("f(#{ sprite: \"|").0, Context::Value { key: "sprite".into() });
    }

    #[test]
    fn names_know_their_owner() {
        let name =
            |owner: Option<&str>, is_import| Context::Name { owner: owner.map(String::from), is_import };
        assert_eq!(at("game.sc|ore += 1"), (name(Some("game"), false), "score".into()));
        assert_eq!([at("util::|").0, at("0..co|").0], [name(Some("util"), true), name(None, false)]);
        assert_eq!([at("fn up|").0, at("x // this.|").0], [Context::NewFunction, Context::Comment]);
    }
}
