//! Follows the commands of one track, repeats and all, to its notes. Times are in beats: quarter notes.

use super::commands::{self, Command, GATE_PARTS, LOUDEST, Located, OCTAVES, too_many_commands};
use super::instrument::{Instrument, Timbre};
use crate::fault::{Fault, Result};

/// Times are in beats in a [`Part`], and in seconds in a score.
#[derive(Clone)]
pub struct Note {
    pub start: f64,
    /// When it is let go.
    pub end: f64,
    /// As MIDI counts: 69 is 440 Hz.
    pub key: i32,
    pub volume: f32,
    pub timbre: Timbre,
    /// The keys that it moves on to without being struck again, each with its time.
    pub slurs: Vec<(f64, i32)>,
}

/// A beat, and the byte of the track's text that says something of it.
#[derive(Clone, Copy)]
pub struct Mark {
    pub beat: f64,
    pub at: usize,
}

#[derive(Default)]
pub struct Part {
    pub notes: Vec<Note>,
    pub tempos: Vec<(Mark, u32)>,
    pub loop_starts: Vec<Mark>,
    pub beats: f64,
}

struct Repeat {
    start: usize,
    end: usize,
    passes_left: u32,
}

/// What a `&` would join on to.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Note,
    Rest,
}

struct Follower<'a> {
    find: &'a dyn Fn(&str) -> Result<Timbre>,
    part: Part,
    octave: u32,
    usual_beats: f64,
    volume: u32,
    gate: u32,
    timbre: Timbre,
    last: Last,
    /// Where the `&` is that waits for its note.
    join: Option<usize>,
}

impl Part {
    /// Each command that is followed takes one from `allowance`.
    pub fn read(text: &str, find: &dyn Fn(&str) -> Result<Timbre>, allowance: &mut usize) -> Located<Self> {
        let commands = commands::read(text)?;
        let mut follower = Follower {
            find,
            part: Self::default(),
            octave: 4,
            usual_beats: 1.0,
            volume: 12,
            gate: GATE_PARTS,
            timbre: Timbre::of(Instrument::PLAIN),
            last: Last::Nothing,
            join: None,
        };
        let mut repeats: Vec<Repeat> = Vec::new();
        let mut next = 0;
        while let Some(&(at, command)) = commands.get(next) {
            let outermost = || repeats.first().map_or(at, |repeat| commands[repeat.end].0);
            *allowance = allowance.checked_sub(1).ok_or_else(|| (outermost(), too_many_commands()))?;
            next += 1;
            match (command, repeats.last_mut()) {
                (Command::StartRepeat { end }, _)
                    if let (_, Command::EndRepeat { passes }) = commands[end] =>
                {
                    repeats.push(Repeat { start: next, end, passes_left: passes - 1 })
                }
                (Command::LeaveLastPass, Some(Repeat { end, passes_left: 0, .. })) => next = *end,
                (Command::EndRepeat { .. }, Some(Repeat { passes_left: 0, .. })) => drop(repeats.pop()),
                (Command::EndRepeat { .. }, Some(repeat)) => {
                    repeat.passes_left -= 1;
                    next = repeat.start;
                }
                _ => follower.follow(at, command)?,
            }
        }
        follower.refuse_join("the track ends")?;
        Ok(follower.part)
    }
}

impl Follower<'_> {
    fn follow(&mut self, at: usize, command: Command) -> Located<()> {
        let mark = Mark { beat: self.part.beats, at };
        match command {
            Command::Join | Command::Lengthen(_) if self.last == Last::Nothing || self.join.is_some() => {
                return Err((at, Fault::new("this `&` follows no note").help("write a tie as `c4&c8`")));
            }
            Command::Join => self.join = Some(at),
            Command::Lengthen(length) => self.go_on(length.beats(self.usual_beats)),
            Command::Note(semitones, length) => {
                self.start_note(at, semitones)?;
                self.go_on(length.beats(self.usual_beats));
            }
            Command::Rest(length) => {
                self.start(Last::Rest, "a rest comes next")?;
                self.go_on(length.beats(self.usual_beats));
            }
            Command::Octave(octave) => self.octave = octave,
            Command::ShiftOctave(by) => {
                let octave = self.octave.checked_add_signed(by).filter(|octave| OCTAVES.contains(octave));
                self.octave = octave.ok_or_else(|| (at, off_the_keyboard()))?;
            }
            Command::UsualLength(length) => self.usual_beats = length.beats(self.usual_beats),
            Command::Tempo(tempo) => self.part.tempos.push((mark, tempo)),
            Command::Volume(volume) => {
                self.refuse_join("the volume changes")?;
                self.volume = volume;
            }
            Command::Gate(gate) => self.gate = gate,
            Command::Instrument(name) => {
                self.refuse_join("the instrument changes")?;
                self.timbre = (self.find)(name).map_err(|fault| (at, fault))?;
            }
            Command::LoopStart => self.part.loop_starts.push(mark),
            Command::StartRepeat { .. } | Command::LeaveLastPass | Command::EndRepeat { .. } => {}
        }
        Ok(())
    }

    fn refuse_join(&self, instead: &str) -> Located<()> {
        let Some(at) = self.join else { return Ok(()) };
        let fault = Fault::new(format!("this `&` joins nothing, as {instead}"));
        Err((at, fault.help("take it away, or write a tie as `c4&c8`")))
    }

    /// Says whether it is joined to the last, which must then be of its own kind.
    fn start(&mut self, kind: Last, instead: &str) -> Located<bool> {
        if std::mem::replace(&mut self.last, kind) != kind {
            self.refuse_join(instead)?;
        }
        Ok(self.join.take().is_some())
    }

    fn start_note(&mut self, at: usize, semitones: i32) -> Located<()> {
        const KEYS: std::ops::Range<i32> = 11..133;
        let key = 12 * (self.octave as i32 + 1) + semitones;
        if !KEYS.contains(&key) {
            return Err((at, off_the_keyboard()));
        }
        let start = self.part.beats;
        let is_joined = self.start(Last::Note, "a note comes after a rest")?;
        match self.part.notes.last_mut().filter(|_| is_joined) {
            Some(note) if note.last_key().1 == key => {}
            Some(note) if !matches!(note.timbre, Timbre::Drums) => note.slurs.push((start, key)),
            _ => self.part.notes.push(Note {
                start,
                end: start,
                key,
                volume: self.volume as f32 / LOUDEST as f32,
                timbre: self.timbre.clone(),
                slurs: Vec::new(),
            }),
        }
        Ok(())
    }

    /// Makes the last note or rest longer.
    fn go_on(&mut self, beats: f64) {
        self.part.beats += beats;
        if let Some(note) = self.part.notes.last_mut().filter(|_| self.last == Last::Note) {
            let (since, _) = note.last_key();
            note.end = since + (self.part.beats - since) * f64::from(self.gate) / f64::from(GATE_PARTS);
        }
    }
}

impl Note {
    fn last_key(&self) -> (f64, i32) {
        self.slurs.last().copied().unwrap_or((self.start, self.key))
    }
}

fn off_the_keyboard() -> Fault {
    Fault::new(format!("this goes beyond octaves {} to {}", OCTAVES.start(), OCTAVES.end()))
        .help("`>` and `<` last until the next `o`, and add up in a repeat")
}
