//! Turns a game's files into pictures, sounds, fonts and maps, and remembers where each came from.

mod apng;
mod aseprite;
mod atlas;
mod canvas;
mod data;
mod files;
mod findings;
mod font;
mod kinds;
mod ldtk;
mod maps;
mod memo;
mod notes;
mod palette_file;
mod picture;
mod rows;
mod sheet;
mod slices;
mod sound_specs;
mod sounds;
mod specs;
mod sprites;
mod store;
#[cfg(test)]
pub mod tests;
mod text_file;
mod tile_map;
mod tiled;

pub use canvas::CanvasPlan;
pub use files::{FileId, Files, Folders, MemoryFiles, Root, names_in};
pub use font::{Align, Font, FontChoice, Layout};
pub use kinds::{AssetKind, Specs};
pub use notes::offset_in_source;
pub use palette_file::read_palette;
pub use sheet::{Animation, Sheet};
pub use specs::is_same_name;
pub use store::Assets;
pub use text_file::decode_text;
pub use tile_map::{
    Content, Figure, Layer, LayerView, MapObject, POINT, Properties, REFERENCE, Scenery, TileId, TileMap,
};

/// Only for look-ups: nothing may depend on the order of its entries.
pub type Table<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
