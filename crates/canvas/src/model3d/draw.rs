use glam::{Affine3A, Vec4};
use greenroom_abstractions::AssetRef;
use greenroom_media::{
    Deformation, GlobalPose, JointPalette, LocalPose, MeshInstance, Model3d, World,
};

use super::{
    ModelInstance, PoseSource,
    parts::{Look, Override},
};
use crate::Canvas;

#[derive(Default)]
struct Scratch {
    global: GlobalPose,
    palette: JointPalette,
}

/// These need the host's `3d` feature.
impl<'a> Canvas<'a> {
    /// Draws a model at rest, and adds its lights.
    pub fn model<'r>(&mut self, model: impl Into<AssetRef<'r, Model3d>>, transform: Affine3A) {
        if let Some(model) = self.find(model.into()) {
            self.add_nodes(model, transform, model.rest_pose(), &[]);
        }
    }

    /// Draws a model as a [`Pose`](crate::Pose) or an animator has it, and adds its lights.
    pub fn posed_model<'r>(
        &mut self,
        model: impl Into<AssetRef<'r, Model3d>>,
        transform: Affine3A,
        pose: impl PoseSource,
    ) {
        let model: AssetRef<Model3d> = model.into();
        self.draw_instance(&ModelInstance::new(self.assets, model, transform, pose));
    }

    /// Poses one copy of a model, to change before [`draw_instance`](Self::draw_instance) draws it.
    pub fn model_instance<'r>(
        &self,
        model: impl Into<AssetRef<'r, Model3d>>,
        transform: Affine3A,
        pose: impl PoseSource,
    ) -> ModelInstance<'r>
    where
        'a: 'r,
    {
        ModelInstance::new(self.assets, model, transform, pose)
    }

    /// Draws an instance, and adds its lights.
    pub fn draw_instance(&mut self, instance: &ModelInstance) {
        if let Some(error) = &instance.error {
            self.fail(|| error.clone());
        }
        if let Ok(model) = instance.model {
            self.add_nodes(model, instance.transform, instance.pose(), &instance.buffers.overrides);
        }
    }

    fn add_nodes(
        &mut self,
        model: &Model3d,
        place: Affine3A,
        pose: &LocalPose,
        overrides: &[Override],
    ) {
        let scratch = self.cache().part::<Scratch>();
        let Scratch { global, palette } = &mut *scratch.borrow_mut();
        global.update(model, pose);
        palette.clear();
        self.sheet.arrange_world = World::arrange;

        // Nodes that share a skin share its matrices in the world too.
        let (mut last_skin, mut joints) = (None, 0..0);
        for (index, node) in model.drawn_nodes().filter(|&(index, _)| global.is_shown(index)) {
            let (at, world) = (global.transforms()[index], &mut self.list.world);
            let (skin, address) =
                (palette.of(node, global), node.skin.as_deref().map(std::ptr::from_ref));
            if let Some((matrices, _)) = skin.filter(|_| address != last_skin) {
                (last_skin, joints) = (address, world.add_joints(matrices.iter().copied()));
            }
            let weights = world.add_morph_weights(pose.weights(index).iter().copied());

            let (mut tint, mut material) = (Vec4::ONE, None);
            for Override { look, .. } in overrides.iter().filter(|it| it.nodes.contains(&index)) {
                match look {
                    Look::Tint(color) => tint *= *color,
                    Look::Material(other) => material = Some(other),
                }
            }
            for primitive in node.primitives.iter() {
                let (mesh, material) = (&primitive.mesh, material.unwrap_or(&primitive.material));
                let (matrices, at) = primitive.space(skin, at);
                let joints = if matrices.is_empty() { 0..0 } else { joints.clone() };
                let deformation = Deformation { joints, weights: weights.clone() };
                for transform in node.transforms_at(place * at) {
                    let (instance, shading) =
                        (MeshInstance { transform, tint }, self.brush.surface);
                    world.add_deformed(mesh, material, shading, instance, deformation.clone());
                }
            }
            if let Some(light) = node.light_at(place * at) {
                self.light(light);
            }
        }
    }
}
