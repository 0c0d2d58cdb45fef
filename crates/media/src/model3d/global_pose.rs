use glam::{Affine3A, Vec3};

use super::{LocalPose, Model3d, Node, Skin};

/// Each of a model's nodes in the model's own space. Like a [`LocalPose`], it is a buffer to use again.
#[derive(Clone, Debug, Default)]
pub struct GlobalPose {
    transforms: Vec<Affine3A>,
    shown: Vec<bool>,
}

/// The joint matrices of the skin that was asked for last, which the next node often shares.
#[derive(Clone, Debug, Default)]
pub struct JointPalette {
    matrices: Vec<Affine3A>,
    /// The address of their skin, or 0.
    skin: usize,
    is_mirrored: bool,
}

impl GlobalPose {
    /// Works out where a pose of this model puts each node.
    pub fn update(&mut self, model: &Model3d, pose: &LocalPose) {
        self.transforms.clear();
        self.shown.clear();
        for (node, (link, local)) in model.hierarchy.links.iter().zip(pose.transforms()).enumerate()
        {
            let (mut transform, mut is_shown) = (link.to_affine(local), !pose.is_hidden(node));
            if let Some(parent) = link.parent {
                transform = self.transforms[parent] * transform;
                is_shown &= self.shown[parent];
            }
            self.transforms.push(transform);
            self.shown.push(is_shown);
        }
    }

    /// From each node's space to the model's.
    pub fn transforms(&self) -> &[Affine3A] {
        &self.transforms
    }

    /// Whether neither a node nor any that it is within is hidden.
    pub fn is_shown(&self, node: usize) -> bool {
        self.shown.get(node) == Some(&true)
    }

    /// Fills `out` with what takes a vertex from its bind pose to the model's space, for each joint.
    pub fn joint_matrices(&self, skin: &Skin, out: &mut Vec<Affine3A>) {
        out.clear();
        out.extend(skin.joints.iter().map(|joint| {
            self.transforms
                .get(joint.node)
                .map_or(Affine3A::IDENTITY, |at| *at * joint.inverse_bind)
        }));
    }
}

impl JointPalette {
    /// Forgets its matrices. Call it whenever the pose changes.
    pub fn clear(&mut self) {
        self.skin = 0;
    }

    /// The joint matrices of a node's skin, if it has one, and what takes their results to the
    /// model's space. That is a mirror if the joints mirror the mesh, since a renderer tells a
    /// triangle's front from its transform alone.
    pub fn of(&mut self, node: &Node, pose: &GlobalPose) -> Option<(&[Affine3A], Affine3A)> {
        let skin = node.skin.as_deref().filter(|skin| !skin.joints.is_empty())?;
        let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        let address = std::ptr::from_ref(skin).addr();
        if self.skin != address {
            self.skin = address;
            pose.joint_matrices(skin, &mut self.matrices);
            self.is_mirrored = self.matrices[0].matrix3.determinant() < 0.0;
            if self.is_mirrored {
                self.matrices.iter_mut().for_each(|matrix| *matrix = mirror * *matrix);
            }
        }
        Some((&self.matrices, if self.is_mirrored { mirror } else { Affine3A::IDENTITY }))
    }
}
