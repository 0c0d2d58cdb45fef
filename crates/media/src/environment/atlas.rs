//! Lays out an environment's maps as `sky.glsl` reads them.
//!
//! Level 0 is sharp, level 7 has a roughness of 1, and each between is √2 times as rough as the last.
//! At a roughness of 1 the lobe is a cosine, so that level is the diffuse light too.

use std::array::from_fn;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{encoding::encode, panorama::Panorama, prefilter::Patches};
use crate::Image;

const SIZE: UVec2 = UVec2::new(1024, 512);
const ROUGHEST: u32 = 7;
/// Maps halve in size down to this level, and then stand in a column.
const SMALLEST: u32 = 3;

pub(super) fn build(sharp: &Panorama<'_>, patches: &Patches) -> Image {
    let mut texels = vec![[0, 0, 0, 255]; SIZE.element_product() as usize];
    let average = patches.average();
    for level in 0..=ROUGHEST {
        let side = SIZE.y >> level.min(SMALLEST);
        let corner = UVec2::new(SIZE.x - 2 * side, level.saturating_sub(SMALLEST) * side);
        let roughness = 0.5_f32.powf((ROUGHEST - level) as f32 / 2.0);
        for block in 0..side * side / 16 {
            let block = UVec2::new(block % (side / 4), block / (side / 4)) * 4;
            let places = from_fn(|y| from_fn(|x| block + UVec2::new(x as u32, y as u32)));
            let directions = places.map(|row| row.map(|place| direction(place, side)));
            let light = match level {
                0 => directions.map(|row| row.map(|direction| sharp.sample(direction))),
                _ => patches.blurred(directions, roughness),
            };
            for (&place, &light) in places.as_flattened().iter().zip(light.as_flattened()) {
                let UVec2 { x, y } = corner + place;
                texels[(y * SIZE.x + x) as usize] = encode(light, average);
            }
        }
    }
    Image::still(SIZE, texels)
}

/// The direction of a texel of an octahedral map, whose middle is +Y. The outer texels lie on the
/// very edge, where the map folds on to itself, so it needs no border to be filtered.
fn direction(texel: UVec2, side: u32) -> Vec3 {
    let flat = texel.as_vec2() * (2.0 / (side - 1) as f32) - 1.0;
    let point = Vec3::new(flat.x, 1.0 - flat.abs().element_sum(), flat.y);
    let folded = (Vec2::ONE - point.zx().abs()).copysign(flat);
    if point.y < 0.0 { Vec3::new(folded.x, point.y, folded.y) } else { point }.normalize()
}
