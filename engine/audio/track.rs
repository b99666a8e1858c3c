//! A piece of music of any kind, and where it loops. It is decoded only as it plays.

use std::ops::Range;
use std::sync::Arc;

use super::chip::Chip;
use super::decode::EncodedAudio;
use super::kind::{self, Kind};
use super::midi::Song;
use super::notes::Performer;
use super::resample::resampled;
use super::tracker::Tune;
use super::{SAMPLE_RATE, Score, SoundFont, Source, StereoSample, read_at, unreadable, wrapped};
use crate::fault::{Fault, Result, fail};
use crate::limits;

pub type Stream = Box<dyn Iterator<Item = StereoSample> + Send>;

#[derive(Clone)]
enum Content {
    Recorded(EncodedAudio),
    Midi(Arc<Song>),
    Module(Arc<Tune>),
    Typed(Arc<Score>),
}

#[derive(Clone)]
pub struct Track {
    content: Content,
    /// In seconds.
    repeat: Range<f64>,
    /// Plays MIDI in place of the chip synth.
    pub sound_font: Option<SoundFont>,
}

impl Track {
    pub fn open(source: Arc<dyn Source>) -> Result<Self> {
        let mut reader = source.open().map_err(unreadable)?;
        let kind = kind::identify(&mut reader)?;
        let mut whole = |start, limit: usize, shown| match read_at(&mut reader, start, limit + 1)? {
            bytes if bytes.len() > limit => fail!("the file is larger than the limit of {shown}"),
            bytes => Ok(bytes),
        };
        Ok(Self::new(match kind {
            Kind::Recorded(start) => Content::Recorded(EncodedAudio::open(source, start)?),
            Kind::Midi(start) => Content::Midi(Arc::new(Song::parse(&whole(
                start,
                limits::MIDI_BYTES,
                limits::shown::MIDI_BYTES,
            )?)?)),
            Kind::Module(format) => {
                let bytes = whole(0, limits::MODULE_BYTES, limits::shown::MODULE_BYTES)?;
                Content::Module(Arc::new(Tune::load(bytes, format)?))
            }
        }))
    }

    pub fn typed(score: Score) -> Self {
        Self::new(Content::Typed(Arc::new(score)))
    }

    fn new(content: Content) -> Self {
        let repeat = content.own_loop();
        Self { content, repeat, sound_font: None }
    }

    pub fn seconds(&self) -> f64 {
        self.content.own_loop().end
    }

    /// Whether its frames are played as they stand, so that repeating them makes a true loop.
    pub(super) fn is_sample_exact(&self) -> bool {
        matches!(&self.content, Content::Recorded(recording) if recording.rate == SAMPLE_RATE)
    }

    /// What in its file is not played as the file says.
    pub fn warning(&self) -> Option<Fault> {
        if let Content::Module(tune) = &self.content { tune.warning.clone() } else { None }
    }

    /// Makes the part before `start` an intro that is heard once. Both are in seconds.
    pub fn set_loop(&mut self, start: Option<f64>, end: Option<f64>) -> Result<()> {
        let rate = match &self.content {
            Content::Recorded(recording) => f64::from(recording.rate),
            Content::Midi(_) | Content::Typed(_) => SAMPLE_RATE.into(),
            Content::Module(_) => {
                let fault =
                    Fault::new("a module goes round its own loop, and takes no `loop_start` or `loop_end`");
                return Err(fault.help("set its restart position, or end it with a jump, in its tracker"));
            }
        };
        let frame = |seconds: f64| (seconds * rate).round();
        let to_a_frame = |seconds| frame(seconds) / rate;
        self.repeat = start.map_or(self.repeat.start, to_a_frame)..end.map_or(self.repeat.end, to_a_frame);
        let [start, end] = [self.repeat.start, self.repeat.end].map(frame);
        if end > frame(self.seconds()) || start + (rate / 100.0).floor() > end {
            fail!(
                "the loop must last 0.01 seconds or more and lie within the music's {:.3} seconds",
                self.seconds()
            );
        }
        Ok(())
    }

    /// Where in it one is, `elapsed` seconds after its start.
    pub fn position(&self, once: bool, elapsed: f64) -> f64 {
        if once { elapsed } else { wrapped(elapsed, &self.repeat) }
    }

    /// The place in this version that stands for `position` in an `earlier` one.
    pub fn same_place(&self, earlier: &Self, position: f64) -> f64 {
        match (&self.content, &earlier.content) {
            (Content::Typed(score), Content::Typed(earlier)) => score.same_beat(earlier, position),
            _ => position,
        }
    }

    /// The music as it would sound from `elapsed` seconds after its start.
    pub fn play(&self, once: bool, elapsed: f64) -> Stream {
        let start = self.position(once, elapsed);
        let in_frames = |rate: u32| {
            let frame = |seconds: f64| (seconds * f64::from(rate)).round() as u64;
            let repeat = frame(self.repeat.start)..frame(self.repeat.end);
            // Opening a decoder for every few samples would starve the speaker.
            (
                frame(start),
                Some(repeat).filter(|repeat| !once && repeat.end - repeat.start >= u64::from(rate) / 1000),
            )
        };
        match &self.content {
            Content::Recorded(recording) => {
                let (start, repeat) = in_frames(recording.rate);
                resampled(recording.play(start, repeat), recording.rate)
            }
            Content::Midi(song) => {
                let (start, repeat) = in_frames(SAMPLE_RATE);
                let font = self.sound_font.clone();
                let synth = move || {
                    font.as_ref().and_then(SoundFont::synth).unwrap_or_else(|| Box::<Chip>::default())
                };
                Box::new(song.clone().play(synth, start, repeat))
            }
            Content::Module(tune) => Box::new(tune.play(start, once)),
            Content::Typed(score) => {
                Box::new(Performer::new(score.clone(), start, (!once).then(|| self.repeat.clone())))
            }
        }
    }
}

impl Content {
    /// In seconds. It ends where the content does.
    fn own_loop(&self) -> Range<f64> {
        match self {
            Self::Recorded(recording) => 0.0..recording.frames as f64 / f64::from(recording.rate),
            Self::Midi(song) => 0.0..song.frames as f64 / f64::from(SAMPLE_RATE),
            Self::Module(tune) => tune.repeat.clone(),
            Self::Typed(score) => score.repeat.clone(),
        }
    }
}
