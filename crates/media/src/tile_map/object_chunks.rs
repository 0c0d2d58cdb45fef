//! An object layer in the form in which it is drawn.

use glam::Affine2;

use super::batch::Chunk;
use crate::{Color, Grid, Layer, MapObject, ObjectShape, Rect, SpriteInstance, Tile, Tileset};

/// How many tile objects are culled together.
const OBJECTS_PER_CHUNK: usize = 256;

/// The objects of a layer from back to front. Text ends a chunk, so that it keeps its place.
pub(super) fn object_chunks(layer: &Layer, grid: &Grid, tilesets: &[Tileset]) -> Vec<Chunk> {
    let runs = layer.objects().split_inclusive(|it| matches!(it.shape, ObjectShape::Text(_)));
    let mut end = 0;
    let batch = |objects: &[MapObject]| {
        let sprite = |object| object_sprite(object, layer, grid, tilesets);
        let mut chunk = Chunk::new(objects.iter().filter_map(sprite), false);
        end += objects.len();
        let last = end - 1;
        if let Some(Rect { min, max }) = layer.text_style(last).reach(&layer.objects()[last]) {
            let reach = Rect { min: min - layer.offset, max: max - layer.offset };
            (chunk.area, chunk.text) = (chunk.area.union(reach), Some(last));
        }
        chunk
    };
    runs.flat_map(|run| run.chunks(OBJECTS_PER_CHUNK)).map(batch).collect()
}

fn object_sprite<'a>(
    object: &MapObject,
    layer: &Layer,
    grid: &Grid,
    tilesets: &'a [Tileset],
) -> Option<(Tile<'a>, SpriteInstance)> {
    let (ObjectShape::Tile(cell), true) = (&object.shape, object.visible) else { return None };
    let tile = Tile::find(tilesets, *cell)?;
    let place = Affine2::from_translation(-layer.offset) * object.transform;
    let tint = Color::WHITE.with_alpha(object.opacity).premultiplied().to_bytes();
    let mut sprite = SpriteInstance { tint, ..tile.sprite(grid, object.size, place) };
    // Exactly halfway between pixels, each GPU would choose for itself. Tiled rounds up.
    sprite.origin =
        sprite.origin.map(|at| if at - at.floor() == 0.5 { at + 1.0 / 64.0 } else { at });
    Some((tile, sprite))
}
