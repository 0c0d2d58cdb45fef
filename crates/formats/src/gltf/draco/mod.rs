//! `KHR_draco_mesh_compression`: a primitive's indices and attributes in one compressed stream.

#[cfg(feature = "draco")]
mod decoder;

use std::collections::BTreeMap;

use gltf::json::{
    self, Index,
    mesh::{Primitive, Semantic},
    validation::Checked,
};
use serde::Deserialize;

use super::{accessor::Decoded, error::Result, extension, resources::Resources};

const NAME: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stream {
    buffer_view: Index<json::buffer::View>,
    /// Each attribute's id within the stream.
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

pub(super) struct Triangles {
    pub(super) indices: Vec<u32>,
    /// Each has an element for every index.
    pub(super) attributes: BTreeMap<Semantic, Decoded>,
}

impl Stream {
    pub(super) fn of(primitive: &Primitive) -> Result<Option<Self>> {
        extension::find(primitive.extensions.as_ref().map(|it| &it.others), NAME)
    }

    /// Nothing, if the primitive has an uncompressed copy to use instead.
    #[cfg(not(feature = "draco"))]
    pub(super) fn decode(
        &self,
        resources: &Resources,
        primitive: &Primitive,
    ) -> Result<Option<Triangles>> {
        let compressed = self.attributes.keys().filter_map(|it| primitive.attributes.get(it));
        for &index in compressed {
            let accessor = super::error::item(&resources.document.accessors, "accessors", index)?;
            if accessor.buffer_view.is_none() {
                extension::require(NAME)?;
            }
        }
        Ok(None)
    }

    #[cfg(feature = "draco")]
    pub(super) fn decode(
        &self,
        resources: &Resources,
        primitive: &Primitive,
    ) -> Result<Option<Triangles>> {
        use super::error::Within;
        let place = format!("{NAME}: bufferViews[{}]", self.buffer_view);
        decoder::decode(self, resources, primitive).map(Some).within(place)
    }
}
