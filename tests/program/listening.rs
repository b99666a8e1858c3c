//! What a run sounded like.

use std::f64::consts::TAU;

use crate::common::Sandbox;

pub const RATE: usize = 48_000;

/// The left channel of `steps` steps of a game.
pub fn hear(sandbox: &Sandbox, game: &str, steps: usize) -> Vec<f64> {
    sandbox.rhaster(&format!("run {game} --headless --steps {steps} --audio-out heard.wav")).succeeds();
    let samples = hound::WavReader::open(sandbox.path("heard.wav")).unwrap().into_samples::<i16>();
    samples.step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

/// The amplitude of one pitch between two times.
pub fn strength(sound: &[f64], [from, to]: [f64; 2], hertz: f64) -> f64 {
    let part = &sound[(from * RATE as f64) as usize..(to * RATE as f64) as usize];
    let mut sine = 0.0;
    let mut cosine = 0.0;
    for (index, sample) in part.iter().enumerate() {
        let phase = TAU * hertz * index as f64 / RATE as f64;
        sine += sample * phase.sin();
        cosine += sample * phase.cos();
    }
    2.0 * f64::hypot(sine, cosine) / part.len() as f64
}

pub fn hertz_of(midi_note: u8) -> f64 {
    440.0 * ((f64::from(midi_note) - 69.0) / 12.0).exp2()
}
