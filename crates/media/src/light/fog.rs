use serde::{Deserialize, Serialize};

use crate::Color;

/// Haze that hides meshes, more with their distance from the camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fog {
    /// What the screen shows where the fog hides all, whatever the exposure and the tone map. Where
    /// there is a skybox, that is shown instead.
    pub color: Color,
    /// The distance at which it begins.
    pub start: f32,
    /// How it thickens from there.
    pub falloff: FogFalloff,
}

/// How [`Fog`] thickens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum FogFalloff {
    /// Evenly, until it hides all at the distance `end`.
    Linear { end: f32 },
    /// As in real air: each `1 / density` of distance hides 63% of what is left.
    Exponential { density: f32 },
}

impl Fog {
    /// Fog that hides nothing up to `start`, and everything from `end`.
    pub fn linear(color: Color, start: f32, end: f32) -> Self {
        Self { color, start, falloff: FogFalloff::Linear { end } }
    }

    /// Fog that is as dense everywhere.
    pub fn exponential(color: Color, density: f32) -> Self {
        Self { color, start: 0.0, falloff: FogFalloff::Exponential { density } }
    }
}
