//! The built-in synthesiser: each General MIDI family as a chip voice, and drums made of noise.

use super::effect::{Oscillator, Wave};
use super::midi::{DRUM_CHANNEL, MidiMessage, Synth};
use super::{SAMPLE_RATE, StereoSample};

const MOST_VOICES: usize = 48;
const RATE: f32 = SAMPLE_RATE as f32;

/// Times are in seconds. `decay` and `release` are how long the level takes to fall by two thirds.
#[derive(Clone, Copy)]
struct Patch {
    wave: Wave,
    gain: f32,
    attack: f32,
    decay: f32,
    sustain: f32,
    release: f32,
    /// Where the low-pass filter cuts, in hertz.
    brightness: f32,
}

fn instrument(program: u8) -> Patch {
    let patch = |wave, gain, attack, decay, sustain, release, brightness| Patch {
        wave,
        gain,
        attack,
        decay,
        sustain,
        release,
        brightness,
    };
    match program / 8 {
        0 => patch(Wave::Pulse(0.35), 0.9, 0.002, 0.5, 0.05, 0.06, 2600.0), // piano
        1 | 14 => patch(Wave::Triangle, 1.5, 0.001, 0.3, 0.0, 0.15, 9000.0), // bells, struck things
        2 => patch(Wave::Pulse(0.5), 0.55, 0.006, 0.2, 0.9, 0.03, 2400.0),  // organ
        3 | 13 => patch(Wave::Pulse(0.2), 0.9, 0.002, 0.3, 0.08, 0.05, 3400.0), // plucked strings
        4 => patch(Wave::Triangle, 1.8, 0.003, 0.4, 0.65, 0.025, 3000.0),   // bass
        5 | 6 => patch(Wave::Saw, 0.75, 0.05, 0.5, 0.85, 0.12, 2000.0),     // bowed strings, choirs
        7 => patch(Wave::Saw, 0.95, 0.015, 0.25, 0.7, 0.05, 3600.0),        // brass
        8 => patch(Wave::Pulse(0.28), 0.7, 0.015, 0.3, 0.8, 0.04, 2800.0),  // reeds
        9 => patch(Wave::Triangle, 1.4, 0.025, 0.3, 0.85, 0.06, 5000.0),    // pipes
        10 if program == 81 => patch(Wave::Saw, 0.95, 0.003, 0.25, 0.7, 0.04, 5000.0),
        10 => patch(Wave::Pulse(0.5), 0.65, 0.003, 0.25, 0.65, 0.04, 4500.0), // leads
        11 | 12 => patch(Wave::Pulse(0.42), 0.5, 0.12, 0.8, 0.8, 0.22, 1200.0), // pads
        _ => patch(Wave::Noise, 0.5, 0.02, 0.4, 0.2, 0.1, 2500.0),            // sound effects
    }
}

/// The layers of a drum: a wave, its first and last frequency, its decay and its gain.
fn drum(note: u8) -> [(Wave, f32, f32, f32, f32); 2] {
    let hiss = |decay, gain| (Wave::Noise, 18_000.0, 18_000.0, decay, gain);
    let pitch = 70.0 + f32::from(note % 24) * 22.0;
    match note {
        35 | 36 => [(Wave::Sine, 190.0, 48.0, 0.09, 2.6), hiss(0.003, 0.4)],
        37..=40 => [(Wave::Triangle, 280.0, 170.0, 0.04, 1.1), (Wave::Noise, 9000.0, 7000.0, 0.055, 1.1)],
        42 | 44 | 54 | 69 | 70 | 82 => [hiss(0.016, 0.5), (Wave::Pulse(0.5), 7900.0, 7900.0, 0.01, 0.1)],
        46 | 51 | 53 | 59 => [hiss(0.1, 0.35), (Wave::Pulse(0.5), 5300.0, 5300.0, 0.08, 0.06)],
        49 | 52 | 55 | 57 => [hiss(0.35, 0.5), (Wave::Noise, 6000.0, 4000.0, 0.12, 0.3)],
        41..=50 => {
            let tom = 80.0 + f32::from(note - 41) * 14.0;
            [(Wave::Triangle, tom * 1.7, tom, 0.11, 1.9), hiss(0.006, 0.3)]
        }
        _ => [(Wave::Triangle, pitch * 2.4, pitch * 2.0, 0.05, 1.3), hiss(0.008, 0.25)],
    }
}

/// What data entry sets while no registered parameter is chosen.
const NO_PARAMETER: [u8; 2] = [127, 127];

#[derive(Clone, Copy)]
struct Channel {
    program: u8,
    volume: f32,
    expression: f32,
    pan: f32,
    /// From -1 to 1.
    wheel: f32,
    /// The coarse and fine halves of the bend range, the fine tuning and the coarse tuning.
    registered: [[u8; 2]; 3],
    parameter: [u8; 2],
    /// What those multiply a frequency by.
    bend: f32,
    pedal_down: bool,
}

const CHANNEL: Channel = Channel {
    program: 0,
    volume: 0.62,
    expression: 1.0,
    pan: 0.0,
    wheel: 0.0,
    registered: [[2, 0], [64, 0], [64, 0]],
    parameter: NO_PARAMETER,
    bend: 1.0,
    pedal_down: false,
};

/// Fourteen bits, as a number from -1 to 1.
fn centred([coarse, fine]: [u8; 2]) -> f32 {
    (f32::from(coarse) * 128.0 + f32::from(fine) - 8192.0) / 8192.0
}

impl Channel {
    fn enter_data(&mut self, change: impl FnOnce(&mut [u8; 2])) {
        if let [0, number @ 0..3] = self.parameter {
            change(&mut self.registered[usize::from(number)]);
            self.tune();
        }
    }

    fn tune(&mut self) {
        let [[semitones, cents], fine, [coarse, _]] = self.registered;
        let range = f32::from(semitones) + f32::from(cents) / 100.0;
        self.bend = libm::exp2f((self.wheel * range + centred(fine) + (f32::from(coarse) - 64.0)) / 12.0);
    }
}

struct Voice {
    channel: usize,
    note: u8,
    key_down: bool,
    released: bool,
    rising: bool,
    patch: Patch,
    oscillator: Oscillator,
    frequency: f32,
    /// Drums fall in pitch towards this.
    last_frequency: f32,
    level: f32,
    filtered: f32,
    /// Its channel's volume and expression.
    gains: [f32; 2],
}

impl Voice {
    fn sample(&mut self, bend: f32) -> f32 {
        let patch = &self.patch;
        if self.rising {
            self.level = (self.level + 1.0 / (patch.attack * RATE)).min(1.0);
            self.rising = self.level < 1.0 && !self.released;
        } else {
            let (target, seconds) =
                if self.released { (0.0, patch.release) } else { (patch.sustain, patch.decay) };
            self.level += (target - self.level) / (seconds * RATE);
        }
        self.frequency += (self.last_frequency - self.frequency) / (0.025 * RATE);
        let raw = self.oscillator.sample(patch.wave, self.frequency * bend);
        let corner = std::f32::consts::TAU * patch.brightness / RATE;
        self.filtered += (raw - self.filtered) * corner / (1.0 + corner);
        self.filtered * self.level * patch.gain
    }
}

pub struct Chip {
    channels: [Channel; 16],
    voices: Vec<Voice>,
    /// A short echo, crossed between the sides, that gives the bare waves some room.
    echo: Vec<StereoSample>,
    echo_position: usize,
}

impl Default for Chip {
    fn default() -> Self {
        Self {
            channels: [CHANNEL; 16],
            voices: Vec::with_capacity(MOST_VOICES),
            echo: vec![[0.0; 2]; 5300],
            echo_position: 0,
        }
    }
}

impl Chip {
    fn note_on(&mut self, channel: usize, note: u8, velocity: u8) {
        let mut start = |mut patch: Patch, frequency, last_frequency| {
            if self.voices.len() == MOST_VOICES {
                self.voices.remove(self.voices.iter().position(|voice| voice.released).unwrap_or(0));
            }
            patch.gain *= 0.26 * libm::powf(f32::from(velocity) / 127.0, 1.5);
            let oscillator = Oscillator::default();
            let level = 0.0;
            let filtered = 0.0;
            self.voices.push(Voice {
                channel,
                note,
                key_down: true,
                released: false,
                rising: true,
                patch,
                oscillator,
                frequency,
                last_frequency,
                level,
                filtered,
                gains: [0.0; 2],
            });
        };
        if channel == DRUM_CHANNEL {
            for (wave, first, last, decay, gain) in drum(note) {
                start(
                    Patch {
                        wave,
                        gain,
                        attack: 0.0005,
                        decay,
                        sustain: 0.0,
                        release: decay,
                        brightness: 14_000.0,
                    },
                    first,
                    last,
                );
            }
        } else {
            let frequency = 440.0 * libm::exp2f((f32::from(note) - 69.0) / 12.0);
            start(instrument(self.channels[channel].program), frequency, frequency);
        }
    }
}

impl Synth for Chip {
    fn send(&mut self, [status, first, second]: MidiMessage) {
        let index = usize::from(status & 15);
        let channel = &mut self.channels[index];
        let amount = f32::from(second) / 127.0;
        let voices = self.voices.iter_mut().filter(|voice| voice.channel == index);
        match (status >> 4, first, second) {
            (0x9, note, velocity @ 1..) => self.note_on(index, note, velocity),
            (0x8 | 0x9, note, _) => {
                voices.filter(|voice| voice.note == note).for_each(|voice| voice.key_down = false)
            }
            (0xb, 6, coarse) => channel.enter_data(|value| *value = [coarse, 0]),
            (0xb, 38, fine) => channel.enter_data(|value| value[1] = fine),
            (0xb, 98 | 99, _) => channel.parameter = NO_PARAMETER,
            (0xb, 100, fine) => channel.parameter[1] = fine,
            (0xb, 101, coarse) => channel.parameter[0] = coarse,
            (0xb, 7, _) => channel.volume = amount * amount,
            (0xb, 10, _) => channel.pan = (f32::from(second) - 64.0) / 64.0,
            (0xb, 11, _) => channel.expression = amount * amount,
            (0xb, 64, _) => channel.pedal_down = second >= 64,
            (0xb, 120 | 123.., _) => voices.for_each(|voice| voice.key_down = false),
            (0xb, 121, _) => {
                channel.expression = 1.0;
                channel.wheel = 0.0;
                channel.parameter = NO_PARAMETER;
                channel.pedal_down = false;
                channel.tune();
            }
            (0xc, program, _) => channel.program = program,
            (0xe, low, high) => {
                channel.wheel = centred([high, low]);
                channel.tune();
            }
            _ => {}
        }
    }

    fn frame(&mut self) -> StereoSample {
        let mut mix = [0.0; 2];
        self.voices.retain_mut(|voice| {
            let channel = &self.channels[voice.channel];
            voice.released |= !voice.key_down && !channel.pedal_down && voice.channel != DRUM_CHANNEL;
            // A song that has faded out puts its volume back, and that must not bring back the last note.
            if !voice.released || channel.volume * channel.expression < voice.gains[0] * voice.gains[1] {
                voice.gains = [channel.volume, channel.expression];
            }
            let sample = voice.sample(channel.bend) * voice.gains[0] * voice.gains[1];
            mix = [
                mix[0] + sample * (1.0 - channel.pan).min(1.0),
                mix[1] + sample * (1.0 + channel.pan).min(1.0),
            ];
            voice.rising || voice.level > 0.0005
        });
        let left = self.echo[(self.echo_position + 1700) % self.echo.len()][1];
        let right = self.echo[self.echo_position][0];
        self.echo[self.echo_position] = mix;
        self.echo_position = (self.echo_position + 1) % self.echo.len();
        [mix[0] + left * 0.14, mix[1] + right * 0.14]
    }
}
