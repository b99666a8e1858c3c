//! Measures rendered sound. Nothing here knows how it was made.

use std::f64::consts::TAU;

use crate::audio::{SAMPLE_RATE, StereoSample};

pub const RATE: f64 = SAMPLE_RATE as f64;

pub fn between(frames: &[StereoSample], from: f64, to: f64) -> &[StereoSample] {
    &frames[(from * RATE).round() as usize..(to * RATE).round() as usize]
}

pub fn peak(frames: &[StereoSample]) -> f64 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| peak.max(f64::from(sample.abs())))
}

/// The amplitude of one pitch in the left side, under a window that lets no other leak in.
pub fn strength(frames: &[StereoSample], hertz: f64) -> f64 {
    let mut sums = [0.0; 3];
    for (index, frame) in frames.iter().enumerate() {
        let along = TAU * index as f64 / frames.len() as f64;
        let window =
            0.35875 - 0.48829 * along.cos() + 0.14128 * (2.0 * along).cos() - 0.01168 * (3.0 * along).cos();
        let (sine, cosine) = (TAU * hertz * index as f64 / RATE).sin_cos();
        let sample = window * f64::from(frame[0]);
        sums = [sums[0] + sample * sine, sums[1] + sample * cosine, sums[2] + window];
    }
    2.0 * sums[0].hypot(sums[1]) / sums[2]
}

/// From the times at which the left side rises through zero.
pub fn hertz(frames: &[StereoSample]) -> f64 {
    let rises = frames.windows(2).zip(0..).filter(|(pair, _)| pair[0][0] < 0.0 && pair[1][0] >= 0.0);
    let times = Vec::from_iter(
        rises.map(|(pair, at)| f64::from(at) + f64::from(pair[0][0] / (pair[0][0] - pair[1][0]))),
    );
    assert!(times.len() > 1, "there is no tone");
    RATE * (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
}

/// How far the tone is above MIDI's `key`.
pub fn cents_from(frames: &[StereoSample], key: f64) -> f64 {
    1200.0 * (hertz(frames) / 440.0).log2() - 100.0 * (key - 69.0)
}

/// The start and end, in seconds, of each stretch of sound in one side. A gap is 5 ms below a thousandth of full scale.
pub fn stretches(frames: impl IntoIterator<Item = StereoSample>, side: usize) -> Vec<[f64; 2]> {
    let mut stretches: Vec<[f64; 2]> = Vec::new();
    for (_, at) in frames.into_iter().zip(0..).filter(|(frame, _)| frame[side].abs() > 0.001) {
        let time = f64::from(at) / RATE;
        match stretches.last_mut() {
            Some([_, end]) if time - *end < 0.005 => *end = time,
            _ => stretches.push([time; 2]),
        }
    }
    stretches
}

#[track_caller]
pub fn assert_within_a_millisecond(found: &[[f64; 2]], expected: &[[f64; 2]]) {
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (0..2).all(|end| (found[end] - expected[end]).abs() < 0.001),
            "{found:?} is not {expected:?}"
        );
    }
}

/// The greatest step from one sample to the next.
pub fn steepest(frames: &[StereoSample]) -> f64 {
    peak(&Vec::from_iter(frames.windows(2).map(|pair| [0, 1].map(|side| pair[1][side] - pair[0][side]))))
}
