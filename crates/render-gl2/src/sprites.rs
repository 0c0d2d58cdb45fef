use std::{cell::OnceCell, ops::Range, sync::Arc};

use glam::{UVec2, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{
    DrawList, Filter, Image, Resident, Scissor, SpriteInstance, SpriteRun, Sprites,
};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BufferUsages};

use crate::{
    Result,
    gpu::{self, BYTES, Draw, FILTERED, Gpu, SAMPLER, Stream},
    images::Images,
};

/// One run's uniforms, padded to the alignment that every device accepts.
type RunUniforms = [Vec4; 16];

/// Draws each run of sprites as instances of one quad.
pub(crate) struct SpritePass {
    pub(crate) retained: Resident<[SpriteInstance], wgpu::Buffer>,
    pub(crate) sheets: Sheets,
    general: wgpu::RenderPipeline,
    /// For large runs of plain sprites, which most games never draw.
    plain: OnceCell<wgpu::RenderPipeline>,
    run_layout: BindGroupLayout,
    instances: Stream,
    runs: Stream,
    staged_runs: Vec<RunUniforms>,
}

impl SpritePass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let run_layout = gpu.layout(&[gpu::uniform(true)]);
        let image_layout = gpu.layout(&[FILTERED, SAMPLER]);
        Self {
            retained: Resident::default(),
            general: pipeline(gpu, [&run_layout, &image_layout], false),
            plain: OnceCell::new(),
            run_layout,
            sheets: Sheets { layout: image_layout, groups: Resident::default() },
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            runs: Stream::new(gpu, BufferUsages::UNIFORM),
            staged_runs: Vec::new(),
        }
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        list: &DrawList,
        frame: &wgpu::TextureView,
    ) -> Result {
        if list.runs.is_empty() {
            return Ok(());
        }
        self.instances.write(gpu, &list.sprites)?;
        let target = gpu::size_of_view(frame);
        let runs = self.write_runs(gpu, list, target)?;
        let mut pass = gpu.pass("sprites", &[(frame, wgpu::LoadOp::Load)], None);
        let mut was_plain = None;
        for (offset, run) in (0..).step_by(size_of::<RunUniforms>()).zip(&list.runs) {
            let Some(Scissor { corner, size }) = run.scissor(target) else { continue };
            let is_plain = run.plain_sprites(list).is_some();
            if was_plain.replace(is_plain) != Some(is_plain) {
                pass.set_pipeline(self.pipeline(gpu, is_plain));
            }
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            pass.set_bind_group(0, &runs, &[offset]);
            let sheet = self.sheets.bind(gpu, images, &run.image, run.filter);
            let Some(sheet) = gpu.tolerate(sheet)? else { continue };
            pass.set_bind_group(1, sheet, &[]);
            let instances = self.instances_of(gpu, list, run);
            let Some((buffer, range)) = gpu.tolerate(instances)? else { continue };
            if !range.is_empty() {
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..4, range);
                gpu.count_draw();
            }
        }
        Ok(())
    }

    fn pipeline(&self, gpu: &Gpu, is_plain: bool) -> &wgpu::RenderPipeline {
        let plain = || pipeline(gpu, [&self.run_layout, &self.sheets.layout], true);
        if is_plain { self.plain.get_or_init(plain) } else { &self.general }
    }

    fn write_runs(&mut self, gpu: &Gpu, list: &DrawList, target: UVec2) -> Result<BindGroup> {
        self.staged_runs.resize(list.runs.len(), RunUniforms::default());
        for (padded, run) in self.staged_runs.iter_mut().zip(&list.runs) {
            padded[..3].copy_from_slice(&run.uniforms(target));
        }
        self.runs.write(gpu, &self.staged_runs)?;
        let size = wgpu::BufferSize::new(size_of::<RunUniforms>() as u64);
        let one = wgpu::BufferBinding { buffer: &self.runs.0, offset: 0, size };
        Ok(gpu.bind(&self.run_layout, [BindingResource::Buffer(one)]))
    }

    fn instances_of(
        &mut self,
        gpu: &Gpu,
        list: &DrawList,
        run: &SpriteRun,
    ) -> Result<(&wgpu::Buffer, Range<u32>)> {
        Ok(match &run.sprites {
            Sprites::Frame(range) => {
                (&self.instances.0, range.start..range.end.min(list.sprites.len() as u32))
            }
            Sprites::Retained(sprites) => {
                let buffer = self.retained.get_or_upload(sprites, |sprites| {
                    let buffer = gpu.buffer(BufferUsages::VERTEX, sprites);
                    gpu.check("take a buffer").map(|()| buffer)
                })?;
                (buffer, 0..sprites.len() as u32)
            }
        })
    }
}

fn pipeline(gpu: &Gpu, groups: [&BindGroupLayout; 2], is_plain: bool) -> wgpu::RenderPipeline {
    let all =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4];
    let (attributes, vertex, fragment) = if is_plain {
        (
            &all[..2],
            include_str!("shaders/plain_sprite.vert"),
            include_str!("shaders/plain_sprite.frag"),
        )
    } else {
        (&all[..], include_str!("shaders/sprite.vert"), include_str!("shaders/sprite.frag"))
    };
    let instance = wgpu::VertexBufferLayout {
        array_stride: size_of::<SpriteInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    };
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let draw = Draw {
        label: "sprites",
        groups: &groups,
        buffers: &[Some(instance)],
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        targets: &[Some(gpu::blended(BYTES))],
        depth: None,
    };
    gpu.pipeline([&gpu.vertex_shader(&[vertex]), &gpu.fragment_shader(&[fragment])], draw)
}

/// The images that 2D is drawn with.
pub(crate) struct Sheets {
    pub(crate) layout: BindGroupLayout,
    /// Each image with the nearest and with the linear sampler.
    pub(crate) groups: Resident<Image, [BindGroup; 2]>,
}

impl Sheets {
    pub(crate) fn bind(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        image: &Arc<Image>,
        filter: Filter,
    ) -> Result<&BindGroup, Refusal> {
        let groups = self.groups.get_or_upload(image, |_| {
            let view = images.sheet(gpu, image)?;
            let groups = [Filter::Nearest, Filter::Linear].map(|filter| {
                let sampler = images.sampler(gpu, greenroom_render::shading::clamped(filter));
                gpu.bind(
                    &self.layout,
                    [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)],
                )
            });
            gpu.check("take a texture").map(|()| groups)
        });
        let groups = groups.map_err(Refusal::of_image(image))?;
        Ok(&groups[usize::from(filter == Filter::Linear)])
    }
}
