use std::sync::Arc;

use glam::UVec2;
use greenroom_abstractions::Refusal;
use greenroom_media::{Material, Resident, Sampler};
use greenroom_render::shading;
use wgpu::{BindGroup, BindingResource};

use crate::{
    Result,
    gpu::{BYTES, Gpu},
    images::{Content, Images},
};

/// The materials on the device.
pub(crate) struct Materials {
    pub(crate) groups: Resident<Material, BindGroup>,
    layout: wgpu::BindGroupLayout,
    /// Fills the place of a map that a material lacks. No shader reads it.
    blank: wgpu::TextureView,
}

impl Materials {
    pub(super) fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Result<Self> {
        Ok(Self { groups: Resident::default(), layout, blank: gpu.layer(UVec2::ONE, BYTES)? })
    }

    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        material: &Arc<Material>,
    ) -> Result<BindGroup, Refusal> {
        let mut upload = |material: &Material| {
            let mut maps = Vec::new();
            for map in material.textures() {
                maps.push(match map {
                    Some((texture, srgb)) => {
                        let content = if srgb { Content::Light } else { Content::Data };
                        images.map(gpu, &texture.image, texture.sampler, content)?
                    }
                    None => (self.blank.clone(), images.sampler(gpu, Sampler::default())),
                });
            }
            let uniforms =
                [&shading::material_uniforms(material)[..], &shading::uv_uniforms(material)]
                    .concat();
            let uniforms = gpu.buffer(wgpu::BufferUsages::UNIFORM, &uniforms);
            let maps = maps.iter().flat_map(|(view, sampler)| {
                [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
            });
            let group =
                gpu.bind(&self.layout, [uniforms.as_entire_binding()].into_iter().chain(maps));
            Ok(gpu.check("take a material").map(|()| group)?)
        };
        // A render target may be another texture in the next frame.
        if material.textures().iter().flatten().any(|map| map.0.image.target_id().is_some()) {
            return upload(material);
        }
        self.groups.get_or_upload(material, upload).cloned()
    }
}
