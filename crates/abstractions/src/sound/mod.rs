//! What a game asks to be heard.

mod cue;
mod effects;
mod lasting;
mod listener;
mod volumes;

pub use cue::Cue;
pub use effects::GroupEffects;
use greenroom_media::Name;
pub use lasting::LastingSound;
pub use listener::AudioListener;
pub use volumes::Volumes;

use crate::Owner;

/// What should be heard for as long as the game stays as it is. It follows from the game's state,
/// so it is right after a load, a rewind or a reload.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Mix<'a> {
    /// The music.
    pub music: Option<Cue>,
    /// How many seconds of the music have been played, counting its intro and every turn.
    pub music_seconds: f64,
    /// The other sounds that last.
    pub sounds: &'a [LastingSound],
    /// A placed sound is heard by whichever of these hears it loudest.
    pub listeners: &'a [(Owner, AudioListener)],
    /// Groups and their effects. Of two entries for one group, the later counts.
    pub effects: &'a [(Owner, Name, GroupEffects)],
    /// The volumes, if the game has any.
    pub volumes: Option<&'a Volumes>,
}
