//! A whole piece: its parts under one tempo, with every time in seconds.
//!
//! Each time is worked out from the note's beat, and never by adding up samples, so tracks cannot drift apart.

use std::ops::Range;

use super::instrument::Timbre;
use super::part::{Mark, Note, Part};
use super::voice::{ringing_seconds, strength};
use crate::fault::{Fault, Result};
use crate::limits;

const USUAL_TEMPO: u32 = 120;
/// Beats that are closer differ only by the rounding of thirds and fifths.
const SAME_BEAT: f64 = 1e-5;

/// An error or a warning, and the byte of a track's text that it is at.
#[derive(Debug)]
pub struct Mistake {
    pub track: usize,
    pub at: usize,
    pub fault: Fault,
}

/// A stretch at one tempo.
#[derive(Clone, Copy)]
struct Tempo {
    beat: f64,
    seconds: f64,
    seconds_a_beat: f64,
}

pub struct Score {
    pub(super) tracks: Vec<Vec<Note>>,
    /// In order. The first is at beat 0.
    tempos: Vec<Tempo>,
    /// From any `$` to the end of the longest track.
    pub repeat: Range<f64>,
    /// When the last release and echo are over. It is never before the end.
    pub ringing_seconds: f64,
    /// Roughly the RMS level of the loudest note.
    pub loudness: f32,
    /// The commands that were followed, which is the work that it took.
    pub commands: usize,
    pub warnings: Vec<Mistake>,
}

impl Score {
    /// `find` gives what each `@` names.
    pub fn read(texts: &[&str], find: &dyn Fn(&str) -> Result<Timbre>) -> Result<Self, Mistake> {
        if texts.len() > limits::TRACKS {
            let fault = Fault::new(format!("there are more tracks than the limit of {}", limits::TRACKS));
            let fault = fault.help("join tracks that never sound together");
            return Err(Mistake { track: limits::TRACKS, at: 0, fault });
        }
        let mut allowance = limits::NOTE_COMMANDS;
        let read = |(track, text): (usize, &&str)| {
            Part::read(text, find, &mut allowance).map_err(|(at, fault)| Mistake { track, at, fault })
        };
        let parts = texts.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut warnings = unequal_lengths(&parts);
        let mut score = Self {
            tracks: Vec::new(),
            tempos: tempos(&parts, &mut warnings),
            repeat: 0.0..0.0,
            ringing_seconds: 0.0,
            loudness: 0.0,
            commands: limits::NOTE_COMMANDS - allowance,
            warnings,
        };
        let (longest, beats) = longest(&parts);
        score.repeat = score.seconds_at(loop_start(&parts, beats)?)..score.seconds_at(beats);
        if score.seconds() > limits::MUSIC_SECONDS as f64 {
            let fault =
                Fault::new(format!("it lasts more than the limit of {}", limits::shown::MUSIC_SECONDS));
            return Err(Mistake {
                track: longest,
                at: 0,
                fault: fault.help("repeat less: music loops by itself"),
            });
        }
        score.ringing_seconds = score.seconds();
        parts.into_iter().for_each(|part| score.add_track(part.notes));
        Ok(score)
    }

    fn add_track(&mut self, mut notes: Vec<Note>) {
        for note in &mut notes {
            let slurs = note.slurs.iter_mut().map(|(time, _)| time);
            slurs.chain([&mut note.start, &mut note.end]).for_each(|time| *time = self.seconds_at(*time));
            let ringing = ringing_seconds(note, self.seconds_a_beat(note.start));
            self.ringing_seconds = self.ringing_seconds.max(note.start + ringing);
            self.loudness = self.loudness.max(strength(note));
        }
        self.tracks.push(notes);
    }

    /// As written, without the last release and echo.
    pub fn seconds(&self) -> f64 {
        self.repeat.end
    }

    fn last_tempo(&self, has_begun: impl Fn(&Tempo) -> bool) -> Tempo {
        self.tempos[self.tempos.partition_point(has_begun).saturating_sub(1)]
    }

    fn seconds_at(&self, beat: f64) -> f64 {
        let tempo = self.last_tempo(|tempo| tempo.beat <= beat);
        tempo.seconds + (beat - tempo.beat) * tempo.seconds_a_beat
    }

    /// The time of the beat that an `earlier` version has reached after `seconds`.
    pub fn same_beat(&self, earlier: &Self, seconds: f64) -> f64 {
        let tempo = earlier.last_tempo(|tempo| tempo.seconds <= seconds);
        self.seconds_at(tempo.beat + (seconds - tempo.seconds) / tempo.seconds_a_beat)
    }

    pub(super) fn seconds_a_beat(&self, seconds: f64) -> f64 {
        self.last_tempo(|tempo| tempo.seconds <= seconds + SAME_BEAT).seconds_a_beat
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.commands * size_of::<Note>()
    }
}

/// The first of the longest tracks, and its beats.
fn longest(parts: &[Part]) -> (usize, f64) {
    let lengths = parts.iter().map(|part| part.beats).enumerate();
    lengths.fold((0, 0.0), |longest, next| if next.1 > longest.1 + SAME_BEAT { next } else { longest })
}

fn shown_beats(beats: f64) -> String {
    let rounded = (beats * 1000.0).round() / 1000.0;
    format!("{rounded} {}", if rounded == 1.0 { "beat" } else { "beats" })
}

/// The warning is at each track that differs from most, since that is where the slip is likely to be.
fn unequal_lengths(parts: &[Part]) -> Vec<Mistake> {
    // A track that only sets the tempo has no length to get wrong.
    let played = || parts.iter().map(|part| part.beats).enumerate().filter(|&(_, beats)| beats > 0.0);
    let alike = |beats: f64| played().filter(|(_, other)| (other - beats).abs() < SAME_BEAT).count();
    let Some((model, usual)) = played().rev().max_by_key(|&(_, beats)| alike(beats)) else {
        return Vec::new();
    };
    let warning = |(track, beats): (usize, f64)| {
        let fault = Fault::new(format!(
            "track {} lasts {}, but track {} lasts {}",
            track + 1,
            shown_beats(beats),
            model + 1,
            shown_beats(usual)
        ));
        let gap = shown_beats((beats - usual).abs());
        let help = format!("the shorter is silent for the last {gap}; if that is meant, end it with rests");
        Mistake { track, at: 0, fault: fault.help(help).warning() }
    };
    played().filter(|(_, beats)| (beats - usual).abs() >= SAME_BEAT).map(warning).collect()
}

fn tempos(parts: &[Part], warnings: &mut Vec<Mistake>) -> Vec<Tempo> {
    let of_track = |(track, part): (usize, &Part)| {
        Vec::from_iter(part.tempos.iter().map(|&(mark, tempo)| (mark, track, tempo)))
    };
    let mut marks = Vec::from_iter(parts.iter().enumerate().flat_map(of_track));
    marks.sort_by(|a, b| a.0.beat.total_cmp(&b.0.beat));
    let mut tempos = vec![Tempo { beat: 0.0, seconds: 0.0, seconds_a_beat: 60.0 / f64::from(USUAL_TEMPO) }];
    let mut clash = None;
    for together in marks.chunk_by_mut(|a, b| b.0.beat - a.0.beat < SAME_BEAT) {
        // The first track has its way, and within a track the last word.
        together.sort_by_key(|&(_, track, _)| track);
        let mut by_track = together.chunk_by(|a, b| a.1 == b.1).map(|marks| marks[marks.len() - 1]);
        let Some((Mark { beat, .. }, first, tempo)) = by_track.next() else { continue };
        if let Some((Mark { at, .. }, track, _)) = by_track.find(|other| other.2 != tempo && clash.is_none())
        {
            let fault =
                Fault::new(format!("track {} sets `t{tempo}` on the same beat, and that holds", first + 1));
            clash = Some(Mistake {
                track,
                at,
                fault: fault.help("a tempo is for all tracks: set it in one").warning(),
            });
        }
        let last = tempos[tempos.len() - 1];
        let seconds = last.seconds + (beat - last.beat) * last.seconds_a_beat;
        tempos.push(Tempo { beat, seconds, seconds_a_beat: 60.0 / f64::from(tempo) });
    }
    warnings.extend(clash);
    tempos
}

/// In beats.
fn loop_start(parts: &[Part], end: f64) -> Result<f64, Mistake> {
    let mut first = None;
    for (track, part) in parts.iter().enumerate() {
        for &Mark { beat, at } in &part.loop_starts {
            let start: f64 = *first.get_or_insert(beat);
            let fault = if (beat - start).abs() >= SAME_BEAT {
                let [here, there] = [beat, start].map(shown_beats);
                Fault::new(format!("this `$` comes after {here}, but another after {there}"))
                    .help("the loop is for all tracks: mark it once, outside any repeat")
            } else if end - beat < SAME_BEAT {
                Fault::new("nothing follows this `$`").help("put it where the loop starts")
            } else {
                continue;
            };
            return Err(Mistake { track, at, fault });
        }
    }
    Ok(first.unwrap_or(0.0))
}
