//! Runs `draco-core`, and lets it make no more than the primitive's accessors say that it holds.

use std::collections::BTreeMap;

use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute, PointIndex,
};
use gltf::json::{
    accessor::ComponentType,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use greenroom_media::Vertex;

use super::{Stream, Triangles};
use crate::gltf::{
    accessor::Decoded,
    error::{Result, Within, damaged, item},
    resources::{Resources, size},
};

/// Room for every attribute that a vertex may have in practice: 16 of four floats.
const MAX_VERTEX_BYTES: u64 = 256;

pub(super) fn decode(
    stream: &Stream,
    resources: &Resources,
    primitive: &Primitive,
) -> Result<Triangles> {
    let accessor = |index| item(&resources.document.accessors, "accessors", index);
    let limits = limits(resources, primitive)?;
    let mut bytes = DecoderBuffer::new(resources.view(stream.buffer_view)?.0).with_limits(limits);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut bytes, &mut mesh).or_else(damaged)?;

    let points = mesh.num_points();
    let indices: Vec<_> = mesh.faces().as_flattened().iter().map(|point| point.0).collect();
    if points as u64 > limits.max_points || indices.iter().any(|&it| it as usize >= points) {
        return damaged("its triangles do not match its vertices in number");
    }
    let mut attributes = BTreeMap::new();
    for (name, &id) in &stream.attributes {
        let (Checked::Valid(semantic), Some(&index)) = (name, primitive.attributes.get(name))
        else {
            continue;
        };
        let Some(source) = mesh.attribute_by_unique_id(id) else {
            return damaged(format!("it has no attribute {id} for {}", semantic.to_string()));
        };
        let decoded = unpack(resources, source, points, accessor(index)?.normalized);
        attributes.insert(semantic.clone(), decoded.within(semantic.to_string())?);
    }
    Ok(Triangles { indices, attributes })
}

/// A few bytes can describe any number of triangles, so the stream's length is no limit.
fn limits(resources: &Resources, primitive: &Primitive) -> Result<DecodeLimits> {
    let count = |index| Ok(size(item(&resources.document.accessors, "accessors", index)?.count));
    let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
    let vertices = positions.copied().map_or(Ok(0), count)?;
    let corners = primitive.indices.map_or(Ok(vertices), count)?;
    let faces =
        if primitive.mode == Checked::Valid(Mode::Triangles) { corners / 3 } else { corners };
    // The decoder's tables take about this much.
    resources.budget.spend::<[u32; 16]>(faces)?;
    resources.budget.spend::<Vertex>(vertices)?;
    // An encoder may split vertices at seams without correcting their count.
    let points = vertices.max(3 * faces) as u64;
    Ok(DecodeLimits::default()
        .with_max_faces(faces as u64)
        .with_max_points(points)
        .with_max_decoded_bytes((points * MAX_VERTEX_BYTES).min(resources.budget.left())))
}

/// One element for each point. In the stream, points share their values.
fn unpack(
    resources: &Resources,
    source: &PointAttribute,
    count: usize,
    normalized: bool,
) -> Result<Decoded> {
    let component = match source.data_type() {
        DataType::Int8 => ComponentType::I8,
        DataType::Uint8 => ComponentType::U8,
        DataType::Int16 => ComponentType::I16,
        DataType::Uint16 => ComponentType::U16,
        DataType::Uint32 => ComponentType::U32,
        DataType::Float32 => ComponentType::F32,
        other => return damaged(format!("glTF has no numbers of the type {other:?}")),
    };
    let width = usize::from(source.num_components());
    let (length, stride) = (width * component.size(), source.byte_stride() as usize);
    resources.budget.spend::<u8>(count.saturating_mul(length))?;
    let mut bytes = Vec::with_capacity(count * length);
    for point in 0..count as u32 {
        let start = (source.mapped_index(PointIndex(point)).0 as usize).saturating_mul(stride);
        match source.buffer().data().get(start..).and_then(|rest| rest.get(..length)) {
            Some(value) => bytes.extend_from_slice(value),
            None => return damaged(format!("vertex {point} has no value")),
        }
    }
    Ok(Decoded { bytes, count, width, component, normalized })
}
