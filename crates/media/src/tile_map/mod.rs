//! Tile maps, as Tiled describes them.

mod batch;
mod cells;
mod chunks;
mod grid;
mod layer;
mod map;
mod object;
mod properties;
mod rect;
mod tile;
mod tileset;

pub use batch::TileBatch;
pub use cells::{Cell, Cells};
pub use grid::{Grid, Orientation, Stagger};
pub use layer::{Layer, LayerContent};
pub use map::TileMap;
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use rect::Rect;
pub use tile::Tile;
pub use tileset::{TileData, TileImage, TileSheet, Tileset};
