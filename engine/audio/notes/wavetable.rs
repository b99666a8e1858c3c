//! Waves that cannot alias: each is read from a table that holds only the harmonics below half the sample rate.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::BLOCK;
use crate::audio::{SAMPLE_RATE, Wave};

const SIZE_BITS: u32 = 11;
const SIZE: usize = 1 << SIZE_BITS;
/// How many each table has. With these steps, a wave's last harmonic is beyond hearing or nearly so.
const HARMONICS: [usize; 18] = [1, 2, 3, 4, 6, 8, 11, 16, 22, 31, 44, 62, 88, 124, 176, 250, 354, 500];
const HALF_RATE: f64 = SAMPLE_RATE as f64 / 2.0;
/// One cycle of the phase.
const CYCLE: f64 = (1_u64 << 32) as f64;

/// One cycle, and its first sample again.
type Table = [f32; SIZE + 1];

/// Sums the series whose harmonic `n` is `amplitude(n)` times a sine.
fn tables(amplitude: fn(usize) -> f64) -> Vec<Table> {
    let sine = Vec::from_iter((0..SIZE).map(|at| libm::sin(TAU * at as f64 / SIZE as f64) as f32));
    let mut table = [0.0; SIZE + 1];
    let mut tables = Vec::with_capacity(HARMONICS.len());
    for harmonic in 1..=HARMONICS[HARMONICS.len() - 1] {
        let amplitude = amplitude(harmonic) as f32;
        for (at, sample) in table.iter_mut().enumerate() {
            *sample += amplitude * sine[at * harmonic % SIZE];
        }
        if HARMONICS.contains(&harmonic) {
            tables.push(table);
        }
    }
    tables
}

/// It falls from 1 to -1.
static SAW: LazyLock<Vec<Table>> = LazyLock::new(|| tables(|n| 2.0 / (PI * n as f64)));
static TRIANGLE: LazyLock<Vec<Table>> =
    LazyLock::new(|| tables(|n| [0.0, 8.0, 0.0, -8.0][n % 4] / (PI * PI * (n * n) as f64)));

/// So that the speaker's thread need not.
pub fn build_tables() {
    LazyLock::force(&SAW);
    LazyLock::force(&TRIANGLE);
}

#[inline(always)]
fn read(table: &Table, phase: u32) -> f32 {
    const FRACTION_BITS: u32 = 32 - SIZE_BITS;
    let index = (phase >> FRACTION_BITS) as usize;
    let fraction = (phase & ((1 << FRACTION_BITS) - 1)) as f32 * (1.0 / (1 << FRACTION_BITS) as f32);
    table[index] + (table[index + 1] - table[index]) * fraction
}

/// The sine of so many cycles, closely enough for a vibrato.
pub fn swing(cycles: f64) -> f64 {
    f64::from(read(&SAW[0], (cycles * CYCLE) as u64 as u32)) * (PI / 2.0)
}

#[derive(Clone, Default)]
pub struct Oscillator {
    phase: u32,
    noise: Noise,
    held_noise: f32,
    /// The index of the tables that were last read.
    tables: Option<usize>,
}

impl Oscillator {
    /// Overwrites `samples`, which are a block or less. No wave has a constant part.
    pub fn fill(&mut self, wave: Wave, hertz: f64, samples: &mut [f32]) {
        let fitting = HARMONICS.partition_point(|&count| count as f64 * hertz < HALF_RATE).checked_sub(1);
        let last = std::mem::replace(&mut self.tables, fitting);
        let mut before = Self { phase: self.phase, ..Self::default() };
        self.fill_from(fitting, wave, hertz, samples);
        // A slide or a vibrato crosses over to the next table, since harmonics that came or went at once would tick.
        if wave != Wave::Noise && last.zip(fitting).is_some_and(|(last, now)| last.abs_diff(now) == 1) {
            let old = &mut [0.0; BLOCK][..samples.len()];
            before.fill_from(last, wave, hertz, old);
            for (index, (sample, &old_sample)) in samples.iter_mut().zip(&*old).enumerate() {
                *sample = old_sample + (*sample - old_sample) * index as f32 / old.len() as f32;
            }
        }
    }

    fn fill_from(&mut self, tables: Option<usize>, wave: Wave, hertz: f64, samples: &mut [f32]) {
        // Noise takes this many new values in a cycle, so that the usual octaves run from a rumble to a hiss.
        const NOISE_STEPS: f64 = 16.0;
        let step = |hertz: f64| (hertz * (CYCLE / f64::from(SAMPLE_RATE))) as u32;
        match (wave, tables) {
            (Wave::Noise, _) => {
                let step = step(hertz * NOISE_STEPS);
                for sample in samples {
                    let has_turned;
                    (self.phase, has_turned) = self.phase.overflowing_add(step);
                    if has_turned || self.held_noise == 0.0 {
                        self.held_noise = self.noise.next();
                    }
                    *sample = self.held_noise;
                }
            }
            (_, None) => samples.fill(0.0),
            (Wave::Sine, _) => {
                let table = &SAW[0];
                self.run(step(hertz), samples, |phase| read(table, phase) * std::f32::consts::FRAC_PI_2)
            }
            (Wave::Triangle | Wave::Saw, Some(index)) => {
                let table = if wave == Wave::Saw { &SAW[index] } else { &TRIANGLE[index] };
                self.run(step(hertz), samples, |phase| read(table, phase))
            }
            (Wave::Pulse(width), Some(index)) => {
                let table = &SAW[index];
                let lag = (f64::from(width) * CYCLE) as u32;
                self.run(step(hertz), samples, |phase| {
                    read(table, phase) - read(table, phase.wrapping_sub(lag))
                })
            }
        }
    }

    #[inline(always)]
    fn run(&mut self, step: u32, samples: &mut [f32], wave: impl Fn(u32) -> f32) {
        for sample in samples {
            *sample = wave(self.phase);
            self.phase = self.phase.wrapping_add(step);
        }
    }
}

/// White, from -1 to 1, and the same for every note.
#[derive(Clone, Default)]
pub struct Noise(u32);

impl Noise {
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }
}
