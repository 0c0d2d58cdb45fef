mod fog;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::fog::{Fog, FogFalloff};
use crate::Color;

/// A light, in glTF's units: a white surface facing a sun of intensity π comes out white.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// The light's shape and place.
    pub kind: LightKind,
    /// The light's colour in linear light, multiplied by its intensity.
    pub radiance: Vec3,
}

/// The shape of a [`Light`]. A `direction` is the unit vector along which light travels, and light
/// fades to nothing at `range`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum LightKind {
    /// Parallel rays. The first sun with `shadows` casts them.
    Sun { direction: Vec3, shadows: bool },
    /// Light from a point, in all directions.
    Point { position: Vec3, range: f32 },
    /// A cone that is full within `inner` radians of its axis, and dark beyond `outer`.
    Spot { position: Vec3, direction: Vec3, range: f32, inner: f32, outer: f32 },
}

impl Light {
    /// A sun that shines along `direction` and casts shadows.
    pub fn sun(direction: Vec3, color: Color, intensity: f32) -> Self {
        let direction = direction.normalize_or(Vec3::NEG_Y);
        Self::new(LightKind::Sun { direction, shadows: true }, color, intensity)
    }

    /// A lamp that reaches as far as `range`.
    pub fn point(position: Vec3, range: f32, color: Color, intensity: f32) -> Self {
        Self::new(LightKind::Point { position, range }, color, intensity)
    }

    /// A cone that is dark beyond `angle` radians from its axis, and fades over the last quarter of that.
    pub fn spot(
        position: Vec3,
        direction: Vec3,
        range: f32,
        angle: f32,
        color: Color,
        intensity: f32,
    ) -> Self {
        let (direction, inner) = (direction.normalize_or(Vec3::NEG_Y), angle * 0.75);
        let kind = LightKind::Spot { position, direction, range, inner, outer: angle };
        Self::new(kind, color, intensity)
    }

    /// A light of any kind.
    pub fn new(kind: LightKind, color: Color, intensity: f32) -> Self {
        Self { kind, radiance: color.to_linear().truncate() * intensity }
    }
}

/// Light from all around, in linear light. Metals reflect it, which keeps them from going black.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ambient {
    /// What comes from above.
    pub sky: Vec3,
    /// What comes from below.
    pub ground: Vec3,
}

impl Ambient {
    /// No ambient light.
    pub const NONE: Self = Self { sky: Vec3::ZERO, ground: Vec3::ZERO };

    /// A sky and a ground of these colours.
    pub fn new(sky: Color, ground: Color, intensity: f32) -> Self {
        let [sky, ground] = [sky, ground].map(|color| color.to_linear().truncate() * intensity);
        Self { sky, ground }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self { sky: Vec3::splat(0.35), ground: Vec3::splat(0.12) }
    }
}
