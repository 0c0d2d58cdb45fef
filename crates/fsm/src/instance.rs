use std::collections::BTreeMap;

use greenroom_media::Name;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Parameter, Playhead, graph::StateId};

/// Where one user of a [`Machine`](crate::Machine) has got to.
///
/// The default has not started: its first update enters the machine's first state. It is stored
/// by the names of its state and parameters, so it outlives changes to the definition.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Instance {
    pub(crate) state: Option<Name>,
    pub(crate) time: f64,
    pub(crate) playhead: Playhead,
    pub(crate) frame: Option<u32>,
    /// In order of name, as the machine's are.
    #[serde(serialize_with = "to_map", deserialize_with = "from_map")]
    pub(crate) parameters: Vec<(Name, Parameter)>,
    /// Where `state` was in the machine last time. It is checked before it is believed.
    #[serde(skip)]
    pub(crate) state_hint: StateId,
}

impl Instance {
    /// The full name of the current state, such as `attack.left`, once it has started.
    pub fn state(&self) -> Option<Name> {
        self.state
    }

    /// Whether it is in the state of this full name, or in one of that state's sub-states.
    pub fn is_in(&self, state: &str) -> bool {
        self.state.is_some_and(|current| is_within(&current, state))
    }

    /// The atlas index of the frame to draw, if the state plays a clip.
    pub fn frame(&self) -> Option<u32> {
        self.frame
    }

    /// The seconds since the current state was entered.
    pub fn time(&self) -> f32 {
        self.time as f32
    }

    /// The value of a parameter, once it has started.
    pub fn get(&self, parameter: impl Into<Name>) -> Option<Parameter> {
        let parameter = parameter.into();
        self.parameters.iter().find(|(name, _)| *name == parameter).map(|&(_, value)| value)
    }
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.state, it.time, it.playhead, it.frame);
        place(self) == place(other) && self.parameters == other.parameters
    }
}

/// Whether a state is `outer` or one of its sub-states, by their full names.
pub(crate) fn is_within(state: &str, outer: &str) -> bool {
    state.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub(crate) fn to_map<S: Serializer>(
    parameters: &[(Name, Parameter)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(parameters.iter().copied())
}

pub(crate) fn from_map<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<(Name, Parameter)>, D::Error> {
    BTreeMap::deserialize(input).map(Vec::from_iter)
}
