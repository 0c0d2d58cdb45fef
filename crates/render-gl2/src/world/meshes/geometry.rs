//! A mesh on the device, which goes up a strip at a time.

use std::ops::Range;

use bytemuck::Pod;
use greenroom_media::{Mesh, Vertex};
use wgpu::{BindGroup, Buffer, BufferUsages};

use super::{deltas::Deltas, layout::Rigging};
use crate::{Result, gpu::Gpu};

/// One step of an upload.
pub(super) const STRIP_BYTES: usize = 1 << 18;

pub(super) struct Geometry {
    pub(super) vertices: Buffer,
    pub(super) indices: Buffer,
    /// For a mesh that has a skin or morph targets.
    pub(super) rigging: Option<Buffer>,
    pub(super) deltas: Option<Deltas>,
    /// The group that has the `deltas`, and the shared group that it was made after.
    pub(super) group: Option<[BindGroup; 2]>,
    /// The vertices and the indices that are still to be uploaded.
    waiting: [Range<usize>; 2],
}

impl Geometry {
    /// With nothing uploaded yet.
    pub(super) fn new(gpu: &Gpu, mesh: &Mesh) -> Result<Self> {
        let has_targets = !mesh.morph_targets().is_empty();
        let deltas = has_targets.then(|| Deltas::new(gpu, mesh)).transpose()?;
        let count = mesh.vertices().len();
        let per_vertex = |bytes| gpu.empty_buffer(BufferUsages::VERTEX, (count * bytes) as u64);
        let geometry = Self {
            vertices: per_vertex(size_of::<Vertex>()),
            indices: gpu.empty_buffer(BufferUsages::INDEX, size_of_val(mesh.indices()) as u64),
            rigging: mesh.is_deformable().then(|| per_vertex(size_of::<Rigging>())),
            deltas,
            group: None,
            waiting: [0..count, 0..mesh.indices().len()],
        };
        gpu.check("take a mesh").map(|()| geometry)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.waiting.iter().all(Range::is_empty) && self.deltas.iter().all(Deltas::is_whole)
    }

    /// Uploads one more strip.
    pub(super) fn grow(&mut self, gpu: &Gpu, mesh: &Mesh) -> Result {
        let [vertices, indices] = &mut self.waiting;
        if vertices.start < vertices.end {
            let strip = strip::<Vertex>(vertices);
            write(gpu, &self.vertices, strip.start, &mesh.vertices()[strip.clone()]);
            if let Some(buffer) = &self.rigging {
                let rigging = strip.clone().map(|it| rigging(mesh, self.deltas.as_ref(), it));
                write(gpu, buffer, strip.start, &rigging.collect::<Vec<_>>());
            }
            gpu.check("take a mesh").map(|()| vertices.start = strip.end)
        } else if indices.start < indices.end {
            let strip = strip::<u32>(indices);
            write(gpu, &self.indices, strip.start, &mesh.indices()[strip.clone()]);
            gpu.check("take a mesh").map(|()| indices.start = strip.end)
        } else {
            self.deltas.as_mut().map_or(Ok(()), |deltas| deltas.grow(gpu, mesh))
        }
    }
}

fn rigging(mesh: &Mesh, deltas: Option<&Deltas>, vertex: usize) -> Rigging {
    let influences = mesh.influences().get(vertex).copied().unwrap_or_default();
    let first_delta = deltas.map_or(0, |deltas| deltas.first_of(vertex));
    Rigging { joints: influences.joints, weights: influences.weights, first_delta }
}

fn strip<T>(waiting: &Range<usize>) -> Range<usize> {
    waiting.start..waiting.end.min(waiting.start + STRIP_BYTES / size_of::<T>())
}

fn write<T: Pod>(gpu: &Gpu, buffer: &Buffer, first: usize, items: &[T]) {
    gpu.queue.write_buffer(buffer, (first * size_of::<T>()) as u64, bytemuck::cast_slice(items));
}
