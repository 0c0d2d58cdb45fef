mod codec;
#[cfg(feature = "flac")]
mod flac;
#[cfg(feature = "mp3")]
mod mp3;
mod ogg;
mod packets;
mod stream;
#[cfg(any(feature = "flac", feature = "mp3"))]
mod tags;
mod wav;

use std::io::Cursor;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Sound;
use symphonia::core::{
    codecs::CodecParameters,
    errors::Error,
    formats::{Track, TrackType},
    io::MediaSourceStream,
};

use self::packets::SoundBuilder;
use crate::{
    problem::{Budget, Problem},
    sound_kind::{SoundKind, without_id3},
};

/// 25 minutes at 44.1 kHz.
const FRAMES: Budget = Budget::new(1 << 26, "frames in a sound");

const EXPORT_AGAIN: &str = "export it as PCM WAV or Ogg Vorbis, in mono or stereo";

/// Loads a [`Sound`] in mono or stereo. One of more than 2¹⁹ frames stays compressed, and is decoded
/// as it plays. Either way all of it is checked now, and it decodes to 16-bit stereo.
///
/// | Content | Feature |
/// | --- | --- |
/// | WAV or RF64 (8 to 32 bits, float, A-law, µ-law or ADPCM), and Ogg Vorbis | `sound` |
/// | MP3 (Layer III of MPEG-1, 2 and 2.5), also behind a WAV's header | `mp3` |
/// | FLAC, also in Ogg | `flac` |
///
/// The content decides the format, whichever of the extensions a file has. Tags and cover art are
/// ignored, and so are wrong sizes in a WAV's header.
///
/// An MP3 loses the delay and the padding that its LAME header states, as LAME and ffmpeg write it,
/// so it has the length of the original. One without that header keeps them.
///
/// A WAV that lacks more than 44 bytes of its data plays with a warning, and so does an MP3 that is
/// shorter than it states or has frames that cannot be decoded. A sound may have 2²⁶ frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundLoader;

impl Loader for SoundLoader {
    type Asset = Sound;

    fn extensions(&self) -> &[&str] {
        // A manifest chooses among `beep.{mp3,ogg}` by these.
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

    fn recognizes(&self, bytes: &[u8]) -> bool {
        crate::sound_feature(bytes).is_some()
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Sound, LoadError> {
        let file = without_id3(bytes);
        let sound = match SoundKind::of(file) {
            Some(SoundKind::Wav) => decode(&wav::tidy(file, context)?),
            Some(SoundKind::Ogg) => decode(&ogg::tidy(file)),
            #[cfg(feature = "mp3")]
            Some(SoundKind::Mp3) => mp3::decode(file, context),
            #[cfg(not(feature = "mp3"))]
            Some(SoundKind::Mp3) => return Err(SwitchedOff("an MP3", "mp3").into()),
            #[cfg(feature = "flac")]
            Some(SoundKind::Flac) => flac::decode(file),
            #[cfg(feature = "flac")]
            Some(SoundKind::OggFlac) => flac::decode_ogg(file),
            #[cfg(not(feature = "flac"))]
            Some(SoundKind::Flac | SoundKind::OggFlac) => {
                return Err(SwitchedOff("a FLAC", "flac").into());
            }
            None if file.starts_with(b"RIFX") => {
                Err(Problem::unsupported("a big-endian WAV", EXPORT_AGAIN))
            }
            None if file.get(4..8) == Some(b"ftyp") => {
                Err(Problem::unsupported("an M4A or MP4 file", EXPORT_AGAIN))
            }
            None => Err(Problem::damaged("this is not a WAV, Ogg, MP3 or FLAC file")),
        };
        Ok(sound?)
    }
}

/// A format, and the feature that it needs.
#[cfg(not(all(feature = "mp3", feature = "flac")))]
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("this is {0} file, which needs the feature `{1}`")]
#[diagnostic(
    code(greenroom::formats::feature),
    help("add \"{1}\" to the features of greenroom-host in Cargo.toml")
)]
struct SwitchedOff(&'static str, &'static str);

fn cut_short() -> Problem {
    Problem::damaged("the sound is cut short")
}

fn decode(bytes: &[u8]) -> Result<Sound, Problem> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (hint, format, metadata) = Default::default();
    let mut reader = symphonia::default::get_probe().probe(&hint, source, format, metadata)?;
    let Some(&Track { id, codec_params: Some(CodecParameters::Audio(ref codec)), .. }) =
        reader.default_track(TrackType::Audio)
    else {
        return Err(Problem::damaged("the file has no sound in it"));
    };
    let sample_rate = codec.sample_rate.filter(|&rate| rate > 0);
    let sample_rate = sample_rate.ok_or(Problem::damaged("the sound has no sample rate"))?;

    let mut sound = SoundBuilder::new(codec.clone(), bytes)?;
    while let Some(packet) = reader.next_packet()? {
        if packet.track_id == id {
            sound.push(&packet.as_packet_ref())?;
        }
    }
    Ok(sound.finish(sample_rate))
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(_) => cut_short(),
            Error::Unsupported(what) => {
                Self::unsupported(format!("this kind of sound ({what})"), EXPORT_AGAIN)
            }
            Error::ResetRequired => Self::unsupported("a chain of Ogg streams", EXPORT_AGAIN),
            other => Self::damaged(format!("the sound cannot be decoded: {other}")),
        }
    }
}
