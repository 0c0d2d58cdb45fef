//! Finds the clips and joints that an animator names.

use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::{AssetData, Handle, HandleError};
use greenroom_media::{Animation, Model3d, Name};

use crate::{AnimationError, Clip};

/// Where an animator finds its model and its files of clips: a game's `Context` or `Assets`, or a
/// model that was made in code.
pub trait ModelLookup {
    /// A loaded model.
    fn loaded_model(&self, handle: Handle<Model3d>) -> Result<&Model3d, HandleError> {
        Err(HandleError::NotLoaded(handle.name()))
    }

    /// The model of an animator that names none.
    fn default_model(&self) -> Option<&Model3d> {
        None
    }
}

impl ModelLookup for Model3d {
    fn default_model(&self) -> Option<&Model3d> {
        Some(self)
    }
}

impl ModelLookup for Arc<Model3d> {
    fn default_model(&self) -> Option<&Model3d> {
        Some(self)
    }
}

impl ModelLookup for BTreeMap<Name, AssetData> {
    fn loaded_model(&self, handle: Handle<Model3d>) -> Result<&Model3d, HandleError> {
        Ok(handle.get(self)?)
    }
}

/// A model, with what a message calls it.
#[derive(Clone, Copy)]
pub(crate) struct Labelled<'a> {
    pub(crate) model: &'a Model3d,
    pub(crate) label: Name,
}

impl Labelled<'_> {
    pub(crate) fn joint(&self, name: Name) -> Result<usize, AnimationError> {
        let unknown =
            || AnimationError::unknown(self.label, "joint", name, self.model.node_names());
        self.model.find_node(&name).ok_or_else(unknown)
    }
}

/// An animator's own model, and the way to other files.
#[derive(Clone, Copy)]
pub(crate) struct Models<'a> {
    pub(crate) own: Labelled<'a>,
    lookup: &'a dyn ModelLookup,
}

/// A clip's keyframes, and the file whose nodes they count.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) file: Labelled<'a>,
    pub(crate) animation: &'a Animation,
}

impl<'a> Models<'a> {
    pub(crate) fn new(
        lookup: &'a dyn ModelLookup,
        model: Option<Handle<Model3d>>,
    ) -> Result<Self, AnimationError> {
        let own = match model {
            Some(handle) => Labelled { model: lookup.loaded_model(handle)?, label: handle.name() },
            None => Labelled {
                model: lookup.default_model().ok_or(AnimationError::NoModel)?,
                label: const { Name::new("(the model)") },
            },
        };
        Ok(Self { own, lookup })
    }

    pub(crate) fn find(&self, clip: &Clip) -> Result<Source<'a>, AnimationError> {
        let file = match clip.file {
            Some(file) => Labelled { model: self.lookup.loaded_model(file)?, label: file.name() },
            None => self.own,
        };
        let all = file.model.animations();
        let animation = clip.animation.map_or(all.first(), |name| file.model.animation(&name));
        let animation = animation.ok_or_else(|| {
            let name = clip.animation.unwrap_or(Name::new("0"));
            AnimationError::unknown(file.label, "animation", name, all.iter().map(Animation::name))
        })?;
        Ok(Source { file, animation })
    }
}
