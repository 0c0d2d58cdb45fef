use glam::Vec4;
use greenroom_media::{Bounds, World};
use greenroom_render::shading::{Lighting, PackedLight, SurfaceKind};

use crate::gl::Capabilities;

/// The most lights on one object, besides the sun.
const MAX_LIGHTS: usize = 8;
/// Uniform vectors that are left for the fragment shader's constants.
const SPARE_UNIFORMS: usize = 1;
/// A surface shader's `greenroom_values` and `greenroom_rows`.
const SHADER_UNIFORMS: usize = 9;

/// Picks the lights that matter most to each object.
#[derive(Default)]
pub(crate) struct LightPicker {
    all: Vec<PackedLight>,
    ranked: Vec<(f32, usize)>,
    chosen: Vec<PackedLight>,
}

impl LightPicker {
    /// Shares the device's uniforms out: to the materials, the shadows, the fog, and then the lamps.
    pub(crate) fn gather(
        &mut self,
        world: &World,
        has_shadows: bool,
        can: &Capabilities,
    ) -> Lighting {
        let needs = world.batches.iter().map(|it| {
            let shader = if it.shading.is_some() { SHADER_UNIFORMS } else { 0 };
            SurfaceKind::of(&it.material).uniform_count() + shader
        });
        let room = can.fragment_uniforms.saturating_sub(needs.max().unwrap_or(0) + SPARE_UNIFORMS);
        let mut lighting = Lighting::new(world, has_shadows, room);
        self.all.clear();
        self.all.extend(lighting.lamps(world));
        let room = (room.saturating_sub(lighting.kind.uniform_count()) / 3).min(MAX_LIGHTS);
        // Each count is another program, so there are only a few.
        let slots = if self.all.is_empty() { 0 } else { self.all.len().next_power_of_two() };
        self.chosen.clone_from(&self.all);
        self.chosen.resize(slots.min(room), PackedLight::default());
        lighting.kind.lamps = self.chosen.len();
        lighting
    }

    /// Whether there are too many for every object to get them all.
    pub(crate) fn must_choose(&self) -> bool {
        self.all.len() > self.chosen.len()
    }

    /// Chooses for an object in this box.
    pub(crate) fn choose(&mut self, bounds: Bounds) {
        let ranks = self.all.iter().map(|light| importance(light, bounds)).zip(0..);
        self.ranked.clear();
        self.ranked.extend(ranks.filter(|&(importance, _)| importance > 0.0));
        self.ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // In one order, so that copies with the same lights can share a draw call.
        self.ranked.truncate(self.chosen.len());
        self.ranked.sort_unstable_by_key(|&(_, index)| index);
        self.chosen.fill(PackedLight::default());
        for (slot, &(_, index)) in self.chosen.iter_mut().zip(&self.ranked) {
            *slot = self.all[index];
        }
    }

    /// The shader's `lights`.
    pub(crate) fn uniforms(&self) -> &[Vec4] {
        bytemuck::cast_slice(&self.chosen)
    }
}

/// Roughly how bright a light is on the nearest part of a box.
fn importance(light: &PackedLight, bounds: Bounds) -> f32 {
    light.sphere().map_or(light.strength(), |(center, range)| {
        let squared = center.distance_squared(center.max(bounds.min).min(bounds.max));
        // A light that touches the box should not outrank a far stronger one just beside it.
        light.strength() * (1.0 - squared / (range * range)) / (squared + 0.25)
    })
}
