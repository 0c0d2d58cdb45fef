use std::{cell::OnceCell, sync::Arc};

use greenroom_abstractions::Refusal;
use greenroom_media::{Material, Resident};
use greenroom_render::shading::{self, SurfaceKind};
use wgpu::{BindGroup, BindGroupLayout, BindingResource};

use crate::{
    Result,
    gpu::{self, FILTERED, Gpu, SAMPLER},
    images::{Content, Images},
};

/// The materials on the device.
#[derive(Default)]
pub(crate) struct Materials {
    /// A group for each kind that a material has been drawn as.
    pub(crate) groups: Resident<Material, Vec<(SurfaceKind, BindGroup)>>,
    /// One for each number of maps.
    layouts: [OnceCell<BindGroupLayout>; SurfaceKind::MAX_MAPS + 1],
}

impl Materials {
    pub(super) fn layout(&self, gpu: &Gpu, kind: SurfaceKind) -> &BindGroupLayout {
        self.layouts[kind.map_count()].get_or_init(|| {
            let maps = [FILTERED, SAMPLER].repeat(kind.map_count());
            gpu.layout(&[vec![gpu::uniform(false)], maps].concat())
        })
    }

    /// The shader text that declares what a kind's group holds.
    pub(super) fn inputs(kind: SurfaceKind) -> String {
        let maps = (1..).step_by(2).zip(kind.samplers()).map(|(binding, map)| {
            format!(
                "layout(set = 1, binding = {binding}) uniform texture2D {map}_texture;\n\
                layout(set = 1, binding = {}) uniform sampler {map}_sampler;\n\
                #define {map} sampler2D({map}_texture, {map}_sampler)\n",
                binding + 1
            )
        });
        [include_str!("../shaders/material_inputs.glsl").into()].into_iter().chain(maps).collect()
    }

    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        material: &Arc<Material>,
        kind: SurfaceKind,
    ) -> Result<BindGroup, Refusal> {
        let mut known = self.groups.get(material).into_iter().flatten();
        if let Some((_, group)) = known.find(|it| it.0 == kind) {
            return Ok(group.clone());
        }
        let mut maps = Vec::new();
        for (texture, srgb) in kind.maps(material) {
            let content = if srgb { Content::Light } else { Content::Data };
            maps.push(images.map(gpu, &texture.image, texture.sampler, content)?);
        }
        let uniforms = [
            &shading::material_uniforms(material)[..],
            &shading::uv_uniforms(material),
            &shading::layer_uniforms(material),
            &shading::map_uniforms(material, kind),
        ];
        let uniforms = gpu.buffer(wgpu::BufferUsages::UNIFORM, &uniforms.concat());
        let maps = maps.iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let resources = [uniforms.as_entire_binding()].into_iter().chain(maps);
        let group = gpu.bind(self.layout(gpu, kind), resources);
        gpu.check("take a material")?;
        // A render target may be another texture in the next frame.
        if kind.maps(material).all(|(texture, _)| texture.image.target_id().is_none()) {
            let known = self.groups.get_or_upload(material, |_| Result::<_>::Ok(Vec::new()))?;
            known.push((kind, group.clone()));
        }
        Ok(group)
    }
}
