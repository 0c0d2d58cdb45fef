mod deform;
mod morphing;
mod skinning;

use std::fmt;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use miette::Diagnostic;
use thiserror::Error;

pub use morphing::MorphTarget;
pub use skinning::Influences;

use crate::Bounds;

/// Indexed geometry. Triangles that face the viewer wind counter-clockwise.
#[derive(Clone, PartialEq)]
pub struct Mesh {
    topology: Topology,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    bounds: Bounds,
    deformation: Option<Box<deform::Deformation>>,
}

/// What a [`Mesh`]'s indices describe. The number is how many of them each primitive takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Single pixels.
    Points = 1,
    /// Separate lines, one pixel wide.
    Lines = 2,
    /// Separate triangles.
    Triangles = 3,
}

/// One corner of a [`Mesh`], laid out as the GPU reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The unit vector out of the surface.
    pub normal: Vec3,
    /// The unit vector along u, then 1 or -1: the bitangent is `normal × tangent` times that.
    pub tangent: [f32; 4],
    /// Two sets of texture coordinates, from the image's top left.
    pub uv: [Vec2; 2],
    /// Multiplies the material's base colour, in linear light.
    pub color: [f32; 4],
}

/// Why a [`Mesh`] could not be made.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum MeshError {
    /// An index points past the vertices.
    #[error("index {index} points past the mesh's {vertices} vertices")]
    #[diagnostic(code(greenroom::media::mesh_index), help("indices count from 0"))]
    Index { index: u32, vertices: usize },
    /// The last primitive is incomplete.
    #[error("{indices} indices do not make whole {topology:?}")]
    #[diagnostic(code(greenroom::media::mesh_count), help("a triangle takes three, a line two"))]
    Count { indices: usize, topology: Topology },
    /// A position is infinite or not a number.
    #[error("vertex {0} has a position that is not finite")]
    #[diagnostic(code(greenroom::media::mesh_position), help("look for a division by zero"))]
    Position(usize),
    /// A list that goes with the vertices is of another length.
    #[error("there are {count} {what} for the mesh's {vertices} vertices")]
    #[diagnostic(code(greenroom::media::mesh_length), help("give one for each vertex"))]
    Length { what: &'static str, count: usize, vertices: usize },
    /// A vertex's joint weights cannot be scaled to sum to 1.
    #[error("vertex {0} has joint weights that are negative, not finite, or all zero")]
    #[diagnostic(code(greenroom::media::mesh_weights), help("bind each vertex to some joint"))]
    Weights(usize),
    /// A morph target's offset is infinite or not a number.
    #[error("morph target {target} has an offset for vertex {vertex} that is not finite")]
    #[diagnostic(code(greenroom::media::mesh_delta), help("look for a division by zero"))]
    Delta { target: usize, vertex: usize },
}

impl Mesh {
    /// A mesh, if the indices fit the vertices.
    pub fn new(
        topology: Topology,
        vertices: Vec<Vertex>,
        indices: Vec<u32>,
    ) -> Result<Self, MeshError> {
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(MeshError::Index { index, vertices: vertices.len() });
        }
        if !indices.len().is_multiple_of(topology as usize) {
            return Err(MeshError::Count { indices: indices.len(), topology });
        }
        if let Some(vertex) = vertices.iter().position(|vertex| !vertex.position.is_finite()) {
            return Err(MeshError::Position(vertex));
        }
        Ok(Self::trusted(topology, vertices, indices))
    }

    pub(crate) fn trusted(topology: Topology, vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        Self { topology, vertices, indices, bounds, deformation: None }
    }

    fn check_length(&self, what: &'static str, count: usize) -> Result<(), MeshError> {
        let vertices = self.vertices.len();
        if count == vertices { Ok(()) } else { Err(MeshError::Length { what, count, vertices }) }
    }

    /// What the indices describe.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The indices, all of which are in range.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The box around the vertices.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let offsets = self.morph_targets().iter().flat_map(MorphTarget::lists).map(size_of_val);
        size_of_val(self.vertices())
            + size_of_val(self.indices())
            + size_of_val(self.influences())
            + offsets.sum::<usize>()
    }
}

impl Vertex {
    /// A white vertex with one texture coordinate in both sets, and a tangent along +X.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, tangent: [1.0, 0.0, 0.0, 1.0], uv: [uv; 2], color: [1.0; 4] }
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh({} {:?})", self.indices.len() / self.topology as usize, self.topology)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn geometry_that_a_gpu_would_misread_is_refused() {
        let triangle = |at, indices| {
            Mesh::new(Topology::Triangles, vec![Vertex::new(at, Vec3::Z, Vec2::ZERO); 3], indices)
        };
        assert!(triangle(Vec3::ONE, vec![0, 1, 2]).is_ok());
        assert!(matches!(
            triangle(Vec3::ONE, vec![0, 1, 3]),
            Err(MeshError::Index { index: 3, .. })
        ));
        assert!(matches!(triangle(Vec3::ONE, vec![0, 1]), Err(MeshError::Count { .. })));
        assert!(matches!(triangle(Vec3::NAN, vec![0, 1, 2]), Err(MeshError::Position(0))));
    }
}
