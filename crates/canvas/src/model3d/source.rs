use greenroom_abstractions::{AssetLookup, Handle, HandleError};
use greenroom_media::{LocalPose, Model3d, Name};

use crate::DrawError;

/// What can pose a model: a [`Pose`], a [`LocalPose`], an animator, or a type of your own.
pub trait PoseSource {
    /// Writes the pose into [`Posing::pose`]. After an error, the model is put back at rest.
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError>;
}

/// What a [`PoseSource`] works with.
pub struct Posing<'a> {
    /// The model to pose.
    pub model: &'a Model3d,
    /// What a message calls the model.
    pub label: Name,
    /// Where clips of other files are found.
    pub assets: LoadedModels<'a>,
    /// The result, which starts at rest.
    pub pose: &'a mut LocalPose,
    /// Poses to blend in, kept between calls. Add as many as you need, and reset each before use.
    pub spare: &'a mut Vec<LocalPose>,
}

/// The models that are loaded. Other assets are kept out of reach, as a game's own types may only be
/// read through its context.
#[derive(Clone, Copy)]
pub struct LoadedModels<'a>(pub(super) &'a dyn AssetLookup);

impl<'a> LoadedModels<'a> {
    /// The model of a handle.
    pub fn get(self, model: Handle<Model3d>) -> Result<&'a Model3d, HandleError> {
        Ok(model.get(self.0)?)
    }
}

/// A moment in one animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<'a> {
    animation: Option<&'a str>,
    file: Option<Handle<Model3d>>,
    seconds: f32,
    looping: bool,
}

impl<'a> Pose<'a> {
    /// No animation: the model as its file has it.
    pub const REST: Self = Self { animation: None, file: None, seconds: 0.0, looping: false };

    /// So many seconds into an animation that repeats.
    pub fn looping(animation: &'a str, seconds: f32) -> Self {
        Self { looping: true, ..Self::once(animation, seconds) }
    }

    /// So many seconds into an animation that stays at its end.
    pub fn once(animation: &'a str, seconds: f32) -> Self {
        Self { animation: Some(animation), seconds, ..Self::REST }
    }

    /// Takes the animation from another file that has the same skeleton.
    #[must_use]
    pub fn from_file(self, file: Handle<Model3d>) -> Self {
        Self { file: Some(file), ..self }
    }
}

impl PoseSource for Pose<'_> {
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError> {
        let Some(name) = self.animation else { return Ok(()) };
        let (source, source_file) = match self.file {
            Some(file) => (posing.assets.get(file)?, file.name()),
            None => (posing.model, posing.label),
        };
        let animation = source.animation(name);
        let animation =
            animation.ok_or_else(|| DrawError::no_animation(source_file, source, name))?;
        let time = match animation.duration() {
            duration if self.looping && duration > 0.0 => self.seconds.rem_euclid(duration),
            _ => self.seconds,
        };
        let sampled = posing.pose.sample_from(posing.model, source, animation, time);
        sampled.map_err(|error| DrawError::Skeleton { model: posing.label, source_file, error })
    }
}

impl PoseSource for LocalPose {
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError> {
        posing.pose.copy_from(self);
        Ok(())
    }
}

impl<T: PoseSource + ?Sized> PoseSource for &T {
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError> {
        T::pose(self, posing)
    }
}
