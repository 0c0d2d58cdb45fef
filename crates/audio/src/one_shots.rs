use greenroom_abstractions::{AssetLookup, AudioListener, Cue, Owner};

use crate::{
    group::Groups,
    placement::Placement,
    voice::{Mode, Voice},
};

/// The effects that are playing, which the game has forgotten.
#[derive(Default)]
pub(crate) struct OneShots {
    /// The oldest first.
    voices: Vec<(Owner, Voice)>,
    listeners: Vec<(Owner, AudioListener)>,
}

impl OneShots {
    pub(crate) fn play(
        &mut self,
        owner: Owner,
        cue: Cue,
        groups: &mut Groups,
        assets: &dyn AssetLookup,
    ) {
        let placement = Placement::of(&cue, &self.listeners);
        if self.make_room(&cue, placement) {
            let voice = Voice::start(groups, assets, (cue, placement), Mode::Once, 0.0);
            self.voices.extend(voice.map(|voice| (owner, voice)));
        }
    }

    pub(crate) fn silence(&mut self, owner: Owner) {
        self.voices.retain(|(other, _)| *other != owner);
    }

    pub(crate) fn follow(&mut self, listeners: &[(Owner, AudioListener)]) {
        listeners.clone_into(&mut self.listeners);
        self.voices.retain(|(_, voice)| !voice.is_over());
        for (_, voice) in &mut self.voices {
            voice.place(Placement::of(&voice.cue, listeners));
        }
    }

    /// Keeps to the cue's cap, and says whether it may play.
    fn make_room(&mut self, cue: &Cue, Placement { gain, .. }: Placement) -> bool {
        let Some(most) = cue.max_copies else { return true };
        loop {
            let voices = self.voices.iter().map(|(_, voice)| voice).enumerate();
            let copies =
                voices.filter(|(_, voice)| voice.cue.sound == cue.sound && !voice.is_over());
            if copies.clone().count() < most as usize {
                return true;
            }
            // One that has not begun is as new as this. To cut each of a burst in turn would add up
            // all their first milliseconds.
            let weaker = copies.filter(|(_, voice)| {
                voice.placement.gain < gain || voice.placement.gain == gain && voice.has_begun()
            });
            match weaker.min_by(|a, b| a.1.placement.gain.total_cmp(&b.1.placement.gain)) {
                Some((index, _)) => self.voices.remove(index).1.cut(),
                None => return false,
            }
        }
    }
}
