use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// Who holds an asset, a subscription or a timer. They end when their owner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Owner {
    /// The name of the scene or component.
    pub name: Name,
    /// Which scene of that name, counted from 1. A component, of which there is only one, has 0.
    pub instance: u64,
}

impl Owner {
    /// An owner of which there is only one.
    pub fn named(name: impl Into<Name>) -> Self {
        Self { name: name.into(), instance: 0 }
    }
}

impl fmt::Display for Owner {
    /// Writes `physics` for a component and `level#3` for a scene.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.instance {
            0 => write!(f, "{}", self.name),
            instance => write!(f, "{}#{instance}", self.name),
        }
    }
}
