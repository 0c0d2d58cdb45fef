//! Works out an animator's pose.

use greenroom_abstractions::{Handle, HandleError};
use greenroom_canvas::{DrawError, LoadedModels, PoseSource, Posing};
use greenroom_media::{LocalPose, Model3d};

use crate::{
    AnimationError, Animator, Layer, ModelLookup,
    blend::Mix,
    mask::Mask,
    models::{Labelled, Models, Source},
    root::Root,
};

/// The model that is drawn need not be the animator's own: joints are matched by name.
impl PoseSource for Animator {
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError> {
        let drawn = Labelled { model: posing.model, label: posing.label };
        let lookup = Lookup { assets: posing.assets, drawn: posing.model };
        let root = self.root_joint.map(|joint| Root::new(joint, drawn)).transpose()?;
        let sampler = Sampler { models: Models::new(&lookup, self.model)?, drawn, root };

        posing.spare.resize_with(posing.spare.len().max(4), LocalPose::default);
        let [scratch, spare @ ..] = posing.spare.first_chunk_mut::<4>().expect("it has grown");
        sampler.mix(&self.base, Frame::Current, drawn.model.rest_pose(), posing.pose, scratch)?;
        for layer in self.layers.iter().filter(|it| it.weight > 0.0 && !it.is_silent()) {
            let laid = sampler.lay(layer, posing.pose, spare, scratch);
            // A layer that an edit has removed may name joints that went with it.
            if !layer.is_removed {
                laid?;
            }
        }
        Ok(self.layers().try_for_each(|layer| layer.check(&sampler.models))?)
    }
}

struct Lookup<'a> {
    assets: LoadedModels<'a>,
    drawn: &'a Model3d,
}

impl ModelLookup for Lookup<'_> {
    fn loaded_model(&self, handle: Handle<Model3d>) -> Result<&Model3d, HandleError> {
        self.assets.get(handle)
    }

    fn default_model(&self) -> Option<&Model3d> {
        Some(self.drawn)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Current,
    First,
}

struct Sampler<'a> {
    models: Models<'a>,
    drawn: Labelled<'a>,
    root: Option<Root<'a>>,
}

impl Sampler<'_> {
    /// Lays one of the upper layers over a pose.
    fn lay(
        &self,
        layer: &Layer,
        pose: &mut LocalPose,
        [mixed, reference, first]: &mut [LocalPose; 3],
        scratch: &mut LocalPose,
    ) -> Result<(), AnimationError> {
        let mask = Mask::new(layer, self.drawn)?;
        let weight = |node| if mask.contains(node) { layer.weight } else { 0.0 };
        if !layer.is_additive {
            mixed.copy_from(pose);
            self.mix(layer, Frame::Current, pose, mixed, scratch)?;
            pose.blend_masked(mixed, weight);
            return Ok(());
        }
        reference.reset(self.drawn.model);
        if let Some(clip) = &layer.reference {
            self.sample(self.models.find(clip)?, 0.0, reference)?;
        }
        mixed.copy_from(reference);
        self.mix(layer, Frame::Current, reference, mixed, scratch)?;
        first.copy_from(reference);
        if layer.reference.is_none() {
            self.mix(layer, Frame::First, reference, first, scratch)?;
        }
        pose.add(mixed, first, weight);
        Ok(())
    }

    /// Mixes a layer's clips into `out`, which starts as `under`: what shows where no clip plays.
    fn mix(
        &self,
        layer: &Layer,
        frame: Frame,
        under: &LocalPose,
        out: &mut LocalPose,
        scratch: &mut LocalPose,
    ) -> Result<(), AnimationError> {
        let mut total = 0.0;
        for track in layer.fade.tracks.iter().filter(|track| track.weight > 0.0) {
            let Mix(parts) = Mix::new(&track.motion, track.point(), &self.models);
            if track.motion.clips.is_empty() {
                total += track.weight;
                out.blend(under, track.weight / total);
            }
            for part in &parts {
                let (weight, is_first) = (track.weight * part.weight, total == 0.0);
                let into = if is_first { &mut *out } else { &mut *scratch };
                if !is_first {
                    into.copy_from(under);
                }
                let time = match frame {
                    Frame::Current => part.time(track.playhead.along()),
                    Frame::First => 0.0,
                };
                self.sample(part.source, time, into)?;
                if let Some(root) = self.root.as_ref().filter(|_| !track.motion.keeps_root) {
                    root.remove(part, time, into);
                }
                total += weight;
                if !is_first {
                    out.blend(scratch, weight / total);
                }
            }
        }
        Ok(())
    }

    fn sample(&self, from: Source, time: f32, pose: &mut LocalPose) -> Result<(), AnimationError> {
        let (model, file) = (self.drawn.label, from.file.label);
        pose.sample_from(self.drawn.model, from.file.model, from.animation, time)
            .map_err(|error| AnimationError::Skeleton { model, file, error: error.into() })
    }
}
