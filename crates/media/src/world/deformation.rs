use std::{ops::Range, sync::Arc};

use glam::Affine3A;

use crate::{Bounds, Material, Mesh, MeshBatch, MeshInstance, World};

/// How one copy of a mesh is bent. Its vertices are morphed, then skinned, and then placed by the
/// copy's transform. An empty range leaves its step out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deformation {
    /// The matrices of its skin, in [`World::joints`].
    pub joints: Range<u32>,
    /// The weights of its morph targets, in [`World::morph_weights`].
    pub weights: Range<u32>,
}

impl World {
    /// Adds the matrices of a posed skin, which any number of meshes can share. Each goes from the
    /// bind pose to the space that the copy's transform places.
    pub fn add_joints(&mut self, joints: impl IntoIterator<Item = Affine3A>) -> Range<u32> {
        extend(&mut self.joints, joints)
    }

    /// Adds a weight for each morph target, which any number of meshes can share.
    pub fn add_morph_weights(&mut self, weights: impl IntoIterator<Item = f32>) -> Range<u32> {
        extend(&mut self.morph_weights, weights)
    }

    /// Adds a bent copy of a mesh, as [`add_shaded`](Self::add_shaded) adds a rigid one.
    /// A joint that the deformation lacks stays in the bind pose, and a missing weight is 0.
    pub fn add_deformed(
        &mut self,
        mesh: &Arc<Mesh>,
        material: &Arc<Material>,
        shading: Option<u32>,
        instance: MeshInstance,
        Deformation { joints, weights }: Deformation,
    ) {
        let mut joints = at_most(joints, mesh.joint_count(), self.joints.len());
        let weights = at_most(weights, mesh.morph_targets().len(), self.morph_weights.len());
        if (1..mesh.joint_count()).contains(&joints.len()) {
            // A shader would read on into another skin's joints.
            let start = self.joints.len();
            self.joints.extend_from_within(joints.start as usize..joints.end as usize);
            self.joints.resize(start + mesh.joint_count(), Affine3A::IDENTITY);
            joints = start as u32..self.joints.len() as u32;
        }
        let mirrored = instance.transform.matrix3.determinant() < 0.0;
        let variant = (mirrored, shading, !joints.is_empty(), !weights.is_empty());
        MeshBatch::append(
            &mut self.batches,
            &mut self.instances,
            (mesh, material, variant),
            instance,
        );
        if !joints.is_empty() || !weights.is_empty() {
            Deformation { joints, weights }.put_last(&mut self.deformations, &self.instances);
        }
    }

    /// The joints and the morph weights of the copy at an index of [`instances`](Self::instances),
    /// as [`Mesh::deform`] takes them. A rigid copy has neither.
    pub fn deformation_of(&self, instance: u32) -> (&[Affine3A], &[f32]) {
        self.deformations.get(instance as usize).map_or((&[], &[]), |it| it.of(self))
    }

    /// A box in the world around a mesh, as the copy at an index of
    /// [`instances`](Self::instances) bends and places it.
    pub fn bounds_of(&self, mesh: &Mesh, instance: u32) -> Bounds {
        let Some(MeshInstance { transform, .. }) = self.instances.get(instance as usize) else {
            return Bounds::EMPTY;
        };
        let deformation = self.deformations.get(instance as usize);
        deformation.map_or(mesh.bounds(), |it| it.bounds(self, mesh)).transformed(*transform)
    }
}

impl Deformation {
    /// A box around the bent mesh, before it is placed.
    pub(super) fn bounds(&self, world: &World, mesh: &Mesh) -> Bounds {
        match self.of(world) {
            ([], []) => mesh.bounds(),
            (joints, weights) => mesh.posed_bounds(joints, weights),
        }
    }

    /// Becomes the deformation of the last instance.
    pub(super) fn put_last(self, deformations: &mut Vec<Self>, instances: &[MeshInstance]) {
        deformations.resize(instances.len() - 1, Self::default());
        deformations.push(self);
    }

    fn of<'a>(&self, world: &'a World) -> (&'a [Affine3A], &'a [f32]) {
        (slice(&world.joints, &self.joints), slice(&world.morph_weights, &self.weights))
    }
}

fn extend<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(more);
    start..list.len() as u32
}

fn slice<'a, T>(list: &'a [T], range: &Range<u32>) -> &'a [T] {
    list.get(range.start as usize..range.end as usize).unwrap_or_default()
}

/// The first `count` places of a range that are within a list of this length.
fn at_most(range: Range<u32>, count: usize, length: usize) -> Range<u32> {
    let end = range.end.min(range.start.saturating_add(count as u32)).min(length as u32);
    range.start.min(end)..end
}
