//! Lends models to animators, and loads the state machines that drive them.

use std::sync::Arc;

use greenroom_abstractions::{Bytes, Handle, HandleError, Result};
use greenroom_animation::ModelLookup;
use greenroom_fsm::AnimationMachine;
use greenroom_media::{Model3d, Name};

use super::{Assets, FromAsset};
use crate::Context;

impl ModelLookup for Assets {
    fn loaded_model(&self, handle: Handle<Model3d>) -> Result<&Model3d, HandleError> {
        Ok(handle.get(&self.loaded)?)
    }
}

impl ModelLookup for Context {
    fn loaded_model(&self, handle: Handle<Model3d>) -> Result<&Model3d, HandleError> {
        self.assets.loaded_model(handle)
    }
}

impl FromAsset for AnimationMachine {
    type Source = Bytes;

    fn from_asset(name: Name, bytes: &Arc<Bytes>) -> Result<Self> {
        Ok(Self::from_json(&name, &bytes.0)?)
    }

    fn check_with(&self, changed: Name, assets: &Assets) -> Result {
        if changed == self.name() || self.models().any(|model| model.name() == changed) {
            self.check(assets)?;
        }
        Ok(())
    }
}
