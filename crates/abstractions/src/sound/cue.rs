use glam::{Vec2, Vec3};
use greenroom_media::{Name, Sound};
use serde::{Deserialize, Serialize};

use crate::Handle;

/// A sound, and how to play it. A bare handle converts into one.
// A field that is not set is not saved, so that older recordings keep their checksums.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Cue {
    /// What is played.
    pub sound: Handle<Sound>,
    /// See [`volume`](Self::volume()).
    pub volume: f32,
    /// See [`speed`](Self::speed()).
    pub speed: f32,
    /// See [`pan`](Self::pan()).
    pub pan: f32,
    /// See [`fade`](Self::fade()).
    pub fade: f32,
    /// See [`group`](Self::group()).
    pub group: Option<Name>,
    /// See [`at`](Self::at) and [`at_3d`](Self::at_3d).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Vec3>,
    /// See [`range`](Self::range()).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[f32; 2]>,
    /// See [`max_copies`](Self::max_copies()).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_copies: Option<u32>,
    /// See [`intro`](Self::intro()).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intro: Option<Handle<Sound>>,
    /// How long the intro is. A game notes it for music, which can outlast the owner of its intro.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intro_seconds: Option<f64>,
    /// See [`loop_start`](Self::loop_start()).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loop_start: Option<f64>,
    /// See [`loop_end`](Self::loop_end()).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loop_end: Option<f64>,
}

impl Cue {
    /// The sound as it was recorded.
    pub const fn of(sound: Handle<Sound>) -> Self {
        Self {
            sound,
            volume: 1.0,
            speed: 1.0,
            pan: 0.0,
            fade: 0.0,
            group: None,
            position: None,
            range: None,
            max_copies: None,
            intro: None,
            intro_seconds: None,
            loop_start: None,
            loop_end: None,
        }
    }

    /// Multiplies its amplitude, by 0 to 4.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Multiplies its speed, and so its pitch, by 1/16 to 16.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Moves it from the middle to the left, at -1, or to the right, at 1.
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Fades it in over so many seconds, and out when it is ended early.
    pub const fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// Puts it in another group of the [`Volumes`](crate::Volumes) than `effects` or `music`.
    pub fn group(self, group: impl Into<Name>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Places it in a 2D world, where an [`AudioListener`](crate::AudioListener) hears it in mono.
    pub const fn at(self, position: Vec2) -> Self {
        self.at_3d(Vec3::new(position.x, position.y, 0.0))
    }

    /// Places it in a 3D world.
    pub const fn at_3d(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Gives a placed sound a [range](crate::AudioListener::range()) other than its listener's.
    pub const fn range(self, near: f32, far: f32) -> Self {
        Self { range: Some([near, far]), ..self }
    }

    /// Lets at most so many copies of this sound be heard at once, which are the nearest. Among
    /// effects that are equally near, a new one takes the place of the oldest.
    pub const fn max_copies(self, count: u32) -> Self {
        Self { max_copies: Some(count), ..self }
    }

    /// Plays another sound first, once and without a gap. The two must have one sample rate.
    pub const fn intro(self, intro: Handle<Sound>) -> Self {
        Self { intro: Some(intro), ..self }
    }

    /// When it loops, it goes back to so many seconds into the sound, rounded to a frame. What comes
    /// before is heard once.
    pub const fn loop_start(self, seconds: f64) -> Self {
        Self { loop_start: Some(seconds), ..self }
    }

    /// When it loops, it goes back from so many seconds into the sound, and not from its end.
    pub const fn loop_end(self, seconds: f64) -> Self {
        Self { loop_end: Some(seconds), ..self }
    }

    /// The [`speed`](Self::speed()) at which it really plays, whatever number was given.
    pub const fn playback_rate(&self) -> f32 {
        if self.speed.is_nan() { 1.0 } else { self.speed.clamp(1.0 / 16.0, 16.0) }
    }
}

impl From<Handle<Sound>> for Cue {
    fn from(sound: Handle<Sound>) -> Self {
        Self::of(sound)
    }
}
