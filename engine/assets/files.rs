//! Finds files in the two places a game may read: its own folder, then the library.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::store::FOLDER;
use super::{Table, decode_text};
use crate::audio::Source;
use crate::fault::{Fault, Result, fail, shortened};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Root {
    Game,
    Library,
}

/// A file that exists. The path has forward slashes and no `..`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    pub root: Root,
    pub path: String,
}

impl FileId {
    /// Without its folder.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }
}

/// The name that a script would use for the file at `path` from an [`asset_folder`](Folders::asset_folder). A path
/// that is not relative stays as it is.
pub fn asset_name(folder: &str, path: &str) -> String {
    if folder.is_empty() || ["", "."].contains(&path) || path.starts_with(['/', '\\']) || path.contains(':') {
        return path.into();
    }
    let mut parts = Vec::from_iter(folder.split_terminator('/'));
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.pop_if(|last| *last != "..").is_some() => {}
            _ => parts.push(part),
        }
    }
    let name = parts.join("/");
    name.strip_prefix(&format!("../{FOLDER}")).unwrap_or(&name).into()
}

/// What the platform provides.
pub trait Files {
    /// The names in a folder, which is empty or ends in `/`. The names of folders end in `/` too.
    fn list(&self, root: Root, folder: &str) -> Vec<String>;

    /// Fails with [`io::ErrorKind::FileTooLarge`] rather than read more than `most` bytes.
    fn read(&self, file: &FileId, most: usize) -> io::Result<Arc<[u8]>>;

    /// For a file that is too large to read whole.
    fn stream(&self, file: &FileId) -> io::Result<Arc<dyn Source>> {
        Ok(Arc::new(self.read(file, usize::MAX)?))
    }

    /// What messages call the file.
    fn label(&self, file: &FileId) -> String {
        file.path.clone()
    }
}

#[derive(Clone, Default)]
pub struct MemoryFiles(pub BTreeMap<FileId, Arc<[u8]>>);

impl MemoryFiles {
    /// A game's files by their paths, with no library.
    pub fn of_game<'a>(files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Self {
        let id = |path: &str| FileId { root: Root::Game, path: path.into() };
        Self(files.into_iter().map(|(path, bytes)| (id(path), bytes.as_ref().into())).collect())
    }
}

impl Files for MemoryFiles {
    fn list(&self, root: Root, folder: &str) -> Vec<String> {
        names_in(self.0.keys().filter(|file| file.root == root).map(|file| file.path.as_str()), folder)
    }

    fn read(&self, file: &FileId, most: usize) -> io::Result<Arc<[u8]>> {
        let bytes = self.0.get(file).ok_or(io::ErrorKind::NotFound)?;
        if bytes.len() > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes.clone()) }
    }
}

/// What [`Files::list`] should say of `folder`, given every path.
pub fn names_in<'a>(paths: impl Iterator<Item = &'a str>, folder: &str) -> Vec<String> {
    let names: BTreeSet<&str> =
        paths.filter_map(|path| path.strip_prefix(folder)?.split_inclusive('/').next()).collect();
    names.into_iter().map(String::from).collect()
}

type Listing = Rc<[String]>;

/// One look at a game's files. It notes what it has read, so that a later look can tell what changed.
pub struct Folders {
    pub files: Rc<dyn Files>,
    /// A game that is one script keeps its files beside it, in no `assets/` or `scripts/`.
    pub is_flat: bool,
    listings: RefCell<Table<(Root, String), Listing>>,
    reads: RefCell<Vec<(FileId, u64)>>,
    /// The latest of each file that has been read.
    digests: RefCell<BTreeMap<FileId, u64>>,
}

impl Folders {
    pub fn new(files: Rc<dyn Files>, is_flat: bool) -> Self {
        Self {
            files,
            is_flat,
            listings: RefCell::default(),
            reads: RefCell::default(),
            digests: RefCell::default(),
        }
    }

    fn list(&self, root: Root, folder: &str) -> Listing {
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry((root, folder.into())).or_insert_with(|| {
            let mut names = self.files.list(root, folder);
            names.sort();
            names.into()
        });
        listing.clone()
    }

    /// Letter case and the direction of slashes make no difference, on any system.
    fn locate(&self, root: Root, folder: &str, name: &str) -> Result<Option<FileId>> {
        let outside = || {
            let message = format!("`{}` lies outside the game's folder", shortened(name));
            Fault::new(message).help("copy the file into the game, and name it by a relative path")
        };
        if name.starts_with(['/', '\\']) || name.contains(':') {
            return Err(outside());
        }
        let mut parts = Vec::new();
        for part in folder.split('/').chain(name.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => {
                    parts.pop().ok_or_else(outside)?;
                }
                _ => parts.push(part),
            }
        }
        let mut path = String::new();
        for (index, part) in parts.iter().enumerate() {
            let wanted = if index + 1 < parts.len() { format!("{part}/") } else { part.to_string() };
            let names = self.list(root, &path);
            let lowercase = wanted.to_lowercase();
            let exact = names.iter().find(|name| **name == wanted);
            let Some(found) = exact.or_else(|| names.iter().find(|name| name.to_lowercase() == lowercase))
            else {
                return Ok(None);
            };
            path.push_str(found);
        }
        Ok((!parts.is_empty()).then_some(FileId { root, path }))
    }

    fn places<'a>(&self, folder: &'a str) -> impl Iterator<Item = (Root, &'a str)> {
        let beside = self.is_flat.then_some((Root::Game, ""));
        beside.into_iter().chain([(Root::Game, folder), (Root::Library, folder)])
    }

    /// Looks in the game's `folder`, then the library's.
    pub fn find(&self, folder: &str, name: &str) -> Result<Option<FileId>> {
        self.places(folder).find_map(|(root, folder)| self.locate(root, folder, name).transpose()).transpose()
    }

    /// A file that `from` refers to.
    pub fn find_beside(&self, from: &FileId, name: &str) -> Result<FileId> {
        let folder = from.path.rfind('/').map_or("", |slash| &from.path[..=slash]);
        let found = self.locate(from.root, folder, name)?;
        found.ok_or_else(|| Fault::unknown("file", name, self.names_under(from.root, folder, 3)))
    }

    /// The folder that a file is in, as the name of an asset would start.
    pub fn asset_folder(&self, file: &FileId) -> String {
        let folder = &file.path[..file.path.len() - file.name().len()];
        match folder.strip_prefix(FOLDER) {
            _ if self.is_flat && file.root == Root::Game => folder.into(),
            Some(inside) => inside.into(),
            None => format!("../{folder}"),
        }
    }

    pub fn game_file(&self, path: &str) -> Result<FileId> {
        self.find_beside(&FileId { root: Root::Game, path: String::new() }, path)
    }

    /// Everything that [`find`](Self::find) could find in `folder`, down to a few levels.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let depth = |folder: &str| if folder.is_empty() { 0 } else { 4 };
        let names: BTreeSet<String> = self
            .places(folder)
            .flat_map(|(root, folder)| self.names_under(root, folder, depth(folder)))
            .collect();
        names.into_iter().collect()
    }

    pub fn names_under(&self, root: Root, folder: &str, depth: u32) -> Vec<String> {
        let mut names = Vec::new();
        for name in self.list(root, folder).iter().filter(|name| !name.starts_with('.')) {
            if !name.ends_with('/') {
                names.push(name.clone());
            } else if depth > 0 {
                let inner = self.names_under(root, &format!("{folder}{name}"), depth - 1);
                names.extend(inner.into_iter().map(|inner| format!("{name}{inner}")));
            }
        }
        names
    }

    pub fn label(&self, file: &FileId) -> String {
        self.files.label(file)
    }

    pub fn read(&self, file: &FileId, most: usize) -> Result<Arc<[u8]>> {
        let bytes = self.files.read(file, most).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::FileTooLarge => {
                    format!("the file is larger than the limit of {}", limits::Amount::Bytes(most as u64))
                }
                _ => format!("the file cannot be read: {error}"),
            };
            Fault::new(message).in_file(&self.label(file))
        });
        let digest =
            bytes.as_ref().map_or(0, |bytes| foldhash::quality::FixedState::default().hash_one(bytes));
        self.reads.borrow_mut().push((file.clone(), digest));
        self.digests.borrow_mut().insert(file.clone(), digest);
        bytes
    }

    /// It reads the file only if nothing has yet. Hundreds of sprites can share one.
    pub fn digest(&self, file: &FileId) -> u64 {
        if !self.digests.borrow().contains_key(file) {
            let _ = self.read(file, limits::FILE_BYTES);
        }
        self.digests.borrow()[file]
    }

    pub fn count_as_read(&self, reads: &[(FileId, u64)]) {
        self.reads.borrow_mut().extend_from_slice(reads);
    }

    /// Reads `file` and decodes it, naming it in any fault.
    pub fn decode<T>(&self, file: &FileId, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let bytes = self.read(file, limits::FILE_BYTES)?;
        let checked = || if bytes.is_empty() { fail!("the file is empty") } else { decode(&bytes) };
        checked().map_err(|fault| fault.in_file(&self.label(file)))
    }

    pub fn read_text(&self, file: &FileId, most: usize) -> Result<String> {
        decode_text(&self.label(file), &self.read(file, most)?)
    }

    /// Short music is held in memory, where saving over the file cannot garble it.
    pub fn source(&self, file: &FileId) -> Result<Arc<dyn Source>> {
        match self.read(file, 16 << 20) {
            Ok(bytes) => Ok(Arc::new(bytes)),
            Err(fault) => self.files.stream(file).map_err(|_| fault),
        }
    }

    pub fn read_count(&self) -> usize {
        self.reads.borrow().len()
    }

    /// The files read after the first `skip`, each with a digest of its bytes; 0 if it had none.
    pub fn reads(&self, skip: usize) -> Vec<(FileId, u64)> {
        self.reads.borrow()[skip..].to_vec()
    }
}
