//! The breakpoints as the editor has set them, and what it has been told of each.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::sources::{Source, SourceId, Sources};
use super::variables::watched;
use crate::debug::{Breakpoint, BreakpointSpec, Debugger, Watch};
use crate::fault::{Fault, Result};
use crate::script::{Game, StatementLines};

#[derive(Deserialize)]
pub struct SetBreakpoints {
    source: Source,
    #[serde(default)]
    breakpoints: Vec<Wanted>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: usize,
    column: Option<usize>,
    data_id: String,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Deserialize)]
pub struct SetWatches {
    breakpoints: Vec<Wanted>,
}

#[derive(Deserialize)]
pub struct Filters {
    filters: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lines {
    source: Source,
    line: usize,
    end_line: Option<usize>,
}

struct File {
    source: SourceId,
    /// When they were set.
    text: String,
    entries: Vec<Entry>,
}

struct Entry {
    id: u64,
    spec: BreakpointSpec,
    told: Json,
}

#[derive(Default)]
pub struct Breakpoints {
    files: Vec<File>,
    watches: Vec<(u64, Wanted)>,
    ignores_errors: bool,
    last_id: u64,
}

/// Some editors send an empty text for none.
fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

fn refused(id: u64, fault: &Fault) -> Json {
    json!({ "id": id, "verified": false, "message": fault.one_line() })
}

impl File {
    fn breakpoints(&self, label: &str) -> Vec<Result<Breakpoint>> {
        let text = Rc::from(self.text.as_str());
        let statements = StatementLines::of(label, &text);
        let make = |entry: &Entry| {
            Breakpoint::new(
                entry.id,
                entry.spec.clone(),
                label,
                &text,
                statements.as_ref().map_err(Fault::clone)?,
            )
        };
        self.entries.iter().map(make).collect()
    }
}

/// A column is given only if one was asked for, or the editor would show the breakpoint inside its line.
fn verified(sources: &Sources, breakpoint: &Breakpoint, text: &str, line: usize, column: usize) -> Json {
    let [line, column] = sources.to_editor(text, line, column);
    let mut told = json!({ "id": breakpoint.id, "verified": true, "line": line });
    if breakpoint.spec.column.is_some() {
        told["column"] = column.into();
    }
    told
}

impl Breakpoints {
    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// They are judged by the file alone, since the game may not have been named yet.
    pub fn set(&mut self, sources: &Sources, request: SetBreakpoints) -> Result<Json> {
        let source = sources.identify(&request.source)?;
        self.files.retain(|file| file.source != source);
        let (label, text) = match sources.open(&request.source) {
            Ok(opened) => opened,
            Err(fault) => {
                let all = Vec::from_iter(request.breakpoints.iter().map(|_| refused(self.next_id(), &fault)));
                return Ok(json!({ "breakpoints": all }));
            }
        };
        let mut file = File { source, text, entries: Vec::new() };
        for wanted in request.breakpoints {
            let line = sources.line_from_editor(wanted.line);
            let spec = BreakpointSpec {
                line,
                column: wanted.column.map(|column| sources.column_from_editor(&file.text, line, column)),
                condition: given(wanted.condition),
                hits: given(wanted.hit_condition),
                log: given(wanted.log_message),
            };
            file.entries.push(Entry { id: self.next_id(), spec, told: Json::Null });
        }
        let breakpoints = file.breakpoints(&label);
        for (entry, breakpoint) in file.entries.iter_mut().zip(breakpoints) {
            entry.told = breakpoint.map_or_else(
                |fault| refused(entry.id, &fault),
                |breakpoint| verified(sources, &breakpoint, &file.text, breakpoint.line, breakpoint.column),
            );
        }
        let told = Vec::from_iter(file.entries.iter().map(|entry| entry.told.clone()));
        self.files.push(file);
        Ok(json!({ "breakpoints": told }))
    }

    pub fn set_watches(&mut self, request: SetWatches) -> Result<Json> {
        self.watches.clear();
        let mut told = Vec::new();
        for wanted in request.breakpoints {
            let id = self.next_id();
            let wanted = Wanted { condition: given(wanted.condition), ..wanted };
            let checked = match &wanted.condition {
                _ if given(wanted.hit_condition.clone()).is_some() => {
                    Err(Fault::new("a data breakpoint takes no hit count"))
                }
                _ if watched(&wanted.data_id).is_none() => Err(Fault::new("this is no field or property")),
                Some(condition) => StatementLines::check_syntax(condition),
                None => Ok(()),
            };
            told.push(
                checked
                    .as_ref()
                    .map_or_else(|fault| refused(id, fault), |()| json!({ "id": id, "verified": true })),
            );
            self.watches.extend(checked.ok().map(|()| (id, wanted)));
        }
        Ok(json!({ "breakpoints": told }))
    }

    pub fn set_filters(&mut self, request: Filters) -> Result<Json> {
        self.ignores_errors = !request.filters.iter().any(|filter| filter == "errors");
        Ok(json!({}))
    }

    /// Hands them to the debugger. Gives those that the editor must be told of again, as `game` has moved or lacks them.
    pub fn place(&mut self, game: &Game, sources: &Sources, debugger: &mut Debugger) -> Vec<Json> {
        let mut changed = Vec::new();
        let mut placed = Vec::new();
        for file in self.files.iter_mut().filter(|file| !file.entries.is_empty()) {
            let script = game.scripts.iter().find(|script| file.source.is_labelled(&script.label));
            let unused = || {
                Fault::new("the game does not use this script").help("name it in `behaviours`, or import it")
            };
            let script = script.ok_or_else(unused).and_then(|script| game.check_traceable().map(|()| script));
            let breakpoints = match &script {
                Ok(script) => {
                    // It may have been set while the file was broken.
                    if StatementLines::of(&script.label, &file.text).is_err() {
                        file.text = script.text.clone();
                    }
                    file.breakpoints(&script.label)
                }
                Err(fault) => file.entries.iter().map(|_| Err(fault.clone())).collect(),
            };
            for (entry, breakpoint) in file.entries.iter_mut().zip(breakpoints) {
                let told = match breakpoint.as_ref().map(|breakpoint| (breakpoint, breakpoint.find_in(game)))
                {
                    Ok((breakpoint, Some((script, line, column)))) => {
                        verified(sources, breakpoint, &game.scripts[script].text, line, column)
                    }
                    Ok((_, None)) => {
                        refused(entry.id, &Fault::new("the version that is running has no such statement"))
                    }
                    Err(fault) => refused(entry.id, fault),
                };
                if std::mem::replace(&mut entry.told, told) != entry.told {
                    changed.push(entry.told.clone());
                }
                placed.extend(breakpoint);
            }
        }
        let watch = |(id, wanted): &(u64, Wanted)| {
            Some(Watch::new(*id, watched(&wanted.data_id)?, wanted.condition.clone()))
        };
        debugger.set_traps(placed, self.watches.iter().filter_map(watch).collect());
        debugger.stops_on_errors = !self.ignores_errors;
        changed
    }
}

/// Where in some lines a breakpoint can stand.
pub fn locations(sources: &Sources, request: Lines) -> Result<Json> {
    let lines = sources.line_from_editor(request.line)
        ..=sources.line_from_editor(request.end_line.unwrap_or(request.line));
    let (label, text) = sources.open(&request.source)?;
    let statements =
        StatementLines::of(&label, &text).map(|statements| statements.in_functions).unwrap_or_default();
    let found = statements.into_iter().filter(|(line, _)| lines.contains(line)).map(|(line, column)| {
        let [line, column] = sources.to_editor(&text, line, column);
        json!({ "line": line, "column": column })
    });
    Ok(json!({ "breakpoints": Json::from_iter(found) }))
}
