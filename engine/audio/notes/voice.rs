//! One note as it sounds. Its level and pitch follow from its age, so it can be joined at any moment.

use super::BLOCK;
use super::instrument::{Drum, Instrument, Strike, Timbre};
use super::part::Note;
use super::wavetable::{Noise, Oscillator, swing};
use crate::audio::{StereoSample, Wave, panned};

/// An echo is heard so many times.
pub const ECHOES: usize = 4;
const LONGEST_ECHO_GAP: f64 = 2.0;
/// A note starts to fade so long before its end: it does not click, and the next is heard to start.
const FADE_SECONDS: f64 = 0.004;
/// In a frame. A faster rise would click.
const FASTEST_RISE: f32 = 1.0 / 96.0;
/// Of a square wave at `v15`. Four such tracks and drums stay below full scale.
const FULL_LEVEL: f64 = 0.2;

/// From 1 at the start to 0 after `seconds`, quickly at first.
fn dying(age: f64, seconds: f64) -> f64 {
    if age < seconds { (1.0 - age / seconds) * (1.0 - age / seconds) } else { 0.0 }
}

/// Makes up for waves that sound softer than a square.
fn wave_level(wave: Wave) -> f64 {
    match wave {
        Wave::Sine | Wave::Triangle => 1.5,
        Wave::Saw | Wave::Noise => 1.2,
        Wave::Pulse(_) => 1.0,
    }
}

/// The seconds from one echo to the next, if there are any.
pub fn echo_gap(note: &Note, seconds_a_beat: f64) -> Option<f64> {
    let Timbre::Pitched(instrument) = &note.timbre else { return None };
    (instrument.echo > 0.0).then(|| (instrument.echo_beats * seconds_a_beat).min(LONGEST_ECHO_GAP))
}

/// From the note's start until it and its echoes are silent.
pub fn ringing_seconds(note: &Note, seconds_a_beat: f64) -> f64 {
    sounding_seconds(note, note.end - note.start)
        + ECHOES as f64 * echo_gap(note, seconds_a_beat).unwrap_or(0.0)
}

fn sounding_seconds(note: &Note, held_seconds: f64) -> f64 {
    match &note.timbre {
        Timbre::Pitched(instrument) => held_seconds + instrument.release,
        Timbre::Drums => Drum::of_key(note.key).seconds(),
    }
}

/// Roughly its RMS level at its loudest.
pub fn strength(note: &Note) -> f32 {
    let volume = if let Timbre::Pitched(instrument) = &note.timbre { instrument.volume } else { 1.0 };
    note.volume * (volume * FULL_LEVEL) as f32
}

#[derive(Clone)]
pub struct Voice {
    /// Its note's index in the track.
    pub note: usize,
    /// By the performer's clock.
    started: f64,
    /// The ages at which it starts to fade, and is silent.
    fading: [f64; 2],
    /// How far it had faded when it was cut short.
    left_at_cut: Option<f64>,
    /// In frames.
    pub echo_gap: usize,
    oscillator: Oscillator,
    /// Of the wave, and of a drum's noise. From 0 to 1.
    levels: [f32; 2],
    noise: Noise,
    last_noise: f32,
}

impl Voice {
    /// It is let go after `held_seconds`.
    pub fn new(index: usize, note: &Note, started: f64, held_seconds: f64, echo_gap: usize) -> Self {
        let silent = sounding_seconds(note, held_seconds);
        let let_go = if matches!(note.timbre, Timbre::Drums) { silent } else { held_seconds };
        Self {
            note: index,
            started,
            fading: [let_go - FADE_SECONDS.min(let_go / 2.0), silent],
            left_at_cut: None,
            echo_gap,
            oscillator: Oscillator::default(),
            levels: [0.0; 2],
            noise: Noise::default(),
            last_noise: 0.0,
        }
    }

    pub fn is_over(&self, clock: f64) -> bool {
        clock - self.started >= self.fading[1]
    }

    /// For choosing one to cut short. One that has yet to sound counts as loud.
    pub fn level(&self, clock: f64) -> Option<f32> {
        let level = if self.started >= clock { 2.0 } else { self.levels[0] + self.levels[1] };
        self.left_at_cut.is_none().then_some(level)
    }

    pub fn cut_short(&mut self, clock: f64) {
        let age = (clock - self.started).max(0.0);
        self.left_at_cut = Some(self.fade(age));
        self.fading = [age, age + FADE_SECONDS];
    }

    fn fade(&self, age: f64) -> f64 {
        let [from, to] = self.fading;
        self.left_at_cut.unwrap_or(1.0) * dying((age - from).max(0.0), to - from)
    }

    /// Gives the block that starts at `clock`, in which each frame takes `tick` seconds of the piece, and the
    /// gain of each side.
    pub fn play(&mut self, note: &Note, clock: f64, tick: f64, speed: f64) -> ([f32; BLOCK], StereoSample) {
        let mut block = [0.0; BLOCK];
        // A millionth of a frame keeps a note that is exactly on one from being rounded past it.
        let first = ((self.started - clock) / tick - 1e-6).ceil().clamp(0.0, BLOCK as f64) as usize;
        let samples = &mut block[first..];
        let age = clock + BLOCK as f64 * tick - self.started;
        let middle_age = age - samples.len() as f64 * tick / 2.0;
        let (gain, pan) = match &note.timbre {
            Timbre::Pitched(instrument) => {
                let hertz = 440.0 * libm::exp2((key_at(note, instrument, middle_age) - 69.0) / 12.0);
                self.oscillator.fill(wave_at(instrument, middle_age), hertz * speed, samples);
                let level = envelope(instrument, age) * self.fade(age);
                shape(samples, &mut self.levels[0], level);
                (instrument.volume * wave_level(instrument.wave), instrument.pan as f32)
            }
            Timbre::Drums => {
                self.strike(&Drum::of_key(note.key), age, speed, samples);
                (1.0, 0.0)
            }
        };
        (block, panned(note.volume * (gain * FULL_LEVEL) as f32, pan))
    }

    fn strike(&mut self, drum: &Drum, age: f64, speed: f64, samples: &mut [f32]) {
        const FALL_SECONDS: f64 = 0.07;
        let [first, last] = drum.hertz;
        self.oscillator.fill(drum.wave, (last + (first - last) * dying(age, FALL_SECONDS)) * speed, samples);
        let noise = &mut [0.0; BLOCK][..samples.len()];
        for sample in noise.iter_mut() {
            let white = self.noise.next();
            *sample =
                (white - drum.hiss * std::mem::replace(&mut self.last_noise, white)) / (1.0 + drum.hiss);
        }
        let fade = self.fade(age);
        let level = |strike: Strike| dying(age, strike.seconds) * fade;
        shape(samples, &mut self.levels[0], level(drum.tone));
        shape(noise, &mut self.levels[1], level(drum.noise));
        for (sample, noise) in samples.iter_mut().zip(noise) {
            *sample = *sample * drum.tone.level as f32 + *noise * drum.noise.level as f32;
        }
    }
}

/// Scales `samples` by a level that moves evenly towards `wanted`.
fn shape(samples: &mut [f32], level: &mut f32, wanted: f64) {
    let count = samples.len() as f32;
    let slope = ((wanted as f32 - *level) / count.max(1.0)).min(FASTEST_RISE);
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= *level + slope * (index as i32 + 1) as f32;
    }
    *level += slope * count;
}

fn envelope(instrument: &Instrument, age: f64) -> f64 {
    let &Instrument { attack, decay, sustain, .. } = instrument;
    if age < attack { age.max(0.0) / attack } else { sustain + (1.0 - sustain) * dying(age - attack, decay) }
}

fn wave_at(instrument: &Instrument, age: f64) -> Wave {
    match instrument.wave {
        Wave::Pulse(width) if instrument.sweep > 0.0 => {
            Wave::Pulse((width + (instrument.sweep * swing(age)) as f32).clamp(0.02, 0.98))
        }
        wave => wave,
    }
}

/// In semitones, as MIDI counts.
fn key_at(note: &Note, instrument: &Instrument, age: f64) -> f64 {
    // A vibrato that is delayed grows over so many seconds.
    const SWELL_SECONDS: f64 = 0.15;
    let now = note.start + age;
    let slurs = &note.slurs[..note.slurs.partition_point(|&(at, _)| at <= now)];
    let mut key = slurs.last().map_or(note.key, |&(_, key)| key).into();
    // Each glide that is under way still holds the pitch back by its share.
    for (index, &(at, to)) in
        slurs.iter().enumerate().rev().take_while(|(_, (at, _))| now - at < instrument.glide)
    {
        let from = index.checked_sub(1).map_or(note.key, |before| slurs[before].1);
        key -= f64::from(to - from) * (1.0 - (now - at) / instrument.glide);
    }
    key += 12.0 * instrument.slide * (age / (note.end - note.start)).clamp(0.0, 1.0);
    if !instrument.arpeggio.is_empty() {
        key += instrument.arpeggio
            [((age * instrument.arpeggio_rate) as u64 % instrument.arpeggio.len() as u64) as usize];
    }
    let vibrating = age - instrument.vibrato_delay;
    if instrument.vibrato > 0.0 && vibrating > 0.0 {
        let swell = if instrument.vibrato_delay > 0.0 { (vibrating / SWELL_SECONDS).min(1.0) } else { 1.0 };
        key += instrument.vibrato * swell * swing(vibrating * instrument.vibrato_rate);
    }
    key
}
