//! The shape of an atlas's JSON.

use std::collections::BTreeMap;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::assets::data::items;
use crate::math::{PixelRect, Vec2, vec2};

#[derive(Deserialize)]
pub struct AtlasFile {
    #[serde(default, deserialize_with = "by_name_or_listed")]
    pub frames: Vec<Frame>,
    /// Phaser's layout has its frames here, on several pictures.
    #[serde(default)]
    pub textures: Vec<Page>,
    #[serde(default)]
    pub animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
pub struct Page {
    pub image: Option<String>,
    pub size: Option<Size>,
    #[serde(default)]
    pub scale: Json,
    #[serde(rename = "normalMap")]
    pub normal_map: Option<IgnoredAny>,
    #[serde(deserialize_with = "by_name_or_listed")]
    pub frames: Vec<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Meta {
    pub image: Option<String>,
    pub size: Option<Size>,
    /// A number, which most tools write in quotes.
    pub scale: Json,
    #[serde(rename = "normalMap")]
    pub normal_map: Option<IgnoredAny>,
    /// Aseprite has flattened these into the frames, so only their user data is news.
    pub layers: Json,
    #[serde(rename = "frameTags")]
    pub tags: Vec<FrameTag>,
    pub slices: Vec<NamedSlice>,
    pub related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Area>,
    pub source_size: Option<Size>,
    /// In milliseconds.
    pub duration: Option<f64>,
    /// In shares of the source size.
    pub pivot: Option<Point>,
    /// PixiJS's name for the same.
    pub anchor: Option<Point>,
    pub scale9_borders: Option<Area>,
    pub borders: Option<Borders>,
    pub vertices: Option<IgnoredAny>,
    #[serde(skip)]
    pub page: usize,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Area {
    #[serde(deserialize_with = "whole")]
    pub x: i32,
    #[serde(deserialize_with = "whole")]
    pub y: i32,
    #[serde(deserialize_with = "whole")]
    pub w: u16,
    #[serde(deserialize_with = "whole")]
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Size {
    #[serde(deserialize_with = "whole")]
    pub w: u16,
    #[serde(deserialize_with = "whole")]
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Borders {
    #[serde(deserialize_with = "whole")]
    pub left: u16,
    #[serde(deserialize_with = "whole")]
    pub top: u16,
    #[serde(deserialize_with = "whole")]
    pub right: u16,
    #[serde(deserialize_with = "whole")]
    pub bottom: u16,
}

#[derive(Deserialize)]
pub struct FrameTag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub from: usize,
    #[serde(deserialize_with = "whole")]
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
    /// Aseprite writes this number in quotes.
    #[serde(default)]
    pub repeat: Json,
    pub data: Option<IgnoredAny>,
    pub properties: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub struct NamedSlice {
    pub name: String,
    pub keys: Vec<Key>,
    pub data: Option<IgnoredAny>,
    pub properties: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Key {
    #[serde(deserialize_with = "whole")]
    pub frame: usize,
    pub bounds: Area,
    pub center: Option<Area>,
    pub pivot: Option<Point>,
}

/// Some tools write 12 as 12.0.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| {
        D::Error::invalid_value(Unexpected::Float(number), &"a whole number that fits a picture")
    })
}

/// An untagged enum would lose the line of a mistake, and a map would lose frames that share a name.
fn by_name_or_listed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("frames, by name or in a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Vec<Frame>, A::Error> {
            let entries = std::iter::from_fn(|| entries.next_entry().transpose());
            entries.map(|entry| entry.map(|(filename, frame)| Frame { filename, ..frame })).collect()
        }
    }
    deserializer.deserialize_any(Frames)
}

impl Meta {
    pub fn has_user_data(&self) -> bool {
        let tags = self.tags.iter().map(|tag| tag.data.or(tag.properties));
        let slices = self.slices.iter().map(|slice| slice.data.or(slice.properties));
        let layers = items(&self.layers);
        let cels = layers.clone().flat_map(|layer| items(&layer["cels"]));
        tags.chain(slices).any(|data| data.is_some())
            || layers.chain(cels).any(|part| part.get("data").or(part.get("properties")).is_some())
    }
}

impl Area {
    pub fn rect(self) -> PixelRect {
        PixelRect::sized(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }
}

impl Point {
    pub fn vector(self) -> Vec2 {
        vec2(self.x.into(), self.y.into()).bounded()
    }
}
