use greenroom_abstractions::Handle;
use greenroom_media::{Model3d, Name};
use serde::{Deserialize, Serialize};

use crate::{
    AnimationError, BlendPoint, Layer, ModelLookup, Motion, RootJoint, RootMotion, finite,
    is_default, mask::Mask, models::Models, root::Root, track::Step,
};

/// What one character is playing. It is plain data, for a scene's field or a component, and a canvas
/// takes it as a pose.
///
/// The default names no model, for one that is made in code and lent to [`advance`](Self::advance).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animator {
    pub(crate) model: Option<Handle<Model3d>>,
    pub(crate) base: Layer,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) layers: Vec<Layer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) root_joint: Option<RootJoint>,
    #[serde(default, skip_serializing_if = "is_default")]
    root_motion: RootMotion,
    #[serde(default, skip_serializing_if = "is_default")]
    events: Vec<Name>,
}

impl Animator {
    /// The name of the lowest layer, which covers the whole body and is always there.
    pub const BASE: Name = Name::new("base");

    /// An animator of this model, which plays nothing yet.
    pub fn new(model: Handle<Model3d>) -> Self {
        Self { model: Some(model), ..Self::default() }
    }

    /// Adds a layer on top.
    #[must_use]
    pub fn with_layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Takes a joint's movement out of the pose, and gives it as [`root_motion`](Self::root_motion).
    #[must_use]
    pub fn with_root_motion(self, joint: RootJoint) -> Self {
        Self { root_joint: Some(joint), ..self }
    }

    /// [`Layer::play`] on the base layer. The first motion shows at once.
    pub fn play(&mut self, motion: impl Into<Motion>, fade: f32) {
        self.base.play(motion, fade);
    }

    /// [`Layer::restart`] on the base layer.
    pub fn restart(&mut self, motion: impl Into<Motion>, fade: f32) {
        self.base.restart(motion, fade);
    }

    /// [`Layer::set_blend`] on the base layer.
    pub fn set_blend(&mut self, point: impl BlendPoint) {
        self.base.set_blend(point);
    }

    /// [`Layer::set_speed`] on the base layer.
    pub fn set_speed(&mut self, speed: f32) {
        self.base.set_speed(speed);
    }

    /// [`Layer::finished`] of the base layer.
    pub fn finished(&self) -> bool {
        self.base.finished()
    }

    /// The lowest layer.
    pub fn base(&self) -> &Layer {
        &self.base
    }

    /// The layers, from the base up.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.base).chain(&self.layers)
    }

    /// The layer of this name.
    pub fn layer(&self, name: impl Into<Name>) -> Result<&Layer, AnimationError> {
        Ok(self.position(name.into())?.checked_sub(1).map_or(&self.base, |it| &self.layers[it]))
    }

    /// The same, to play on.
    pub fn layer_mut(&mut self, name: impl Into<Name>) -> Result<&mut Layer, AnimationError> {
        let above_base = self.position(name.into())?.checked_sub(1);
        Ok(above_base.map_or(&mut self.base, |it| &mut self.layers[it]))
    }

    fn position(&self, name: Name) -> Result<usize, AnimationError> {
        self.layers().position(|layer| layer.name() == name).ok_or_else(|| {
            let known = self.layers().map(|layer| layer.name().as_str());
            AnimationError::unknown(Name::new("Animator"), "layer", name, known)
        })
    }

    /// Takes the model, the root joint and the layers of another animator, and keeps playing. A
    /// layer that the other lacks fades out over so many seconds, and is then removed.
    pub fn configure_as(&mut self, other: &Self, fade: f32) {
        (self.model, self.root_joint) = (other.model, other.root_joint);
        self.layers.iter_mut().for_each(|layer| layer.is_removed = true);
        let mut next = 0;
        for wanted in &other.layers {
            match self.layers.iter().position(|it| it.is_removed && it.name() == wanted.name()) {
                Some(found) if found >= next => next = found + 1,
                Some(found) => self.layers[found..next].rotate_left(1),
                None => {
                    self.layers.insert(next, Layer::new(wanted.name()));
                    next += 1;
                }
            }
            self.layers[next - 1].configure_as(wanted);
        }
        self.layers.iter_mut().filter(|it| it.is_removed).for_each(|layer| layer.stop(fade));
    }

    /// Checks that the models have its joints, and the clips that it is playing.
    pub fn check(&self, models: &dyn ModelLookup) -> Result<(), AnimationError> {
        self.prepare(models, 0.0).map(drop)
    }

    fn prepare<'a>(
        &self,
        models: &'a dyn ModelLookup,
        seconds: f32,
    ) -> Result<Step<'a>, AnimationError> {
        let models = Models::new(models, self.model)?;
        self.layers().try_for_each(|layer| layer.check(&models))?;
        let root = self.root_joint.map(|joint| Root::new(joint, models.own)).transpose()?;
        Ok(Step { models, root, seconds: finite(seconds).max(0.0) })
    }

    /// Lets time pass, and works out the [events](Self::events) and the
    /// [root motion](Self::root_motion). In a game, `models` is the `Context`.
    pub fn advance(
        &mut self,
        models: &dyn ModelLookup,
        seconds: f32,
    ) -> Result<(), AnimationError> {
        let step = self.prepare(models, seconds)?;
        self.events.clear();
        self.root_motion = RootMotion::default();
        if step.seconds == 0.0 {
            return Ok(());
        }
        self.root_motion = self.base.fade.advance(&step, &mut self.events).weighted;
        for layer in &mut self.layers {
            let heard = self.events.len();
            let travel = layer.fade.advance(&step, &mut self.events);
            if layer.weight == 0.0 {
                self.events.truncate(heard);
            }
            // A layer that replaces the root joint's pose replaces its motion too.
            if let Some(root) = step.root.as_ref().filter(|_| !layer.is_additive)
                && Mask::new(layer, step.models.own).is_ok_and(|mask| mask.contains(root.node))
            {
                let below = self.root_motion.scaled(1.0 - layer.weight * travel.share);
                self.root_motion = below.plus(travel.weighted.scaled(layer.weight));
            }
        }
        self.layers.retain(|layer| !(layer.is_removed && layer.is_silent()));
        Ok(())
    }

    /// The events of the last step: those of each layer in their order, from the base up.
    pub fn events(&self) -> &[Name] {
        &self.events
    }

    /// Whether the last step fired this event.
    pub fn fired(&self, event: &str) -> bool {
        self.events.iter().any(|fired| *fired == event)
    }

    /// How far the last step carried the character.
    pub fn root_motion(&self) -> RootMotion {
        self.root_motion
    }
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            model: None,
            base: Layer::without_tracks(Self::BASE),
            layers: Vec::new(),
            root_joint: None,
            root_motion: RootMotion::default(),
            events: Vec::new(),
        }
    }
}
