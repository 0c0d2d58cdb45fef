use std::sync::Arc;

use glam::{UVec2, Vec3, Vec4};
use greenroom_media::{Image, LightKind, Projection, World};

use super::{SKY, SURFACE, sky::skybox_blur, sky_uniforms};

/// The lens through which an orthographic camera sees the sky. Its own rays all meet one point of it.
const ORTHOGRAPHIC_FOV: f32 = 50_f32.to_radians();

/// What a renderer needs to draw the sky behind a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skybox<'a> {
    /// Which shader draws it.
    pub kind: SkyboxKind,
    /// What `environment_texel` filters, as plain bytes.
    pub image: Option<&'a Arc<Image>>,
    /// The shader's `scene`: the view's middle with the blur, the [sky](sky_uniforms), the steps to
    /// the view's right and top edges, the direction of the sun, and its light.
    pub uniforms: [Vec4; 7],
}

/// Where a [`Skybox`] finds its light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SkyboxKind {
    /// In the built-in sky, with the world's sun.
    BuiltIn,
    /// In an environment's atlas.
    Blurred,
    /// In an environment's panorama.
    Sharp,
}

impl SkyboxKind {
    /// The GLSL of `vec4 skybox(vec2 place)`. Declare `scene` and `environment_texel` before it.
    pub fn source(self) -> String {
        let defines = match self {
            Self::BuiltIn => "",
            Self::Blurred => "#define ENVIRONMENT\n",
            Self::Sharp => "#define ENVIRONMENT\n#define PANORAMA\n",
        };
        [defines, SURFACE, SKY, include_str!("skybox.glsl")].concat()
    }
}

impl<'a> Skybox<'a> {
    /// A world's skybox, if it has one, on a target of this size. A panorama that is larger than the
    /// device's `max_side` gives way to the atlas's sharpest map.
    pub fn of(world: &'a World, target: UVec2, max_side: u32) -> Option<Self> {
        let blur = skybox_blur(world)?;
        let (kind, image) = match &world.sky.environment {
            None => (SkyboxKind::BuiltIn, None),
            Some(it) if blur == 0.0 && it.panorama().size().max_element() <= max_side => {
                (SkyboxKind::Sharp, Some(it.panorama()))
            }
            Some(it) => (SkyboxKind::Blurred, Some(it.atlas())),
        };
        let fov_y = match world.camera.projection {
            Projection::Perspective { fov_y, .. } => fov_y,
            Projection::Orthographic { .. } => ORTHOGRAPHIC_FOV,
        };
        let (height, aspect) = ((fov_y / 2.0).tan(), target.x as f32 / target.y as f32);
        let along = |step: Vec3| world.camera.transform.transform_vector3(step);
        let (sky, ground) = sky_uniforms(world);
        let [toward_sun, sunlight] = sun(world);
        let (right, up) = (along(Vec3::X * height * aspect), along(Vec3::Y * height));
        let mut uniforms = [along(Vec3::NEG_Z), sky, Vec3::ZERO, right, up, toward_sun, sunlight]
            .map(|it| it.extend(0.0));
        (uniforms[0].w, uniforms[2]) = (blur, ground);
        Some(Self { kind, image, uniforms })
    }
}

fn sun(world: &World) -> [Vec3; 2] {
    match world.sun().map(|index| (world.lights[index].kind, world.lights[index].radiance)) {
        Some((LightKind::Sun { direction, .. }, radiance)) => {
            [-direction.normalize_or(Vec3::NEG_Y), radiance * world.exposure]
        }
        _ => [Vec3::Y, Vec3::ZERO],
    }
}
