use std::sync::{Arc, Weak};

use glam::IVec2;

use crate::{Cells, TileMap, Tileset};

/// A map's tiles at one moment. Whatever is built from a map keeps one, to learn what to build again.
///
/// Keep this rather than the map, which the next edit would have to copy. It is a cache, not state.
#[derive(Clone, Debug)]
pub struct MapRevision {
    /// Tells one loading of a file from another.
    tilesets: Weak<[Tileset]>,
    layers: Vec<Option<Cells>>,
}

impl TileMap {
    /// The tiles as they are now. Their memory is shared, not copied.
    pub fn revision(&self) -> MapRevision {
        let layers = self.layers().iter().map(|layer| layer.cells().cloned()).collect();
        MapRevision { tilesets: Arc::downgrade(&self.tilesets), layers }
    }

    /// The [blocks](Cells::blocks) whose cells differ from a revision's, each after its layer's index.
    /// Contents are compared, so the answer also holds after edits were undone or restored. When
    /// nothing was edited, it takes one comparison for each layer.
    ///
    /// `None` if the revision is of another map, or the file has been loaded again since. Then the
    /// grid, the tilesets, the layers and the objects may all differ too.
    pub fn changes_since(&self, revision: &MapRevision) -> Option<Vec<(usize, IVec2)>> {
        if !std::ptr::addr_eq(Arc::as_ptr(&self.tilesets), revision.tilesets.as_ptr()) {
            return None;
        }
        let mut changes = Vec::new();
        for (index, (layer, earlier)) in self.layers().iter().zip(&revision.layers).enumerate() {
            if let (Some(cells), Some(earlier)) = (layer.cells(), earlier) {
                changes.extend(cells.changed_blocks(earlier).into_iter().map(|it| (index, it)));
            }
        }
        Some(changes)
    }
}
