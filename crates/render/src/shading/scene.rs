use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use greenroom_media::{Light, LightKind, Projection, Shadows, World};

/// The part of the shadow distance over which shadows fade out.
const FADE: f32 = 0.15;

/// The shaders' `scene`. Light is exposed here, before it is stored, so that it stays in range.
///
/// | Index | xyz | w |
/// | --- | --- | --- |
/// | 0 | the eye | 1, or 0 if that is a direction |
/// | 1 | the sky | the exposure |
/// | 2 | the ground | |
/// | 3 | towards the sun | a shadow texel's width |
/// | 4 | the sun's radiance | |
/// | 5 to 7 | rows that give a place in the shadow map, from 0 to 1 | |
/// | 8 | a plane that gives how far shadows have faded | |
pub fn scene_uniforms(world: &World) -> [Vec4; 9] {
    let World { camera, ambient, exposure, .. } = world;
    let backward = Vec3::from(camera.transform.z_axis);
    let mut scene = [Vec4::ZERO; 9];
    scene[0] = match camera.projection {
        Projection::Perspective { .. } => camera.position().extend(1.0),
        Projection::Orthographic { .. } => backward.extend(0.0),
    };
    scene[1] = (ambient.sky * exposure).extend(*exposure);
    scene[2] = (ambient.ground * exposure).extend(0.0);
    if let Some(sun) = world.sun() {
        let sun = PackedLight::new(&world.lights[sun], *exposure);
        (scene[3], scene[4]) = (sun.place.with_w(0.0), sun.radiance);
    }
    if let Some(Shadows { clip_from_world, texel }) = world.shadows {
        scene[3].w = texel;
        for (axis, row) in scene[5..8].iter_mut().enumerate() {
            *row = (clip_from_world.row(axis) + Vec4::W) / 2.0;
        }
        let depth = -glam::Mat4::from(camera.transform.inverse()).row(2);
        scene[8] = (depth / world.shadow_distance - Vec4::W * (1.0 - FADE)) / FADE;
    }
    scene
}

/// Every light but the [sun](World::sun), which is part of the `scene`.
pub fn punctual_lights(world: &World) -> impl Iterator<Item = PackedLight> {
    let sun = world.sun();
    let others = world.lights.iter().enumerate().filter(move |&(index, _)| Some(index) != sun);
    others.map(|(_, light)| PackedLight::new(light, world.exposure))
}

/// A light as the shaders' `punctual_light` takes it. All zeros is no light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedLight {
    /// The position and 1 / range², or the direction of a sun and -1.
    place: Vec4,
    radiance: Vec4,
    /// A plane that gives the beam's strength in a direction.
    cone: Vec4,
}

impl PackedLight {
    fn new(light: &Light, exposure: f32) -> Self {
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
        Self { place, radiance: (light.radiance * exposure).extend(0.0), cone }
    }

    /// The centre and radius of what the light reaches, or `None` for a sun.
    pub fn sphere(&self) -> Option<(Vec3, f32)> {
        (self.place.w >= 0.0).then(|| (self.place.truncate(), self.place.w.sqrt().recip()))
    }

    /// The light's brightest channel.
    pub fn strength(&self) -> f32 {
        self.radiance.max_element()
    }
}
