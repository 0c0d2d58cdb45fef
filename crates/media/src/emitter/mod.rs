mod limits;
mod picture;

use std::sync::Arc;

use glam::Vec3;

pub use self::{limits::EmitterError, picture::ParticlePicture};
use crate::{Atlas, BlendMode, Color, Filter, Image};

/// How particles are born, move and look: [`EmitterSettings`] that have been checked.
#[derive(Clone, Debug)]
pub struct Emitter {
    settings: EmitterSettings,
    pictures: Vec<Option<ParticlePicture>>,
}

/// What a `.particles` file says. Times are in seconds, angles in radians and lengths in the world's
/// units. Each particle takes its own number from between the two of a pair.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EmitterSettings {
    /// Whether they are billboards in the 3D world, and not sprites.
    pub is_3d: bool,
    /// Whether they move with the emitter after they are born.
    pub is_local: bool,
    /// What each shows.
    pub look: ParticleLook,
    /// How that is sampled. `None` is as the canvas is set in 2D, and smoothly in 3D.
    pub filter: Option<Filter>,
    /// How they meet what is behind them.
    pub blend: BlendMode,
    /// How many are born in a second.
    pub rate: f32,
    /// When, within the duration, how many are born at once.
    pub bursts: Vec<(f32, u32)>,
    /// How long one play emits, and after how long a stream repeats its bursts.
    pub duration: f32,
    /// How long each lives.
    pub life: [f32; 2],
    /// Where they are born.
    pub shape: EmitterShape,
    /// The way that they set out.
    pub direction: Vec3,
    /// How far to either side of that they may. π is every way.
    pub spread: f32,
    /// How fast they set out.
    pub speed: [f32; 2],
    /// An acceleration, such as gravity or wind.
    pub gravity: Vec3,
    /// How quickly they slow down: after 1/`drag` seconds, 37% of the speed is left.
    pub drag: f32,
    /// How fast they circle the emitter: clockwise, or about its Y axis in 3D.
    pub swirl: f32,
    /// How far each wanders from its path.
    pub turbulence: f32,
    /// How wide each is.
    pub size: [f32; 2],
    /// How far each is turned at birth.
    pub rotation: [f32; 2],
    /// How fast each turns.
    pub spin: [f32; 2],
    /// What the size is multiplied by, at points from 0 to 1 of a life.
    pub scale: Vec<(f32, f32)>,
    /// The tint, at such points.
    pub color: Vec<(f32, Color)>,
}

/// What a particle shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variant describes its fields")]
pub enum ParticleLook {
    /// A whole image.
    Image(Arc<Image>),
    /// Frames of an atlas: all in turn over its life, or else one that is picked at random.
    Frames { atlas: Arc<Atlas>, frames: Vec<u32>, is_animated: bool },
}

/// Where particles are born, around the emitter. In 3D a circle and a ring lie flat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EmitterShape {
    /// In a box of this size. A line and a point are boxes too.
    Box(Vec3),
    /// Within this radius.
    Circle(f32),
    /// At this radius.
    Ring(f32),
    /// In a ball of this radius.
    Sphere(f32),
}

impl Emitter {
    /// How many particles of one emitter may be alive at once.
    pub const MAX_PARTICLES: u32 = 1_000_000;
    /// The longest life, in seconds.
    pub const MAX_LIFE: f32 = 600.0;
    /// How many bursts, frames, or points of a curve there may be.
    pub const MAX_LIST: usize = 256;

    /// An emitter, if every setting is within its limits.
    pub fn new(settings: EmitterSettings) -> Result<Self, EmitterError> {
        settings.check()?;
        Ok(Self { pictures: ParticlePicture::all(&settings), settings })
    }

    /// Its settings.
    pub fn settings(&self) -> &EmitterSettings {
        &self.settings
    }

    /// What its particles show: one for each frame, and `None` for a frame that is empty.
    pub fn pictures(&self) -> &[Option<ParticlePicture>] {
        &self.pictures
    }
}

impl EmitterSettings {
    /// The longest that a particle lives.
    pub fn longest_life(&self) -> f32 {
        self.life[0].max(self.life[1])
    }
}

impl Default for EmitterSettings {
    /// White squares of 1 unit, none of which is born.
    fn default() -> Self {
        Self {
            is_3d: false,
            is_local: false,
            look: ParticleLook::Image(Image::solid(Color::WHITE).into()),
            filter: None,
            blend: BlendMode::Normal,
            rate: 0.0,
            bursts: Vec::new(),
            duration: 1.0,
            life: [1.0; 2],
            shape: EmitterShape::Box(Vec3::ZERO),
            direction: Vec3::NEG_Y,
            spread: std::f32::consts::PI,
            speed: [0.0; 2],
            gravity: Vec3::ZERO,
            drag: 0.0,
            swirl: 0.0,
            turbulence: 0.0,
            size: [1.0; 2],
            rotation: [0.0; 2],
            spin: [0.0; 2],
            scale: vec![(0.0, 1.0)],
            color: vec![(0.0, Color::WHITE)],
        }
    }
}
