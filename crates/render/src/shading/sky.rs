use glam::{Vec3, Vec4};
use greenroom_media::World;

/// The light of the sky, on a surface or along a direction.
pub const SKY: &str = include_str!("sky.glsl");

/// What [`SKY`] reads as `scene[1].xyz` and `scene[2]`, already exposed.
///
/// For the built-in sky, those are the sky, and the ground with the share of light in the haze. For an
/// environment, the first is the cosine and sine of its rotation, and the light of a white texel.
pub fn sky_uniforms(World { sky, ambient, exposure, .. }: &World) -> (Vec3, Vec4) {
    let gain = sky.intensity.max(0.0) * exposure;
    if let Some(environment) = &sky.environment {
        return (turn(sky.rotation).extend(environment.average() * gain), Vec4::ZERO);
    }
    // A sky that is no brighter than its ground stays even.
    let contrast = 1.0 - ambient.ground.element_sum() / ambient.sky.element_sum();
    let haze = if contrast > 0.0 { contrast.min(1.0) / 2.0 } else { 0.0 };
    (ambient.sky * gain, (ambient.ground * gain).extend(haze))
}

/// The skybox's blur, from 0 to 1, if there is a skybox.
pub(super) fn skybox_blur(world: &World) -> Option<f32> {
    world.sky.skybox.map(|blur| if blur > 0.0 { blur.min(1.0) } else { 0.0 })
}

fn turn(radians: f32) -> glam::Vec2 {
    glam::Vec2::from_angle(if radians.is_finite() { radians } else { 0.0 })
}
