use serde::{Deserialize, Serialize};

/// How something that is drawn meets what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers it, as paint does.
    #[default]
    Normal,
    /// Adds to it, as sparks and glows do.
    Add,
    /// Darkens it, as a shadow or stained glass does.
    Multiply,
    /// Lightens it, and never past white.
    Screen,
    /// Takes its place, transparent pixels too.
    Replace,
    /// Makes it as transparent as the new thing is opaque. This cuts holes in a render target.
    Erase,
}

/// A blend as a device does it, on premultiplied colours: what is drawn times the first factor, plus
/// what was there times the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blending {
    /// For red, green and blue.
    pub color: [BlendFactor; 2],
    /// For alpha.
    pub alpha: [BlendFactor; 2],
}

/// A factor of a [`Blending`]. The source is what is drawn, and the destination what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are OpenGL's")]
pub enum BlendFactor {
    Zero,
    One,
    OneMinusSourceColor,
    SourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationAlpha,
}

impl BlendMode {
    /// The factors for sRGB colours from 0 to 1, which is how 2D blends.
    pub const fn blending(self) -> Blending {
        use BlendFactor::*;
        // With alpha left alone, a glow in a render target still glows when that is drawn.
        let (over, kept) = ([One, OneMinusSourceAlpha], [Zero, One]);
        let (color, alpha) = match self {
            Self::Normal => (over, over),
            Self::Add => ([One, One], kept),
            Self::Multiply => ([DestinationColor, OneMinusSourceAlpha], kept),
            Self::Screen => ([One, OneMinusSourceColor], over),
            Self::Replace => ([One, Zero], [One, Zero]),
            Self::Erase => ([Zero, OneMinusSourceAlpha], [Zero, OneMinusSourceAlpha]),
        };
        Blending { color, alpha }
    }

    /// Whether it adds, in 3D. Light has no white to stay under, so `Screen` does too.
    pub const fn adds_light(self) -> bool {
        matches!(self, Self::Add | Self::Screen)
    }

    /// The factors for linear light, which is how 3D blends.
    pub const fn light_blending(self) -> Blending {
        if self.adds_light() {
            // The scene loses colour that has no alpha, so a glow against the background needs some.
            return Blending { color: Self::Add.blending().color, ..Self::Normal.blending() };
        }
        self.blending()
    }
}
