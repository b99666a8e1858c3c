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

pub use effect::{SoundEffect, Wave};
pub use mixer::{Cue, Mixer, MixerCommand};
pub use track::{SoundFont, Track};

use crate::fault::{Result, fail, guarded};
use crate::limits;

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

/// A sound effect, held whole at [`SAMPLE_RATE`].
pub struct Sound {
    left: Vec<f32>,
    /// Most effects are mono, and have none.
    right: Option<Vec<f32>>,
}

impl Sound {
    fn from_frames(expected_length: usize, frames: impl Iterator<Item = StereoSample>) -> Self {
        let mut left = Vec::with_capacity(expected_length);
        let mut right = None;
        for frame in frames {
            if right.is_some() || frame[0] != frame[1] {
                let so_far = || {
                    let mut side = Vec::with_capacity(expected_length);
                    side.extend_from_slice(&left);
                    side
                };
                right.get_or_insert_with(so_far).push(frame[1]);
            }
            left.push(frame[0]);
        }
        Self { left, right }
    }

    fn sides(&self) -> [&[f32]; 2] {
        [&self.left, self.right.as_ref().unwrap_or(&self.left)]
    }

    pub fn decode(source: Arc<dyn Source>) -> Result<Self> {
        let track = Track::open(source)?;
        if track.seconds() > limits::SOUND_SECONDS as f64 {
            fail!(
                "the sound lasts more than the limit of {}; play it as music",
                limits::shown::SOUND_SECONDS
            );
        }
        let length = (track.seconds() * f64::from(SAMPLE_RATE)) as usize + 2;
        guarded(|| Ok(Self::from_frames(length, track.play(true, 0.0))))
    }
}
