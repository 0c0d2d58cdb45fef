//! The normals and tangents that glTF leaves to the reader.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use greenroom_media::{Mesh, Topology, Vertex};

/// The most triangles around one point whose tangents are averaged together.
const MAX_CROWD: usize = 512;

/// Geometry whose vertices may still be split.
pub(super) struct Shape {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    /// For each vertex, the one in the file that it came from.
    pub(super) origins: Vec<u32>,
}

impl Shape {
    /// Gives each triangle vertices of its own, which face as it does.
    pub(super) fn flatten(&mut self) {
        self.origins = self.indices.iter().map(|&at| self.origins[at as usize]).collect();
        self.vertices = self.indices.iter().map(|&at| self.vertices[at as usize]).collect();
        self.indices = (0..self.vertices.len() as u32).collect();
        for [a, b, c] in self.vertices.as_chunks_mut().0 {
            [a.normal, b.normal, c.normal] = [facing([a.position, b.position, c.position]); 3];
        }
    }

    /// Sets MikkTSpace tangents, and splits the vertices whose triangles disagree about theirs.
    pub(super) fn generate_tangents(&mut self, uv_set: usize) {
        let Self { vertices, indices, origins } = self;
        let mut tangents = vec![[1.0, 0.0, 0.0, 1.0]; indices.len()];
        let (plain, crowded) = sort_faces(vertices, indices);
        for faces in crowded.chunks(MAX_CROWD).chain([&plain[..]]) {
            let mut corners = Corners { vertices, indices, faces, uv_set, tangents: &mut tangents };
            // Its error type has no values.
            _ = bevy_mikktspace::generate_tangents(&mut corners);
        }

        let (mut split, mut places) = (Vec::with_capacity(vertices.len()), HashMap::new());
        for (index, tangent) in indices.iter_mut().zip(tangents) {
            let at = *index as usize;
            *index = *places.entry((*index, tangent.map(f32::to_bits))).or_insert_with(|| {
                split.push((Vertex { tangent, ..vertices[at] }, origins[at]));
                split.len() as u32 - 1
            });
        }
        (*vertices, *origins) = split.into_iter().unzip();
    }
}

/// The way that a triangle faces, at any length.
fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    // In `f32`, the length of a tiny triangle's cross product would round to zero.
    let [u, v] = [b, c].map(|to| (to - a).normalize_or_zero());
    u.cross(v)
}

/// How the flat normals of a mesh change when a morph target moves its vertices by `deltas`.
pub(super) fn flat_normal_deltas(mesh: &Mesh, deltas: &[Vec3]) -> Vec<Vec3> {
    if mesh.topology() != Topology::Triangles || deltas.is_empty() {
        return Vec::new();
    }
    let (vertices, mut changes) = (mesh.vertices(), vec![Vec3::ZERO; deltas.len()]);
    for corners in mesh.indices().as_chunks::<3>().0 {
        let corners = corners.map(|index| index as usize);
        let before = vertices[corners[0]].normal;
        let after = facing(corners.map(|at| vertices[at].position + deltas[at]));
        corners.iter().for_each(|&at| changes[at] = after.normalize_or(before) - before);
    }
    changes
}

/// MikkTSpace takes quadratic time over collapsed triangles, which are invisible and left out, and
/// over the triangles around one point. Those of a crowded point are listed second.
fn sort_faces(vertices: &[Vertex], indices: &[u32]) -> (Vec<usize>, Vec<usize>) {
    // Adding zero makes -0 into 0.
    let point = |index: u32| (vertices[index as usize].position + 0.0).to_array().map(f32::to_bits);
    let mut crowds = HashMap::<_, usize>::new();
    indices.iter().for_each(|&index| *crowds.entry(point(index)).or_default() += 1);
    let (mut plain, mut crowded) = (Vec::new(), Vec::new());
    for (face, corners) in indices.as_chunks().0.iter().enumerate() {
        match corners.map(point) {
            [a, b, c] if a == b || b == c || c == a => {}
            points if points.iter().any(|point| crowds[point] > MAX_CROWD) => crowded.push(face),
            _ => plain.push(face),
        }
    }
    (plain, crowded)
}

/// Makes the tangent a unit vector across the normal, so that a shader never divides by zero.
pub(super) fn square_tangent(vertex: &mut Vertex) {
    let (normal, tangent) = (vertex.normal, Vec4::from(vertex.tangent));
    let across = tangent.truncate() - normal * normal.dot(tangent.truncate());
    let along = if across.is_finite() && across.length_squared() > 1e-6 {
        across.normalize_or(Vec3::X)
    } else {
        normal.normalize_or(Vec3::Z).any_orthonormal_vector()
    };
    vertex.tangent = along.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 }).into();
}

struct Corners<'a> {
    vertices: &'a [Vertex],
    indices: &'a [u32],
    faces: &'a [usize],
    uv_set: usize,
    tangents: &'a mut [[f32; 4]],
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.vertices[self.indices[self.faces[face] * 3 + corner] as usize]
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // glTF's v runs down the image, but the green of its normal maps points up.
        let uv = self.vertex(face, corner).uv[self.uv_set];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.tangents[self.faces[face] * 3 + corner] = space.tangent_encoded();
        }
    }
}
