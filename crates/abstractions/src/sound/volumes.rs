use std::collections::BTreeMap;

use greenroom_media::Name;
use serde::{Deserialize, Serialize};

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
    /// Where music goes, unless its [`Cue`](crate::Cue) says otherwise.
    pub const MUSIC: Name = Name::new("music");
    /// Where every other sound goes, unless its [`Cue`](crate::Cue) says otherwise.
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
