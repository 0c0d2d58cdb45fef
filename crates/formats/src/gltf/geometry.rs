//! From a primitive to a [`Mesh`].

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use greenroom_media::{Mesh, Topology, Vertex};

use super::{
    accessor::Accessor,
    deform::Deformation,
    error::{Result, damaged, known},
    resources::Resources,
    shading,
};

/// The run of a primitive's vertices that its indices use. Primitives often share one long list.
pub(super) struct Attributes<'a> {
    pub(super) resources: &'a Resources<'a>,
    pub(super) primitive: &'a Primitive,
    pub(super) used: Range<usize>,
}

impl Attributes<'_> {
    pub(super) fn get(&self, semantic: Semantic, widths: &[usize]) -> Result<Option<Accessor<'_>>> {
        self.open(self.primitive.attributes.get(&Checked::Valid(semantic)).copied(), widths)
    }

    /// The accessor, if it has an element for every vertex that is used.
    pub(super) fn open(
        &self,
        index: Option<Index<json::Accessor>>,
        widths: &[usize],
    ) -> Result<Option<Accessor<'_>>> {
        let Some(index) = index else { return Ok(None) };
        let accessor = self.resources.accessor(index, widths)?;
        if accessor.count < self.used.end {
            let (last, count) = (self.used.end - 1, accessor.count);
            return damaged(format!(
                "vertex {last} is used, but accessors[{index}] has only {count}"
            ));
        }
        Ok(Some(accessor))
    }
}

/// The mesh, unless there is nothing to draw. `normal_map` is the UV set of its normal texture.
pub(super) fn read(
    resources: &Resources,
    primitive: &Primitive,
    normal_map: Option<u8>,
    deformation: &Deformation,
) -> Result<Option<Mesh>> {
    let has = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let Some(positions) = has(Semantic::Positions) else { return Ok(None) };
    let indices = match primitive.indices {
        Some(indices) => resources.read_indices(indices)?,
        None => {
            let count = resources.accessor(positions, &[3])?.count;
            resources.budget.spend::<Vertex>(count)?;
            (0..count as u32).collect()
        }
    };
    let (topology, mut indices) = as_list(known(&primitive.mode, "mode")?, indices);
    let (Some(&first), Some(&last)) = (indices.iter().min(), indices.iter().max()) else {
        return Ok(None);
    };
    indices.iter_mut().for_each(|index| *index -= first);

    let used = first as usize..(last as usize).saturating_add(1);
    let attributes = Attributes { resources, primitive, used };
    let mut vertices = read_vertices(&attributes)?;
    if deformation.apply(&attributes, &mut vertices)? && topology == Topology::Triangles {
        indices.chunks_exact_mut(3).for_each(|corners| corners.swap(1, 2));
    }
    if let Some(bad) = vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        return damaged(format!(
            "vertex {} has a position that is not finite",
            first as usize + bad
        ));
    }

    let has_normals = has(Semantic::Normals).is_some();
    let has_tangents = has_normals && has(Semantic::Tangents).is_some();
    if topology == Topology::Triangles && !has_normals {
        resources.budget.spend::<Vertex>(indices.len())?;
        shading::flatten(&mut vertices, &mut indices);
    }
    if topology == Topology::Triangles || has_normals {
        vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
    }
    if let (Topology::Triangles, false, Some(uv_set)) = (topology, has_tangents, normal_map) {
        resources.budget.spend::<Vertex>(indices.len())?;
        shading::generate_tangents(&mut vertices, &mut indices, uv_set.into());
    }
    vertices.iter_mut().for_each(shading::square_tangent);
    Mesh::new(topology, vertices, indices).map(Some).or_else(damaged)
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
