//! Sound with no device: decoders, two synthesisers, and the one [`Mixer`] that the speaker or a
//! headless run pulls from.

mod chip;
mod decode;
mod effect;
mod midi;
mod mixer;
mod resample;
#[cfg(test)]
pub mod tests;
mod track;

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

pub use effect::{Effect, Wave};
pub use mixer::{Command, Cue, Mixer};
pub use track::{SoundFont, Track};

use crate::fault::{Result, fail, guarded};
use crate::limits;

pub const SAMPLE_RATE: u32 = 48_000;

/// Left and right, from -1 to 1.
pub type Frame = [f32; 2];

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

/// A sound effect, held whole at [`SAMPLE_RATE`].
pub struct Sound {
    frames: Vec<Frame>,
}

impl Sound {
    pub fn decode(source: Arc<dyn Source>) -> Result<Self> {
        let track = Track::open(source)?;
        if track.seconds() > limits::SOUND_SECONDS as f64 {
            fail!(
                "the sound lasts more than the limit of {} minutes; play it as music",
                limits::SOUND_SECONDS / 60
            );
        }
        let mut frames = Vec::with_capacity((track.seconds() * f64::from(SAMPLE_RATE)) as usize + 2);
        guarded(|| {
            frames.extend(track.play(true, 0.0));
            Ok(Self { frames })
        })
    }
}
