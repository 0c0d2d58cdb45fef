mod ogg;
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

use crate::problem::{Budget, Problem};

/// 25 minutes at 44.1 kHz, and 256 MiB.
const FRAMES: Budget = Budget::new(1 << 26, "frames in a sound");

const EXPORT_AGAIN: &str = "export it as PCM WAV or Ogg Vorbis, in mono or stereo";

/// Loads a [`Sound`] from a WAV or an Ogg Vorbis file, in mono or stereo. It is decoded whole.
///
/// The result is 16-bit stereo. Tags are ignored, and so are wrong sizes in a WAV's header. If more
/// than 44 bytes of its data are missing, the rest plays with a warning.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundLoader;

impl Loader for SoundLoader {
    type Asset = Sound;

    fn extensions(&self) -> &[&str] {
        &["wav", "ogg", "oga"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Sound, LoadError> {
        let file = without_id3(bytes);
        let tidy = match file.first_chunk() {
            Some(b"RIFF" | b"RF64" | b"BW64") => wav::tidy(file, context)?,
            Some(b"OggS") => ogg::tidy(file),
            Some(b"RIFX") => {
                return Err(Problem::unsupported("a big-endian WAV", EXPORT_AGAIN).into());
            }
            _ => return Err(Problem::damaged("this is neither a WAV nor an Ogg file").into()),
        };
        Ok(decode(&tidy)?)
    }
}

/// Taggers that were made for MP3 put an ID3v2 tag in front of any file.
fn without_id3(file: &[u8]) -> &[u8] {
    let Some((&[b'I', b'D', b'3', _, _, flags, ref size @ ..], rest)) =
        file.split_first_chunk::<10>()
    else {
        return file;
    };
    let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7F));
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    rest.get(size + footer..).unwrap_or_default()
}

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
            Error::IoError(_) => cut_short(),
            Error::Unsupported(what) => {
                Self::unsupported(format!("this kind of sound ({what})"), EXPORT_AGAIN)
            }
            Error::ResetRequired => Self::unsupported("a chain of Ogg streams", EXPORT_AGAIN),
            other => Self::damaged(format!("the sound cannot be decoded: {other}")),
        }
    }
}
