//! From a primitive to a [`Mesh`].

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::{
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use greenroom_media::{Mesh, Topology, Vertex};

use super::{
    accessor::Accessor,
    attributes::Attributes,
    deform::{self, Directions},
    draco,
    error::{Result, damaged, known},
    resources::Resources,
    shading::{Shape, square_tangent},
};

/// What a primitive's material and node ask of its geometry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Usage {
    /// The UV set of its normal texture.
    pub(super) normal_map: Option<u8>,
    /// How many joints its skin has.
    pub(super) joints: Option<usize>,
}

pub(super) struct Geometry {
    pub(super) mesh: Mesh,
    /// The first vertex whose weights sum to zero.
    pub(super) unweighted: Option<usize>,
}

/// The geometry, unless there is nothing to draw.
pub(super) fn read(
    resources: &Resources,
    primitive: &Primitive,
    stream: Option<&draco::Stream>,
    usage: Usage,
) -> Result<Option<Geometry>> {
    let decoded = stream.map(|it| it.decode(resources, primitive)).transpose()?.flatten();
    let ((topology, mut indices), decoded) = match decoded {
        Some(triangles) => ((Topology::Triangles, triangles.indices), triangles.attributes),
        None => {
            let indices = read_indices(resources, primitive)?;
            (as_list(known(&primitive.mode, "mode")?, indices), BTreeMap::new())
        }
    };
    let (Some(&first), Some(&last)) = (indices.iter().min(), indices.iter().max()) else {
        return Ok(None);
    };
    indices.iter_mut().for_each(|index| *index -= first);
    let used = first as usize..(last as usize).saturating_add(1);
    let attributes = Attributes { resources, primitive, decoded, used };
    let vertices = read_vertices(&attributes)?;
    let mut shape = Shape { vertices, indices, origins: (first..=last).collect() };
    if let Some(bad) = shape.vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        return damaged(format!("vertex {} has a position that is not finite", shape.origins[bad]));
    }
    let given = fill_in_directions(&attributes, topology, &mut shape, usage.normal_map)?;

    let Shape { vertices, indices, origins } = shape;
    let (mut mesh, mut unweighted) =
        (Mesh::new(topology, vertices, indices).or_else(damaged)?, None);
    let targets = deform::morph_targets(&attributes, &origins, &mesh, given)?;
    if !targets.is_empty() {
        mesh = mesh.with_morph_targets(targets).or_else(damaged)?;
    }
    if let Some(joints) = usage.joints {
        let influences;
        (influences, unweighted) = deform::influences(&attributes, &origins, joints)?;
        mesh = mesh.with_influences(influences).or_else(damaged)?;
    }
    Ok(Some(Geometry { mesh, unweighted }))
}

/// There are none if there are no positions.
fn read_indices(resources: &Resources, primitive: &Primitive) -> Result<Vec<u32>> {
    match (primitive.attributes.get(&Checked::Valid(Semantic::Positions)), primitive.indices) {
        (None, _) => Ok(Vec::new()),
        (Some(_), Some(indices)) => resources.read_indices(indices),
        (Some(&positions), None) => {
            let count = resources.accessor(positions, &[3])?.count;
            resources.budget.spend::<Vertex>(count)?;
            Ok((0..count as u32).collect())
        }
    }
}

/// Makes the normals and tangents that are missing, and says which the file gave.
fn fill_in_directions(
    attributes: &Attributes,
    topology: Topology,
    shape: &mut Shape,
    normal_map: Option<u8>,
) -> Result<Directions> {
    let given = match (attributes.has(Semantic::Normals), attributes.has(Semantic::Tangents)) {
        (false, _) => Directions::None,
        (true, false) => Directions::Normals,
        (true, true) => Directions::NormalsAndTangents,
    };
    let (budget, is_solid) = (&attributes.resources.budget, topology == Topology::Triangles);
    if is_solid && given == Directions::None {
        budget.spend::<Vertex>(shape.indices.len())?;
        shape.flatten();
    }
    if is_solid || given != Directions::None {
        shape.vertices.iter_mut().for_each(|it| it.normal = it.normal.normalize_or(Vec3::Y));
    }
    if let Some(uv_set) = normal_map.filter(|_| is_solid && given != Directions::NormalsAndTangents)
    {
        budget.spend::<Vertex>(shape.indices.len())?;
        shape.generate_tangents(uv_set.into());
    }
    shape.vertices.iter_mut().for_each(square_tangent);
    Ok(given)
}

fn read_vertices(attributes: &Attributes) -> Result<Vec<Vertex>> {
    let positions = attributes.get(Semantic::Positions, &[3])?;
    let normals = attributes.get(Semantic::Normals, &[3])?;
    let tangents = attributes.get(Semantic::Tangents, &[4])?;
    let first_uv = attributes.get(Semantic::TexCoords(0), &[2])?;
    let second_uv = attributes.get(Semantic::TexCoords(1), &[2])?;
    let colors = attributes.get(Semantic::Colors(0), &[3, 4])?;
    attributes.resources.budget.spend::<Vertex>(attributes.used.len())?;

    fn or<const N: usize>(accessor: &Option<Accessor>, at: usize, default: [f32; N]) -> [f32; N] {
        accessor.as_ref().map_or(default, |accessor| accessor.floats(at, default))
    }
    let vertex = |at| {
        let uv = or(&first_uv, at, [0.0; 2]);
        let color = or(&colors, at, [1.0; 4]);
        Vertex {
            position: or(&positions, at, [0.0; 3]).into(),
            normal: or(&normals, at, [0.0; 3]).into(),
            tangent: or(&tangents, at, [1.0, 0.0, 0.0, 1.0]),
            // Exporters do write NaN for faces that were never unwrapped.
            uv: [uv, or(&second_uv, at, uv)]
                .map(Vec2::from)
                .map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }),
            color: if Vec4::from(color).is_finite() { color } else { [1.0; 4] },
        }
    };
    Ok(attributes.used.clone().map(vertex).collect())
}

/// Strips, fans and loops become lists. As on a GPU, an incomplete last primitive is ignored.
fn as_list(mode: Mode, mut indices: Vec<u32>) -> (Topology, Vec<u32>) {
    let topology = match mode {
        Mode::Points => Topology::Points,
        Mode::Lines | Mode::LineStrip | Mode::LineLoop => Topology::Lines,
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => Topology::Triangles,
    };
    if mode == Mode::LineLoop && indices.len() > 1 {
        indices.push(indices[0]);
    }
    let list = match mode {
        Mode::LineStrip | Mode::LineLoop => indices.windows(2).flatten().copied().collect(),
        Mode::TriangleStrip => (indices.windows(3).enumerate())
            .flat_map(|(nth, it)| [it[0], it[1 + nth % 2], it[2 - nth % 2]])
            .collect(),
        Mode::TriangleFan => {
            indices.windows(2).skip(1).flat_map(|it| [it[0], it[1], indices[0]]).collect()
        }
        Mode::Points | Mode::Lines | Mode::Triangles => {
            indices.truncate(indices.len() - indices.len() % topology as usize);
            indices
        }
    };
    (topology, list)
}
