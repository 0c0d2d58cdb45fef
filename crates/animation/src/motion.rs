use glam::Vec2;
use greenroom_media::Playback;
use serde::{Deserialize, Serialize};

use crate::{BlendPoint, Clip, finite, is_default, list::List};

/// What a layer plays: one clip or a blend of several, and how. A name, a [`Clip`] or a file's
/// handle converts into one that loops. The default plays nothing, so the layers below show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Motion {
    /// Each with its place in the blend.
    pub(crate) clips: List<(Clip, Vec2)>,
    pub(crate) speed: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) at: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) smooth: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) playback: Playback,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) reverse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) keeps_root: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) start: Start,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Start {
    #[default]
    Beginning,
    Phase(f32),
    Synced,
}

impl Motion {
    /// The most clips that a blend may have.
    pub const MAX_CLIPS: usize = 16;

    /// Clips at places on a line or a plane, such as speeds. Those near [the point](Self::at) are
    /// mixed, and all go through their cycles together. This allocates, and cloning it does not.
    pub fn blend<C: Into<Clip>, P: BlendPoint>(clips: impl IntoIterator<Item = (C, P)>) -> Self {
        let clips = clips.into_iter().map(|(clip, place)| (clip.into(), place.to_point()));
        Self { clips: clips.collect(), ..Self::default() }
    }

    /// Sets the point of a blend.
    pub fn at(self, point: impl BlendPoint) -> Self {
        Self { at: point.to_point(), ..self }
    }

    /// Has a blend lag behind its point by about so many seconds, so a sudden change is not a jump.
    pub fn smooth(self, seconds: f32) -> Self {
        Self { smooth: finite(seconds).max(0.0), ..self }
    }

    /// Plays it so many times as fast: at 0 it holds still, and below that it goes backwards.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: finite(speed), ..self }
    }

    /// Plays it once, and holds its last pose.
    pub fn once(self) -> Self {
        self.playback(Playback::Once)
    }

    /// Says what happens at its end.
    pub fn playback(self, playback: Playback) -> Self {
        Self { playback, ..self }
    }

    /// Plays it from its end to its start.
    pub fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// Starts it this far through, from 0 to 1, with no event for what it skips.
    pub fn from_phase(self, phase: f32) -> Self {
        Self { start: Start::Phase(finite(phase).clamp(0.0, 1.0)), ..self }
    }

    /// Starts it as far through as the motion that it replaces, and keeps both in step as they fade.
    pub fn synced(self) -> Self {
        Self { start: Start::Synced, ..self }
    }

    /// Leaves the root joint's movement in the pose, so it gives no root motion.
    pub fn without_root_motion(self) -> Self {
        Self { keeps_root: true, ..self }
    }

    pub(crate) fn has_same_clips(&self, other: &Self) -> bool {
        self.clips.len() == other.clips.len()
            && self.clips.iter().zip(&*other.clips).all(|(a, b)| a.0.has_same_source(&b.0))
    }

    pub(crate) fn goes_backwards(&self) -> bool {
        self.reverse != (self.speed < 0.0)
    }
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            clips: List::Empty,
            speed: 1.0,
            at: Vec2::ZERO,
            smooth: 0.0,
            playback: Playback::Loop,
            reverse: false,
            keeps_root: false,
            start: Start::Beginning,
        }
    }
}

impl<C: Into<Clip>> From<C> for Motion {
    fn from(clip: C) -> Self {
        Self { clips: List::One((clip.into(), Vec2::ZERO)), ..Self::default() }
    }
}
