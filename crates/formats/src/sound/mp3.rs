//! The frames of an MP3 go straight to the decoder. Its own reader finds frames in cover art, and
//! cuts off a file of varying bit rate at a length that it has guessed.

use greenroom_abstractions::LoadContext;
use greenroom_media::Sound;
use symphonia::{
    core::{
        codecs::audio::{AudioCodecParameters, AudioDecoder, well_known::CODEC_ID_MP3},
        packet::Packet,
        units::{Duration, Timestamp},
    },
    default::codecs::MpaDecoder,
};

use super::{EXPORT_AGAIN, FRAMES, append, cut_short, tags};
use crate::{
    problem::Problem,
    sound_kind::{
        mpeg::{Header, find_frames},
        without_id3,
    },
};

/// Every decoder's output lags by so many samples, on top of the encoder's delay.
const DECODER_DELAY: usize = 529;

pub(super) fn decode(file: &[u8], context: &mut dyn LoadContext) -> Result<Sound, Problem> {
    let file = tags::without_trailing(file);
    let first = Frames(file).next().ok_or_else(cut_short)?;
    let (sample_rate, summary) = (first.sample_rate, first.summary().unwrap_or_default());
    let audible = || Frames(file).filter(|frame| frame.summary().is_none());
    if audible().any(|frame| frame.sample_rate != sample_rate) {
        return Err(Problem::unsupported("an MP3 whose sample rate changes", EXPORT_AGAIN));
    }
    let (count, step) = (audible().count(), first.samples());
    FRAMES.check(count as u64 * step as u64)?;

    let (mut frames, mut samples) = (Vec::with_capacity(count * step), Vec::new());
    let (mut decoder, mut is_mono, mut first_flaw) = (new_decoder()?, first.is_mono(), None);
    for frame in audible() {
        // Files that were joined may differ, and a decoder keeps to the channels that it saw first.
        if frame.is_mono() != is_mono {
            (decoder, is_mono) = (new_decoder()?, frame.is_mono());
        }
        match decoder.decode(&Packet::new(0, Timestamp::ZERO, Duration::ZERO, frame.bytes)) {
            Ok(block) => append(&block, &mut samples, &mut frames)?,
            Err(_) => {
                first_flaw.get_or_insert(frames.len());
                frames.resize(frames.len() + step, [0; 2]);
            }
        }
    }

    // Joined files have more frames than the first of them states, and an unknown padding.
    if let Some(stated) = summary.frames.filter(|&stated| stated >= count) {
        frames.truncate(stated.saturating_mul(step).saturating_sub(summary.trim_end));
        // Some encoders count the summary's own frame.
        if stated > count + 1 {
            context.warn(format!(
                "the sound may be cut short: it has {count} of the {stated} MP3 frames that it states"
            ));
        }
    }
    frames.drain(..summary.trim_start.min(frames.len()));
    if frames.is_empty() {
        return Err(cut_short());
    }
    if let Some(at) = first_flaw {
        let seconds = at.saturating_sub(summary.trim_start) as f32 / sample_rate as f32;
        context.warn(format!("the sound is damaged at {seconds:.2} s, and is silent there"));
    }
    frames.shrink_to_fit();
    Ok(Sound { sample_rate, frames })
}

fn new_decoder() -> Result<MpaDecoder, Problem> {
    let mut codec = AudioCodecParameters::new();
    Ok(MpaDecoder::try_new(codec.for_codec(CODEC_ID_MP3), &Default::default())?)
}

/// The whole frames in these bytes, without whatever lies between them.
struct Frames<'a>(&'a [u8]);

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        let rest = without_id3(self.0);
        let rest = if Header::at(rest).is_some() { rest } else { find_frames(rest)? };
        let Header { sample_rate, length } = Header::at(rest)?;
        let (bytes, rest) = rest.split_at_checked(length)?;
        self.0 = rest;
        Some(Frame { bytes, sample_rate })
    }
}

struct Frame<'a> {
    bytes: &'a [u8],
    sample_rate: u32,
}

/// What an encoder says of the file, in a first frame that has no sound.
#[derive(Default)]
struct Summary {
    frames: Option<usize>,
    /// How many samples at each end were not in the original.
    trim_start: usize,
    trim_end: usize,
}

impl Frame<'_> {
    fn is_mpeg1(&self) -> bool {
        self.sample_rate >= 32_000
    }

    fn is_mono(&self) -> bool {
        self.bytes[3] >> 6 == 3
    }

    fn samples(&self) -> usize {
        if self.is_mpeg1() { 1152 } else { 576 }
    }

    /// Reads Xing's header with LAME's extension. Fraunhofer's has nothing that is needed.
    fn summary(&self) -> Option<Summary> {
        if self.bytes.get(36..42) == Some(b"VBRI\0\x01") {
            return Some(Summary::default());
        }
        let side_info = match (self.is_mpeg1(), self.is_mono()) {
            (true, false) => 32,
            (false, true) => 9,
            _ => 17,
        };
        let tag = self.bytes.get(4 + side_info..)?;
        if !matches!(tag.first_chunk()?, b"Xing" | b"Info") {
            return None;
        }
        let word = |at: usize| Some(u32::from_be_bytes(*tag.get(at..)?.first_chunk()?) as usize);
        let flags = word(4)?;
        // Each flag announces a field: the frames, the bytes, a table for seeking, and the quality.
        let fields =
            [4, 4, 100, 4].into_iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
        let extension = 8 + fields.map(|(_, length)| length).sum::<usize>();
        let is_lame =
            matches!(tag.get(extension..extension + 4), Some(b"LAME" | b"Lavf" | b"Lavc"));
        let gaps = word(extension + 20).filter(|_| is_lame);
        Some(Summary {
            frames: word(8).filter(|&frames| flags & 1 == 1 && frames > 0),
            trim_start: gaps.map_or(0, |gaps| (gaps >> 12 & 0xFFF) + DECODER_DELAY),
            trim_end: gaps.map_or(0, |gaps| (gaps & 0xFFF).saturating_sub(DECODER_DELAY)),
        })
    }
}
