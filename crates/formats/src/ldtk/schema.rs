//! The parts of LDtk's JSON that are read. What is kept raw can be pointed to in an error.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

pub(super) type Raw<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Project<'a> {
    #[serde(borrow)]
    pub(super) defs: Definitions<'a>,
    pub(super) world_layout: Option<String>,
    #[serde(default, borrow)]
    pub(super) levels: Vec<Raw<'a>>,
    #[serde(default, borrow)]
    pub(super) worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub(super) struct World<'a> {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: Vec<Raw<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the project's definitions")]
pub(super) struct Definitions<'a> {
    pub(super) layers: Vec<LayerDef>,
    pub(super) entities: Vec<EntityDef>,
    #[serde(borrow)]
    pub(super) tilesets: Vec<TilesetDef<'a>>,
    pub(super) enums: Vec<EnumDef>,
    pub(super) external_enums: Vec<EnumDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDef {
    pub(super) uid: i64,
    pub(super) int_grid_values: Vec<GridValue>,
    pub(super) int_grid_values_groups: Vec<GridGroup>,
    pub(super) parallax_factor_x: f32,
    pub(super) parallax_factor_y: f32,
    pub(super) parallax_scaling: bool,
    pub(super) tile_pivot_x: f32,
    pub(super) tile_pivot_y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct GridValue {
    /// Older files count by position instead.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    pub(super) color: String,
    pub(super) group_uid: i64,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub(super) struct GridGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDef {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) tags: Vec<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) render_mode: String,
    pub(super) tile_render_mode: String,
    pub(super) tile_opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct TilesetDef<'a> {
    pub(super) uid: i64,
    pub(super) identifier: String,
    #[serde(borrow)]
    pub(super) rel_path: Option<Raw<'a>>,
    pub(super) tile_grid_size: u16,
    #[serde(default)]
    pub(super) spacing: u16,
    #[serde(default)]
    pub(super) padding: u16,
    #[serde(rename = "__cWid")]
    pub(super) columns: Option<u32>,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tag with its tiles")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an enum")]
pub(super) struct EnumDef {
    pub(super) identifier: String,
    pub(super) values: Vec<EnumValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an enum's value")]
pub(super) struct EnumValue {
    pub(super) id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a> {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor", borrow)]
    pub(super) bg_color: Option<Raw<'a>>,
    #[serde(borrow)]
    pub(super) bg_rel_path: Option<Raw<'a>>,
    #[serde(rename = "__bgPos")]
    pub(super) bg_place: Option<BackgroundPlace>,
    pub(super) bg_pos: Option<String>,
    pub(super) bg_pivot_x: Option<f64>,
    pub(super) bg_pivot_y: Option<f64>,
    #[serde(borrow)]
    pub(super) external_rel_path: Option<Raw<'a>>,
    #[serde(default, borrow)]
    pub(super) field_instances: Vec<Field<'a>>,
    #[serde(borrow)]
    pub(super) layer_instances: Option<Vec<LayerInstance<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background")]
pub(super) struct BackgroundPlace {
    pub(super) top_left_px: [f64; 2],
    pub(super) scale: [f64; 2],
    pub(super) crop_rect: [f64; 4],
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct LayerInstance<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub(super) name: Raw<'a>,
    #[serde(rename = "__type")]
    pub(super) kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: i64,
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// What came before the CSV.
    pub(super) int_grid: Option<IgnoredAny>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<PlacedTile>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<PlacedTile>,
    #[serde(default, borrow)]
    pub(super) entity_instances: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct PlacedTile {
    pub(super) px: [i32; 2],
    pub(super) src: [u32; 2],
    #[serde(rename = "f", default)]
    pub(super) flips: u8,
    #[serde(rename = "a")]
    pub(super) alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    pub(super) iid: Option<String>,
    pub(super) def_uid: i64,
    pub(super) px: [i32; 2],
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f32; 2],
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TilesetRect>,
    #[serde(default, borrow)]
    pub(super) field_instances: Vec<Field<'a>>,
}

#[derive(Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a rectangle in a tileset")]
pub(super) struct TilesetRect {
    pub(super) tileset_uid: i64,
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) w: u32,
    pub(super) h: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value", borrow)]
    pub(super) value: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
pub(super) struct Point {
    pub(super) cx: i32,
    pub(super) cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a reference to an entity")]
pub(super) struct EntityRef {
    pub(super) entity_iid: String,
}
