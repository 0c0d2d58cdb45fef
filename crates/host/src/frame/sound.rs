//! Only the game on stage is heard. What a trial, a rewind or a failed switch asks for never gets here.

use greenroom_abstractions::{Cue, Owner};

use super::Frame;

#[cfg(feature = "audio")]
impl Frame {
    pub(crate) fn play_audio(&mut self) {
        let Some(mixer) = &mut self.mixer else { return };
        // The volumes come first, or a sound would begin too loud.
        mixer.follow(self.game.mix(), &self.assets);
        self.cues.drain(..).for_each(|(owner, cue)| mixer.play(owner, cue, &self.assets));
    }

    pub(super) fn queue_sound(&mut self, owner: Owner, cue: Cue) {
        self.cues.extend(self.mixer.is_some().then_some((owner, cue)));
    }

    pub(super) fn silence(&mut self, owner: Owner) {
        self.cues.retain(|&(other, _)| other != owner);
        self.mixer.iter_mut().for_each(|mixer| mixer.silence(owner));
    }
}

#[cfg(not(feature = "audio"))]
impl Frame {
    pub(crate) fn play_audio(&mut self) {}

    pub(super) fn queue_sound(&mut self, _: Owner, _: Cue) {}

    pub(super) fn silence(&mut self, _: Owner) {}
}
