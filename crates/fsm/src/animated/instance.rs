use greenroom_animation::{Animator, RootMotion};
use greenroom_canvas::{DrawError, PoseSource, Posing};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{
    Parameter,
    instance::{from_map, is_within, to_map},
};

/// Where one character has got to in an [`AnimationMachine`](crate::AnimationMachine). It is plain
/// data that outlives changes to the file, and a canvas takes it as a pose.
///
/// The default has not started, and is drawn at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnimationInstance {
    /// From the base up.
    pub(super) states: Vec<LayerState>,
    #[serde(serialize_with = "to_map", deserialize_with = "from_map")]
    pub(super) parameters: Vec<(Name, Parameter)>,
    pub(super) animator: Animator,
    pub(super) events: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LayerState {
    pub(super) layer: Name,
    pub(super) state: Name,
    pub(super) time: f64,
}

impl AnimationInstance {
    /// The full name of the base layer's state, once it has started.
    pub fn state(&self) -> Option<Name> {
        self.layer_state(&Animator::BASE)
    }

    /// The full name of a layer's state.
    pub fn layer_state(&self, layer: &str) -> Option<Name> {
        self.states.iter().find(|it| it.layer == layer).map(|it| it.state)
    }

    /// Whether any layer is in the state of this full name, or in one of that state's sub-states.
    pub fn is_in(&self, state: &str) -> bool {
        self.states.iter().any(|it| is_within(&it.state, state))
    }

    /// The value of a parameter, once it has started.
    pub fn get(&self, parameter: impl Into<Name>) -> Option<Parameter> {
        let parameter = parameter.into();
        self.parameters.iter().find(|(name, _)| *name == parameter).map(|&(_, value)| value)
    }

    /// The events of the last step: those of its transitions, and then those of its clips.
    pub fn events(&self) -> &[Name] {
        &self.events
    }

    /// Whether the last step fired this event.
    pub fn fired(&self, event: &str) -> bool {
        self.events.iter().any(|fired| *fired == event)
    }

    /// How far the last step carried the character.
    pub fn root_motion(&self) -> RootMotion {
        self.animator.root_motion()
    }

    /// What it is playing.
    pub fn animator(&self) -> &Animator {
        &self.animator
    }
}

impl PoseSource for AnimationInstance {
    fn pose(&self, posing: &mut Posing<'_>) -> Result<(), DrawError> {
        self.animator.pose(posing)
    }
}
