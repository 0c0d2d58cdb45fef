use glam::{Affine3A, Mat4, Vec4};
use greenroom_media::{Mesh, MeshBatch, MeshInstance};

/// What a batch needs of its vertex shader. A rigid one has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct VertexKind {
    /// How many joints each vertex blends: 0, 1, 2, 4 or 8.
    pub influences: u8,
    /// How many of the position, the normal and the tangent are morphed, in that order.
    pub deltas: u8,
}

impl VertexKind {
    /// The kind that draws this batch.
    pub fn of(batch: &MeshBatch) -> Self {
        Self {
            influences: if batch.skinned { Self::influences_of(&batch.mesh) } else { 0 },
            deltas: if batch.morphed { Self::deltas_of(&batch.mesh) } else { 0 },
        }
    }

    /// The [`influences`](Self::influences) of a mesh when it is skinned. Each count is another
    /// program, so there are only a few.
    pub fn influences_of(mesh: &Mesh) -> u8 {
        match mesh.most_influences() {
            0 => 0,
            most => most.next_power_of_two() as u8,
        }
    }

    /// The [`deltas`](Self::deltas) of a mesh when it is morphed.
    pub fn deltas_of(mesh: &Mesh) -> u8 {
        let counts = mesh.morph_targets().iter().map(|target| match target {
            _ if !target.tangents.is_empty() => 3,
            _ if !target.normals.is_empty() => 2,
            _ => 1,
        });
        counts.max().unwrap_or(0)
    }

    /// The `#define` lines that select this kind.
    pub fn defines(self) -> String {
        format!("#define INFLUENCES {}\n#define DELTAS {}\n", self.influences, self.deltas)
    }
}

/// The arguments of the shaders' `place`: three rows of the transform, and the tint.
#[inline]
pub fn instance_uniforms(instance: &MeshInstance) -> [Vec4; 4] {
    let [x, y, z] = transform_rows(&instance.transform);
    [x, y, z, instance.tint]
}

/// The shaders' `Rows`.
#[inline]
pub fn transform_rows(transform: &Affine3A) -> [Vec4; 3] {
    let rows = Mat4::from(*transform).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}
