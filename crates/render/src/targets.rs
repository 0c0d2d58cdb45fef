use std::sync::Arc;

use glam::UVec2;
use greenroom_abstractions::{Refusal, RenderError};
use greenroom_media::{Image, TargetId};

/// A renderer's pictures `P` of one frame's render targets.
///
/// Only a picture that this frame has finished can be read, so none is read while it is drawn, and
/// nothing is left from before a rewind. The last frame's pictures only lend their memory.
pub struct Targets<P> {
    drawn: Vec<(TargetId, UVec2, P)>,
    spare: Vec<(TargetId, UVec2, P)>,
}

impl<P> Targets<P> {
    /// Forgets what the targets hold.
    pub fn begin_passes(&mut self) {
        self.spare.append(&mut self.drawn);
    }

    /// A picture of this size from the last frame, if one is left.
    pub fn reuse(&mut self, size: UVec2) -> Option<P> {
        let index = self.spare.iter().position(|spare| spare.1 == size)?;
        Some(self.spare.remove(index).2)
    }

    /// Makes a target's finished picture readable.
    pub fn finish(&mut self, target: &Image, picture: P) {
        self.drawn.extend(target.target_id().map(|id| (id, target.size(), picture)));
    }

    /// Frees the pictures that this frame had no use for.
    pub fn end_passes(&mut self) {
        self.spare.clear();
    }

    /// The picture of an image that stands for a target, and `None` for any other image.
    pub fn get(&self, image: &Arc<Image>) -> Result<Option<&P>, Refusal> {
        let Some(id) = image.target_id() else { return Ok(None) };
        match self.drawn.iter().rfind(|drawn| (drawn.0, drawn.1) == (id, image.size())) {
            Some((.., picture)) => Ok(Some(picture)),
            None => Err(Refusal::of_image(image)(RenderError::TargetNotDrawn(id.name))),
        }
    }

    /// How many have been drawn.
    pub fn count(&self) -> usize {
        self.drawn.len()
    }
}

impl<P> Default for Targets<P> {
    fn default() -> Self {
        Self { drawn: Vec::new(), spare: Vec::new() }
    }
}
