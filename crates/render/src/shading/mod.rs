//! What every renderer tells its GPU: shader text, and the uniforms that it reads.
//!
//! The shaders are in the GLSL common to ES 1.00 and 450, so the
//! renderers light a surface with the same lines. Each file says what its host must declare first.

mod scene;
mod surface;
mod vertex;

pub use scene::{PackedLight, punctual_lights, scene_uniforms};
pub use surface::{SurfaceKind, clamped, material_uniforms, uv_uniforms};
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
pub const MATERIAL: &str = include_str!("material.glsl");
/// Lights a surface.
pub const LIGHTING: &str = include_str!("lighting.glsl");
