//! MIDI on the instruments of an `.sf2` file, which `rustysynth` plays.

use std::sync::Arc;

use rustysynth::{Synthesizer, SynthesizerSettings};

use super::midi::{MidiMessage, Synth};
use super::{SAMPLE_RATE, StereoSample};
use crate::fault::{Fault, Result, guarded};

#[derive(Clone)]
pub struct SoundFont(Arc<rustysynth::SoundFont>);

impl SoundFont {
    pub fn decode(mut bytes: &[u8]) -> Result<Self> {
        // The reader allocates whatever size a chunk claims.
        if !chunks_fit(bytes, 0) {
            return Err(Fault::new("this is not a whole SoundFont").help("use an .sf2 file"));
        }
        guarded(|| match rustysynth::SoundFont::new(&mut bytes) {
            Ok(font) => Ok(Self(Arc::new(font))),
            Err(error) => {
                Err(Fault::new(format!("the SoundFont cannot be read: {error}")).help("use an .sf2 file"))
            }
        })
    }

    pub(super) fn synth(&self) -> Option<Box<dyn Synth>> {
        Some(Box::new(Synthesizer::new(&self.0, &SynthesizerSettings::new(SAMPLE_RATE as i32)).ok()?))
    }
}

fn chunks_fit(mut bytes: &[u8], depth: u32) -> bool {
    while let Some((&[a, b, c, d, e, f, g, h], rest)) = bytes.split_first_chunk() {
        let Some((body, rest)) = rest.split_at_checked(u32::from_le_bytes([e, f, g, h]) as usize) else {
            return false;
        };
        if matches!(&[a, b, c, d], b"RIFF" | b"LIST")
            && !(depth < 3 && body.get(4..).is_some_and(|list| chunks_fit(list, depth + 1)))
        {
            return false;
        }
        bytes = rest;
    }
    true
}

impl Synth for Synthesizer {
    fn send(&mut self, [status, first, second]: MidiMessage) {
        self.process_midi_message((status & 15).into(), (status & 0xf0).into(), first.into(), second.into());
    }

    fn frame(&mut self) -> StereoSample {
        let mut left = [0.0];
        let mut right = [0.0];
        self.render(&mut left, &mut right);
        [left[0], right[0]]
    }
}
