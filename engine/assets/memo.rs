//! What several assets are made from, such as an atlas or a project of levels, read only once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{FileId, Folders};
use crate::fault::Result;

struct Kept<T> {
    value: Rc<T>,
    /// The files that it was made from, with their digests.
    sources: Vec<(FileId, u64)>,
}

pub struct Memo<Key, T>(RefCell<BTreeMap<Key, Kept<T>>>);

impl<Key, T> Default for Memo<Key, T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: Ord + Clone, T> Memo<Key, T> {
    /// Its files count as read each time, so that all who use it are reloaded when one changes.
    pub fn get(&self, folders: &Folders, key: &Key, read: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        if let Some(kept) = self.0.borrow().get(key) {
            folders.count_as_read(&kept.sources);
            return Ok(kept.value.clone());
        }
        let read_before = folders.read_count();
        let value = Rc::new(read()?);
        self.0
            .borrow_mut()
            .insert(key.clone(), Kept { value: value.clone(), sources: folders.reads(read_before) });
        Ok(value)
    }
}
