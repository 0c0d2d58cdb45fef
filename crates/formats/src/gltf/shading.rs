//! The normals and tangents that glTF leaves to the reader.

use std::collections::BTreeMap;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use greenroom_media::Vertex;

/// Gives each triangle vertices of its own, which face as it does.
pub(super) fn flatten(vertices: &mut Vec<Vertex>, indices: &mut Vec<u32>) {
    let mut corners: Vec<_> = indices.iter().map(|&index| vertices[index as usize]).collect();
    for [a, b, c] in corners.as_chunks_mut().0 {
        // In `f32`, the length of a tiny triangle's cross product would round to zero.
        let [u, v] = [b.position, c.position].map(|to| (to - a.position).normalize_or_zero());
        [a.normal, b.normal, c.normal] = [u.cross(v); 3];
    }
    *indices = (0..corners.len() as u32).collect();
    *vertices = corners;
}

/// Sets MikkTSpace tangents, and splits the vertices whose triangles disagree about theirs.
pub(super) fn generate_tangents(vertices: &mut Vec<Vertex>, indices: &mut [u32], uv_set: usize) {
    let tangents = vec![[1.0, 0.0, 0.0, 1.0]; indices.len()];
    let mut corners = Corners { vertices, indices, uv_set, tangents };
    // Its error type has no values.
    _ = bevy_mikktspace::generate_tangents(&mut corners);
    let tangents = corners.tangents;

    let (mut split, mut places) = (Vec::with_capacity(vertices.len()), BTreeMap::new());
    for (index, tangent) in indices.iter_mut().zip(tangents) {
        *index = *places.entry((*index, tangent.map(f32::to_bits))).or_insert_with(|| {
            split.push(Vertex { tangent, ..vertices[*index as usize] });
            split.len() as u32 - 1
        });
    }
    *vertices = split;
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
    uv_set: usize,
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.vertices[self.indices[face * 3 + corner] as usize]
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.indices.len() / 3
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
            self.tangents[face * 3 + corner] = space.tangent_encoded();
        }
    }
}
