//! Sound effects made from a few numbers, and the oscillator that they share with the chip synth.

use super::{SAMPLE_RATE, Sound};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    /// High for this part of each cycle.
    Pulse(f32),
    Noise,
}

impl Wave {
    pub const NAMED: [(&str, Self); 6] = [
        ("sine", Self::Sine),
        ("triangle", Self::Triangle),
        ("saw", Self::Saw),
        ("square", Self::Pulse(0.5)),
        ("pulse", Self::Pulse(0.25)),
        ("noise", Self::Noise),
    ];
}

#[derive(Default)]
pub(super) struct Oscillator {
    phase: f32,
    noise: u32,
}

impl Oscillator {
    pub fn sample(&mut self, wave: Wave, frequency: f32) -> f32 {
        let phase = self.phase;
        let step = (frequency / SAMPLE_RATE as f32).min(0.45);
        self.phase += step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        // A bare jump would alias into a harsh whine, so each is rounded off over two samples.
        let saw = |phase: f32| {
            let after = (1.0 - phase / step).max(0.0);
            let before = (1.0 - (1.0 - phase) / step).max(0.0);
            2.0 * phase - 1.0 + after * after - before * before
        };
        match wave {
            Wave::Sine => libm::sinf(phase * std::f32::consts::TAU),
            Wave::Triangle => 1.0 - (4.0 * if phase < 0.75 { phase } else { phase - 1.0 } - 1.0).abs(),
            Wave::Saw => saw(phase),
            Wave::Pulse(width) => {
                saw(if phase < width { phase + 1.0 - width } else { phase - width }) - saw(phase)
            }
            Wave::Noise => self.noise as i32 as f32 / i32::MAX as f32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundEffect {
    pub wave: Wave,
    /// In hertz, at the start.
    pub frequency: f64,
    /// The octaves that the pitch moves by over the whole effect.
    pub slide: f64,
    /// The semitones that the pitch leaps by, a quarter of the way in.
    pub leap: f64,
    pub seconds: f64,
    pub volume: f64,
}

impl SoundEffect {
    const fn new(wave: Wave, frequency: f64, slide: f64, leap: f64, seconds: f64, volume: f64) -> Self {
        Self { wave, frequency, slide, leap, seconds, volume }
    }

    pub const PLAIN: Self = Self::new(Wave::Pulse(0.5), 440.0, 0.0, 0.0, 0.2, 0.3);
    pub const PRESETS: [(&str, Self); 7] = [
        ("laser", Self::new(Wave::Saw, 1500.0, -3.0, 0.0, 0.2, 0.4)),
        ("explosion", Self::new(Wave::Noise, 3200.0, -4.0, 0.0, 0.7, 0.6)),
        ("coin", Self::new(Wave::Pulse(0.5), 988.0, 0.0, 5.0, 0.32, 0.25)),
        ("jump", Self::new(Wave::Pulse(0.25), 260.0, 1.6, 0.0, 0.2, 0.3)),
        ("hit", Self::new(Wave::Noise, 2400.0, -2.5, 0.0, 0.13, 0.5)),
        ("powerup", Self::new(Wave::Triangle, 392.0, 1.5, 7.0, 0.45, 0.5)),
        ("blip", Self::new(Wave::Pulse(0.5), 880.0, 0.0, 0.0, 0.06, 0.25)),
    ];

    pub fn render(&self) -> Sound {
        let length = (self.seconds * f64::from(SAMPLE_RATE)) as usize;
        let mut oscillator = Oscillator::default();
        let frame = |index: usize| {
            let progress = index as f64 / length as f64;
            let octaves = self.slide * progress + if progress < 0.25 { 0.0 } else { self.leap / 12.0 };
            let envelope = (index as f64 / 48.0).min(1.0) * (1.0 - progress) * (1.0 - progress / 2.0);
            let sample = oscillator.sample(self.wave, (self.frequency * libm::exp2(octaves)) as f32);
            [sample * (envelope * self.volume) as f32; 2]
        };
        Sound::from_frames(length, (0..length).map(frame))
    }
}
