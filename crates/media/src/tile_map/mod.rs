//! Tile maps, as Tiled describes them.

mod batch;
mod cells;
mod chunks;
mod editor;
mod edits;
mod error;
mod grid;
mod layer;
mod layer_edits;
mod map;
mod object;
mod properties;
mod rect;
mod revision;
mod saved;
mod tile;
mod tile_ref;
mod tileset;

pub use batch::TileBatch;
pub use cells::{Cell, Cells};
pub use editor::MapEditor;
pub use edits::TileEdits;
pub use error::TileError;
pub use grid::{Grid, Orientation, Stagger};
pub use layer::{Layer, LayerContent};
pub use map::TileMap;
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use rect::Rect;
pub use revision::MapRevision;
pub use tile::Tile;
pub use tile_ref::TileRef;
pub use tileset::{TileData, TileImage, TileSheet, Tileset};
