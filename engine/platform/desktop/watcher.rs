//! Notices saves by polling the paths that a game has read. Watching by path works however an editor
//! saves: in place, by renaming, or by deleting and writing again.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use super::disk::list_folder;

const POLL: Duration = Duration::from_millis(40);
/// How long a file that is missing, empty or only the start of what it was gets to become whole.
const GRACE: Duration = Duration::from_millis(1000);

#[derive(Clone, PartialEq)]
enum Stamp {
    Missing,
    File { modified: Option<SystemTime>, length: u64, identity: u64 },
    Folder(Vec<String>),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::Missing };
        if metadata.is_dir() {
            let is_litter = |name: &String| {
                name.starts_with(['.', '#'])
                    || name.ends_with('~')
                    || name.ends_with(".input")
                    || !name.contains(['.', '/'])
            };
            let mut names: Vec<String> =
                list_folder(path).into_iter().filter(|name| !is_litter(name)).collect();
            names.sort();
            return Self::Folder(names);
        }
        // A copy that keeps its date and length still has a new time of change.
        #[cfg(unix)]
        let identity = std::os::unix::fs::MetadataExt::ctime_nsec(&metadata) as u64;
        #[cfg(not(unix))]
        let identity = 0;
        Self::File { modified: metadata.modified().ok(), length: metadata.len(), identity }
    }
}

struct Watched {
    stamp: Stamp,
    /// Of a small text file, when it was last read.
    bytes: Option<Arc<[u8]>>,
}

impl Watched {
    fn looks_unfinished(&self, path: &Path, now: &Stamp) -> bool {
        match (now, &self.bytes) {
            (Stamp::Missing | Stamp::File { length: 0, .. }, _) => true,
            (Stamp::File { length, .. }, Some(old)) if *length < old.trim_ascii_end().len() as u64 => {
                // A script that ends with a whole line has more likely lost its last function, and loading it loses no state.
                let is_script = path.extension().is_some_and(|ending| ending == "rhai");
                std::fs::read(path)
                    .is_ok_and(|new| old.starts_with(&new) && !(is_script && new.ends_with(b"\n")))
            }
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Watcher(Arc<Mutex<BTreeMap<PathBuf, Watched>>>);

impl Watcher {
    /// `changed` is called from another thread, once two polls in a row agree.
    pub fn start(changed: impl Fn() + Send + 'static) -> Self {
        let paths = Arc::<Mutex<BTreeMap<PathBuf, Watched>>>::default();
        let weak = Arc::downgrade(&paths);
        std::thread::spawn(move || {
            let mut last_seen = Vec::new();
            let mut since = Instant::now();
            while let Some(paths) = weak.upgrade() {
                std::thread::sleep(if last_seen.is_empty() { 2 * POLL } else { POLL });
                let Ok(mut paths) = paths.lock() else { return };
                let stamps = paths.iter().map(|(path, watched)| (path, watched, Stamp::of(path)));
                let seen: Vec<(PathBuf, Stamp)> = stamps
                    .filter(|(_, watched, now)| watched.stamp != *now)
                    .map(|(path, _, now)| (path.clone(), now))
                    .collect();
                if seen != last_seen {
                    last_seen = seen;
                    since = Instant::now();
                } else if !seen.is_empty()
                    && (since.elapsed() > GRACE
                        || !seen.iter().any(|(path, now)| paths[path].looks_unfinished(path, now)))
                {
                    for (path, stamp) in seen {
                        paths.entry(path).and_modify(|watched| watched.stamp = stamp);
                    }
                    changed();
                }
            }
        });
        Self(paths)
    }

    /// A path that is already watched keeps its stamp, so that no change goes unreported.
    pub fn watch(&self, path: PathBuf, bytes: Option<Arc<[u8]>>) {
        if let Ok(mut paths) = self.0.lock() {
            let watched =
                paths.entry(path).or_insert_with_key(|path| Watched { stamp: Stamp::of(path), bytes: None });
            watched.bytes = bytes.or(watched.bytes.take());
        }
    }

    /// Stamps the file before it is read, so that a save in between is not missed.
    pub fn watch_reading(
        &self,
        path: PathBuf,
        read: impl FnOnce() -> io::Result<Arc<[u8]>>,
    ) -> io::Result<Arc<[u8]>> {
        self.watch(path.clone(), None);
        let is_text = path.extension().is_some_and(|ending| ending == "rhai" || ending == "toml");
        read().inspect(|bytes| self.watch(path, is_text.then(|| bytes.clone())))
    }
}
