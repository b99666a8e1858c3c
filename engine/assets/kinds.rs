//! Every kind of asset, declared once: its table in `game.toml`, its files and its loader. Caching,
//! reloading, `check`, completion, export and the manual follow from that.

use std::rc::Rc;
use std::sync::Arc;

use super::data::load_data;
use super::font::Face;
use super::maps::load_map;
use super::sound_specs::{InstrumentSpec, MusicSpec, SoundSpec};
use super::sounds::{load_instrument, load_sound, load_sound_font, load_track};
use super::specs::{CanvasSpec, FontSpec, MapSpec, SheetSpec, Spec, SpecTable};
use super::sprites::load_sheet;
use super::store::Shelf;
use super::{Assets, CanvasPlan, Sheet, TileMap};
use crate::audio::{Sound, SoundFont, Timbre, Track};
use crate::fault::{Fault, Location, Result, fail};
use crate::schema::section;
use crate::value::Value;

/// What `game.toml` says of one asset, whatever its kind.
pub struct Declared<'a> {
    pub name: &'a str,
    pub location: &'a Location,
}

/// Each entry is `Variant "word" [endings] getter: Asset = loader`, and then its table if it has one. The
/// word is what a parameter or a key that takes such an asset is called.
macro_rules! asset_kinds {
    ($(
        $kind:ident $word:literal $endings:tt $getter:ident: $asset:ty = $load:ident
        $(, #[doc = $doc:literal] $table:ident: $spec:ty)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum AssetKind { $($kind),* }

        impl AssetKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$kind => $word),* }
            }

            /// Files are read by their content. These only pick what to complete and to export.
            pub fn endings(self) -> &'static [&'static str] {
                match self { $(Self::$kind => &$endings),* }
            }
        }

        section! {
            #[derive(Default)]
            pub struct Specs {
                $($(#[doc = $doc] $table: SpecTable<$spec> = SpecTable::form();)?)*
            }
        }

        impl Specs {
            pub fn declared(&self, kind: AssetKind) -> Vec<Declared<'_>> {
                match kind {
                    $($(AssetKind::$kind => declared(&self.$table),)?)*
                    _ => Vec::new(),
                }
            }

            /// Whether `other` says the same of an asset.
            pub(super) fn agrees(&self, other: &Self, kind: AssetKind, name: &str) -> bool {
                match kind {
                    $($(AssetKind::$kind => agree(&self.$table, &other.$table, name),)?)*
                    _ => true,
                }
            }
        }

        #[derive(Default)]
        pub(super) struct Shelves { $(pub $getter: Shelf<$asset>),* }

        impl Assets {
            $(pub fn $getter(&self, name: &str) -> Result<$asset> {
                self.fetch(&self.shelves.$getter, name, $load)
            })*

            /// For its faults, and the files that it reads.
            pub fn load(&self, kind: AssetKind, name: &str) -> Result<()> {
                match kind { $(AssetKind::$kind => self.$getter(name).map(drop)),* }
            }

            /// Of the assets that another version does not share.
            pub fn heap_bytes(&self, other: &Self) -> usize {
                [$(self.shelves.$getter.heap_bytes(&other.shelves.$getter)),*].iter().sum()
            }

            /// Takes over all that `old` had loaded, loading afresh what has changed. What now fails to load
            /// keeps its last good version, and the faults are returned.
            pub fn inherit(&self, old: &Self) -> Vec<Fault> {
                let all = [$(self.carry_over(old, AssetKind::$kind, |shelves| &shelves.$getter)),*].concat();
                // All the parts of one file fail alike.
                all.iter().enumerate().filter(|(at, fault)| !all[..*at].contains(fault)).map(|(_, fault)| fault.clone()).collect()
            }
        }
    };
}

// A kind comes after those that it is made from, so that a reload finds them ready.
asset_kinds! {
    Sprite "sprite" ["png", "bmp", "jpg", "jpeg", "gif", "ase", "aseprite"] sheet: Rc<Sheet> = load_sheet,
    /// Describes the picture file of that name, or is itself a typed picture.
    sprite: SheetSpec;

    Canvas "canvas" [] canvas: CanvasPlan = load_canvas,
    /// A picture that scripts [paint](drawing.md#canvases). Its name works wherever a sprite's does.
    canvas: CanvasSpec;

    Instrument "instrument" [] instrument: Timbre = load_instrument,
    /// What `@NAME` chooses in [notes](sound.md#instruments).
    instrument: InstrumentSpec;

    Sound "sound" ["wav", "ogg", "mp3", "flac"] sound: Arc<Sound> = load_sound,
    /// A sound effect made from notes, or from numbers.
    sound: SoundSpec;

    SoundFont "soundfont" ["sf2"] sound_font: SoundFont = load_sound_font;

    Music "music" ["wav", "ogg", "mp3", "flac", "mid", "midi", "mod", "xm", "s3m", "it"] track: Arc<Track> = load_track,
    /// Describes the music file of that name, or is itself typed music.
    music: MusicSpec;

    Map "map" ["tmx", "tmj", "ldtk"] map: Rc<TileMap> = load_map,
    /// Says what is solid in the map file of that name, or is itself a map typed as rows of characters.
    map: MapSpec;

    Font "font" ["ttf", "otf", "bdf", "fnt"] face: Rc<Face> = load_face,
    /// A font that is a sheet of glyphs.
    font: FontSpec;

    Data "data_file" ["json", "toml", "txt", "csv"] data: Value = load_data;
}

fn load_canvas(assets: &Assets, name: &str) -> Result<CanvasPlan> {
    let canvases = &assets.specs.canvas;
    let (spec, location) =
        canvases.named(name).ok_or_else(|| Fault::unknown("canvas", name, canvases.0.keys()))?;
    let plan = || {
        assets.check_canvas_name(name)?;
        let Some(picture) = &spec.picture else {
            let size = spec.size.ok_or_else(|| Fault::new("a canvas needs a `size` or a `picture`"))?;
            return CanvasPlan::clear(name, size, spec.frame_size);
        };
        if canvases.named(&picture.name).is_some() {
            fail!("a canvas cannot start from another; copy it with `make_canvas`");
        }
        let model = picture.span.blame(assets.sheet(&picture.name))?;
        if (spec.size, spec.frame_size) == (None, None) {
            return CanvasPlan::like(name, &model);
        }
        let size = CanvasPlan::check_size(spec.size.unwrap_or(model.whole_size).map(|side| side as i64))?;
        Ok(CanvasPlan::clear(name, size, spec.frame_size)?.showing(model.whole()))
    };
    plan().map_err(|fault| fault.at(|| location.clone()))
}

fn load_face(assets: &Assets, name: &str) -> Result<Rc<Face>> {
    if let Some((spec, location)) = assets.specs.font.for_file(name) {
        let sheet = assets.sheet(spec.sprite.as_ref().map_or(name, |sprite| &sprite.name));
        let face = sheet.and_then(|sheet| Face::cut_from(&sheet, spec));
        return face.map(Rc::new).map_err(|fault| fault.at(|| location.clone()));
    }
    match assets.file(name) {
        Ok(file) => Face::read(&assets.folders, &file).map(Rc::new),
        Err(fault) => Face::built_in(name).map(Rc::new).ok_or(fault),
    }
}

fn declared<T: Spec>(table: &SpecTable<T>) -> Vec<Declared<'_>> {
    let specs = table.0.iter();
    specs.map(|(name, (_, location))| Declared { name, location }).collect()
}

fn agree<T: Spec>(ours: &SpecTable<T>, theirs: &SpecTable<T>, name: &str) -> bool {
    let [ours, theirs] = [ours, theirs].map(|table| {
        [table.for_file(name), table.for_whole_file(name)].map(|found| found.map(|(spec, _)| spec))
    });
    ours == theirs
}

impl AssetKind {
    /// Whether a file's ending is one that assets of this kind have.
    pub fn suits(self, file: &str) -> bool {
        file.rsplit_once('.')
            .is_some_and(|(_, ending)| self.endings().contains(&ending.to_lowercase().as_str()))
    }
}

impl Assets {
    /// For a name that could be a sprite's too.
    pub fn is_map(&self, name: &str) -> bool {
        let is_level = name.rsplit_once('#').is_some_and(|(file, _)| file.to_lowercase().ends_with(".ldtk"));
        self.specs.map.named(name).is_some() || AssetKind::Map.suits(name) || is_level
    }

    /// One name must mean one picture.
    pub fn check_canvas_name(&self, name: &str) -> Result<()> {
        let is_file = AssetKind::Sprite.suits(name) && self.file(name).is_ok();
        if is_file || name.is_empty() || self.specs.sprite.named(name).is_some() {
            let fault = Fault::new(format!(
                "a canvas cannot be named `{name}`, which is {}",
                if name.is_empty() { "empty" } else { "a sprite" }
            ));
            return Err(fault.help("give it a name of its own"));
        }
        Ok(())
    }
}
