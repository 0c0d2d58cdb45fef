use glam::Vec3;

use super::{Mesh, MeshError};
use crate::Bounds;

/// Another shape of a mesh, as offsets that a weight scales. Each list is empty, or has one offset
/// for each vertex.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub struct MorphTarget {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec3>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Morphing {
    targets: Vec<MorphTarget>,
    /// The box around each target's position offsets.
    offsets: Vec<Bounds>,
}

const NO_OFFSET: Bounds = Bounds { min: Vec3::ZERO, max: Vec3::ZERO };

impl MorphTarget {
    /// The offsets of the positions, the normals and the tangents.
    pub fn lists(&self) -> [&[Vec3]; 3] {
        [&self.positions, &self.normals, &self.tangents]
    }
}

impl Mesh {
    /// The mesh with these morph targets.
    pub fn with_morph_targets(mut self, targets: Vec<MorphTarget>) -> Result<Self, MeshError> {
        for (target, lists) in targets.iter().map(MorphTarget::lists).enumerate() {
            for list in lists.into_iter().filter(|list| !list.is_empty()) {
                self.check_length("morph offsets", list.len())?;
                if let Some(vertex) = list.iter().position(|offset| !offset.is_finite()) {
                    return Err(MeshError::Delta { target, vertex });
                }
            }
        }
        if !targets.is_empty() || self.deformation.is_some() {
            let offsets = targets.iter().map(|target| match &target.positions[..] {
                [] => NO_OFFSET,
                offsets => Bounds::around(offsets.iter().copied()),
            });
            self.deformation.get_or_insert_default().morphing =
                Morphing { offsets: offsets.collect(), targets };
        }
        Ok(self)
    }

    /// The other shapes that weights mix in.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        self.deformation.as_ref().map_or(&[], |it| &it.morphing.targets)
    }
}

impl Morphing {
    /// A box around how far these weights move any vertex.
    pub(super) fn offsets(&self, weights: &[f32]) -> Bounds {
        self.offsets.iter().zip(weights).fold(NO_OFFSET, |sum, (offsets, &weight)| {
            let (a, b) = (offsets.min * weight, offsets.max * weight);
            Bounds { min: sum.min + a.min(b), max: sum.max + a.max(b) }
        })
    }
}
