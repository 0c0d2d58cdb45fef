//! A mesh on the device, in as many parts as 16-bit indices and palettes of joints need.

use std::collections::VecDeque;

use greenroom_media::{Mesh, Vertex};

use super::palettes::{self, Group};
use crate::{
    Result,
    gl::{Buffer, Gl},
};

/// As many vertices as a 16-bit index can name. Some drivers keep the last value for themselves.
const MAX_VERTICES: usize = u16::MAX as usize;

pub(super) struct Geometry {
    pub(super) parts: Vec<Part>,
    /// What is still to be uploaded, of which the first `taken` indices are done.
    waiting: VecDeque<Group>,
    taken: usize,
}

/// As much of a mesh as one draw call can take.
pub(super) struct Part {
    pub(super) vertices: Buffer,
    pub(super) indices: Buffer,
    pub(super) count: usize,
    /// If the mesh is skinned: each vertex's packed influences, and the joints that they name.
    pub(super) skin: Option<(Buffer, Vec<u16>)>,
    /// If the mesh has morph targets: the index in the mesh of each vertex.
    pub(super) sources: Vec<u32>,
}

impl Geometry {
    /// With no part uploaded yet.
    pub(super) fn new(mesh: &Mesh) -> Self {
        let groups = palettes::groups(mesh).into_iter().filter(|group| !group.indices.is_empty());
        Self { parts: Vec::new(), waiting: groups.collect(), taken: 0 }
    }

    /// Uploads one more part, and says whether the mesh is all there.
    pub(super) fn grow(&mut self, gl: &Gl, mesh: &Mesh) -> Result<bool> {
        let Some(Group { palette, indices }) = self.waiting.front() else { return Ok(true) };
        let part = Part::new(gl, mesh, palette, &indices[self.taken..])?;
        self.taken += self.parts.push_mut(part).count;
        if self.taken == indices.len() {
            self.waiting.pop_front();
            self.taken = 0;
        }
        Ok(self.waiting.is_empty())
    }
}

impl Part {
    /// Uploads as many of these primitives as fit.
    fn new(gl: &Gl, mesh: &Mesh, palette: &[u16], primitives: &[u32]) -> Result<Self> {
        let (mut sources, mut indices) = (Vec::new(), Vec::new());
        // For each of the mesh's vertices: 0, or one more than its index in this part.
        let mut homes = vec![0_u16; mesh.vertices().len()];
        for primitive in primitives.chunks(mesh.topology() as usize) {
            if sources.len() + primitive.len() > MAX_VERTICES {
                break;
            }
            for &index in primitive {
                let home = &mut homes[index as usize];
                if *home == 0 {
                    sources.push(index);
                    *home = sources.len() as u16;
                }
                indices.push(*home - 1);
            }
        }

        let vertices: Vec<Vertex> = gather(mesh.vertices(), &sources).copied().collect();
        let skin = if palette.is_empty() {
            None
        } else {
            let packed = gather(mesh.influences(), &sources).map(|it| palettes::pack(it, palette));
            Some((Buffer::vertices(gl, &packed.collect::<Vec<_>>())?, palette.into()))
        };
        Ok(Self {
            vertices: Buffer::vertices(gl, &vertices)?,
            indices: Buffer::indices(gl, &indices)?,
            count: indices.len(),
            skin,
            sources: if mesh.morph_targets().is_empty() { Vec::new() } else { sources },
        })
    }
}

pub(super) fn gather<'a, T>(all: &'a [T], sources: &[u32]) -> impl Iterator<Item = &'a T> {
    sources.iter().map(|&source| &all[source as usize])
}
