use std::f32::consts::TAU;

use macroquad::prelude::*;
use macroquad_particles::{AtlasConfig, ColorCurve, EmissionShape, Emitter, EmitterConfig};
use scenes::{SIZE, particles::*, sprites};

/// One emitter holds at most 10,000.
pub fn emitters(atlas: &Texture2D, amount: u32) -> Vec<Emitter> {
    let [start, mid, end] = COLORS.map(|[r, g, b]| Color::new(r, g, b, 1.0));
    let frames = (sprites::ATLAS_SIDE / sprites::SIDE) as u16;
    let config = EmitterConfig {
        emission_shape: EmissionShape::Rect { width: SIZE[0] as f32, height: SIZE[1] as f32 },
        lifetime: LIFE,
        // So that all are there from the first frame.
        explosiveness: 1.0,
        amount,
        initial_direction_spread: TAU,
        initial_velocity: SPEED,
        initial_rotation: TAU,
        initial_rotation_randomness: 1.0,
        initial_angular_velocity: SPIN,
        initial_angular_velocity_randomness: 1.0,
        // Its square reaches this far to each side.
        size: sprites::SIDE as f32 / 2.0,
        colors_curve: ColorCurve { start, mid, end },
        gravity: vec2(0.0, GRAVITY),
        texture: Some(atlas.clone()),
        atlas: Some(AtlasConfig::new(frames, frames, 0..frames * frames)),
        ..Default::default()
    };
    (0..COUNT / amount).map(|_| Emitter::new(config.clone())).collect()
}
