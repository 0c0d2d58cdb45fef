use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a scene is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SceneState {
    /// A switch has named it.
    Created,
    /// The scene is declaring what it needs.
    Setup,
    /// The scene's assets are on their way, while the current scene keeps running.
    AssetsLoading,
    /// The scene's `enter` is running.
    Entering,
    /// The scene is on the stack, covered or not.
    Ready,
    /// A switch is taking it off the stack.
    Leaving,
    /// The scene is gone.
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
