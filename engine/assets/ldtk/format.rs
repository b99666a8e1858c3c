//! The fields of LDtk's JSON that bear on a game. The rest are the editor's own, or repeat these.

use serde::Deserialize;
use serde_json::Value as Json;

fn one() -> f64 {
    1.0
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
    /// With several worlds, the levels are here.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    #[serde(default = "yes")]
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridValue {
    /// Before 0.8, values counted up from 1.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
    pub tile: Option<TileRect>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub tags: Vec<String>,
    pub field_defs: Vec<FieldDefinition>,
    pub uid: i64,
    pub width: u16,
    pub height: u16,
    pub render_mode: String,
    pub tile_render_mode: String,
    pub tile_opacity: Option<f64>,
    /// Top, right, bottom and left.
    pub nine_slice_borders: Vec<u16>,
}

#[derive(Deserialize)]
pub struct FieldDefinition {
    pub identifier: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub embed_atlas: Option<String>,
    pub px_wid: Option<usize>,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: i64,
    x: i32,
    y: i32,
    w: i32,
    h: i32,
    /// The same four, before 1.0.
    src_rect: Option<[i32; 4]>,
}

impl TileRect {
    /// Its corner and its size.
    pub fn area(self) -> [i64; 4] {
        self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]).map(i64::from)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub uid: i64,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(default)]
    pub bg_pivot_x: f32,
    #[serde(default)]
    pub bg_pivot_y: f32,
    #[serde(rename = "__bgPos")]
    pub picture_place: Option<PicturePlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The top one first.
    pub layer_instances: Option<Vec<LayerInstance>>,
    #[serde(default, rename = "__neighbours")]
    pub neighbours: Vec<NeighbourLevel>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PicturePlace {
    pub top_left_px: [f32; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NeighbourLevel {
    pub dir: String,
    pub level_iid: Option<String>,
    /// In its place before 1.0.
    pub level_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(default = "one", rename = "__opacity")]
    pub opacity: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    #[serde(default = "yes")]
    pub visible: bool,
    pub int_grid_csv: Option<Vec<u32>>,
    /// In its place before 0.8.
    pub int_grid: Option<Vec<GridCell>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub entity_instances: Vec<EntityInstance>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridCell {
    pub coord_id: usize,
    /// One less than the value.
    pub v: i16,
}

#[derive(Deserialize)]
pub struct TileInstance {
    pub px: [i32; 2],
    pub src: [u16; 2],
    /// Bit 0 flips it across, and bit 1 down.
    #[serde(default)]
    pub f: u8,
    #[serde(default = "one")]
    pub a: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityInstance {
    #[serde(rename = "__identifier")]
    pub class: String,
    pub iid: Option<String>,
    #[serde(default)]
    pub def_uid: i64,
    /// Of its pivot.
    pub px: [i32; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [f32; 2],
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    /// Such as `Int` or `Array<Point>`.
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(default, rename = "__value")]
    pub value: Json,
}
