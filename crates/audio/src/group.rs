use greenroom_abstractions::{GroupEffects, Mix, Owner, Volumes};
use greenroom_media::Name;
use kira::track::{TrackBuilder, TrackHandle};

use crate::{
    effects::Effects,
    units::{decibels, glide},
};

/// A track for each group that has played something, which follows its volume and effects.
pub(crate) struct Groups {
    /// The first is the master, which holds the others.
    groups: Vec<Group>,
    volumes: Volumes,
    effects: Vec<(Owner, Name, GroupEffects)>,
}

struct Group {
    name: Name,
    track: TrackHandle,
    volume: f32,
    effects: Effects,
}

impl Groups {
    /// `add` makes the master's track.
    pub(crate) fn new(add: impl FnOnce(TrackBuilder) -> TrackHandle) -> Self {
        let mut builder = TrackBuilder::new();
        let effects = Effects::add_to(&mut builder, GroupEffects::NONE);
        let master = Group { name: Volumes::MASTER, track: add(builder), volume: 1.0, effects };
        Self { groups: vec![master], volumes: Volumes::default(), effects: Vec::new() }
    }

    pub(crate) fn master(&mut self) -> &mut TrackHandle {
        &mut self.groups[0].track
    }

    /// A group's track, unless it is new and there are too many.
    pub(crate) fn track(&mut self, name: Name) -> Option<&mut TrackHandle> {
        if self.groups.iter().all(|group| group.name != name) {
            let volume = self.volumes.get(name);
            let mut builder = TrackBuilder::new().volume(decibels(volume));
            let effects = Effects::add_to(&mut builder, effects_on(name, &self.effects));
            let track = self.master().add_sub_track(builder).ok()?;
            self.groups.push(Group { name, track, volume, effects });
        }
        self.groups.iter_mut().find(|group| group.name == name).map(|group| &mut group.track)
    }

    pub(crate) fn follow(&mut self, mix: &Mix) {
        if let Some(volumes) = mix.volumes.filter(|&volumes| *volumes != self.volumes) {
            self.volumes.clone_from(volumes);
        }
        mix.effects.clone_into(&mut self.effects);
        for Group { name, track, volume, effects } in &mut self.groups {
            let wanted = self.volumes.get(*name);
            if std::mem::replace(volume, wanted) != wanted {
                track.set_volume(decibels(wanted), glide(self.volumes.fade_time(*name)));
            }
            effects.follow(effects_on(*name, mix.effects));
        }
    }
}

fn effects_on(group: Name, all: &[(Owner, Name, GroupEffects)]) -> GroupEffects {
    all.iter().rfind(|(_, name, _)| *name == group).map_or(GroupEffects::NONE, |it| it.2)
}
