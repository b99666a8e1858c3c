//! A sound effect: samples that are held whole, or notes that are played as they come.

use std::sync::{Arc, OnceLock};

use super::{SAMPLE_RATE, Score, Source, StereoSample, Track, wrapped};
use crate::fault::{Result, fail, guarded};
use crate::limits;

const RATE: f64 = SAMPLE_RATE as f64;
/// The frames at the start of a loop that may differ between its first pass and the others.
const SEAM: usize = 1024;
/// Loudness is measured over so many frames.
const STRETCH: usize = 1024;

/// At [`SAMPLE_RATE`].
pub(super) struct Samples {
    left: Vec<f32>,
    /// Most effects are mono, and have none.
    right: Option<Vec<f32>>,
}

impl Samples {
    fn collect(expected_length: usize, frames: impl Iterator<Item = StereoSample>) -> Self {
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

    pub fn sides(&self) -> [&[f32]; 2] {
        [&self.left, self.right.as_ref().unwrap_or(&self.left)]
    }

    pub fn frames(&self) -> impl Iterator<Item = StereoSample> + Clone {
        let [left, right] = self.sides();
        left.iter().zip(right).map(|(&left, &right)| [left, right])
    }
}

pub struct Recording {
    pub(super) once: Arc<Samples>,
    /// A file that was resampled. Its ends were filtered against silence, so a loop of it is made afresh.
    original: Option<Track>,
    looped: OnceLock<Arc<Samples>>,
    /// For each stretch, the RMS level of the loudest from there on.
    loudness: Vec<f32>,
}

impl Recording {
    fn new(samples: Samples, original: Option<Track>) -> Self {
        let power =
            |stretch: &[f32]| stretch.iter().map(|sample| sample * sample).sum::<f32>() / STRETCH as f32;
        let [left, right] = samples.sides().map(|side| side.chunks(STRETCH).map(power));
        let mut loudness = Vec::from_iter(left.zip(right).map(|(left, right)| left.max(right).sqrt()));
        for at in (1..loudness.len()).rev() {
            loudness[at - 1] = loudness[at - 1].max(loudness[at]);
        }
        Self { once: Arc::new(samples), original, looped: OnceLock::new(), loudness }
    }

    /// Those of one pass. At another rate they need not be a whole number.
    fn frames(&self) -> f64 {
        self.original.as_ref().map_or(self.once.left.len() as f64, |track| track.seconds() * RATE)
    }

    /// A pass and the start of the next, and the frames within them to go round.
    pub(super) fn looped(&self) -> (Arc<Samples>, std::ops::Range<f64>) {
        let length = self.frames() as usize + 2 * SEAM;
        let make = || {
            let afresh = |track: &Track| {
                guarded(|| Ok(Samples::collect(length, track.play(false, 0.0).take(length)))).ok()
            };
            let afresh =
                self.original.as_ref().and_then(afresh).filter(|samples| samples.left.len() == length);
            Arc::new(
                afresh.unwrap_or_else(|| Samples::collect(length, self.once.frames().cycle().take(length))),
            )
        };
        (self.looped.get_or_init(make).clone(), SEAM as f64..SEAM as f64 + self.frames())
    }
}

pub enum Sound {
    Recorded(Recording),
    Typed { score: Arc<Score>, volume: f32 },
}

impl Sound {
    pub(super) fn from_frames(expected_length: usize, frames: impl Iterator<Item = StereoSample>) -> Self {
        Self::Recorded(Recording::new(Samples::collect(expected_length, frames), None))
    }

    pub fn decode(source: Arc<dyn Source>) -> Result<Self> {
        let track = Track::open(source)?;
        if track.seconds() > limits::SOUND_SECONDS as f64 {
            fail!(
                "the sound lasts more than the limit of {}; play it as music",
                limits::shown::SOUND_SECONDS
            );
        }
        let length = (track.seconds() * RATE) as usize + 2;
        let samples = guarded(|| Ok(Samples::collect(length, track.play(true, 0.0))))?;
        Ok(Self::Recorded(Recording::new(samples, Some(track).filter(|track| !track.is_sample_exact()))))
    }

    /// Until it is silent, when it plays once.
    pub fn seconds(&self) -> f64 {
        match self {
            Self::Recorded(recording) => recording.frames() / RATE,
            Self::Typed { score, .. } => score.ringing_seconds,
        }
    }

    /// Where in it a loop is after `elapsed` seconds.
    pub fn looped_position(&self, elapsed: f64) -> f64 {
        match self {
            Self::Recorded(_) => wrapped(elapsed, &(0.0..self.seconds())),
            Self::Typed { score, .. } => wrapped(elapsed, &score.repeat),
        }
    }

    /// The place in this version that stands for `position` in an `earlier` one.
    pub fn same_place(&self, earlier: &Self, position: f64) -> f64 {
        match (self, earlier) {
            (Self::Typed { score, .. }, Self::Typed { score: earlier, .. }) => {
                score.same_beat(earlier, position)
            }
            _ => position,
        }
    }

    /// Roughly the RMS level of the loudest part from `position` on, so that a pause in speech does not count.
    pub fn loudness(&self, position: f64) -> f32 {
        match self {
            Self::Recorded(recording) => {
                recording.loudness.get((position * RATE) as usize / STRETCH).copied().unwrap_or(0.0)
            }
            Self::Typed { score, volume } => score.loudness * volume,
        }
    }
}
