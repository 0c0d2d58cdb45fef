use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use greenroom_media::{Light, LightKind, Projection, World};

use super::sky_uniforms;

/// The shaders' `scene`. Light is exposed here, before it is stored, so that it stays in range.
///
/// | Index | xyz | w |
/// | --- | --- | --- |
/// | 0 | the eye | 1, or 0 if that is a direction |
/// | 1 | the sky | the exposure |
/// | 2 | more of the sky | |
/// | 3 | towards the sun | a texel's width in its first shadow map |
/// | 4 | the sun's radiance | |
pub fn scene_uniforms(world: &World) -> [Vec4; 5] {
    let World { camera, exposure, .. } = world;
    let backward = Vec3::from(camera.transform.z_axis);
    let mut scene = [Vec4::ZERO; 5];
    scene[0] = match camera.projection {
        Projection::Perspective { .. } => camera.position().extend(1.0),
        Projection::Orthographic { .. } => backward.extend(0.0),
    };
    let (sky, more) = sky_uniforms(world);
    (scene[1], scene[2]) = (sky.extend(*exposure), more);
    if let Some(index) = world.sun() {
        let sun = PackedLight::new(&world.lights[index], *exposure);
        let map = world.shadows.iter().find(|map| map.light == index);
        (scene[3], scene[4]) = (sun.place.with_w(map.map_or(0.0, |map| map.texel)), sun.radiance);
    }
    scene
}

/// A light as the shaders' `punctual_light` takes it. All zeros is no light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedLight {
    /// The position and 1 / range², or the direction of a sun and -1.
    place: Vec4,
    /// With 1 in w if there is a cone.
    radiance: Vec4,
    /// A plane that gives the beam's strength in a direction.
    cone: Vec4,
}

impl PackedLight {
    pub(super) fn new(light: &Light, exposure: f32) -> Self {
        let (place, cone) = match light.kind {
            LightKind::Sun { direction, .. } => {
                ((-direction.normalize_or(Vec3::NEG_Y)).extend(-1.0), Vec4::W)
            }
            LightKind::Point { position, range } => (position.extend(range.powi(-2)), Vec4::W),
            LightKind::Spot { position, direction, range, inner, outer } => {
                let edge = (inner.cos() - outer.cos()).max(1e-3);
                let cone = -direction.normalize_or(Vec3::NEG_Y).extend(outer.cos()) / edge;
                (position.extend(range.powi(-2)), cone)
            }
        };
        let is_spot = matches!(light.kind, LightKind::Spot { .. });
        Self { place, radiance: (light.radiance * exposure).extend(is_spot.into()), cone }
    }

    /// The centre and radius of what the light reaches, or `None` for a sun.
    pub fn sphere(&self) -> Option<(Vec3, f32)> {
        (self.place.w >= 0.0).then(|| (self.place.truncate(), self.place.w.sqrt().recip()))
    }

    /// The light's brightest channel.
    pub fn strength(&self) -> f32 {
        self.radiance.truncate().max_element()
    }
}
