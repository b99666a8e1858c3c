//! Changes a stream's sample rate with a windowed sinc filter. It never restarts, so loops stay seamless.

use std::f64::consts::PI;

use super::{SAMPLE_RATE, StereoSample};

const PHASES: usize = 128;
const BATCH: usize = 256;
/// Enough for 11,025 Hz and its multiples.
const MOST_BLENDS: u32 = 640;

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
    let mut filters = Filters::new(half, 0.92 / narrowing, rate);
    // Frames are read in batches, and the filter slides along them from `start`.
    let mut frames = vec![[0.0; 2]; half - 1];
    let mut start = 0;
    let mut has_ended = false;
    // In 48,000ths of an input frame, which keeps the pitch exact.
    let mut fraction = 0;
    Box::new(std::iter::from_fn(move || {
        if frames.len() < start + 2 * half && !has_ended {
            frames.drain(..std::mem::take(&mut start));
            frames.extend(input.by_ref().take(2 * half + BATCH - frames.len()));
            has_ended = frames.len() < 2 * half + BATCH;
            if has_ended {
                frames.resize(frames.len() + half, [0.0; 2]);
            }
        }
        let frame = weighted_sum(frames.get(start..start + 2 * half)?, filters.at(fraction));
        fraction += rate;
        start += (fraction / SAMPLE_RATE) as usize;
        fraction %= SAMPLE_RATE;
        Some(frame)
    }))
}

/// The products of two frames fill a vector. They are still added in order, on every processor alike.
#[inline(always)]
fn weighted_sum(frames: &[StereoSample], weights: &[StereoSample]) -> StereoSample {
    let [frames, weights] = [frames, weights].map(|pairs| pairs.as_flattened().as_chunks::<4>().0);
    frames.iter().zip(weights).fold([0.0; 2], |sum, (frames, weights)| {
        let products: [f32; 4] = std::array::from_fn(|lane| frames[lane] * weights[lane]);
        [sum[0] + products[0] + products[2], sum[1] + products[1] + products[3]]
    })
}

/// The weights for each moment between two frames, each given for both sides.
struct Filters {
    /// For evenly spaced moments. Any other is a blend of two.
    phases: Vec<Vec<f32>>,
    /// The blends in hand, in the order that they are used, each with its fraction. The usual rates come
    /// round to the same few again and again.
    blends: Vec<(u32, Vec<StereoSample>)>,
    next: usize,
}

impl Filters {
    fn new(half: usize, cutoff: f64, rate: u32) -> Self {
        let phases = (0..=PHASES).map(|phase| filter(half, phase as f64 / PHASES as f64, cutoff)).collect();
        let round = (1..=MOST_BLENDS).find(|frames| (frames * rate).is_multiple_of(SAMPLE_RATE));
        Self { phases, blends: vec![(u32::MAX, Vec::new()); round.unwrap_or(1) as usize], next: 0 }
    }

    /// For each output frame in turn.
    #[inline(always)]
    fn at(&mut self, fraction: u32) -> &[StereoSample] {
        self.next = if self.next + 1 < self.blends.len() { self.next + 1 } else { 0 };
        let (known, weights) = &mut self.blends[self.next];
        if std::mem::replace(known, fraction) != fraction {
            let phase = fraction as usize * PHASES;
            let index = phase / SAMPLE_RATE as usize;
            let blend = (phase % SAMPLE_RATE as usize) as f32 / SAMPLE_RATE as f32;
            let pairs = self.phases[index].iter().zip(&self.phases[index + 1]);
            weights.clear();
            weights.extend(pairs.map(|(a, b)| [a + (b - a) * blend; 2]));
        }
        weights
    }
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
