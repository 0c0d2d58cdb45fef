//! A mesh's morph targets, in a texture that its vertex shader reads.

use glam::{UVec2, Vec3, Vec4};
use greenroom_media::{Mesh, MorphTarget};
use greenroom_render::shading::VertexKind;
use wgpu::TextureView;

use super::geometry::STRIP_BYTES;
use crate::{Result, gpu::Gpu};

/// The texture's width, which WebGL 2 promises.
pub(super) const ROW: usize = 2048;

/// A block of texels for each vertex that a target moves, after one of zeros for all the rest.
/// The targets of a face leave most of a body alone.
pub(super) struct Deltas {
    pub(super) view: TextureView,
    /// The vertices that have blocks, in order.
    moved: Vec<u32>,
    /// The texels of a target, and of a block.
    per_target: usize,
    per_block: usize,
    /// How many have been uploaded.
    rows: usize,
}

impl Deltas {
    /// With no row uploaded yet.
    pub(super) fn new(gpu: &Gpu, mesh: &Mesh) -> Result<Self> {
        let mut is_moved = vec![false; mesh.vertices().len()];
        for deltas in mesh.morph_targets().iter().flat_map(MorphTarget::lists) {
            is_moved.iter_mut().zip(deltas).for_each(|(it, &delta)| *it |= delta != Vec3::ZERO);
        }
        let moved: Vec<_> = (0..).zip(is_moved).filter_map(|(at, is)| is.then_some(at)).collect();
        let per_target = usize::from(VertexKind::deltas_of(mesh));
        let per_block = per_target * mesh.morph_targets().len();

        let height = (moved.len() + 1).saturating_mul(per_block).div_ceil(ROW);
        let size = UVec2::new(ROW as u32, height.try_into().unwrap_or(u32::MAX));
        let view = gpu.table("the texture of a mesh's morph targets", size)?;
        Ok(Self { view, moved, per_target, per_block, rows: 0 })
    }

    /// The shader's `first_delta` for a vertex.
    pub(super) fn first_of(&self, vertex: usize) -> u32 {
        let block = self.moved.binary_search(&(vertex as u32)).map_or(0, |place| place + 1);
        (block * self.per_block) as u32
    }

    pub(super) fn is_whole(&self) -> bool {
        self.rows == self.view.texture().height() as usize
    }

    /// Uploads one more strip.
    pub(super) fn grow(&mut self, gpu: &Gpu, mesh: &Mesh) -> Result {
        let height = self.view.texture().height() as usize;
        let end = height.min(self.rows + STRIP_BYTES / size_of::<[Vec4; ROW]>());
        let texels = (self.rows * ROW..end * ROW).map(|index| self.texel(mesh, index));
        let texels: Vec<_> = texels.map(|delta| delta.unwrap_or_default().extend(0.0)).collect();
        gpu.write_rows(&self.view, self.rows as u32, &texels);
        gpu.check("take a mesh").map(|()| self.rows = end)
    }

    fn texel(&self, mesh: &Mesh, index: usize) -> Option<Vec3> {
        let (block, within) = (index / self.per_block, index % self.per_block);
        let vertex = *self.moved.get(block.checked_sub(1)?)?;
        let target = &mesh.morph_targets()[within / self.per_target];
        target.lists()[within % self.per_target].get(vertex as usize).copied()
    }
}
