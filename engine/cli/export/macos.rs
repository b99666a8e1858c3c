//! A game as a macOS program. It goes in a segment, so that the program can still be signed.

use super::runtime::contains;
use crate::fault::{Fault, Result};
use crate::platform::SECTION;

const HEADER_BYTES: usize = 32;
/// The load command of a segment that has one section.
const NEW_COMMAND_BYTES: usize = 72 + 80;
const ARM: [u8; 4] = [12, 0, 0, 1];

fn end_of_load_commands(program: &[u8]) -> usize {
    HEADER_BYTES + u32::from_le_bytes([20, 21, 22, 23].map(|at| program[at])) as usize
}

fn parse(program: &[u8]) -> Result<libsui::Macho> {
    libsui::Macho::from(program.to_vec()).map_err(unusable)
}

fn unusable(error: libsui::Error) -> Fault {
    Fault::new(format!("the game cannot be put in this runtime: {error}"))
}

pub fn has_game(program: &[u8]) -> Result<bool> {
    parse(program)?;
    Ok(contains(&program[..end_of_load_commands(program)], SECTION.as_bytes()))
}

/// On Arm it is signed ad hoc, without which macOS would not start it.
pub fn with_game(runtime: &[u8], packed: Vec<u8>) -> Result<Vec<u8>> {
    // libsui takes the room for its load command without looking.
    let room = &runtime[end_of_load_commands(runtime)..][..NEW_COMMAND_BYTES];
    if runtime[4..8] == ARM && room.iter().any(|&byte| byte != 0) {
        return Err(Fault::new("this runtime's header has no room to list the game").help(
            "build it in a checkout of Rhaster, or with RUSTFLAGS='-C link-arg=-Wl,-headerpad,0x1000'",
        ));
    }
    let mut program = Vec::new();
    parse(runtime)?
        .write_section(SECTION, packed)
        .and_then(|with_game| with_game.build_and_sign(&mut program))
        .map_err(unusable)?;
    Ok(program)
}
