//! The 2D pass. Sprites are instances of one quad, and all else is plain triangles.

mod pipelines;
mod sheets;

use std::ops::Range;

use glam::{UVec2, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{
    DrawList, FlatVertex, Resident, Scissor, Shader, SpriteInstance, SpriteRun, Sprites,
};
use greenroom_render::shaders::flat::{self, Corner};
use wgpu::{BindGroup, BindingResource, BufferUsages, LoadOp, RenderPipeline, TextureView};

use self::{
    pipelines::{Geometry, Pipelines},
    sheets::Sheets,
};
use crate::{
    Result,
    gpu::{self, Gpu, Stream},
    images::Images,
    shadings::Shadings,
};

/// One run's uniforms, padded to the alignment that every device accepts.
type RunUniforms = [Vec4; 16];

pub(crate) struct FlatPass {
    pub(crate) retained: Resident<[SpriteInstance], wgpu::Buffer>,
    pub(crate) sheets: Sheets,
    pipelines: Pipelines,
    shadings: Shadings,
    /// The draws of a list, which are all worked out before the pass begins.
    draws: Vec<Draw>,
    sprites: Stream,
    runs: Staged<RunUniforms>,
    triangles: Staged<FlatVertex>,
    shaded: Staged<Corner>,
}

struct Draw {
    pipeline: RenderPipeline,
    scissor: Scissor,
    sheet: BindGroup,
    shading: Option<BindGroup>,
    reads_frame: bool,
    vertices: Vertices,
}

enum Vertices {
    Sprites(Range<u32>),
    Retained(wgpu::Buffer, u32),
    Triangles(Range<u32>),
    Shaded(Range<u32>),
}

/// A stream, and what will be written to it.
struct Staged<T> {
    items: Vec<T>,
    stream: Stream,
}

impl<T: bytemuck::Pod> Staged<T> {
    fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self { items: Vec::new(), stream: Stream::new(gpu, usage) }
    }

    /// Says where what `add` appends lies.
    fn append(&mut self, add: impl FnOnce(&mut Vec<T>)) -> Range<u32> {
        let start = self.items.len() as u32;
        add(&mut self.items);
        start..self.items.len() as u32
    }

    fn write(&mut self, gpu: &Gpu) -> Result {
        if self.items.is_empty() { Ok(()) } else { self.stream.write(gpu, &self.items) }
    }
}

impl FlatPass {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let pipelines = Pipelines::new(gpu);
        Ok(Self {
            retained: Resident::default(),
            sheets: Sheets::new(pipelines.sheet.clone()),
            pipelines,
            shadings: Shadings::new(gpu)?,
            draws: Vec::new(),
            sprites: Stream::new(gpu, BufferUsages::VERTEX),
            runs: Staged::new(gpu, BufferUsages::UNIFORM),
            triangles: Staged::new(gpu, BufferUsages::VERTEX),
            shaded: Staged::new(gpu, BufferUsages::VERTEX),
        })
    }

    /// Says whether an effect compiles.
    pub(crate) fn check(&self, gpu: &Gpu, shader: &Shader) -> Result {
        self.pipelines.check(gpu, &self.shadings.layout, shader)
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        list: &DrawList,
        frame: &TextureView,
    ) -> Result {
        self.draws.clear();
        self.runs.items.clear();
        self.shaded.items.clear();
        self.triangles.items.clone_from(&list.vertices);
        let overlay = Vec::from_iter(list.triangles.iter().map(|mesh| {
            let mut run = mesh.run();
            run.sprites =
                Sprites::Triangles(self.triangles.append(|all| all.extend(mesh.corners())));
            run
        }));
        let size = gpu::size_of_view(frame);
        for run in list.runs.iter().chain(&overlay) {
            gpu.tolerate(self.prepare(gpu, images, list, run, size))?;
        }
        self.shadings.end_pass();
        if self.draws.is_empty() {
            return Ok(());
        }
        self.sprites.write(gpu, &list.sprites)?;
        self.runs.write(gpu)?;
        self.triangles.write(gpu)?;
        self.shaded.write(gpu)?;
        self.record(gpu, frame);
        self.draws.clear();
        Ok(())
    }

    fn prepare(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        list: &DrawList,
        run: &SpriteRun,
        size: UVec2,
    ) -> Result<(), Refusal> {
        let Some(scissor) = run.scissor(size) else { return Ok(()) };
        let reads_frame = run.reads_frame();
        let (sheet, sheet_size) = match reads_frame {
            true => (self.sheets.frame_copy(gpu, images, size)?, size),
            false => (self.sheets.bind(gpu, images, run)?, run.image.size()),
        };
        let (pipeline, shading, vertices) = if run.is_shaded() {
            let compiled = self.pipelines.shaded(gpu, &self.shadings.layout, list, run)?;
            let Some(compiled) = compiled else { return Ok(()) };
            let shading = self.shadings.bind(gpu, images, &compiled.shading)?;
            let corners = self.shaded.append(|all| flat::expand(list, run, &compiled, all));
            (compiled.program, Some(shading), Vertices::Shaded(corners))
        } else {
            let (geometry, vertices) = self.vertices_of(gpu, list, run)?;
            (self.pipelines.plain(gpu, geometry, run.blending), None, vertices)
        };

        let uniforms = self.runs.items.push_mut(RunUniforms::default());
        uniforms[..3].copy_from_slice(&run.uniforms(size));
        uniforms[3] = flat::sheet_uniform(run, sheet_size, false);
        self.draws.push(Draw { pipeline, scissor, sheet, shading, reads_frame, vertices });
        Ok(())
    }

    fn vertices_of(
        &mut self,
        gpu: &Gpu,
        list: &DrawList,
        run: &SpriteRun,
    ) -> Result<(Geometry, Vertices)> {
        let within = |range: &Range<u32>, length| range.start..range.end.min(length as u32);
        Ok(match &run.sprites {
            Sprites::Frame(range) => {
                (Geometry::Sprites, Vertices::Sprites(within(range, list.sprites.len())))
            }
            Sprites::Retained(sprites) => {
                let buffer = self.retained.get_or_upload(sprites, |sprites| {
                    let buffer = gpu.buffer(BufferUsages::VERTEX, sprites);
                    gpu.check("take a buffer").map(|()| buffer)
                })?;
                (Geometry::Sprites, Vertices::Retained(buffer.clone(), sprites.len() as u32))
            }
            Sprites::Triangles(range) => (
                Geometry::Triangles,
                Vertices::Triangles(within(range, self.triangles.items.len())),
            ),
        })
    }

    fn record(&self, gpu: &Gpu, frame: &TextureView) {
        let size = wgpu::BufferSize::new(size_of::<RunUniforms>() as u64);
        let one = wgpu::BufferBinding { buffer: &self.runs.stream.0, offset: 0, size };
        let runs = gpu.bind(&self.pipelines.run, [BindingResource::Buffer(one)]);
        let mut offsets = (0..).step_by(size_of::<RunUniforms>());

        // The frame can only be copied between passes.
        for draws in self.draws.chunk_by(|_, next| !next.reads_frame) {
            if draws[0].reads_frame {
                self.sheets.copy_frame(gpu, frame);
            }
            let mut pass = gpu.pass("sprites", &[(frame, LoadOp::Load)], None);
            for (draw, offset) in draws.iter().zip(&mut offsets) {
                let (buffer, vertices, instances) = match &draw.vertices {
                    Vertices::Sprites(range) => (&self.sprites.0, 0..4, range.clone()),
                    Vertices::Retained(buffer, count) => (buffer, 0..4, 0..*count),
                    Vertices::Triangles(range) => (&self.triangles.stream.0, range.clone(), 0..1),
                    Vertices::Shaded(range) => (&self.shaded.stream.0, range.clone(), 0..1),
                };
                if vertices.is_empty() || instances.is_empty() {
                    continue;
                }
                let Scissor { corner, size } = draw.scissor;
                pass.set_pipeline(&draw.pipeline);
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                pass.set_bind_group(0, &runs, &[offset]);
                pass.set_bind_group(1, &draw.sheet, &[]);
                if let Some(shading) = &draw.shading {
                    pass.set_bind_group(2, shading, &[]);
                }
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(vertices, instances);
                gpu.count_draw();
            }
        }
    }
}
