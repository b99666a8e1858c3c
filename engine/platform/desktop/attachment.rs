//! Finds the game's archive that `export` put in this program.

use std::sync::Arc;

/// The resource on Windows, or the section on macOS, that holds it. A signature covers those, and goes at the end.
/// An odd number of letters keeps the resources that follow it aligned.
pub const SECTION: &str = "RHASTERGAME";

/// Ends a program for any other system, after the archive and its length.
pub const TRAILER_MARK: &[u8; 8] = b"RHASTER1";

#[cfg(any(windows, target_os = "macos"))]
pub fn read() -> Option<Arc<[u8]>> {
    libsui::find_section(SECTION).ok()?.map(Arc::from)
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn read() -> Option<Arc<[u8]>> {
    use std::io::{Read, Seek, SeekFrom};

    let mut program = std::fs::File::open(std::env::current_exe().ok()?).ok()?;
    let mut trailer = [0; 16];
    let end = program.seek(SeekFrom::End(-16)).ok()?;
    program.read_exact(&mut trailer).ok()?;
    let length = u64::from_le_bytes(trailer.strip_suffix(TRAILER_MARK)?.try_into().ok()?);
    program.seek(SeekFrom::Start(end.checked_sub(length)?)).ok()?;
    let mut archive = Vec::new();
    program.take(length).read_to_end(&mut archive).ok()?;
    Some(archive.into())
}
