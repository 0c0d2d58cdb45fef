use greenroom_media::{BlendFactor, Blending};
use wgpu::{BindGroupLayout, ColorTargetState, RenderPipeline, ShaderModule, naga::ShaderStage};

use super::{DEPTH, Gpu};

/// The parts of a render pipeline that differ from pass to pass.
#[derive(Default)]
pub(crate) struct Draw<'a> {
    pub(crate) label: &'a str,
    pub(crate) groups: &'a [&'a BindGroupLayout],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) primitive: wgpu::PrimitiveState,
    pub(crate) targets: &'a [Option<ColorTargetState>],
    /// `None` for no depth test, or else whether depth is written.
    pub(crate) depth: Option<bool>,
}

/// A target that is drawn over with premultiplied colour.
pub(crate) fn blended(format: wgpu::TextureFormat, blending: Blending) -> ColorTargetState {
    let [color, alpha] = [blending.color, blending.alpha].map(|factors| {
        let [src_factor, dst_factor] = factors.map(|factor| match factor {
            BlendFactor::Zero => wgpu::BlendFactor::Zero,
            BlendFactor::One => wgpu::BlendFactor::One,
            BlendFactor::SourceColor => wgpu::BlendFactor::Src,
            BlendFactor::OneMinusSourceColor => wgpu::BlendFactor::OneMinusSrc,
            BlendFactor::SourceAlpha => wgpu::BlendFactor::SrcAlpha,
            BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
            BlendFactor::DestinationColor => wgpu::BlendFactor::Dst,
            BlendFactor::OneMinusDestinationAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        });
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
    });
    ColorTargetState { blend: Some(wgpu::BlendState { color, alpha }), ..format.into() }
}

impl Gpu {
    pub(crate) const VERSION: &str = "#version 450\n";

    pub(crate) fn vertex_shader(&self, parts: &[&str]) -> ShaderModule {
        self.shader(ShaderStage::Vertex, &[Self::VERSION, &parts.concat()].concat())
    }

    pub(crate) fn fragment_shader(&self, parts: &[&str]) -> ShaderModule {
        self.shader(ShaderStage::Fragment, &[Self::VERSION, &parts.concat()].concat())
    }

    pub(crate) fn shader(&self, stage: ShaderStage, text: &str) -> ShaderModule {
        let source = wgpu::ShaderSource::Glsl { shader: text.into(), stage, defines: &[] };
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub(crate) fn pipeline(
        &self,
        [vertex, fragment]: [&ShaderModule; 2],
        draw: Draw<'_>,
    ) -> RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &draw.groups.iter().copied().map(Some).collect::<Vec<_>>(),
            ..Default::default()
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(draw.label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: draw.buffers,
            },
            primitive: draw.primitive,
            depth_stencil: draw.depth.map(|write| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: draw.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
