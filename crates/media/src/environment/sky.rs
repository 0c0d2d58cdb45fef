use std::sync::Arc;

use super::Environment;

/// What surrounds a 3D scene: it lights every surface, and may show behind them.
///
/// The default is the built-in sky, in the colours of the [`Ambient`](crate::Ambient), with no skybox.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// The light that takes the place of the built-in sky, if any.
    pub environment: Option<Arc<Environment>>,
    /// Multiplies the sky's light, on surfaces and in the skybox.
    pub intensity: f32,
    /// How far the environment is turned about +Y, in radians.
    pub rotation: f32,
    /// If the sky is drawn behind the scene, its blur: from 0, which is sharp, to 1.
    pub skybox: Option<f32>,
}

impl Sky {
    /// The light of an environment.
    pub fn new(environment: &Arc<Environment>) -> Self {
        Self { environment: Some(environment.clone()), ..Self::default() }
    }

    /// The same, with its light multiplied.
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// The same, turned about +Y.
    #[must_use]
    pub fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// The same, drawn behind the scene as a mirror of this roughness would show it.
    #[must_use]
    pub fn with_skybox(self, blur: f32) -> Self {
        Self { skybox: Some(blur), ..self }
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self { environment: None, intensity: 1.0, rotation: 0.0, skybox: None }
    }
}
