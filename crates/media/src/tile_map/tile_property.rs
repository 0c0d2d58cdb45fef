use std::sync::Arc;

use crate::{Property, TileError, TileMap, TileRef};

impl TileMap {
    /// The map with a custom property set on one of its tiles, for what an editor cannot say. LDtk
    /// has no properties on the values of an IntGrid, so this is how a game chooses which collide.
    ///
    /// ```
    /// # use greenroom_media::{Property, TileError, TileMap};
    /// # fn example(map: &TileMap) -> Result<TileMap, TileError> {
    /// map.clone().with_tile_property("ice", "friction", Property::Float(0.0))
    /// # }
    /// ```
    pub fn with_tile_property<'r>(
        mut self,
        tile: impl Into<TileRef<'r>>,
        name: &str,
        value: Property,
    ) -> Result<Self, TileError> {
        let tile = self.find_tile(tile)?;
        let index = self.tilesets.iter().take_while(|it| !std::ptr::eq(*it, tile.tileset)).count();
        let id = tile.id;
        let data = Arc::make_mut(&mut self.tilesets)[index].tiles.entry(id).or_default();
        data.properties.0.insert(name.to_owned(), value);
        Ok(self)
    }
}
