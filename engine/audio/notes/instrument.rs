//! What a note sounds like: the built-in instruments, and the drum kit.

use std::borrow::Cow;
use std::sync::Arc;

use crate::audio::Wave;

/// The keys of `[instrument.NAME]` say what each field means.
#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    pub wave: Wave,
    pub sweep: f64,
    pub volume: f64,
    pub pan: f64,
    pub attack: f64,
    pub decay: f64,
    pub sustain: f64,
    pub release: f64,
    pub vibrato: f64,
    pub vibrato_rate: f64,
    pub vibrato_delay: f64,
    pub slide: f64,
    pub glide: f64,
    pub arpeggio: Cow<'static, [f64]>,
    pub arpeggio_rate: f64,
    pub echo: f64,
    pub echo_beats: f64,
}

/// What an `@` chooses.
#[derive(Clone)]
pub enum Timbre {
    Pitched(Arc<Instrument>),
    Drums,
}

/// An instrument that differs from the plain one in these fields.
macro_rules! instrument {
    ($($field:ident: $value:expr),*) => {{
        let mut instrument = Instrument::PLAIN;
        $(instrument.$field = $value;)*
        instrument
    }};
}

impl Instrument {
    pub const PLAIN: Self = Self::with_arpeggio(&[]);

    const fn with_arpeggio(arpeggio: &'static [f64]) -> Self {
        Self {
            wave: Wave::Pulse(0.5),
            sweep: 0.0,
            volume: 1.0,
            pan: 0.0,
            attack: 0.0,
            decay: 0.2,
            sustain: 0.7,
            release: 0.0,
            vibrato: 0.0,
            vibrato_rate: 6.0,
            vibrato_delay: 0.0,
            slide: 0.0,
            glide: 0.0,
            arpeggio: Cow::Borrowed(arpeggio),
            arpeggio_rate: 30.0,
            echo: 0.0,
            echo_beats: 0.75,
        }
    }

    const fn chord(arpeggio: &'static [f64]) -> Self {
        let mut chord = Self::with_arpeggio(arpeggio);
        chord.wave = Wave::Pulse(0.25);
        chord.volume = 0.6;
        chord.decay = 0.4;
        chord.sustain = 0.45;
        chord.release = 0.05;
        chord
    }

    pub const PRESETS: &[(&str, &Self)] = &[
        ("thin", &instrument! { wave: Wave::Pulse(0.125) }),
        (
            "lead",
            &instrument! {
                wave: Wave::Pulse(0.3), sweep: 0.12, decay: 0.3, release: 0.06, vibrato: 0.25, vibrato_delay: 0.18,
                glide: 0.06, echo: 0.28
            },
        ),
        ("bass", &instrument! { wave: Wave::Triangle, volume: 1.3, decay: 0.15, sustain: 0.8, glide: 0.05 }),
        (
            "pluck",
            &instrument! { wave: Wave::Pulse(0.125), volume: 1.2, decay: 0.5, sustain: 0.0, release: 0.08 },
        ),
        ("bell", &instrument! { wave: Wave::Triangle, decay: 1.4, sustain: 0.0, release: 1.0, echo: 0.3 }),
        (
            "pad",
            &instrument! {
                wave: Wave::Pulse(0.35), sweep: 0.2, volume: 0.45, attack: 0.2, sustain: 1.0, release: 0.4, vibrato: 0.08
            },
        ),
        ("major", &Self::chord(&[0.0, 4.0, 7.0])),
        ("minor", &Self::chord(&[0.0, 3.0, 7.0])),
    ];
}

impl Timbre {
    const DRUMS: &str = "drums";

    pub fn of(instrument: Instrument) -> Self {
        Self::Pitched(Arc::new(instrument))
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let is_named = |known: &str| known.eq_ignore_ascii_case(name);
        if let Some(&(_, wave)) = Wave::NAMED.iter().find(|(known, _)| is_named(known)) {
            return Some(Self::of(Instrument { wave, ..Instrument::PLAIN }));
        }
        let preset = Instrument::PRESETS.iter().find(|(known, _)| is_named(known));
        preset.map(|&(_, preset)| Self::of(preset.clone())).or(is_named(Self::DRUMS).then_some(Self::Drums))
    }

    pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
        let presets = Instrument::PRESETS.iter().map(|&(name, _)| name);
        Wave::NAMED.map(|(name, _)| name).into_iter().chain(presets).chain([Self::DRUMS])
    }
}

/// A tone that falls, and a burst of noise. Each dies away in its own time, whatever the note's length.
#[derive(Clone, Copy)]
pub struct Drum {
    pub wave: Wave,
    /// The first and the last.
    pub hertz: [f64; 2],
    pub tone: Strike,
    pub noise: Strike,
    /// From 0, where the noise is white, to 1, where only its hiss is left.
    pub hiss: f32,
}

#[derive(Clone, Copy)]
pub struct Strike {
    pub level: f64,
    pub seconds: f64,
}

impl Drum {
    /// The same in every octave.
    pub fn of_key(key: i32) -> Self {
        let drum = |wave, hertz, [level, seconds]: [f64; 2], noise: [f64; 2], hiss| Self {
            wave,
            hertz,
            tone: Strike { level, seconds },
            noise: Strike { level: noise[0], seconds: noise[1] },
            hiss,
        };
        let tom = |hertz: f64| drum(Wave::Triangle, [hertz * 1.8, hertz], [1.5, 0.32], [0.4, 0.02], 0.0);
        let metal = Wave::Pulse(0.5);
        match key.rem_euclid(12) {
            0 => drum(Wave::Sine, [230.0, 50.0], [2.1, 0.24], [0.5, 0.012], 0.0), // c: kick
            1 => drum(Wave::Triangle, [1100.0, 820.0], [1.2, 0.04], [0.5, 0.015], 0.5), // c+: rim
            2 => drum(Wave::Triangle, [320.0, 180.0], [1.1, 0.11], [1.5, 0.2], 0.3), // d: snare
            3 => drum(Wave::Triangle, [1300.0, 1000.0], [0.3, 0.02], [1.6, 0.12], 0.5), // d+: clap
            4 => drum(metal, [7900.0; 2], [0.08, 0.03], [0.9, 0.055], 1.0),       // e: closed hat
            5 => drum(metal, [7900.0; 2], [0.06, 0.2], [0.75, 0.32], 1.0),        // f: open hat
            6 => drum(metal, [5300.0; 2], [0.16, 0.6], [0.5, 0.7], 1.0),          // f+: ride
            7 => tom(92.0),
            8 => tom(124.0),
            9 => tom(165.0),
            10 => drum(metal, [610.0, 560.0], [0.7, 0.22], [0.2, 0.01], 0.5), // a+: cowbell
            _ => drum(metal, [4100.0; 2], [0.04, 0.5], [1.0, 1.4], 0.75),     // b: crash
        }
    }

    pub fn seconds(&self) -> f64 {
        self.tone.seconds.max(self.noise.seconds)
    }
}
