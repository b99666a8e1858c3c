//! Plays a score, a block at a time. Notes ring on across the seam of a loop.

use std::ops::Range;
use std::sync::Arc;

use super::BLOCK;
use super::instrument::Timbre;
use super::part::Note;
use super::score::Score;
use super::voice::{ECHOES, Voice, echo_gap};
use super::wavetable::build_tables;
use crate::audio::{SAMPLE_RATE, StereoSample};
use crate::limits;

const RATE: f64 = SAMPLE_RATE as f64;
/// Times that are closer differ only by rounding.
const SAME_TIME: f64 = 1e-7;

/// Where one track has got to.
#[derive(Clone, Default)]
struct Player {
    next_note: usize,
    /// The times that it has gone back to the loop's start.
    passes: u64,
    voices: Vec<Voice>,
}

#[derive(Clone)]
pub struct Performer {
    score: Arc<Score>,
    repeat: Option<Range<f64>>,
    players: Vec<Player>,
    /// The seconds of the piece that have been played, every pass included.
    clock: f64,
    /// Multiplies tempo and pitch alike.
    pub speed: f64,
    /// A ring of the frames to come, as each block is written ahead for its echoes. It holds whole blocks.
    ahead: Vec<StereoSample>,
    /// The next frame to give.
    position: usize,
    /// The frames of `ahead` that may not be silent.
    pending: usize,
}

impl Performer {
    /// Plays from `start` seconds to the end, or round `repeat` for ever.
    pub fn new(score: Arc<Score>, start: f64, repeat: Option<Range<f64>>) -> Self {
        build_tables();
        let gaps = score.tracks.iter().flatten().map(|note| echo_frames(&score, note));
        let mut performer = Self {
            ahead: vec![[0.0; 2]; (ECHOES * gaps.max().unwrap_or(0) + BLOCK).next_multiple_of(BLOCK)],
            players: score.tracks.iter().map(|_| Player::default()).collect(),
            score,
            repeat: repeat.filter(|repeat| !repeat.is_empty()),
            clock: start,
            speed: 1.0,
            position: 0,
            pending: 0,
        };
        (0..performer.players.len()).for_each(|track| performer.go_to(track, start));
        performer
    }

    /// Moves a track to a time of the piece, joining any note that is under way there.
    fn go_to(&mut self, track: usize, time: f64) {
        let notes = &self.score.tracks[track];
        let next = notes.partition_point(|note| note.start < time - SAME_TIME);
        self.players[track].next_note = next;
        if let Some(last) = next.checked_sub(1).filter(|&last| notes[last].end > time + SAME_TIME) {
            self.start_voice(track, last);
        }
    }

    /// What the clock reads at a time of the piece, in the track's present pass.
    fn clock_at(&self, track: usize, time: f64) -> f64 {
        time + self.repeat.as_ref().map_or(0.0, |repeat| repeat.end - repeat.start)
            * self.players[track].passes as f64
    }

    fn start_voice(&mut self, track: usize, index: usize) {
        let note = &self.score.tracks[track][index];
        let end = self.repeat.as_ref().map_or(note.end, |repeat| note.end.min(repeat.end));
        let started = self.clock_at(track, note.start);
        let voice = Voice::new(index, note, started, end - note.start, echo_frames(&self.score, note));
        let clock = self.clock;
        let voices = &mut self.players[track].voices;
        let ringing = || voices.iter().enumerate().filter_map(|(at, voice)| Some((at, voice.level(clock)?)));
        if ringing().count() == limits::NOTES_A_TRACK
            && let Some((quietest, _)) = ringing().min_by(|a, b| a.1.total_cmp(&b.1))
        {
            voices[quietest].cut_short(clock);
        }
        // Only notes too short to hear can come faster than others fade.
        if voices.len() < 2 * limits::NOTES_A_TRACK {
            voices.push(voice);
        }
    }

    /// Starts the notes of a track that begin before the clock reads `until`.
    fn start_voices(&mut self, track: usize, until: f64) {
        let end = self.repeat.as_ref().map_or(f64::INFINITY, |repeat| repeat.end);
        loop {
            let index = self.players[track].next_note;
            let start = self.score.tracks[track]
                .get(index)
                .map(|note| note.start)
                .filter(|&start| start < end - SAME_TIME);
            if self.clock_at(track, start.unwrap_or(end)) >= until {
                return;
            }
            if start.is_some() {
                self.players[track].next_note += 1;
                self.start_voice(track, index);
            } else if let Some(repeat) = &self.repeat {
                self.players[track].passes += 1;
                self.go_to(track, repeat.start);
            }
        }
    }

    fn play_block(&mut self) {
        let tick = self.speed / RATE;
        let until = self.clock + BLOCK as f64 * tick;
        for track in 0..self.players.len() {
            self.start_voices(track, until);
            self.players[track].voices.retain_mut(|voice| {
                let note = &self.score.tracks[track][voice.note];
                let (block, mut gains) = voice.play(note, self.clock, tick, self.speed);
                add(&mut self.ahead, self.position, &block, gains);
                if let Timbre::Pitched(instrument) = &note.timbre
                    && voice.echo_gap > 0
                {
                    for echo in 1..=ECHOES {
                        gains = gains.map(|gain| gain * instrument.echo as f32);
                        // Each leans the other way, which gives a lone voice some room.
                        let mut leaning = gains;
                        leaning[echo % 2] *= 0.5;
                        add(&mut self.ahead, self.position + echo * voice.echo_gap, &block, leaning);
                    }
                }
                self.pending = self.pending.max(ECHOES * voice.echo_gap + BLOCK);
                !voice.is_over(until)
            });
        }
        self.clock = until;
    }
}

fn echo_frames(score: &Score, note: &Note) -> usize {
    echo_gap(note, score.seconds_a_beat(note.start)).map_or(0, |seconds| (seconds * RATE).round() as usize)
}

fn add(ring: &mut [StereoSample], at: usize, block: &[f32; BLOCK], [left, right]: StereoSample) {
    let add_each = |frames: &mut [StereoSample], samples: &[f32]| {
        for (frame, sample) in frames.iter_mut().zip(samples) {
            *frame = [frame[0] + sample * left, frame[1] + sample * right];
        }
    };
    let at = if at < ring.len() { at } else { at - ring.len() };
    let fitting = BLOCK.min(ring.len() - at);
    add_each(&mut ring[at..], block);
    add_each(ring, &block[fitting..]);
}

impl Iterator for Performer {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        if self.position.is_multiple_of(BLOCK) {
            let has_ended = self.repeat.is_none() && self.clock >= self.score.seconds();
            self.pending = self.pending.saturating_sub(BLOCK);
            self.play_block();
            if has_ended && self.pending == 0 {
                return None;
            }
        }
        let frame = std::mem::take(&mut self.ahead[self.position]);
        self.position = if self.position + 1 < self.ahead.len() { self.position + 1 } else { 0 };
        Some(frame)
    }
}
