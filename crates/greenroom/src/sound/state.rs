use greenroom_abstractions::{AudioListener, Cue, GroupEffects, LastingSound, Mix, Owner, Volumes};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::{SoundError, SoundId};

const LIMIT: usize = 1024;

/// The game's lasting sounds, and how they are heard.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sounds {
    /// The music that was playing at the end of the last tick.
    tune: Option<LastingSound>,
    lasting: Vec<LastingSound>,
    /// The last serial number.
    started: u64,
    /// Each owner's are together, and only the last owner's count.
    listeners: Vec<(Owner, AudioListener)>,
    effects: Vec<(Owner, Name, GroupEffects)>,
}

impl Sounds {
    pub(crate) fn is_empty(&self) -> bool {
        let Self { tune, started, listeners, effects, .. } = self;
        tune.is_none() && *started == 0 && listeners.is_empty() && effects.is_empty()
    }

    /// Ends the sounds of every other owner.
    pub(crate) fn retain(&mut self, exists: impl Fn(Owner) -> bool) {
        self.lasting.retain(|sound| exists(sound.owner));
        self.listeners.retain(|&(owner, _)| exists(owner));
        self.effects.retain(|&(owner, ..)| exists(owner));
    }

    /// Counts the time since the last tick, and settles what is heard until the next.
    pub(crate) fn advance(
        &mut self,
        dt: f64,
        music: Option<(Owner, Cue)>,
        is_covered: impl Fn(Owner) -> bool,
    ) {
        let advance = |sound: &mut LastingSound, is_held: bool| {
            sound.seconds += f64::from(sound.rate) * dt;
            sound.rate = if is_held { 0.0 } else { sound.cue.playback_rate() };
            sound.length.is_none_or(|length| sound.seconds < length)
        };
        self.lasting.retain_mut(|sound| advance(sound, sound.is_paused || is_covered(sound.owner)));
        self.tune = self.tune_for(music);
        self.tune.iter_mut().for_each(|tune| _ = advance(tune, false));
    }

    pub(crate) fn mix(&self, music: Option<(Owner, Cue)>) -> Mix<'_> {
        let (mut mix, tune) = (Mix::default(), self.tune_for(music));
        (mix.music, mix.music_seconds) = (tune.map(|it| it.cue), tune.map_or(0.0, |it| it.seconds));
        (mix.sounds, mix.effects) = (&self.lasting, &self.effects);
        mix.listeners = self.listeners.chunk_by(|a, b| a.0 == b.0).next_back().unwrap_or_default();
        mix
    }

    pub(crate) fn get(&self, owner: Owner, id: SoundId) -> Option<&LastingSound> {
        self.lasting.iter().find(|sound| is(sound, owner, id))
    }

    pub(crate) fn get_mut(&mut self, owner: Owner, id: SoundId) -> Option<&mut LastingSound> {
        self.lasting.iter_mut().find(|sound| is(sound, owner, id))
    }

    /// Starts a sound in the place of any with its id. One without a length loops.
    pub(crate) fn start(
        &mut self,
        owner: Owner,
        id: SoundId,
        cue: Cue,
        length: Option<f64>,
    ) -> Result<(), SoundError> {
        self.stop(owner, id);
        if self.lasting.len() >= LIMIT {
            return Err(SoundError::TooMany { name: id.name, limit: LIMIT });
        }
        self.started += 1;
        let sound = self.lasting.push_mut(LastingSound::new(owner, id.name, self.started, cue));
        (sound.number, sound.length) = (id.number, length);
        Ok(())
    }

    pub(crate) fn change(&mut self, owner: Owner, id: SoundId, change: impl FnOnce(Cue) -> Cue) {
        if let Some(sound) = self.get_mut(owner, id) {
            *sound = continued(*sound, change(sound.cue));
        }
    }

    pub(crate) fn stop(&mut self, owner: Owner, id: SoundId) {
        self.lasting.retain(|sound| !is(sound, owner, id));
    }

    pub(crate) fn set_listeners(&mut self, owner: Owner, new: impl Iterator<Item = AudioListener>) {
        self.listeners.retain(|&(other, _)| other != owner);
        self.listeners.extend(new.map(|listener| (owner, listener)));
    }

    pub(crate) fn set_effects(&mut self, owner: Owner, group: Name, effects: Option<GroupEffects>) {
        self.effects.retain(|&(other, name, _)| (other, name) != (owner, group));
        self.effects.extend(effects.map(|effects| (owner, group, effects)));
    }

    /// The tune plays on while the music names the same sound, whoever owns that.
    fn tune_for(&self, music: Option<(Owner, Cue)>) -> Option<LastingSound> {
        let (owner, cue) = music?;
        Some(match self.tune {
            Some(tune) if tune.cue.sound == cue.sound => continued(tune, cue),
            _ => LastingSound::new(owner, Volumes::MUSIC, 0, cue),
        })
    }
}

fn is(sound: &LastingSound, owner: Owner, id: SoundId) -> bool {
    (sound.number, sound.name, sound.owner) == (id.number, id.name, owner)
}

/// The sound with a new cue, but for the parts that say which frame its seconds have come to.
fn continued(mut playing: LastingSound, cue: Cue) -> LastingSound {
    let old = std::mem::replace(&mut playing.cue, cue);
    let cue = &mut playing.cue;
    (cue.sound, cue.intro, cue.intro_seconds) = (old.sound, old.intro, old.intro_seconds);
    (cue.loop_start, cue.loop_end) = (old.loop_start, old.loop_end);
    playing
}
