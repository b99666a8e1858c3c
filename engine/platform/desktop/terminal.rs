//! Standard output and error. A closed pipe is never a panic, and colour is only for a terminal.

use std::io::{IsTerminal, Write, stderr, stdout};

use anstyle::AnsiColor;

use crate::fault::{Fault, printable};

/// Goes before anything is printed. Only Windows needs it.
pub fn prepare_terminal() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

        // Some consoles say that they take colour codes, and then print them.
        anstream::ColorChoice::Never.write_global();
        // An exported program has no console of its own, and prints in the one that started it.
        #[allow(unsafe_code, reason = "the standard library has no call for it")]
        // SAFETY: it takes a constant, and fails harmlessly where there is no such console or the program has one.
        unsafe {
            AttachConsole(ATTACH_PARENT_PROCESS);
        }
    }
}

/// Returns false if nobody is reading any more.
pub fn print_to_stdout(line: &str) -> bool {
    let mut out = stdout().lock();
    // Only a terminal could take a game's text for commands.
    let written =
        if out.is_terminal() { writeln!(out, "{}", printable(line)) } else { writeln!(out, "{line}") };
    written.is_ok()
}

pub fn print_to_stderr(line: &str) {
    let _ = writeln!(stderr(), "{}", printable(line));
}

/// What the failed work printed goes first, to standard output.
pub fn report_to_stderr(fault: &Fault) {
    for line in &fault.printed {
        print_to_stdout(line);
    }
    let (word, color) =
        if fault.is_warning { ("warning:", AnsiColor::Yellow) } else { ("error:", AnsiColor::Red) };
    let style = color.on_default().bold();
    let text = fault.to_string().replacen(word, &format!("{style}{word}{style:#}"), 1);
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Writes a line that the next will replace, if someone is watching.
pub fn show_progress(line: &str) {
    if stderr().is_terminal() {
        let _ = write!(stderr(), "\r{line:<60}\r");
    }
}
