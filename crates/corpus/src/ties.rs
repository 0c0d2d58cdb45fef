use glam::{Affine2, Vec2, vec2};
use greenroom_media::{SpriteInstance, TileBatch, TileMap};

/// In texels. Tiled steps through a picture in fixed point, and a GPU snaps corners to a fine grid.
const NEARNESS: f32 = 0.015;

/// Finds the pixels whose centres lie on the edge between two texels of a stretched or turned tile
/// object. Either texel is right there.
#[derive(Default)]
pub(crate) struct Ties {
    /// For each tile object, from the picture's pixels to its texels, and how many of those it has.
    objects: Vec<(Affine2, Vec2)>,
}

impl Ties {
    pub(crate) fn of(map: &TileMap) -> Self {
        let (extent, mut objects) = (map.extent(), Vec::new());
        let layers = map.layers().iter().enumerate();
        for (index, layer) in layers.filter(|(_, it)| it.visible && !it.objects().is_empty()) {
            let mut add =
                |&SpriteInstance { origin, across, down, source, .. }: &SpriteInstance| {
                    let size = vec2(source[2].into(), source[3].into());
                    let origin = origin + layer.offset - extent.min;
                    let place = Affine2::from_cols(across / size.x, down / size.y, origin);
                    objects.push((place.inverse(), size));
                };
            let view = extent.transformed(Affine2::from_translation(-layer.offset));
            for batch in map.batches(index, view) {
                match batch {
                    TileBatch::Still(_, sprites) => sprites.iter().for_each(&mut add),
                    TileBatch::Animated(tiles) => tiles.iter().for_each(|tile| add(&tile.1)),
                }
            }
        }
        Self { objects }
    }

    pub(crate) fn contains(&self, pixel: Vec2) -> bool {
        self.objects.iter().any(|&(to_texels, size)| {
            let at = to_texels.transform_point2(pixel + 0.5);
            at.distance(at.clamp(Vec2::ZERO, size)) < NEARNESS
                && (at - at.round()).abs().min_element() < NEARNESS
        })
    }
}
