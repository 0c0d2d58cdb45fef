use glam::{Affine3A, Mat3A, Vec3A};

use super::{Mesh, MeshError};
use crate::Bounds;

/// The joints that move one vertex, and each one's share. A slot of weight 0 is unused.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influences {
    /// Indices into a [`Skin`](crate::Skin)'s joints.
    pub joints: [u16; 8],
    /// In a mesh, these are in falling order and sum to 1.
    pub weights: [f32; 8],
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Skinning {
    influences: Vec<Influences>,
    most_influences: usize,
    used_joints: Vec<u16>,
    /// The box around the vertices that each of `used_joints` moves.
    joint_bounds: Vec<Bounds>,
}

impl Influences {
    /// The eight heaviest of these joints and weights.
    pub fn new(pairs: impl IntoIterator<Item = (u16, f32)>) -> Self {
        let mut kept = Self::default();
        for (joint, weight) in pairs {
            // Bad weights sort first, so that the mesh sees and refuses them.
            let rank = |weight: f32| if weight >= 0.0 { weight } else { f32::INFINITY };
            if let Some(slot) = kept.weights.iter().position(|&it| rank(weight) > rank(it)) {
                kept.joints[slot..].rotate_right(1);
                kept.weights[slot..].rotate_right(1);
                (kept.joints[slot], kept.weights[slot]) = (joint, weight);
            }
        }
        kept
    }

    fn used(&self) -> impl Iterator<Item = (u16, f32)> {
        self.joints.into_iter().zip(self.weights).take_while(|&(_, weight)| weight > 0.0)
    }

    fn normalized(self) -> Option<Self> {
        let sum: f32 = self.weights.iter().sum();
        let is_valid = sum > 0.0 && sum.is_finite() && self.weights.iter().all(|&it| it >= 0.0);
        is_valid.then(|| Self::new(self.joints.into_iter().zip(self.weights.map(|it| it / sum))))
    }

    pub(super) fn matrix(&self, joints: &[Affine3A]) -> Affine3A {
        let mut sum = Affine3A { matrix3: Mat3A::ZERO, translation: Vec3A::ZERO };
        for (joint, weight) in self.used() {
            let matrix = joint_matrix(joints, joint);
            sum.matrix3 += matrix.matrix3 * weight;
            sum.translation += matrix.translation * weight;
        }
        sum
    }
}

fn joint_matrix(joints: &[Affine3A], joint: u16) -> &Affine3A {
    joints.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY)
}

impl Mesh {
    /// The mesh with each vertex bound to joints. Weights are sorted, and scaled to sum to 1.
    pub fn with_influences(mut self, mut influences: Vec<Influences>) -> Result<Self, MeshError> {
        self.check_length("joint influences", influences.len())?;
        let (mut bounds, mut most_influences) = (Vec::new(), 0);
        for (index, (it, vertex)) in influences.iter_mut().zip(&self.vertices).enumerate() {
            *it = it.normalized().ok_or(MeshError::Weights(index))?;
            most_influences = most_influences.max(it.used().count());
            for joint in it.used().map(|(joint, _)| usize::from(joint)) {
                bounds.resize(bounds.len().max(joint + 1), Bounds::EMPTY);
                bounds[joint] = bounds[joint].union(Bounds::around([vertex.position]));
            }
        }
        let (used_joints, joint_bounds) =
            (0..=u16::MAX).zip(bounds).filter(|(_, bounds)| !bounds.is_empty()).unzip();
        self.deformation.get_or_insert_default().skinning =
            Skinning { influences, most_influences, used_joints, joint_bounds };
        Ok(self)
    }

    /// What moves each vertex. It is empty unless the mesh is skinned.
    pub fn influences(&self) -> &[Influences] {
        self.deformation.as_ref().map_or(&[], |it| &it.skinning.influences)
    }

    /// The most joints that move any one vertex.
    pub fn most_influences(&self) -> usize {
        self.deformation.as_ref().map_or(0, |it| it.skinning.most_influences)
    }

    /// The joints that move any vertex, in order.
    pub fn used_joints(&self) -> &[u16] {
        self.deformation.as_ref().map_or(&[], |it| &it.skinning.used_joints)
    }

    /// How many joints a skin needs for this mesh.
    pub fn joint_count(&self) -> usize {
        self.used_joints().last().map_or(0, |&last| usize::from(last) + 1)
    }
}

impl Skinning {
    /// A box around the skinned vertices, each of which has first moved by something in `offsets`.
    ///
    /// A vertex lands on a weighted mean of where its joints would each take it, and so within any
    /// box that holds all of those places.
    pub(super) fn bounds(&self, joints: &[Affine3A], offsets: Bounds) -> Bounds {
        let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for (&joint, bounds) in self.used_joints.iter().zip(&self.joint_bounds) {
            let (low, high) =
                (Vec3A::from(bounds.min + offsets.min), Vec3A::from(bounds.max + offsets.max));
            let matrix = joint_matrix(joints, joint);
            let center = matrix.transform_point3a((low + high) * 0.5);
            let reach = matrix.matrix3.abs() * ((high - low) * 0.5);
            (min, max) = (min.min(center - reach), max.max(center + reach));
        }
        Bounds { min: min.into(), max: max.into() }
    }
}
