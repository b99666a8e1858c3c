//! Standard output and error. A closed pipe is never a panic, and colour is only for a terminal.

use std::io::{IsTerminal, Write, stderr, stdout};

use crate::fault::{Fault, printable};

/// Writes a line to standard output. Returns false if nobody is reading any more.
pub fn print_to_stdout(line: &str) -> bool {
    let mut out = stdout().lock();
    // Only a terminal could take a game's text for commands.
    let written =
        if out.is_terminal() { writeln!(out, "{}", printable(line)) } else { writeln!(out, "{line}") };
    written.is_ok()
}

/// Writes a line to standard error.
pub fn print_to_stderr(line: &str) {
    let _ = writeln!(stderr(), "{}", printable(line));
}

pub fn report_to_stderr(fault: &Fault) {
    let text = fault.to_string();
    let (word, code) = if fault.is_warning { ("warning:", 33) } else { ("error:", 31) };
    let has_colour =
        stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let _ = writeln!(
        stderr(),
        "{}",
        if has_colour { text.replacen(word, &format!("\x1b[1;{code}m{word}\x1b[0m"), 1) } else { text }
    );
}

/// Writes a line that the next will replace, if someone is watching.
pub fn show_progress(line: &str) {
    if stderr().is_terminal() {
        let _ = write!(stderr(), "\r{line:<60}\r");
    }
}
