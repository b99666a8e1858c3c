//! A piece of music, recorded or MIDI, and where it loops. It is decoded only as it plays.

use std::io::Read;
use std::sync::Arc;

use rustysynth::{Synthesizer, SynthesizerSettings};

use super::chip::Chip;
use super::decode::EncodedAudio;
use super::midi::{MidiMessage, Song, Synth};
use super::resample::resampled;
use super::{SAMPLE_RATE, Source, StereoSample};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;

pub type Stream = Box<dyn Iterator<Item = StereoSample> + Send>;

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

#[derive(Clone)]
enum Content {
    Recorded(EncodedAudio),
    Midi(Arc<Song>),
}

#[derive(Clone)]
pub struct Track {
    content: Content,
    /// In the content's own frames.
    repeat: std::ops::Range<u64>,
    /// Plays MIDI in place of the chip synth.
    pub sound_font: Option<SoundFont>,
}

impl Track {
    pub fn open(source: Arc<dyn Source>) -> Result<Self> {
        let mut bytes = Vec::new();
        let is_midi = source.open().and_then(|mut reader| {
            (&mut reader).take(4).read_to_end(&mut bytes)?;
            Ok(bytes == b"MThd" && reader.take(limits::MIDI_BYTES as u64).read_to_end(&mut bytes).is_ok())
        });
        let content = match is_midi {
            Ok(true) => Content::Midi(Arc::new(Song::parse(&bytes)?)),
            _ => Content::Recorded(EncodedAudio::open(source)?),
        };
        let mut track = Self { content, repeat: 0..0, sound_font: None };
        track.repeat.end = track.length().0;
        Ok(track)
    }

    /// Frames, and how many make a second.
    fn length(&self) -> (u64, f64) {
        match &self.content {
            Content::Recorded(recording) => (recording.frames, recording.rate.into()),
            Content::Midi(song) => (song.frames, SAMPLE_RATE.into()),
        }
    }

    pub fn seconds(&self) -> f64 {
        let (frames, rate) = self.length();
        frames as f64 / rate
    }

    /// Makes the part before `start` an intro that is heard once. Both are in seconds.
    pub fn set_loop(&mut self, start: f64, end: Option<f64>) -> Result<()> {
        let (frames, rate) = self.length();
        self.repeat = (start * rate).round() as u64..end.map_or(frames, |end| (end * rate).round() as u64);
        if self.repeat.end > frames || self.repeat.start + rate as u64 / 100 > self.repeat.end {
            fail!(
                "the loop must last 0.01 seconds or more and lie within the music's {:.3} seconds",
                self.seconds()
            );
        }
        Ok(())
    }

    /// The music as it would sound from `elapsed` seconds after its start.
    pub fn play(&self, once: bool, elapsed: f64) -> Stream {
        let rate = self.length().1;
        // Opening a decoder for every few samples would starve the speaker.
        let repeat = Some(self.repeat.clone())
            .filter(|repeat| !once && repeat.end - repeat.start >= rate as u64 / 1000);
        let start = match (&repeat, (elapsed * rate).round() as u64) {
            (Some(repeat), start) if start >= repeat.end => {
                repeat.start + (start - repeat.start) % (repeat.end - repeat.start)
            }
            (_, start) => start,
        };
        match &self.content {
            Content::Recorded(recording) => resampled(recording.play(start, repeat), recording.rate),
            Content::Midi(song) => {
                let settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
                let synth: Box<dyn Synth> =
                    match self.sound_font.as_ref().map(|font| Synthesizer::new(&font.0, &settings)) {
                        Some(Ok(synth)) => Box::new(synth),
                        _ => Box::<Chip>::default(),
                    };
                Box::new(song.clone().play(synth, start, repeat))
            }
        }
    }
}
