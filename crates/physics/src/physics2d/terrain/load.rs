//! Reads a map's layers, and follows edits of its tiles.

use std::sync::Arc;

use glam::IVec2;
use greenroom_media::{Layer, MapObject, Properties, TileMap};

use super::{
    Patch, Terrain,
    chunks::Chunks,
    patch,
    properties::Rules,
    tiles::{TileLayer, cells_in},
};
use crate::{
    physics2d::{Collidable, PhysicsError, check::Flaw},
    shared::InUse,
};

/// How many chunks the pieces of all objects may span together.
const MAX_OBJECT_CHUNKS: f32 = (1 << 22) as f32;

thread_local! {
    /// By the map's own properties, which a copy of it may change without its revision showing it.
    static IN_USE: InUse<Properties, Terrain> = const { InUse::new() };
}

impl Terrain {
    /// Makes it that of a map, and says whether anything changed. After an error nothing has.
    pub(crate) fn follow(self: &mut Arc<Self>, map: &TileMap) -> Result<bool, PhysicsError> {
        let Some(blocks) = self.changes_to(map) else {
            let fits = |properties: &Properties, other: &Self| {
                *properties == map.properties && other.changes_to(map).is_some()
            };
            *self = match IN_USE.with(|it| it.find(fits)) {
                Some(mut other) => other.follow(map).map(|_| other)?,
                None => {
                    let mut loaded = Arc::new(Self::load(map)?);
                    loaded.note_made_from(map);
                    loaded
                }
            };
            return Ok(true);
        };
        if !blocks.is_empty() {
            Arc::make_mut(self).edit(map, &blocks)?;
            self.note_made_from(map);
        }
        Ok(!blocks.is_empty())
    }

    /// The blocks that differ, if it was made from the same loading of the map's file.
    fn changes_to(&self, map: &TileMap) -> Option<Vec<(usize, IVec2)>> {
        map.changes_since(self.revision.as_ref()?)
    }

    fn note_made_from(self: &mut Arc<Self>, map: &TileMap) {
        let this = Arc::make_mut(self);
        this.revision = Some(map.revision());
        this.has_sensors = this.layers.iter().flatten().any(TileLayer::has_sensors)
            || this.objects.iter().any(|patch| patch.surface.is_sensor);
        IN_USE.with(|it| it.insert(map.properties.clone(), self));
    }

    fn load(map: &TileMap) -> Result<Self, PhysicsError> {
        let mut terrain = Self { chunks: Chunks::new(map.grid()), ..Self::default() };
        let mut room = MAX_OBJECT_CHUNKS;
        for layer in map.layers() {
            let rules = Rules::of_layer(map, layer);
            let is_off = is_off(&rules)
                .map_err(|flaw| flaw.in_map(format!("the layer `{}`", layer.name)))?;
            let tiles = if is_off { None } else { terrain.load_tiles(map, layer)? };
            terrain.layers.push(tiles);
            for object in layer.objects().iter().filter(|_| !is_off) {
                terrain.load_object(map, object, &rules, &mut room).map_err(|flaw| {
                    flaw.in_map(format!("the object {} on the layer `{}`", object.id, layer.name))
                })?;
            }
        }
        Ok(terrain)
    }

    fn load_tiles(
        &mut self,
        map: &TileMap,
        layer: &Layer,
    ) -> Result<Option<TileLayer>, PhysicsError> {
        let Some(cells) = layer.cells() else { return Ok(None) };
        let mut tiles = TileLayer::new(map, layer);
        tiles.learn(map, layer, &mut cells.distinct().into_iter())?;
        tiles.follow(layer);
        for area in cells.blocks().filter_map(|block| tiles.area_of(block)) {
            self.chunks.invalidate(area, |_| {});
        }
        Ok(Some(tiles))
    }

    fn load_object(
        &mut self,
        map: &TileMap,
        object: &MapObject,
        rules: &Rules,
        room: &mut f32,
    ) -> Result<(), Flaw> {
        for (hull, surface) in patch::of_object(map, object, rules)? {
            let patch = Patch::new(Collidable::Object(object.id), hull, surface);
            *room -= (patch.bounds.size() / self.chunks.size() + 1.0).element_product();
            if *room < 0.0 {
                let problem = "the map's objects cover more than 16,384 by 16,384 cells together";
                return Err(Flaw::new(problem, "make it smaller, or split the map"));
            }
            let index = self.objects.len();
            self.chunks.invalidate(patch.bounds, |chunk| chunk.objects.push(index));
            self.objects.push(patch);
        }
        Ok(())
    }

    fn edit(&mut self, map: &TileMap, blocks: &[(usize, IVec2)]) -> Result<(), PhysicsError> {
        // Learning a tile changes no collider, so an error here leaves the earlier map whole.
        for &(index, block) in blocks {
            if let (Some(tiles), layer) = (&mut self.layers[index], &map.layers()[index]) {
                tiles.learn(map, layer, &mut cells_in(layer, block))?;
            }
        }
        for &(index, block) in blocks {
            let Some(tiles) = &mut self.layers[index] else { continue };
            tiles.follow(&map.layers()[index]);
            if let Some(area) = tiles.area_of(block) {
                self.chunks.invalidate(area, |_| {});
            }
        }
        Ok(())
    }
}

/// Whether a layer has switched collisions off, whatever its tiles say: it may be a backdrop.
fn is_off(layer: &Rules) -> Result<bool, Flaw> {
    Ok(layer.flag("solid")? == Some(false) && layer.flag("sensor")? != Some(true))
}
