//! Text as editors really save it: UTF-8 or UTF-16, with or without a byte-order mark, and with any line ending.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::fault::{Fault, Location, Result};

/// The result has `\n` line endings and no byte-order mark.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String> {
    // The manual promises UTF-16 with no mark. Where there is a mark, `decode` goes by that.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = unmarked.decode(bytes);
    if is_malformed {
        let mut before = String::with_capacity(text.len() + 4);
        let _ = unmarked.new_decoder().decode_to_string_without_replacement(bytes, &mut before, true);
        let fault = Fault::new("this is not UTF-8 or UTF-16 text").help("save the file as UTF-8");
        return Err(fault.at(|| Location::at_byte(file, &text, before.len())));
    }
    if !text.contains('\r') {
        return Ok(text.into_owned());
    }
    // The first is what a Windows ending becomes when it is converted twice.
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}
