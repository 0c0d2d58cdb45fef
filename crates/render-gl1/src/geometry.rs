use std::mem::offset_of;

use greenroom_media::{Mesh, Vertex};

use crate::{
    Result,
    gl::{Attribute, Buffer, Gl},
};

/// As many vertices as a 16-bit index can name. Some drivers keep the last value for themselves.
const MAX_VERTICES: usize = u16::MAX as usize;

/// The shaders' names for [`LAYOUT`].
pub(crate) const ATTRIBUTES: [&str; 5] = ["position", "normal", "tangent", "uv_sets", "color"];
pub(crate) const LAYOUT: [Attribute; 5] = [
    Attribute(3, glow::FLOAT, offset_of!(Vertex, position)),
    Attribute(3, glow::FLOAT, offset_of!(Vertex, normal)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, tangent)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, uv)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, color)),
];

/// As much of a mesh as one draw call can take.
pub(crate) struct Part {
    pub(crate) vertices: Buffer,
    pub(crate) indices: Buffer,
    pub(crate) count: usize,
}

/// Uploads a mesh in as many parts as 16-bit indices need.
pub(crate) fn upload(gl: &Gl, mesh: &Mesh) -> Result<Vec<Part>> {
    let part = |vertices: &[Vertex], indices: &[u16]| -> Result<Part> {
        let count = indices.len();
        Ok(Part {
            vertices: Buffer::vertices(gl, vertices)?,
            indices: Buffer::indices(gl, indices)?,
            count,
        })
    };
    let (mut parts, mut vertices, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    // For each of the mesh's vertices: the last part that took it, and its index there.
    let mut homes = vec![(usize::MAX, 0); mesh.vertices().len()];
    for primitive in mesh.indices().chunks(mesh.topology() as usize) {
        if vertices.len() + primitive.len() > MAX_VERTICES {
            parts.push(part(&vertices, &indices)?);
            vertices.clear();
            indices.clear();
        }
        for &index in primitive {
            let home = &mut homes[index as usize];
            if home.0 != parts.len() {
                *home = (parts.len(), vertices.len() as u16);
                vertices.push(mesh.vertices()[index as usize]);
            }
            indices.push(home.1);
        }
    }
    if !indices.is_empty() {
        parts.push(part(&vertices, &indices)?);
    }
    Ok(parts)
}
