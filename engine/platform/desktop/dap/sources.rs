//! The protocol's way of naming places: sources by path or by number, and lines and columns as the editor counts.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::assets::decode_text;
use crate::fault::{Fault, Result};
use crate::platform::desktop::disk::read_file;
use crate::platform::shown_path;
use crate::script::{Game, Phase};

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    path: Option<PathBuf>,
    source_reference: usize,
}

/// A script as the editor has it.
#[derive(Clone, PartialEq)]
pub enum SourceId {
    /// The real path, with no links in it.
    File(PathBuf),
    /// By its label.
    Served(String),
}

impl SourceId {
    pub fn is_labelled(&self, label: &str) -> bool {
        match self {
            Self::File(path) => Path::new(label).canonicalize().is_ok_and(|real| real == *path),
            Self::Served(own) => own == label,
        }
    }
}

#[derive(Default)]
pub struct Sources {
    /// What to take from a line and from a column of ours.
    offsets: [usize; 2],
    /// The label and the text of each script that the editor has no file for: one that is built in, or is as it used
    /// to be. They are numbered from 1.
    served: Vec<(String, String)>,
    /// The same, of the newest version of the game.
    newest: Vec<(String, String)>,
}

impl Sources {
    pub fn note_client(&mut self, arguments: &Json) {
        self.offsets = ["linesStartAt1", "columnsStartAt1"].map(|key| usize::from(arguments[key] == false));
    }

    pub fn note_game(&mut self, game: &Game) {
        self.newest = game.scripts.iter().map(|script| (script.label.clone(), script.text.clone())).collect();
    }

    pub fn describe(&mut self, label: &str, text: &str) -> Json {
        let name = label.rsplit(['/', '\\']).next().unwrap_or(label);
        let is_newest = self.newest.iter().any(|known| known.0 == label && known.1 == text);
        if is_newest && Path::new(label).is_file() {
            return json!({ "name": name, "path": shown_path(&std::path::absolute(label).unwrap_or(label.into())) });
        }
        json!({ "name": name, "sourceReference": self.serve(label, text), "origin": if is_newest { "built in" } else { "before a reload" } })
    }

    /// A list of the phases, and the line and column of `phase` in it. VS Code shows no variables for a frame that has
    /// no source.
    pub fn describe_phase(&mut self, phase: Phase) -> (Json, [usize; 2]) {
        const NAME: &str = "phases of a step";
        let mut text =
            String::from("// The engine's own work. `start` comes once, and the rest in each step.\n");
        text.extend(
            Phase::ALL.map(|phase| format!("{:12} // {}\n", phase.name().replace(' ', "_"), phase.work())),
        );
        let line = 2 + Phase::ALL.iter().take_while(|&&earlier| earlier != phase).count();
        let source =
            json!({ "name": NAME, "sourceReference": self.serve(NAME, &text), "origin": "built in" });
        (source, self.to_editor(&text, line, 1))
    }

    /// Gives its number.
    fn serve(&mut self, label: &str, text: &str) -> usize {
        let known = self.served.iter().position(|known| known.0 == label && known.1 == text);
        1 + known.unwrap_or_else(|| {
            self.served.push((label.into(), text.into()));
            self.served.len() - 1
        })
    }

    /// Gives its label and its text.
    pub fn open(&self, source: &Source) -> Result<(String, String)> {
        match (self.served.get(source.source_reference.wrapping_sub(1)), &source.path) {
            (Some((label, text)), _) => Ok((label.clone(), text.clone())),
            (None, Some(path)) => {
                let label = shown_path(path);
                let text = decode_text(&label, &read_file(path)?)?;
                Ok((label, text))
            }
            (None, None) => Err(unknown_source()),
        }
    }

    pub fn identify(&self, source: &Source) -> Result<SourceId> {
        match (self.served.get(source.source_reference.wrapping_sub(1)), &source.path) {
            (Some((label, _)), _) => Ok(SourceId::Served(label.clone())),
            (None, Some(path)) => Ok(SourceId::File(path.canonicalize().unwrap_or_else(|_| path.clone()))),
            (None, None) => Err(unknown_source()),
        }
    }

    pub fn content(&self, source: Source) -> Result<Json> {
        let (_, text) =
            self.served.get(source.source_reference.wrapping_sub(1)).ok_or_else(unknown_source)?;
        Ok(json!({ "content": text, "mimeType": "text/x-rhai" }))
    }

    /// The editor counts columns in UTF-16 units, and Rhai in characters.
    pub fn to_editor(&self, text: &str, line: usize, column: usize) -> [usize; 2] {
        let units: usize =
            line_of(text, line).chars().take(column.saturating_sub(1)).map(char::len_utf16).sum();
        [line.saturating_sub(self.offsets[0]), units + 1 - self.offsets[1]]
    }

    pub fn line_from_editor(&self, line: usize) -> usize {
        line.saturating_add(self.offsets[0])
    }

    /// `line` is ours.
    pub fn column_from_editor(&self, text: &str, line: usize, column: usize) -> usize {
        let mut units = column.saturating_add(self.offsets[1]).saturating_sub(1);
        let is_passed = |c: &char| units.checked_sub(c.len_utf16()).map(|left| units = left).is_some();
        1 + line_of(text, line).chars().take_while(is_passed).count()
    }
}

fn line_of(text: &str, line: usize) -> &str {
    text.lines().nth(line.wrapping_sub(1)).unwrap_or("")
}

fn unknown_source() -> Fault {
    Fault::new("the request names no script")
}
