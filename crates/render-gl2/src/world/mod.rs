//! The 3D passes: shadows, geometry, lighting, and a forward pass for what the G-buffer cannot hold.

mod backdrop;
mod lights;
mod materials;
mod meshes;
mod pipelines;
mod skybox;
mod tiles;
mod view;

use greenroom_abstractions::Refusal;
use greenroom_media::{MeshBatch, Shader, ShadowMap, World};
use wgpu::{BindingResource, BufferUsages, LoadOp, RenderPass};

pub(crate) use self::backdrop::Backdrop;
use self::{
    lights::Lights,
    materials::Materials,
    meshes::Meshes,
    pipelines::{Pass, Pipelines},
    skybox::SkyboxPass,
    view::View,
};
use crate::{
    Result,
    gpu::Gpu,
    images::Images,
    pictures::{Pictures, Stage},
    shadings::Shadings,
};

pub(crate) struct WorldPasses {
    pub(crate) meshes: Meshes,
    pub(crate) materials: Materials,
    /// Whether the shadow atlas, and so what `meshes` was given, is of this frame.
    pub(crate) has_shadows: bool,
    pipelines: Pipelines,
    shadings: Shadings,
    lights: Lights,
    skybox: SkyboxPass,
    /// The views of the pass that is being recorded.
    views: wgpu::Buffer,
    view_group: wgpu::BindGroup,
}

impl WorldPasses {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let (shadings, lights) = (Shadings::new(gpu)?, Lights::new(gpu)?);
        let views = gpu.empty_buffer(BufferUsages::UNIFORM, size_of::<[View; View::MOST]>() as u64);
        let meshes = Meshes::new(gpu, &views, size_of::<View>())?;
        let pipelines = Pipelines::new(gpu, [meshes.layout(), &lights.layout, &shadings.layout]);
        Ok(Self {
            meshes,
            materials: Materials::default(),
            has_shadows: false,
            lights,
            skybox: SkyboxPass::new(gpu),
            view_group: gpu.bind(&pipelines.view, [views.as_entire_binding()]),
            views,
            pipelines,
            shadings,
        })
    }

    pub(crate) fn shadows(&mut self, gpu: &Gpu, images: &mut Images, world: &World) -> Result {
        if world.shadows.is_empty() {
            return Ok(());
        }
        self.meshes.write(gpu, world)?;
        let mut pass =
            gpu.pass("shadows", &[], Some((self.lights.atlas(gpu)?, LoadOp::Clear(1.0))));
        for (slot, map) in (0..View::MOST).zip(&world.shadows) {
            self.write_view(gpu, slot, View::of_light(map));
            let top = ShadowMap::ATLAS_SIDE.saturating_sub(map.corner.y + map.side);
            let side = map.side as f32;
            pass.set_viewport(map.corner.x as f32, top as f32, side, side, 0.0, 1.0);
            self.draw(
                gpu,
                images,
                &mut pass,
                (Pass::Shadow, slot),
                (world, world.casters_of(map)),
            )?;
        }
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
        if world.is_empty() {
            return Ok(());
        }
        if !self.has_shadows {
            self.meshes.write(gpu, world)?;
        }
        self.write_view(gpu, 0, View::of_camera(world, pictures.size));
        let plain = world.stages()[0].iter().filter(|batch| !batch.material.is_layered());
        self.draw(gpu, images, &mut pictures.begin_scene(gpu)?, (Pass::Geometry, 0), (world, plain))
    }

    pub(crate) fn lighting(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pictures: &Pictures,
        world: &World,
    ) -> Result {
        let Some((scene, gbuffer)) = pictures.scene() else { return Ok(()) };
        self.lights.write(gpu, images, pictures, world, self.has_shadows)?;
        self.write_view(gpu, 0, View::of_camera(world, pictures.size));
        let layers =
            [&gbuffer.colors, &gbuffer.shapes, &gbuffer.depth].map(BindingResource::TextureView);
        let exact = BindingResource::Sampler(&self.lights.exact);

        let mut pass = gpu.pass("lighting", &[(scene, LoadOp::Load)], None);
        pass.set_pipeline(&self.pipelines.lighting(gpu, self.lights.kind)?);
        pass.set_bind_group(0, &self.view_group, &[]);
        pass.set_bind_group(
            1,
            &gpu.bind(&self.pipelines.gbuffer, layers.into_iter().chain([exact])),
            &[],
        );
        pass.set_bind_group(2, &self.lights.bind(gpu, None), &[]);
        pass.draw(0..3, 0..1);
        gpu.count_draw();
        Ok(())
    }

    pub(crate) fn forward(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pictures: &mut Pictures,
        world: &World,
    ) -> Result {
        let Some((scene, gbuffer)) = pictures.scene() else { return Ok(()) };
        let (scene, depth) = (&scene.clone(), &gbuffer.depth.clone());
        self.write_view(gpu, 0, View::of_camera(world, pictures.size));
        let begin = |lights: &Lights, backdrop| {
            let mut pass =
                gpu.pass("forward", &[(scene, LoadOp::Load)], Some((depth, LoadOp::Load)));
            pass.set_bind_group(2, &lights.bind(gpu, backdrop), &[]);
            pass
        };
        let (kind, [solid, blended, from_glass_on]) =
            ((Pass::Forward(self.lights.kind), 0), world.stages());

        let mut layered = solid.iter().filter(|batch| batch.material.is_layered()).peekable();
        if layered.peek().is_some() {
            self.draw(gpu, images, &mut begin(&self.lights, None), kind, (world, layered))?;
        }
        self.skybox.draw(gpu, images, world, (pictures.size, scene, depth))?;
        if !blended.is_empty() {
            self.draw(gpu, images, &mut begin(&self.lights, None), kind, (world, blended))?;
        }
        if !from_glass_on.is_empty() {
            let mut pass = begin(&self.lights, Some(pictures.backdrop(gpu)?.copy(gpu, scene)));
            self.draw(gpu, images, &mut pass, kind, (world, from_glass_on))?;
        }
        Ok(())
    }

    /// Says whether a surface shader compiles.
    pub(crate) fn check(&self, gpu: &Gpu, shader: &Shader) -> Result {
        self.pipelines.check(gpu, &self.materials, shader)
    }

    fn write_view(&self, gpu: &Gpu, slot: usize, view: View) {
        let offset = (slot * size_of::<View>()) as u64;
        gpu.queue.write_buffer(&self.views, offset, bytemuck::bytes_of(&view));
    }

    /// Draws batches as the view in a slot sees them.
    fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pass: &mut RenderPass<'_>,
        view: (Pass, usize),
        (world, batches): (&World, impl IntoIterator<Item = &'a MeshBatch>),
    ) -> Result {
        for batch in batches {
            gpu.tolerate(self.draw_batch(gpu, images, pass, view, (world, batch)))?;
        }
        self.shadings.end_pass();
        Ok(())
    }

    fn draw_batch(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        pass: &mut RenderPass<'_>,
        (kind, slot): (Pass, usize),
        (world, batch): (&World, &MeshBatch),
    ) -> Result<(), Refusal> {
        let (pipeline, surface, shading) =
            self.pipelines.mesh(gpu, &self.materials, kind, batch, world.shading_of(batch))?;
        if let Some(shading) = shading {
            let group = self.shadings.bind(gpu, images, &shading)?;
            pass.set_bind_group(kind.groups() as u32, &group, &[]);
        }
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, &self.materials.bind(gpu, images, &batch.material, surface)?, &[]);
        self.meshes.draw(gpu, pass, batch, (slot * size_of::<View>()) as u32)
    }
}
