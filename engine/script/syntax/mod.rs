//! Text to Rhai's syntax tree, and ways through that tree.

pub mod build;
mod errors;
mod parser;
mod rewriting;
mod trace_points;
mod tree;

pub use parser::{Definition, Parsed, Parser};
pub use trace_points::{StatementLines, line_and_column, with_trace_points};
pub use tree::*;

use crate::fault::shortened;

/// The names that every script can use without declaring them.
pub const GLOBALS: [&str; 4] = ["this", "game", "camera", "INF"];

/// Rhai compares true infinity wrongly.
pub const INF: f64 = 1e300;

/// Words that Rhai reserves but has no use for, and that games have.
pub const FREED_WORDS: [&str; 16] = [
    "spawn", "go", "goto", "new", "use", "match", "case", "default", "shared", "with", "sync", "static",
    "package", "module", "thread", "void",
];

/// How the name of every closure begins.
pub const CLOSURE: &str = "anon$";

/// How the name of a function's resumable form ends. No script can write it.
pub const RESUMABLE: &str = "#resumable";

/// The name of a function, for that of either of its forms.
pub fn plain_name(rhai_name: &str) -> &str {
    rhai_name.strip_suffix(RESUMABLE).unwrap_or(rhai_name)
}

/// Rhai refuses a function with a reserved name, so such a name gains an underscore inside Rhai.
pub fn written_name(rhai_name: &str) -> &str {
    let rhai_name = plain_name(rhai_name);
    rhai_name.strip_suffix('_').filter(|word| FREED_WORDS.contains(word)).unwrap_or(rhai_name)
}

/// One of Rhai's messages, in the style of ours.
pub fn sentence(message: &str) -> String {
    let mut chars = message.chars();
    let text: String = chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect();
    shortened(&text)
        .replace("&str | ImmutableString | String", "string")
        .replace("i64", "integer")
        .replace("f64", "float")
}
