use std::sync::Arc;

use glam::Affine3A;
use greenroom_media::{
    Ambient, Camera, Color, Light, Material, Mesh, MeshBatch, MeshInstance, ToneMap,
};

use crate::Canvas;

/// The 3D world. The order of these calls does not matter.
impl Canvas<'_> {
    /// Sets the point of view.
    pub fn camera(&mut self, camera: Camera) {
        self.list.world.camera = camera;
    }

    /// Sets the light that comes from all around.
    pub fn ambient(&mut self, ambient: Ambient) {
        self.list.world.ambient = ambient;
    }

    /// Adds a light.
    pub fn light(&mut self, light: Light) {
        self.list.world.lights.push(light);
    }

    /// Sets how light becomes colour on the screen, after it is multiplied by `exposure`.
    pub fn tone_map(&mut self, tone_map: ToneMap, exposure: f32) {
        (self.list.world.tone_map, self.list.world.exposure) = (tone_map, exposure);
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
        let world = &mut self.list.world;
        let index = world.instances.len() as u32;
        world.instances.push(MeshInstance { transform, tint: tint.to_linear() });
        world.batches.push(MeshBatch {
            mesh: mesh.clone(),
            material: material.clone(),
            mirrored: transform.matrix3.determinant() < 0.0,
            instances: index..index + 1,
        });
    }

    /// Puts the world in the order that renderers expect.
    pub(crate) fn arrange_world(&mut self) {}
}
