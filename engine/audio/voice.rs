//! One playing of an effect in the mixer. It eases into every change, since a jump in level would click.

use std::ops::Range;
use std::sync::Arc;

use super::notes::Performer;
use super::sound::Samples;
use super::{SAMPLE_RATE, Sound, StereoSample, panned, wrapped};

const EASING_FRAMES: u32 = SAMPLE_RATE / 200;

/// What a script can change while an effect plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    pub volume: f32,
    /// Multiplies its speed too.
    pub pitch: f32,
    pub pan: f32,
}

impl Default for Controls {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

/// In frames.
#[derive(Clone)]
struct Reader {
    samples: Arc<Samples>,
    repeat: Option<Range<f64>>,
    position: f64,
    speed: f64,
}

#[derive(Clone)]
enum Input {
    Recorded(Reader),
    Typed(Performer),
}

#[derive(Clone)]
struct Gains {
    now: StereoSample,
    wanted: StereoSample,
    frames_left: u32,
}

#[derive(Clone)]
pub struct Voice {
    /// It has none once it is fading out.
    pub number: Option<i64>,
    pub is_looped: bool,
    input: Input,
    /// The sound's own, which its controls multiply.
    volume: f32,
    gains: Gains,
    has_sounded: bool,
}

impl Voice {
    pub fn new(number: i64, sound: &Sound, controls: Controls, is_looped: bool, elapsed: f64) -> Self {
        let (input, volume) = match sound {
            Sound::Recorded(recording) => {
                let looped = is_looped.then(|| recording.looped());
                let (samples, repeat) = looped
                    .map_or((recording.once.clone(), None), |(samples, repeat)| (samples, Some(repeat)));
                let position = elapsed * f64::from(SAMPLE_RATE);
                (Input::Recorded(Reader { samples, repeat, position, speed: 1.0 }), 1.0)
            }
            Sound::Typed { score, volume } => {
                let repeat = is_looped.then(|| score.repeat.clone());
                (Input::Typed(Performer::new(score.clone(), elapsed, repeat)), *volume)
            }
        };
        let gains = Gains { now: [0.0; 2], wanted: [0.0; 2], frames_left: 0 };
        // One that is joined halfway eases in, as if it had been sounding.
        let mut voice =
            Self { number: Some(number), is_looped, input, volume, gains, has_sounded: elapsed > 0.0 };
        voice.set(controls);
        voice
    }

    pub fn set(&mut self, Controls { volume, pitch, pan }: Controls) {
        let (Input::Recorded(Reader { speed, .. }) | Input::Typed(Performer { speed, .. })) = &mut self.input;
        *speed = pitch.into();
        self.ease_to(panned(volume * self.volume, pan));
    }

    /// Returns whether it has yet to fade out.
    pub fn stop(&mut self) -> bool {
        if self.number.take().is_some() {
            self.ease_to([0.0; 2]);
        }
        self.gains.now != [0.0; 2]
    }

    fn ease_to(&mut self, wanted: StereoSample) {
        self.gains.wanted = wanted;
        if self.has_sounded {
            self.gains.frames_left = EASING_FRAMES;
        } else {
            self.gains.now = wanted;
        }
    }

    /// Returns whether there is more to come.
    pub fn add_to(&mut self, frames: &mut [StereoSample], volume: f32) -> bool {
        self.has_sounded = true;
        let has_more = match &mut self.input {
            Input::Recorded(reader) => self.gains.add(reader.frames(), frames, volume),
            Input::Typed(performer) => self.gains.add(performer, frames, volume),
        };
        has_more && (self.number.is_some() || self.gains.frames_left > 0)
    }
}

impl Gains {
    /// Returns whether `input` lasted.
    fn add(
        &mut self,
        mut input: impl Iterator<Item = StereoSample>,
        frames: &mut [StereoSample],
        volume: f32,
    ) -> bool {
        for frame in frames {
            let Some(next) = input.next() else { return false };
            if self.frames_left > 0 {
                let kept = (self.frames_left - 1) as f32 / self.frames_left as f32;
                self.now = [0, 1].map(|side| self.wanted[side] + (self.now[side] - self.wanted[side]) * kept);
                self.frames_left -= 1;
            }
            *frame = [0, 1].map(|side| frame[side] + next[side] * self.now[side] * volume);
        }
        true
    }
}

impl Reader {
    fn frames(&mut self) -> impl Iterator<Item = StereoSample> {
        let sides = self.samples.sides();
        let position = &mut self.position;
        let repeat = self.repeat.clone();
        let speed = self.speed;
        std::iter::from_fn(move || {
            if let Some(repeat) = repeat.as_ref().filter(|repeat| *position >= repeat.end) {
                *position = wrapped(*position, repeat);
            }
            let index = Some(*position as usize).filter(|&index| index < sides[0].len())?;
            let t = (*position - index as f64) as f32;
            *position += speed;
            let near = [index.wrapping_sub(1), index, index + 1, index + 2];
            Some(sides.map(|side| {
                // A Catmull-Rom curve, which passes through the samples themselves.
                let [a, b, c, d] = near.map(|at| side.get(at).copied().unwrap_or_default());
                b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
            }))
        })
    }
}
