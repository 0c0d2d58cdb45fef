//! Where a primitive's vertices are: in accessors, or in what Draco has decoded.

use std::{collections::BTreeMap, ops::Range};

use gltf::json::{
    self, Index,
    mesh::{Primitive, Semantic},
    validation::Checked,
};

use super::{
    accessor::{Accessor, Decoded},
    error::{Result, Within, damaged},
    resources::Resources,
};

pub(super) struct Attributes<'a> {
    pub(super) resources: &'a Resources<'a>,
    pub(super) primitive: &'a Primitive,
    /// These stand in for the accessors of the same attributes.
    pub(super) decoded: BTreeMap<Semantic, Decoded>,
    /// The run of vertices that the indices use. Primitives often share one long list.
    pub(super) used: Range<usize>,
}

impl Attributes<'_> {
    pub(super) fn has(&self, semantic: Semantic) -> bool {
        self.primitive.attributes.contains_key(&Checked::Valid(semantic))
    }

    pub(super) fn get(&self, semantic: Semantic, widths: &[usize]) -> Result<Option<Accessor<'_>>> {
        match self.decoded.get(&semantic) {
            Some(decoded) => decoded.accessor(widths).map(Some).within(semantic.to_string()),
            None => {
                self.open(self.primitive.attributes.get(&Checked::Valid(semantic)).copied(), widths)
            }
        }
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
