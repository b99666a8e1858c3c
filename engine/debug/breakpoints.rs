//! A breakpoint: the statement that it stands on, and whether reaching that stops the run or writes a line.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::literal;
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::script::{Game, Host, Moment, StackFrame, StatementLines};
use crate::world::Value;

/// As the user gave it. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BreakpointSpec {
    pub line: usize,
    pub column: Option<usize>,
    pub condition: Option<String>,
    /// Such as `5`, `>= 5` or `% 5`.
    pub hits: Option<String>,
    /// With one, it writes this and does not stop. What stands in `{braces}` is evaluated.
    pub log: Option<String>,
}

#[derive(Clone)]
pub struct Breakpoint {
    pub id: u64,
    pub spec: BreakpointSpec,
    /// What messages call its script.
    pub file: String,
    /// The script when the breakpoint was set, and where in that its statement starts.
    text: Rc<str>,
    pub line: usize,
    pub column: usize,
    hit_rule: Option<HitRule>,
    /// How often it had been reached before each step, so that going back takes hits back.
    hits_before: BTreeMap<Option<u64>, u64>,
    /// There is none in a step from before it was set.
    hits: Option<u64>,
    /// Its script, line and column in the version of the game that it last ran in.
    bound: (Weak<Game>, Option<(usize, usize, usize)>),
}

#[derive(Clone, Copy)]
struct HitRule {
    holds: fn(u64, u64) -> bool,
    number: u64,
}

impl HitRule {
    fn parse(text: &str) -> Result<Self> {
        let digits = text.trim_start_matches(['<', '>', '=', '%', ' ']);
        let holds: Option<fn(u64, u64) -> bool> = match text[..text.len() - digits.len()].trim() {
            "" | "=" | "==" => Some(|hits, number| hits == number),
            ">=" => Some(|hits, number| hits >= number),
            ">" => Some(|hits, number| hits > number),
            "<=" => Some(|hits, number| hits <= number),
            "<" => Some(|hits, number| hits < number),
            "%" => Some(u64::is_multiple_of),
            _ => None,
        };
        let rule = holds.zip(digits.trim().parse().ok()).map(|(holds, number)| Self { holds, number });
        rule.ok_or_else(|| {
            Fault::new(format!("`{text}` is not a hit count")).help("write 5, >= 5, < 5 or % 5")
        })
    }
}

/// What comes of reaching a breakpoint.
pub enum Reaction {
    /// With the fault of its condition, if that is why.
    Stop(Option<Fault>),
    Log(String),
}

impl Breakpoint {
    /// It moves on to the first statement from its line on. `statements` are those of `text`.
    pub fn new(
        id: u64,
        spec: BreakpointSpec,
        file: &str,
        text: &Rc<str>,
        statements: &StatementLines,
    ) -> Result<Self> {
        let wanted = (spec.line, spec.column.unwrap_or(0));
        let all = &statements.in_functions;
        let next = all.get(all.partition_point(|&start| start < wanted));
        let on_line =
            next.filter(|start| start.0 == spec.line).or(all.iter().rfind(|start| start.0 == spec.line));
        if on_line.is_none() && statements.at_top_level.contains(&spec.line) {
            return Err(Fault::new(
                "the top level of a script runs while the game loads, and cannot be stopped",
            )
            .help("put the breakpoint in a function"));
        }
        let Some(&(line, column)) = on_line.or(next) else {
            fail!("there is no statement on this line or after it")
        };
        let expressions = spec.log.iter().flat_map(|log| log_parts(log)).filter_map(|(_, code)| code);
        spec.condition.as_deref().into_iter().chain(expressions).try_for_each(|code| {
            StatementLines::check_syntax(code)
                .map_err(|fault| Fault::new(format!("`{code}`: {}", fault.message)))
        })?;
        Ok(Self {
            id,
            hit_rule: spec.hits.as_deref().map(HitRule::parse).transpose()?,
            spec,
            file: file.into(),
            text: text.clone(),
            line,
            column,
            hits_before: BTreeMap::new(),
            hits: None,
            bound: (Weak::new(), None),
        })
    }

    /// For the same breakpoint, set again.
    pub(super) fn keep_hits_of(&mut self, earlier: &mut Self) {
        self.hits_before = std::mem::take(&mut earlier.hits_before);
    }

    pub(super) fn forget_hits(&mut self) {
        self.hits_before.clear();
    }

    /// Its script, line and column in a version of the game, whose text may differ from the one that it was set in.
    pub fn find_in(&self, game: &Game) -> Option<(usize, usize, usize)> {
        let index = game.scripts.iter().position(|script| script.label == self.file)?;
        let text = &game.scripts[index].text;
        if **text == *self.text {
            return Some((index, self.line, self.column));
        }
        let line = same_line(&self.text, text, self.line)?;
        let statements = StatementLines::of(&self.file, text).ok()?.in_functions;
        let on_line = || statements.iter().filter(|start| start.0 == line);
        let (_, column) = on_line()
            .find(|start| self.spec.column.is_some() && start.1 == self.column)
            .or(on_line().next())?;
        Some((index, line, *column))
    }

    pub(super) fn begin_step(&mut self, game: &Rc<Game>, step: Option<u64>, is_forward: bool) {
        if !std::ptr::eq(self.bound.0.as_ptr(), &**game) {
            self.bound = (Rc::downgrade(game), self.find_in(game));
        }
        self.hits = self.hits_before.get(&step).copied().or(is_forward.then_some(0));
        if is_forward {
            self.note_hits_before(step);
        }
    }

    pub(super) fn note_hits_before(&mut self, step: Option<u64>) {
        const STEPS_KEPT: u64 = (limits::REWIND_SECONDS + 2) * limits::STEPS_A_SECOND as u64;
        if let (Some(hits), Some(_)) = (self.hits, self.hit_rule) {
            self.hits_before.insert(step, hits);
            if self.hits_before.len() as u64 > STEPS_KEPT {
                self.hits_before.pop_first();
            }
        }
    }

    pub(super) fn is_at(&self, script: usize, line: usize, column: usize) -> bool {
        self.bound.1 == Some((script, line, column))
    }

    /// Only a hit on which its condition holds is counted.
    pub(super) fn reach(&mut self, moment: &mut Moment) -> Option<Reaction> {
        let needs_frame = self.spec.condition.is_some() || self.spec.log.is_some();
        let frame = if needs_frame { moment.frames().next() } else { None };
        match self.spec.condition.as_deref().map(|condition| holds(moment.host, condition, frame.as_ref())) {
            Some(Ok(false)) => return None,
            Some(Err(fault)) => return Some(Reaction::Stop(Some(fault))),
            _ => {}
        }
        self.hits = self.hits.map(|hits| hits + 1);
        if let Some(HitRule { holds, number }) = self.hit_rule {
            self.hits.filter(|&hits| holds(hits, number))?;
        }
        let Some(log) = &self.spec.log else { return Some(Reaction::Stop(None)) };
        let mut line = String::new();
        for (text, code) in log_parts(log) {
            line += text;
            line.extend(code.map(|code| match moment.host.look(code, frame.as_ref()) {
                Ok(Value::Str(text)) => text.to_string(),
                Ok(value) => literal(moment.host, &value),
                Err(fault) => format!("<{}>", fault.message),
            }));
        }
        Some(Reaction::Log(line))
    }
}

pub(super) fn holds(host: &mut Host, condition: &str, frame: Option<&StackFrame>) -> Result<bool> {
    let outcome = host.look(condition, frame).and_then(|value| value.flag());
    outcome.map_err(|fault| fault.prefixed(format!("the condition `{condition}` failed")))
}

/// Each stretch of plain text, with the expression after it.
fn log_parts(mut log: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let whole = Some(log).filter(|log| !log.is_empty())?;
        let braces = whole.find('{').and_then(|open| {
            let mut depth = 0;
            let mut is_quoted = false;
            let closes = |c: char| {
                is_quoted ^= c == '"';
                depth += if is_quoted { 0 } else { i32::from(c == '{') - i32::from(c == '}') };
                depth == 0
            };
            Some((open, open + whole[open..].find(closes)?))
        });
        log = braces.map_or("", |(_, close)| &whole[close + 1..]);
        Some(braces.map_or((whole, None), |(open, close)| (&whole[..open], Some(&whole[open + 1..close]))))
    })
}

/// What a line of `old` has become in `new`, even if it was edited.
fn same_line(old: &str, new: &str, line: usize) -> Option<usize> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    let edits = capture_diff_slices(Algorithm::Myers, &old, &new);
    let edit = edits.iter().find(|edit| edit.old_range().contains(&(line - 1)))?;
    let offset = line - 1 - edit.old_range().start;
    let is_kept = !matches!(edit, DiffOp::Delete { .. });
    is_kept.then(|| (edit.new_range().start + offset + 1).min(edit.new_range().end))
}
