//! Sound with no device: decoders, synthesisers, and the one [`Mixer`] that the speaker or a
//! headless run pulls from.

mod chip;
mod decode;
mod effect;
mod kind;
mod midi;
mod mixer;
mod notes;
mod resample;
mod sound;
mod sound_font;
#[cfg(test)]
pub mod tests;
mod track;
mod tracker;
mod voice;

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

pub use effect::{SoundEffect, Wave};
pub use mixer::{Cue, Mixer, MixerCommand};
pub use notes::{Instrument, Mistake, Score, Timbre};
pub use sound::Sound;
pub use sound_font::SoundFont;
pub use track::Track;
pub use voice::Controls;

use crate::fault::Fault;

pub const SAMPLE_RATE: u32 = 48_000;

/// Left and right, from -1 to 1.
pub type StereoSample = [f32; 2];

pub trait Reader: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Reader for T {}

/// The bytes of a file, which can be read from the start any number of times.
pub trait Source: Send + Sync {
    fn open(&self) -> std::io::Result<Box<dyn Reader>>;
}

impl Source for Arc<[u8]> {
    fn open(&self) -> std::io::Result<Box<dyn Reader>> {
        Ok(Box::new(Cursor::new(self.clone())))
    }
}

/// Up to `count` bytes.
fn read_at(reader: &mut dyn Reader, offset: u64, count: usize) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    reader.seek(std::io::SeekFrom::Start(offset)).map_err(unreadable)?;
    reader.take(count as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: std::io::Error) -> Fault {
    Fault::new(format!("the file cannot be read: {error}"))
}

fn cut_short() -> Fault {
    Fault::new("the file is cut short").help("copy or export it again")
}

/// The gain of each side. `pan` runs from -1, left, to 1.
fn panned(volume: f32, pan: f32) -> StereoSample {
    [1.0 - pan, 1.0 + pan].map(|side| volume * side.min(1.0))
}

/// Where in a piece one is after `time`, going round `repeat`.
fn wrapped(time: f64, repeat: &std::ops::Range<f64>) -> f64 {
    // Steps are not exact in binary, and the one on the seam belongs to the next pass.
    const ROUNDING: f64 = 1e-9;
    let length = repeat.end - repeat.start;
    if time + ROUNDING < repeat.end || length <= 0.0 {
        return time;
    }
    (time - length * ((time + ROUNDING - repeat.start) / length).floor()).max(repeat.start)
}
