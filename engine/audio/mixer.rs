//! Adds up effects and music, and turns the sum down before it could clip.

use std::sync::Arc;

use super::track::Stream;
use super::{SAMPLE_RATE, Sound, StereoSample, Track};
use crate::fault::guarded;

const MOST_VOICES: usize = 64;
const CEILING: f32 = 0.98;
const RATE: f32 = SAMPLE_RATE as f32;

#[derive(Clone)]
pub enum MixerCommand {
    Sound {
        sound: Arc<Sound>,
        volume: f32,
        pitch: f32,
        pan: f32,
    },
    /// Crosses over from the music that is playing in `fade` seconds.
    Music {
        track: Arc<Track>,
        once: bool,
        volume: f32,
        fade: f32,
        elapsed: f64,
    },
    StopMusic {
        fade: f32,
    },
    Volumes {
        music: f32,
        effects: f32,
    },
    /// Ends everything, as a jump in time must.
    Hush,
}

/// A command whose slow part, opening the music, is done, so that the speaker's thread need not wait.
pub struct Cue(MixerCommand, Option<Stream>);

impl From<MixerCommand> for Cue {
    fn from(command: MixerCommand) -> Self {
        let stream = match &command {
            MixerCommand::Music { track, once, elapsed, .. } => Some(track.play(*once, *elapsed)),
            _ => None,
        };
        Self(command, stream)
    }
}

struct Voice {
    sound: Arc<Sound>,
    position: f64,
    pitch: f64,
    gains: StereoSample,
}

struct Music {
    stream: Stream,
    volume: f32,
    fade: f32,
    /// What each frame adds to `fade`. The music ends when that falls to zero.
    fade_step: f32,
}

pub struct Mixer {
    voices: Vec<Voice>,
    music: Vec<Music>,
    music_volume: f32,
    effects_volume: f32,
    limiter_gain: f32,
    allowed_gains: Vec<f32>,
}

impl Default for Mixer {
    fn default() -> Self {
        let voices = Vec::with_capacity(MOST_VOICES);
        Self {
            voices,
            music: Vec::new(),
            music_volume: 1.0,
            effects_volume: 1.0,
            limiter_gain: 1.0,
            allowed_gains: Vec::new(),
        }
    }
}

impl Mixer {
    pub fn apply(&mut self, Cue(command, stream): Cue) {
        match command {
            MixerCommand::Sound { sound, volume, pitch, pan } => {
                if self.voices.len() == MOST_VOICES {
                    self.voices.remove(0);
                }
                let gains = [1.0 - pan, 1.0 + pan].map(|side| volume * side.min(1.0));
                self.voices.push(Voice { sound, position: 0.0, pitch: pitch.into(), gains });
            }
            MixerCommand::Music { volume, fade, .. } => {
                let fade_step = self.fade_out(fade);
                let fade = if self.music.is_empty() { 1.0 } else { 0.0 };
                if let Some(stream) = stream {
                    self.music.push(Music { stream, volume, fade, fade_step });
                }
            }
            MixerCommand::StopMusic { fade } => {
                self.fade_out(fade);
            }
            MixerCommand::Volumes { music, effects } => {
                self.music_volume = music;
                self.effects_volume = effects;
            }
            MixerCommand::Hush => {
                self.voices.clear();
                self.fade_out(0.02);
            }
        }
    }

    fn fade_out(&mut self, seconds: f32) -> f32 {
        let step = 1.0 / (seconds * RATE).max(1.0);
        self.music.drain(..self.music.len().saturating_sub(3));
        self.music.iter_mut().for_each(|music| music.fade_step = music.fade_step.min(-step));
        step
    }

    /// Overwrites `frames` with what comes next.
    pub fn fill(&mut self, frames: &mut [StereoSample]) {
        frames.fill([0.0; 2]);
        self.voices.retain_mut(|voice| voice.add_to(frames, self.effects_volume));
        self.music
            .retain_mut(|music| guarded(|| Ok(music.add_to(frames, self.music_volume))).unwrap_or(false));
        self.limit(frames);
    }

    /// Looks ahead within the block to ease down before a peak, so it adds no delay.
    fn limit(&mut self, frames: &mut [StereoSample]) {
        const ATTACK: f32 = 1.0 / (0.002 * RATE);
        const RECOVERY: f32 = 1.0 / (0.4 * RATE);
        self.allowed_gains.clear();
        let mut allowed = 1.0_f32;
        self.allowed_gains.extend(frames.iter().rev().map(|frame| {
            allowed = (allowed + ATTACK).min(CEILING / frame[0].abs().max(frame[1].abs()).max(CEILING));
            allowed
        }));
        for (frame, &allowed) in frames.iter_mut().zip(self.allowed_gains.iter().rev()) {
            self.limiter_gain = (self.limiter_gain + RECOVERY).min(allowed);
            *frame = frame.map(|sample| sample * self.limiter_gain);
        }
    }
}

impl Voice {
    /// Returns whether there is more to come.
    fn add_to(&mut self, frames: &mut [StereoSample], volume: f32) -> bool {
        let sides = self.sound.sides();
        for frame in frames {
            let index = self.position as usize;
            if index >= sides[0].len() {
                return false;
            }
            let t = (self.position - index as f64) as f32;
            let near = [index.wrapping_sub(1), index, index + 1, index + 2];
            for (side, sample) in frame.iter_mut().enumerate() {
                // A Catmull-Rom curve, which passes through the samples themselves.
                let [a, b, c, d] = near.map(|at| sides[side].get(at).copied().unwrap_or_default());
                let curve = b + 0.5
                    * t
                    * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
                *sample += curve * self.gains[side] * volume;
            }
            self.position += self.pitch;
        }
        true
    }
}

impl Music {
    /// Returns whether there is more to come.
    fn add_to(&mut self, frames: &mut [StereoSample], volume: f32) -> bool {
        for frame in frames {
            self.fade = (self.fade + self.fade_step).min(1.0);
            let Some(next) = self.stream.next().filter(|_| self.fade > 0.0) else { return false };
            let gain = self.fade * self.volume * volume;
            *frame = [frame[0] + next[0] * gain, frame[1] + next[1] * gain];
        }
        true
    }
}
