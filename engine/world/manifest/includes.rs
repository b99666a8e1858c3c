//! `game.toml` in several files, read as one.

use super::keys::Version;
use crate::assets::{FileId, Folders};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::schema::forms::text;
use crate::schema::{Item, Named, Section, read_document, section};

section! {
    pub struct IncludeKeys {
        /// Further [files](assets.md#several-files) like this one, by their paths in the game's folder.
        include: Vec<Named> =
            text().and_then(|name, item| Ok(Named { name, span: item.span.clone() })).one_or_more().or_empty();
    }
}

/// The files that are yet to be read, the next last, and those that have been.
#[derive(Default)]
struct Queue {
    waiting: Vec<Named>,
    seen: Vec<FileId>,
}

impl Queue {
    fn add_includes_of(&mut self, top: &Item) -> Result<()> {
        // A newer format may have keys that this version would only be confused by.
        let entries = top.entries()?;
        Version::from_entries(top, &entries)?;
        self.waiting.extend(IncludeKeys::from_entries(top, &entries)?.include.into_iter().rev());
        Ok(())
    }

    /// A file that is named twice is read once.
    fn next(&mut self, folders: &Folders) -> Result<Option<(FileId, Named)>> {
        while let Some(named) = self.waiting.pop() {
            let file = named.span.blame(folders.game_file(&named.name))?;
            if self.seen.len() > limits::INCLUDES {
                let fault =
                    Fault::new(format!("more files are included than the limit of {}", limits::INCLUDES));
                return named.span.blame(Err(fault));
            }
            if !self.seen.contains(&file) {
                self.seen.push(file.clone());
                return Ok(Some((file, named)));
            }
        }
        Ok(None)
    }
}

/// Gives `read` the top table of `game.toml`, joined with those of all that it includes.
pub fn read_with_includes<T>(top: Item, folders: &Folders, read: &dyn Fn(Item) -> Result<T>) -> Result<T> {
    let mut queue = Queue { seen: Vec::from_iter(folders.game_file("game.toml")), ..Queue::default() };
    queue.add_includes_of(&top)?;
    read_rest(top, folders, queue, read)
}

/// A table borrows from its file's text, so each file is kept open by a call of its own.
fn read_rest<T>(
    so_far: Item,
    folders: &Folders,
    mut queue: Queue,
    read: &dyn Fn(Item) -> Result<T>,
) -> Result<T> {
    let Some((file, named)) = queue.next(folders)? else { return read(so_far) };
    let text = named.span.blame(folders.read_text(&file, limits::MANIFEST_BYTES))?;
    read_document(&folders.label(&file), text, |top| {
        queue.add_includes_of(&top)?;
        read_rest(so_far.joined(top), folders, queue, read)
    })
}
