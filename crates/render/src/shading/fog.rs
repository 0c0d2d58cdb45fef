use glam::{Vec3, Vec4};
use greenroom_media::{FogFalloff, Projection, World};

use super::{sky::skybox_blur, untoned::light_shown_as};

/// The shaders' `fog`.
pub(super) fn fog_uniforms(world: &World) -> [Vec4; 2] {
    let Some(fog) = world.fog else { return [Vec4::ZERO; 2] };
    let (rate, is_exponential) = match fog.falloff {
        FogFalloff::Linear { end } => ((end - fog.start).max(1e-4).recip(), false),
        FogFalloff::Exponential { density } => (density.max(0.0), true),
    };
    // With no eye to measure from, the shader measures from the world's origin.
    let camera = world.camera;
    let start = match camera.projection {
        Projection::Perspective { .. } => fog.start,
        Projection::Orthographic { .. } => {
            fog.start
                - camera.position().dot(Vec3::from(camera.transform.z_axis).normalize_or_zero())
        }
    };
    let blur = skybox_blur(world).unwrap_or_default();
    [
        light_shown_as(fog.color, world.tone_map).extend(0.0),
        Vec4::new(start, rate.min(1e4), is_exponential.into(), blur),
    ]
}
