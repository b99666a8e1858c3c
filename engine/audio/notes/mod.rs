//! Music and effects that are typed as MML.
//!
//! `commands` reads a track's text, and `part` follows those commands to notes in beats. `score` puts the
//! parts under one tempo. A `performer` then starts a `voice` for each note as its time comes.

mod commands;
mod instrument;
mod part;
mod performer;
mod score;
#[cfg(test)]
mod tests;
mod voice;
mod wavetable;

pub use instrument::{Instrument, Timbre};
pub use performer::Performer;
pub use score::{Mistake, Score};

/// Level and pitch are worked out once for so many frames, which is under a millisecond.
const BLOCK: usize = 32;
