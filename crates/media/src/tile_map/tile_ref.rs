use serde::{Deserialize, Serialize};

use crate::{Cell, Name, Tile, TileError, TileMap, Tileset};

/// How a game names a tile: `"torch"`, `("cellar", 8)` or a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileRef<'a> {
    /// The first tile of this class.
    Class(&'a str),
    /// A tileset's name, and the tile's id as Tiled shows it.
    Id(&'a str, u32),
    /// A cell that was read from the same map.
    Cell(Cell),
}

impl<'a> From<&'a str> for TileRef<'a> {
    fn from(class: &'a str) -> Self {
        Self::Class(class)
    }
}

impl<'a> From<(&'a str, u32)> for TileRef<'a> {
    fn from((tileset, id): (&'a str, u32)) -> Self {
        Self::Id(tileset, id)
    }
}

impl From<Cell> for TileRef<'_> {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl TileMap {
    /// The tile that a game names. Its [`cell`](Tile::cell) can be flipped and set, but is no state:
    /// the numbers change when a tileset is added.
    pub fn find_tile<'r>(&self, tile: impl Into<TileRef<'r>>) -> Result<Tile<'_>, TileError> {
        match tile.into() {
            TileRef::Class(class) => {
                let found = self.tilesets().iter().find_map(|tileset| {
                    let mut tiles = tileset
                        .tiles
                        .iter()
                        .filter(|(_, data)| !class.is_empty() && data.class == class);
                    tiles.find_map(|(&id, _)| self.tile_of(tileset, id))
                });
                found.ok_or_else(|| TileError::no_class(self, class))
            }
            TileRef::Id(name, id) => self
                .tile_of(self.tileset(name)?, id)
                .ok_or_else(|| TileError::NoTile { tile: format!("{id} in `{name}`") }),
            TileRef::Cell(cell) => self
                .tile(cell)
                .ok_or_else(|| TileError::NoTile { tile: format!("number {}", cell.number()) }),
        }
    }

    fn tileset(&self, name: &str) -> Result<&Tileset, TileError> {
        let mut named = self.tilesets().iter().filter(|tileset| tileset.name == name);
        match (named.next(), named.next()) {
            (Some(tileset), None) => Ok(tileset),
            (None, _) => Err(TileError::no_tileset(self, name)),
            _ => Err(TileError::AmbiguousTileset { tileset: name.to_owned() }),
        }
    }

    /// `None` also if the id runs into the numbers of the next tileset.
    fn tile_of(&self, tileset: &Tileset, id: u32) -> Option<Tile<'_>> {
        let number = tileset.first_number.checked_add(id)?;
        let tile = self.tile(Cell(number)).filter(|_| (1..=Cell::MAX_NUMBER).contains(&number))?;
        std::ptr::eq(tile.tileset, tileset).then_some(tile)
    }
}

/// Where a tile is in its tileset. A tile's number changes when a tileset is added before its own,
/// and its id when the sheet is widened, but this outlasts both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct TilePlace {
    tileset: Name,
    column: u32,
    row: u32,
}

impl TilePlace {
    pub(super) fn of(Tile { tileset, id, .. }: Tile, map: &TileMap) -> Result<Self, TileError> {
        let columns = map.tileset(&tileset.name)?.columns();
        Ok(Self { tileset: Name::intern(&tileset.name), column: id % columns, row: id / columns })
    }

    /// The tile's number in this version of the map.
    pub(super) fn number(self, map: &TileMap) -> Result<u32, TileError> {
        let Self { tileset: name, column, row } = self;
        let tileset = map.tileset(&name)?;
        let id = row.checked_mul(tileset.columns()).and_then(|first| first.checked_add(column));
        let tile =
            id.filter(|_| column < tileset.columns()).and_then(|it| map.tile_of(tileset, it));
        tile.map(|tile| tile.cell.number()).ok_or_else(|| TileError::NoTile {
            tile: format!("in column {column} and row {row} of `{name}`"),
        })
    }
}
