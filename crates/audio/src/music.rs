use greenroom_abstractions::{AssetLookup, Handle, Mix};
use greenroom_media::Sound;

use crate::{
    group::Groups,
    placement::Placement,
    voice::{Mode, Voice},
};

/// Follows the game's music.
#[derive(Default)]
pub(crate) struct Music {
    voice: Option<Voice>,
    /// What the game wanted in the last frame, whether or not that could be played.
    wanted: Option<Handle<Sound>>,
}

impl Music {
    pub(crate) fn follow(
        &mut self,
        mix: &Mix,
        groups: &mut Groups,
        assets: &dyn AssetLookup,
        has_jumped: bool,
    ) {
        let wanted = mix.music.map(|cue| cue.sound);
        let is_new = std::mem::replace(&mut self.wanted, wanted) != wanted && !has_jumped;
        let old = self.voice.take_if(|voice| {
            has_jumped || mix.music.is_none_or(|cue| !voice.continues_as(&cue, assets))
        });
        if is_new {
            drop(old)
        } else {
            old.into_iter().for_each(Voice::cut)
        }

        let Some(cue) = mix.music else { return };
        let placement = Placement::of(&cue, mix.listeners);
        if let Some(voice) = &mut self.voice {
            // A tune that was turned down slowly comes back up as slowly.
            voice.glide_to(cue, if cue.fade > 0.0 { cue.fade } else { voice.cue.fade });
            voice.place(placement);
        } else {
            // A slow frame has several ticks, which must not cost a new tune its first note.
            let seconds = if is_new { 0.0 } else { mix.music_seconds };
            self.voice = Voice::start(groups, assets, (cue, placement), Mode::Music, seconds);
        }
    }
}
