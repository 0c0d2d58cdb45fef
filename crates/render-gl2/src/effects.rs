use std::sync::Arc;

use glam::Vec4;
use greenroom_abstractions::Effect;
use greenroom_media::{BlendMode, Resident, ToneMap};
use greenroom_render::effects;
use wgpu::{BindingResource, ColorTargetState, LoadOp, RenderPipeline, ShaderModule, TextureView};

use crate::{
    Result,
    gpu::{self, BYTES, Draw, FILTERED, Gpu, SAMPLER, UserCode, size_of_view},
    pictures::{Pictures, Stage},
};

/// Runs full-screen passes.
pub(crate) struct Effects {
    /// A pipeline for each target that an effect has drawn on.
    pub(crate) programs: Resident<Effect, Vec<(ColorTargetState, RenderPipeline)>>,
    pub(crate) anti_alias: Arc<Effect>,
    tone_map: Arc<Effect>,
    copy: Arc<Effect>,
    vertex: ShaderModule,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// For the tone map, which reads each pixel at its middle, where filtering only costs.
    exact: wgpu::Sampler,
    uniforms: wgpu::Buffer,
}

impl Effects {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let sampler = wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() };
        Self {
            programs: Resident::default(),
            anti_alias: effects::anti_alias().into(),
            tone_map: effects::tone_map().into(),
            copy: effects::copy().into(),
            vertex: gpu.vertex_shader(&[include_str!("shaders/screen.vert")]),
            layout: gpu.layout(&[gpu::uniform(false), FILTERED, FILTERED, SAMPLER]),
            sampler: gpu.device.create_sampler(&sampler),
            exact: gpu.device.create_sampler(&Default::default()),
            uniforms: gpu.buffer(wgpu::BufferUsages::UNIFORM, &[Vec4::ZERO; Effect::MAX_FLAGS + 1]),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu) -> Result {
        self.pipeline(gpu, &self.tone_map.clone(), over_the_frame())?;
        self.pipeline(gpu, &self.anti_alias.clone(), BYTES.into()).map(drop)
    }

    pub(crate) fn pipeline(
        &mut self,
        gpu: &Gpu,
        effect: &Arc<Effect>,
        target: ColorTargetState,
    ) -> Result<RenderPipeline> {
        let pipelines = self.programs.get_or_upload(effect, |_| Result::<_>::Ok(Vec::new()))?;
        if let Some((_, pipeline)) = pipelines.iter().find(|(known, _)| *known == target) {
            return Ok(pipeline.clone());
        }
        let before = [Gpu::VERSION, include_str!("shaders/effect_before.glsl")].concat();
        let (text, own) = effect.wrap(&before, include_str!("shaders/effect_after.glsl"));
        let code = UserCode { text, own, blame: &|line, message| effect.error(line, message) };
        let (groups, targets) = (&[&self.layout], &[Some(target.clone())]);
        let draw = Draw { label: "effect", groups, targets, ..Draw::default() };
        let pipeline = code.pipeline(gpu, &self.vertex, draw)?;
        pipelines.push((target, pipeline.clone()));
        Ok(pipeline)
    }

    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        pictures: &mut Pictures,
        effect: &Arc<Effect>,
        flags: &[Vec4],
    ) -> Result {
        if let Stage::Scene(None) = pictures.stage {
            return Ok(());
        }
        let (aside, format) = (effect.aside(pictures.size), pictures.current().texture().format());
        let pipeline = self.pipeline(gpu, effect, format.into())?;
        let target = pictures.take_layer(gpu, aside.unwrap_or(pictures.size), format)?;
        self.draw(gpu, pictures, (&pipeline, &self.sampler), flags, (&target, LoadOp::default()));
        match aside {
            Some(_) => pictures.set_aside(Some(target)),
            None => pictures.replace(target),
        }
        Ok(())
    }

    pub(crate) fn tone_map(
        &mut self,
        gpu: &Gpu,
        pictures: &mut Pictures,
        curve: ToneMap,
    ) -> Result {
        if pictures.scene().is_some() {
            let pipeline = self.pipeline(gpu, &self.tone_map.clone(), over_the_frame())?;
            let flags = [effects::tone_map_flag(curve)];
            let target = (&pictures.frame, LoadOp::Load);
            self.draw(gpu, pictures, (&pipeline, &self.exact), &flags, target);
        }
        pictures.set_stage(Stage::Frame);
        Ok(())
    }

    /// Copies the frame to a window.
    pub(crate) fn show(
        &mut self,
        gpu: &Gpu,
        pictures: &Pictures,
        window: &wgpu::Texture,
    ) -> Result {
        let pipeline = self.pipeline(gpu, &self.copy.clone(), window.format().into())?;
        let encodes = Vec4::splat((window.format() != window.format().remove_srgb_suffix()).into());
        let view = window.create_view(&Default::default());
        self.draw(
            gpu,
            pictures,
            (&pipeline, &self.sampler),
            &[encodes],
            (&view, LoadOp::default()),
        );
        Ok(())
    }

    fn draw(
        &self,
        gpu: &Gpu,
        pictures: &Pictures,
        (pipeline, sampler): (&RenderPipeline, &wgpu::Sampler),
        flags: &[Vec4],
        target: (&TextureView, LoadOp<wgpu::Color>),
    ) {
        let mut uniforms =
            [size_of_view(target.0).as_vec2().extend(0.0).extend(0.0); Effect::MAX_FLAGS + 1];
        uniforms[1..].copy_from_slice(&effects::flag_uniforms(flags));
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let picture = pictures.current();
        let resources = [
            self.uniforms.as_entire_binding(),
            BindingResource::TextureView(pictures.aside.as_ref().unwrap_or(picture)),
            BindingResource::TextureView(picture),
            BindingResource::Sampler(sampler),
        ];
        let mut pass = gpu.pass("effect", &[target], None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &gpu.bind(&self.layout, resources), &[]);
        pass.draw(0..3, 0..1);
        gpu.count_draw();
    }
}

fn over_the_frame() -> ColorTargetState {
    gpu::blended(BYTES, BlendMode::Normal.blending())
}
