//! Assets by name. Each is decoded when first asked for, and again only when its files change.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::builtin_font::Fallback;
use super::font::Face;
use super::picture::Picture;
use super::{FileId, Folders, Font, FontChoice, Sheet, SheetSpec, Table, TileMap, TypedMap, tiled};
use crate::audio::{Sound, SoundEffect, SoundFont, Track};
use crate::fault::{Fault, Location, Result};
use crate::limits::Watchdog;

const FOLDER: &str = "assets/";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MusicSpec {
    pub loop_start: f64,
    pub loop_end: Option<f64>,
    pub sound_font: Option<String>,
}

/// What `game.toml` says of assets, by name, each with the place that says it.
#[derive(Default)]
pub struct Specs {
    pub sprites: BTreeMap<String, (SheetSpec, Location)>,
    pub sounds: BTreeMap<String, (SoundEffect, Location)>,
    pub music: BTreeMap<String, (MusicSpec, Location)>,
    pub maps: BTreeMap<String, TypedMap>,
}

/// A table that describes a file applies however a script spells the file's name.
fn spec_for<'a, T>(specs: &'a BTreeMap<String, (T, Location)>, name: &str) -> Option<&'a (T, Location)> {
    let plain = |name: &str| name.to_lowercase().replace('\\', "/");
    specs.get(name).or_else(|| specs.iter().find(|(key, _)| plain(key) == plain(name)).map(|(_, spec)| spec))
}

#[derive(Clone)]
struct Entry<T> {
    asset: T,
    /// The files that it was made from, with their digests.
    sources: Vec<(FileId, u64)>,
}

type Shelf<T> = RefCell<Table<Rc<str>, Entry<T>>>;

pub struct Assets {
    pub folders: Folders,
    pub specs: Specs,
    pub watchdog: Rc<dyn Watchdog>,
    sheets: Shelf<Rc<Sheet>>,
    sounds: Shelf<Arc<Sound>>,
    tracks: Shelf<Arc<Track>>,
    sound_fonts: Shelf<SoundFont>,
    maps: Shelf<Rc<TileMap>>,
    faces: Shelf<Rc<Face>>,
    fonts: RefCell<Table<FontChoice, Rc<Font>>>,
    fallback: Rc<Fallback>,
}

impl Assets {
    pub fn new(folders: Folders, specs: Specs, watchdog: Rc<dyn Watchdog>) -> Self {
        let (sheets, sounds, tracks, sound_fonts, maps, faces, fonts, fallback) = Default::default();
        Self { folders, specs, watchdog, sheets, sounds, tracks, sound_fonts, maps, faces, fonts, fallback }
    }

    fn fetch<T: Clone>(&self, shelf: &Shelf<T>, name: &str, load: impl FnOnce() -> Result<T>) -> Result<T> {
        if let Some(entry) = shelf.borrow().get(name) {
            return Ok(entry.asset.clone());
        }
        self.watchdog.check_memory()?;
        let read_before = self.folders.read_count();
        let asset = load()?;
        shelf
            .borrow_mut()
            .insert(name.into(), Entry { asset: asset.clone(), sources: self.folders.reads(read_before) });
        Ok(asset)
    }

    /// Every name that could be asked for, files and typed assets alike.
    pub fn names(&self) -> Vec<String> {
        let Specs { sprites, sounds, maps, .. } = &self.specs;
        self.folders
            .names(FOLDER)
            .into_iter()
            .chain(sprites.keys().chain(sounds.keys()).chain(maps.keys()).cloned())
            .collect()
    }

    fn file(&self, name: &str) -> Result<FileId> {
        self.folders.find(FOLDER, name)?.ok_or_else(|| {
            let names = self.names().into_iter().filter(|known| known != name);
            Fault::new(format!("there is no asset named `{}`", crate::fault::shortened(name)))
                .help("put the file in the game's assets folder")
                .suggest(name, names)
        })
    }

    pub fn sheet(&self, name: &str) -> Result<Rc<Sheet>> {
        self.fetch(&self.sheets, name, || {
            let plain = SheetSpec::default();
            let spec = spec_for(&self.specs.sprites, name);
            let picture = match spec.and_then(|(spec, _)| spec.typed.clone()) {
                Some(pixels) => Picture::still(pixels),
                None => self.folders.decode(&self.file(name)?, Picture::decode)?,
            };
            match spec {
                Some((spec, location)) => {
                    Sheet::new(name, picture, spec).map_err(|fault| fault.at(|| location.clone()))
                }
                None => Sheet::new(name, picture, &plain),
            }
            .map(Rc::new)
        })
    }

    pub fn sound(&self, name: &str) -> Result<Arc<Sound>> {
        self.fetch(&self.sounds, name, || {
            if let Some((effect, _)) = self.specs.sounds.get(name) {
                return Ok(Arc::new(effect.render()));
            }
            let file = self.file(name)?;
            Sound::decode(self.folders.source(&file)?)
                .map(Arc::new)
                .map_err(|fault| fault.in_file(&self.folders.label(&file)))
        })
    }

    pub fn sound_name(&self, sound: &Arc<Sound>) -> Option<String> {
        self.sounds
            .borrow()
            .iter()
            .find(|(_, entry)| Arc::ptr_eq(&entry.asset, sound))
            .map(|(name, _)| name.to_string())
    }

    pub fn track(&self, name: &str) -> Result<Arc<Track>> {
        self.fetch(&self.tracks, name, || {
            let file = self.file(name)?;
            let mut track = Track::open(self.folders.source(&file)?)
                .map_err(|fault| fault.in_file(&self.folders.label(&file)))?;
            if let Some((spec, location)) = spec_for(&self.specs.music, name) {
                let here = |fault: Fault| fault.at(|| location.clone());
                if spec.loop_start > 0.0 || spec.loop_end.is_some() {
                    track.set_loop(spec.loop_start, spec.loop_end).map_err(here)?;
                }
                track.sound_font =
                    spec.sound_font.as_ref().map(|name| self.sound_font(name)).transpose().map_err(here)?;
            }
            Ok(Arc::new(track))
        })
    }

    fn sound_font(&self, name: &str) -> Result<SoundFont> {
        self.fetch(&self.sound_fonts, name, || self.folders.decode(&self.file(name)?, SoundFont::decode))
    }

    pub fn map(&self, name: &str) -> Result<Rc<TileMap>> {
        self.fetch(&self.maps, name, || match self.specs.maps.get(name) {
            Some(typed) => self
                .sheet(&typed.sprite)
                .and_then(|sheet| TileMap::typed(name, typed, &sheet))
                .map(Rc::new)
                .map_err(|fault| fault.at(|| typed.location.clone())),
            None => tiled::read(&self.folders, &self.file(name)?, name).map(Rc::new),
        })
    }

    fn face(&self, name: &str) -> Result<Rc<Face>> {
        self.fetch(&self.faces, name, || {
            let file = self.file(name)?;
            self.folders.decode(&file, |bytes| Face::decode(&self.folders.label(&file), bytes)).map(Rc::new)
        })
    }

    pub fn font(&self, choice: &FontChoice) -> Result<Rc<Font>> {
        if let Some(font) = self.fonts.borrow().get(choice) {
            return Ok(font.clone());
        }
        let face = choice.file.as_ref().map(|name| self.face(name)).transpose()?;
        let font = Rc::new(Font::new(choice.clone(), face, self.fallback.clone()));
        self.fonts.borrow_mut().insert(choice.clone(), font.clone());
        Ok(font)
    }

    /// Takes over all that `old` had loaded, loading afresh what has changed. What now fails to load
    /// keeps its last good version, and the faults are returned.
    pub fn inherit(&self, old: &Self) -> Vec<Fault> {
        fn same<T: PartialEq>(
            new: &BTreeMap<String, (T, Location)>,
            old: &BTreeMap<String, (T, Location)>,
            name: &str,
        ) -> bool {
            spec_for(new, name).map(|(spec, _)| spec) == spec_for(old, name).map(|(spec, _)| spec)
        }
        let new_specs = &self.specs;
        let old_specs = &old.specs;
        let same_music = |name: &str| {
            same(&new_specs.music, &old_specs.music, name)
                && spec_for(&new_specs.music, name).is_none_or(|(spec, _)| spec.sound_font.is_none())
        };
        let same_map = |name: &str| !new_specs.maps.contains_key(name) && !old_specs.maps.contains_key(name);
        [
            self.carry(&self.sheets, &old.sheets, Self::sheet, |name| {
                same(&new_specs.sprites, &old_specs.sprites, name)
            }),
            self.carry(&self.sounds, &old.sounds, Self::sound, |name| {
                same(&new_specs.sounds, &old_specs.sounds, name)
            }),
            self.carry(&self.sound_fonts, &old.sound_fonts, Self::sound_font, |_| true),
            self.carry(&self.tracks, &old.tracks, Self::track, same_music),
            self.carry(&self.maps, &old.maps, Self::map, same_map),
            self.carry(&self.faces, &old.faces, Self::face, |_| true),
        ]
        .concat()
    }

    fn carry<T: Clone>(
        &self,
        shelf: &Shelf<T>,
        old: &Shelf<T>,
        load: fn(&Self, &str) -> Result<T>,
        same_spec: impl Fn(&str) -> bool,
    ) -> Vec<Fault> {
        let entries: BTreeMap<Rc<str>, Entry<T>> = old.borrow().clone().into_iter().collect();
        let mut faults = Vec::new();
        for (name, entry) in entries {
            let read_before = self.folders.read_count();
            entry
                .sources
                .iter()
                .for_each(|(file, _)| drop(self.folders.read(file, crate::limits::FILE_BYTES)));
            // A new file of the game's own takes over from the library's.
            let found = self.file(&name).ok();
            let is_same_file = entry.sources.first().is_none_or(|(file, _)| found.as_ref() == Some(file));
            if !(is_same_file && same_spec(&name) && self.folders.reads(read_before) == entry.sources) {
                match load(self, &name) {
                    Ok(_) => continue,
                    // A file that is gone may no longer be wanted, so that alone is no fault.
                    Err(fault) => faults.extend(Some(fault).filter(|fault| fault.location.is_some())),
                }
            }
            shelf.borrow_mut().insert(name, entry);
        }
        faults
    }
}
