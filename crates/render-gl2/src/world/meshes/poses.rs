//! A world's joints and morph weights, in a texture, as WebGL 2 has no storage buffers.

use glam::{UVec2, Vec4};
use greenroom_media::{Deformation, World};
use greenroom_render::shading;
use wgpu::{BufferUsages, TextureView};

use crate::{
    Result,
    gpu::{Gpu, Stream},
};

/// The slots in a row of the texture. A slot is three texels.
pub(super) const SLOTS: usize = 512;

pub(super) struct Poses {
    /// The joints, and then the weights that are not 0.
    pub(super) view: TextureView,
    /// The shader's `pose` for each instance.
    pub(super) instances: Stream,
    slots: Vec<[Vec4; 3]>,
    /// For each of the world's weights, and for their end: the first slot at or after it.
    weight_slots: Vec<u32>,
    staged: Vec<[u32; 4]>,
}

impl Poses {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            view: texture(gpu, 1)?,
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            slots: Vec::new(),
            weight_slots: Vec::new(),
            staged: Vec::new(),
        })
    }

    /// This may replace the `view` with a larger one.
    pub(super) fn write(&mut self, gpu: &Gpu, world: &World) -> Result {
        self.slots.clear();
        self.slots.extend(world.joints.iter().map(shading::transform_rows));
        self.weight_slots.clear();
        for (number, &weight) in world.morph_weights.iter().enumerate() {
            self.weight_slots.push(self.slots.len() as u32);
            if weight != 0.0 {
                self.slots.push([Vec4::new(weight, number as f32, 0.0, 0.0); 3]);
            }
        }
        self.weight_slots.push(self.slots.len() as u32);

        let slot_of = |weight: u32| self.weight_slots.get(weight as usize).copied().unwrap_or(0);
        self.staged.clear();
        self.staged.extend(world.deformations.iter().map(|Deformation { joints, weights }| {
            [joints.start, slot_of(weights.start), slot_of(weights.end), weights.start]
        }));
        self.instances.write(gpu, &self.staged)?;

        let rows = self.slots.len().div_ceil(SLOTS).max(1);
        if rows > self.view.texture().height() as usize {
            self.view = texture(gpu, rows.next_power_of_two() as u32)?;
        }
        self.slots.resize(rows * SLOTS, [Vec4::ZERO; 3]);
        gpu.write_rows(&self.view, 0, self.slots.as_flattened());
        Ok(())
    }
}

fn texture(gpu: &Gpu, rows: u32) -> Result<TextureView> {
    gpu.table("the texture of a frame's joints", UVec2::new(3 * SLOTS as u32, rows))
}
