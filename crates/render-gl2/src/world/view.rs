use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec3, Vec3A, Vec4};
use greenroom_media::{Camera, ShadowMap, World};
use greenroom_render::shading;

use super::tiles;

/// The shaders' `View`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    clip_from_world: Mat4,
    /// From clip space to an offset from `origin`, which stays precise far from the world's centre.
    offset_from_clip: Mat4,
    /// The camera's position, and the number of tiles in a row.
    origin: Vec4,
    scene: [Vec4; 5],
    /// Views follow one another in a buffer, where offsets are multiples of 256.
    padding: [Vec4; 2],
}

impl View {
    /// The most that a frame's shadows need at once.
    pub(super) const MOST: usize = ShadowMap::CASCADE_ENDS.len() + ShadowMap::MAX_SPOTS;

    pub(super) fn of_camera(world: &World, size: UVec2) -> Self {
        let project =
            |camera: Camera| half_depth(camera.clip_from_world(size.x as f32 / size.y as f32));
        let mut centred = world.camera;
        centred.transform.translation = Vec3A::ZERO;
        Self {
            clip_from_world: project(world.camera),
            offset_from_clip: project(centred).inverse(),
            origin: world.camera.position().extend(tiles::grid(size).x as f32),
            scene: shading::scene_uniforms(world),
            ..Self::zeroed()
        }
    }

    pub(super) fn of_light(map: &ShadowMap) -> Self {
        Self { clip_from_world: half_depth(map.clip_from_world), ..Self::zeroed() }
    }
}

/// From OpenGL's depth, which starts at -1, to wgpu's, which starts at 0.
fn half_depth(clip_from_world: Mat4) -> Mat4 {
    Mat4::from_translation(Vec3::Z * 0.5)
        * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5))
        * clip_from_world
}
