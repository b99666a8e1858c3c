//! Assets by name. Each is decoded when first asked for, and again only when its files change.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::font::{BUILT_IN, Fallback};
use super::kinds::Shelves;
use super::ldtk::{Project, Tileset};
use super::memo::Memo;
use super::sprites::SpriteSource;
use super::{AssetKind, FileId, Folders, Font, FontChoice, Specs, Table, TileMap};
use crate::fault::{Fault, Result, shortened};
use crate::limits::Watchdog;
use crate::raster::Palette;

pub(super) const FOLDER: &str = "assets/";

#[derive(Clone)]
struct Loaded<T> {
    asset: T,
    /// The files that it was made from, with their digests.
    sources: Vec<(FileId, u64)>,
    /// Whether it was made from other assets too, which can change without its own files changing.
    uses_other_assets: bool,
    /// Whether it is the last good version of one that has since failed to load.
    is_stale: bool,
    /// What loading it took. Versions of a game that share the asset share this.
    heap_bytes: Rc<usize>,
}

/// The loaded assets of one kind.
pub(super) struct Shelf<T>(RefCell<Table<Rc<str>, Loaded<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Shelf<T> {
    /// Of the assets that `other` does not share.
    pub fn heap_bytes(&self, other: &Self) -> usize {
        let others = other.0.borrow();
        let is_shared =
            |name, bytes| others.get(name).is_some_and(|other| Rc::ptr_eq(bytes, &other.heap_bytes));
        let shelf = self.0.borrow();
        shelf
            .iter()
            .filter(|(name, own)| !is_shared(*name, &own.heap_bytes))
            .map(|(_, own)| *own.heap_bytes)
            .sum()
    }
}

pub struct Assets {
    pub folders: Folders,
    pub specs: Specs,
    pub palette: Palette,
    pub watchdog: Rc<dyn Watchdog>,
    pub(super) shelves: Shelves,
    pub(super) sprite_sources: Memo<FileId, SpriteSource>,
    pub(super) ldtk_projects: Memo<FileId, Option<Project>>,
    /// By their projects and uids.
    pub(super) ldtk_tilesets: Memo<(FileId, i64), Tileset>,
    /// Counts every asking, so that a loader is seen to ask for another asset.
    fetches: Cell<u64>,
    /// Of all that this version has loaded.
    counted_bytes: Cell<usize>,
    fonts: RefCell<Table<FontChoice, Rc<Font>>>,
    fallback: Rc<Fallback>,
}

impl Assets {
    pub fn new(folders: Folders, specs: Specs, palette: Palette, watchdog: Rc<dyn Watchdog>) -> Self {
        Self {
            folders,
            specs,
            palette,
            watchdog,
            shelves: Shelves::default(),
            sprite_sources: Memo::default(),
            ldtk_projects: Memo::default(),
            ldtk_tilesets: Memo::default(),
            fetches: Cell::new(0),
            counted_bytes: Cell::new(0),
            fonts: RefCell::default(),
            fallback: Rc::default(),
        }
    }

    pub(super) fn fetch<T: Clone>(
        &self,
        shelf: &Shelf<T>,
        name: &str,
        load: fn(&Self, &str) -> Result<T>,
    ) -> Result<T> {
        self.fetches.set(self.fetches.get() + 1);
        if let Some(loaded) = shelf.0.borrow().get(name) {
            return Ok(loaded.asset.clone());
        }
        self.watchdog.check_memory()?;
        let read_before = self.folders.read_count();
        let fetches_before = self.fetches.get();
        let bytes_before = self.uncounted_bytes();
        let asset = load(self, name)?;
        let heap_bytes = self.uncounted_bytes().saturating_sub(bytes_before);
        self.counted_bytes.set(self.counted_bytes.get() + heap_bytes);
        let loaded = Loaded {
            asset: asset.clone(),
            sources: self.folders.reads(read_before),
            uses_other_assets: self.fetches.get() > fetches_before,
            is_stale: false,
            heap_bytes: Rc::new(heap_bytes),
        };
        shelf.0.borrow_mut().insert(name.into(), loaded);
        Ok(asset)
    }

    /// For an asset that is made from a map, and so from nothing but the map's files.
    pub(super) fn map_as_source(&self, name: &str) -> Result<Rc<TileMap>> {
        let fetches = self.fetches.get();
        let map = self.map(name)?;
        self.fetches.set(fetches);
        if let Some(loaded) = self.shelves.map.0.borrow().get(name) {
            self.folders.count_as_read(&loaded.sources);
        }
        Ok(map)
    }

    /// The memory in use, less that of the assets that this version has loaded.
    pub fn uncounted_bytes(&self) -> usize {
        self.watchdog.memory_in_use().saturating_sub(self.counted_bytes.get())
    }

    /// Every name of a kind that could be asked for, files and typed assets alike.
    pub fn names(&self, kind: AssetKind) -> Vec<String> {
        let files = self.folders.names(FOLDER).into_iter().filter(|file| kind.suits(file));
        files.chain(self.declared_names(kind)).collect()
    }

    fn declared_names(&self, kind: AssetKind) -> impl Iterator<Item = String> {
        let canvases =
            self.specs.canvas.0.keys().filter(move |_| kind == AssetKind::Sprite).map(String::as_str);
        let fonts = BUILT_IN.iter().filter(move |_| kind == AssetKind::Font).map(|font| font.name);
        self.specs
            .declared(kind)
            .into_iter()
            .map(|spec| spec.name)
            .chain(canvases)
            .chain(fonts)
            .map(String::from)
    }

    pub(super) fn file(&self, name: &str) -> Result<FileId> {
        self.folders.find(FOLDER, name)?.ok_or_else(|| {
            let declared = AssetKind::ALL.iter().flat_map(|&kind| self.declared_names(kind));
            let names = self.folders.names(FOLDER).into_iter().chain(declared).filter(|known| known != name);
            Fault::new(format!("there is no asset named `{}`", shortened(name)))
                .help(match name.contains('.') {
                    true => "put the file in the game's assets folder",
                    false => "put the file in the game's assets folder, or declare a canvas as [canvas.NAME] in game.toml",
                })
                .suggest(name, names)
        })
    }

    /// A name is a file's, or else that and a `#` and the name of a part of it.
    pub(super) fn file_and_part<'a>(&self, name: &'a str) -> Result<(FileId, Option<&'a str>)> {
        let found = |name| self.folders.find(FOLDER, name).ok().flatten();
        if let Some(whole) = found(name) {
            return Ok((whole, None));
        }
        let part =
            name.match_indices('#').find_map(|(at, _)| Some((found(&name[..at])?, Some(&name[at + 1..]))));
        let before_part =
            name.split_once('#').filter(|(file, _)| file.contains('.')).map_or(name, |(file, _)| file);
        part.map_or_else(|| self.file(before_part).map(|file| (file, None)), Ok)
    }

    /// A face at one size and style.
    pub fn font(&self, choice: &FontChoice) -> Result<Rc<Font>> {
        if let Some(font) = self.fonts.borrow().get(choice) {
            return Ok(font.clone());
        }
        let face = choice.file.as_ref().map(|name| self.face(name)).transpose()?;
        let font = Rc::new(Font::new(choice.clone(), face, self.fallback.clone()));
        self.fonts.borrow_mut().insert(choice.clone(), font.clone());
        Ok(font)
    }

    /// [`inherit`](Self::inherit), for one kind.
    pub(super) fn carry_over<T: Clone>(
        &self,
        old: &Self,
        kind: AssetKind,
        shelf: fn(&Shelves) -> &Shelf<T>,
    ) -> Vec<Fault> {
        let by_name: BTreeMap<Rc<str>, Loaded<T>> =
            shelf(&old.shelves).0.borrow().clone().into_iter().collect();
        let mut faults = Vec::new();
        let has_same_instruments = self.specs.instrument.says_the_same(&old.specs.instrument);
        for (name, mut loaded) in by_name {
            let may_be_notes =
                matches!(kind, AssetKind::Sound | AssetKind::Music) && loaded.sources.is_empty();
            let is_current = self.has_same_files(&name, &loaded.sources)
                && !loaded.uses_other_assets
                && !loaded.is_stale
                && (has_same_instruments || !may_be_notes)
                && self.specs.agrees(&old.specs, kind, &name)
                // A project's first level has two names, and a table may use either.
                && (kind != AssetKind::Map || self.specs.map.says_the_same(&old.specs.map))
                && self.specs.agrees(&old.specs, AssetKind::Canvas, &name);
            if !is_current {
                match self.load(kind, &name) {
                    Ok(()) => continue,
                    Err(fault) if fault.location.is_some() => faults.push(fault),
                    Err(fault) if self.watchdog.check_memory().is_err() => faults.push(fault.in_file(&name)),
                    // A file that is gone may no longer be wanted, so that alone is no fault.
                    Err(_) => {}
                }
                loaded.is_stale = true;
            }
            shelf(&self.shelves).0.borrow_mut().insert(name, loaded);
        }
        faults
    }

    /// Has them all read, which also has them watched.
    fn has_same_files(&self, name: &str, sources: &[(FileId, u64)]) -> bool {
        let changed = sources.iter().filter(|(file, digest)| self.folders.digest(file) != *digest).count();
        // A new file of the game's own takes over from the library's.
        let is_same_file = sources
            .first()
            .is_none_or(|(file, _)| self.file_and_part(name).is_ok_and(|(found, _)| found == *file));
        is_same_file && changed == 0
    }
}
