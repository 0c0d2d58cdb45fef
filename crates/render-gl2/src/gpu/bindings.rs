use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, TextureSampleType};

use super::Gpu;

pub(crate) const FILTERED: BindingType = texture(TextureSampleType::Float { filterable: true });
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) const fn texture(sample_type: TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub(crate) const fn uniform(has_dynamic_offset: bool) -> BindingType {
    let ty = wgpu::BufferBindingType::Uniform;
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

/// Bindings are numbered in the order given.
impl Gpu {
    pub(crate) fn layout(&self, types: &[BindingType]) -> BindGroupLayout {
        self.layout_for(wgpu::ShaderStages::FRAGMENT, types)
    }

    /// A layout whose textures are for the vertex shader.
    pub(crate) fn vertex_layout(&self, types: &[BindingType]) -> BindGroupLayout {
        self.layout_for(wgpu::ShaderStages::VERTEX, types)
    }

    fn layout_for(&self, textures: wgpu::ShaderStages, types: &[BindingType]) -> BindGroupLayout {
        let entry = |(binding, &ty)| {
            let visibility = match ty {
                BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX_FRAGMENT,
                _ => textures,
            };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    pub(crate) fn bind<'a>(
        &self,
        layout: &BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}
