//! Only the running game is heard. What a trial, a rewind or a failed switch asks for never gets here.

use greenroom_abstractions::{AssetLookup, Cue, Mix, Owner};

#[derive(Default)]
pub(crate) struct Sound {
    #[cfg(feature = "audio")]
    pub(crate) mixer: Option<crate::Mixer>,
    /// The sounds of this frame's ticks.
    #[cfg(feature = "audio")]
    cues: Vec<(Owner, Cue)>,
}

#[cfg(feature = "audio")]
impl Sound {
    pub(crate) fn play(&mut self, mix: Mix, assets: &impl AssetLookup) {
        let Some(mixer) = &mut self.mixer else { return };
        // The volumes come first, or a sound would begin too loud.
        mixer.follow(mix, assets);
        self.cues.drain(..).for_each(|(owner, cue)| mixer.play(owner, cue, assets));
    }

    pub(crate) fn queue(&mut self, owner: Owner, cue: Cue) {
        self.cues.extend(self.mixer.is_some().then_some((owner, cue)));
    }

    pub(crate) fn silence(&mut self, owner: Owner) {
        self.cues.retain(|&(other, _)| other != owner);
        self.mixer.iter_mut().for_each(|mixer| mixer.silence(owner));
    }

    /// Drops the sounds of ticks that were only passed through.
    #[cfg(feature = "devtools")]
    pub(crate) fn drop_cues(&mut self) {
        self.cues.clear();
    }

    /// The game's state is now that of another time.
    pub(crate) fn jump(&mut self) {
        self.mixer.iter_mut().for_each(crate::Mixer::jump);
    }
}

#[cfg(not(feature = "audio"))]
impl Sound {
    pub(crate) fn play(&mut self, _: Mix, _: &impl AssetLookup) {}

    pub(crate) fn queue(&mut self, _: Owner, _: Cue) {}

    pub(crate) fn silence(&mut self, _: Owner) {}

    #[cfg(feature = "devtools")]
    pub(crate) fn drop_cues(&mut self) {}

    pub(crate) fn jump(&mut self) {}
}
