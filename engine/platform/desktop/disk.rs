//! A game's files and the library's, from folders or from inside the program.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::watcher::Watcher;
use crate::assets::{FileId, Files, Root, names_in};
use crate::audio::{Reader, Source};
use crate::fault::{Fault, Result};
use crate::limits;

/// The checkout's `games`, `scripts` and `assets`, by their paths from its root.
pub static BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// Each built-in file whose path is `start`, a name with no slash, and `ending`: that name, and its bytes.
pub fn bundled_files(
    start: &'static str,
    ending: &'static str,
) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    BUNDLED
        .iter()
        .filter_map(move |&(path, bytes)| Some((path.strip_prefix(start)?.strip_suffix(ending)?, bytes)))
        .filter(|(name, _)| !name.contains('/'))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    Folder(PathBuf),
    /// The start of the paths in [`BUNDLED`].
    Bundled(String),
}

pub struct DiskFiles {
    pub game: Storage,
    pub library: Storage,
    pub watcher: Option<Watcher>,
}

impl DiskFiles {
    fn storage(&self, root: Root) -> &Storage {
        if root == Root::Game { &self.game } else { &self.library }
    }

    /// Of a checkout, only these two folders are the library.
    fn is_shown(root: Root, path: &str) -> bool {
        root == Root::Game || path.starts_with("scripts/") || path.starts_with("assets/")
    }
}

/// The real path, unless a link leads it out of `folder`.
fn confined(folder: &Path, path: &str) -> io::Result<PathBuf> {
    let real = folder.join(path).canonicalize()?;
    if real.starts_with(folder.join(".").canonicalize()?) {
        Ok(real)
    } else {
        Err(io::Error::other("it is a link that leads outside the game's folder"))
    }
}

/// A pipe or a device could keep a reader waiting for ever.
fn plain_file(folder: &Path, path: &str) -> io::Result<(PathBuf, u64)> {
    let real = confined(folder, path)?;
    let metadata = real.metadata()?;
    if metadata.is_file() {
        Ok((real, metadata.len()))
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}

pub fn list_folder(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        let is_folder =
            entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()));
        Some(entry.file_name().into_string().ok()? + if is_folder { "/" } else { "" })
    };
    fs::read_dir(folder.join(".")).into_iter().flatten().flatten().filter_map(name).collect()
}

impl Files for DiskFiles {
    fn list(&self, root: Root, folder: &str) -> Vec<String> {
        let mut names = match self.storage(root) {
            Storage::Bundled(start) => {
                names_in(BUNDLED.iter().filter_map(|(path, _)| path.strip_prefix(start)), folder)
            }
            Storage::Folder(top) => {
                if let Some(watcher) = &self.watcher
                    && Self::is_shown(root, folder)
                {
                    watcher.watch(top.join(folder).join("."), None);
                }
                confined(top, if folder.is_empty() { "." } else { folder })
                    .map(|real| list_folder(&real))
                    .unwrap_or_default()
            }
        };
        names.retain(|name| Self::is_shown(root, &format!("{folder}{name}")));
        names
    }

    fn read(&self, file: &FileId, most: usize) -> io::Result<Arc<[u8]>> {
        match self.storage(file.root) {
            Storage::Bundled(start) => {
                let found = BUNDLED.iter().find(|(path, _)| path.strip_prefix(start) == Some(&file.path));
                found.map(|&(_, bytes)| bytes.into()).ok_or(io::ErrorKind::NotFound.into())
            }
            Storage::Folder(top) => {
                let read = || match plain_file(top, &file.path)? {
                    (_, length) if length > most as u64 => Err(io::ErrorKind::FileTooLarge.into()),
                    (real, _) => fs::read(real).map(Arc::from),
                };
                match &self.watcher {
                    Some(watcher) => watcher.watch_reading(top.join(&file.path), read),
                    None => read(),
                }
            }
        }
    }

    fn stream(&self, file: &FileId) -> io::Result<Arc<dyn Source>> {
        match self.storage(file.root) {
            Storage::Folder(top) => Ok(Arc::new(plain_file(top, &file.path)?.0)),
            Storage::Bundled(_) => Ok(Arc::new(self.read(file, usize::MAX)?)),
        }
    }

    fn label(&self, file: &FileId) -> String {
        match self.storage(file.root) {
            Storage::Folder(top) => shown_path(&top.join(&file.path)),
            Storage::Bundled(start) => format!("(built in) {start}{}", file.path),
        }
    }
}

impl Source for PathBuf {
    fn open(&self) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(BufReader::new(File::open(self)?)))
    }
}

/// For messages. Windows takes both kinds of slash, and this has only its own.
pub fn shown_path(path: &Path) -> String {
    path.to_string_lossy().replace('/', std::path::MAIN_SEPARATOR_STR)
}

/// A file that the user named.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length <= limits::FILE_BYTES => Ok(bytes),
        Ok(_) => {
            Err(Fault::new(format!("the file is larger than the limit of {}", limits::shown::FILE_BYTES)))
        }
        Err(error) => Err(Fault::new(format!("the file cannot be read: {error}"))),
    }
    .map_err(|fault| fault.in_file(&shown_path(path)))
}

pub fn unwritable(path: &Path, error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the file cannot be written: {error}")).in_file(&shown_path(path))
}

/// Makes the file's folder if need be.
pub fn create_file(path: &Path) -> Result<File> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(path))
        .map_err(|error| unwritable(path, error))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    create_file(path)?.write_all(bytes).map_err(|error| unwritable(path, error))
}

/// Fails rather than overwrite.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create_new(path)?.write_all(bytes));
    written.map_err(|error| unwritable(path, error))
}

/// The start of the name that [`replace_file`] writes under.
pub const TEMPORARY: &str = ".writing-";

/// Puts a whole file in place in one move, so that whoever reads or runs it finds the old or the new.
pub fn replace_file(path: &Path, bytes: &[u8], is_program: bool) -> Result<()> {
    let replace = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if is_program {
            0o777
        } else {
            0o666
        }));
        #[cfg(not(unix))]
        let _ = is_program;
        let mut file = builder.prefix(TEMPORARY).tempfile_in(folder.join("."))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    replace().map_err(|error| unwritable(path, error))
}
