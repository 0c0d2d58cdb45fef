//! What every renderer tells its GPU: shader text, and the uniforms that it reads.
//!
//! The shaders are in the GLSL common to ES 1.00 and 450, so the
//! renderers light a surface with the same lines. Each file says what its host must declare first.

mod backdrop;
mod fog;
mod kind;
mod lighting;
mod material;
mod scene;
mod sky;
mod skybox;
mod untoned;
mod vertex;

pub use backdrop::backdrop_uniforms;
pub use kind::SurfaceKind;
pub use lighting::{Lighting, LightingKind};
pub use material::{clamped, layer_uniforms, map_uniforms, material_uniforms, uv_uniforms};
pub use scene::{PackedLight, scene_uniforms};
pub use sky::{SKY, sky_uniforms};
pub use skybox::{Skybox, SkyboxKind};
pub use vertex::{VertexKind, instance_uniforms, transform_rows};

/// The sRGB transfer functions.
pub const COLOR: &str = include_str!("color.glsl");
/// What a mesh's vertex shader hands to its fragment shader.
pub const VARYINGS: &str = include_str!("varyings.glsl");
/// Places a mesh's vertices.
pub const VERTEX: &str = include_str!("vertex.glsl");
/// The properties of one point on a surface.
pub const SURFACE: &str = include_str!("surface.glsl");
/// Reads those properties from a material.
pub const MATERIAL: &str =
    concat!(include_str!("maps.glsl"), include_str!("layers.glsl"), include_str!("material.glsl"));
/// Reads a material and lights it in one go. It comes after [`lighting`].
pub const FORWARD: &str = concat!(include_str!("transmission.glsl"), include_str!("forward.glsl"));

/// Lights a surface. `lamps` is a renderer's own `lamp_light`, which sums the lamps that it knows.
pub fn lighting(lamps: &str) -> String {
    let (reflection, received) = (include_str!("lighting.glsl"), include_str!("received.glsl"));
    [SKY, reflection, lamps, include_str!("shadows.glsl"), received, include_str!("fog.glsl")]
        .concat()
}
