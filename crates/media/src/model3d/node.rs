use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, camera::rh::view};

use crate::{Camera, Light, LightKind, Material, Mesh, Projection};

/// A place in a [`Model3d`](crate::Model3d), and what is there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// The node's name, which may be empty.
    pub name: String,
    /// Where it rests within its parent.
    pub placement: Placement,
    /// What is drawn here. Nodes that show the same mesh share the list.
    pub primitives: Arc<[Primitive]>,
    /// The joints that move its skinned meshes, which then ignore the node's own transform.
    pub skin: Option<Arc<Skin>>,
    /// The weights of its meshes' morph targets at rest. Those that are missing are 0.
    pub weights: Vec<f32>,
    /// The names of those targets, as far as they have any.
    pub morph_names: Arc<[String]>,
    /// Places within the node at which its meshes are drawn, instead of at the node itself.
    pub copies: Option<Arc<[Affine3A]>>,
    /// The lens of a camera that looks along the node's -Z.
    pub camera: Option<Projection>,
    /// A light, in the node's own space.
    pub light: Option<Light>,
    /// Whether it and its children are left out of drawing, unless an animation shows it.
    pub is_hidden: bool,
    /// The nodes that move with it.
    pub children: Vec<Node>,
}

/// A mesh in one material.
#[derive(Clone, Debug)]
pub struct Primitive {
    /// The geometry.
    pub mesh: Arc<Mesh>,
    /// The primitive's surface.
    pub material: Arc<Material>,
}

/// The nodes that move a skinned mesh.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// In the order in which [`Influences`](crate::Influences) count them.
    pub joints: Vec<Joint>,
}

/// One node of a [`Skin`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The node, counted from 0 in the order of [`Model3d::visit`](crate::Model3d::visit).
    pub node: usize,
    /// From the mesh's space to the node's, as they were when the mesh was bound.
    pub inverse_bind: Affine3A,
}

/// Where a [`Node`] is within its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// A scale, a rotation and a translation, applied in that order. Each can be animated alone.
    Parts(Vec3, Quat, Vec3),
    /// Any transform.
    Matrix(Affine3A),
}

impl Node {
    /// Where the node's meshes are drawn when it has this transform: there, or at each of its copies.
    #[inline]
    pub fn transforms_at(&self, transform: Affine3A) -> impl Iterator<Item = Affine3A> {
        let copies = self.copies.as_deref().unwrap_or_default().iter();
        let itself = self.copies.is_none().then_some(transform);
        itself.into_iter().chain(copies.map(move |copy| transform * *copy))
    }

    /// The node's camera, when it has this transform. The transform's scale is ignored.
    pub fn camera_at(&self, transform: Affine3A) -> Option<Camera> {
        let projection = self.camera?;
        let forward = transform.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Z);
        let up = transform.transform_vector3(Vec3::Y).reject_from_normalized(forward);
        let up = up.normalize_or(forward.any_orthonormal_vector());
        let view = view::look_to_affine3a(transform.translation.into(), forward, up);
        Some(Camera { transform: view.inverse(), projection })
    }

    /// The node's light, when it has this transform. Scale changes neither range nor intensity.
    pub fn light_at(&self, transform: Affine3A) -> Option<Light> {
        let mut light = self.light?;
        if let LightKind::Point { position, .. } | LightKind::Spot { position, .. } =
            &mut light.kind
        {
            *position = transform.transform_point3(*position);
        }
        if let LightKind::Sun { direction, .. } | LightKind::Spot { direction, .. } =
            &mut light.kind
        {
            *direction = transform.transform_vector3(*direction).normalize_or(*direction);
        }
        Some(light)
    }
}

impl Primitive {
    /// The joints that deform it, and its transform to the model's space, given its node's
    /// [skin](crate::JointPalette::of) and transform.
    #[inline]
    pub fn space<'a>(
        &self,
        skin: Option<(&'a [Affine3A], Affine3A)>,
        node: Affine3A,
    ) -> (&'a [Affine3A], Affine3A) {
        skin.filter(|_| !self.mesh.influences().is_empty()).unwrap_or((&[], node))
    }
}

impl Placement {
    /// From the node's space to its parent's.
    pub fn to_affine(self) -> Affine3A {
        match self {
            Self::Parts(scale, rotation, translation) => {
                Affine3A::from_scale_rotation_translation(scale, rotation, translation)
            }
            Self::Matrix(matrix) => matrix,
        }
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self::Parts(Vec3::ONE, Quat::IDENTITY, Vec3::ZERO)
    }
}
