use std::sync::Arc;

use glam::{Affine3A, Vec4};
use greenroom_media::{
    Ambient, Camera, Color, Fog, Light, LightKind, Material, Mesh, MeshInstance, Sky, ToneMap,
    World,
};

use crate::Canvas;

/// The 3D world, which needs the host's `3d` feature. The order of these calls does not matter.
impl Canvas<'_> {
    /// Sets the point of view.
    pub fn camera(&mut self, camera: Camera) {
        self.list.world.camera = camera;
    }

    /// Sets the colours of the built-in sky, whose light comes from all around.
    pub fn ambient(&mut self, ambient: Ambient) {
        self.list.world.ambient = ambient;
    }

    /// Sets the sky: an environment in the place of the built-in one, and whether it is seen.
    pub fn sky(&mut self, sky: Sky) {
        self.list.world.sky = sky;
    }

    /// Hides distant meshes. Give it the background's colour, and they fade into that.
    pub fn fog(&mut self, fog: Fog) {
        self.list.world.fog = Some(fog);
    }

    /// Adds a light.
    pub fn light(&mut self, light: Light) {
        self.list.world.lights.push(light);
    }

    /// Adds a spot light that casts shadows, as the four nearest to the camera do. Any other kind of
    /// light is added as it is.
    pub fn shadowed_light(&mut self, light: Light) {
        match light.kind {
            LightKind::Spot { .. } => self.list.world.add_shadowed_spot(light),
            LightKind::Sun { .. } | LightKind::Point { .. } => self.light(light),
        }
    }

    /// Sets how light becomes colour on the screen, after it is multiplied by `exposure`.
    pub fn tone_map(&mut self, tone_map: ToneMap, exposure: f32) {
        (self.list.world.tone_map, self.list.world.exposure) = (tone_map, exposure);
    }

    /// Sets whether jagged edges are smoothed. A frame starts with that on.
    pub fn anti_alias(&mut self, smooth: bool) {
        self.list.world.anti_alias = smooth;
    }

    /// Sets how far from the camera the sun's shadows reach: 60 at the start of a frame. The nearer,
    /// the sharper they are, and 0 turns all shadows off.
    pub fn shadow_distance(&mut self, distance: f32) {
        self.list.world.shadow_distance = distance;
    }

    /// Draws a mesh. Renderers keep it while its `Arc` lives, so make it once and keep that.
    pub fn mesh(&mut self, mesh: &Arc<Mesh>, material: &Arc<Material>, transform: Affine3A) {
        self.tinted_mesh(mesh, material, transform, Color::WHITE);
    }

    /// Draws a mesh with its material's colours multiplied by `tint`.
    pub fn tinted_mesh(
        &mut self,
        mesh: &Arc<Mesh>,
        material: &Arc<Material>,
        transform: Affine3A,
        tint: Color,
    ) {
        // Most meshes are untinted, and decoding sRGB costs three powers.
        let tint = if tint == Color::WHITE { Vec4::ONE } else { tint.to_linear() };
        self.sheet.arrange_world = World::arrange;
        let instance = MeshInstance { transform, tint };
        self.list.world.add_shaded(mesh, material, self.brush.surface, instance);
    }
}
