//! Standard MIDI files, formats 0 and 1, flattened into one list of timed messages.
//!
//! Real files keep a running status across meta and system events, which the standard forbids and
//! strict readers drop notes over. This reader allows it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{SAMPLE_RATE, StereoSample, cut_short};
use crate::fault::{Fault, Result, fail};
use crate::limits;

/// A status byte and up to two data bytes.
pub type MidiMessage = [u8; 3];

pub const DRUM_CHANNEL: usize = 9;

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

    /// Plays from the frame `start` to the end, or round `repeat` for ever. Each pass has a new synth, which
    /// knows only what came before the loop's start, while the last one rings out.
    pub fn play(
        self: Arc<Self>,
        new_synth: impl Fn() -> Box<dyn Synth> + Send,
        start: u64,
        repeat: Option<Range<u64>>,
    ) -> impl Iterator<Item = StereoSample> + Send {
        const RING_OUT: u64 = SAMPLE_RATE as u64 / 2;
        let mut synth = new_synth();
        let mut next = self.cue(&mut *synth, start);
        let mut position = start;
        let mut tails = Tails::default();
        std::iter::from_fn(move || {
            match &repeat {
                Some(repeat) if position >= repeat.end => {
                    // What falls on the end of a shorter loop belongs to the music after it.
                    if repeat.end == self.frames {
                        self.messages[next..].iter().for_each(|&(_, message)| synth.send(message));
                    }
                    tails.add(std::mem::replace(&mut synth, new_synth()));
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
            Some(tails.added_to(synth.frame()))
        })
    }

    /// Sets the instruments and controls as they stand at `frame`, strikes the keys that are held through it, and
    /// returns the next message.
    fn cue(&self, synth: &mut dyn Synth, frame: u64) -> usize {
        let next = self.messages.partition_point(|&(at, _)| at < frame);
        let mut held = BTreeMap::new();
        for &(at, message) in self.messages.iter().take_while(|&&(at, _)| at <= frame) {
            let [status, key, velocity] = message;
            let channel = usize::from(status & 15);
            match (status >> 4, key) {
                (0x9, _) if velocity > 0 && at < frame && channel != DRUM_CHANNEL => {
                    _ = held.insert((channel, key), message)
                }
                (0x8 | 0x9, _) => _ = held.remove(&(channel, key)),
                (0xb, 120 | 123..) => held.retain(|&(own, _), _| own != channel),
                _ if at < frame => synth.send(message),
                _ => {}
            }
        }
        held.into_values().for_each(|message| synth.send(message));
        next
    }
}

/// The synths of passes that have ended, each with the frames that it has left.
#[derive(Default)]
struct Tails(Vec<(Box<dyn Synth>, u32)>);

impl Tails {
    const MOST: usize = 4;
    const FRAMES: u32 = 2 * SAMPLE_RATE;
    const FADING_FRAMES: u32 = SAMPLE_RATE / 2;

    fn add(&mut self, mut synth: Box<dyn Synth>) {
        release_all(&mut *synth);
        if self.0.len() == Self::MOST {
            self.0.remove(0);
        }
        self.0.push((synth, Self::FRAMES));
    }

    fn added_to(&mut self, mut frame: StereoSample) -> StereoSample {
        self.0.retain_mut(|(synth, frames_left)| {
            let gain = (*frames_left as f32 / Self::FADING_FRAMES as f32).min(1.0);
            let tail = synth.frame();
            frame = [frame[0] + tail[0] * gain, frame[1] + tail[1] * gain];
            *frames_left -= 1;
            *frames_left > 0
        });
        frame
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
