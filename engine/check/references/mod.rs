//! Where each name of a game is used, for an editor's references, renaming and outline.

mod manifests;
mod renaming;
mod scripts;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::OnceCell;
use std::ops::Range;

pub use tokens::call_at;

use crate::assets::{FileId, Folders, Root};
use crate::fault::Result;
use crate::limits;
use crate::script::{Game, Project, StatementLines};

/// Two occurrences of one name are of one thing if their meanings are equal. Files are numbered as in the [`Index`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Local {
        file: usize,
        declared_at: usize,
    },
    Function(usize),
    Constant(usize),
    Alias(usize),
    /// A string that reaches the function of that name in any behaviour.
    Message,
    /// Nothing in a script tells an entity's field from a map's key, so all of one name are one thing.
    Field {
        is_surely_an_entitys: bool,
    },
    GameField,
    /// Any other string, or a name that `game.toml` gives, such as a prototype's.
    Text,
    /// One of the engine's names, or Rhai's.
    Engine,
}

/// How much of a name a string may be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Whole,
    Start,
    End,
    /// It is joined to something on both sides.
    Middle,
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub file: usize,
    /// In bytes.
    pub range: Range<usize>,
    pub name: String,
    pub meaning: Meaning,
    pub is_declaration: bool,
    is_assigned: bool,
    /// It comes after a dot.
    is_member: bool,
    is_called: bool,
    /// It is a key in a map's literal, or in a table under a field.
    is_key: bool,
    /// For a string whose use cannot be told, so that it may come to name a function or a key.
    loose: Option<Part>,
    /// For a definition of the top level: all of it.
    pub extent: Option<Range<usize>>,
}

impl Occurrence {
    fn new(file: usize, range: Range<usize>, name: &str, meaning: Meaning) -> Self {
        Self {
            file,
            range,
            name: name.into(),
            meaning,
            is_declaration: false,
            is_assigned: false,
            is_member: false,
            is_called: false,
            is_key: false,
            loose: None,
            extent: None,
        }
    }

    fn may_come_to_name(&self, name: &str) -> bool {
        self.loose.filter(|_| !self.name.is_empty()).is_some_and(|part| match part {
            // One such as "on_" is kept to be joined to something later.
            Part::Whole if self.name.len() > 1 && self.name.ends_with('_') => name.starts_with(&self.name),
            Part::Whole => name == self.name,
            Part::Start => name.starts_with(&self.name),
            Part::End => name.ends_with(&self.name),
            Part::Middle => name.contains(&self.name),
        })
    }
}

pub struct SourceFile {
    id: FileId,
    pub label: String,
    pub text: String,
    syntax: OnceCell<Result<()>>,
}

impl SourceFile {
    fn check_syntax(&self) -> Result<()> {
        self.syntax.get_or_init(|| StatementLines::of(self.id.name(), &self.text).map(drop)).clone()
    }
}

pub struct Index {
    folders: Folders,
    pub files: Vec<SourceFile>,
    occurrences: Vec<Occurrence>,
}

fn occurrences(
    file: usize,
    is_toml: bool,
    text: &str,
    import: &mut dyn FnMut(&str) -> Option<usize>,
) -> Vec<Occurrence> {
    if is_toml { manifests::occurrences(file, text) } else { scripts::occurrences(file, text, import) }
}

/// Those of a file's top level, in order.
pub fn definitions(text: &str, is_toml: bool) -> impl Iterator<Item = Occurrence> {
    occurrences(0, is_toml, text, &mut |_| None).into_iter().filter(|occurrence| occurrence.extent.is_some())
}

impl Index {
    /// Of all the game's scripts and tests, used or not. `loaded` is the last version that loaded, which tells what it
    /// includes and what it uses of the library.
    pub fn new(project: &Project, loaded: Option<&Game>) -> Self {
        let folders = Folders::new(project.files.clone(), project.lone_script.is_some());
        let mut paths = vec![project.lone_script.clone().unwrap_or("game.toml".into())];
        let own_folders = match project.lone_script {
            Some(_) => Vec::from_iter(crate::testing::own_folder(project)),
            None => vec!["scripts/".into(), crate::testing::FOLDER.into()],
        };
        for folder in &own_folders {
            let names =
                folders.names_under(Root::Game, folder, 4).into_iter().filter(|name| name.ends_with(".rhai"));
            paths.extend(names.map(|name| format!("{folder}{name}")));
        }
        let own = paths.into_iter().map(|path| FileId { root: Root::Game, path });
        let read =
            loaded.iter().flat_map(|game| game.catalogue.assets.folders.reads(0)).map(|(file, _)| file);
        let is_source = |file: &FileId| {
            file.path.ends_with(".rhai")
                || (file.path.ends_with(".toml") && !file.path.starts_with("assets/"))
        };
        let mut index = Self { folders, files: Vec::new(), occurrences: Vec::new() };
        for file in own.chain(read.filter(is_source)) {
            index.add(file);
        }
        let mut next = 0;
        while let Some(file) = index.files.get(next) {
            let text = file.text.clone();
            let is_toml = file.id.path.ends_with(".toml");
            let found = occurrences(next, is_toml, &text, &mut |name| {
                let file =
                    index.folders.find("scripts/", &format!("{}.rhai", name.trim_end_matches(".rhai")));
                index.add(file.ok()??)
            });
            index.occurrences.extend(found);
            next += 1;
        }
        index
    }

    fn add(&mut self, id: FileId) -> Option<usize> {
        self.files.iter().position(|file| file.id == id).or_else(|| {
            let text = self.folders.read_text(&id, limits::MANIFEST_BYTES).ok()?;
            self.files.push(SourceFile { label: self.folders.label(&id), id, text, syntax: OnceCell::new() });
            Some(self.files.len() - 1)
        })
    }

    pub fn at(&self, file: usize, offset: usize) -> Option<&Occurrence> {
        let is_there = |occurrence: &&Occurrence| {
            occurrence.file == file && (occurrence.range.start..=occurrence.range.end).contains(&offset)
        };
        self.occurrences.iter().find(is_there)
    }

    fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Occurrence> {
        self.occurrences.iter().filter(move |occurrence| occurrence.name == name)
    }

    /// Every occurrence of the same thing, itself included.
    pub fn references(&self, of: &Occurrence) -> Vec<&Occurrence> {
        let is_sent = self.named(&of.name).any(|other| other.meaning == Meaning::Message);
        let is_same = |other: &&Occurrence| match (of.meaning, other.meaning) {
            (Meaning::Function(_) | Meaning::Message, Meaning::Function(_) | Meaning::Message) if is_sent => {
                true
            }
            (Meaning::Field { .. }, Meaning::Field { .. }) => true,
            (a, b) => a == b,
        };
        self.named(&of.name).filter(is_same).collect()
    }
}
