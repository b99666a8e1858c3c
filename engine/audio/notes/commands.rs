//! Reads the text of one track into commands, each with the byte that it starts at.

use std::ops::RangeInclusive;

use crate::fault::{Fault, confusable_help, shortened};
use crate::limits;

/// A fault, and the byte of the track's text that it is at.
pub type Located<T> = Result<T, (usize, Fault)>;

pub const LOUDEST: u32 = 15;
/// `q` counts in these parts of a note.
pub const GATE_PARTS: u32 = 8;
pub const OCTAVES: RangeInclusive<u32> = 0..=9;

#[derive(Clone, Copy)]
pub struct Length {
    /// 4 is a quarter note. With none, `l` says.
    division: Option<u32>,
    dots: i32,
}

impl Length {
    pub fn beats(self, usual_beats: f64) -> f64 {
        let plain = self.division.map_or(usual_beats, |division| 4.0 / f64::from(division));
        plain * (2.0 - libm::ldexp(1.0, -self.dots))
    }
}

#[derive(Clone, Copy)]
pub enum Command<'a> {
    /// In semitones above the octave's C.
    Note(i32, Length),
    Rest(Length),
    /// `&`, before another note.
    Join,
    /// `&`, before a bare length.
    Lengthen(Length),
    Octave(u32),
    ShiftOctave(i32),
    UsualLength(Length),
    Tempo(u32),
    Volume(u32),
    Gate(u32),
    Instrument(&'a str),
    /// With the index of its `]`.
    StartRepeat {
        end: usize,
    },
    LeaveLastPass,
    EndRepeat {
        passes: u32,
    },
    LoopStart,
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let taken = &self.rest[..self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len())];
        self.rest = &self.rest[taken.len()..];
        taken
    }

    /// Passes over space, bar lines and comments.
    fn next_letter(&mut self) -> Option<(usize, char)> {
        loop {
            self.take_while(|c| c.is_whitespace() || c == '|');
            if !self.rest.starts_with("//") {
                break;
            }
            self.take_while(|c| c != '\n');
        }
        let at = self.at();
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some((at, letter))
    }

    fn has_number(&self) -> bool {
        self.rest.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit())
    }

    /// `what` is the subject of a message.
    fn optional_number(&mut self, what: &str, range: RangeInclusive<u32>) -> Located<Option<u32>> {
        if !self.has_number() {
            return Ok(None);
        }
        self.take_while(|c| c == ' ');
        let at = self.at();
        let digits = self.take_while(|c| c.is_ascii_digit());
        let number = digits.parse().ok().filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| {
            let fault = Fault::new(format!("{what} cannot be {}", shortened(digits)));
            (at, fault.help(format!("write a number from {} to {}", range.start(), range.end())))
        })
    }

    /// The one that must follow the letter just read.
    fn number(&mut self, what: &str, range: RangeInclusive<u32>, example: &str) -> Located<u32> {
        let at = self.at() - 1;
        self.optional_number(what, range)?.ok_or_else(|| (at, needs_number(what, example)))
    }

    fn length(&mut self) -> Located<Length> {
        const MOST_DOTS: usize = 8;
        let division = self.optional_number("a length", 1..=192)?;
        let at = self.at();
        match self.take_while(|c| c == '.').len() {
            dots @ ..=MOST_DOTS => Ok(Length { division, dots: dots as i32 }),
            _ => Err((
                at,
                Fault::new(format!("a length has {MOST_DOTS} dots at most")).help("tie it with `&`"),
            )),
        }
    }

    fn note(&mut self, letter: char) -> Located<Command<'a>> {
        let natural = [9, 11, 0, 2, 4, 5, 7][letter as usize - 'a' as usize];
        let signs = self.take_while(|c| matches!(c, '+' | '#' | '-')).bytes();
        let semitones = signs.fold(natural, |sum: i32, sign| sum + if sign == b'-' { -1 } else { 1 });
        Ok(Command::Note(semitones, self.length()?))
    }

    fn command(&mut self, at: usize, letter: char) -> Located<Command<'a>> {
        Ok(match letter.to_ascii_lowercase() {
            letter @ 'a'..='g' => self.note(letter)?,
            'r' => Command::Rest(self.length()?),
            '&' if self.has_number() => Command::Lengthen(self.length()?),
            '&' => Command::Join,
            'o' => Command::Octave(self.number("an octave", OCTAVES, "o4")?),
            '>' => Command::ShiftOctave(1),
            '<' => Command::ShiftOctave(-1),
            'l' if self.has_number() => Command::UsualLength(self.length()?),
            'l' => return Err((at, needs_number("a length", "l8"))),
            't' => Command::Tempo(self.number("a tempo", 1..=999, "t120")?),
            'v' => Command::Volume(self.number("a volume", 0..=LOUDEST, "v12")?),
            'q' => Command::Gate(self.number("the eighths of a note that sound", 1..=GATE_PARTS, "q6")?),
            '@' => match self.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
                "" => return Err((at, Fault::new("`@` needs an instrument's name").help("write `@pulse`"))),
                name => Command::Instrument(name),
            },
            '[' => Command::StartRepeat { end: 0 },
            ':' => Command::LeaveLastPass,
            ']' => {
                let passes = self.optional_number("the count of a repeat", 1..=limits::REPEAT_PASSES)?;
                Command::EndRepeat { passes: passes.unwrap_or(2) }
            }
            '$' => Command::LoopStart,
            _ => return Err((at, stray(letter))),
        })
    }
}

fn needs_number(what: &str, example: &str) -> Fault {
    Fault::new(format!("`{}` needs a number: {what}", &example[..1])).help(format!("write `{example}`"))
}

fn stray(letter: char) -> Fault {
    let help = match letter.to_ascii_lowercase() {
        '0'..='9' | '.' => "a length goes once after its note or rest, as in `c8.`",
        '+' | '#' | '-' => {
            "a sharp or flat goes between a note and its length, as in `c+8`; a comment starts with `//`"
        }
        '♯' | '♭' => "write `c+` for a sharp, and `d-` for a flat",
        '^' | '~' => "tie with `&`, as in `c4&8`",
        'h' => "write `b`",
        'p' => "a rest is `r`",
        '(' | ')' | '{' | '}' => "a repeat is `[c d]2`, and a triplet is `c12 d12 e12`",
        ',' | ';' | '\'' | '"' => "a track plays one note at a time; put each track in a string of its own",
        _ => confusable_help(letter.encode_utf8(&mut [0; 4]))
            .unwrap_or("notes are `a` to `g` and a rest is `r`; `rhaster show sound` lists the rest"),
    };
    Fault::new(format!("`{letter}` means nothing here in notes")).help(help)
}

/// In the result, every repeat is closed.
pub fn read(text: &str) -> Located<Vec<(usize, Command<'_>)>> {
    let mut reader = Reader { text, rest: text };
    let mut commands: Vec<(usize, Command)> = Vec::new();
    // The index of each `[` that is open.
    let mut open = Vec::new();
    while let Some((at, letter)) = reader.next_letter() {
        let command = reader.command(at, letter)?;
        let index = commands.len();
        match command {
            _ if index == limits::NOTE_COMMANDS => return Err((at, too_many_commands())),
            Command::StartRepeat { .. } => open.push(index),
            Command::LeaveLastPass if open.is_empty() => {
                let fault = Fault::new("`:` stands only in a repeat, where its last pass ends");
                return Err((at, fault.help("`[c d : e]2` plays c d e c d")));
            }
            Command::EndRepeat { .. } => {
                let unopened = || (at, Fault::new("this `]` has no `[`").help("write a repeat as `[c d]2`"));
                commands[open.pop().ok_or_else(unopened)?].1 = Command::StartRepeat { end: index };
            }
            _ => {}
        }
        commands.push((at, command));
    }
    match open.last() {
        Some(&start) => {
            Err((commands[start].0, Fault::new("this `[` is never closed").help("end the repeat with `]2`")))
        }
        None => Ok(commands),
    }
}

pub fn too_many_commands() -> Fault {
    let limit = limits::shown::NOTE_COMMANDS;
    Fault::new(format!("with its repeats, the piece has more than the limit of {limit} notes and commands"))
        .help("repeat less: music loops by itself")
}
