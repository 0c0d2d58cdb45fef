use std::ops::Range;

use smallvec::SmallVec;

use crate::{AnimationError, Layer, models::Labelled};

/// The nodes that a layer reaches.
pub(crate) struct Mask {
    /// Each named joint with all within it, and whether that is taken in or left out.
    subtrees: SmallVec<[(Range<usize>, bool); 16]>,
    has_others: bool,
}

impl Mask {
    pub(crate) fn new(layer: &Layer, of: Labelled) -> Result<Self, AnimationError> {
        let mut subtrees = SmallVec::new();
        for (joints, is_in) in [(&layer.mask, true), (&layer.except, false)] {
            for &joint in joints.iter() {
                subtrees.push((of.model.subtree(of.joint(joint)?), is_in));
            }
        }
        Ok(Self { subtrees, has_others: layer.mask.is_empty() })
    }

    /// The nearest named joint above a node decides.
    pub(crate) fn contains(&self, node: usize) -> bool {
        let around = self.subtrees.iter().filter(|(nodes, _)| nodes.contains(&node));
        around.max_by_key(|(nodes, _)| nodes.start).map_or(self.has_others, |&(_, is_in)| is_in)
    }
}
