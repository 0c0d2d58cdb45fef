//! Sprites and triangles that are drawn through a shader, or with mipmaps.
//!
//! They become plain triangles, in which every corner has all that the shader needs.

use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use greenroom_media::{DrawList, Filter, Sampler, Shader, Shading, SpriteRun, Sprites};

use super::Compiled;
use crate::shading;

/// The whole vertex shader. It needs `ATTRIBUTE`, `VARYING`, [`VARYINGS`] and a run's `vec4 run[3]`.
pub const VERTEX: &str = include_str!("flat.vert");
/// What that hands to the fragment shader.
pub const VARYINGS: &str = include_str!("flat_varyings.glsl");
/// What goes before a shader's code. It needs `greenroom_image`, `vec4 greenroom_sheet[1]`, and
/// `vec2 greenroom_filled`, which is how much of its texture the image takes up.
pub const BEFORE: &str = include_str!("flat_before.glsl");
/// What goes after it, and defines `vec4 greenroom_shade()`.
pub const AFTER: &str = include_str!("flat_after.glsl");

/// One corner. Its five attributes are each of four numbers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    /// Where it is, and then its place in the source, from 0 to 1.
    pub place: [f32; 4],
    /// The source's left, top, width and height, in the image's pixels.
    pub source: [f32; 4],
    /// Premultiplied.
    pub tint: [u8; 4],
    /// The shader's `instance` values.
    pub values: [[f32; 4]; 2],
}

/// The shading of a run that has none, or none that compiles: it changes nothing.
pub fn plain() -> Shading {
    static PLAIN: OnceLock<Arc<Shader>> = OnceLock::new();
    let make = || super::built_in("(plain)", "vec4 effect(vec2 uv) { return source(uv); }");
    Shading::new(PLAIN.get_or_init(make).clone())
}

/// The shading that a run asks for.
pub fn shading_of<'a>(list: &'a DrawList, run: &SpriteRun) -> Option<&'a Shading> {
    list.shadings.get(run.shading?.index as usize)
}

/// How a run's image is sampled.
pub fn sampler(run: &SpriteRun) -> Sampler {
    let sampler = shading::clamped(run.filter);
    let linear = Filter::Linear;
    if run.mipmaps { Sampler { minify: linear, mipmap: Some(linear), ..sampler } } else { sampler }
}

/// The shader's `greenroom_sheet`, for a texture of this size.
pub fn sheet_uniform(run: &SpriteRun, size: UVec2, is_bottom_up: bool) -> Vec4 {
    let texel = size.as_vec2().recip();
    let (down, top) = if is_bottom_up { (-texel.y, 1.0) } else { (texel.y, 0.0) };
    // A device picks a mipmap by how fast the coordinates change, so those must not be clamped.
    Vec4::new(texel.x, down, top, if run.mipmaps { -1e4 } else { 0.5 })
}

/// Appends three corners for each of a run's triangles.
pub fn expand<P>(list: &DrawList, run: &SpriteRun, compiled: &Compiled<P>, to: &mut Vec<Corner>) {
    let first = run.shading.map_or(usize::MAX, |shading| shading.first_value as usize);
    let all = list.instance_values.get(first..).unwrap_or_default();
    let stride = usize::from(!matches!(run.sprites, Sprites::Retained(_)));
    let values = |index: usize| {
        compiled.instance(all.get(index * stride).copied().unwrap_or_default()).map(Vec4::into)
    };
    let place = |at: Vec2, uv: Vec2| [at.x, at.y, uv.x, uv.y];

    for (index, sprite) in list.sprites_of(run).iter().enumerate() {
        if let [.., 0] | [.., 0, _] = sprite.source {
            continue;
        }
        let (source, tint, values) = (sprite.source.map(f32::from), sprite.tint, values(index));
        let (corners, uvs) = (sprite.corners(), [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]);
        let places = [0, 2, 1, 1, 2, 3].map(|corner| place(corners[corner], uvs[corner]));
        to.extend(places.map(|place| Corner { place, source, tint, values }));
    }
    let source = place(Vec2::ZERO, run.image.size().as_vec2());
    to.extend(list.vertices_of(run).iter().enumerate().map(|(index, vertex)| Corner {
        place: place(vertex.position, vertex.uv),
        source,
        tint: vertex.tint,
        values: values(index),
    }));
}
