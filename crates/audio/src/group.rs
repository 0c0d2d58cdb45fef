use greenroom_abstractions::Volumes;
use greenroom_media::Name;
use kira::track::{TrackBuilder, TrackHandle};

use crate::units::{decibels, glide};

/// A track that follows one of the game's [`Volumes`].
pub(crate) struct Group {
    pub(crate) name: Name,
    pub(crate) track: TrackHandle,
    volume: f32,
}

impl Group {
    pub(crate) fn master(track: TrackHandle) -> Self {
        Self { name: Volumes::MASTER, track, volume: 1.0 }
    }

    /// A group within this one, unless there are too many.
    pub(crate) fn add(&mut self, name: Name, volumes: &Volumes) -> Option<Self> {
        let volume = volumes.get(name);
        let track = self.track.add_sub_track(TrackBuilder::new().volume(decibels(volume))).ok()?;
        Some(Self { name, track, volume })
    }

    pub(crate) fn follow(&mut self, volumes: &Volumes) {
        let volume = volumes.get(self.name);
        if std::mem::replace(&mut self.volume, volume) != volume {
            self.track.set_volume(decibels(volume), glide(volumes.fade_time(self.name)));
        }
    }
}
