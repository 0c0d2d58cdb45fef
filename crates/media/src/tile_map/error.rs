use glam::{IVec2, UVec2};
use miette::Diagnostic;
use thiserror::Error;

use crate::{Cells, TileEdits, TileMap};

/// Why a tile cannot be set, or why an earlier edit does not fit the map any more.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum TileError {
    /// No tile layer has this name.
    #[error("the map has no tile layer `{layer}`")]
    #[diagnostic(code(greenroom::map::no_layer), help("{help}"))]
    NoLayer { layer: String, help: String },
    /// No tileset has this name.
    #[error("the map has no tileset `{tileset}`")]
    #[diagnostic(code(greenroom::map::no_tileset), help("{help}"))]
    NoTileset { tileset: String, help: String },
    /// Several tilesets have this name.
    #[error("the map has several tilesets called `{tileset}`")]
    #[diagnostic(
        code(greenroom::map::ambiguous_tileset),
        help("a saved tile is found by its tileset's name, so give each a name of its own")
    )]
    AmbiguousTileset { tileset: String },
    /// No tile has this class.
    #[error("the map has no tile of the class `{class}`")]
    #[diagnostic(code(greenroom::map::no_class), help("{help}"))]
    NoClass { class: String, help: String },
    /// No tile has this id, number or place.
    #[error("the map has no tile {tile}")]
    #[diagnostic(
        code(greenroom::map::no_tile),
        help("check that the tileset's image still reaches that far; ids count from 0")
    )]
    NoTile { tile: String },
    /// The cell is not on the map.
    #[error("the cell {at} is outside the map")]
    #[diagnostic(code(greenroom::map::outside), help("its cells run from {first} to {last}"))]
    Outside { at: IVec2, first: IVec2, last: IVec2 },
    /// The edits are spread too widely.
    #[error("the edits would touch more than {} blocks of cells", TileEdits::MAX_BLOCKS)]
    #[diagnostic(
        code(greenroom::map::too_many_edits),
        help("split the world into several maps, each with its own edits")
    )]
    TooMany,
}

impl TileError {
    pub(super) fn no_layer(map: &TileMap, layer: &str) -> Self {
        let layers = map.layers().iter().filter(|it| it.cells().is_some());
        Self::NoLayer { layer: layer.to_owned(), help: choices(layers.map(|it| &it.name)) }
    }

    pub(super) fn no_tileset(map: &TileMap, tileset: &str) -> Self {
        let help = choices(map.tilesets().iter().map(|it| &it.name));
        Self::NoTileset { tileset: tileset.to_owned(), help }
    }

    pub(super) fn no_class(map: &TileMap, class: &str) -> Self {
        let tiles = map.tilesets().iter().flat_map(|tileset| tileset.tiles.values());
        let classes = tiles.map(|tile| &tile.class).filter(|class| !class.is_empty());
        Self::NoClass { class: class.to_owned(), help: choices(classes) }
    }

    pub(super) fn outside(map: &TileMap, at: IVec2) -> Self {
        let reach = UVec2::splat(Cells::REACH as u32);
        let (first, end) = match map.grid() {
            grid if grid.endless => (-reach.as_ivec2(), reach),
            grid => (IVec2::ZERO, grid.size.min(reach)),
        };
        Self::Outside { at, first, last: end.as_ivec2() - 1 }
    }
}

/// Lists the first few different names.
fn choices<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names = indexmap::IndexSet::<_>::from_iter(names);
    let listed: Vec<_> = names.iter().take(8).map(|name| format!("`{name}`")).collect();
    match names.len() - listed.len() {
        _ if listed.is_empty() => "it has none at all".to_owned(),
        0 => format!("it has {}", listed.join(", ")),
        more => format!("it has {} and {more} more", listed.join(", ")),
    }
}
