//! Adds up effects and music, and turns the sum down before it could clip.

use std::collections::VecDeque;
use std::sync::Arc;

use super::track::Stream;
use super::voice::Voice;
use super::{Controls, SAMPLE_RATE, Sound, StereoSample, Track};
use crate::fault::guarded;
use crate::limits;

/// The world chooses which effects play. This leaves room for those that are fading out, and is met only when
/// nothing pulls from the mixer.
const MOST_VOICES: usize = 3 * limits::VOICES;
const CEILING: f32 = 0.98;
const RATE: f32 = SAMPLE_RATE as f32;

#[derive(Clone)]
pub enum MixerCommand {
    /// Takes over from any effect that has the same number.
    Sound {
        number: i64,
        sound: Arc<Sound>,
        controls: Controls,
        looped: bool,
        elapsed: f64,
    },
    SetSound {
        number: i64,
        controls: Controls,
    },
    StopSound {
        number: i64,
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

/// A command whose slow part, opening the music or the effect, is done, so that the speaker's thread need not wait.
pub struct Cue {
    command: MixerCommand,
    stream: Option<Stream>,
    voice: Option<Voice>,
}

impl From<MixerCommand> for Cue {
    fn from(command: MixerCommand) -> Self {
        let mut cue = Self { command, stream: None, voice: None };
        match cue.command {
            MixerCommand::Music { ref track, once, elapsed, .. } => {
                cue.stream = guarded(|| Ok(track.play(once, elapsed))).ok()
            }
            MixerCommand::Sound { number, ref sound, controls, looped, elapsed } => {
                cue.voice = Some(Voice::new(number, sound, controls, looped, elapsed))
            }
            _ => {}
        }
        cue
    }
}

struct Music {
    stream: Stream,
    /// What a preview has taken from the stream, which plays first.
    previewed: VecDeque<StereoSample>,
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
        let voices = Vec::with_capacity(limits::VOICES);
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
    pub fn apply(&mut self, Cue { command, stream, voice }: Cue) {
        match command {
            MixerCommand::Sound { number, .. } => {
                self.stop_sound(number);
                if self.voices.len() == MOST_VOICES {
                    let unneeded =
                        self.voices.iter().position(|voice| !voice.is_looped || voice.number.is_none());
                    self.voices.remove(unneeded.unwrap_or(0));
                }
                self.voices.extend(voice);
            }
            MixerCommand::SetSound { number, controls } => {
                let voices = self.voices.iter_mut().filter(|voice| voice.number == Some(number));
                voices.for_each(|voice| voice.set(controls));
            }
            MixerCommand::StopSound { number } => self.stop_sound(number),
            MixerCommand::Music { volume, fade, elapsed, .. } => {
                let fade_step = self.fade_out(fade);
                let fade = if self.music.is_empty() && elapsed == 0.0 { 1.0 } else { 0.0 };
                if let Some(stream) = stream {
                    self.music.push(Music { stream, previewed: VecDeque::new(), volume, fade, fade_step });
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
                self.voices.retain_mut(Voice::stop);
                self.fade_out(0.02);
            }
        }
    }

    fn stop_sound(&mut self, number: i64) {
        self.voices.retain_mut(|voice| voice.number != Some(number) || voice.stop());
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

    /// Overwrites `frames` with what would come next if no command did, and stays where it is.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn preview(&mut self, frames: &mut [StereoSample]) {
        let copy_of = |music: &mut Music| {
            let missing = frames.len().saturating_sub(music.previewed.len());
            let read =
                guarded(|| Ok(Vec::from_iter(music.stream.by_ref().take(missing)))).unwrap_or_default();
            if read.len() < missing {
                music.stream = Box::new(std::iter::empty());
            }
            music.previewed.extend(read);
            Music { stream: Box::new(std::iter::empty()), previewed: music.previewed.clone(), ..*music }
        };
        let music = self.music.iter_mut().map(copy_of).collect();
        let allowed_gains = std::mem::take(&mut self.allowed_gains);
        let mut copy = Self { voices: self.voices.clone(), music, allowed_gains, ..*self };
        copy.fill(frames);
        self.allowed_gains = copy.allowed_gains;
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

impl Music {
    /// Returns whether there is more to come.
    fn add_to(&mut self, frames: &mut [StereoSample], volume: f32) -> bool {
        for frame in frames {
            self.fade = (self.fade + self.fade_step).min(1.0);
            let next = self.previewed.pop_front().or_else(|| self.stream.next());
            let Some(next) = next.filter(|_| self.fade > 0.0) else { return false };
            let gain = self.fade * self.volume * volume;
            *frame = [frame[0] + next[0] * gain, frame[1] + next[1] * gain];
        }
        true
    }
}
