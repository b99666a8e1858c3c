//! One save file, in a folder that other runs may be writing to.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::fault::Fault;
use crate::platform::desktop::disk::{TEMPORARY, list_folder};
use crate::platform::desktop::{report_to_stderr, shown_path};
use crate::platform::save_format::{self, Ledger, Unreadable};
use crate::world::Saves;

/// Only the run that holds the folder's lock writes this, so a killed one leaves no more than the one.
const DRAFT: &str = ".saving";

pub struct SaveFile {
    folder: PathBuf,
    path: PathBuf,
}

impl SaveFile {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self { folder: Path::new(".").join(folder), path: folder.join(format!("{name}.json")) }
    }

    pub fn warn(&self, message: String) {
        report_to_stderr(&Fault::new(message).in_file(&shown_path(&self.path)).warning());
    }

    /// A damaged one is set aside, and then there is none.
    pub fn read(&self) -> Result<Option<Saves>, String> {
        match fs::read(&self.path).map(|bytes| save_format::decode(&bytes)) {
            Ok(Ok(saves)) => Ok(Some(saves)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(format!("the save cannot be read ({error})")),
            Ok(Err(Unreadable::Newer)) => Err("the save is from a newer Rhaster".into()),
            Ok(Err(Unreadable::Damaged)) => {
                let mut names = (1..).map(|number| self.path.with_extension(format!("damaged-{number}")));
                let aside = names.find(|aside| !aside.exists()).unwrap_or_default();
                fs::rename(&self.path, &aside)
                    .map_err(|error| format!("the save is damaged and cannot be set aside ({error})"))?;
                self.warn(format!("the save is damaged, and has been set aside as {}", shown_path(&aside)));
                Ok(None)
            }
        }
    }

    /// Puts the ledger's changes into what the file now holds, in one move.
    pub fn write(&self, ledger: &mut Ledger) -> Result<(), String> {
        let unwritable = |error: io::Error| format!("the save cannot be written ({error})");
        fs::create_dir_all(&self.folder).map_err(unwritable)?;
        let _lock = self.lock().map_err(unwritable)?;
        let text = save_format::encode(ledger.merge(self.read()?));
        let draft = self.folder.join(DRAFT);
        let _ = fs::remove_file(&draft);
        let written = File::create_new(&draft).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            // A save must outlast a power cut.
            file.sync_all()
        });
        if let Err(error) = written.and_then(|()| fs::rename(&draft, &self.path)) {
            let _ = fs::remove_file(&draft);
            return Err(unwritable(error));
        }
        ledger.mark_written();
        Ok(())
    }

    /// Of runs that were killed as they wrote.
    pub fn clear_leftovers(&self) {
        let names = list_folder(&self.folder);
        if names.iter().any(|name| name == DRAFT)
            && let Ok(_lock) = self.lock()
        {
            let _ = fs::remove_file(self.folder.join(DRAFT));
        }
        // Games that the first release exported take no lock, so one may be about to move its file into place.
        let unlocked = Vec::from_iter(names.iter().filter(|name| name.starts_with(TEMPORARY)));
        if !unlocked.is_empty() {
            std::thread::sleep(Duration::from_millis(250));
        }
        for name in unlocked {
            let _ = fs::remove_file(self.folder.join(name));
        }
    }

    /// Keeps other runs from writing in the folder until it is dropped, or this run is killed.
    fn lock(&self) -> io::Result<File> {
        for _ in 0..2000 {
            if let Some(lock) = try_lock(&self.folder)? {
                return Ok(lock);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err(io::Error::other("another game is holding its folder"))
    }
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    let folder = File::open(folder)?;
    // Any other error means a network disk that has no locks, where it is better to save without.
    let is_taken = matches!(folder.try_lock(), Err(fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(folder))
}

/// Windows cannot lock a folder, but can open a file for one owner alone and delete it when that lets go.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let path = folder.join(".lock");
    let open = || {
        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE).open(&path)
    };
    // Access is denied, for a moment, to a file that is being deleted.
    let opened = open().or_else(|_| {
        std::thread::sleep(Duration::from_millis(2));
        open()
    });
    match opened {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
