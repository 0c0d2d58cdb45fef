use greenroom_abstractions::Handle;
use greenroom_media::{Model3d, Name};
use serde::{Deserialize, Serialize};

use crate::{AnimationError, ModelLookup, finite, is_default, list::List, models::Models};

/// A time that is copied from an editor may be rounded up.
const END_TOLERANCE: f32 = 0.005;

/// Names an animation of the animator's model or of another file, and gives it events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Clip {
    /// `None` is the file's first.
    pub(crate) animation: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) file: Option<Handle<Model3d>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) events: List<(Name, f32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) offset: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) speed: Option<f32>,
}

impl Clip {
    /// The most events that a clip may have.
    pub const MAX_EVENTS: usize = 64;

    /// The animation of this name.
    pub fn new(animation: impl Into<Name>) -> Self {
        Self { animation: Some(animation.into()), ..Self::default() }
    }

    /// The first animation of another file, whatever its name: Mixamo calls each `mixamo.com`.
    pub fn of_file(file: Handle<Model3d>) -> Self {
        Self::default().in_file(file)
    }

    /// Takes it from another file, whose joints are matched to the model's by name.
    pub fn in_file(self, file: Handle<Model3d>) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Adds an event, at so many seconds from the start of the animation.
    pub fn event(self, name: impl Into<Name>, seconds: f32) -> Self {
        let events = self.events.iter().copied().chain([(name.into(), seconds)]).collect();
        Self { events, ..self }
    }

    /// Begins each loop so many seconds in, to put its feet in step with those of other clips.
    pub fn offset(self, seconds: f32) -> Self {
        Self { offset: finite(seconds), ..self }
    }

    /// Plays it so many times as fast, beside the other clips of a blend. At 0 or less it has no
    /// say in the blend's pace.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(finite(speed)), ..self }
    }

    /// Checks that it can be played on a model, and that its events are within it.
    pub fn check(
        &self,
        models: &dyn ModelLookup,
        model: Handle<Model3d>,
    ) -> Result<(), AnimationError> {
        self.check_in(&Models::new(models, Some(model))?)
    }

    pub(crate) fn check_in(&self, models: &Models) -> Result<(), AnimationError> {
        let (source, own) = (models.find(self)?, models.own);
        if self.file.is_some() {
            own.model.check_animation(source.file.model, source.animation).map_err(|error| {
                let (model, file) = (own.label, source.file.label);
                AnimationError::Skeleton { model, file, error: error.into() }
            })?;
        }
        self.check_limit()?;
        let duration = source.animation.duration();
        match self.events.iter().find(|(_, at)| !(0.0..=duration + END_TOLERANCE).contains(at)) {
            Some(&(event, at)) => {
                Err(AnimationError::EventOutsideClip { clip: self.name(), event, at, duration })
            }
            None => Ok(()),
        }
    }

    pub(crate) fn check_limit(&self) -> Result<(), AnimationError> {
        if self.events.len() > Self::MAX_EVENTS {
            return Err(AnimationError::Limit {
                what: "events in a clip",
                limit: Self::MAX_EVENTS,
            });
        }
        Ok(())
    }

    /// The name of its file if it has one, and otherwise of its animation.
    pub fn name(&self) -> Name {
        self.file.map(Handle::name).or(self.animation).unwrap_or(const { Name::new("0") })
    }

    pub(crate) fn has_same_source(&self, other: &Self) -> bool {
        self.animation == other.animation && self.file == other.file
    }
}

impl From<&'static str> for Clip {
    fn from(animation: &'static str) -> Self {
        Self::new(animation)
    }
}

impl From<Name> for Clip {
    fn from(animation: Name) -> Self {
        Self::new(animation)
    }
}

impl From<Handle<Model3d>> for Clip {
    fn from(file: Handle<Model3d>) -> Self {
        Self::of_file(file)
    }
}
