//! Input files: a recording as text, written by hand or by `--record`.

use std::fmt::{self, Display};
use std::rc::Rc;

use serde_json::Value as Json;

use super::Recording;
use crate::assets::{FileId, Root, decode_text};
use crate::fault::{Fault, Location, Result, confusable_help, fail, quoted, shortened};
use crate::world::{Event, KeyBindings, from_json, to_json};

const FORMAT: u64 = 1;

impl Recording {
    pub fn parse(file: &str, bytes: &[u8], bindings: &KeyBindings) -> Result<Self> {
        let text = decode_text(file, bytes)?;
        let mut recording = Self::default();
        let mut events = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let mut words = Words { line, rest: line, column: 1 };
            recording.parse_line(&mut words, bindings, &mut events).map_err(|mut fault| {
                fault.help = confusable_help(line).map(String::from).or(fault.help.take());
                fault.at(|| Location::new(file, &text, number, words.column))
            })?;
        }
        events.sort_by_key(|&(step, _)| step);
        for (step, event) in events {
            recording.push(step, event);
        }
        Ok(recording)
    }

    fn parse_line(
        &mut self,
        words: &mut Words,
        bindings: &KeyBindings,
        events: &mut Vec<(u64, Event)>,
    ) -> Result<()> {
        let first = words.next().to_lowercase();
        match first.as_str() {
            _ if first.is_empty() || first.starts_with('#') || first.starts_with("//") => return Ok(()),
            "format" if words.number::<u64>("a version")? == FORMAT => {}
            "format" => {
                return Err(Fault::new(format!("this Rhaster reads input format {FORMAT}"))
                    .help("a newer replay needs a newer Rhaster"));
            }
            "seed" => self.seed = Some(words.number("a seed of 0 or more")?),
            "steps" => self.steps = Some(words.step()?),
            "scene" => self.scene = Some(words.string()?),
            "saves" => self.saves = Some(Rc::new(from_json(&words.json()?).entries()?.to_tree())),
            "file" | "library" => {
                let print = u64::from_str_radix(words.next(), 16)
                    .map_err(|_| Fault::new("expected a fingerprint in hexadecimal"))?;
                self.files.push((
                    FileId {
                        root: if first == "file" { Root::Game } else { Root::Library },
                        path: words.string()?,
                    },
                    print,
                ));
            }
            _ if first.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                words.rest = words.line;
                let step = words.step()?;
                events.extend(parse_event(words, bindings)?.into_iter().map(|event| (step, event)));
            }
            _ => {
                return Err(Fault::unknown("heading", &first, ["format", "seed", "steps", "scene", "saves"])
                    .help_or("an event begins with its step, as in: 10 down space"));
            }
        }
        words.finish()
    }
}

/// Events with no steps before them, one to a line.
pub fn parse_events(label: &str, text: &str, bindings: &KeyBindings) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let mut words = Words { line, rest: line, column: 1 };
        let parsed = parse_event(&mut words, bindings).and_then(|parsed| words.finish().map(|()| parsed));
        events.extend(parsed.map_err(|fault| fault.at(|| Location::new(label, text, number, words.column)))?);
    }
    Ok(events)
}

fn parse_event(words: &mut Words, bindings: &KeyBindings) -> Result<Vec<Event>> {
    Ok(match words.next().to_lowercase().as_str() {
        "down" => vec![Event::Down(bindings.recorded_button(words.next())?)],
        "up" => vec![Event::Up(bindings.recorded_button(words.next())?)],
        "tap" => bindings
            .recorded_button(words.next())
            .map(|button| vec![Event::Down(button), Event::Up(button)])?,
        "push" => {
            vec![Event::Push(
                bindings.recorded_button(words.next())?,
                words.number::<u8>("a percentage")?.min(100),
            )]
        }
        "mouse" => vec![Event::Mouse(words.pixel()?, words.pixel()?)],
        "wheel" => vec![Event::Wheel(words.number("a whole number of notches")?)],
        "type" => words.string()?.chars().map(Event::Typed).collect(),
        "pads" => vec![Event::Pads(words.number("a number of gamepads")?)],
        "fullscreen" => match words.next().to_lowercase().as_str() {
            "on" => vec![Event::Fullscreen(true)],
            "off" => vec![Event::Fullscreen(false)],
            _ => fail!("expected `on` or `off`"),
        },
        "blur" => vec![Event::Blur],
        "eval" => vec![Event::Eval(words.number("an entity's id, or 0")?, words.string()?)],
        other => {
            return Err(Fault::unknown(
                "event",
                other,
                ["down", "up", "tap", "push", "mouse", "wheel", "type", "pads", "fullscreen", "blur", "eval"],
            ));
        }
    })
}

struct Words<'a> {
    line: &'a str,
    rest: &'a str,
    /// Of the last word taken.
    column: usize,
}

impl<'a> Words<'a> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
        self.column = self.line[..self.line.len() - self.rest.len()].chars().count() + 1;
    }

    /// Empty at the end of the line.
    fn next(&mut self) -> &'a str {
        self.skip_space();
        let (word, rest) = self.rest.split_at(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    /// Only a comment may be left.
    fn finish(&mut self) -> Result<()> {
        match self.next() {
            extra if extra.is_empty() || extra.starts_with('#') || extra.starts_with("//") => Ok(()),
            extra => fail!("`{}` is more than this line takes", shortened(extra)),
        }
    }

    fn number<T: std::str::FromStr>(&mut self, expected: &str) -> Result<T> {
        let word = self.next();
        word.parse().map_err(|_| {
            Fault::new(if word.is_empty() {
                format!("expected {expected}")
            } else {
                format!("expected {expected}, found `{}`", shortened(word))
            })
        })
    }

    fn step(&mut self) -> Result<u64> {
        self.number::<u64>("a whole number of steps, 0 or more").map(|step| step.min(1 << 62))
    }

    fn pixel(&mut self) -> Result<i64> {
        crate::world::Value::Float(self.number("a position in pixels")?).whole()
    }

    fn json(&mut self) -> Result<Json> {
        self.skip_space();
        serde_json::from_str(std::mem::take(&mut self.rest))
            .map_err(|error| Fault::new(format!("this is not valid JSON: {error}")))
    }

    /// The rest of the line, which may be in JSON's quotes.
    fn string(&mut self) -> Result<String> {
        self.skip_space();
        if self.rest.starts_with('"') {
            Ok(self.json()?.as_str().unwrap_or("").into())
        } else {
            Ok(std::mem::take(&mut self.rest).trim_end().into())
        }
    }
}

impl Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "format {FORMAT}\nseed {}", self.seed.unwrap_or(0))?;
        if let Some(scene) = &self.scene {
            let is_plain = scene.chars().all(char::is_alphanumeric);
            writeln!(f, "scene {}", if is_plain { scene.clone() } else { quoted(scene) })?;
        }
        if let Some(steps) = self.steps {
            writeln!(f, "steps {steps}")?;
        }
        let saves = self
            .saves
            .iter()
            .flat_map(|saves| saves.iter())
            .map(|(name, value)| (name.clone(), value.clone()));
        writeln!(f, "saves {}", to_json(&crate::world::Value::map(saves)))?;
        for (file, print) in &self.files {
            writeln!(
                f,
                "{} {print:016x} {}",
                if file.root == Root::Game { "file" } else { "library" },
                quoted(&file.path)
            )?;
        }
        self.events().try_for_each(|(step, event)| match event {
            Event::Down(button) => writeln!(f, "{step} down {}", button.name()),
            Event::Up(button) => writeln!(f, "{step} up {}", button.name()),
            Event::Push(button, percent) => writeln!(f, "{step} push {} {percent}", button.name()),
            Event::Mouse(x, y) => writeln!(f, "{step} mouse {x} {y}"),
            Event::Wheel(notches) => writeln!(f, "{step} wheel {notches}"),
            Event::Typed(c) => writeln!(f, "{step} type {}", quoted(&c.to_string())),
            Event::Pads(count) => writeln!(f, "{step} pads {count}"),
            Event::Fullscreen(is_on) => {
                writeln!(f, "{step} fullscreen {}", if *is_on { "on" } else { "off" })
            }
            Event::Blur => writeln!(f, "{step} blur"),
            Event::Eval(this, code) => writeln!(f, "{step} eval {this} {}", quoted(code)),
        })
    }
}
