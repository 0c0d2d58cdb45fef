//! The shaders of 2D light. They are drawn as a game's own are, so a renderer knows nothing of them.
//!
//! Light is gathered in a render target at half its strength, which leaves room to brighten things.
//! Each lamp's shadows are added up in that target's alpha, and the lamp then sets it back to 0.

use std::sync::{Arc, OnceLock};

use greenroom_media::{BlendFactor::*, Blending, Shader};

use crate::shaders::built_in;

/// How a shadow is drawn.
pub const SHADOW: Blending = Blending { color: [Zero, One], alpha: [One, One] };
/// How a lamp is drawn.
pub const LAMP: Blending = Blending { color: [OneMinusDestinationAlpha, One], alpha: [Zero, Zero] };
/// How the gathered light is drawn: what is there is multiplied by twice it.
pub const ILLUMINATE: Blending =
    Blending { color: [DestinationColor, SourceColor], alpha: [Zero, One] };

/// Each file says what its parameters mean.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shaders {
    /// Draws sprites as the way that they face.
    pub normals: Arc<Shader>,
    /// How much of a lamp an edge hides.
    pub shadow: Arc<Shader>,
    /// A lamp's light.
    pub lamp: Arc<Shader>,
    /// Adds the ambient light.
    pub illuminate: Arc<Shader>,
}

/// The shaders, which are read when they are first asked for.
pub fn shaders() -> &'static Shaders {
    static SHADERS: OnceLock<Shaders> = OnceLock::new();
    SHADERS.get_or_init(|| Shaders {
        normals: built_in("(2D normals)", include_str!("normals.glsl")),
        shadow: built_in("(2D shadow)", include_str!("shadow.glsl")),
        lamp: built_in("(2D lamp)", include_str!("lamp.glsl")),
        illuminate: built_in("(2D light)", include_str!("illuminate.glsl")),
    })
}
