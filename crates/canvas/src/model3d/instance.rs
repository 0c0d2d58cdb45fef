use glam::{Affine3A, Quat};
use greenroom_abstractions::{AssetLookup, AssetRef, HandleError};
use greenroom_media::{LocalPose, Model3d, Name, portable_quat};

use super::{LoadedModels, PoseSource, Posing, buffers::Buffers};
use crate::DrawError;

/// One copy of a model in a pose, to change, to ask where its joints are, and to
/// [draw](crate::Canvas::draw_instance). Make one whenever it is needed: it is not state, and once
/// the first few have been made it allocates nothing.
///
/// A change that names something that the model lacks is left out, and is reported by the frame or
/// by [`check`](Self::check).
#[must_use = "an instance is not seen until `Canvas::draw_instance` draws it"]
pub struct ModelInstance<'a> {
    pub(super) model: Result<&'a Model3d, HandleError>,
    pub(super) label: Name,
    pub(super) transform: Affine3A,
    pub(super) buffers: Buffers,
    pub(super) error: Option<DrawError>,
}

impl<'a> ModelInstance<'a> {
    /// Poses a model that `transform` places in the world. A game calls `model_instance` on its
    /// context or its canvas instead.
    pub fn new(
        assets: &'a dyn AssetLookup,
        model: impl Into<AssetRef<'a, Model3d>>,
        transform: Affine3A,
        source: impl PoseSource,
    ) -> Self {
        Self::posed(assets, model.into(), transform, &source)
    }

    fn posed(
        assets: &'a dyn AssetLookup,
        model: AssetRef<'a, Model3d>,
        transform: Affine3A,
        source: &dyn PoseSource,
    ) -> Self {
        let (label, mut buffers) = (DrawError::label(&model), Buffers::take());
        let model = model.get(assets).map(|model| &**model);
        let Buffers { pose, spare, .. } = &mut buffers;
        let error = match &model {
            Ok(model) => {
                pose.reset(model);
                let assets = LoadedModels(assets);
                let posed = source.pose(&mut Posing { model, label, assets, pose, spare });
                posed.and_then(|()| fits(pose, model, label)).err().inspect(|_| pose.reset(model))
            }
            Err(error) => {
                pose.copy_from(&LocalPose::default());
                Some(error.clone().into())
            }
        };
        Self { model, label, transform, buffers, error }
    }

    /// Turns a joint about its own origin, on top of its pose. The rotation is in the model's axes,
    /// so a turn about Y looks sideways however the rig's bones are laid out.
    pub fn turn(&mut self, joint: &str, rotation: Quat) -> &mut Self {
        let (model, node) = match self.find(joint) {
            Ok(found) => found,
            Err(error) => return self.fail(|| error),
        };
        if !rotation.is_finite() {
            return self.fail(|| DrawError::not_finite(format_args!("the turn of `{joint}`")));
        }
        let transforms = self.buffers.pose.transforms_mut();
        let ancestors = std::iter::successors(model.parent(node), |&it| model.parent(it));
        let parent = ancestors.fold(Quat::IDENTITY, |inner, outer| {
            portable_quat::mul(transforms[outer].rotation, inner)
        });
        let turns = [rotation, parent, transforms[node].rotation];
        let turned = turns.into_iter().fold(parent.conjugate(), portable_quat::mul);
        transforms[node].rotation = portable_quat::normalize(turned);
        self
    }

    /// From the space of a joint, or of any other node, to the world: the transform for a prop there.
    pub fn joint(&self, name: &str) -> Result<Affine3A, DrawError> {
        let (model, node) = self.find(name)?;
        Ok(self.transform * self.buffers.pose.transform_in_model(model, node))
    }

    /// The pose so far.
    pub fn pose(&self) -> &LocalPose {
        &self.buffers.pose
    }

    /// The first thing that had to be left out, if any.
    pub fn check(&self) -> Result<(), DrawError> {
        self.error.clone().map_or(Ok(()), Err)
    }

    fn find(&self, name: &str) -> Result<(&'a Model3d, usize), DrawError> {
        let model = self.model.clone()?;
        let node =
            model.find_node(name).ok_or_else(|| DrawError::no_node(self.label, model, name))?;
        Ok((model, node))
    }

    #[cold]
    pub(super) fn fail(&mut self, error: impl FnOnce() -> DrawError) -> &mut Self {
        self.error.get_or_insert_with(error);
        self
    }
}

fn fits(pose: &LocalPose, model: &Model3d, label: Name) -> Result<(), DrawError> {
    let (ours, theirs) = (pose.transforms().len(), model.node_count());
    if ours == theirs {
        return Ok(());
    }
    let problem = format!("a pose of {ours} nodes does not fit the {theirs} of `{label}`");
    Err(DrawError::refused(problem, "start from `pose.reset(model)`"))
}
