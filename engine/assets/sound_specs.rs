//! The tables of `game.toml` for sounds, music and instruments.

use super::notes::{Notes, notes};
use super::specs::Spec;
use crate::audio::{Instrument, SoundEffect, Wave};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::schema::forms::{choice, name, number};
use crate::schema::{Named, section};

section! {
    #[derive(PartialEq)]
    pub struct SoundSpec {
        /// The sound as [notes](sound.md#notes), or a list of tracks of them. Only `volume` goes with it.
        notes: Option<Notes> = notes().optional();
        /// A sound to start from. Other keys adjust it.
        preset: Option<SoundEffect> = choice("preset", &SoundEffect::PRESETS).optional();
        /// The shape of its wave.
        wave: Option<Wave> = choice("wave", &Wave::NAMED).optional();
        /// The first pitch, in hertz.
        frequency: Option<f64> = number(1.0, 20_000.0).optional();
        /// The octaves that the pitch rises by, or falls by if negative.
        slide: Option<f64> = number(-10.0, 10.0).optional();
        /// The semitones that the pitch jumps by, a quarter of the way in.
        leap: Option<f64> = number(-48.0, 48.0).optional();
        /// How long it lasts.
        seconds: Option<f64> = number(0.001, 60.0).optional();
        /// How loud it is.
        volume: Option<f64> = number(0.0, 1.0).optional();
    }
}

impl Spec for SoundSpec {
    fn validate(&self) -> Result<()> {
        let has_numbers = self.frequency.or(self.slide).or(self.leap).or(self.seconds).is_some();
        if self.notes.is_some() && (has_numbers || self.preset.is_some() || self.wave.is_some()) {
            let fault = Fault::new("only `volume` goes with `notes`");
            return Err(
                fault.help("choose a wave or an [instrument.NAME] in the notes, as in \"@saw c e g\"")
            );
        }
        Ok(())
    }
}

impl SoundSpec {
    pub(super) fn effect(&self) -> SoundEffect {
        let preset = self.preset.unwrap_or(SoundEffect::PLAIN);
        SoundEffect {
            wave: self.wave.unwrap_or(preset.wave),
            frequency: self.frequency.unwrap_or(preset.frequency),
            slide: self.slide.unwrap_or(preset.slide),
            leap: self.leap.unwrap_or(preset.leap),
            seconds: self.seconds.unwrap_or(preset.seconds),
            volume: self.volume.unwrap_or(preset.volume),
        }
    }
}

section! {
    #[derive(PartialEq)]
    pub struct MusicSpec {
        /// The music as [notes](sound.md#notes): a string for each track.
        tracks: Option<Notes> = notes().optional();
        /// Where the loop begins, in seconds. What comes before is an intro.
        loop_start: f64 = number(0.0, limits::MUSIC_SECONDS as f64).or("0");
        /// Where the loop ends, in seconds, if not at the music's end.
        loop_end: Option<f64> = number(0.0, limits::MUSIC_SECONDS as f64).optional();
        /// An `.sf2` file to play MIDI with, in place of the chip synth.
        soundfont: Option<Named> = name("soundfont").optional();
    }
}

impl Spec for MusicSpec {
    fn validate(&self) -> Result<()> {
        if self.tracks.is_some() && self.soundfont.is_some() {
            fail!("a `soundfont` plays a MIDI file, and not `tracks`");
        }
        Ok(())
    }
}

section! {
    #[derive(PartialEq)]
    pub struct InstrumentSpec {
        /// An instrument to start from. Other keys adjust it.
        preset: Option<&'static Instrument> = choice("preset", Instrument::PRESETS).optional();
        /// The shape of its wave, if not square.
        wave: Option<Wave> = choice("wave", &Wave::NAMED).optional();
        /// The share of each cycle that a pulse is high for: 0.5 is hollow, and 0.125 is thin.
        width: Option<f64> = number(0.02, 0.98).optional();
        /// How far that width swings each way, once a second.
        sweep: Option<f64> = number(0.0, 0.5).optional();
        /// Multiplies its notes' `v`.
        volume: Option<f64> = number(0.0, 4.0).optional();
        /// From -1, left, to 1.
        pan: Option<f64> = number(-1.0, 1.0).optional();
        /// The seconds that a note takes to rise.
        attack: Option<f64> = number(0.0, 10.0).optional();
        /// The seconds that it then takes to fall to `sustain`, if not 0.2.
        decay: Option<f64> = number(0.0, 10.0).optional();
        /// The level that it is held at, if not 0.7.
        sustain: Option<f64> = number(0.0, 1.0).optional();
        /// The seconds that it rings for after its end.
        release: Option<f64> = number(0.0, 10.0).optional();
        /// The semitones that the pitch swings by, each way.
        vibrato: Option<f64> = number(0.0, 24.0).optional();
        /// Its swings a second, if not 6.
        vibrato_rate: Option<f64> = number(0.1, 60.0).optional();
        /// The seconds into a note at which the vibrato sets in.
        vibrato_delay: Option<f64> = number(0.0, 10.0).optional();
        /// The octaves that the pitch rises by over each note, or falls by if negative.
        slide: Option<f64> = number(-10.0, 10.0).optional();
        /// The seconds that the pitch takes to reach a note that `&` joins on.
        glide: Option<f64> = number(0.0, 10.0).optional();
        /// Semitones above each note, which it steps through over and over: `[0, 4, 7]` is a major chord.
        arpeggio: Option<Vec<f64>> = number(-48.0, 48.0).list().optional();
        /// Its steps a second, if not 30.
        arpeggio_rate: Option<f64> = number(0.1, 240.0).optional();
        /// How loud each of four echoes is, beside the one before.
        echo: Option<f64> = number(0.0, 0.9).optional();
        /// The beats between echoes, if not 0.75. They are never more than 2 seconds apart.
        echo_beats: Option<f64> = number(0.01, 8.0).optional();
    }
}

impl Spec for InstrumentSpec {
    fn validate(&self) -> Result<()> {
        let is_pulse =
            matches!(self.wave.or(self.preset.map(|preset| preset.wave)), None | Some(Wave::Pulse(_)));
        if !is_pulse && self.width.or(self.sweep).is_some() {
            return Err(Fault::new("only a pulse has a `width` or a `sweep`").help("set wave = \"pulse\""));
        }
        Ok(())
    }
}

impl InstrumentSpec {
    pub(super) fn instrument(&self) -> Instrument {
        let preset = self.preset.cloned().unwrap_or(Instrument::PLAIN);
        Instrument {
            wave: self.width.map(|width| Wave::Pulse(width as f32)).or(self.wave).unwrap_or(preset.wave),
            sweep: self.sweep.unwrap_or(preset.sweep),
            volume: self.volume.unwrap_or(preset.volume),
            pan: self.pan.unwrap_or(preset.pan),
            attack: self.attack.unwrap_or(preset.attack),
            decay: self.decay.unwrap_or(preset.decay),
            sustain: self.sustain.unwrap_or(preset.sustain),
            release: self.release.unwrap_or(preset.release),
            vibrato: self.vibrato.unwrap_or(preset.vibrato),
            vibrato_rate: self.vibrato_rate.unwrap_or(preset.vibrato_rate),
            vibrato_delay: self.vibrato_delay.unwrap_or(preset.vibrato_delay),
            slide: self.slide.unwrap_or(preset.slide),
            glide: self.glide.unwrap_or(preset.glide),
            arpeggio: self.arpeggio.clone().map_or(preset.arpeggio, Into::into),
            arpeggio_rate: self.arpeggio_rate.unwrap_or(preset.arpeggio_rate),
            echo: self.echo.unwrap_or(preset.echo),
            echo_beats: self.echo_beats.unwrap_or(preset.echo_beats),
        }
    }
}
