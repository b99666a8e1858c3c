//! Text as editors really save it: with byte-order marks, in UTF-16, with any line ending.

use crate::fault::{Fault, Location, Result};

/// The result has `\n` line endings and no byte-order mark.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).map_err(|_| String::new())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map(String::from)
            .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into()),
    };
    let text = text.map_err(|good_part| {
        let location = || Location::at_byte(file, &good_part, good_part.len());
        Fault::new("this is not UTF-8 or UTF-16 text").help("save the file as UTF-8").at(location)
    })?;
    // Old Windows tools end a file with Ctrl-Z.
    let trimmed = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if trimmed.len() == text.len() && !text.contains('\r') {
        return Ok(text);
    }
    Ok(trimmed.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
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
        '\u{ff01}'..='\u{ff5e}' => Some("this line has full-width punctuation; type the plain kind"),
        _ => None,
    })
}
