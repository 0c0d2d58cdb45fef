use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_formats::{SoundLoader, sound_feature};
use greenroom_media::Sound;

/// Loads sounds, and claims a codec's extension only if this build has the codec. A manifest
/// chooses among `beep.{mp3,ogg}` by that.
pub(super) struct Sounds;

impl Loader for Sounds {
    type Asset = Sound;

    fn extensions(&self) -> &[&str] {
        &[
            "wav",
            "ogg",
            "oga",
            #[cfg(feature = "mp3")]
            "mp3",
            #[cfg(feature = "flac")]
            "flac",
        ]
    }

    /// So a WAV that is named `.mp3` needs no codec.
    fn recognizes(&self, bytes: &[u8]) -> bool {
        sound_feature(bytes).is_some()
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Sound, LoadError> {
        SoundLoader.load(bytes, context)
    }
}
