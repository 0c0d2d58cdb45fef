use serde::{Deserialize, Serialize};

/// A flip-book animation: frames of an atlas, each shown for a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// The frames, in the order the artist drew them.
    pub frames: Vec<ClipFrame>,
    /// How they are played.
    #[serde(default)]
    pub playback: Playback,
    /// Whether play starts from the last frame.
    #[serde(default)]
    pub reverse: bool,
}

/// One step of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipFrame {
    /// The frame's index in its atlas.
    pub index: u32,
    /// How long it is shown.
    pub seconds: f32,
}

/// What a [`Clip`] does when it reaches its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Playback {
    /// Starts again.
    #[default]
    Loop,
    /// Stays on its final frame.
    Once,
    /// Turns round, showing each end once.
    PingPong,
}
