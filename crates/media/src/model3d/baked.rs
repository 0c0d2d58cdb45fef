use std::sync::Arc;

use glam::Affine3A;

use super::{GlobalPose, JointPalette, LocalPose, Model3d, Node, Placement, Primitive};
use crate::Bounds;

impl Model3d {
    /// What a pose shows, deformed on the CPU: a flat list of nodes with plain meshes and lights, and
    /// no animation. It suits a collider or a tight box, and is too slow for each frame.
    pub fn baked(&self, pose: &LocalPose) -> Self {
        let (mut global, mut palette) = (GlobalPose::default(), JointPalette::default());
        global.update(self, pose);
        let mut nodes = Vec::new();
        for (index, node) in self.drawn_nodes().filter(|&(index, _)| global.is_shown(index)) {
            let (at, skin) = (global.transforms()[index], palette.of(node, &global));
            let placed = |at| Node {
                name: node.name.clone(),
                placement: Placement::Matrix(at),
                ..Node::default()
            };
            if node.light.is_some() {
                nodes.push(Node { light: node.light, ..placed(at) });
            }
            for primitive @ Primitive { mesh, .. } in node.primitives.iter() {
                let (joints, at) = primitive.space(skin, at);
                let mut plain = primitive.clone();
                if mesh.is_deformable() {
                    plain.mesh = Arc::new(mesh.deformed(joints, pose.weights(index)));
                }
                let primitives: Arc<[_]> = [plain].into();
                let copy = |at| Node { primitives: primitives.clone(), ..placed(at) };
                nodes.extend(node.transforms_at(at).map(copy));
            }
        }
        Self::new(nodes, Vec::new())
    }

    /// A box around the meshes in a pose, whether or not they are hidden. It reads no vertex, and may
    /// be larger than it need be.
    pub fn posed_bounds(&self, pose: &LocalPose) -> Bounds {
        let (mut global, mut palette) = (GlobalPose::default(), JointPalette::default());
        global.update(self, pose);
        let mut bounds = Bounds::EMPTY;
        for (index, node) in self.drawn_nodes() {
            let at = global.transforms().get(index).copied().unwrap_or(Affine3A::IDENTITY);
            let skin = palette.of(node, &global);
            for primitive in node.primitives.iter() {
                let (joints, at) = primitive.space(skin, at);
                let own = primitive.mesh.posed_bounds(joints, pose.weights(index));
                bounds = node
                    .transforms_at(at)
                    .map(|at| own.transformed(at))
                    .fold(bounds, Bounds::union);
            }
        }
        bounds
    }
}
