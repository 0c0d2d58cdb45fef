//! Makes the nodes and their meshes.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use greenroom_abstractions::LoadError;
use greenroom_media::{Material, Mesh, Node, Primitive, Topology, Vertex};
use indexmap::IndexMap;

use super::{
    geometry::{Corner, Geometry, Normal},
    library::Materials,
};

/// A group without a name of its own takes its object's, so a long one could be copied many times.
const LONGEST_NAME: usize = 1024;

pub(super) fn nodes(geometry: &Geometry, materials: &Materials) -> Result<Vec<Node>, LoadError> {
    let plain = Arc::new(Material::default());
    let named: Vec<_> =
        geometry.names.iter().map(|it| materials.get(it).unwrap_or(&plain)).collect();
    let mut nodes = IndexMap::<_, Vec<_>>::new();
    for (&(owner, topology), part) in &geometry.parts {
        let material = named[owner.material].clone();
        let corners = part.corners.iter().map(|&corner| vertex(geometry, corner, topology));
        let mut vertices: Vec<_> = corners.collect();
        let is_bumpy = topology == Topology::Triangles && material.normal_texture.is_some();
        set_tangents(&mut vertices, if is_bumpy { &part.indices } else { &[] });
        let primitives = nodes.entry((owner.object, owner.group)).or_default();
        if !vertices.is_empty() {
            let mesh = Arc::new(Mesh::new(topology, vertices, part.indices.clone())?);
            primitives.push(Primitive { mesh, material });
        }
    }
    let nodes = nodes.into_iter().map(|((object, group), primitives)| {
        let (mut node, name) =
            (Node::default(), geometry.names[if group == 0 { object } else { group }]);
        node.name = name[..name.floor_char_boundary(LONGEST_NAME)].to_owned();
        node.primitives = primitives.into();
        node
    });
    Ok(nodes.collect())
}

fn vertex(geometry: &Geometry, corner: Corner, topology: Topology) -> Vertex {
    let normal = match corner.normal {
        Some(Normal::Listed(at)) => geometry.normals[at as usize],
        Some(Normal::Smooth(group)) => geometry.smoothed[&(corner.position, group)],
        Some(Normal::Flat(bits)) => bits.map(f32::from_bits).into(),
        None => Vec3::ZERO,
    };
    // Lines and points with a zero normal are not lit.
    let normal =
        normal.normalize_or(if topology == Topology::Triangles { Vec3::Y } else { Vec3::ZERO });
    // OBJ's v runs up the image.
    let uv = corner.uv.map_or(Vec2::ZERO, |at| geometry.uvs[at as usize]);
    let at = corner.position as usize;
    let vertex = Vertex::new(geometry.positions[at], normal, Vec2::new(uv.x, 1.0 - uv.y));
    Vertex { color: geometry.colors.get(at).map_or(vertex.color, |&color| color.into()), ..vertex }
}

/// Points each tangent along u in these triangles. Any other vertex gets one across its normal.
fn set_tangents(vertices: &mut [Vertex], triangles: &[u32]) {
    let mut sums = vec![[Vec3::ZERO; 2]; vertices.len()];
    for triangle in triangles.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|at| vertices[at as usize]);
        let [(p, s), (q, t)] = [b, c].map(|it| (it.position - a.position, it.uv[0] - a.uv[0]));
        let sign = s.perp_dot(t).signum();
        // The green of a normal map points up the image, which is against v.
        let [right, up] =
            [p * t.y - q * s.y, p * t.x - q * s.x].map(|it| (it * sign).normalize_or_zero());
        for &at in triangle {
            sums[at as usize][0] += right;
            sums[at as usize][1] += up;
        }
    }
    for (vertex, [right, up]) in vertices.iter_mut().zip(sums) {
        let normal = vertex.normal.normalize_or(Vec3::Z);
        let tangent =
            right.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        let side = if normal.cross(tangent).dot(up) < 0.0 { -1.0 } else { 1.0 };
        vertex.tangent = tangent.extend(side).into();
    }
}
