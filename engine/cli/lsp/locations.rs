//! The protocol's way of naming places: URIs, and columns in UTF-16 units.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::fault::{Location, is_in_word};

pub fn path_of(uri: &str) -> Option<PathBuf> {
    path_text(uri, cfg!(windows)).map(PathBuf::from)
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    uri_text(&path.to_string_lossy(), cfg!(windows)).parse().ok()
}

/// A host makes it a UNC path.
fn path_text(uri: &str, is_windows: bool) -> Option<String> {
    let rest = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    let path = match rest.strip_prefix("//localhost/").or(rest.strip_prefix("///")) {
        // Some editors write a server's name after four or five slashes.
        Some(unc) if unc.starts_with('/') => format!("//{}", unc.trim_start_matches('/')),
        Some(local) => format!("/{local}"),
        None => rest.into(),
    };
    let has_drive = path.as_bytes().get(2) == Some(&b':') && !path.starts_with("//");
    Some(if is_windows { path[usize::from(has_drive)..].replace('/', "\\") } else { path })
}

fn uri_text(path: &str, is_windows: bool) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'$');
    let path = match is_windows {
        true => path.replace('\\', "/").replace("//?/UNC/", "//").replace("//?/", ""),
        false => path.into(),
    };
    let with_host =
        path.strip_prefix("//").map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&with_host, ESCAPED))
}

pub fn range_between(text: &str, bytes: &std::ops::Range<usize>) -> Range {
    Range::new(position_of(text, bytes.start), position_of(text, bytes.end))
}

/// A position past the end of its line, or of the text, is at that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let mut units = position.character as usize;
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let is_passed =
        |c: &char| *c != '\n' && units.checked_sub(c.len_utf16()).map(|left| units = left).is_some();
    start + text[start..].chars().take_while(is_passed).map(char::len_utf8).sum::<usize>()
}

fn position_of(text: &str, offset: usize) -> Position {
    let line = text[..offset].rsplit('\n').next().unwrap_or("");
    Position::new(text[..offset].matches('\n').count() as u32, line.encode_utf16().count() as u32)
}

/// The name or string that starts at `location`, or else one character.
pub fn range_of(location: &Location) -> Range {
    let chars = || location.source_line.chars();
    let first = location.column.saturating_sub(1);
    let length = match chars().nth(first) {
        Some('"') => 2 + chars().skip(first + 1).take_while(|&c| c != '"').count(),
        _ => chars().skip(first).take_while(|&c| is_in_word(c)).count().max(1),
    };
    let line = location.line.saturating_sub(1) as u32;
    let at = |count| Position::new(line, chars().take(count).map(char::len_utf16).sum::<usize>() as u32);
    Range::new(at(first), at(first + length))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The forms are those of RFC 8089, with a drive's colon escaped as VS Code does it.
    #[test]
    fn drives_and_network_shares_go_to_uris_and_back() {
        for (path, uri, is_windows) in [
            (r"C:\my games\é.rhai", "file:///C%3A/my%20games/%C3%A9.rhai", true),
            (r"\\server\share\game.toml", "file://server/share/game.toml", true),
            (r"\\wsl$\Debian\home\a.rhai", "file://wsl$/Debian/home/a.rhai", true),
            ("/home/a b.rhai", "file:///home/a%20b.rhai", false),
            ("//server/share/a.rhai", "file://server/share/a.rhai", false),
        ] {
            assert_eq!(uri_text(path, is_windows), uri);
            assert_eq!(path_text(uri, is_windows).unwrap(), path);
        }
    }

    #[test]
    fn the_other_ways_to_write_them_are_understood() {
        for uri in ["file:////server/share/a", "file://///server/share/a"] {
            assert_eq!(path_text(uri, true).unwrap(), r"\\server\share\a");
        }
        for uri in ["file:///c:/a", "file://localhost/c:/a", "file:/c:/a"] {
            assert_eq!(path_text(uri, true).unwrap(), r"c:\a");
        }
        assert_eq!(uri_text(r"\\?\UNC\server\share\a", true), "file://server/share/a");
        assert_eq!(uri_text(r"\\?\C:\a", true), "file:///C%3A/a");
    }
}
