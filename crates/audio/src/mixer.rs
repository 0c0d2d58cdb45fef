use std::{convert::Infallible, sync::Arc};

use greenroom_abstractions::{AssetLookup, Cue, Mix, Owner, Volumes};
use greenroom_media::{Name, Resident, Sound};
use kira::{sound::static_sound::StaticSoundData, track::TrackHandle};

use crate::{
    NoSpeakers,
    group::Group,
    output::Output,
    units::glide,
    voice::{self, Voice},
};

/// Plays a game's sounds and music, each in its group.
///
/// There can be 128 groups, with 128 sounds at once in each. A sound past that is not played, and
/// nor is one that is not loaded.
pub struct Mixer {
    music: Option<Voice>,
    effects: Vec<(Owner, Voice)>,
    /// The first is the master, which holds the others.
    groups: Vec<Group>,
    volumes: Volumes,
    converted: Resident<Sound, StaticSoundData>,
    output: Output,
}

impl Mixer {
    /// A mixer that plays on the system's sound device.
    pub fn speakers() -> Result<Self, NoSpeakers> {
        Output::speakers().map(Self::new)
    }

    /// A mixer that needs no device, and in which time passes only in [`render`](Self::render).
    pub fn offline(sample_rate: u32) -> Self {
        Self::new(Output::offline(sample_rate))
    }

    /// Plays a sound once, or until its owner is [silenced](Self::silence).
    pub fn play(&mut self, owner: Owner, cue: Cue, assets: &dyn AssetLookup) {
        let Ok(sound) = cue.sound.get(assets) else { return };
        let voice = self.start(cue, sound, false);
        self.effects.extend(voice.map(|voice| (owner, voice)));
    }

    /// Fades out all that this owner is playing.
    pub fn silence(&mut self, owner: Owner) {
        self.effects.retain(|(other, _)| *other != owner);
    }

    /// Makes the music and the volumes what the game now says. Call it once a frame.
    pub fn follow(&mut self, mix: Mix, assets: &dyn AssetLookup) {
        if let Some(volumes) = mix.volumes.filter(|&volumes| *volumes != self.volumes) {
            self.volumes.clone_from(volumes);
            self.groups.iter_mut().for_each(|group| group.follow(volumes));
        }
        let wanted = mix.music.and_then(|cue| Some((cue, cue.sound.get(assets).ok()?)));
        match (&mut self.music, wanted) {
            (Some(voice), Some((cue, sound))) if voice.continues_as(cue, sound) => {
                voice.glide_to(cue)
            }
            _ => self.music = wanted.and_then(|(cue, sound)| self.start(cue, sound, true)),
        }
        self.effects.retain(|(_, voice)| !voice.is_over());
        self.converted.sweep(drop);
    }

    /// Holds every sound where it is, or lets them all go on.
    pub fn set_paused(&mut self, paused: bool) {
        let master = &mut self.groups[0].track;
        if paused { master.pause(glide(0.0)) } else { master.resume(glide(0.0)) }
    }

    /// The next left and right samples of an [`offline`](Self::offline) mixer. Any other has none.
    pub fn render(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        self.output.render(seconds)
    }

    fn new((output, master): (Output, TrackHandle)) -> Self {
        let (music, effects, volumes, converted) = Default::default();
        Self { music, effects, groups: vec![Group::master(master)], volumes, converted, output }
    }

    fn start(&mut self, cue: Cue, sound: &Arc<Sound>, is_music: bool) -> Option<Voice> {
        // A loop of no frames would never end a turn.
        if sound.frames.is_empty() {
            return None;
        }
        let convert = |sound: &Sound| Ok::<_, Infallible>(voice::convert(sound));
        let Ok(data) = self.converted.get_or_upload(sound, convert);
        let (data, usual_group) = match is_music {
            true => (data.loop_region(..), Volumes::MUSIC),
            false => (data.clone(), Volumes::EFFECTS),
        };
        Voice::start(&mut self.group(cue.group.unwrap_or(usual_group))?.track, cue, sound, &data)
    }

    fn group(&mut self, name: Name) -> Option<&mut Group> {
        if self.groups.iter().all(|group| group.name != name) {
            let group = self.groups[0].add(name, &self.volumes)?;
            self.groups.push(group);
        }
        self.groups.iter_mut().find(|group| group.name == name)
    }
}
