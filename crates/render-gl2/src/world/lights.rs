use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec3, Vec4};
use greenroom_media::{Filter, ShadowMap, World};
use greenroom_render::shading::{self, Lighting, LightingKind, PackedLight};
use wgpu::{
    BindingResource, BindingType, FilterMode, SamplerBindingType, TextureFormat, TextureSampleType,
    TextureUsages, TextureView,
};

use super::tiles::Tiles;
use crate::{
    Result,
    gpu::{self, BYTES, DEPTH, FILTERED, Gpu, SAMPLER},
    images::{Content, Images},
    pictures::Pictures,
};

/// WebGL 2 has no storage buffers, so lists go in textures, this many entries to a row.
pub(super) const ROW: u32 = 2048;

/// The shaders' `Lighting`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    sun_map: [Vec4; 6],
    fog: [Vec4; 2],
    backdrop: [Vec4; 5],
    spots: [[Vec4; 8]; ShadowMap::MAX_SPOTS],
}

/// The light as shaders find it: the shadow atlas, the lamps, each tile's list, and the environment.
pub(super) struct Lights {
    pub(super) layout: wgpu::BindGroupLayout,
    /// The shaders that read what was last written.
    pub(super) kind: LightingKind,
    /// A sampler that does not filter.
    pub(super) exact: wgpu::Sampler,
    comparing: wgpu::Sampler,
    filtering: wgpu::Sampler,
    uniforms: wgpu::Buffer,
    atlas: TextureView,
    environment: Option<TextureView>,
    /// Fills the place of a texture that a frame lacks.
    blank: TextureView,
    punctual_lights: List<Vec4>,
    lists: List<u32>,
    packed: Vec<PackedLight>,
    tiles: Tiles,
}

impl Lights {
    /// How many of a pipeline's textures this takes.
    pub(super) const TEXTURES: usize = 5;

    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
        let linear = wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() };
        let (compare, mipmap_filter) =
            (Some(wgpu::CompareFunction::LessEqual), wgpu::MipmapFilterMode::Linear);
        let sampler = |descriptor| gpu.device.create_sampler(&descriptor);
        Ok(Self {
            layout: gpu.layout(&[
                gpu::uniform(false),
                gpu::texture(TextureSampleType::Depth),
                BindingType::Sampler(SamplerBindingType::Comparison),
                gpu::texture(TextureSampleType::Float { filterable: false }),
                gpu::texture(TextureSampleType::Uint),
                FILTERED,
                FILTERED,
                SAMPLER,
            ]),
            kind: LightingKind::default(),
            exact: sampler(Default::default()),
            comparing: sampler(wgpu::SamplerDescriptor { compare, ..linear.clone() }),
            filtering: sampler(wgpu::SamplerDescriptor { mipmap_filter, ..linear }),
            uniforms: gpu.buffer(wgpu::BufferUsages::UNIFORM, &[Uniforms::zeroed()]),
            atlas: gpu.layer(UVec2::ONE, DEPTH)?,
            environment: None,
            blank: gpu.layer(UVec2::ONE, BYTES)?,
            punctual_lights: List::new(gpu, TextureFormat::Rgba32Float)?,
            lists: List::new(gpu, TextureFormat::R32Uint)?,
            packed: Vec::new(),
            tiles: Tiles::default(),
        })
    }

    /// The shadow atlas, which takes its full size when it is first drawn on.
    pub(super) fn atlas(&mut self, gpu: &Gpu) -> Result<&TextureView> {
        if self.atlas.texture().width() != ShadowMap::ATLAS_SIDE {
            self.atlas = gpu.layer(UVec2::splat(ShadowMap::ATLAS_SIDE), DEPTH)?;
        }
        Ok(&self.atlas)
    }

    pub(super) fn write(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        &Pictures { size, background, .. }: &Pictures,
        world: &World,
        has_shadows: bool,
    ) -> Result {
        let clip_from_world = world.camera.clip_from_world(size.x as f32 / size.y as f32);
        let top_down = Mat4::from_scale(Vec3::ONE.with_y(-1.0)) * clip_from_world;
        let backdrop = shading::backdrop_uniforms(world, top_down, size, background);
        let lighting = Lighting::new(world, has_shadows, usize::MAX);
        let Lighting { kind, sun_map, fog, spots, .. } = lighting;
        let uniforms = Uniforms { sun_map, fog, backdrop, spots };
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        self.kind = kind;

        let sampler = shading::clamped(Filter::Linear);
        let environment = world.sky.environment.as_ref();
        let map = environment.map(|it| images.map(gpu, it.atlas(), sampler, Content::Data));
        self.environment = gpu.tolerate(map.transpose())?.flatten().map(|(view, _)| view);

        self.packed.clear();
        self.packed.extend(lighting.lamps(world));
        if self.packed.is_empty() {
            return Ok(());
        }
        self.punctual_lights.entries.clear();
        self.punctual_lights.entries.extend_from_slice(bytemuck::cast_slice(&self.packed));
        self.punctual_lights.write(gpu)?;
        let spheres = self.packed.iter().map(PackedLight::sphere);
        self.tiles.sort(clip_from_world, size, spheres, &mut self.lists.entries);
        self.lists.write(gpu)?;
        self.kind.lamps = 1;
        Ok(())
    }

    pub(super) fn bind(&self, gpu: &Gpu, backdrop: Option<TextureView>) -> wgpu::BindGroup {
        let resources = [
            self.uniforms.as_entire_binding(),
            BindingResource::TextureView(&self.atlas),
            BindingResource::Sampler(&self.comparing),
            BindingResource::TextureView(&self.punctual_lights.texture),
            BindingResource::TextureView(&self.lists.texture),
            BindingResource::TextureView(self.environment.as_ref().unwrap_or(&self.blank)),
            BindingResource::TextureView(backdrop.as_ref().unwrap_or(&self.blank)),
            BindingResource::Sampler(&self.filtering),
        ];
        gpu.bind(&self.layout, resources)
    }
}

/// A list in a texture, which grows to fit.
struct List<T> {
    entries: Vec<T>,
    texture: TextureView,
}

impl<T: Pod> List<T> {
    fn new(gpu: &Gpu, format: TextureFormat) -> Result<Self> {
        let texture = gpu.texture(UVec2::new(ROW, 1), format, 1, TextureUsages::COPY_DST)?;
        Ok(Self { entries: Vec::new(), texture })
    }

    fn write(&mut self, gpu: &Gpu) -> Result {
        let rows = self.entries.len().div_ceil(ROW as usize).max(1);
        let texture = self.texture.texture();
        if rows > texture.height() as usize {
            let size = UVec2::new(ROW, rows.next_power_of_two() as u32);
            gpu.info.check_size("the list of the lights in each tile", size)?;
            self.texture = gpu.texture(size, texture.format(), 1, TextureUsages::COPY_DST)?;
        }
        self.entries.resize(rows * ROW as usize, T::zeroed());
        gpu.write_rows(&self.texture, 0, &self.entries);
        Ok(())
    }
}
