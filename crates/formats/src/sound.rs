use std::io::Cursor;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Sound;
use symphonia::core::{
    codecs::CodecParameters, errors::Error, formats::TrackType, io::MediaSourceStream,
};

use crate::problem::{Budget, Problem};

/// 25 minutes at 44.1 kHz, and 256 MiB.
const FRAMES: Budget = Budget::new(1 << 26, "frames in a sound");

const EXPORT_AGAIN: &str = "export it as PCM WAV or Ogg Vorbis, in mono or stereo";

/// Loads a [`Sound`] from a WAV or an Ogg Vorbis file, in mono or stereo. It is decoded whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundLoader;

impl Loader for SoundLoader {
    type Asset = Sound;

    fn extensions(&self) -> &[&str] {
        &["wav", "ogg", "oga"]
    }

    fn load(&self, bytes: &[u8], _: &mut dyn LoadContext) -> Result<Sound, LoadError> {
        Ok(decode(bytes)?)
    }
}

fn decode(bytes: &[u8]) -> Result<Sound, Problem> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (hint, format, metadata) = Default::default();
    let mut reader = symphonia::default::get_probe().probe(&hint, source, format, metadata)?;
    let track = reader.default_track(TrackType::Audio);
    let Some((id, Some(CodecParameters::Audio(codec)))) =
        track.map(|track| (track.id, &track.codec_params))
    else {
        return Err(Problem::damaged("the file has no sound in it"));
    };
    let sample_rate = codec.sample_rate.filter(|&rate| rate > 0);
    let sample_rate = sample_rate.ok_or(Problem::damaged("the sound has no sample rate"))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;

    let (mut budget, mut frames, mut samples) = (FRAMES, Vec::new(), Vec::<i16>::new());
    while let Some(packet) = reader.next_packet()? {
        if packet.track_id != id {
            continue;
        }
        let block = decoder.decode(&packet)?;
        budget.spend(block.frames() as u64)?;
        block.copy_to_vec_interleaved(&mut samples);
        match block.num_planes() {
            1 => frames.extend(samples.iter().map(|&sample| [sample; 2])),
            2 => frames.extend_from_slice(samples.as_chunks().0),
            count => {
                return Err(Problem::unsupported(
                    format!("a sound of {count} channels"),
                    EXPORT_AGAIN,
                ));
            }
        }
    }
    frames.shrink_to_fit();
    Ok(Sound { sample_rate, frames })
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(_) => Self::damaged("the sound is cut short"),
            Error::Unsupported(what) => {
                Self::unsupported(format!("this kind of sound ({what})"), EXPORT_AGAIN)
            }
            Error::ResetRequired => Self::unsupported("a chain of Ogg streams", EXPORT_AGAIN),
            other => Self::damaged(format!("the sound cannot be decoded: {other}")),
        }
    }
}
