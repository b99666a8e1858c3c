//! Standard MIDI files, formats 0 and 1, flattened into one list of timed messages.
//!
//! Real files keep a running status across meta and system events, which the standard forbids and
//! strict readers drop notes over. This reader allows it.

use std::ops::Range;
use std::sync::Arc;

use super::decode::cut_short;
use super::{SAMPLE_RATE, StereoSample};
use crate::fault::{Fault, Result, fail};
use crate::limits;

/// A status byte and up to two data bytes.
pub type MidiMessage = [u8; 3];

pub trait Synth: Send {
    fn send(&mut self, message: MidiMessage);
    fn frame(&mut self) -> StereoSample;
}

pub struct Song {
    /// By the frame they fall on.
    messages: Vec<(u64, MidiMessage)>,
    pub frames: u64,
}

enum MidiEvent {
    MidiMessage(MidiMessage),
    MicrosecondsABeat(u32),
    End,
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: u32) -> Result<&'a [u8]> {
        self.0.split_off(..count as usize).ok_or_else(cut_short)
    }

    fn number(&mut self, bytes: u32) -> Result<u32> {
        Ok(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    fn variable_number(&mut self) -> Result<u32> {
        let mut number = 0;
        for _ in 0..4 {
            let byte = self.number(1)?;
            number = number << 7 | byte & 0x7f;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        fail!("the file is damaged: a number in it is longer than four bytes")
    }

    fn counted(&mut self) -> Result<Self> {
        let count = self.variable_number()?;
        self.take(count).map(Self)
    }

    fn chunk(&mut self) -> Result<(&'a [u8], Self)> {
        let name = self.take(4)?;
        let size = self.number(4)?;
        Ok((name, Self(self.take(size)?)))
    }
}

fn read_track(mut track: Bytes, events: &mut Vec<(u64, MidiEvent)>) -> Result<()> {
    let mut tick = 0;
    let mut running = None;
    while !track.0.is_empty() {
        tick += u64::from(track.variable_number()?);
        let status = match track.0.first() {
            Some(0x80..) => track.number(1)? as u8,
            _ => running.ok_or_else(|| Fault::new("the file is damaged: an event has no status"))?,
        };
        match status {
            0xff => match (track.number(1)?, track.counted()?) {
                (0x2f, _) => break,
                (0x51, mut tempo) => events.push((tick, MidiEvent::MicrosecondsABeat(tempo.number(3)?))),
                _ => {}
            },
            0xf0.. => {
                track.counted()?;
            }
            _ => {
                running = Some(status);
                let data = track.take(if matches!(status >> 4, 0xc | 0xd) { 1 } else { 2 })?;
                events.push((
                    tick,
                    MidiEvent::MidiMessage([
                        status,
                        data[0] & 0x7f,
                        data.get(1).map_or(0, |byte| byte & 0x7f),
                    ]),
                ));
            }
        }
    }
    events.push((tick, MidiEvent::End));
    Ok(())
}

impl Song {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut file = Bytes(bytes);
        let (_, mut header) = file.chunk()?;
        let format = header.number(2)?;
        let mut tracks = header.number(2)?;
        let division = header.number(2)?;
        if format > 1 {
            return Err(
                Fault::new(format!("MIDI format {format} cannot be played")).help("save it as format 0 or 1")
            );
        }
        let mut events = Vec::new();
        while tracks > 0 {
            if let (b"MTrk", track) = file.chunk()? {
                read_track(track, &mut events)?;
                tracks -= 1;
            }
        }
        events.sort_by_key(|&(tick, _)| tick);

        let is_timecode = division >= 0x8000;
        let ticks =
            f64::from(if is_timecode { (256 - (division >> 8)) * (division & 255) } else { division });
        let mut seconds_a_tick = if is_timecode { 1.0 } else { 0.5 } / ticks;
        let mut song = Self { messages: Vec::new(), frames: 0 };
        let mut seconds = 0.0;
        let mut last_tick = 0;
        for (tick, event) in events {
            seconds += (tick - last_tick) as f64 * seconds_a_tick;
            if seconds.is_nan() || seconds > limits::MUSIC_SECONDS as f64 {
                fail!("it lasts more than the limit of {}", limits::shown::MUSIC_SECONDS);
            }
            last_tick = tick;
            song.frames = (seconds * f64::from(SAMPLE_RATE)).round() as u64;
            match event {
                MidiEvent::MidiMessage(message) => song.messages.push((song.frames, message)),
                MidiEvent::MicrosecondsABeat(beat) if !is_timecode => {
                    seconds_a_tick = f64::from(beat) / 1e6 / ticks
                }
                _ => {}
            }
        }
        Ok(song)
    }

    /// Plays from the frame `start` to the end, or round `repeat` for ever.
    pub fn play(
        self: Arc<Self>,
        mut synth: Box<dyn Synth>,
        start: u64,
        repeat: Option<Range<u64>>,
    ) -> impl Iterator<Item = StereoSample> + Send {
        const RING_OUT: u64 = SAMPLE_RATE as u64 / 2;
        let mut next = self.cue(&mut *synth, start);
        let mut position = start;
        std::iter::from_fn(move || {
            match &repeat {
                Some(repeat) if position >= repeat.end => {
                    next = self.cue(&mut *synth, repeat.start);
                    position = repeat.start;
                }
                None if position == self.frames + 1 => release_all(&mut *synth),
                None if position >= self.frames + RING_OUT => return None,
                _ => {}
            }
            while let Some(&(_, message)) = self.messages.get(next).filter(|&&(frame, _)| frame <= position) {
                synth.send(message);
                next += 1;
            }
            position += 1;
            Some(synth.frame())
        })
    }

    /// Sets the instruments and controls as they stand at `frame`, and returns the next message.
    fn cue(&self, synth: &mut dyn Synth, frame: u64) -> usize {
        release_all(synth);
        let next = self.messages.partition_point(|&(at, _)| at < frame);
        self.messages[..next]
            .iter()
            .filter(|(_, message)| message[0] >= 0xb0)
            .for_each(|&(_, message)| synth.send(message));
        next
    }
}

fn release_all(synth: &mut dyn Synth) {
    for control_change in 0xb0..=0xbf {
        let sustain_pedal = 64;
        let all_notes_off = 123;
        synth.send([control_change, sustain_pedal, 0]);
        synth.send([control_change, all_notes_off, 0]);
    }
}
