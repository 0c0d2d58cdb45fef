use bytemuck::Pod;
use glam::{UVec2, Vec4};
use greenroom_media::{Shadows, World};
use greenroom_render::shading::{self, PackedLight};
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::tiles::Tiles;
use crate::{
    Result,
    gpu::{DEPTH, Gpu},
};

/// WebGL 2 has no storage buffers, so lists go in textures, this many entries to a row.
pub(super) const ROW: u32 = 2048;

/// The lights as shaders find them: the shadow map, the punctual lights, and each tile's list.
pub(super) struct Lights {
    /// A sampler that does not filter.
    pub(super) exact: wgpu::Sampler,
    comparing: wgpu::Sampler,
    shadow_map: TextureView,
    punctual_lights: List<Vec4>,
    lists: List<u32>,
    packed: Vec<PackedLight>,
    tiles: Tiles,
}

impl Lights {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        let comparing = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        };
        Ok(Self {
            exact: gpu.device.create_sampler(&Default::default()),
            comparing: gpu.device.create_sampler(&comparing),
            shadow_map: gpu.layer(UVec2::ONE, DEPTH)?,
            punctual_lights: List::new(gpu, TextureFormat::Rgba32Float)?,
            lists: List::new(gpu, TextureFormat::R32Uint)?,
            packed: Vec::new(),
            tiles: Tiles::default(),
        })
    }

    /// The shadow map, which takes its full size when it is first drawn on.
    pub(super) fn shadow_map(&mut self, gpu: &Gpu) -> Result<&TextureView> {
        if self.shadow_map.texture().width() != Shadows::SIDE {
            self.shadow_map = gpu.layer(UVec2::splat(Shadows::SIDE), DEPTH)?;
        }
        Ok(&self.shadow_map)
    }

    pub(super) fn write(&mut self, gpu: &Gpu, world: &World, size: UVec2) -> Result {
        self.packed.clear();
        self.packed.extend(shading::punctual_lights(world));
        self.punctual_lights.entries.clear();
        self.punctual_lights.entries.extend_from_slice(bytemuck::cast_slice(&self.packed));
        self.punctual_lights.write(gpu)?;

        let clip_from_world = world.camera.clip_from_world(size.x as f32 / size.y as f32);
        let spheres = self.packed.iter().map(PackedLight::sphere);
        self.tiles.sort(clip_from_world, size, spheres, &mut self.lists.entries);
        self.lists.write(gpu)
    }

    pub(super) fn bind(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let resources = [
            BindingResource::TextureView(&self.shadow_map),
            BindingResource::Sampler(&self.comparing),
            BindingResource::TextureView(&self.punctual_lights.texture),
            BindingResource::TextureView(&self.lists.texture),
        ];
        gpu.bind(layout, resources)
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
