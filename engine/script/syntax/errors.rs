//! Rhai's syntax errors, with the cure for each habit from another language.

use rhai::{LexError, ParseError, ParseErrorType};

use crate::fault::{Fault, Location, confusable_help, is_in_word, is_keyword};
use crate::limits;

/// What stands in the line, and what Rhai wants in its place.
const HABITS: [(&str, &str); 9] = [
    (" and ", "write `&&`"),
    (" or ", "write `||`"),
    ("if not ", "write `!`"),
    ("for (let ", "write `for i in 0..n { }`"),
    ("++", "write `n += 1`"),
    (" ? ", "write `if condition { a } else { b }`"),
    ("~=", "write `!=`"),
    (" then", "a body stands in { braces }"),
    ("elif ", "write `else if`"),
];

pub fn explain(error: &ParseError, text: &str, mut location: Location) -> Fault {
    let line = location.source_line.trim().to_owned();
    let from_here = String::from_iter(location.source_line.chars().skip(location.column.saturating_sub(1)));
    let before = String::from_iter(location.source_line.chars().take(location.column.saturating_sub(1)));
    let code = without_strings(&line);
    let mut fault = Fault::new(super::sentence(&error.err_type().to_string()));
    let help = match error.err_type() {
        _ if let Some(help) = confusable_help(&line) => help.into(),
        ParseErrorType::ExprTooDeep => {
            fault.message =
                format!("the expression nests deeper than the limit of {}", limits::EXPRESSION_DEPTH);
            "split it up with `let`".into()
        }
        ParseErrorType::WrongFnDefinition => {
            "a `}` is missing above, or this function stands inside another".into()
        }
        ParseErrorType::MissingToken(..)
        | ParseErrorType::PropertyExpected
        | ParseErrorType::Reserved(_)
        | ParseErrorType::VariableExpected
        | ParseErrorType::FnMissingName
        | ParseErrorType::BadInput(_)
            if let Some((message, cure)) = misused_keyword(error.err_type(), &before, &from_here) =>
        {
            fault.message = message;
            cure
        }
        _ if let Some((_, cure)) = HABITS.iter().find(|(habit, _)| code.contains(habit)) => cure.to_string(),
        _ if from_here
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            "a number starts with a digit: 0.5".into()
        }
        ParseErrorType::ExprExpected(what) if what == "a literal" => {
            "a case cannot be a constant or a variable; use `if`".into()
        }
        ParseErrorType::AssignmentToInvalidLHS(_) if line.contains(").") => {
            "keep the result in a variable first: let e = find(\"x\"); e.hp -= 1;".into()
        }
        ParseErrorType::Reserved(word) | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)) => {
            match word.as_str() {
                "var" => "write `let`".into(),
                "null" | "nil" => "write `()` for nothing".into(),
                "++" | "--" => format!("write `n {}= 1`; a comment begins with //", &word[..1]),
                _ if word.starts_with(char::is_alphabetic) => {
                    "Rhai keeps this word for itself; choose another".into()
                }
                _ => String::new(),
            }
        }
        _ if line.starts_with("function ") || line.starts_with("def ") => {
            "a function begins with `fn`".into()
        }
        ParseErrorType::MissingToken(token, _)
            if token == ";" && line.contains('{') && line.contains(':') && !line.contains("#{") =>
        {
            "a map is written #{ key: value }".into()
        }
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            // Rhai notices only at the next word, which may be lines later.
            if from_here.trim_end() == line
                && let Some(end) = end_of_code_before(text, &location)
            {
                location = end;
            }
            "the statement needs a `;` at its end".into()
        }
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => "a string takes double quotes".into(),
        _ if line.contains(", {") => "a map is written #{ key: value }".into(),
        _ => String::new(),
    };
    fault.help = Some(help).filter(|help| !help.is_empty());
    fault.at(|| location)
}

/// A line without its comment and what its strings hold, where "and" or "then" is no mistake.
fn without_strings(line: &str) -> String {
    let outside = Vec::from_iter(line.replace("\\\"", "").split(['"', '`']).step_by(2).map(String::from));
    outside.join("\"\"").split("//").next().unwrap_or("").into()
}

/// The message and the cure, if a keyword stands where a key or a name should.
fn misused_keyword(error: &ParseErrorType, before: &str, from_here: &str) -> Option<(String, String)> {
    let word = from_here.split(|c| !is_in_word(c)).next().filter(|word| is_keyword(word))?;
    let before = before.trim_end();
    // `for (let` is a habit from another language, and has its own cure.
    let wants_name = matches!(error, ParseErrorType::VariableExpected) && word != "let";
    let cure = if from_here[word.len()..].trim_start().starts_with(':') {
        format!("as a key it needs quotes: #{{ \"{word}\": value }}")
    } else if before.ends_with('.') && !before.ends_with("..") {
        format!("choose another name, or write e[\"{word}\"]")
    } else if wants_name
        || matches!(before.rsplit([' ', '\t', '{', ';']).next(), Some("let" | "const" | "fn" | "for" | "as"))
    {
        "choose another name".into()
    } else {
        return None;
    };
    Some((format!("`{word}` is a keyword"), cure))
}

fn end_of_code_before(text: &str, location: &Location) -> Option<Location> {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or("").trim_end());
    let (code, line) = code.zip(1..location.line).filter(|(code, _)| !code.is_empty()).last()?;
    Some(Location::new(&location.file, text, line, code.chars().count() + 1))
}
