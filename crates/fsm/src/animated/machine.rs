use std::{fmt, sync::Arc};

use greenroom_abstractions::Handle;
use greenroom_animation::ModelLookup;
use greenroom_media::{Model3d, Name};

use super::{AnimationInstance, AnimationUpdate, Definition, StepError};
use crate::{DefinitionError, define::animated};

/// A state machine from a JSON file, whose states play a 3D model's clips. Cloning it is cheap.
///
/// A game loads one with a `Handle<Derived<AnimationMachine>>`, which follows each edit of the file,
/// and refuses one that does not fit the models.
#[derive(Clone)]
pub struct AnimationMachine(Arc<Definition>);

impl AnimationMachine {
    /// Reads a file. What it asks of its models is left to [`check`](Self::check).
    pub fn from_json(file_name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, DefinitionError> {
        animated::read(file_name, bytes.as_ref()).map(|definition| Self(Arc::new(definition)))
    }

    /// Checks that its models are loaded, and have every clip and joint that it names.
    pub fn check(&self, models: &dyn ModelLookup) -> Result<(), DefinitionError> {
        self.0.needs.check(self.0.name, models)
    }

    /// The name of its file.
    pub fn name(&self) -> Name {
        self.0.name
    }

    /// Its model, and then the file of each clip that has one.
    pub fn models(&self) -> impl Iterator<Item = Handle<Model3d>> {
        self.0.needs.files()
    }

    /// Begins an update, in which several parameters change together.
    pub fn update<'i>(&self, instance: &'i mut AnimationInstance) -> AnimationUpdate<'_, 'i> {
        AnimationUpdate::new(&self.0, instance)
    }

    /// An update that changes no parameter.
    pub fn step(
        &self,
        instance: &mut AnimationInstance,
        models: &dyn ModelLookup,
        seconds: f32,
    ) -> Result<(), StepError> {
        self.update(instance).step(models, seconds)
    }
}

impl fmt::Debug for AnimationMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnimationMachine").field(&self.name()).finish()
    }
}
