use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a scene is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SceneState {
    /// A switch has named it.
    Created,
    /// It is declaring what it needs.
    Setup,
    /// Its assets are on their way, while the current scene keeps running.
    AssetsLoading,
    /// Its `enter` is running.
    Entering,
    /// It is on the stack, covered or not.
    Ready,
    /// A switch is taking it off the stack.
    Leaving,
    /// It is gone.
    Disposed,
}

impl SceneState {
    /// The table of allowed moves: the states that may follow this one.
    pub const fn moves(self) -> &'static [Self] {
        match self {
            Self::Created => &[Self::Setup, Self::Disposed],
            Self::Setup => &[Self::AssetsLoading, Self::Disposed],
            Self::AssetsLoading => &[Self::Entering, Self::Disposed],
            Self::Entering => &[Self::Ready, Self::Disposed],
            Self::Ready => &[Self::Leaving],
            Self::Leaving => &[Self::Ready, Self::Disposed],
            Self::Disposed => &[],
        }
    }
}

impl fmt::Display for SceneState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
