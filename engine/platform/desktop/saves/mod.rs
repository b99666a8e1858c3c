//! A game's saves on disk. They are written off the game's thread, again and again until that works, and trouble
//! with them never stops the game.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use self::file::SaveFile;
use crate::platform::save_format::{self, Ledger, SaveNames};
use crate::world::{Saves, Text, Value, from_json, to_json};

const RETRY: Duration = Duration::from_secs(1);

pub fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("rhaster"))
}

/// What the game's thread and the writer's both use. Values cannot cross threads, so they go as JSON.
#[derive(Default)]
struct Shared {
    /// Only the newest value of each name waits.
    changes: BTreeMap<String, Json>,
    is_writing: bool,
    trouble: Option<String>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct SaveStore {
    shared: Arc<Mutex<Shared>>,
    /// Or the reason why this run must not write.
    writer: Result<(mpsc::SyncSender<()>, JoinHandle<()>), String>,
}

impl SaveStore {
    /// Also returns what was saved.
    pub fn open(folder: &Path, names: &SaveNames) -> (Self, Saves) {
        let file = SaveFile::new(folder, &names.own);
        let read = match (patiently(|| file.read()), &names.former) {
            (Ok(None), Some(former)) => patiently(|| SaveFile::new(folder, former).read()),
            (read, _) => read,
        };
        let shared = Arc::<Mutex<Shared>>::default();
        match read {
            Ok(saves) => {
                let saves = saves.unwrap_or_default();
                let text = save_format::encode(&saves);
                let (wake, woken) = mpsc::sync_channel(1);
                let for_writer = shared.clone();
                let thread = std::thread::spawn(move || keep_writing(&file, &text, &for_writer, &woken));
                (Self { shared, writer: Ok((wake, thread)) }, saves)
            }
            // The game starts from nothing, so what it saves could be worse than what is there.
            Err(trouble) => {
                file.warn(format!("{trouble}; it is left alone, and this run will not be saved"));
                (Self { shared, writer: Err(trouble) }, Saves::default())
            }
        }
    }

    pub fn write(&self, changes: &[(Text, Value)]) {
        let changes = Vec::from_iter(changes.iter().map(|(name, value)| (name.to_string(), to_json(value))));
        let mut shared = lock(&self.shared);
        match &self.writer {
            Ok((wake, _)) => {
                shared.changes.extend(changes);
                shared.is_writing = true;
                let _ = wake.try_send(());
            }
            Err(trouble) => shared.trouble = Some(format!("Not saved: {trouble}")),
        }
    }

    /// What the player should know.
    pub fn trouble(&self) -> Option<String> {
        lock(&self.shared).trouble.clone()
    }

    /// Whether [`trouble`](Self::trouble) may change by itself.
    pub fn is_writing(&self) -> bool {
        lock(&self.shared).is_writing
    }
}

impl Drop for SaveStore {
    fn drop(&mut self) {
        if let Ok((wake, thread)) = std::mem::replace(&mut self.writer, Err(String::new())) {
            drop(wake);
            let _ = thread.join();
        }
    }
}

/// For what cannot be tried later. On Windows, a virus scanner may hold a file for a moment.
fn patiently<T>(mut attempt: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < RETRY / 2 => std::thread::sleep(RETRY / 20),
            outcome => return outcome,
        }
    }
}

/// `first_text` is of the saves that the run began with.
fn keep_writing(file: &SaveFile, first_text: &str, shared: &Mutex<Shared>, woken: &mpsc::Receiver<()>) {
    file.clear_leftovers();
    let mut ledger = Ledger::default();
    ledger.merge(save_format::decode(first_text.as_bytes()).ok());
    let mut failed_at: Option<Instant> = None;
    let mut has_ended = false;
    while !has_ended {
        let patience = failed_at.map_or(Duration::MAX, |time| RETRY.saturating_sub(time.elapsed()));
        has_ended = woken.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected);
        let changes = std::mem::take(&mut lock(shared).changes);
        for (name, value) in changes {
            ledger.change(name.as_str().into(), &from_json(&value));
        }
        let is_too_soon = !has_ended && failed_at.is_some_and(|time| time.elapsed() < RETRY);
        if ledger.is_written() || is_too_soon {
            continue;
        }
        let trouble =
            if has_ended { patiently(|| file.write(&mut ledger)) } else { file.write(&mut ledger) }.err();
        if let Some(trouble) = trouble.as_ref().filter(|_| failed_at.is_none()) {
            file.warn(format!("{trouble}; it is tried again for as long as the game runs"));
        }
        failed_at = trouble.is_some().then(Instant::now);
        let mut shared = lock(shared);
        shared.is_writing = trouble.is_some() || !shared.changes.is_empty();
        shared.trouble = trouble.map(|trouble| format!("Not saved yet: {trouble}"));
    }
}
