use std::{collections::BTreeMap, fmt, sync::Arc};

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{layer_edits::LayerEdits, saved::SavedLayer};
use crate::{MapEditor, TileError, TileMap};

/// The tiles that a game has set and cleared on one map: plain state for a scene or a model.
///
/// The edits lie over the map, which stays as it was loaded. They name layers and tilesets, so they
/// keep their meaning when its file is edited.
///
/// ```
/// # use std::sync::Arc;
/// # use greenroom_media::{Color, Grid, Image, TileEdits, TileMap, Tileset};
/// # let sheet = Arc::new(Image::from_fn([32, 16], |_| Color::WHITE)?);
/// let tiles = Tileset::from_sheet("cave", sheet, [16, 16]).with_class(1, "rock");
/// let cave = Arc::new(TileMap::blank(Grid::orthogonal([40, 30], [16, 16]), [tiles], ["walls"]));
///
/// let mut edits = TileEdits::default();
/// edits.edit(&cave).set("walls", [3, 4], "rock")?;
///
/// assert_eq!(edits.over(&cave).tile_at("walls", [3, 4]).map(|it| it.class()), Some("rock"));
/// assert!(cave.tile_at("walls", [3, 4]).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct TileEdits {
    /// None is empty.
    layers: BTreeMap<String, LayerEdits>,
    cache: Mutex<Option<Applied>>,
}

/// A map as it was loaded, and its copy with the edits. The two share every block and chunk that
/// no edit touches.
#[derive(Clone)]
pub(super) struct Applied {
    pub(super) original: Arc<TileMap>,
    pub(super) edited: Arc<TileMap>,
}

impl TileEdits {
    /// How many [blocks](crate::Cells::blocks) may have an edit, in all layers together.
    pub const MAX_BLOCKS: usize = 1 << 18;

    /// The map with the edits, to read, draw or collide with. It is only made anew after a restore,
    /// or when the map has been loaded again. It does not follow later edits, so ask each time.
    pub fn over(&self, map: &Arc<TileMap>) -> Arc<TileMap> {
        Applied::refresh(&mut self.cache.lock(), &self.layers, map).edited.clone()
    }

    /// The map with the edits, to read and to edit further.
    pub fn edit(&mut self, map: &Arc<TileMap>) -> MapEditor<'_> {
        let applied = Applied::refresh(self.cache.get_mut(), &self.layers, map);
        MapEditor::new(&mut self.layers, applied)
    }

    /// Whether nothing has been edited.
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Why some edits do not fit this map, each after its layer's name. Such edits are kept but not
    /// shown, and each reason is logged as a warning when the map is first used.
    pub fn misfits(&self, map: &Arc<TileMap>) -> Vec<(&str, TileError)> {
        let (mut map, mut misfits) = (map.clone(), Vec::new());
        for (name, edits) in &self.layers {
            edits.apply(name, &mut map, |error| misfits.push((name.as_str(), error)));
        }
        misfits
    }

    fn saved(&self) -> impl Iterator<Item = (&String, SavedLayer)> {
        self.layers.iter().map(|(name, edits)| (name, edits.into()))
    }
}

impl Applied {
    fn refresh<'a>(
        cache: &'a mut Option<Self>,
        layers: &BTreeMap<String, LayerEdits>,
        map: &Arc<TileMap>,
    ) -> &'a mut Self {
        cache.take_if(|applied| !Arc::ptr_eq(&applied.original, map));
        cache.get_or_insert_with(|| {
            let mut edited = map.clone();
            for (name, edits) in layers {
                edits.apply(name, &mut edited, |error| {
                    log::warn!("edits of the layer `{name}` are not shown, because {error}");
                });
            }
            Self { original: map.clone(), edited }
        })
    }
}

impl Serialize for TileEdits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BTreeMap::from_iter(self.saved()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileEdits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = BTreeMap::<String, SavedLayer>::deserialize(deserializer)?;
        if saved.values().map(|layer| layer.blocks.len()).sum::<usize>() > Self::MAX_BLOCKS {
            return Err(D::Error::custom(TileError::TooMany));
        }
        let mut layers = BTreeMap::new();
        for (name, layer) in saved {
            let edits = LayerEdits::try_from(layer)
                .map_err(|problem| D::Error::custom(format!("in the layer `{name}`, {problem}")))?;
            if edits.marks.blocks().len() > 0 {
                layers.insert(name, edits);
            }
        }
        Ok(Self { layers, cache: Mutex::default() })
    }
}

impl Clone for TileEdits {
    fn clone(&self) -> Self {
        Self { layers: self.layers.clone(), cache: Mutex::new(self.cache.lock().clone()) }
    }
}

impl PartialEq for TileEdits {
    fn eq(&self, other: &Self) -> bool {
        self.saved().eq(other.saved())
    }
}

impl fmt::Debug for TileEdits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TileEdits").field(&self.layers).finish()
    }
}
