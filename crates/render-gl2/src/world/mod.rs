//! The 3D passes: shadows, geometry, lighting, and a forward pass for blended surfaces.

mod lights;
mod materials;
mod meshes;
mod pipelines;
mod tiles;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec3, Vec3A, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{AlphaMode, Camera, MeshBatch, Shader, World};
use greenroom_render::shading;
use wgpu::{BindingResource, BufferUsages, LoadOp, RenderPass};

use self::{
    lights::Lights,
    materials::Materials,
    meshes::Meshes,
    pipelines::{Pass, Pipelines},
};
use crate::{
    Result,
    gpu::Gpu,
    images::Images,
    pictures::{Pictures, Stage},
    shadings::Shadings,
};

/// The shaders' `View`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    clip_from_world: Mat4,
    /// From clip space to an offset from `origin`, which stays precise far from the world's centre.
    offset_from_clip: Mat4,
    /// The camera's position, and the number of tiles in a row.
    origin: Vec4,
    scene: [Vec4; 9],
}

pub(crate) struct WorldPasses {
    pub(crate) meshes: Meshes,
    pub(crate) materials: Materials,
    /// Whether the shadow map, and so what `meshes` was given, is of this frame.
    pub(crate) has_shadows: bool,
    pipelines: Pipelines,
    shadings: Shadings,
    lights: Lights,
    view: wgpu::Buffer,
    view_group: wgpu::BindGroup,
}

impl WorldPasses {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let shadings = Shadings::new(gpu)?;
        let view = gpu.empty_buffer(BufferUsages::UNIFORM, size_of::<View>() as u64);
        let meshes = Meshes::new(gpu, &view, size_of::<View>())?;
        let pipelines = Pipelines::new(gpu, meshes.layout().clone(), shadings.layout.clone());
        Ok(Self {
            meshes,
            materials: Materials::new(gpu, pipelines.material.clone())?,
            has_shadows: false,
            lights: Lights::new(gpu)?,
            view_group: gpu.bind(&pipelines.view, [view.as_entire_binding()]),
            view,
            pipelines,
            shadings,
        })
    }

    pub(crate) fn shadows(&mut self, gpu: &Gpu, images: &mut Images, world: &World) -> Result {
        let Some(shadows) = world.shadows else { return Ok(()) };
        self.meshes.write(gpu, world)?;
        self.write_view(
            gpu,
            View { clip_from_world: half_depth(shadows.clip_from_world), ..View::zeroed() },
        );
        let pass =
            gpu.pass("shadows", &[], Some((self.lights.shadow_map(gpu)?, LoadOp::Clear(1.0))));
        self.draw(gpu, images, pass, Pass::Shadow, (world, &world.casters))?;
        self.has_shadows = true;
        Ok(())
    }

    pub(crate) fn geometry(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pictures: &mut Pictures,
        world: &World,
    ) -> Result {
        pictures.set_stage(Stage::Scene(None));
        if world.batches.is_empty() {
            return Ok(());
        }
        if !self.has_shadows {
            self.meshes.write(gpu, world)?;
        }
        self.write_view(gpu, camera_view(world, pictures.size));
        let solid = world.batches.iter().filter(|batch| !is_blended(batch));
        self.draw(gpu, images, pictures.begin_scene(gpu)?, Pass::Geometry, (world, solid))
    }

    pub(crate) fn lighting(&mut self, gpu: &Gpu, pictures: &Pictures, world: &World) -> Result {
        let Some((scene, gbuffer)) = pictures.scene() else { return Ok(()) };
        self.lights.write(gpu, world, pictures.size)?;
        self.write_view(gpu, camera_view(world, pictures.size));
        let layers =
            [&gbuffer.colors, &gbuffer.shapes, &gbuffer.depth].map(BindingResource::TextureView);
        let exact = BindingResource::Sampler(&self.lights.exact);

        let mut pass = gpu.pass("lighting", &[(scene, LoadOp::Load)], None);
        pass.set_pipeline(&self.pipelines.lighting(gpu, self.has_shadows)?);
        pass.set_bind_group(0, &self.view_group, &[]);
        pass.set_bind_group(
            1,
            &gpu.bind(&self.pipelines.gbuffer, layers.into_iter().chain([exact])),
            &[],
        );
        pass.set_bind_group(2, &self.lights.bind(gpu, &self.pipelines.lights), &[]);
        pass.draw(0..3, 0..1);
        gpu.count_draw();
        Ok(())
    }

    pub(crate) fn forward(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pictures: &Pictures,
        world: &World,
    ) -> Result {
        let mut blended = world.batches.iter().filter(|batch| is_blended(batch)).peekable();
        let Some((scene, gbuffer)) = pictures.scene().filter(|_| blended.peek().is_some()) else {
            return Ok(());
        };
        self.write_view(gpu, camera_view(world, pictures.size));
        let mut pass =
            gpu.pass("forward", &[(scene, LoadOp::Load)], Some((&gbuffer.depth, LoadOp::Load)));
        pass.set_bind_group(2, &self.lights.bind(gpu, &self.pipelines.lights), &[]);
        self.draw(gpu, images, pass, Pass::Forward { shadows: self.has_shadows }, (world, blended))
    }

    /// Says whether a surface shader compiles.
    pub(crate) fn check(&self, gpu: &Gpu, shader: &Shader) -> Result {
        self.pipelines.check(gpu, shader)
    }

    fn write_view(&self, gpu: &Gpu, view: View) {
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
    }

    fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        mut pass: RenderPass<'_>,
        kind: Pass,
        (world, batches): (&World, impl IntoIterator<Item = &'a MeshBatch>),
    ) -> Result {
        for batch in batches {
            gpu.tolerate(self.draw_batch(gpu, images, &mut pass, kind, (world, batch)))?;
        }
        self.shadings.end_pass();
        Ok(())
    }

    fn draw_batch(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pass: &mut RenderPass<'_>,
        kind: Pass,
        (world, batch): (&World, &MeshBatch),
    ) -> Result<(), Refusal> {
        let (pipeline, shading) = self.pipelines.mesh(gpu, kind, batch, world.shading_of(batch))?;
        if let Some(shading) = shading {
            let group = self.shadings.bind(gpu, images, &shading)?;
            pass.set_bind_group(kind.groups() as u32, &group, &[]);
        }
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, &self.materials.bind(gpu, images, &batch.material)?, &[]);
        self.meshes.draw(gpu, pass, batch, 0)
    }
}

fn is_blended(batch: &MeshBatch) -> bool {
    batch.material.alpha_mode == AlphaMode::Blend
}

fn camera_view(world: &World, size: UVec2) -> View {
    let project =
        |camera: Camera| half_depth(camera.clip_from_world(size.x as f32 / size.y as f32));
    let mut centred = world.camera;
    centred.transform.translation = Vec3A::ZERO;
    View {
        clip_from_world: project(world.camera),
        offset_from_clip: project(centred).inverse(),
        origin: world.camera.position().extend(tiles::grid(size).x as f32),
        scene: shading::scene_uniforms(world),
    }
}

/// From OpenGL's depth, which starts at -1, to wgpu's, which starts at 0.
fn half_depth(clip_from_world: Mat4) -> Mat4 {
    Mat4::from_translation(Vec3::Z * 0.5)
        * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5))
        * clip_from_world
}
