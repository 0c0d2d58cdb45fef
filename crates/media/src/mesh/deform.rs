use glam::{Affine3A, Vec3};

use super::{Mesh, Vertex, morphing::Morphing, skinning::Skinning};
use crate::Bounds;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Deformation {
    pub(super) skinning: Skinning,
    pub(super) morphing: Morphing,
}

/// A mesh is morphed by `weights`, one for each target, and then skinned by `joints`, each of which
/// takes a vertex from where it was bound to where it is now. A missing weight or joint moves nothing.
impl Mesh {
    /// Whether it is skinned or has morph targets.
    pub fn is_deformable(&self) -> bool {
        !self.influences().is_empty() || !self.morph_targets().is_empty()
    }

    /// A box around the deformed mesh, found without reading a vertex. It may be larger than it need be.
    pub fn posed_bounds(&self, joints: &[Affine3A], weights: &[f32]) -> Bounds {
        let Some(deformation) = &self.deformation else { return self.bounds };
        let offsets = deformation.morphing.offsets(weights);
        if joints.is_empty() || self.influences().is_empty() {
            return Bounds {
                min: self.bounds.min + offsets.min,
                max: self.bounds.max + offsets.max,
            };
        }
        deformation.skinning.bounds(joints, offsets)
    }

    /// Appends the deformed vertices to `out`. Normals turn by the joints' own matrices, which is
    /// exact unless a joint is scaled unevenly.
    pub fn deform(&self, joints: &[Affine3A], weights: &[f32], out: &mut Vec<Vertex>) {
        let start = out.len();
        out.extend_from_slice(&self.vertices);
        let out = &mut out[start..];

        for (target, &weight) in self.morph_targets().iter().zip(weights).filter(|it| *it.1 != 0.0)
        {
            for (vertex, &offset) in out.iter_mut().zip(&target.positions) {
                vertex.position += offset * weight;
            }
            for (vertex, &offset) in out.iter_mut().zip(&target.normals) {
                vertex.normal += offset * weight;
            }
            for (vertex, &offset) in out.iter_mut().zip(&target.tangents) {
                (tangent(vertex) + offset * weight).write_to_slice(&mut vertex.tangent);
            }
        }
        if !joints.is_empty() {
            for (vertex, influences) in out.iter_mut().zip(self.influences()) {
                let matrix = influences.matrix(joints);
                vertex.position = matrix.transform_point3(vertex.position);
                vertex.normal = matrix.transform_vector3(vertex.normal);
                matrix.transform_vector3(tangent(vertex)).write_to_slice(&mut vertex.tangent);
            }
        }
        for (vertex, rest) in out.iter_mut().zip(&self.vertices) {
            vertex.normal = vertex.normal.normalize_or(rest.normal);
            tangent(vertex).normalize_or(tangent(rest)).write_to_slice(&mut vertex.tangent);
        }
    }

    /// The deformed shape, as a plain mesh. A vertex that would not be finite stays at rest.
    pub fn deformed(&self, joints: &[Affine3A], weights: &[f32]) -> Self {
        let mut vertices = Vec::new();
        self.deform(joints, weights, &mut vertices);
        for (vertex, rest) in vertices.iter_mut().zip(&self.vertices) {
            if !vertex.position.is_finite() {
                *vertex = *rest;
            }
        }
        Self::trusted(self.topology, vertices, self.indices.clone())
    }
}

fn tangent(vertex: &Vertex) -> Vec3 {
    Vec3::from_slice(&vertex.tangent)
}
