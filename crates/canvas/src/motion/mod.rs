//! Values that change over time. All are plain data, so they survive a reload.

mod ease;
mod smooth;
mod tween;

pub use ease::Ease;
use glam::{Quat, Vec2, Vec3};
use greenroom_media::Color;
pub use smooth::Smooth;
pub use tween::Tween;

/// A value that has others between it and the next.
pub trait Blend: Copy {
    /// This value at 0, and `other` at 1. An easing that overshoots asks for a little beyond those.
    fn blend(self, other: Self, share: f32) -> Self;
}

macro_rules! blend_linearly {
    ($($type:ty),*) => {$(
        impl Blend for $type {
            fn blend(self, other: Self, share: f32) -> Self {
                self + (other - self) * share
            }
        }
    )*};
}
blend_linearly!(f32, Vec2, Vec3);

impl Blend for Quat {
    fn blend(self, other: Self, share: f32) -> Self {
        self.slerp(other, share)
    }
}

/// In sRGB values, as 2D blends. Channels stay between 0 and 1.
impl Blend for Color {
    fn blend(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to| from.blend(to, share).clamp(0.0, 1.0);
        let Self { r, g, b, a } = other;
        Self::rgba(mix(self.r, r), mix(self.g, g), mix(self.b, b), mix(self.a, a))
    }
}
