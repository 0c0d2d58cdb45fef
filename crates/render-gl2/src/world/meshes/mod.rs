//! The vertex side of the 3D passes: meshes on the device, their copies, and the draw calls.

mod deltas;
mod geometry;
mod layout;
mod poses;

use std::sync::Arc;

use glam::Vec4;
use greenroom_abstractions::Refusal;
use greenroom_media::{Mesh, MeshBatch, Resident, World};
use greenroom_render::shading;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BufferSize, BufferUsages, RenderPass, TextureView,
};

pub(crate) use self::layout::{buffers, vertex_shader};
use self::{geometry::Geometry, poses::Poses};
use crate::{
    Result,
    gpu::{self, Gpu, Stream},
};

pub(crate) struct Meshes {
    resident: Resident<Mesh, Geometry>,
    instances: Stream,
    staged: Vec<[Vec4; 4]>,
    poses: Poses,
    groups: Groups,
    /// The group of the meshes that have no morph targets.
    shared: BindGroup,
}

/// Makes the first bind group of a mesh's pipeline: the view, the poses and the morph targets.
struct Groups {
    layout: BindGroupLayout,
    views: wgpu::Buffer,
    view_size: Option<BufferSize>,
}

impl Meshes {
    /// `views` is a uniform buffer with one or more of the shaders' `View`, each of `view_size`.
    pub(crate) fn new(gpu: &Gpu, views: &wgpu::Buffer, view_size: usize) -> Result<Self> {
        let floats = gpu::texture(wgpu::TextureSampleType::Float { filterable: false });
        let groups = Groups {
            layout: gpu.vertex_layout(&[gpu::uniform(true), floats, floats]),
            views: views.clone(),
            view_size: BufferSize::new(view_size as u64),
        };
        let poses = Poses::new(gpu)?;
        Ok(Self {
            resident: Resident::default(),
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            staged: Vec::new(),
            shared: groups.bind(gpu, [&poses.view; 2]),
            poses,
            groups,
        })
    }

    /// The layout of the first bind group of every pipeline that draws meshes.
    pub(crate) fn layout(&self) -> &BindGroupLayout {
        &self.groups.layout
    }

    /// Uploads a little more of a mesh, and says whether it is all there.
    pub(crate) fn upload(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) -> Result<bool> {
        let geometry = self.resident.get_or_upload(mesh, |mesh| Geometry::new(gpu, mesh))?;
        if !geometry.is_whole() {
            geometry.grow(gpu, mesh)?;
        }
        Ok(geometry.is_whole())
    }

    /// Takes a world's instances and poses, for all the passes that draw it.
    pub(crate) fn write(&mut self, gpu: &Gpu, world: &World) -> Result {
        if !world.deformations.is_empty() {
            let before = self.poses.view.clone();
            self.poses.write(gpu, world)?;
            if self.poses.view != before {
                self.shared = self.groups.bind(gpu, [&self.poses.view; 2]);
            }
        }
        self.staged.clear();
        self.staged.extend(world.instances.iter().map(shading::instance_uniforms));
        self.instances.write(gpu, &self.staged)
    }

    /// Draws a batch of the world that was written, as the view at an offset in `views` sees it.
    /// The pass has the batch's pipeline, and all its bind groups but the first.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut RenderPass<'_>,
        batch: &MeshBatch,
        view_offset: u32,
    ) -> Result<(), Refusal> {
        let (mesh, blame) = (&batch.mesh, || Refusal::of_mesh(&batch.mesh));
        let geometry = self.resident.get_or_upload(mesh, |mesh| Geometry::new(gpu, mesh));
        let geometry = geometry.map_err(blame())?;
        while !geometry.is_whole() {
            geometry.grow(gpu, mesh).map_err(blame())?;
        }

        if let Some(deltas) = &geometry.deltas
            && geometry.group.as_ref().is_none_or(|[_, shared]| *shared != self.shared)
        {
            let own = self.groups.bind(gpu, [&self.poses.view, &deltas.view]);
            geometry.group = Some([own, self.shared.clone()]);
        }
        let group = geometry.group.as_ref().map_or(&self.shared, |[own, _]| own);
        pass.set_bind_group(0, group, &[view_offset]);
        pass.set_vertex_buffer(0, geometry.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.0.slice(..));
        if let Some(rigging) = &geometry.rigging {
            pass.set_vertex_buffer(2, self.poses.instances.0.slice(..));
            pass.set_vertex_buffer(3, rigging.slice(..));
        }
        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.indices().len() as u32, 0, batch.instances.clone());
        gpu.count_draw();
        Ok(())
    }

    /// Frees the copies of what has been dropped, and says how many meshes are left.
    pub(crate) fn end_frame(&mut self) -> usize {
        self.resident.sweep(drop);
        self.resident.copies().len()
    }
}

impl Groups {
    fn bind(&self, gpu: &Gpu, textures: [&TextureView; 2]) -> BindGroup {
        let view = wgpu::BufferBinding { buffer: &self.views, offset: 0, size: self.view_size };
        let [poses, deltas] = textures.map(BindingResource::TextureView);
        gpu.bind(&self.layout, [BindingResource::Buffer(view), poses, deltas])
    }
}
