use glam::{Mat4, UVec2, Vec4};
use greenroom_media::{Color, World};

use super::untoned::light_shown_as;

/// The shaders' `backdrop`: three rows that give a place in a copy of the scene, the `background`
/// that is under the scene, and a pixel's size with the level of the roughest blur.
///
/// `clip_from_world` has y rising with the copy's rows.
pub fn backdrop_uniforms(
    world: &World,
    clip_from_world: Mat4,
    size: UVec2,
    background: Color,
) -> [Vec4; 5] {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    // White may take far more light than 1, which would wash the tint out of coloured glass.
    let light = light_shown_as(background, world.tone_map);
    let under = (light / light.max_element().max(1.0)).extend(1.0) * background.a;
    let pixel = size.as_vec2().recip();
    [(x + w) / 2.0, (y + w) / 2.0, w, under, (pixel, (size.x as f32).log2(), 0.0).into()]
}
