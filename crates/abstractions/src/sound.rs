//! What a game asks to be heard.

use std::collections::BTreeMap;

use greenroom_media::{Name, Sound};
use serde::{Deserialize, Serialize};

use crate::Handle;

/// A sound, and how to play it. A bare handle converts into one.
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
}

impl Cue {
    /// The sound as it was recorded.
    pub const fn of(sound: Handle<Sound>) -> Self {
        Self { sound, volume: 1.0, speed: 1.0, pan: 0.0, fade: 0.0, group: None }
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

    /// Puts it in another group of the [`Volumes`] than `effects` or `music`.
    pub fn group(self, group: impl Into<Name>) -> Self {
        Self { group: Some(group.into()), ..self }
    }
}

impl From<Handle<Sound>> for Cue {
    fn from(sound: Handle<Sound>) -> Self {
        Self::of(sound)
    }
}

/// How loud each group of sounds is, from 0 to 1. A group that has not been set is at 1.
///
/// In a game it is a model: register it with `Game::model`, and save it with the player's options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Volumes(BTreeMap<Name, Fader>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fader {
    volume: f32,
    seconds: f32,
}

impl Volumes {
    /// The group that holds all the others.
    pub const MASTER: Name = Name::new("master");
    /// Where music goes, unless its [`Cue`] says otherwise.
    pub const MUSIC: Name = Name::new("music");
    /// Where every other sound goes, unless its [`Cue`] says otherwise.
    pub const EFFECTS: Name = Name::new("effects");

    /// The volume that a group has, or is fading to.
    pub fn get(&self, group: impl Into<Name>) -> f32 {
        self.0.get(&group.into()).map_or(1.0, |fader| fader.volume)
    }

    /// How many seconds the group's last change takes.
    pub fn fade_time(&self, group: impl Into<Name>) -> f32 {
        self.0.get(&group.into()).map_or(0.0, |fader| fader.seconds)
    }

    /// Changes a group's volume at once, also for the sounds that are playing.
    pub fn set(&mut self, group: impl Into<Name>, volume: f32) {
        self.fade(group, volume, 0.0);
    }

    /// The same, over so many seconds.
    pub fn fade(&mut self, group: impl Into<Name>, volume: f32, seconds: f32) {
        let volume = if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        self.0.insert(group.into(), Fader { volume, seconds });
    }
}

/// What should be heard for as long as the game stays as it is. It follows from the game's state,
/// so it is right after a load, a rewind or a reload.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Mix<'a> {
    /// What loops.
    pub music: Option<Cue>,
    /// The volumes, if the game has any.
    pub volumes: Option<&'a Volumes>,
}
