//! A game's save file. It is replaced in one move, off the game's thread, and trouble with it is
//! only ever a warning.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;

use super::{replace_file, report_to_stderr};
use crate::fault::Fault;
use crate::platform::save_format::{self, Unreadable};
use crate::world::Saves;

pub fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("rhaster"))
}

pub struct SaveFile {
    /// Only the newest text waits to be written.
    pending: Arc<Mutex<Option<String>>>,
    writer: Option<(mpsc::SyncSender<()>, JoinHandle<()>)>,
}

fn warn(path: &Path, message: String) {
    report_to_stderr(&Fault::new(message).in_file(&path.to_string_lossy()).warning());
}

impl SaveFile {
    /// Also returns what was saved. There is no file when writing one could lose what is there.
    pub fn open(folder: &Path, title: &str) -> (Option<Self>, Saves) {
        let path = folder.join(format!("{}.json", save_format::save_name(title)));
        let trouble = match std::fs::read(&path).map(|bytes| save_format::decode(&bytes)) {
            Ok(Ok(saves)) => return (Some(Self::writing_to(path)), saves),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                None
            }
            Err(error) => Some(format!("the save cannot be read ({error})")),
            Ok(Err(Unreadable::Newer)) => Some("the save is from a newer Rhaster".into()),
            Ok(Err(Unreadable::Damaged)) => {
                let aside = (1..)
                    .map(|number| path.with_extension(format!("damaged-{number}")))
                    .find(|aside| !aside.exists())
                    .unwrap_or_default();
                let moved = std::fs::rename(&path, &aside).map(|()| {
                    warn(&path, format!("the save is damaged, and has been set aside as {}", aside.display()))
                });
                moved.err().map(|error| format!("the save is damaged and cannot be set aside ({error})"))
            }
        };
        if let Some(trouble) = &trouble {
            warn(&path, format!("{trouble}; it is left alone, and this run will not be saved"));
        }
        (trouble.is_none().then(|| Self::writing_to(path)), Saves::default())
    }

    fn writing_to(path: PathBuf) -> Self {
        let pending = Arc::<Mutex<Option<String>>>::default();
        let (wake, woken) = mpsc::sync_channel(1);
        let waiting = pending.clone();
        let thread = std::thread::spawn(move || {
            let mut has_warned = false;
            for text in woken.iter().filter_map(|()| waiting.lock().ok()?.take()) {
                if let Err(fault) = replace_file(&path, text.as_bytes(), false)
                    && !std::mem::replace(&mut has_warned, true)
                {
                    warn(&path, format!("{}; the game goes on without saving", fault.message));
                }
            }
        });
        Self { pending, writer: Some((wake, thread)) }
    }

    pub fn write(&self, saves: &Saves) {
        if let Some((wake, _)) = &self.writer
            && let Ok(mut pending) = self.pending.lock()
        {
            *pending = Some(save_format::encode(saves));
            let _ = wake.try_send(());
        }
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        if let Some((wake, thread)) = self.writer.take() {
            drop(wake);
            let _ = thread.join();
        }
    }
}
