//! Changes a stream's sample rate with a windowed sinc filter. It never restarts, so loops stay seamless.

use std::collections::VecDeque;
use std::f64::consts::PI;

use super::{SAMPLE_RATE, StereoSample};

const PHASES: usize = 128;

pub fn resampled(
    mut input: impl Iterator<Item = StereoSample> + Send + 'static,
    rate: u32,
) -> Box<dyn Iterator<Item = StereoSample> + Send> {
    if rate == SAMPLE_RATE {
        return Box::new(input);
    }
    // Going down in rate needs a lower cut-off, and so a longer filter.
    let narrowing = (f64::from(rate) / f64::from(SAMPLE_RATE)).max(1.0);
    let half = (12.0 * narrowing) as usize;
    let filters: Vec<Vec<f32>> =
        (0..=PHASES).map(|phase| filter(half, phase as f64 / PHASES as f64, 0.92 / narrowing)).collect();
    let mut window = VecDeque::from(vec![[0.0; 2]; half - 1]);
    // In 48,000ths of an input frame, which keeps the pitch exact.
    let mut fraction = 0;
    let mut silence_read = 0;
    Box::new(std::iter::from_fn(move || {
        while window.len() < 2 * half {
            let frame = if silence_read == 0 { input.next() } else { None };
            silence_read += usize::from(frame.is_none());
            window.push_back(frame.unwrap_or_default());
        }
        if silence_read > half {
            return None;
        }
        let phase = fraction as usize * PHASES;
        let index = phase / SAMPLE_RATE as usize;
        let blend = (phase % SAMPLE_RATE as usize) as f32 / SAMPLE_RATE as f32;
        let weights = filters[index].iter().zip(&filters[index + 1]).map(|(a, b)| a + (b - a) * blend);
        let frame = window
            .iter()
            .zip(weights)
            .fold([0.0; 2], |sum, (frame, weight)| [sum[0] + frame[0] * weight, sum[1] + frame[1] * weight]);
        fraction += rate;
        window.drain(..(fraction / SAMPLE_RATE) as usize);
        fraction %= SAMPLE_RATE;
        Some(frame)
    }))
}

/// The weights for a moment `offset` of a frame past the middle, under a Blackman window.
fn filter(half: usize, offset: f64, cutoff: f64) -> Vec<f32> {
    let weight = |tap: usize| {
        let distance = tap as f64 - (half - 1) as f64 - offset;
        let sweep = PI * distance / half as f64;
        let angle = PI * distance * cutoff;
        let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
        sinc * (0.42 + 0.5 * libm::cos(sweep) + 0.08 * libm::cos(2.0 * sweep))
    };
    let weights: Vec<f64> = (0..2 * half).map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| (weight / total) as f32).collect()
}
