//! Checks a compressed view's description, and decodes it.

use gltf::json::{self, Index, validation::USize64};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;

use crate::gltf::{
    error::{Result, Within, damaged},
    extension,
    resources::{Resources, size},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer: Index<json::Buffer>,
    #[serde(default)]
    byte_offset: USize64,
    byte_length: USize64,
    byte_stride: USize64,
    count: USize64,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// The bytes of a view, if it is compressed.
pub(in crate::gltf) fn decode(
    resources: &Resources,
    view: &json::buffer::View,
) -> Result<Option<Vec<u8>>> {
    let Some(name) = super::name_on(view) else { return Ok(None) };
    let stream = extension::find::<Stream>(view.extensions.as_ref().map(|it| &it.others), name)?;
    stream.map(|it| it.decode(resources, size(view.byte_length)).within(name)).transpose()
}

impl Stream {
    fn decode(&self, resources: &Resources, length: usize) -> Result<Vec<u8>> {
        let (count, stride) = (size(self.count), size(self.byte_stride));
        if count.checked_mul(stride) != Some(length) {
            return damaged(format!(
                "{count} elements of {stride} bytes are not the view's {length}"
            ));
        }
        if !self.allows(stride) {
            return damaged(format!("its mode and filter do not go with a byteStride of {stride}"));
        }
        let source = resources.part(self.buffer, self.byte_offset, self.byte_length, "it")?;
        resources.budget.spend::<u8>(length)?;

        let workspace = &mut Workspace::default();
        let decode = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer,
            Mode::Triangles => codec::decode_index_buffer,
            Mode::Indices => codec::decode_index_sequence,
        };
        let decoded = decode(count, stride, source, workspace).and_then(|mut bytes| {
            let filter = match self.filter {
                Filter::None => return Ok(bytes),
                Filter::Octahedral => codec::decode_filter_oct,
                Filter::Quaternion => codec::decode_filter_quat,
                Filter::Exponential => codec::decode_filter_exp,
                Filter::Color => codec::decode_filter_color,
            };
            filter(&mut bytes, count, stride, workspace).map(|()| bytes)
        });
        decoded.or_else(|error| damaged(format!("its data is cut short or damaged: {error}")))
    }

    fn allows(&self, stride: usize) -> bool {
        match (self.mode, self.filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => {
                stride.is_multiple_of(4) && (4..=256).contains(&stride)
            }
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles | Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            (Mode::Triangles | Mode::Indices, _) => false,
        }
    }
}
