//! The protocol's way of naming places: URIs, and columns in UTF-16 units.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::fault::Location;

pub fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into())
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
}

/// A position past the end of its line, or of the text, is at that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let mut units = position.character as usize;
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let is_passed =
        |c: &char| *c != '\n' && units.checked_sub(c.len_utf16()).map(|left| units = left).is_some();
    start + text[start..].chars().take_while(is_passed).map(char::len_utf8).sum::<usize>()
}

pub fn position_of(text: &str, offset: usize) -> Position {
    let line = text[..offset].rsplit('\n').next().unwrap_or("");
    Position::new(text[..offset].matches('\n').count() as u32, line.encode_utf16().count() as u32)
}

/// The name or string that starts at `location`, or else one character.
pub fn range_of(location: &Location) -> Range {
    let chars = || location.source_line.chars();
    let first = location.column.saturating_sub(1);
    let length = match chars().nth(first) {
        Some('"') => 2 + chars().skip(first + 1).take_while(|&c| c != '"').count(),
        _ => chars().skip(first).take_while(|&c| c.is_alphanumeric() || c == '_').count().max(1),
    };
    let line = location.line.saturating_sub(1) as u32;
    let at = |count| Position::new(line, chars().take(count).map(char::len_utf16).sum::<usize>() as u32);
    Range::new(at(first), at(first + length))
}
