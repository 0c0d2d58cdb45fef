//! Morph targets and skins, applied once to give the rest pose.

use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::json::mesh::Semantic;
use greenroom_media::Vertex;

use super::{
    error::{Result, damaged},
    geometry::Attributes,
};

pub(super) struct Deformation<'a> {
    /// How much of each morph target applies.
    pub(super) weights: &'a [f32],
    /// For each joint, the transform from the mesh to the model.
    pub(super) joints: Option<Vec<Mat4>>,
}

impl Deformation<'_> {
    /// Whether it leaves the mesh as it is stored, so that nodes can share the mesh.
    pub(super) fn is_none(&self) -> bool {
        self.joints.is_none() && self.weights.iter().all(|&weight| weight == 0.0)
    }

    /// Moves the vertices, and says whether that mirrored them.
    pub(super) fn apply(&self, attributes: &Attributes, vertices: &mut [Vertex]) -> Result<bool> {
        self.morph(attributes, vertices)?;
        self.joints.as_ref().map_or(Ok(false), |joints| skin(joints, attributes, vertices))
    }

    fn morph(&self, attributes: &Attributes, vertices: &mut [Vertex]) -> Result<()> {
        let targets = attributes.primitive.targets.iter().flatten().zip(self.weights);
        for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0) {
            attributes.resources.budget.spend::<Vec3>(vertices.len())?;
            let [positions, normals, tangents] =
                [target.positions, target.normals, target.tangents]
                    .map(|it| attributes.open(it, &[3]));
            let accessors = [positions?, normals?, tangents?];
            for (vertex, at) in vertices.iter_mut().zip(attributes.used.clone()) {
                let [position, normal, tangent] = accessors.each_ref().map(|accessor| {
                    accessor
                        .as_ref()
                        .map_or(Vec3::ZERO, |it| Vec3::from(it.floats(at, [0.0; 3])) * weight)
                });
                vertex.position += position;
                vertex.normal += normal;
                vertex.tangent = (Vec4::from(vertex.tangent) + tangent.extend(0.0)).into();
            }
        }
        Ok(())
    }
}

fn skin(joints: &[Mat4], attributes: &Attributes, vertices: &mut [Vertex]) -> Result<bool> {
    let mut sets = Vec::new();
    while let Some(indices) = attributes.get(Semantic::Joints(sets.len() as u32), &[4])?
        && let Some(weights) = attributes.get(Semantic::Weights(sets.len() as u32), &[4])?
    {
        attributes.resources.budget.spend::<Vec4>(vertices.len())?;
        sets.push((indices, weights));
    }
    let mut mirrored = 0;
    for (vertex, at) in vertices.iter_mut().zip(attributes.used.clone()) {
        let (mut sum, mut total) = (Mat4::ZERO, 0.0);
        for (indices, weights) in &sets {
            let pairs = indices.floats(at, [0.0; 4]).into_iter().zip(weights.floats(at, [0.0; 4]));
            for (joint, weight) in pairs.filter(|&(_, weight)| weight > 0.0) {
                let Some(&matrix) = joints.get(joint as usize) else {
                    return damaged(format!(
                        "vertex {at} follows joint {joint}, which its skin lacks"
                    ));
                };
                (sum, total) = (sum + matrix * weight, total + weight);
            }
        }
        // A vertex that was never painted stays with the mesh, by way of the first joint.
        let matrix =
            if total > 0.0 { sum / total } else { joints.first().copied().unwrap_or_default() };
        let (linear, tangent) = (Mat3::from_mat4(matrix), Vec4::from(vertex.tangent));
        let handedness = linear.determinant().signum();
        let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis];
        let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        vertex.position = (matrix * vertex.position.extend(1.0)).truncate();
        vertex.normal = cofactors * vertex.normal * handedness;
        let along = (linear * tangent.truncate()).normalize_or_zero();
        vertex.tangent = along.extend(tangent.w * handedness).into();
        mirrored += usize::from(handedness < 0.0);
    }
    Ok(mirrored > vertices.len() / 2)
}
